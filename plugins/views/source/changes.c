#include "changes.h"

#include <base/rdg-order.h>
#include <glib/gi18n-lib.h>
#include <io/rdg-json.h>
#include <math.h>

/* Two files under different names are one if this share of the shorter one's lines is in the other. */
#define MIN_SHARED_LINES 0.3

static const RdgMeasure *
get_leading (RdgListing *listing)
{
  guint measure = rdg_listing_find_leading_measure (listing);

  return measure == RDG_NO_INDEX ? NULL : rdg_listing_get_measure (listing, measure);
}

static RdgMetric *
find_time (RdgListing *listing)
{
  const char *id = rdg_json_get_string (rdg_pack_entry_get_object (get_leading (listing)->entry), "time");

  return id ? rdg_profile_find_metric (rdg_subject_get_profile (rdg_listing_get_subject (listing)), id)
            : NULL;
}

static void
warn (Changes *self, char *text)
{
  if (text && !g_ptr_array_find_with_equal_func (self->warnings, text, g_str_equal, NULL))
    g_ptr_array_add (self->warnings, text);
  else
    g_free (text);
}

/* Shares of two different totals say nothing of a change, so each becomes a part of its side's time. Where a
 * side has no time, both keep their own counts. @factors turn values into times. */
static void
choose_scale (Changes *self, RdgListing *const *listings, double *factors)
{
  RdgMetric *time = find_time (listings[SIDE_CURRENT]);
  gboolean are_timed = time != NULL;
  double counts[N_SIDES];

  for (Side side = 0; side < N_SIDES; side++) {
    RdgMetric *own = find_time (listings[side]);

    counts[side] = rdg_listing_get_total (listings[side], rdg_listing_find_leading_measure (listings[side]));
    self->totals[side] =
        own ? rdg_subject_get_value (rdg_listing_get_subject (listings[side]), own).number : NAN;
    are_timed &= self->totals[side] > 0;
  }
  for (Side side = 0; side < N_SIDES; side++) {
    self->totals[side] = are_timed ? self->totals[side] : counts[side];
    self->unplaced[side] = self->totals[side];
    factors[side] = self->totals[side] / counts[side];
  }
  self->label = are_timed ? rdg_metric_get_label (time) : get_leading (listings[SIDE_CURRENT])->label;
  self->unit = are_timed ? rdg_metric_get_unit (time) : NULL;
  if (!are_timed)
    warn (self, g_strdup (_ ("A run has no time, so the counts are compared as they are. "
                             "That holds only if both were collected alike.")));
}

static void
pair_free (gpointer data)
{
  g_array_unref (((SheetChange *) data)->lines);
  g_free (data);
}

static void
add_pair (Changes *self, Sheet *before, Sheet *after, const double *factors)
{
  g_autoptr (GPtrArray) none = g_ptr_array_new ();
  SheetChange pair = { { before, after }, g_array_new (FALSE, FALSE, sizeof (LineChange)) };

  if (before && after)
    sheets_agree_on_keys (before, after);
  if (before && after && !(before->has_text && after->has_text) && MAX (before->value, after->value) > 0)
    warn (self, g_strdup_printf (_ ("Without the text of %s in both runs, its lines are "
                                    "aligned by their numbers."),
                                 after->name));

  g_autoptr (GArray) rows = align_lines (before ? before->keys : none, after ? after->keys : none);
  for (guint i = 0; i < rows->len; i++) {
    AlignedLine row = g_array_index (rows, AlignedLine, i);
    LineChange line = { row.status };

    if (before && row.status != LINE_ADDED)
      line.lines[SIDE_BASELINE] = &g_array_index (before->lines, SheetLine, row.before);
    if (after && row.status != LINE_REMOVED)
      line.lines[SIDE_CURRENT] = &g_array_index (after->lines, SheetLine, row.after);
    for (Side side = 0; side < N_SIDES; side++) {
      line.times[side] = line.lines[side] ? line.lines[side]->value * factors[side] : 0;
      self->unplaced[side] -= line.times[side];
    }
    pair.movement += fabs (line_change_get_change (&line));
    g_array_append_val (pair.lines, line);
  }
  for (Side side = 0; side < N_SIDES; side++)
    if (pair.sheets[side])
      warn (self, g_strdup (pair.sheets[side]->warning));
  g_ptr_array_add (self->pairs, g_memdup2 (&pair, sizeof pair));
}

