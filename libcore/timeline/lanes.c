/* Sorts a timeline's streams into lanes. */

#include "base/rdg-order.h"
#include "model/part-private.h"
#include "timeline/run-private.h"

typedef struct {
  RdgProfile *profile;
  const RdgTimeline *timeline;
  guint next_track;
  GArray *lanes;
  GHashTable *positions;
} Listing;

static gboolean
share_lane (gconstpointer first, gconstpointer second)
{
  const RdgTrack *a = first;
  const RdgTrack *b = second;

  return a->siblings == b->siblings && a->rank == b->rank && a->device == b->device;
}

static guint
hash_lane (gconstpointer data)
{
  const RdgTrack *stream = data;

  return g_direct_hash (stream->siblings) + 31 * (guint) stream->rank + 1021 * stream->device;
}

static RdgLane *
add_lane (Listing *self, const char *file, gint64 rank, guint device, RdgStretch span)
{
  gint64 id = device == RDG_NO_INDEX ? -1 : rdg_profile_get_device (self->profile, device)->id;
  RdgLane lane = {
    file, rank, device, id < 0 ? RDG_NO_ID : id, self->lanes->len, span, g_new0 (LaneIndex, 1)
  };

  lane.index->streams = g_ptr_array_new ();
  g_array_append_val (self->lanes, lane);
  return &g_array_index (self->lanes, RdgLane, lane.position);
}

static void
add_stream (Listing *self, RdgTrack *track)
{
  gpointer position = NULL;

  if (!g_hash_table_lookup_extended (self->positions, track, NULL, &position)) {
    position = GUINT_TO_POINTER (self->lanes->len);
    add_lane (self, track->file, track->rank, track->device, (RdgStretch) { G_MAXINT64, G_MININT64 });
    g_hash_table_insert (self->positions, track, position);
  }

  RdgLane *lane = &g_array_index (self->lanes, RdgLane, GPOINTER_TO_UINT (position));
  g_ptr_array_add (lane->index->streams, track);
  lane->span.start = MIN (lane->span.start, rdg_track_get_start (track, 0));
  for (guint i = 0; i < track->length; i++)
    lane->span.end = MAX (lane->span.end, rdg_track_get_end (track, i));
}

static void
add_stored_lane (Listing *self, const RdgPart *part, const char *file, guint index)
{
  const RdgStoredLane *stored = profile_get_stored_lane (part->profile, index);
  guint device =
      stored->device == RDG_NO_INDEX || part->profile == self->profile
          ? stored->device
          : profile_find_device (self->profile, rdg_profile_get_device (part->profile, stored->device));
  RdgLane *lane =
      add_lane (self, file, part->rank == RDG_NO_ID ? stored->rank : part->rank, device,
                (RdgStretch) { CLAMP (stored->span.start, EARLIEST_TIME, LATEST_TIME) + part->offset,
                               CLAMP (stored->span.end, EARLIEST_TIME, LATEST_TIME) + part->offset });

  lane->index->stored = (StoredPlace) { part->profile, index, part->offset, part->first_launch };
  for (guint i = 0, span = 0; i < stored->launches->len; i++) {
    const RdgTrack *track = rdg_timeline_find_launch (
        self->timeline, part->first_launch + g_array_index (stored->launches, guint, i), &span);

    if (track && !g_hash_table_contains (self->positions, track))
      g_hash_table_insert (self->positions, (gpointer) track, GUINT_TO_POINTER (lane->position));
  }
}

/* @part says where a profile lies in the whole, and @file is the name of the outermost part. */
static void
add_part (Listing *self, RdgPart part, const char *file)
{
  gboolean is_of_ranks = rdg_profile_get_combination (part.profile) == RDG_COMBINATION_RANKS;
  guint n_parts = rdg_profile_get_n_parts (part.profile);

  for (guint i = 0; i < (is_of_ranks ? n_parts : MIN (n_parts, 1)); i++) {
    RdgPart inner = *rdg_profile_get_part (part.profile, i);

    inner.rank = part.rank == RDG_NO_ID ? inner.rank : part.rank;
    inner.offset += part.offset;
    inner.first_launch += part.first_launch;
    add_part (self, inner,
              file || !is_of_ranks
                  ? file
                  : rdg_profile_intern (self->profile, rdg_profile_get_name (inner.profile), -1));
  }
  if (n_parts > 0)
    return;
  for (guint i = 0; profile_get_stored_lane (part.profile, i); i++)
    add_stored_lane (self, &part, file, i);
  for (guint i = 0; i < rdg_profile_get_timeline (part.profile)->n_tracks; i++) {
    RdgTrack *track = self->timeline->tracks[self->next_track++];

    if (track->kind == RDG_TRACK_ACTIVITIES)
      add_stream (self, track);
  }
}

void
run_list_lanes (RdgRun *self)
{
  Listing listing = { self->profile, rdg_profile_get_timeline (self->profile), 0,
                      g_array_new (FALSE, FALSE, sizeof (RdgLane)),
                      g_hash_table_new (hash_lane, share_lane) };

  add_part (&listing, (RdgPart) { self->profile, RDG_NO_ID }, NULL);
  self->n_lanes = listing.lanes->len;
  self->lanes = (RdgLane *) g_array_free (listing.lanes, FALSE);
  self->index->positions = listing.positions;
}

const RdgLane *
rdg_run_find_lane (const RdgRun *self, const RdgTrack *stream)
{
  gpointer position = NULL;

  return g_hash_table_lookup_extended (self->index->positions, stream, NULL, &position)
             ? &self->lanes[GPOINTER_TO_UINT (position)]
             : NULL;
}

static int
compare_places (gconstpointer first, gconstpointer second)
{
  const RdgLane *a = *(const RdgLane *const *) first;
  const RdgLane *b = *(const RdgLane *const *) second;

  return a->rank != b->rank ? RDG_COMPARE (a->rank, b->rank) : g_strcmp0 (a->file, b->file);
}

void
run_survey_ranks (RdgRun *self)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_sized_new (self->n_lanes);

  for (guint i = 0; i < self->n_lanes; i++)
    g_ptr_array_add (sorted, &self->lanes[i]);
  g_ptr_array_sort (sorted, compare_places);

  RdgLane **lanes = (RdgLane **) sorted->pdata;
  gint64 n_ranks = 0;
  for (guint first = 0, next = 0; first < sorted->len; first = next, n_ranks++) {
    while (next < sorted->len && lanes[next]->rank == lanes[first]->rank)
      next++;
    for (guint i = first; i < next; i++) {
      lanes[i]->index->shares_rank_with_other_file = compare_places (&lanes[first], &lanes[next - 1]) != 0;
      lanes[i]->index->shares_rank_and_file =
          (i > first && compare_places (&lanes[i - 1], &lanes[i]) == 0) ||
          (i + 1 < next && compare_places (&lanes[i], &lanes[i + 1]) == 0);
    }
  }
  if (n_ranks > 0 && lanes[0]->rank != RDG_NO_ID)
    self->n_absent_ranks = MAX (rdg_profile_get_job_size (self->profile), n_ranks) - n_ranks;
}
