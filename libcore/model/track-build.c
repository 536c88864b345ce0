#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/rdg-limits.h"
#include "model/track-private.h"

#define STEP_PATTERN "(step|iter|iteration)[ _#:=]*[0-9]+$"

typedef struct {
  gint64 pid;
  gint64 tid;
} Thread;

/* The label as it was given comes first, and is the key. */
typedef struct {
  RdgSpanLabel given;
  RdgSpanLabel kept;
} Label;

static guint
mix (guint64 hash, guint64 more)
{
  return (guint) (((hash << 20) + hash + more) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> 32);
}

static guint
hash_place (gconstpointer data)
{
  const RdgTrack *self = data;

  return mix (mix (mix (self->kind + 8 * self->device, self->pid), self->id),
              self->kind == RDG_TRACK_SAMPLES ? (gsize) self->name : 0);
}

static gboolean
places_equal (gconstpointer first, gconstpointer second)
{
  const RdgTrack *a = first;
  const RdgTrack *b = second;

  return a->kind == b->kind && a->pid == b->pid && a->id == b->id && a->device == b->device &&
         (a->kind != RDG_TRACK_SAMPLES || a->name == b->name);
}

static guint
hash_label (gconstpointer data)
{
  const RdgSpanLabel *self = data;

  return mix (mix (mix (self->kind, (gsize) self->name), (gsize) self->shapes), (gsize) self->arguments);
}

static gboolean
labels_equal (gconstpointer first, gconstpointer second)
{
  const RdgSpanLabel *a = first;
  const RdgSpanLabel *b = second;

  return a->kind == b->kind && a->name == b->name && a->shapes == b->shapes && a->types == b->types &&
         a->arguments == b->arguments && a->strides == b->strides && a->direction == b->direction &&
         a->memory == b->memory;
}

static guint
hash_thread (gconstpointer data)
{
  return mix (((const Thread *) data)->pid, ((const Thread *) data)->tid);
}

static gboolean
threads_equal (gconstpointer first, gconstpointer second)
{
  return memcmp (first, second, sizeof (Thread)) == 0;
}

Tracks *
profile_ensure_tracks (RdgProfile *self)
{
  if (!self->tracks) {
    self->tracks = g_new0 (Tracks, 1);
    self->tracks->list = g_ptr_array_new_with_free_func ((GDestroyNotify) rdg_track_free);
    self->tracks->by_place = g_hash_table_new (hash_place, places_equal);
    self->tracks->labels = g_hash_table_new_full (hash_label, labels_equal, g_free, NULL);
    self->tracks->thread_names = g_hash_table_new_full (hash_thread, threads_equal, g_free, NULL);
    self->tracks->ranks = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free);
  }
  return self->tracks;
}

void
tracks_free (Tracks *self)
{
  g_hash_table_unref (self->by_place);
  g_ptr_array_unref (self->list);
  g_hash_table_unref (self->labels);
  g_hash_table_unref (self->thread_names);
  g_hash_table_unref (self->ranks);
  g_clear_pointer (&self->calls, g_array_unref);
  g_free (self);
}

static RdgTrack *
ensure_track (RdgProfile *profile, const RdgTrack *place)
{
  Tracks *tracks = profile_ensure_tracks (profile);
  RdgTrack *track = tracks->last[place->kind];

  if (!track || !places_equal (track, place))
    track = tracks->last[place->kind] = g_hash_table_lookup (tracks->by_place, place);
  if (track)
    return track;
  /* The load fails, so the spans only need somewhere to go. */
  if (tracks->list->len >= RDG_MAX_TRACKS) {
    profile_pass_limit (profile, _ ("tracks"), RDG_MAX_TRACKS);
    return tracks->list->pdata[0];
  }
  track = g_memdup2 (place, sizeof *place);
  track->profile = profile;
  track->rank = RDG_NO_ID;
  g_ptr_array_add (tracks->list, track);
  g_hash_table_add (tracks->by_place, track);
  return track;
}

RdgTrack *
rdg_profile_add_track (RdgProfile *self, RdgTrackKind kind, gint64 pid, gint64 id, guint device)
{
  g_return_val_if_fail (!self->timeline && kind < RDG_TRACK_SAMPLES, NULL);
  g_return_val_if_fail (device < self->devices->len || device == RDG_NO_INDEX, NULL);

  /* Importers ask for each span, and a key is as large as a track. */
  RdgTrack *last = self->tracks ? self->tracks->last[kind] : NULL;
  if (last && last->pid == pid && last->id == id && last->device == device)
    return last;
  return ensure_track (self, &(RdgTrack) { kind, .pid = pid, .id = id, .device = device });
}

