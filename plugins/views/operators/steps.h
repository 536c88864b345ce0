/* What "the step" is: all steps of a trace together or, where it marks none, all its time. */

#pragma once

#include <timeline/rdg-run.h>

typedef struct {
  double ns;     /* of all devices together, or NaN without a timeline */
  guint8 *holds; /* by launch, whether it starts within a step; NULL if all count */
  RdgStretch within;
} Steps;

void steps_init (Steps *self, RdgProfile *profile, RdgStretch within);
void steps_clear (Steps *self);

/* Returns how much of a launch that takes @ns lies within the stretch. */
double steps_clip (const Steps *self, gint64 start, double ns);

static inline gboolean
steps_hold (const Steps *self, guint launch)
{
  return !self->holds || self->holds[launch];
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Steps, steps_clear)
