/* Lists the collectives with what the packs' roles say of them. */

#include <math.h>

#include "base/rdg-order.h"
#include "model/rdg-profile-build.h"
#include "timeline/meetings.h"
#include "timeline/run-private.h"

static void
add_kernels (GArray *all, const RdgRun *run, const RdgLane *lane, const RdgTrack *stream)
{
  for (guint i = 0; i < stream->length; i++)
    if (run_find_part (run, stream, i) == RDG_TIME_COMMUNICATION)
      g_array_append_vals (all,
                           &(RdgCollective) { get_span (stream, i), lane, rdg_track_get_launch (stream, i),
                                              .meeting = RDG_NO_INDEX },
                           1);
}

static int
compare_launches (gconstpointer first, gconstpointer second)
{
  return RDG_COMPARE (((const RdgCollective *) first)->launch, ((const RdgCollective *) second)->launch);
}

static const RdgColumn *
get_role (RdgSubject *subject, const char *id)
{
  return rdg_subject_get_column (subject, rdg_profile_resolve (rdg_subject_get_profile (subject), id, NULL));
}

static const char *
keep (RdgProfile *profile, const char *text)
{
  return text ? rdg_profile_intern (profile, text, -1) : NULL;
}

static void
describe (GArray *all, RdgProfile *profile)
{
  g_autofree guint *launches = g_new (guint, all->len);

  for (guint i = 0; i < all->len; i++)
    launches[i] = g_array_index (all, RdgCollective, i).launch;

  g_autoptr (RdgSubject) subject = rdg_subject_new_for_launches (profile, launches, all->len, NULL);
  const RdgColumn *kinds = get_role (subject, "collective");
  const RdgColumn *groups = get_role (subject, "collective_group");
  const RdgColumn *sizes = get_role (subject, "collective_ranks");
  const RdgColumn *bytes = get_role (subject, "collective_bytes");
  const RdgColumn *factors = get_role (subject, "bus_factor");
  for (guint i = 0; i < all->len; i++) {
    RdgCollective *collective = &g_array_index (all, RdgCollective, i);

    collective->kind = keep (profile, rdg_column_get_text (kinds, i));
    collective->group = keep (profile, rdg_column_get_text (groups, i));
    collective->n_ranks = rdg_column_get_number (sizes, i);
    collective->bytes = rdg_column_get_number (bytes, i);
    collective->bus_factor = rdg_column_get_number (factors, i);
  }
}

static guint
count_absent_ranks (const RdgRun *run, GArray *all)
{
  double count = run->n_absent_ranks;

  for (guint i = 0; i < all->len; i++)
    count = fmax (count, g_array_index (all, RdgCollective, i).n_ranks - run->n_lanes);
  return (guint) fmin (count, G_MAXINT);
}

static RdgCollectives *
collectives_new (const RdgRun *run)
{
  RdgCollectives *self = g_new (RdgCollectives, 1);

  *self = (RdgCollectives) { g_array_new (FALSE, FALSE, sizeof (RdgCollective)),
                             g_array_new (FALSE, FALSE, sizeof (RdgMeeting)) };
  for (const RdgLane *lane = run->lanes; lane < run->lanes + run->n_lanes; lane++)
    for (guint i = 0; i < lane->index->streams->len; i++)
      add_kernels (self->all, run, lane, lane->index->streams->pdata[i]);
  if (self->all->len > 0) {
    g_array_sort (self->all, compare_launches);
    describe (self->all, run->profile);
    collectives_pair (self, run);
  }
  self->n_absent_ranks = count_absent_ranks (run, self->all);
  for (guint i = 0; self->n_absent_ranks > 0 && i < self->meetings->len; i++) {
    RdgMeeting *meeting = &g_array_index (self->meetings, RdgMeeting, i);

    meeting->may_lack_members =
        !(meeting->n_members >= g_array_index (self->all, RdgCollective, meeting->last).n_ranks);
  }
  return self;
}

static void
collectives_free (gpointer data)
{
  RdgCollectives *self = data;

  g_array_unref (self->all);
  g_array_unref (self->meetings);
  g_free (self);
}

const RdgCollectives *
rdg_run_get_collectives (const RdgRun *self)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->index->lock);

  if (!self->index->collectives) {
    self->index->collectives = collectives_new (self);
    self->index->free_collectives = collectives_free;
  }
  return self->index->collectives;
}

double
rdg_collectives_get_transfer (const RdgCollectives *self, const RdgCollective *collective)
{
  if (collective->meeting == RDG_NO_INDEX ||
      g_array_index (self->meetings, RdgMeeting, collective->meeting).may_lack_members)
    return NAN;
  return (double) (collective->ran.end - collective->ran.start - collective->wait);
}

double
rdg_collectives_get_bus_bandwidth (const RdgCollectives *self, const RdgCollective *collective)
{
  gint64 duration = collective->meeting == RDG_NO_INDEX
                        ? collective->ran.end - collective->ran.start
                        : g_array_index (self->meetings, RdgMeeting, collective->meeting).shortest;

  return duration > 0 ? 1e9 * collective->bytes * collective->bus_factor / (double) duration : NAN;
}
