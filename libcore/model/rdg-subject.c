#include <string.h>

#include "base/deviation.h"
#include "base/rdg-number.h"
#include "base/rdg-order.h"
#include "model/subject-private.h"

G_DEFINE_FINAL_TYPE (RdgSubject, rdg_subject, G_TYPE_OBJECT)

static void
rdg_subject_finalize (GObject *object)
{
  RdgSubject *self = RDG_SUBJECT (object);

  g_clear_pointer (&self->as_lent, g_hash_table_unref);
  g_clear_pointer (&self->kernels_by_index, g_hash_table_unref);
  g_clear_pointer (&self->kernels, g_ptr_array_unref);
  subject_free_memos (self);
  g_clear_object (&self->bundle);
  g_clear_object (&self->profile);
  g_free (self->launches);
  g_free (self->label);
  g_rec_mutex_clear (&self->lock);
  G_OBJECT_CLASS (rdg_subject_parent_class)->finalize (object);
}

static void
rdg_subject_class_init (RdgSubjectClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rdg_subject_finalize;
}

static void
rdg_subject_init (RdgSubject *self)
{
  g_rec_mutex_init (&self->lock);
}

static guint
find_common_kernel (RdgSubject *self)
{
  const guint *kernels = (const guint *) self->profile->launch_kernels->data;

  for (guint i = 1; i < self->n_launches; i++)
    if (kernels[subject_get_launch (self, i)] != kernels[subject_get_launch (self, 0)])
      return RDG_NO_INDEX;
  return self->n_launches ? kernels[subject_get_launch (self, 0)] : RDG_NO_INDEX;
}

RdgSubject *
subject_new_take (RdgProfile *profile, guint *launches, guint n_launches, const char *label)
{
  RdgSubject *self = g_object_new (RDG_TYPE_SUBJECT, NULL);

  profile_wake (profile);
  if (n_launches == rdg_profile_get_n_launches (profile))
    g_clear_pointer (&launches, g_free);
  self->profile = g_object_ref (profile);
  self->launches = launches;
  self->n_launches = n_launches;
  self->label = g_strdup (label);
  self->kernel = find_common_kernel (self);
  return self;
}

RdgSubject *
rdg_subject_new (RdgProfile *profile)
{
  g_return_val_if_fail (RDG_IS_PROFILE (profile) && profile->is_sealed, NULL);

  return subject_new_take (profile, NULL, rdg_profile_get_n_launches (profile), NULL);
}

RdgSubject *
rdg_subject_new_for_launches (RdgProfile *profile, const guint *launches, guint n_launches, const char *label)
{
  g_return_val_if_fail (RDG_IS_PROFILE (profile) && profile->is_sealed, NULL);
  for (guint i = 0; i < n_launches; i++)
    g_return_val_if_fail (
        launches[i] < (i + 1 < n_launches ? launches[i + 1] : rdg_profile_get_n_launches (profile)), NULL);

  return subject_new_take (profile, g_memdup2 (launches, n_launches * sizeof *launches), n_launches, label);
}

RdgSubject *
rdg_subject_new_for_launch (RdgProfile *profile, guint launch)
{
  g_return_val_if_fail (RDG_IS_PROFILE (profile) && launch < rdg_profile_get_n_launches (profile), NULL);

  const char *kernel = rdg_profile_get_short_name (profile, rdg_profile_get_launch_kernel (profile, launch));
  g_autofree char *label = g_strdup_printf ("%s #%u", kernel, launch);
  return rdg_subject_new_for_launches (profile, &launch, 1, label);
}

RdgSubject *
rdg_subject_slice (RdgSubject *self, guint position, guint length)
{
  g_return_val_if_fail (RDG_IS_SUBJECT (self) && position <= self->n_launches, NULL);

  guint count = MIN (length, self->n_launches - position);
  guint *launches = g_new (guint, MAX (count, 1));
  for (guint i = 0; i < count; i++)
    launches[i] = subject_get_launch (self, position + i);

  RdgSubject *slice = subject_new_take (self->profile, launches, count, self->label);
  g_set_object (&slice->bundle, self->bundle);
  slice->position_in_bundle = self->position_in_bundle + position;
  return slice;
}

