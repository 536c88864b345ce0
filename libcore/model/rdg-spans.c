#include "model/rdg-spans.h"

#include "base/rdg-limits.h"
#include "model/rdg-profile-build.h"

typedef struct {
  guint64 track;
  gint64 start;
  gint64 end;
  gconstpointer label;
  gssize outlasting; /* the nearest earlier span of the track that ends later, or -1 */
} Span;

struct _RdgSpans {
  GArray *spans;
  gboolean is_sorted;
  GString *path;
};

RdgSpans *
rdg_spans_new (void)
{
  RdgSpans *self = g_new0 (RdgSpans, 1);

  self->spans = g_array_new (FALSE, FALSE, sizeof (Span));
  self->path = g_string_new (NULL);
  return self;
}

void
rdg_spans_free (RdgSpans *self)
{
  g_array_unref (self->spans);
  g_string_free (self->path, TRUE);
  g_free (self);
}

void
rdg_spans_add (RdgSpans *self, guint64 track, gint64 start, gint64 end, gconstpointer label)
{
  Span span = { track, start, end, label, -1 };

  g_array_append_val (self->spans, span);
  self->is_sorted = FALSE;
}

/* An outer span comes before an inner one. */
static int
compare_spans (gconstpointer first, gconstpointer second)
{
  const Span *a = first;
  const Span *b = second;

  if (a->track != b->track)
    return a->track < b->track ? -1 : 1;
  if (a->start != b->start)
    return a->start < b->start ? -1 : 1;
  return (a->end < b->end) - (a->end > b->end);
}

/* Returns the last span at or before @index that is on @track and lasts until @end, or -1. */
static gssize
find_lasting (const Span *spans, gssize index, guint64 track, gint64 end)
{
  if (index < 0 || spans[index].track != track)
    return -1;
  while (index >= 0 && spans[index].end < end)
    index = spans[index].outlasting;
  return index;
}

static void
sort (RdgSpans *self)
{
  g_array_sort (self->spans, compare_spans);

  Span *spans = (Span *) self->spans->data;
  for (gssize i = 0; i < self->spans->len; i++)
    spans[i].outlasting =
        spans[i].end == G_MAXINT64 ? -1 : find_lasting (spans, i - 1, spans[i].track, spans[i].end + 1);
  self->is_sorted = TRUE;
}

static gssize
find_innermost (RdgSpans *self, guint64 track, gint64 start, gint64 end)
{
  Span key = { track, start, G_MININT64 };
  gssize low = 0;
  gssize high = self->spans->len;

  if (!self->is_sorted)
    sort (self);
  while (low < high) {
    gssize middle = low + (high - low) / 2;

    if (compare_spans (&g_array_index (self->spans, Span, middle), &key) <= 0)
      low = middle + 1;
    else
      high = middle;
  }
  return find_lasting ((Span *) self->spans->data, low - 1, track, end);
}

gconstpointer
rdg_spans_find_innermost (RdgSpans *self, guint64 track, gint64 start, gint64 end)
{
  gssize index = find_innermost (self, track, start, end);

  return index < 0 ? NULL : g_array_index (self->spans, Span, index).label;
}

const char *
rdg_spans_find_path (RdgSpans *self, guint64 track, gint64 start, gint64 end, RdgProfile *profile)
{
  gssize index = find_innermost (self, track, start, end);
  const Span *spans = (Span *) self->spans->data;

  if (index < 0)
    return NULL;
  g_string_assign (self->path, spans[index].label);
  for (guint depth = 1; (index = find_lasting (spans, index - 1, track, end)) >= 0; depth++) {
    gboolean is_full = depth == RDG_MAX_RANGE_DEPTH || self->path->len > RDG_MAX_RANGE_BYTES;

    g_string_prepend (self->path, " / ");
    g_string_prepend (self->path, is_full ? "…" : spans[index].label);
    if (is_full)
      break;
  }
  return rdg_profile_intern (profile, self->path->str, self->path->len);
}
