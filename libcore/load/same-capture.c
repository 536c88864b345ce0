/* Finds the launches of one file in another. */

#include <math.h>
#include <string.h>

#include "base/rdg-order.h"
#include "load/capture.h"
#include "load/file-names.h"
#include "model/part-private.h"
#include "model/rdg-traits.h"
#include "timeline/run-private.h"

/* A printed time has two decimals, and at least 1 before them. */
#define ROUNDING 0.0051
/* Two runs of one program do not agree in their total time this closely. */
#define SAME_TOTAL 1e-6

typedef struct {
  const Capture *whole;
  const Capture *part;
  const Column *pids[2];
  gboolean by_name_alone;
  double tolerance;
  gint64 shift; /* from the clock of the part to that of the whole */
} Matching;

static const Column *
find_column (RdgProfile *profile, const char *id)
{
  static const Column empty;
  RdgMetric *metric = profile_find_own_metric (profile, id);

  return metric && (!metric->is_lazy || profile->parts) ? metric_get_column (metric) : &empty;
}

static double
get_number (const Column *column, guint launch)
{
  return column->is_constant ? column->constant : column_get_number (column, launch);
}

static gint64
read_date (RdgProfile *profile)
{
  for (guint i = 0; i < rdg_profile_get_n_facts (profile); i++) {
    const RdgFact *fact = rdg_profile_get_fact (profile, i);
    g_autofree char *text = g_str_equal (fact->key, "date") && g_str_has_suffix (fact->text, " UTC")
                                ? g_strdup_printf ("%.*sZ", (int) strlen (fact->text) - 4, fact->text)
                                : NULL;
    g_autoptr (GDateTime) date = text ? g_date_time_new_from_iso8601 (text, NULL) : NULL;

    if (date)
      return g_date_time_to_unix (date);
  }
  return RDG_NO_TIME;
}

Capture
capture_describe (RdgProfile *profile, guint first, guint length)
{
  const Column *ranks = find_column (profile, "rank");
  const Column *processes = find_column (profile, "process");
  double pid = get_number (find_column (profile, "pid"), first);
  double rank = get_number (ranks, first);
  Capture self = { profile,
                   rdg_profile_get_name (profile),
                   first,
                   length,
                   rdg_profile_get_rank (profile),
                   .pid = fabs (pid) < 0x1p62 ? (gint64) pid : RDG_NO_ID,
                   .process =
                       processes->is_constant ? processes->constant_text : column_get_text (processes, first),
                   .start = RDG_NO_TIME,
                   .end = RDG_NO_TIME,
                   .date = read_date (profile) };

  for (guint i = first; i < first + length; i++) {
    gint64 start = 0;
    gint64 end = 0;

    self.has_ranks |= islessgreater (get_number (ranks, i), rank);
    if (profile_get_launch_span (profile, i, &start, &end)) {
      self.start = self.start == RDG_NO_TIME ? start : MIN (self.start, start);
      self.end = MAX (self.end, end);
    }
  }
  for (guint i = 0; profile_get_stored_lane (profile, i); i++) {
    RdgStretch span = profile_get_stored_lane (profile, i)->span;

    span.start = CLAMP (span.start, EARLIEST_TIME, LATEST_TIME);
    self.start = self.start == RDG_NO_TIME ? span.start : MIN (self.start, span.start);
    self.end = MAX (self.end, CLAMP (span.end, span.start, LATEST_TIME));
  }
  if (self.rank == RDG_NO_ID && !self.has_ranks)
    self.rank = rank >= 0 && rank <= G_MAXINT ? (gint64) rank : find_rank_in_name (self.name);
  return self;
}

gint64
capture_find_shift (const Capture *self, const Capture *other)
{
  gint64 base = rdg_profile_get_clock_base (self->profile);
  gint64 other_base = rdg_profile_get_clock_base (other->profile);

  return base == RDG_NO_TIME || other_base == RDG_NO_TIME ? 0 : other_base - base;
}

static gboolean
have_same_name (RdgProfile *a, guint i, RdgProfile *b, guint j)
{
  guint first = rdg_profile_get_launch_kernel (a, i);
  guint second = rdg_profile_get_launch_kernel (b, j);

  return g_str_equal (rdg_profile_get_kernel_name (a, first), rdg_profile_get_kernel_name (b, second)) ||
         g_str_equal (rdg_profile_get_short_name (a, first), rdg_profile_get_short_name (b, second));
}

/* Formats spell a kernel's name differently, so where both have the nanosecond of its start, that decides. */
static gboolean
is_same_launch (const Matching *self, guint i, guint j)
{
  RdgProfile *a = self->whole->profile;
  RdgProfile *b = self->part->profile;
  double duration = rdg_profile_get_launch_duration (a, i);

  if (self->by_name_alone)
    return have_same_name (a, i, b, j) &&
           rdg_profile_get_launch_count (a, i) == rdg_profile_get_launch_count (b, j);
  if (fabs (duration - rdg_profile_get_launch_duration (b, j)) > self->tolerance * duration ||
      islessgreater (get_number (self->pids[0], i), get_number (self->pids[1], j)))
    return FALSE;
  if (self->part->start == RDG_NO_TIME || rdg_profile_get_launch_start (a, i) == RDG_NO_TIME ||
      rdg_profile_get_launch_start (b, j) == RDG_NO_TIME)
    return have_same_name (a, i, b, j) &&
           rdg_profile_get_launch_count (a, i) == rdg_profile_get_launch_count (b, j);
  return rdg_profile_get_launch_start (a, i) ==
             (gint64) ((guint64) rdg_profile_get_launch_start (b, j) + self->shift) &&
         (self->tolerance > 0 || have_same_name (a, i, b, j));
}

