#include "timeline/lost-kernels.h"

#include <glib/gi18n-lib.h>

#include "model/track-private.h"
#include "timeline/rdg-purposes.h"

/* A kernel that is launched this shortly before the capture ends may not have run yet. */
#define LAST_MOMENT_NS 200000
#define TELLING_PURPOSES                                                                                     \
  (1U << RDG_PURPOSE_LAUNCH | 1U << RDG_PURPOSE_BEGIN_CAPTURE | 1U << RDG_PURPOSE_END_CAPTURE)

typedef struct {
  guint n_launching;
  guint n_lost;
} Count;

/* The calls of one process, in the order in which they were made. */
typedef struct {
  GPtrArray *tracks;
  RdgPurposes *purposes;
  const Call *calls;
  const guint8 *has_kernel;
  guint length;
  gint64 last_end; /* of any kernel */
} Process;

/* A call may pass the launch on to another, of the driver, which then has the kernel. */
static gboolean
nests_with_answered (const Process *self, guint position)
{
  RdgSpanPlace own = self->calls[position].place;
  const RdgTrack *track = self->tracks->pdata[own.track];

  for (guint i = position - MIN (position, 4); i < MIN (position + 5, self->length); i++) {
    RdgSpanPlace other = self->calls[i].place;

    if (self->has_kernel[i] && other.track == own.track &&
        track->starts[other.span] < track->ends[own.span] &&
        track->starts[own.span] < track->ends[other.span])
      return TRUE;
  }
  return FALSE;
}

static gint64
get_start (const Process *self, guint position)
{
  RdgSpanPlace place = self->calls[position].place;

  return ((const RdgTrack *) self->tracks->pdata[place.track])->starts[place.span];
}

/* What was still queued when the capture ended is not lost, nor is what a graph recorded. */
static void
count_lost (const Process *self, Count *count)
{
  guint n_answered = self->length;
  guint n_captures = 0;

  while (n_answered > 0 && !self->has_kernel[n_answered - 1])
    n_answered--;

  gboolean went_on = get_start (self, self->length - 1) - self->last_end > LAST_MOMENT_NS;
  for (guint i = 0; i < self->length; i++) {
    const RdgTrack *track = self->tracks->pdata[self->calls[i].place.track];
    guint span = self->calls[i].place.span;
    RdgPurpose purpose =
        track->kind == RDG_TRACK_CALLS ? rdg_purposes_find (self->purposes, track->labels[span]) : 0;

    n_captures += purpose == RDG_PURPOSE_BEGIN_CAPTURE;
    n_captures -= purpose == RDG_PURPOSE_END_CAPTURE && n_captures > 0;
    if (purpose != RDG_PURPOSE_LAUNCH)
      continue;
    count->n_launching++;
    count->n_lost += !self->has_kernel[i] && n_captures == 0 &&
                     (i < n_answered || (went_on && track->starts[span] > self->last_end)) &&
                     !nests_with_answered (self, i);
  }
}

void
warn_of_lost_kernels (RdgProfile *profile)
{
  if (!profile->tracks || profile->launch_places->len == 0)
    return;

  g_autoptr (GArray) calls = profile->tracks->calls ? g_steal_pointer (&profile->tracks->calls)
                                                    : calls_index (profile->tracks->list);
  g_autoptr (RdgPurposes) purposes = calls->len > 0 ? rdg_purposes_new_for (profile, TELLING_PURPOSES) : NULL;
  g_autofree guint8 *has_kernel = g_malloc0 (calls->len + 1);
  const Call *all = (const Call *) calls->data;
  gint64 last_end = EARLIEST_TIME;
  guint found = RDG_NO_INDEX;
  Count count = { 0 };

  for (guint i = 0; i < profile->launch_places->len; i++) {
    LaunchPlace place = profile_get_launch_place (profile, i);
    gint64 start = 0;
    gint64 end = 0;

    found = place.track ? calls_find (calls, place.track->pid, place.correlation, found) : RDG_NO_INDEX;
    if (found != RDG_NO_INDEX)
      has_kernel[found] = TRUE;
    if (profile_get_launch_span (profile, i, &start, &end))
      last_end = MAX (last_end, end);
  }
  for (guint first = 0, next = 0; first < calls->len; first = next) {
    while (next < calls->len && all[next].pid == all[first].pid)
      next++;
    count_lost (&(Process) { profile->tracks->list, purposes, all + first, has_kernel + first, next - first,
                             last_end },
                &count);
  }
  if (count.n_lost > 0 && last_end > EARLIEST_TIME) {
    g_autofree char *warning = g_strdup_printf (
        ngettext (
            "%'u of %'u launching calls has no kernel, so the profiler lost it and totals are too low",
            "%'u of %'u launching calls have no kernel, so the profiler lost them and totals are too low",
            count.n_lost),
        count.n_lost, count.n_launching);

    profile_add_loss (profile, warning);
  }
}
