/* Who kept the others waiting, and what it did meanwhile. */

#include "base/rdg-order.h"
#include "timeline/rdg-collectives.h"
#include "timeline/rdg-gaps.h"
#include "timeline/run-private.h"

typedef struct {
  GArray *late; /* of RdgStretch, or NULL */
  guint worst_launch;
} Lateness;

static void
add_collective (RdgArrival *self, Lateness *lateness, const RdgCollective *collective,
                const RdgMeeting *meeting, gboolean is_last)
{
  self->n_paired++;
  self->wait += (double) collective->wait;
  self->rest += (double) (collective->ran.end - collective->ran.start - collective->wait);
  self->n_last += is_last;
  if (!is_last || meeting->longest_wait == 0)
    return;

  RdgStretch late = { collective->ran.start - meeting->longest_wait, collective->ran.start };
  self->caused += meeting->total_wait / (meeting->n_members - 1);
  if (!lateness->late)
    lateness->late = g_array_new (FALSE, FALSE, sizeof (RdgStretch));
  g_array_append_val (lateness->late, late);
  if (meeting->longest_wait > self->worst.end - self->worst.start) {
    self->worst = late;
    lateness->worst_launch = collective->launch;
  }
}

static gint64
find_first_record (const RdgLane *lane)
{
  const RdgTrack *stream = lane->index->streams->pdata[0];
  gint64 first = lane->span.start;

  for (guint i = 0; i < stream->n_siblings; i++)
    if (lane_serves (lane, stream->siblings[i]))
      first = MIN (first, rdg_track_get_start (stream->siblings[i], 0));
  return first;
}

static const char *
name_longest_activity (const RdgRun *run, const RdgArrival *self)
{
  const char *name = NULL;
  gint64 longest = 0;

  for (guint s = 0; s < self->lane->index->streams->len; s++) {
    const RdgTrack *stream = self->lane->index->streams->pdata[s];

    for (guint i = find_first_running (stream, self->worst.start);
         i < stream->length && rdg_track_get_start (stream, i) < self->worst.end; i++) {
      RdgStretch common = intersect (get_span (stream, i), self->worst);
      guint launch = rdg_track_get_launch (stream, i);

      if (common.end - common.start <= longest || run_find_part (run, stream, i) != self->meanwhile)
        continue;
      longest = common.end - common.start;
      name = launch == RDG_NO_INDEX ? rdg_track_get_label (stream, i)->name
                                    : rdg_profile_get_short_name (
                                          run->profile, rdg_profile_get_launch_kernel (run->profile, launch));
    }
  }
  return name;
}

/* The thread that held the lane up most comes first. It need not be the one that called the collective. */
static const char *
name_host_work (const RdgRun *run, const RdgArrival *self, guint launch, gint64 first_record)
{
  RdgDelay delays[RDG_N_CAUSES] = { 0 };
  RdgStretch traced = intersect (self->worst, (RdgStretch) { first_record, G_MAXINT64 });
  guint span = 0;
  const RdgTrack *stream = rdg_timeline_find_launch (rdg_profile_get_timeline (run->profile), launch, &span);
  const RdgTrack *calls = stream ? rdg_track_find_call (stream, span, &span) : NULL;

  rdg_run_add_delays (run, self->lane, traced, delays);

  RdgCause cause = rdg_delays_find_largest (delays);
  if (cause != RDG_CAUSE_LAUNCHES && 2 * delays[cause].worst_ns >= traced.end - traced.start)
    return rdg_run_name_delay (run, &delays[cause], cause);
  return calls && traced.start < traced.end ? rdg_track_name_doing (calls, traced) : NULL;
}

static void
describe_lateness (const RdgRun *run, RdgArrival *self, const Lateness *lateness)
{
  gint64 first_record = find_first_record (self->lane);
  RdgBreakdown breakdown = { 0 };

  lane_build_index (self->lane, run);
  intervals_unite (lateness->late);
  rdg_breakdown_add (&breakdown, self->lane, (const RdgStretch *) lateness->late->data, lateness->late->len);
  for (guint i = 0; i < lateness->late->len; i++) {
    RdgStretch late = g_array_index (lateness->late, RdgStretch, i);

    self->late += (double) (late.end - late.start);
  }
  self->untraced_pct =
      100 * (double) (CLAMP (first_record, self->worst.start, self->worst.end) - self->worst.start) /
      (double) (self->worst.end - self->worst.start);
  breakdown.parts[RDG_TIME_IDLE] += self->late - breakdown.span;
  for (RdgTimePart part = 0; part < RDG_N_TIME_PARTS; part++) {
    self->late_parts[part] = breakdown.parts[part];
    if (breakdown.parts[part] > breakdown.parts[self->meanwhile])
      self->meanwhile = part;
  }
  self->doing = self->meanwhile == RDG_TIME_IDLE
                    ? name_host_work (run, self, lateness->worst_launch, first_record)
                    : name_longest_activity (run, self);
}

static int
compare_arrivals (gconstpointer first, gconstpointer second)
{
  const RdgArrival *a = first;
  const RdgArrival *b = second;

  if (a->caused != b->caused)
    return RDG_COMPARE (b->caused, a->caused);
  if ((a->n_paired == 0) != (b->n_paired == 0))
    return a->n_paired == 0 ? 1 : -1;
  return RDG_COMPARE (a->wait, b->wait);
}

GArray *
rdg_run_list_arrivals (const RdgRun *self, RdgStretch within, RdgSubject *among)
{
  const RdgCollectives *collectives = rdg_run_get_collectives (self);
  const RdgCollective *all = (const RdgCollective *) collectives->all->data;
  GArray *list = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (RdgArrival)), self->n_lanes);
  RdgArrival *arrivals = (RdgArrival *) list->data;
  g_autofree Lateness *lateness = g_new0 (Lateness, self->n_lanes);

  for (guint i = 0; i < collectives->all->len; i++) {
    guint lane = all[i].lane->position;
    const RdgMeeting *meeting = all[i].meeting == RDG_NO_INDEX
                                    ? NULL
                                    : &g_array_index (collectives->meetings, RdgMeeting, all[i].meeting);

    if (meeting && all[meeting->last].ran.start >= within.start &&
        all[meeting->last].ran.start < within.end &&
        (!among || rdg_subject_is_whole (among) ||
         rdg_subject_find_launch (among, all[i].launch) != RDG_NO_INDEX)) {
      add_collective (&arrivals[lane], &lateness[lane], &all[i], meeting, meeting->last == i);
      arrivals[lane].transfer += rdg_collectives_get_transfer (collectives, &all[i]);
    }
  }
  for (guint i = 0; i < self->n_lanes; i++) {
    arrivals[i].lane = &self->lanes[i];
    if (lateness[i].late && !self->is_partial && !rdg_lane_is_stored (&self->lanes[i]))
      describe_lateness (self, &arrivals[i], &lateness[i]);
    g_clear_pointer (&lateness[i].late, g_array_unref);
  }
  g_array_sort (list, compare_arrivals);
  return list;
}

const RdgLane *
rdg_run_find_straggler (const RdgRun *self)
{
  g_autoptr (GArray) arrivals = rdg_run_list_arrivals (self, RDG_ALL_TIME, NULL);

  return g_array_index (arrivals, RdgArrival, 0).caused > 0 ? g_array_index (arrivals, RdgArrival, 0).lane
                                                            : NULL;
}