static double
measure_shared_lines (const Sheet *a, const Sheet *b)
{
  g_autoptr (GHashTable) keys = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_shared = 0;

  for (guint i = 0; i < a->keys->len; i++)
    g_hash_table_add (keys, a->keys->pdata[i]);

  guint n_distinct = g_hash_table_size (keys);
  for (guint i = 0; i < b->keys->len; i++)
    n_shared += g_hash_table_remove (keys, b->keys->pdata[i]);
  return a->has_text && b->has_text ? (double) n_shared / MAX (MIN (n_distinct, b->keys->len), 1) : 0;
}

typedef enum {
  BY_PATH,
  BY_NAME,
  BY_TEXT,
  N_ROUNDS
} Round;

/* Returns 0 if they are no pair. */
static double
rate_pair (const Sheet *a, const Sheet *b, Round round)
{
  if (round == BY_PATH)
    return g_str_equal (a->name, b->name);
  if (round == BY_NAME) {
    g_autofree char *first = g_path_get_basename (a->name);
    g_autofree char *second = g_path_get_basename (b->name);

    return g_str_equal (first, second);
  }

  double shared = measure_shared_lines (a, b);
  return shared >= MIN_SHARED_LINES ? shared : 0;
}

static int
compare_pairs (gconstpointer first, gconstpointer second)
{
  double a = (*(SheetChange *const *) first)->movement;
  double b = (*(SheetChange *const *) second)->movement;

  return RDG_COMPARE (b, a);
}

/* People often keep each version of a kernel in a file of its own. */
static void
pair_sheets (Changes *self, const double *factors)
{
  g_autoptr (GPtrArray) before = g_ptr_array_new ();
  GPtrArray *after = self->sheets[SIDE_CURRENT];
  g_autofree Sheet **partners = g_new0 (Sheet *, after->len + 1);

  g_ptr_array_extend (before, self->sheets[SIDE_BASELINE], NULL, NULL);
  for (Round round = 0; round < N_ROUNDS; round++) {
    for (guint i = 0; i < after->len; i++) {
      double best = partners[i] ? INFINITY : 0;

      for (guint k = 0; k < before->len && best < 1; k++) {
        double rating = rate_pair (before->pdata[k], after->pdata[i], round);

        partners[i] = rating > best ? before->pdata[k] : partners[i];
        best = MAX (best, rating);
      }
      g_ptr_array_remove (before, partners[i]);
    }
  }
  for (guint i = 0; i < after->len; i++)
    add_pair (self, partners[i], after->pdata[i], factors);
  for (guint i = 0; i < before->len; i++)
    add_pair (self, before->pdata[i], NULL, factors);
  g_ptr_array_sort (self->pairs, compare_pairs);
}

static const char *
find_problem (RdgListing *baseline, RdgListing *current)
{
  if (!get_leading (baseline))
    return _ ("The baseline has no values by address.");
  if (!get_leading (current))
    return _ ("This run has no values by address.");
  if (!g_str_equal (get_leading (baseline)->id, get_leading (current)->id))
    return _ ("The two runs measured their lines in different ways.");
  return NULL;
}

/* Without its text, a file that was renamed or split has nothing to be recognised by. */
static gboolean
can_align_sources (const Changes *self)
{
  GPtrArray *before = self->sheets[SIDE_BASELINE];

  if (before->len == 0 || self->sheets[SIDE_CURRENT]->len == 0)
    return FALSE;

  const Sheet *hottest = self->sheets[SIDE_CURRENT]->pdata[0];
  for (guint i = 0; i < before->len; i++)
    if (rate_pair (before->pdata[i], hottest, BY_NAME) > 0)
      return TRUE;
  return hottest->has_text && ((const Sheet *) before->pdata[0])->has_text;
}

