/* Pairs collectives across lanes. Ranks issue those of one group and kind in the same order, and a
 * collective ends on all of them at nearly the same moment. So two series belong together at the shift by
 * which their ends keep a steady distance, and that distance is the difference of their clocks. */

#include "timeline/meetings.h"

#include <math.h>

#include "base/rdg-number.h"
#include "base/rdg-order.h"
#include "model/rdg-traits.h"
#include "timeline/run-private.h"

/* The ends of one collective differ by up to this much, or by a tenth of its time. */
#define END_SPREAD_NS 50000.0
#define N_SAMPLES 63
#define FEWEST_COMMON 3
/* Captures may begin this many collectives apart, beyond what their counts and times suggest. */
#define MAX_SLIP 8
/* Lanes that exchange with nobody, as in a pipeline, would each be tried against all others. */
#define MAX_LONERS 16

/* One lane's collectives of one group and kind, by start. */
typedef struct {
  RdgCollective **items;
  gint64 length;
} Series;

/* Item i of the leading series is item i + @shift of another. */
typedef struct {
  const Series *series;
  gint64 shift;
  double offset;      /* how much later the other's ends are */
  double spread;      /* the median distance from that */
  double wide_spread; /* its upper quartile */
  double tolerance;
} Fit;

static gint64
get_duration (const RdgCollective *collective)
{
  return collective->ran.end - collective->ran.start;
}

static Fit
try_shift (const Series *leader, const Series *other, gint64 shift)
{
  gint64 first = MAX (0, -shift);
  gint64 n_common = MIN (leader->length, other->length - shift) - first;
  gint64 count = MIN (n_common, N_SAMPLES);
  double distances[N_SAMPLES];
  double durations[N_SAMPLES];
  Fit fit = { other, shift, 0, INFINITY, INFINITY };

  if (n_common < MAX (MIN (other->length, FEWEST_COMMON), other->length / 2))
    return fit;
  for (gint64 i = 0; i < count; i++) {
    const RdgCollective *a = leader->items[first + i * n_common / count];
    const RdgCollective *b = other->items[first + i * n_common / count + shift];

    distances[i] = (double) (b->ran.end - a->ran.end);
    durations[i] = (double) MIN (get_duration (a), get_duration (b));
  }
  fit.offset = rdg_quantile (distances, count, 0.5);
  for (gint64 i = 0; i < count; i++)
    distances[i] = fabs (distances[i] - fit.offset);
  fit.spread = rdg_quantile (distances, count, 0.5);
  fit.wide_spread = rdg_quantile (distances, count, 0.75);
  fit.tolerance = MAX (END_SPREAD_NS, rdg_quantile (durations, count, 0.5) / 10);
  return fit;
}

/* Any distance may be that of two clocks, so it takes more to believe it. */
static gboolean
is_steady (const Fit *fit)
{
  return fit->wide_spread <= fit->tolerance;
}

static gboolean
is_simultaneous (const Fit *fit)
{
  return fit->spread <= fit->tolerance && fabs (fit->offset) <= fit->tolerance;
}

/* Returns the shift that is right if the clocks agree. */
static gint64
guess_shift (const Series *leader, const Series *other)
{
  gint64 middle = other->length / 2;
  gint64 end = other->items[middle]->ran.end;
  gint64 nearest = 0;

  for (gint64 i = 1; i < leader->length; i++)
    if (ABS (leader->items[i]->ran.end - end) < ABS (leader->items[nearest]->ran.end - end))
      nearest = i;
  return middle - nearest;
}

/* A program repeats itself, so a wrong shift can look steady too. It must be clearly steadier to win. */
static gboolean
find_fit (const Series *leader, const Series *other, Fit *best)
{
  const RdgLane *a = leader->items[0]->lane;
  const RdgLane *b = other->items[0]->lane;
  const gint64 guesses[] = { 0, other->length - leader->length, guess_shift (leader, other) };

  *best = try_shift (leader, other, guesses[2]);
  if (is_simultaneous (best) || (a->file == b->file && a->rank == b->rank)) {
    gboolean fits = is_simultaneous (best);

    best->offset = 0;
    return fits;
  }
  if (other->length < MIN (leader->length, FEWEST_COMMON))
    return FALSE;
  best->spread = best->wide_spread = INFINITY;
  for (gint64 step = 0; step <= 2 * MAX_SLIP; step++) {
    for (guint i = 0; i < G_N_ELEMENTS (guesses); i++) {
      Fit fit = try_shift (leader, other, guesses[i] + (step % 2 ? -(step + 1) / 2 : step / 2));

      if (fit.wide_spread < best->wide_spread / 4 || (is_steady (&fit) && !is_steady (best)))
        *best = fit;
    }
  }
  if (is_simultaneous (best))
    best->offset = 0;
  return is_steady (best) && fabs (best->offset) < 0x1p61;
}

/* On the leader's clock, and counted from @origin so that a double is exact. */
static double
convert (const Fit *fit, gint64 time, gint64 origin)
{
  return (double) (time - origin) - fit->offset;
}

/* A kernel that never ran together with the leader's is not its partner, or did not have to wait for it. */
static RdgCollective *
get_member (const Fit *fit, const RdgCollective *leading, gint64 position)
{
  RdgCollective *member = position + fit->shift >= 0 && position + fit->shift < fit->series->length
                              ? fit->series->items[position + fit->shift]
                              : NULL;

  return member && convert (fit, member->ran.start, leading->ran.end) <= fit->tolerance &&
                 convert (fit, member->ran.end, leading->ran.start) >= -fit->tolerance
             ? member
             : NULL;
}

