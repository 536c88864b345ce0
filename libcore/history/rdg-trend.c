/* All work is on logarithms, since noise scales with the time. The series is cut into level and sloping
 * pieces so that the squared residuals, plus a penalty for each piece, are least. */

#include "history/rdg-trend.h"

#include <math.h>

#include "base/rdg-number.h"
#include "compare/noise.h"

/* Below this, identical runs would make any change infinitely significant. */
#define LEAST_SIGMA 0.001
/* The median size of a difference of two normal values, in their standard deviations. */
#define MEDIAN_DIFFERENCE 0.9539
#define LARGEST_NOISY_DIFFERENCE (3.5 * G_SQRT2)

/* In variances. Chance gains this much in about one of a thousand series of 200 runs. */
#define PIECE_PENALTY 25.0
#define SLOPE_PENALTY 16.0
/* In standard deviations. */
#define OUTLIER 5.0
#define LEAST_JUMP_BESIDE_SLOPE 2.0

#define SHORTEST_LEVEL 3
#define SHORTEST_SLOPE 10

typedef struct {
  double y, yy, xy;
} Sums;

/* The runs that are no outliers, and the best cut of each beginning of them. */
typedef struct {
  guint count;
  guint *runs;
  Sums *sums;
  guint *starts; /* of the last piece */
  gboolean *slopes;
} Fit;

static double
find_median (const double *numbers, guint count)
{
  g_autofree double *copy = g_memdup2 (numbers, count * sizeof *numbers);

  return rdg_quantile (copy, count, 0.5);
}

/* From the differences of neighbours, few of which a step, an outlier or a drift can touch. */
static double
measure_sigma (const double *y, guint count)
{
  g_autofree double *sizes = g_new0 (double, count);
  double squares = 0;
  guint n_noisy = 0;

  for (guint i = 1; i < count; i++)
    sizes[i - 1] = fabs (y[i] - y[i - 1]);

  double rough = find_median (sizes, count - 1) / MEDIAN_DIFFERENCE;
  for (guint i = 0; i + 1 < count; i++) {
    if (sizes[i] <= LARGEST_NOISY_DIFFERENCE * rough) {
      squares += sizes[i] * sizes[i];
      n_noisy++;
    }
  }
  return sqrt (squares / (2.0 * n_noisy));
}

static gboolean
matters (double difference)
{
  return 100 * fabs (expm1 (difference)) >= UNCHANGED_WITHIN_PERCENT;
}

/* A run that a new level begins with agrees with those that follow, so it does not stand out. */
static gboolean
stands_out (const double *y, guint count, guint run, double sigma)
{
  const guint reach = 2 * SHORTEST_LEVEL - 1;
  guint first = MIN (run - MIN (run, reach / 2), count - MIN (count, reach));
  double distance = y[run] - find_median (y + first, MIN (count, reach));

  return fabs (distance) > (OUTLIER - 1) * sigma && matters (distance);
}

static inline double
get_cost (const Fit *self, guint start, guint end, double *mean, double *slope, double *gain)
{
  double n = end - start;
  double sum = self->sums[end].y - self->sums[start].y;
  double moment = self->sums[end].xy - self->sums[start].xy - sum * (start + end - 1) / 2;

  *mean = sum / n;
  *slope = n < SHORTEST_SLOPE ? 0 : 12 * moment / (n * (n * n - 1));
  *gain = *slope * moment;
  return self->sums[end].yy - self->sums[start].yy - sum * *mean;
}

static void
cut (Fit *self, double variance)
{
  g_autofree double *least = g_new0 (double, self->count + 1);
  double mean = 0;
  double slope = 0;
  double gain = 0;

  for (guint end = 1; end <= self->count; end++) {
    least[end] = INFINITY;
    for (guint start = 0; start + SHORTEST_LEVEL <= end; start++) {
      double cost =
          least[start] + get_cost (self, start, end, &mean, &slope, &gain) + PIECE_PENALTY * variance;
      double saved = gain - SLOPE_PENALTY * variance;

      cost -= saved > 0 ? saved : 0;
      if (cost < least[end]) {
        least[end] = cost;
        self->starts[end] = start;
        self->slopes[end] = saved > 0;
      }
    }
  }
}

