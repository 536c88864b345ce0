/* From a counter's samples to each launch's value. A sample describes the time before it, unless the counter
 * says otherwise, and a launch takes the intervals that begin within it.
 */

#include "series.h"

#include <glib/gi18n-lib.h>

/* PyTorch stamps this at the start of the launch that it describes, and sets no direction. */
#define STAMPED_AT_START "Cycles (Current Kernel)"
/* A difference of running totals loses digits, so it serves only where adding up would be slow. */
#define LONGEST_DIRECT_SUM 64

typedef struct {
  Sample from;
  gint64 until;
  gboolean is_owned;  /* it is exactly one launch */
  long double before; /* the total of all earlier ones */
} Interval;

static int
compare_samples (gconstpointer first, gconstpointer second)
{
  const Sample *a = first;
  const Sample *b = second;

  return (a->ns > b->ns) - (a->ns < b->ns);
}

/* Returns the first interval that begins at or after @ns. */
static guint
find_from (const GArray *intervals, gint64 ns)
{
  guint low = 0;
  guint high = intervals->len;

  while (low < high) {
    guint middle = low + (high - low) / 2;

    if (g_array_index (intervals, Interval, middle).from.ns < ns)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static GArray *
list_intervals (const Series *self, gboolean looks_forwards)
{
  GArray *intervals = g_array_new (FALSE, FALSE, sizeof (Interval));
  const Sample *samples = (const Sample *) self->samples->data;

  for (guint i = 0; i < self->samples->len; i++) {
    gboolean is_last = i + 1 == self->samples->len;
    Interval interval = { samples[i], is_last ? G_MAXINT64 : samples[i + 1].ns };

    if (interval.until == interval.from.ns || (is_last && !looks_forwards))
      continue;
    interval.from.value = samples[looks_forwards ? i : i + 1].value * self->factor;
    g_array_append_val (intervals, interval);
  }
  return intervals;
}

/* Leaves out the intervals that a launch owns. A writer that samples once a launch fills the time between two
 * with 0, which is no measurement of a launch that it skipped. */
static void
keep_shared (GArray *intervals)
{
  Interval *all = (Interval *) intervals->data;
  gboolean follows_owned = FALSE;
  long double total = 0;
  guint kept = 0;

  for (guint i = 0; i < intervals->len; i++) {
    Interval interval = all[i];
    gboolean is_filler =
        interval.from.value == 0 && follows_owned && i + 1 < intervals->len && all[i + 1].is_owned;

    follows_owned = interval.is_owned;
    if (interval.is_owned || is_filler)
      continue;
    interval.before = total;
    total += interval.from.value;
    all[kept++] = interval;
  }
  g_array_set_size (intervals, kept);
}

static double
add_up (const Interval *first, guint count)
{
  double total = 0;

  if (count > LONGEST_DIRECT_SUM)
    return (double) (first[count - 1].before - first->before + first[count - 1].from.value);
  for (guint i = 0; i < count; i++)
    total += first[i].from.value;
  return total;
}

void
series_attach (Series *self, const Launch *all, const GArray *launches, gboolean is_cut_short,
               RdgMetric *metric)
{
  gboolean is_at_start = g_str_equal (self->name, STAMPED_AT_START);
  g_autoptr (GArray) sharing = g_array_new (FALSE, FALSE, sizeof (guint));

  g_array_sort (self->samples, compare_samples);

  gint64 last_ns = g_array_index (self->samples, Sample, self->samples->len - 1).ns;
  g_autoptr (GArray) intervals = list_intervals (self, self->looks_forwards || is_at_start);
  for (guint i = 0; i < launches->len; i++) {
    guint launch = g_array_index (launches, guint, i);
    guint at = find_from (intervals, all[launch].start);
    Interval *interval = at < intervals->len ? &g_array_index (intervals, Interval, at) : NULL;

    if (interval && interval->from.ns == all[launch].start &&
        (is_at_start || interval->until == all[launch].end)) {
      interval->is_owned = TRUE;
      rdg_metric_set_number (metric, launch, interval->from.value);
    } else if (!is_at_start && !(is_cut_short && last_ns < all[launch].end)) {
      g_array_append_val (sharing, launch);
    }
  }

  gboolean is_approximate = FALSE;
  keep_shared (intervals);
  for (guint i = 0; i < sharing->len; i++) {
    guint launch = g_array_index (sharing, guint, i);
    guint first = find_from (intervals, all[launch].start);
    guint count = find_from (intervals, all[launch].end) - first;

    if (count == 0)
      continue;

    const Interval *taken = &g_array_index (intervals, Interval, first);
    rdg_metric_set_number (metric, launch, add_up (taken, count) / (self->is_level ? count : 1));
    is_approximate |= taken->from.ns != all[launch].start || taken[count - 1].until != all[launch].end;
  }
  if (is_approximate)
    rdg_metric_set_caveat (
        metric, _ ("Its samples do not begin and end with the {launch}, so the value is approximate."));
}
