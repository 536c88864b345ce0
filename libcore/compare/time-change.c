#include <glib/gi18n-lib.h>
#include <math.h>

#include "compare/noise.h"
#include "compare/rdg-difference.h"

/* Single launches of one build differ by up to about this much, so a smaller change gets no colour. */
#define USUAL_NOISE_PERCENT 2
#define SMALLEST_FACTOR 1.5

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
