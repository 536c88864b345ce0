/* Finds the call that made an activity. Correlations repeat from one process to the next. */

#include "base/rdg-huge-pages.h"
#include "base/rdg-order.h"
#include "model/track-private.h"

static int
compare_calls (gconstpointer first, gconstpointer second)
{
  const Call *a = first;
  const Call *b = second;

  if (a->pid != b->pid)
    return a->pid < b->pid ? -1 : 1;
  return RDG_COMPARE (a->correlation, b->correlation);
}

/* A range stands in only where there is no call. */
static gboolean
is_better (GPtrArray *tracks, RdgSpanPlace a, RdgSpanPlace b)
{
  const RdgTrack *first = tracks->pdata[a.track];
  const RdgTrack *second = tracks->pdata[b.track];

  if (first->kind != second->kind)
    return first->kind == RDG_TRACK_CALLS;
  return first->ends[a.span] > second->ends[b.span];
}

static void
keep_best (GPtrArray *tracks, GArray *calls)
{
  Call *all = (Call *) calls->data;
  guint count = 0;

  for (guint i = 0; i < calls->len; i++) {
    if (count == 0 || compare_calls (&all[count - 1], &all[i]) != 0)
      all[count++] = all[i];
    else if (is_better (tracks, all[i].place, all[count - 1].place))
      all[count - 1] = all[i];
  }
  g_array_set_size (calls, count);
}

static gboolean
has_calls (const RdgTrack *track)
{
  return (track->kind == RDG_TRACK_CALLS || track->kind == RDG_TRACK_RANGES) && track->correlations;
}

static GArray *
make_room_for_calls (GPtrArray *tracks)
{
  gsize count = 0;

  for (guint t = 0; t < tracks->len; t++)
    count += has_calls (tracks->pdata[t]) ? ((RdgTrack *) tracks->pdata[t])->length : 0;

  GArray *calls = g_array_sized_new (FALSE, FALSE, sizeof (Call), count);
  rdg_prefer_huge_pages (calls->data, count * sizeof (Call));
  return calls;
}

GArray *
calls_index (GPtrArray *tracks)
{
  GArray *calls = make_room_for_calls (tracks);
  gboolean is_in_order = TRUE;

  for (guint t = 0; t < tracks->len; t++) {
    RdgTrack *track = tracks->pdata[t];
    guint count = calls->len;

    if (!has_calls (track))
      continue;
    rdg_track_sort (track);
    g_array_set_size (calls, count + track->length);

    Call *all = (Call *) calls->data;
    for (guint i = 0; i < track->length; i++) {
      all[count] = (Call) { track->pid, track->correlations[i], { t, i } };
      if (track->correlations[i] == RDG_NO_ID)
        continue;
      is_in_order &= count == 0 || compare_calls (&all[count - 1], &all[count]) <= 0;
      count++;
    }
    g_array_set_size (calls, count);
  }
  if (!is_in_order)
    g_array_sort (calls, compare_calls);
  keep_best (tracks, calls);
  return calls;
}

guint
calls_find (GArray *calls, gint64 pid, gint64 correlation, guint hint)
{
  const Call *all = (const Call *) calls->data;
  Call key = { pid, correlation };

  for (guint i = hint; i < calls->len && i - hint < 8; i++)
    if (all[i].correlation == correlation && all[i].pid == pid)
      return i;

  const Call *found = calls->len ? bsearch (&key, all, calls->len, sizeof key, compare_calls) : NULL;
  return found ? (guint) (found - all) : RDG_NO_INDEX;
}
