#include <glib/gi18n-lib.h>

#include "base/rdg-order.h"
#include "base/rdg-parallel.h"
#include "model/rdg-subject.h"
#include "model/rdg-traits.h"
#include "timeline/run-private.h"

/* The role goes by the kernel's name, so one launch of each kernel tells. */
static guint8 *
find_communicating (RdgProfile *profile)
{
  guint8 *answers = g_new0 (guint8, rdg_profile_get_n_kernels (profile) + 1);
  g_autoptr (GArray) firsts = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint launch = 0; launch < rdg_profile_get_n_launches (profile); launch++) {
    guint8 *is_seen = &answers[rdg_profile_get_launch_kernel (profile, launch)];

    if (!*is_seen)
      g_array_append_val (firsts, launch);
    *is_seen = TRUE;
  }

  g_autoptr (RdgSubject) subject =
      rdg_subject_new_for_launches (profile, (const guint *) firsts->data, firsts->len, NULL);
  const RdgColumn *role =
      rdg_subject_get_column (subject, rdg_profile_resolve (profile, "communicates", NULL));
  for (guint i = 0; i < firsts->len; i++)
    answers[rdg_profile_get_launch_kernel (profile, g_array_index (firsts, guint, i))] =
        rdg_column_get_number (role, i) > 0;
  return answers;
}

static gboolean
index_lane (guint item, guint worker, gpointer data, GError **error)
{
  RdgRun *self = data;

  lane_build_index (&self->lanes[item], self);
  return TRUE;
}

static RdgRun *
run_new (RdgProfile *profile)
{
  RdgRun *self = g_new (RdgRun, 1);

  *self = (RdgRun) { profile, .span = { G_MAXINT64, G_MININT64 }, .index = g_new0 (RunIndex, 1) };
  g_mutex_init (&self->index->lock);
  self->index->communicates = find_communicating (profile);
  run_list_lanes (self);
  run_survey_ranks (self);
  for (guint i = 0; i < self->n_lanes; i++) {
    self->span.start = MIN (self->span.start, self->lanes[i].span.start);
    self->span.end = MAX (self->span.end, self->lanes[i].span.end);
    self->is_summary |= rdg_lane_is_stored (&self->lanes[i]);
  }
  self->is_partial = rdg_profile_has_trait (profile, RDG_TRAIT_FILTER, "*") ||
                     rdg_profile_has_trait (profile, RDG_TRAIT_CHOICE, "selection") ||
                     rdg_profile_has_trait (profile, RDG_TRAIT_KERNELS, "*");
  return self;
}

static void
run_free (gpointer data)
{
  RdgRun *self = data;

  for (guint i = 0; i < self->n_lanes; i++)
    lane_free_index (&self->lanes[i]);
  if (self->index->collectives)
    self->index->free_collectives (self->index->collectives);
  g_clear_pointer (&self->index->threads, g_hash_table_unref);
  g_clear_pointer (&self->index->purposes, rdg_purposes_free);
  g_mutex_clear (&self->index->lock);
  g_hash_table_unref (self->index->positions);
  g_free (self->index->communicates);
  g_free (self->index);
  g_free (self->lanes);
  g_free (self);
}

const RdgRun *
rdg_profile_sketch_run (RdgProfile *self)
{
  static GMutex lock;
  GQuark quark = g_quark_from_static_string ("rdg-run");
  RdgRun *run = g_object_get_qdata (G_OBJECT (self), quark);

  if (!run && rdg_profile_has_timeline (self)) {
    g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&lock);

    if (!(run = g_object_get_qdata (G_OBJECT (self), quark)))
      g_object_set_qdata_full (G_OBJECT (self), quark, run = run_new (self), run_free);
  }
  return run && run->n_lanes > 0 ? run : NULL;
}

const RdgRun *
rdg_profile_get_run (RdgProfile *self)
{
  const RdgRun *run = rdg_profile_sketch_run (self);

  if (run && g_once_init_enter (&run->index->are_lanes_built)) {
    rdg_parallel_for (run->n_lanes, index_lane, (gpointer) run, NULL);
    g_once_init_leave (&run->index->are_lanes_built, TRUE);
  }
  return run;
}

gboolean
rdg_run_kernel_communicates (const RdgRun *self, guint kernel)
{
  return self->index->communicates[kernel];
}