static void
prefer_machine_code (Changes *self, RdgListing *const *listings, GCancellable *cancellable)
{
  GPtrArray *functions[N_SIDES];

  for (Side side = 0; side < N_SIDES; side++)
    functions[side] = sheets_read_machine_code (listings[side], cancellable);
  self->is_machine_code = functions[SIDE_BASELINE]->len > 0 && functions[SIDE_CURRENT]->len > 0;
  for (Side side = 0; side < N_SIDES; side++) {
    g_ptr_array_unref (self->is_machine_code ? self->sheets[side] : functions[side]);
    self->sheets[side] = self->is_machine_code ? functions[side] : self->sheets[side];
  }
}

Changes *
changes_new (RdgListing *baseline, RdgListing *current, gboolean wants_machine_code, const char *folder,
             RdgFormatter *formatter, GCancellable *cancellable)
{
  RdgListing *listings[N_SIDES] = { baseline, current };
  Changes *self = g_new0 (Changes, 1);
  double factors[N_SIDES];

  self->pairs = g_ptr_array_new_with_free_func (pair_free);
  self->warnings = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  self->problem = g_strdup (find_problem (baseline, current));
  if (self->problem)
    return self;
  for (Side side = 0; side < N_SIDES; side++)
    self->sheets[side] = sheets_read_sources (listings[side], folder);
  self->can_align_sources = can_align_sources (self);
  if (wants_machine_code || !self->can_align_sources)
    prefer_machine_code (self, listings, cancellable);
  if (self->sheets[SIDE_BASELINE]->len == 0 || self->sheets[SIDE_CURRENT]->len == 0) {
    self->problem = g_strdup (_ ("The two runs have neither source lines nor machine code in common."));
    return self;
  }
  for (Side side = 0; side < N_SIDES; side++)
    warn (self, heat_dup_caveat (listings[side], formatter));
  choose_scale (self, listings, factors);
  pair_sheets (self, factors);
  for (Side side = 0; side < N_SIDES; side++)
    if (self->unplaced[side] < 1e-9 * self->totals[side])
      self->unplaced[side] = 0;
  return self;
}

void
changes_free (Changes *self)
{
  for (Side side = 0; side < N_SIDES; side++)
    g_clear_pointer (&self->sheets[side], g_ptr_array_unref);
  g_ptr_array_unref (self->pairs);
  g_ptr_array_unref (self->warnings);
  g_free (self->problem);
  g_free (self);
}

char *
changes_dup_times (const Changes *self, const double *times, RdgFormatter *formatter)
{
  g_autofree char *before = rdg_formatter_dup_number (formatter, times[SIDE_BASELINE], self->unit);
  g_autofree char *after = rdg_formatter_dup_number (formatter, times[SIDE_CURRENT], self->unit);
  g_autofree char *change =
      rdg_formatter_dup_change (formatter, times[SIDE_CURRENT] - times[SIDE_BASELINE], self->unit);

  return g_strdup_printf ("%s → %s (%s)", before, after, change);
}

char *
changes_dup_summary (const Changes *self, RdgFormatter *formatter)
{
  g_autofree char *label = rdg_formatter_dup_text (formatter, self->label);
  g_autofree char *times = changes_dup_times (self, self->totals, formatter);

  return g_strdup_printf (
      changes_are_estimated (self) ? _ ("%s: %s, divided among the lines by their samples") : "%s: %s", label,
      times);
}

char *
changes_dup_place (const SheetChange *pair, const LineChange *line, Side side)
{
  const SheetLine *own = line->lines[side];
  char *place = !own          ? NULL
                : own->number ? heat_dup_line_name ((RdgSourceLine) { pair->sheets[side]->name, own->number })
                              : rdg_code_place_dup_address (&own->place);

  return place ? place : g_strdup ("");
}
