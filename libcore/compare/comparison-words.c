/* What a comparison says in words. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "compare/rdg-comparison.h"
#include "compare/rdg-excerpt.h"
#include "compare/template-change.h"
#include "format/rdg-formatter-private.h"

#define POORLY_PAIRED_PERCENT 50

char *
rdg_comparison_row_dup_origin (const RdgComparisonRow *self)
{
  const RdgPair *pair = self->pair;

  if (pair && pair->kind == RDG_PAIR_BY_HAND)
    return g_strdup_printf (_ ("by hand: was %s"), rdg_subject_get_label (pair->baseline));
  if (!pair || !rdg_comparison_row_is_inferred (self))
    return NULL;
  if (!g_str_equal (rdg_subject_get_label (pair->current), rdg_subject_get_label (pair->baseline)))
    return g_strdup_printf (_ ("inferred: was %s"), rdg_subject_get_label (pair->baseline));

  g_autofree char *arguments = template_change_describe (pair->current, pair->baseline);
  return arguments ? g_strdup_printf (_ ("inferred: %s"), arguments)
                   : g_strdup (_ ("inferred: another full name"));
}

char *
rdg_comparison_row_dup_note (const RdgComparisonRow *self)
{
  g_autofree char *outcome = rdg_time_change_dup_outcome (&self->time);
  g_autofree char *origin = rdg_comparison_row_dup_origin (self);

  return origin ? g_strdup_printf ("%s (%s)", outcome, origin) : g_steal_pointer (&outcome);
}

/* A sum over more launches may grow while each got faster, and the other way round. */
static char *
dup_launch_counts (const RdgComparison *self, RdgFormatter *formatter)
{
  RdgOutcome like_total = self->total.percent > 0 ? RDG_OUTCOME_SLOWER : RDG_OUTCOME_FASTER;
  RdgOutcome opposite = self->total.percent > 0 ? RDG_OUTCOME_FASTER : RDG_OUTCOME_SLOWER;
  guint64 before = 0;
  guint64 now = 0;

  if (isnan (self->total.percent) || self->counts[like_total] > 0 || self->counts[opposite] == 0)
    return NULL;
  for (guint i = 0; i < self->rows->len; i++) {
    const RdgComparisonRow *row = rdg_comparison_get_row (self, i);

    before += row->baseline ? rdg_subject_get_timing (row->baseline)->launches : 0;
    now += row->current ? rdg_subject_get_timing (row->current)->launches : 0;
  }

  g_autofree char *text =
      g_strdup_printf (_ (", but over %'lu → %'lu {launches}"), (gulong) before, (gulong) now);
  return before != now ? rdg_formatter_dup_text (formatter, text) : NULL;
}

char *
rdg_comparison_dup_total (const RdgComparison *self, RdgFormatter *formatter)
{
  g_autofree char *from = rdg_formatter_dup_number (formatter, self->total.baseline, "ns");
  g_autofree char *to = rdg_formatter_dup_number (formatter, self->total.current, "ns");
  g_autofree char *percent = rdg_format_percent_change (self->total.percent);
  g_autofree char *label = rdg_formatter_dup_text (formatter, _ ("{Kernel} time"));
  g_autofree char *counts = dup_launch_counts (self, formatter);
  GString *text = g_string_new (NULL);
  const char *separator = ": ";

  g_string_printf (text, "%s %s → %s (%s%s)", label, from, to, percent, counts ? counts : "");
  for (RdgOutcome outcome = 0; outcome < RDG_N_OUTCOMES; outcome++) {
    if (self->counts[outcome] == 0)
      continue;
    g_string_append_printf (text, "%s%'u %s", separator, self->counts[outcome],
                            rdg_outcome_get_label (outcome));
    separator = ", ";
  }
  return g_string_free (g_string_append_c (text, '.'), FALSE);
}

static gboolean
both_can_group (RdgPairing *pairing, const char *group_by)
{
  return rdg_pairing_can_group (rdg_pairing_get_current (pairing), group_by) &&
         rdg_pairing_can_group (rdg_pairing_get_baseline (pairing), group_by);
}

const char *
rdg_comparison_suggest_grouping (const RdgComparison *self)
{
  RdgPairing *pairing = self->pairing;

  if (!(fmin (self->paired_percent, self->baseline_paired_percent) < POORLY_PAIRED_PERCENT) ||
      rdg_pairing_get_group_by (pairing))
    return NULL;
  if (both_can_group (pairing, "input_shapes") && both_can_group (pairing, "shapes"))
    return "shapes";
  if (both_can_group (pairing, "operator"))
    return "operator";
  return both_can_group (pairing, "range") ? "range" : NULL;
}

/* Nearly all must not read as all. */
static char *
dup_share (RdgFormatter *formatter, double percent)
{
  if (percent > 100 - 1e-9)
    return g_strdup ("100%");
  return rdg_formatter_dup_number (formatter, isnan (percent) ? NAN : MIN (percent, 99.9), "%");
}