/* A choice of kernels by name keeps a collective on all ranks or on none. */
static gboolean
may_have_lost_members (const RdgRun *run)
{
  return rdg_profile_get_trait (run->profile, RDG_TRAIT_FILTER) ||
         rdg_profile_get_trait (run->profile, RDG_TRAIT_CHOICE);
}

static void
add_meeting (RdgCollectives *self, const RdgRun *run, const Fit *fits, guint n_fits, gint64 position)
{
  const RdgCollective *leading = fits[0].series->items[position];
  RdgMeeting meeting = { .shortest = G_MAXINT64 };
  double latest = -INFINITY;

  for (const Fit *fit = fits; fit < fits + n_fits; fit++) {
    const RdgCollective *member = get_member (fit, leading, position);

    meeting.n_members += member != NULL;
    if (member && convert (fit, member->ran.start, leading->ran.start) > latest) {
      latest = convert (fit, member->ran.start, leading->ran.start);
      meeting.last = (guint) (member - (RdgCollective *) self->all->data);
    }
  }
  /* The one that came last has the shortest kernel, which a filter may well have left out. */
  if (meeting.n_members < 2 ||
      (may_have_lost_members (run) &&
       meeting.n_members <
           (isnan (leading->n_ranks) ? run->n_lanes + run->n_absent_ranks : leading->n_ranks)))
    return;
  for (const Fit *fit = fits; fit < fits + n_fits; fit++) {
    RdgCollective *member = get_member (fit, leading, position);

    if (!member)
      continue;

    double wait = latest - convert (fit, member->ran.start, leading->ran.start);
    member->meeting = self->meetings->len;
    member->wait = wait < (double) get_duration (member) ? (gint64) wait : get_duration (member);
    meeting.shortest = MIN (meeting.shortest, get_duration (member));
    meeting.longest_wait = MAX (meeting.longest_wait, member->wait);
    meeting.total_wait += (double) member->wait;
  }
  g_array_append_val (self->meetings, meeting);
}

static int
compare_lengths (gconstpointer first, gconstpointer second)
{
  return RDG_COMPARE (((const Series *) second)->length, ((const Series *) first)->length);
}

/* Where the file names no groups, the lanes may form several. Those that fit the longest series are one. */
static void
pair_series (RdgCollectives *self, const RdgRun *run, GArray *all)
{
  Series *series = (Series *) all->data;
  g_autofree Fit *fits = g_new (Fit, all->len);

  g_array_sort (all, compare_lengths);
  for (guint first = 0, n_loners = 0; first < all->len && n_loners < MAX_LONERS; first++) {
    guint n_fits = 1;

    fits[0] = (Fit) { &series[first] };
    for (guint i = first + 1; series[first].length > 0 && i < all->len; i++)
      n_fits += series[i].length > 0 && find_fit (&series[first], &series[i], &fits[n_fits]);
    n_loners += series[first].length > 0 && n_fits == 1;
    for (gint64 position = 0; n_fits > 1 && position < series[first].length; position++)
      add_meeting (self, run, fits, n_fits, position);
    for (guint i = 1; i < n_fits; i++) {
      self->largest_offset = MAX (self->largest_offset, (gint64) fabs (fits[i].offset));
      series[fits[i].series - series].length = 0;
    }
  }
}

/* Texts are interned. Without a kind, the kernel stands for it. */
static int
compare_keys (const RdgCollective *a, const RdgCollective *b, RdgProfile *profile)
{
  if (a->group != b->group)
    return g_strcmp0 (a->group, b->group);
  if (a->kind != b->kind)
    return g_strcmp0 (a->kind, b->kind);
  return a->kind ? 0
                 : RDG_COMPARE (rdg_profile_get_launch_kernel (profile, a->launch),
                                rdg_profile_get_launch_kernel (profile, b->launch));
}

static int
compare_items (gconstpointer first, gconstpointer second, gpointer profile)
{
  const RdgCollective *a = *(RdgCollective *const *) first;
  const RdgCollective *b = *(RdgCollective *const *) second;
  int order = compare_keys (a, b, profile);

  if (order != 0)
    return order;
  return a->lane != b->lane ? RDG_COMPARE (a->lane, b->lane) : compare_starts (a, b);
}

void
collectives_pair (RdgCollectives *self, const RdgRun *run)
{
  RdgProfile *profile = run->profile;
  guint length = self->all->len;
  g_autofree RdgCollective **items = g_new (RdgCollective *, length);
  g_autoptr (GArray) series = g_array_new (FALSE, FALSE, sizeof (Series));

  for (guint i = 0; i < length; i++)
    items[i] = &g_array_index (self->all, RdgCollective, i);
  g_qsort_with_data (items, (int) length, sizeof (gpointer), compare_items, profile);
  for (guint first = 0, next = 1; next <= length; next++) {
    gboolean ends_key = next == length || compare_keys (items[first], items[next], profile) != 0;

    if (ends_key || items[first]->lane != items[next]->lane) {
      g_array_append_vals (series, &(Series) { items + first, next - first }, 1);
      first = next;
    }
    if (ends_key) {
      pair_series (self, run, series);
      g_array_set_size (series, 0);
    }
  }
}
