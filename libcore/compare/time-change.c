#include <glib/gi18n-lib.h>
#include <math.h>

#include "compare/rdg-difference.h"

/* Single launches of one build differ by up to about this much, so a smaller change gets no colour. */
#define USUAL_NOISE_PERCENT 2
#define SMALLEST_FACTOR 1.5
/* With more, the interval is narrow anyway, and a selection must not wait for the sorting. */
#define MOST_LAUNCHES_SORTED 10000

/* Student's t for a two-sided 95% interval. */
static double
find_t (guint64 degrees)
{
  static const double few[] = { 12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228 };

  return degrees <= G_N_ELEMENTS (few) ? few[degrees - 1] : 1.96 + 2.6 / (double) degrees;
}

static double
get_duration (RdgSubject *subject, guint position)
{
  return rdg_profile_get_launch_duration (rdg_subject_get_profile (subject),
                                          rdg_subject_get_launch (subject, position));
}

/* The launches of one kernel at one size. */
typedef struct {
  double key[3];
  guint count;
  double current;
  double baseline;
} Kind;

static guint
hash_kind (gconstpointer data)
{
  const Kind *kind = data;

  return (g_double_hash (kind->key) * 31 + g_double_hash (kind->key + 1)) * 31 +
         g_double_hash (kind->key + 2);
}

static gboolean
kinds_equal (gconstpointer first, gconstpointer second)
{
  const Kind *a = first;
  const Kind *b = second;

  return a->key[0] == b->key[0] && a->key[1] == b->key[1] && a->key[2] == b->key[2];
}

static const RdgColumn *
get_role (RdgSubject *subject, const char *id)
{
  return rdg_subject_get_column (subject, rdg_profile_resolve (rdg_subject_get_profile (subject), id, NULL));
}

/* Returns the kind of each launch, which @kinds owns. */
static Kind **
sort_into_kinds (RdgSubject *current, RdgSubject *baseline, GHashTable *kinds)
{
  const RdgColumn *grids = get_role (baseline, "grid_blocks");
  const RdgColumn *blocks = get_role (baseline, "block_size");
  Kind **kind_of = g_new (Kind *, rdg_subject_get_n_launches (baseline));

  for (guint i = 0; i < rdg_subject_get_n_launches (baseline); i++) {
    Kind wanted = { { rdg_profile_get_launch_kernel (rdg_subject_get_profile (baseline),
                                                     rdg_subject_get_launch (baseline, i)),
                      fmax (rdg_column_get_number (grids, i), -1),
                      fmax (rdg_column_get_number (blocks, i), -1) } };
    Kind *kind = g_hash_table_lookup (kinds, &wanted);

    if (!kind) {
      kind = g_memdup2 (&wanted, sizeof wanted);
      g_hash_table_add (kinds, kind);
    }
    kind->count++;
    kind->current += get_duration (current, i);
    kind->baseline += get_duration (baseline, i);
    kind_of[i] = kind;
  }
  return kind_of;
}

/* Returns the uncertainty of the mean difference, in nanoseconds. A real change scales with a launch's time,
 * and may differ from one kernel or size to the next. So the scatter is taken about the baseline scaled by
 * the ratio of the launch's kind, or by the overall one where that kind has no other launch. */
static double
measure_paired_noise (RdgSubject *current, RdgSubject *baseline, double overall_ratio)
{
  guint count = rdg_subject_get_n_launches (current);
  g_autoptr (GHashTable) kinds = g_hash_table_new_full (hash_kind, kinds_equal, g_free, NULL);
  g_autofree Kind **kind_of =
      count <= MOST_LAUNCHES_SORTED ? sort_into_kinds (current, baseline, kinds) : NULL;
  double n_ratios = 0;
  double squares = 0;

  for (guint i = 0; i < count; i++) {
    const Kind *kind = kind_of && kind_of[i]->count > 1 && kind_of[i]->baseline > 0 ? kind_of[i] : NULL;
    double ratio = kind ? kind->current / kind->baseline : overall_ratio;

    n_ratios += kind ? 1.0 / kind->count : 0;
    squares += pow (get_duration (current, i) - ratio * get_duration (baseline, i), 2);
  }

  guint degrees = count - MAX ((guint) lround (n_ratios), 1);
  return find_t (degrees) * sqrt (squares / degrees / count);
}

static double
measure_noise (RdgSubject *current, RdgSubject *baseline)
{
  const RdgTiming *now = rdg_subject_get_timing (current);
  const RdgTiming *before = rdg_subject_get_timing (baseline);
  guint rows = rdg_subject_get_n_launches (current);

  if (rows > 1 && now->timed == rows && before->timed == rows &&
      rdg_subject_get_n_launches (baseline) == rows)
    return measure_paired_noise (current, baseline, now->mean / before->mean);

  /* A single launch is taken to scatter as the other side's do. */
  double now_deviation = now->timed == 1 ? before->deviation : now->deviation;
  double before_deviation = before->timed == 1 ? now->deviation : before->deviation;
  guint64 fewest =
      MIN (now->timed, before->timed) > 1 ? MIN (now->timed, before->timed) : MAX (now->timed, before->timed);
  if (fewest < 2)
    return NAN;
  return find_t (fewest - 1) * sqrt (pow (now_deviation, 2) / (double) now->timed +
                                     pow (before_deviation, 2) / (double) before->timed);
}

void
rdg_time_change_compute (RdgTimeChange *self, RdgSubject *current, RdgSubject *baseline)
{
  *self = (RdgTimeChange){ baseline ? rdg_subject_get_timing (baseline)->mean : NAN,
                           current ? rdg_subject_get_timing (current)->mean : NAN, NAN, NAN };
  if (isnan (self->baseline) || isnan (self->current))
    return;

  self->percent =
      self->current == self->baseline ? 0 : 100 * (self->current - self->baseline) / self->baseline;
  self->noise = 100 * measure_noise (current, baseline) / self->baseline;
  self->noise = isfinite (self->noise) ? self->noise : NAN;
  self->is_within_noise = fabs (self->percent) <= self->noise;
}

RdgVerdict
rdg_time_change_get_verdict (const RdgTimeChange *self)
{
  if (isnan (self->percent) || self->is_within_noise ||
      (isnan (self->noise) && fabs (self->percent) < USUAL_NOISE_PERCENT))
    return RDG_VERDICT_NEUTRAL;
  return self->percent < 0 ? RDG_VERDICT_BETTER : RDG_VERDICT_WORSE;
}

char *
rdg_time_change_dup_size (const RdgTimeChange *self)
{
  double factor = fmax (self->current / self->baseline, self->baseline / self->current);

  if (!isfinite (factor) || factor < SMALLEST_FACTOR)
    return rdg_format_percent_change (self->percent);
  return g_strdup_printf (self->percent < 0 ? _ ("%.*f× faster") : _ ("%.*f× slower"), factor < 99.95 ? 1 : 0,
                          factor);
}

char *
rdg_time_change_describe (const RdgTimeChange *self)
{
  g_autofree char *size = rdg_time_change_dup_size (self);

  if (isnan (self->percent))
    return g_steal_pointer (&size);
  if (isnan (self->noise))
    return g_strdup_printf (_ ("%s, noise unknown"), size);
  return g_strdup_printf (self->is_within_noise ? _ ("%s, within the noise of ±%.*f%%")
                                                : _ ("%s, noise ±%.*f%%"),
                          size, self->noise < 1 ? 2 : 1, self->noise);
}