RdgTrack *
rdg_profile_add_counter_track (RdgProfile *self, const char *name, const char *unit, gint64 pid, guint device)
{
  g_return_val_if_fail (!self->timeline && name != NULL, NULL);
  g_return_val_if_fail (device < self->devices->len || device == RDG_NO_INDEX, NULL);

  return ensure_track (self, &(RdgTrack) { RDG_TRACK_SAMPLES, rdg_profile_intern (self, name, -1),
                                           unit ? rdg_profile_intern (self, unit, -1) : NULL, .pid = pid,
                                           .id = RDG_NO_ID, .device = device });
}

void
rdg_profile_name_thread (RdgProfile *self, gint64 pid, gint64 tid, const char *name)
{
  g_return_if_fail (!self->timeline);

  if (name && *name)
    g_hash_table_insert (profile_ensure_tracks (self)->thread_names,
                         g_memdup2 (&(Thread) { pid, tid }, sizeof (Thread)),
                         (gpointer) rdg_profile_intern (self, name, -1));
}

const char *
tracks_get_thread_name (Tracks *self, gint64 pid, gint64 tid)
{
  return g_hash_table_lookup (self->thread_names, &(Thread) { pid, tid });
}

void
rdg_profile_set_rank (RdgProfile *self, gint64 pid, gint64 rank)
{
  g_return_if_fail (!self->timeline);

  if (rank >= 0 && rank <= G_MAXINT)
    g_hash_table_insert (profile_ensure_tracks (self)->ranks, g_memdup2 (&pid, sizeof pid),
                         g_memdup2 (&rank, sizeof rank));
}

gint64
profile_find_rank (RdgProfile *self, gint64 pid)
{
  const gint64 *rank = self->tracks ? g_hash_table_lookup (self->tracks->ranks, &pid) : NULL;

  if (rank)
    return *rank;
  return pid == RDG_NO_ID ? RDG_NO_ID : profile_find_rank (self, RDG_NO_ID);
}

gint64
rdg_profile_get_rank (RdgProfile *self)
{
  return profile_find_rank (self, RDG_NO_ID);
}

void
rdg_profile_set_job_size (RdgProfile *self, gint64 n_ranks)
{
  g_return_if_fail (!self->is_sealed);

  self->job_size = n_ranks > 0 && n_ranks <= G_MAXINT ? n_ranks : 0;
}

gint64
rdg_profile_get_job_size (RdgProfile *self)
{
  return self->job_size > 0 ? self->job_size : RDG_NO_ID;
}

void
rdg_profile_set_clock_base (RdgProfile *self, gint64 base_ns)
{
  g_return_if_fail (!self->is_sealed);

  self->clock_base = base_ns >= 0 && base_ns <= LARGEST_OFFSET ? base_ns : RDG_NO_TIME;
}

gint64
rdg_profile_get_clock_base (RdgProfile *self)
{
  return self->clock_base;
}

static gpointer
compile_step_pattern (gpointer unused)
{
  return g_regex_new (STEP_PATTERN, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
}

const RdgSpanLabel *
profile_keep_label (RdgProfile *self, const RdgSpanLabel *given)
{
  static GOnce step_pattern = G_ONCE_INIT;
  GHashTable *labels = profile_ensure_tracks (self)->labels;
  gpointer *recent = &self->tracks->recent_labels[hash_label (given) % N_RECENT_LABELS];
  Label *label = *recent && labels_equal (*recent, given) ? *recent : g_hash_table_lookup (labels, given);

  if (!label) {
    label = g_memdup2 (&(Label) { *given, *given }, sizeof *label);
    if (!given->name)
      label->kept.name = rdg_profile_intern (self, _ ("unnamed"), -1);
    if (given->kind == RDG_SPAN_RANGE &&
        g_regex_match (g_once (&step_pattern, compile_step_pattern, NULL), label->kept.name, 0, NULL))
      label->kept.kind = RDG_SPAN_STEP;
    g_hash_table_add (labels, label);
  }
  *recent = label;
  return &label->kept;
}

void
rdg_track_add_launch (RdgTrack *self, guint launch, gint64 correlation)
{
  RdgProfile *profile = self->profile;

  g_return_if_fail (!profile->timeline && launch < profile->launch_kernels->len);

  if (self->kind != RDG_TRACK_ACTIVITIES)
    return;
  if (launch >= profile->launch_places->len)
    g_array_set_size (profile->launch_places, launch + 1);
  g_array_index (profile->launch_places, LaunchPlace, launch) = (LaunchPlace) { self, correlation };
}

gboolean
profile_get_launch_span (RdgProfile *self, guint launch, gint64 *start, gint64 *end)
{
  double duration = rdg_profile_get_launch_duration (self, launch);

  *start = rdg_profile_get_launch_start (self, launch);
  if (*start < EARLIEST_TIME || *start >= LATEST_TIME || !(duration < (double) (LATEST_TIME - *start)))
    return FALSE;
  *end = *start + (gint64) (duration + 0.5);
  return TRUE;
}
