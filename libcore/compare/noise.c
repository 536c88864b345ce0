/* One kernel often runs at several sizes, and a group has several kernels. What sets those apart is no noise.
 */

#include "compare/noise.h"

#include <math.h>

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
typedef struct Kind {
  double key[3];
  guint count;
  double total;
  double partners_total;      /* of the launches in the same places on the other side */
  const struct Kind *partner; /* their kind */
} Kind;

typedef struct {
  RdgSubject *subject;
  GHashTable *kinds;
  Kind **kind_of; /* by position, with NULL for a launch without a time; NULL if there are too many */
} Side;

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

static Side
sort_into_kinds (RdgSubject *subject)
{
  guint count = rdg_subject_get_n_launches (subject);
  Side self = { subject, g_hash_table_new_full (hash_kind, kinds_equal, g_free, NULL) };

  if (count > MOST_LAUNCHES_SORTED)
    return self;

  const RdgColumn *grids = get_role (subject, "grid_blocks");
  const RdgColumn *blocks = get_role (subject, "block_size");
  self.kind_of = g_new0 (Kind *, count);
  for (guint i = 0; i < count; i++) {
    Kind wanted = { { rdg_profile_get_launch_kernel (rdg_subject_get_profile (subject),
                                                     rdg_subject_get_launch (subject, i)),
                      fmax (rdg_column_get_number (grids, i), -1),
                      fmax (rdg_column_get_number (blocks, i), -1) } };
    Kind *kind = g_hash_table_lookup (self.kinds, &wanted);

    if (isnan (get_duration (subject, i)))
      continue;
    if (!kind) {
      kind = g_memdup2 (&wanted, sizeof wanted);
      g_hash_table_add (self.kinds, kind);
    }
    kind->count++;
    kind->total += get_duration (subject, i);
    self.kind_of[i] = kind;
  }
  return self;
}

static void
side_clear (Side *self)
{
  g_hash_table_unref (self->kinds);
  g_free (self->kind_of);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Side, side_clear)

/* Scatter shows only in a kind that repeats, and a few short launches tell nothing of the long ones. */
static gboolean
mostly_repeats (const Side *self)
{
  double repeated = 0;
  gboolean has_repeats = FALSE;

  for (guint i = 0; self->kind_of && i < rdg_subject_get_n_launches (self->subject); i++) {
    if (self->kind_of[i] && self->kind_of[i]->count > 1) {
      repeated += get_duration (self->subject, i);
      has_repeats = TRUE;
    }
  }
  return !self->kind_of || (has_repeats && 2 * repeated >= rdg_subject_get_timing (self->subject)->total);
}

/* Returns whether each kind of the baseline meets just one kind, as it does if the order is the same. */
static gboolean
pair_kinds (const Side *current, const Side *baseline)
{
  gboolean is_in_order = TRUE;

  for (guint i = 0; baseline->kind_of && i < rdg_subject_get_n_launches (baseline->subject); i++) {
    Kind *kind = baseline->kind_of[i];

    is_in_order &= !kind->partner || kind->partner == current->kind_of[i];
    kind->partner = current->kind_of[i];
    kind->partners_total += get_duration (current->subject, i);
  }
  return is_in_order;
}

/* A real change scales with a launch's time. So the scatter is taken about the baseline scaled by the ratio
 * of the launch's kind, or by the overall one if the kinds are not known. */
static double
measure_paired (const Side *current, const Side *baseline)
{
  guint count = rdg_subject_get_n_launches (current->subject);
  guint degrees = count - MAX (g_hash_table_size (baseline->kinds), 1);
  double overall =
      rdg_subject_get_timing (current->subject)->mean / rdg_subject_get_timing (baseline->subject)->mean;
  double squares = 0;

  if (!mostly_repeats (baseline))
    return NAN;
  for (guint i = 0; i < count; i++) {
    const Kind *kind = baseline->kind_of ? baseline->kind_of[i] : NULL;
    double ratio = kind && kind->total > 0 ? kind->partners_total / kind->total : overall;

    squares += pow (get_duration (current->subject, i) - ratio * get_duration (baseline->subject, i), 2);
  }
  return find_t (degrees) * sqrt (squares / degrees / count);
}

/* Returns the variance of a launch about the mean of its kind. With no degrees of freedom it is unknown. */
static double
measure_variance (const Side *self, guint64 *degrees)
{
  const RdgTiming *timing = rdg_subject_get_timing (self->subject);
  guint n_kinds = g_hash_table_size (self->kinds);
  guint n_repeats = 0;
  double squares = 0;

  if (n_kinds <= 1) {
    *degrees = timing->timed - 1;
    return pow (timing->deviation, 2);
  }
  for (guint i = 0; i < rdg_subject_get_n_launches (self->subject); i++) {
    const Kind *kind = self->kind_of[i];

    n_repeats += kind != NULL;
    squares += kind ? pow (get_duration (self->subject, i) - kind->total / kind->count, 2) : 0;
  }
  *degrees = mostly_repeats (self) ? n_repeats - n_kinds : 0;
  return *degrees ? squares / (double) *degrees : NAN;
}

static double
measure_unpaired (const Side *current, const Side *baseline)
{
  guint64 now_degrees = 0;
  guint64 before_degrees = 0;
  double now = measure_variance (current, &now_degrees);
  double before = measure_variance (baseline, &before_degrees);
  guint64 degrees =
      now_degrees && before_degrees ? MIN (now_degrees, before_degrees) : MAX (now_degrees, before_degrees);

  if (degrees == 0)
    return NAN;
  /* A single launch is taken to scatter as the other side's do. */
  return find_t (degrees) *
         sqrt ((now_degrees ? now : before) / (double) rdg_subject_get_timing (current->subject)->timed +
               (before_degrees ? before : now) / (double) rdg_subject_get_timing (baseline->subject)->timed);
}

double
measure_noise (RdgSubject *current, RdgSubject *baseline)
{
  guint64 n_now = rdg_subject_get_timing (current)->timed;
  guint64 n_before = rdg_subject_get_timing (baseline)->timed;

  if (n_now < 2 && n_before < 2)
    return NAN;

  g_auto (Side) now = sort_into_kinds (current);
  g_auto (Side) before = sort_into_kinds (baseline);
  if (n_now != n_before || n_now != rdg_subject_get_n_launches (current) ||
      n_before != rdg_subject_get_n_launches (baseline))
    return measure_unpaired (&now, &before);

  gboolean is_in_order = pair_kinds (&now, &before);
  double paired = measure_paired (&now, &before);
  return is_in_order ? paired : fmin (paired, measure_unpaired (&now, &before));
}