/* From the last piece to the first. A level is still a logarithm. */
static void
read_pieces (const Fit *self, guint n_runs, double sigma, RdgTrendPoint *points)
{
  guint next_run = n_runs;
  gboolean next_slopes = FALSE;

  for (guint end = self->count; end > 0; end = self->starts[end]) {
    guint start = self->starts[end];
    guint first_run = start > 0 ? self->runs[start] : 0;
    double mean = 0;
    double slope = 0;
    double gain = 0;

    get_cost (self, start, end, &mean, &slope, &gain);
    slope = self->slopes[end] ? slope : 0;
    for (guint run = first_run, i = start; run < next_run; run++) {
      i += i + 1 < end && self->runs[i + 1] == run;
      points[run].level = mean + slope * (i - (start + end - 1) / 2.0);
    }

    double jump = next_run < n_runs ? points[next_run].level - points[next_run - 1].level : 0;
    if (matters (jump) && (!(slope != 0 || next_slopes) || fabs (jump) > LEAST_JUMP_BESIDE_SLOPE * sigma)) {
      /* A drift that begins with a jump is told at the next run. */
      if (points[next_run].event == RDG_EVENT_DRIFT)
        points[next_run + 1] = (RdgTrendPoint) { points[next_run + 1].level, points[next_run].percent,
                                                 RDG_EVENT_DRIFT, points[next_run].length - 1 };
      points[next_run].event = RDG_EVENT_CHANGE;
      points[next_run].percent = 100 * expm1 (jump);
    }
    points[first_run].length = next_run - first_run;
    if (matters (slope * (end - start - 1))) {
      points[first_run].event = RDG_EVENT_DRIFT;
      points[first_run].percent = 100 * expm1 (slope * (end - start - 1));
    }
    next_run = first_run;
    next_slopes = slope != 0;
  }
}

static void
fit_levels (const double *y, guint count, double sigma, RdgTrendPoint *points)
{
  g_autofree guint *runs = g_new0 (guint, count + 1);
  g_autofree Sums *sums = g_new0 (Sums, count + 1);
  g_autofree guint *starts = g_new0 (guint, count + 1);
  g_autofree gboolean *slopes = g_new0 (gboolean, count + 1);
  Fit fit = { 0, runs, sums, starts, slopes };

  for (guint run = 0; run < count; run++) {
    const Sums *last = &sums[fit.count];

    if (stands_out (y, count, run, sigma))
      continue;
    sums[fit.count + 1] =
        (Sums) { last->y + y[run], last->yy + y[run] * y[run], last->xy + fit.count * y[run] };
    runs[fit.count++] = run;
  }
  cut (&fit, sigma * sigma);
  read_pieces (&fit, count, sigma, points);
}

double
rdg_trend_find (const double *times, guint count, guint least_runs, RdgTrendPoint *points)
{
  g_autofree double *y = g_new0 (double, count + 1);

  for (guint i = 0; i < count; i++) {
    points[i] = (RdgTrendPoint) { NAN, NAN };
    y[i] = log (times[i] / times[0]);
  }
  if (count < MAX (least_runs, SHORTEST_LEVEL))
    return NAN;

  double measured = measure_sigma (y, count);
  double sigma = fmax (measured, LEAST_SIGMA);
  fit_levels (y, count, sigma, points);
  for (guint i = count, n_last = 0; i-- > 0;) {
    double distance = y[i] - points[i].level;
    gboolean is_far = fabs (distance) > OUTLIER * sigma && matters (distance);

    n_last += is_far && i + n_last + 1 == count;
    if (is_far && !points[i].event) {
      points[i].event = i + n_last == count ? RDG_EVENT_UNCONFIRMED : RDG_EVENT_OUTLIER;
      points[i].percent = 100 * expm1 (distance);
    }
    points[i].level = times[0] * exp (points[i].level);
  }
  return 100 * measured;
}

double
rdg_trend_find_level (const double *times, guint count, guint *n_settled, double *sigma)
{
  g_autofree RdgTrendPoint *points = g_new (RdgTrendPoint, count);
  guint first = 0;

  *sigma = rdg_trend_find (times, count, 0, points);
  for (guint i = 0; i < count; i++)
    first = points[i].event == RDG_EVENT_CHANGE ? i : first;
  /* A gain counts once a second run shows it, or the next could lose it again unseen. */
  *n_settled = count - first;
  if (points[count - 1].event == RDG_EVENT_UNCONFIRMED && points[count - 2].event == RDG_EVENT_UNCONFIRMED &&
      fmax (points[count - 1].percent, points[count - 2].percent) < 0)
    *n_settled = 2;
  return find_median (times + count - *n_settled, *n_settled);
}

const char *
rdg_event_get_id (RdgEvent event)
{
  return (const char *[]) { NULL, "change", "drift", "outlier", "unconfirmed" }[event];
}
