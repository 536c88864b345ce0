/* A launch's ranges and operator are those around the call that made it. The kernel itself runs later. */

#include <string.h>

#include "base/rdg-limits.h"
#include "model/track-private.h"

/* Of a process's threads, only so many lend their ranges to the others. */
#define MAX_LENDERS 8
#define FEW_SPANS 16
#define SEPARATOR " / "

/* The ranges around a call, the innermost first. */
typedef struct {
  const RdgSpanLabel *labels[RDG_MAX_RANGE_DEPTH + 1];
  guint depth;
  gint64 start; /* of the outermost */
  gint64 end;
  const char *step;
} Chain;

typedef struct {
  const RdgTrack *ranges;
  const RdgTrack *operators;
  GPtrArray *lenders;   /* or NULL */
  guint n_ranges_begun; /* at its last call */
  guint n_operators_begun;
} Thread;

typedef struct {
  RdgProfile *profile;
  RdgLinkFlags flags;
  GHashTable *lenders; /* by process */
  Chain last;
  const char *last_path;
  GString *path;
} Linker;

enum {
  RANGE,
  STEP,
  OPERATOR,
  SHAPES,
  TYPES,
  N_ROLES
};

static const char *const role_ids[N_ROLES] = { "range", "step", "operator", "input_shapes", "input_types" };

static gboolean
has_steps (const RdgTrack *ranges)
{
  for (guint i = 0; i < ranges->length; i++)
    if (ranges->labels[i]->kind == RDG_SPAN_STEP)
      return TRUE;
  return FALSE;
}

static void
find_lenders (Linker *self, gboolean with_steps)
{
  GPtrArray *tracks = self->profile->tracks->list;

  for (guint i = 0; i < tracks->len; i++) {
    RdgTrack *track = tracks->pdata[i];

    if (track->kind != RDG_TRACK_RANGES || has_steps (track) != with_steps)
      continue;

    GPtrArray *lenders = g_hash_table_lookup (self->lenders, &track->pid);
    if (!lenders) {
      lenders = g_ptr_array_new ();
      g_hash_table_insert (self->lenders, &track->pid, lenders);
    }
    rdg_track_sort (track);
    if (lenders->len < MAX_LENDERS)
      g_ptr_array_add (lenders, track);
  }
}

static const RdgTrack *
find_sorted (RdgProfile *profile, const RdgTrack *thread, RdgTrackKind kind)
{
  RdgTrack *track = g_hash_table_lookup (
      profile->tracks->by_place,
      &(RdgTrack) { kind, .pid = thread->pid, .id = thread->id, .device = thread->device });

  if (track)
    rdg_track_sort (track);
  return track;
}

/* Calls mostly come in order, so few spans have begun since the one before. */
static guint
find_innermost (const RdgTrack *track, guint *n_begun, gint64 start, gint64 end)
{
  guint count = *n_begun;

  while (count < track->length && count - *n_begun < FEW_SPANS && track->starts[count] <= start)
    count++;
  if ((count < track->length && track->starts[count] <= start) ||
      (count > 0 && track->starts[count - 1] > start))
    count = rdg_track_count_before (track, start + 1);
  *n_begun = count;
  return rdg_track_find_outer (track, count, end);
}

static void
extend_chain (Chain *self, const RdgTrack *ranges, guint innermost, gint64 end)
{
  for (guint span = innermost; span != RDG_NO_INDEX && self->depth <= RDG_MAX_RANGE_DEPTH;
       span = rdg_track_find_outer (ranges, span, end)) {
    self->labels[self->depth++] = ranges->labels[span];
    self->start = ranges->starts[span];
    self->end = ranges->ends[span];
    if (!self->step && ranges->labels[span]->kind == RDG_SPAN_STEP)
      self->step = ranges->labels[span]->name;
  }
}

/* Backward operators run on a thread of their own, while the step stays open on the user's. */
static void
borrow_ranges (Linker *self, Chain *chain, const Thread *thread, const RdgTrack *calls, guint call)
{
  gboolean shares = (self->flags & RDG_LINK_SHARED_RANGES) && (chain->depth == 0 || calls->id != calls->pid);
  Chain own = { .depth = chain->depth, .start = chain->start, .end = chain->end };

  for (guint i = 0; i < thread->lenders->len; i++) {
    const RdgTrack *lender = thread->lenders->pdata[i];
    gint64 start = calls->starts[call];

    if (lender == thread->ranges)
      continue;
    /* A call that the end of its step overtakes still belongs to it. */
    extend_chain (chain, lender, rdg_track_find_innermost (lender, start, start), start);
    if (chain->step ||
        (shares && chain->depth > own.depth && chain->start <= own.start && chain->end >= own.end))
      return;
    chain->depth = own.depth;
  }
}