static guint *
find_in_order (const Matching *self)
{
  const Capture *whole = self->whole;
  const Capture *part = self->part;
  g_autofree guint *positions = NULL;
  guint found = 0;

  for (guint i = 0; found < part->length && whole->length - i >= part->length - found; i++) {
    if (!is_same_launch (self, whole->first + i, part->first + found))
      continue;
    if (!positions)
      positions = rdg_indexes_new (whole->length);
    positions[i] = found++;
  }
  return found == part->length ? g_steal_pointer (&positions) : NULL;
}

static gboolean
have_trait_alike (const Capture *a, const Capture *b, const char *key)
{
  const char *value = rdg_profile_get_trait (a->profile, key);

  return value && g_strcmp0 (value, rdg_profile_get_trait (b->profile, key)) == 0;
}

static gboolean
agree_in_first_launch (const Capture *a, const Capture *b)
{
  for (guint i = 0; i < b->profile->n_own_metrics; i++) {
    const char *id = rdg_metric_get_id (b->profile->metrics->pdata[i]);
    double first = get_number (find_column (a->profile, id), a->first);
    double second = get_number (find_column (b->profile, id), b->first);

    if (fabs (first - second) > ROUNDING * fmax (fabs (first), 1))
      return FALSE;
  }
  return TRUE;
}

/* A tool's pages of one process differ in which metrics they have, and in how they round. */
static gboolean
are_pages (const Capture *a, const Capture *b)
{
  return a->start == RDG_NO_TIME && a->pid != RDG_NO_ID && a->pid == b->pid && a->length == b->length &&
         a->profile->n_own_metrics != b->profile->n_own_metrics && agree_in_first_launch (a, b);
}

/* A converter names its output as it likes. */
static gboolean
has_telling_name (const Capture *self)
{
  return rdg_profile_get_trait (self->profile, "capture") &&
         !rdg_profile_get_trait (self->profile, RDG_TRAIT_ADJUSTED);
}

/* Equal durations alone could be chance, unless there are several and nothing else to go by. */
static gboolean
may_be_one (const Capture *whole, const Capture *part)
{
  gboolean are_timed = whole->start != RDG_NO_TIME && part->start != RDG_NO_TIME;

  if (whole->rank != RDG_NO_ID && part->rank != RDG_NO_ID && whole->rank != part->rank)
    return FALSE;
  if (whole->date != RDG_NO_TIME && !whole->has_ranks && part->date != RDG_NO_TIME &&
      whole->date != part->date)
    return FALSE;
  if (whole->process && part->process && whole->pid == part->pid &&
      have_trait_alike (whole, part, "format") && !g_str_equal (whole->process, part->process))
    return FALSE;
  if (compare_file_names (whole->name, part->name) == NAMES_OF_RANKS ||
      (has_telling_name (whole) && has_telling_name (part) && !have_trait_alike (whole, part, "capture")))
    return FALSE;
  if (are_timed)
    return whole->start <= part->start + capture_find_shift (whole, part) &&
           part->end + capture_find_shift (whole, part) <= whole->end;
  if (whole->pid != RDG_NO_ID && part->pid != RDG_NO_ID)
    return whole->pid == part->pid || whole->length > part->length;
  return (whole->length == part->length || part->length < rdg_profile_get_n_launches (part->profile)) &&
         !isnan (rdg_profile_get_launch_duration (part->profile, part->first)) &&
         !isnan (rdg_profile_get_launch_duration (whole->profile, whole->first));
}

/* A second run under the same name leaves the files that it does not write itself. */
static gboolean
are_named_alike (const Capture *a, const Capture *b)
{
  gboolean are_apart =
      a->start != RDG_NO_TIME && b->start != RDG_NO_TIME && (a->end < b->start || b->end < a->start);

  return have_trait_alike (a, b, "capture") && names_share_folder (a->name, b->name) &&
         (!are_apart || (has_telling_name (a) && has_telling_name (b)));
}

static double
count_runs (const Capture *self)
{
  double count = 0;

  for (guint i = self->first; i < self->first + self->length; i++)
    count += rdg_profile_get_launch_count (self->profile, i);
  return count;
}

static double
add_up_time (const Capture *self)
{
  double ns = 0;

  for (guint i = self->first; i < self->first + self->length; i++)
    ns +=
        rdg_profile_get_launch_duration (self->profile, i) * rdg_profile_get_launch_count (self->profile, i);
  return ns;
}

static gboolean
is_summary_of (const Capture *summary, const Capture *trace)
{
  if (summary->start != RDG_NO_TIME || trace->start == RDG_NO_TIME || summary->length == trace->length ||
      count_runs (summary) != trace->length)
    return FALSE;

  double ns = add_up_time (trace);
  return fabs (add_up_time (summary) - ns) < SAME_TOTAL * ns;
}

guint *
capture_match (const Capture *whole, const Capture *part, gboolean trusts)
{
  trusts |= are_named_alike (whole, part);
  if (is_summary_of (part, whole))
    return rdg_indexes_new (whole->length);
  if (part->length > whole->length || !(trusts || (part->length > 0 && may_be_one (whole, part))))
    return NULL;

  Matching matching = { whole,
                        part,
                        { find_column (whole->profile, "pid"), find_column (part->profile, "pid") },
                        .tolerance = have_trait_alike (whole, part, "format") && !are_pages (whole, part)
                                         ? 0
                                         : ROUNDING,
                        .shift = capture_find_shift (whole, part) };
  guint *positions = find_in_order (&matching);

  matching.by_name_alone = TRUE;
  if (!positions && trusts)
    positions = find_in_order (&matching);
  /* Such as a summary beside its trace, which adds nothing. */
  if (!positions && are_named_alike (whole, part))
    positions = rdg_indexes_new (whole->length);
  return positions;
}
