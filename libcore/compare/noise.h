#pragma once

#include "model/rdg-subject.h"

/* Returns the half-width of a 95% interval for the difference of the mean times, in nanoseconds, or NaN. */
double measure_noise (RdgSubject *current, RdgSubject *baseline);
