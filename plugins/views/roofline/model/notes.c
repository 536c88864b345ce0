#include "notes.h"

#include <base/rdg-name-fit.h>
#include <findings/rdg-collect.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_NAMES 3
#define LONGEST_NAME 36

/* How many kernels or launches something holds for, and the first few of the kernels' names. */
typedef struct {
  guint count;
  guint n_names;
  const char *names[MAX_NAMES];
} Roll;

typedef struct {
  Roll absent[N_ABSENCES];
  Roll above;
  double highest;
  Roll caveats[MAX_CAVEATS];
  gboolean has_other_hardware;
} Rolls;

static void
roll_add (Roll *self, const Survey *survey, const Dot *dot)
{
  const RdgOperators *operators = survey->reader->operators;
  const char *name = operators ? g_array_index (operators->operators, RdgOperator, dot->series).name : NULL;

  self->count++;
  for (guint i = 0; i < self->n_names; i++)
    if (self->names[i] == name)
      return;
  if (self->n_names < MAX_NAMES && (name || !operators))
    self->names[self->n_names++] = name ? name : rdg_subject_get_label (dot->subject);
}

static void
append_names (GString *out, const Roll *roll)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < roll->n_names; i++)
    g_ptr_array_add (names, (gpointer) roll->names[i]);
  for (guint i = 0; i < roll->n_names; i++) {
    g_autofree char *name = rdg_name_fit (roll->names[i], names, LONGEST_NAME, NULL, NULL);

    g_string_append_printf (out, "%s%s", i ? ", " : " (", name);
  }
  if (roll->n_names > 0)
    g_string_append (out, roll->count > roll->n_names ? ", …)" : ")");
}

static char *
dup_count (const Survey *survey, guint count, gboolean of_launches, RdgFormatter *formatter)
{
  if (!of_launches && survey->reader->scheme->is_modelled)
    return g_strdup_printf (ngettext ("%'u operator", "%'u operators", count), count);

  g_autofree char *text = of_launches
                              ? g_strdup_printf (ngettext ("%'u {launch}", "%'u {launches}", count), count)
                              : g_strdup_printf (ngettext ("%'u {kernel}", "%'u {kernels}", count), count);

  return rdg_formatter_dup_text (formatter, text);
}

static void
call_rolls (const Survey *self, guint hardware, gboolean by_launch, Rolls *rolls)
{
  for (guint i = 0; i < self->dots->len; i++) {
    const Dot *dot = &g_array_index (self->dots, Dot, i);
    double reached = reader_find_highest (self->reader, &dot->reading).reached;

    roll_add (&rolls->absent[dot->reading.absence], self, dot);
    rolls->highest = fmax (rolls->highest, reached);
    if (reached > ABOVE_ROOF)
      roll_add (&rolls->above, self, dot);
    for (guint c = 0; c < MAX_CAVEATS; c++)
      if (dot->caveats & 1U << c)
        roll_add (&rolls->caveats[c], self, dot);
    rolls->has_other_hardware |= dot->hardware != hardware && dot->reading.absence == ABSENCE_NONE;
  }
  if (!by_launch)
    return;
  for (guint i = 0; i < N_ABSENCES; i++)
    rolls->absent[i] = (Roll) { self->launches.absent[i] };
  rolls->above = (Roll) { self->launches.above };
  rolls->highest = self->launches.highest;
}

const char *
absence_describe (Absence absence, const Scheme *scheme)
{
  const char *reasons[N_ABSENCES] = { NULL, _ ("no floating-point work"), _ ("no memory traffic"),
                                      scheme->uncollected ? scheme->uncollected
                                                          : _ ("counters not collected"),
                                      _ ("no duration") };

  return reasons[absence];
}

static char *
describe_absent (const Survey *self, const Rolls *rolls, gboolean by_launch, RdgFormatter *formatter)
{
  g_autoptr (GString) list = g_string_new (NULL);
  guint n_absent = 0;

  for (guint i = ABSENCE_NONE + 1; i < N_ABSENCES; i++)
    n_absent += rolls->absent[i].count;
  for (guint i = ABSENCE_NONE + 1; i < N_ABSENCES; i++) {
    const char *reason = absence_describe (i, self->reader->scheme);

    if (rolls->absent[i].count == 0)
      continue;
    g_string_append (list, list->len ? "; " : "");
    if (rolls->absent[i].count == n_absent)
      g_string_append (list, reason);
    else
      /* Translators: a count and a reason, as in “3 with no floating-point work”. */
      g_string_append_printf (list, _ ("%'u with %s"), rolls->absent[i].count, reason);
    append_names (list, &rolls->absent[i]);
  }

  g_autofree char *all = dup_count (self, n_absent + rolls->absent[ABSENCE_NONE].count, by_launch, formatter);
  return n_absent ? g_strdup_printf (_ ("No point for %'u of %s: %s."), n_absent, all, list->str) : NULL;
}

static char *
dup_roll (const Survey *survey, const Roll *roll, gboolean of_launches, RdgFormatter *formatter)
{
  g_autofree char *count = dup_count (survey, roll->count, of_launches, formatter);
  GString *text = g_string_new (count);

  append_names (text, roll);
  return g_string_free (text, FALSE);
}

static char *
describe_above (const Survey *self, const Rolls *rolls, gboolean by_launch, RdgFormatter *formatter)
{
  g_autofree char *who = dup_roll (self, &rolls->above, by_launch, formatter);
  g_autofree char *percent = rdg_formatter_dup_number (formatter, 100 * rolls->highest, "%");

  if (rolls->above.count == 0)
    return NULL;
  return g_strdup_printf (
      _ ("Above the roof, at up to %s of it: %s. %s"), percent, who,
      self->reader->scheme->is_modelled
          ? _ ("The cache held some of the modelled bytes, or the roof is too low.")
      : rolls->highest > FAR_ABOVE_ROOF
          ? _ ("The roof is too low for this hardware, or a counter is wrong.")
          : _ ("Code can beat a benchmark’s peak by that much, and counters err a little."));
}

