#include "steps.h"

#include <math.h>
#include <timeline/rdg-phases.h>

static void
mark_launches (Steps *self, const RdgTrack *stream, GArray *intervals)
{
  for (guint i = 0; i < intervals->len; i++) {
    RdgStretch step = g_array_index (intervals, RdgStretch, i);

    for (guint span = rdg_track_count_before (stream, step.start);
         span < stream->length && rdg_track_get_start (stream, span) < step.end; span++)
      if (rdg_track_get_launch (stream, span) != RDG_NO_INDEX)
        self->holds[rdg_track_get_launch (stream, span)] = TRUE;
  }
}

/* Returns the intervals of a lane's steps, and adds their time. */
static GArray *
list_steps (const RdgLane *lane, RdgStretch within, RdgBreakdown *time)
{
  g_autoptr (GArray) phases = rdg_lane_list_phases (lane, RDG_SPAN_STEP);
  GArray *intervals = g_array_new (FALSE, FALSE, sizeof (RdgStretch));

  for (guint i = 0; i < phases->len; i++) {
    const RdgPhase *phase = &g_array_index (phases, RdgPhase, i);

    if (phase->name) {
      rdg_breakdown_add_phase (time, lane, phase, within);
      g_array_append_vals (intervals, phase->intervals->data, phase->intervals->len);
    }
  }
  return intervals;
}

void
steps_init (Steps *self, RdgProfile *profile, RdgStretch within)
{
  const RdgRun *run = rdg_profile_get_run (profile);
  g_autoptr (GPtrArray) by_lane = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  RdgBreakdown time = { 0 };

  *self = (Steps) { NAN, .within = within };
  if (!run || run->is_partial)
    return;
  for (guint i = 0; i < run->n_lanes; i++)
    g_ptr_array_add (by_lane, list_steps (&run->lanes[i], within, &time));
  if (time.span > 0)
    self->holds = g_new0 (guint8, rdg_profile_get_n_launches (profile) + 1);
  else
    rdg_breakdown_add_run (&time, run, within);
  self->ns = time.span > 0 ? time.span : NAN;

  const RdgTimeline *timeline = rdg_profile_get_timeline (profile);
  for (guint i = 0; self->holds && i < timeline->n_tracks; i++) {
    const RdgTrack *track = timeline->tracks[i];
    const RdgLane *lane = track->kind == RDG_TRACK_ACTIVITIES ? rdg_run_find_lane (run, track) : NULL;

    if (lane)
      mark_launches (self, track, by_lane->pdata[lane->position]);
  }
}

double
steps_clip (const Steps *self, gint64 start, double ns)
{
  if (start == RDG_NO_TIME)
    return ns;
  return fmax (fmin (ns, self->within.end == G_MAXINT64 ? ns : (double) (self->within.end - start)) -
                   (start < self->within.start ? (double) (self->within.start - start) : 0),
               0);
}

void
steps_clear (Steps *self)
{
  g_clear_pointer (&self->holds, g_free);
}