RdgProfile *
rdg_subject_get_profile (RdgSubject *self)
{
  return self->profile;
}

guint
rdg_subject_get_n_launches (RdgSubject *self)
{
  return self->n_launches;
}

guint
rdg_subject_get_launch (RdgSubject *self, guint position)
{
  g_return_val_if_fail (position < self->n_launches, 0);

  return subject_get_launch (self, position);
}

guint
rdg_subject_find_launch (RdgSubject *self, guint launch)
{
  guint low = self->launches ? RDG_BISECT (i, 0, self->n_launches, self->launches[i] < launch) : launch;

  return low < self->n_launches && subject_get_launch (self, low) == launch ? low : RDG_NO_INDEX;
}

guint
rdg_subject_get_kernel (RdgSubject *self)
{
  return self->kernel;
}

const RdgDevice *
rdg_subject_get_device (RdgSubject *self)
{
  guint device =
      rdg_profile_get_launch_device (self->profile, self->n_launches ? subject_get_launch (self, 0) : 0);

  return device == RDG_NO_INDEX ? NULL : rdg_profile_get_device (self->profile, device);
}

const char *
rdg_subject_get_label (RdgSubject *self)
{
  if (self->label)
    return self->label;
  return self->kernel == RDG_NO_INDEX ? rdg_profile_get_name (self->profile)
                                      : rdg_profile_get_short_name (self->profile, self->kernel);
}

gboolean
rdg_subject_is_whole (RdgSubject *self)
{
  return self->n_launches == rdg_profile_get_n_launches (self->profile);
}

gboolean
rdg_subject_equal (RdgSubject *a, RdgSubject *b)
{
  if (a == b || !a || !b)
    return a == b;
  if (a->profile != b->profile || a->n_launches != b->n_launches)
    return FALSE;
  return !a->launches || !b->launches ||
         memcmp (a->launches, b->launches, a->n_launches * sizeof *a->launches) == 0;
}

/* The usual case needs no column, which each of many kernels would go on holding. */
static void
measure_range (RdgSubject *self, const double *durations, guint count, RdgTiming *timing)
{
  RdgProfile *profile = self->profile;

  if (count < self->n_launches || self->lender || profile->launch_counts->len > 0 ||
      profile->launch_failures.texts) {
    rdg_subject_get_range (self, profile->duration, &timing->min, &timing->max);
    return;
  }
  timing->min = timing->max = durations[0];
  for (guint i = 1; i < count; i++) {
    timing->min = MIN (timing->min, durations[i]);
    timing->max = MAX (timing->max, durations[i]);
  }
}

static RdgTiming
measure (RdgSubject *self)
{
  RdgTiming timing = { 0, 0, NAN, NAN, NAN, NAN, NAN, NAN };
  g_autofree double *durations = g_new (double, MAX (self->n_launches, 1));
  long double total = 0;
  guint rows = 0;

  for (guint i = 0; i < self->n_launches; i++) {
    guint launch = subject_get_launch (self, i);
    guint count = rdg_profile_get_launch_count (self->profile, launch);
    double duration = rdg_profile_get_launch_duration (self->profile, launch);

    timing.launches += count;
    if (isfinite (duration)) {
      durations[rows++] = duration;
      timing.timed += count;
      total += (long double) duration * count;
    }
  }
  if (rows == 0 ||
      (timing.timed > rows && self->profile->launch_durations && subject_measure_packed (self, &timing)))
    return timing;

  timing.total = (double) total;
  timing.mean = (double) (total / timing.timed);
  measure_range (self, durations, rows, &timing);
  if (timing.timed == rows) {
    timing.deviation = measure_deviation (durations, rows, timing.mean);
    timing.median = rdg_quantile (durations, rows, 0.5);
  }
  return timing;
}

const RdgTiming *
rdg_subject_get_timing (RdgSubject *self)
{
  /* A table asks while a worker may hold the lock for long. */
  if (g_atomic_int_get (&self->has_timing))
    return &self->timing;

  g_rec_mutex_lock (&self->lock);
  if (!self->has_timing)
    self->timing = measure (self);
  g_atomic_int_set (&self->has_timing, TRUE);
  g_rec_mutex_unlock (&self->lock);
  return &self->timing;
}