static const char *
spell_path (Linker *self, const Chain *chain)
{
  if (chain->depth == self->last.depth &&
      memcmp (chain->labels, self->last.labels, chain->depth * sizeof (gpointer)) == 0)
    return self->last_path;

  guint n_named = 0;
  for (gsize length = 0; n_named < MIN (chain->depth, RDG_MAX_RANGE_DEPTH) && length <= RDG_MAX_RANGE_BYTES;
       n_named++)
    length += strlen (chain->labels[n_named]->name) + (n_named > 0 ? strlen (SEPARATOR) : 0);

  g_string_assign (self->path, n_named < chain->depth ? "…" SEPARATOR : "");
  for (guint i = n_named; i-- > 0;) {
    g_string_append (self->path, chain->labels[i]->name);
    if (i > 0)
      g_string_append (self->path, SEPARATOR);
  }
  self->last.depth = chain->depth;
  memcpy (self->last.labels, chain->labels, chain->depth * sizeof (gpointer));
  self->last_path =
      chain->depth ? rdg_profile_intern (self->profile, self->path->str, self->path->len) : NULL;
  return self->last_path;
}

static void
describe_call (Linker *self, Thread *thread, const RdgTrack *calls, guint call, const char **texts)
{
  gint64 start = calls->starts[call];
  gint64 end = calls->ends[call];
  guint span = thread->operators ? find_innermost (thread->operators, &thread->n_operators_begun, start, end)
                                 : RDG_NO_INDEX;
  const RdgSpanLabel *around = span == RDG_NO_INDEX ? NULL : thread->operators->labels[span];
  Chain chain;

  chain.depth = 0;
  chain.start = chain.end = start;
  chain.step = NULL;
  if (thread->ranges)
    extend_chain (&chain, thread->ranges,
                  find_innermost (thread->ranges, &thread->n_ranges_begun, start, end), end);
  if (!chain.step && thread->lenders)
    borrow_ranges (self, &chain, thread, calls, call);
  texts[RANGE] = spell_path (self, &chain);
  texts[STEP] = chain.step;
  texts[OPERATOR] = around ? around->name : NULL;
  texts[SHAPES] = around ? around->shapes : NULL;
  texts[TYPES] = around ? around->types : NULL;
}

static void
link_all (Linker *self, GArray *calls)
{
  RdgProfile *profile = self->profile;
  const char **columns[N_ROLES] = { NULL };
  const char *texts[N_ROLES] = { NULL };
  const RdgTrack *current = NULL;
  Thread thread = { NULL };
  guint described = RDG_NO_INDEX;

  for (guint launch = 0; launch < profile->launch_places->len; launch++) {
    LaunchPlace place = profile_get_launch_place (profile, launch);
    guint found =
        place.track ? calls_find (calls, place.track->pid, place.correlation, described) : RDG_NO_INDEX;

    if (found == RDG_NO_INDEX)
      continue;

    RdgSpanPlace call = g_array_index (calls, Call, found).place;
    if (current != profile->tracks->list->pdata[call.track]) {
      current = profile->tracks->list->pdata[call.track];
      thread = (Thread) { find_sorted (profile, current, RDG_TRACK_RANGES),
                          find_sorted (profile, current, RDG_TRACK_OPERATORS),
                          g_hash_table_lookup (self->lenders, &current->pid) };
    }
    /* All kernels of a graph share their call. */
    if (found != described)
      describe_call (self, &thread, current, call.span, texts);
    described = found;
    for (guint role = 0; role < N_ROLES; role++) {
      if (texts[role] && !columns[role])
        columns[role] = rdg_metric_edit_texts (rdg_profile_add_metric (profile, role_ids[role], NULL));
      if (texts[role])
        columns[role][launch] = texts[role];
    }
  }
}

void
rdg_profile_link_launches (RdgProfile *self, RdgLinkFlags flags)
{
  g_return_if_fail (!self->is_sealed);

  g_autoptr (GArray) calls = calls_index (profile_ensure_tracks (self)->list);
  g_autoptr (GHashTable) lenders =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GString) path = g_string_new (NULL);
  Linker linker = { self, flags, lenders, .path = path };

  find_lenders (&linker, TRUE);
  if (flags & RDG_LINK_SHARED_RANGES)
    find_lenders (&linker, FALSE);
  link_all (&linker, calls);
  if (!self->tracks->calls)
    self->tracks->calls = g_steal_pointer (&calls);
}