gboolean
rdg_run_communicates (const RdgRun *self, guint launch)
{
  return rdg_run_kernel_communicates (self, rdg_profile_get_launch_kernel (self->profile, launch));
}

gboolean
rdg_run_has_spans (const RdgRun *self, RdgSpanKind kind)
{
  const RdgTimeline *timeline = rdg_profile_get_timeline (self->profile);

  for (guint t = 0; t < timeline->n_tracks; t++) {
    const RdgTrack *track = timeline->tracks[t];

    for (guint i = 0; track->kind == (kind == RDG_SPAN_COPY ? RDG_TRACK_ACTIVITIES : RDG_TRACK_RANGES) &&
                      i < track->length;
         i++)
      if (rdg_track_get_label (track, i)->kind == kind)
        return TRUE;
  }
  for (const RdgLane *lane = self->lanes; lane < self->lanes + self->n_lanes; lane++) {
    gboolean is_stored = rdg_lane_is_stored (lane);
    g_autoptr (GArray) phases = is_stored && kind != RDG_SPAN_COPY ? rdg_lane_list_phases (lane, kind) : NULL;
    RdgBreakdown split = { 0 };

    if (is_stored && !phases)
      lane_read_stored_breakdown (lane, &split);
    if (phases ? phases->len > 0 : split.n_activities[RDG_SPAN_COPY] > 0)
      return TRUE;
  }
  return FALSE;
}

gboolean
rdg_lane_is_stored (const RdgLane *self)
{
  return self->index->stored.profile != NULL;
}

static int
compare_indexes (gconstpointer first, gconstpointer second)
{
  return RDG_COMPARE (*(const guint *) first, *(const guint *) second);
}

static gboolean
is_rising (GArray *launches)
{
  for (guint i = 1; i < launches->len; i++)
    if (g_array_index (launches, guint, i - 1) > g_array_index (launches, guint, i))
      return FALSE;
  return TRUE;
}

static void
add_if_among (GArray *launches, guint launch, RdgSubject *subject)
{
  if (launch != RDG_NO_INDEX &&
      (rdg_subject_is_whole (subject) || rdg_subject_find_launch (subject, launch) != RDG_NO_INDEX))
    g_array_append_val (launches, launch);
}

RdgSubject *
rdg_lane_narrow (const RdgLane *self, RdgSubject *subject)
{
  g_autoptr (GArray) launches = g_array_new (FALSE, FALSE, sizeof (guint));
  const StoredPlace *place = &self->index->stored;
  const GArray *stored =
      place->profile ? profile_get_stored_lane (place->profile, place->lane)->launches : NULL;

  for (guint i = 0; stored && i < stored->len; i++)
    add_if_among (launches, place->first_launch + g_array_index (stored, guint, i), subject);
  for (guint s = 0; !stored && s < self->index->streams->len; s++) {
    const RdgTrack *stream = self->index->streams->pdata[s];

    for (guint i = 0; i < stream->length; i++)
      add_if_among (launches, rdg_track_get_launch (stream, i), subject);
  }
  if (!is_rising (launches))
    g_array_sort (launches, compare_indexes);
  return rdg_subject_new_for_launches (rdg_subject_get_profile (subject), (const guint *) launches->data,
                                       launches->len, NULL);
}

char *
rdg_run_dup_lane_name (const RdgRun *self, const RdgLane *lane, RdgFormatter *formatter)
{
  gboolean needs_file = lane->rank == RDG_NO_ID || lane->index->shares_rank_with_other_file;
  gboolean needs_device = (!lane->file && lane->rank == RDG_NO_ID) || lane->index->shares_rank_and_file;
  g_autofree char *device = rdg_formatter_dup_text (formatter, "{Device}");
  GString *name = g_string_new (NULL);

  if (lane->rank != RDG_NO_ID)
    g_string_append_printf (name, _ ("Rank %ld"), (long) lane->rank);
  if (needs_file && lane->file)
    g_string_append_printf (name, "%s%s", name->len ? ", " : "", lane->file);
  if (needs_device)
    g_string_append_printf (name, "%s%s", name->len ? ", " : "", device);
  if (needs_device && lane->device_id != RDG_NO_ID)
    g_string_append_printf (name, " %ld", (long) lane->device_id);
  return g_string_free (name, FALSE);
}