static void
add_share (const RdgComparison *self, RdgFormatter *formatter, GPtrArray *notes)
{
  g_autofree char *now = dup_share (formatter, self->paired_percent);
  g_autofree char *before = dup_share (formatter, self->baseline_paired_percent);

  g_ptr_array_add (notes,
                   g_strdup_printf (_ ("Paired: %s of the time, and %s of the baseline’s."), now, before));
  const char *grouping = rdg_comparison_suggest_grouping (self);
  if (g_strcmp0 (grouping, "shapes") == 0)
    g_ptr_array_add (notes, g_strdup (_ ("Comparing by operator and shapes may pair more.")));
  else if (g_strcmp0 (grouping, "operator") == 0)
    g_ptr_array_add (notes, g_strdup (_ ("Comparing by operator may pair more.")));
  else if (grouping)
    g_ptr_array_add (notes, g_strdup (_ ("Comparing by range may pair more.")));
}

static void
add_excerpt (RdgSubject *side, GPtrArray *notes)
{
  g_autofree char *filter = rdg_profile_dup_excerpt_filter (rdg_subject_get_profile (side));

  if (filter)
    g_ptr_array_add (
        notes, g_strdup_printf (_ ("%s was exported with a filter (%s), so only what it holds is compared."),
                                rdg_profile_get_name (rdg_subject_get_profile (side)), filter));
}

GPtrArray *
rdg_comparison_list_notes (const RdgComparison *self, RdgFormatter *formatter)
{
  GPtrArray *notes = g_ptr_array_new_with_free_func (g_free);
  gboolean is_grouped = rdg_pairing_get_group_by (self->pairing) != NULL;
  guint n_timed = 0;
  guint n_single = 0;
  guint n_unrepeated = 0;
  guint n_uneven = 0;

  if (rdg_subject_equal (rdg_pairing_get_current (self->pairing), rdg_pairing_get_baseline (self->pairing)))
    g_ptr_array_add (notes,
                     g_strdup (_ ("This run is its own baseline. Open or choose another to see changes.")));
  for (guint i = 0; i < self->rows->len; i++) {
    const RdgComparisonRow *row = rdg_comparison_get_row (self, i);

    if (isnan (row->time.percent))
      continue;

    guint64 now = rdg_subject_get_timing (row->current)->timed;
    guint64 before = rdg_subject_get_timing (row->baseline)->timed;
    n_timed++;
    n_single += now == 1 && before == 1 && isnan (row->time.noise);
    n_unrepeated += (now > 1 || before > 1) && isnan (row->time.noise);
    n_uneven +=
        !rdg_profile_has_trait (rdg_subject_get_profile (row->current), "launches", "samples") &&
        rdg_subject_get_timing (row->current)->launches != rdg_subject_get_timing (row->baseline)->launches;
  }

  if (self->is_narrowed)
    g_ptr_array_add (
        notes,
        g_strdup (
            _ ("The launches that pass the filter are compared with the same launches of the baseline.")));
  add_excerpt (rdg_pairing_get_baseline (self->pairing), notes);
  add_excerpt (rdg_pairing_get_current (self->pairing), notes);
  if (!isnan (self->paired_percent) || !isnan (self->baseline_paired_percent))
    add_share (self, formatter, notes);
  if (self->counts[RDG_OUTCOME_UNTIMED] > 0 &&
      rdg_profile_has_trait (rdg_subject_get_profile (rdg_pairing_get_current (self->pairing)), "holds",
                             "instructions"))
    g_ptr_array_add (notes, g_strdup (_ ("Runs without times still compare by their instructions, in the "
                                         "Source view or with “lines --baseline”.")));
  if (self->counts[RDG_OUTCOME_UNMATCHED] > 0)
    g_ptr_array_add (notes,
                     g_strdup (_ ("Rows that are not matched stay out of the total: the runs differ in their "
                                  "launches, and nothing tells which ones did the same work.")));
  if (self->n_without_total > self->counts[RDG_OUTCOME_UNMATCHED] && n_timed > 0)
    g_ptr_array_add (notes, g_strdup (_ ("The total leaves out rows in which a launch lacks its time.")));
  if (n_single > 0 && n_single == n_timed)
    g_ptr_array_add (
        notes,
        g_strdup (_ (
            "With only one launch in each run, noise is unknown. Profile several launches to measure it.")));
  else if (n_single > 0)
    g_ptr_array_add (
        notes,
        g_strdup_printf (ngettext ("%'u pair has only one launch in each run, so its noise is unknown.",
                                   "%'u pairs have only one launch in each run, so their noise is unknown.",
                                   n_single),
                         n_single));
  if (n_unrepeated > 0)
    g_ptr_array_add (
        notes, g_strdup_printf (
                   ngettext ("In %'u pair too few launches repeat at one size, so its noise is unknown.",
                             "In %'u pairs too few launches repeat at one size, so their noise is unknown.",
                             n_unrepeated),
                   n_unrepeated));
  if (is_grouped)
    g_ptr_array_add (notes, g_strdup (_ ("A group’s time is the total of its launches.")));
  else if (n_uneven > 0)
    g_ptr_array_add (
        notes,
        g_strdup_printf (
            ngettext (
                "%'u pair differs in its number of launches, so its means may cover different work.",
                "%'u pairs differ in their number of launches, so their means may cover different work.",
                n_uneven),
            n_uneven));
  return notes;
}

const char *
rdg_comparison_get_row_title (const RdgComparison *self)
{
  const char *group_by = rdg_pairing_get_group_by (self->pairing);
  RdgProfile *profile = rdg_subject_get_profile (rdg_pairing_get_current (self->pairing));

  return group_by ? rdg_metric_get_label (rdg_profile_resolve (profile, group_by, NULL)) : _ ("{Kernel}");
}
