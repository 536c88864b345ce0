#pragma once

#include "model/rdg-subject.h"

G_BEGIN_DECLS

#define RDG_TYPE_CALCULATOR (rdg_calculator_get_type ())

/**
 * RdgCalculator:
 *
 * Gives the values of a metric that no formula can express. A plugin declares one with the group
 * [Calculator ID], and describes the metric ID in a pack. Its code is loaded when a value is first asked for,
 * and any thread may ask.
 */
G_DECLARE_INTERFACE (RdgCalculator, rdg_calculator, RDG, CALCULATOR, GObject)

/**
 * RdgCalculatorInterface:
 * @calculate: returns the metric @id for all launches of @subject together. If there is none it returns NaN,
 * and may set @reason to a translated phrase that lasts as long as the profile.
 * @calculate_each: fills in the metric for each launch by itself, by position; optional, for speed
 */
struct _RdgCalculatorInterface {
  GTypeInterface parent_iface;

  double (*calculate) (RdgCalculator *self, const char *id, RdgSubject *subject, const char **reason);
  void (*calculate_each) (RdgCalculator *self, const char *id, RdgSubject *subject, double *numbers);
};

G_END_DECLS