static gboolean
needs_roof (const Survey *self, guint index)
{
  if (survey_get_quantity (self, index)->is_level)
    return self->has_points_at[index];
  for (guint i = 0; i < self->dots->len; i++) {
    const Reading *reading = &g_array_index (self->dots, Dot, i).reading;

    if (reading->absence == ABSENCE_NONE && reading->work == index && !(reading->gauges[index].limit > 0))
      return TRUE;
  }
  return FALSE;
}

static char *
describe_roofless (const Survey *self, guint hardware, RdgFormatter *formatter)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < self->reader->scheme->n_quantities; i++) {
    if (roofs_find (self->roofs->pdata[hardware], i) || !needs_roof (self, i))
      continue;

    g_autofree char *label = quantity_dup_label (survey_get_quantity (self, i), formatter);
    g_string_append_printf (list, "%s%s", list->len ? ", " : "", label);
  }
  return list->len
             ? g_strdup_printf (_ ("No roof is known for: %s. You can enter your own ceilings."), list->str)
             : NULL;
}

static char *
describe_models (const Survey *self, RdgFormatter *formatter)
{
  RdgProfile *profile = self->reader->profile;
  double share = 0;

  if (!survey_has_points (self))
    return rdg_profile_has_timeline (profile) &&
                   rdg_metric_is_available (rdg_profile_find_metric (profile, "operator")) &&
                   !rdg_metric_is_available (rdg_profile_find_metric (profile, "input_shapes"))
               ? g_strdup (_ ("Record the operators’ shapes to get their work and rates."))
               : NULL;
  for (guint i = 0; i < self->dots->len; i++)
    if (g_array_index (self->dots, Dot, i).reading.absence == ABSENCE_NONE)
      share += g_array_index (self->dots, Dot, i).share;

  g_autofree char *percent = rdg_formatter_dup_number (formatter, 100 * share, "%");
  return self->reader->scheme->is_modelled
             ? g_strdup_printf (_ ("The points are modelled from shapes, not measured, and cover %s of the "
                                   "whole run’s GPU time."),
                                percent)
             : NULL;
}

static void
add_note (GPtrArray *notes, char *note)
{
  if (note)
    g_ptr_array_add (notes, note);
}

GPtrArray *
survey_list_notes (const Survey *self, guint hardware, gboolean by_launch, RdgFormatter *formatter)
{
  GPtrArray *notes = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  const Scheme *scheme = self->reader->scheme;

  Rolls rolls = { 0 };

  call_rolls (self, hardware, by_launch, &rolls);
  add_note (notes, describe_models (self, formatter));
  add_note (notes, describe_absent (self, &rolls, by_launch, formatter));
  add_note (notes, describe_above (self, &rolls, by_launch, formatter));
  for (guint i = 0; i < scheme->n_caveats; i++) {
    g_autofree char *who = dup_roll (self, &rolls.caveats[i], FALSE, formatter);
    g_autofree char *text = caveat_dup_text (&scheme->caveats[i], formatter);

    add_note (notes, rolls.caveats[i].count ? g_strdup_printf ("%s: %s", who, text) : NULL);
  }
  add_note (notes, describe_roofless (self, hardware, formatter));
  if (rolls.has_other_hardware)
    add_note (notes,
              rdg_formatter_dup_text (
                  formatter, _ ("Some {kernels} ran on other hardware, and are judged by its roofs.")));
  add_note (notes, own_ceilings_dup_problem ());
  return notes;
}

void
survey_note_collect_command (const Survey *self, GPtrArray *notes)
{
  g_autofree char *command = survey_dup_collect_command (self);

  add_note (notes, command ? g_strdup_printf (_ ("Collect the counters with: %s"), command) : NULL);
}

char *
survey_dup_collect_command (const Survey *self)
{
  const Scheme *scheme = self->reader->scheme;
  RdgSubject *lacking = NULL;
  guint curable = 0;

  for (guint i = 0; i < scheme->n_caveats; i++)
    curable |= scheme->caveats[i].quoted ? 0 : 1U << i;
  for (guint i = 0; i < self->dots->len && !scheme->uncollected; i++) {
    const Dot *dot = &g_array_index (self->dots, Dot, i);

    if (dot->reading.absence == ABSENCE_UNCOLLECTED || (dot->caveats & curable))
      lacking = lacking ? self->reader->subject : dot->subject;
  }
  return lacking ? rdg_subject_dup_collect_command (lacking, "roofline") : NULL;
}

char *
point_describe_roof (const Point *self, const Scheme *scheme, const Reading *reading, RdgFormatter *formatter)
{
  if (self->roof == RDG_NO_INDEX)
    return g_strdup (_ ("No roof is known"));

  const Quantity *quantity = &scheme->quantities[self->roof];
  const Gauge *gauge = &reading->gauges[self->roof];
  g_autofree char *percent = rdg_formatter_dup_number (formatter, 100 * self->reached, "%");
  g_autofree char *label = quantity_dup_label (quantity, formatter);
  g_autofree char *peak = quantity_dup_rate (quantity, gauge->peak, formatter);

  /* Translators: as in “74% of the DRAM roof (4.81 TB/s, from the data sheet)”. */
  return g_strdup_printf (_ ("%s of the %s roof (%s, %s)"), percent, label, peak,
                          peak_source_describe (gauge->source));
}
