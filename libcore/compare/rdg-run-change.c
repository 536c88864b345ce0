#include "compare/rdg-run-change.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "format/rdg-formatter-private.h"
#include "model/rdg-traits.h"
#include "timeline/rdg-phases.h"

/* Of the largest part's change. */
#define LEAST_SHARE_NAMED 0.02

/* A lane's span cuts off the beginning of its first step, so that counts only where there are few. Returns
 * how many it added. */
static double
add_steps (RdgBreakdown *sum, const RdgLane *lane)
{
  g_autoptr (GArray) steps = rdg_lane_list_phases (lane, RDG_SPAN_STEP);
  const RdgPhase *all = (const RdgPhase *) steps->data;
  guint n_named = steps->len - (steps->len > 0 && !all[steps->len - 1].name);
  double count = 0;

  for (guint i = n_named > 1 ? 1 : 0; i < n_named; i++) {
    rdg_breakdown_add_phase (sum, lane, &all[i], RDG_ALL_TIME);
    count += all[i].count;
  }
  return count;
}

/* Work that is missing would pass for a gain. Whole steps still tell in a trace that is cut short. */
static gboolean
is_complete (const RdgRun *run, gboolean per_step)
{
  g_autoptr (RdgSubject) whole = rdg_subject_new (run->profile);

  return !run->is_partial && !rdg_profile_get_trait (run->profile, RDG_TRAIT_CHOICE) &&
         (per_step || !rdg_profile_get_loss (run->profile)) &&
         rdg_subject_get_timing (whole)->timed == rdg_subject_get_timing (whole)->launches;
}

gboolean
rdg_run_measure_wall_time (const RdgRun *self, gboolean per_step, RdgWallTime *time)
{
  RdgBreakdown sum = { 0 };
  double count = per_step ? 0 : self->n_lanes;

  for (guint i = 0; per_step && i < self->n_lanes; i++)
    count += add_steps (&sum, &self->lanes[i]);
  if (!per_step)
    rdg_breakdown_add_run (&sum, self, RDG_ALL_TIME);
  if (sum.span == 0 || !is_complete (self, per_step))
    return FALSE;
  time->wall = per_step ? sum.span / count : sum.wall;
  for (RdgTimePart part = 0; part < RDG_N_TIME_PARTS; part++)
    time->parts[part] = sum.parts[part] / count;
  /* A device that starts late or ends early is idle meanwhile. */
  time->parts[RDG_TIME_IDLE] += time->wall - sum.span / count;
  return TRUE;
}

static gboolean
measure_both (RdgRunChange *self, const RdgRun *baseline, const RdgRun *current, gboolean per_step)
{
  self->is_per_step = per_step;
  return rdg_run_measure_wall_time (baseline, per_step, &self->baseline) &&
         rdg_run_measure_wall_time (current, per_step, &self->current);
}

gboolean
rdg_run_change_init (RdgRunChange *self, RdgProfile *baseline, RdgProfile *current)
{
  const RdgRun *before = rdg_profile_has_timeline (current) ? rdg_profile_get_run (baseline) : NULL;
  const RdgRun *now = before ? rdg_profile_get_run (current) : NULL;

  return now && (measure_both (self, before, now, TRUE) || measure_both (self, before, now, FALSE));
}

char *
rdg_run_change_describe (const RdgRunChange *self, RdgFormatter *formatter)
{
  g_autofree char *from = rdg_formatter_dup_number (formatter, self->baseline.wall, "ns");
  g_autofree char *to = rdg_formatter_dup_number (formatter, self->current.wall, "ns");
  g_autofree char *percent = rdg_format_percent_change (100 * (self->current.wall / self->baseline.wall - 1));
  GString *text = g_string_new (NULL);
  double changes[RDG_N_TIME_PARTS];
  double least = 0;

  g_string_printf (text,
                   self->is_per_step ? _ ("Wall time of a step %s → %s (%s)") : _ ("Wall time %s → %s (%s)"),
                   from, to, percent);
  for (RdgTimePart part = 0; part < RDG_N_TIME_PARTS; part++)
    changes[part] = self->current.parts[part] - self->baseline.parts[part];
  for (guint n_named = 0; n_named < RDG_N_TIME_PARTS; n_named++) {
    RdgTimePart largest = 0;

    for (RdgTimePart part = 1; part < RDG_N_TIME_PARTS; part++)
      largest = fabs (changes[part]) > fabs (changes[largest]) ? part : largest;
    if (fabs (changes[largest]) <= least)
      break;

    g_autofree char *change = rdg_formatter_dup_change (formatter, changes[largest], "ns");
    g_string_append_printf (text, "%s%s %s", n_named ? ", " : ": ", rdg_time_part_get_label (largest),
                            change);
    least = fmax (least, LEAST_SHARE_NAMED * fabs (changes[largest]));
    changes[largest] = 0;
  }
  return g_string_free (g_string_append_c (text, '.'), FALSE);
}

char *
rdg_comparison_dup_wall_change (const RdgComparison *self, RdgFormatter *formatter)
{
  RdgRunChange change;

  if (self->is_narrowed ||
      !rdg_run_change_init (&change, rdg_subject_get_profile (rdg_pairing_get_baseline (self->pairing)),
                            rdg_subject_get_profile (rdg_pairing_get_current (self->pairing))))
    return NULL;
  return rdg_run_change_describe (&change, formatter);
}
