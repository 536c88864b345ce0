#include "timeline/rdg-phases.h"

#include "base/rdg-order.h"
#include "timeline/run-private.h"

/* An activity. It begins like an interval, to be sorted as one. */
typedef struct {
  gint64 called;
  gint64 drained; /* when it and all that were called before it have ended */
  RdgStretch ran;
} Request;

/* An activity without a call was asked for no later than the next of its stream, and those before the
 * stream's first call before the capture began. */
static void
add_requests (GArray *requests, const RdgTrack *stream)
{
  guint first_called = track_find_first_called (stream);
  guint call = 0;
  guint before = requests->len;
  gint64 called = G_MAXINT64;

  g_array_set_size (requests, before + stream->length);
  for (guint i = stream->length; i-- > 0;) {
    const RdgTrack *calls = rdg_track_find_call (stream, i, &call);
    RdgStretch ran = get_span (stream, i);

    called = calls ? rdg_track_get_start (calls, call) : MIN (called, ran.start);
    g_array_index (requests, Request, before + i) =
        (Request) { i < first_called && first_called < stream->length ? G_MININT64 : called, 0, ran };
  }
}

static GArray *
list_requests (const RdgLane *lane)
{
  GArray *requests = g_array_new (FALSE, FALSE, sizeof (Request));
  gint64 drained = G_MININT64;

  for (guint i = 0; i < lane->index->streams->len; i++)
    add_requests (requests, lane->index->streams->pdata[i]);
  g_array_sort (requests, compare_starts);
  for (guint i = 0; i < requests->len; i++) {
    Request *request = &g_array_index (requests, Request, i);

    request->drained = drained = MAX (drained, request->ran.end);
  }
  return requests;
}

static guint
count_called_before (GArray *requests, gint64 time)
{
  return RDG_BISECT (i, 0, requests->len, g_array_index (requests, Request, i).called < time);
}

/* Returns when the device has done all that the host asked for before @time, or @time if that is later. */
static gint64
catch_up (GArray *requests, gint64 time)
{
  guint count = count_called_before (requests, time);

  return count ? MAX (time, g_array_index (requests, Request, count - 1).drained) : time;
}

/* Steps follow one another without overlap. A range holds all its own work, even where that runs beside
 * earlier work on another stream. */
static RdgStretch
project (GArray *requests, RdgStretch host, RdgSpanKind kind)
{
  RdgStretch device = { catch_up (requests, host.start), host.end };

  if (kind == RDG_SPAN_STEP)
    return (RdgStretch) { device.start, catch_up (requests, host.end) };
  for (guint i = count_called_before (requests, host.start);
       i < requests->len && g_array_index (requests, Request, i).called < host.end; i++) {
    device.start = MIN (device.start, g_array_index (requests, Request, i).ran.start);
    device.end = MAX (device.end, g_array_index (requests, Request, i).ran.end);
  }
  return device;
}

static void
phase_clear (gpointer data)
{
  g_array_unref (((RdgPhase *) data)->intervals);
  g_free (((RdgPhase *) data)->stored);
  g_clear_pointer (&((RdgPhase *) data)->each, g_array_unref);
}

static void
add_interval (GArray *phases, GHashTable *positions, const char *name, RdgStretch interval)
{
  guint position = GPOINTER_TO_UINT (g_hash_table_lookup (positions, name));

  if (interval.start >= interval.end)
    return;
  if (position == 0) {
    g_array_append_vals (phases,
                         &(RdgPhase) { name, 0, g_array_new (FALSE, FALSE, sizeof (RdgStretch)),
                                       .each = g_array_new (FALSE, FALSE, sizeof (RdgStretch)) },
                         1);
    g_hash_table_insert (positions, (gpointer) name, GUINT_TO_POINTER (position = phases->len));
  }
  g_array_index (phases, RdgPhase, position - 1).count++;
  g_array_append_val (g_array_index (phases, RdgPhase, position - 1).intervals, interval);
  g_array_append_val (g_array_index (phases, RdgPhase, position - 1).each, interval);
}

static void
add_rest (GArray *phases, GHashTable *positions, RdgStretch span)
{
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (RdgStretch));

  for (guint i = 0; i < phases->len; i++) {
    GArray *intervals = g_array_index (phases, RdgPhase, i).intervals;

    g_array_append_vals (all, intervals->data, intervals->len);
  }
  intervals_unite (all);
  for (guint i = 0; i <= all->len; i++)
    add_interval (phases, positions, NULL,
                  (RdgStretch) { i > 0 ? g_array_index (all, RdgStretch, i - 1).end : span.start,
                                 i < all->len ? g_array_index (all, RdgStretch, i).start : span.end });
}

static int
compare_phases (gconstpointer first, gconstpointer second)
{
  return compare_starts (((const RdgPhase *) first)->intervals->data,
                         ((const RdgPhase *) second)->intervals->data);
}

GArray *
rdg_lane_list_phases (const RdgLane *self, RdgSpanKind kind)
{
  GArray *phases = g_array_new (FALSE, FALSE, sizeof (RdgPhase));
  g_autoptr (GHashTable) positions = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) requests = NULL;

  g_array_set_clear_func (phases, phase_clear);
  if (rdg_lane_is_stored (self)) {
    lane_list_stored_phases (self, kind, phases);
    return phases;
  }

  const RdgTrack *stream = self->index->streams->pdata[0];
  for (guint t = 0; t < stream->n_siblings; t++) {
    const RdgTrack *ranges = stream->siblings[t];

    if (ranges->kind != RDG_TRACK_RANGES || !lane_serves (self, ranges))
      continue;
    for (guint i = 0; i < ranges->length; i++) {
      RdgStretch host = get_span (ranges, i);

      if (rdg_track_get_label (ranges, i)->kind != kind)
        continue;
      if (!requests)
        requests = list_requests (self);
      add_interval (phases, positions, rdg_track_get_label (ranges, i)->name,
                    intersect (project (requests, host, kind), self->span));
    }
  }
  for (guint i = 0; i < phases->len; i++)
    intervals_unite (g_array_index (phases, RdgPhase, i).intervals);
  g_array_sort (phases, compare_phases);
  if (kind == RDG_SPAN_STEP && phases->len > 0)
    add_rest (phases, positions, self->span);
  return phases;
}

guint
rdg_phase_count_within (const RdgPhase *self, RdgStretch within)
{
  guint count = self->count;

  for (guint i = 0; self->each && i < self->each->len; i++) {
    RdgStretch common = intersect (g_array_index (self->each, RdgStretch, i), within);

    count -= common.start >= common.end;
  }
  return count;
}

void
rdg_breakdown_add_phase (RdgBreakdown *self, const RdgLane *lane, const RdgPhase *phase, RdgStretch within)
{
  if (phase->stored) {
    breakdown_add_stored (self, lane, phase->stored, within);
    return;
  }

  g_autoptr (GArray) clipped = g_array_new (FALSE, FALSE, sizeof (RdgStretch));
  for (guint i = 0; i < phase->intervals->len; i++) {
    RdgStretch common = intersect (g_array_index (phase->intervals, RdgStretch, i), within);

    if (common.start < common.end)
      g_array_append_val (clipped, common);
  }
  rdg_breakdown_add (self, lane, (const RdgStretch *) clipped->data, clipped->len);
}
