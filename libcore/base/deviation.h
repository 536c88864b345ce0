#pragma once

#include <glib.h>
#include <math.h>

/* The sample standard deviation of those of @numbers that are not NaN; it takes two. */
static inline double
measure_deviation (const double *numbers, guint length, double mean)
{
  double squares = 0;
  guint count = 0;

  for (guint i = 0; i < length; i++) {
    if (isnan (numbers[i]))
      continue;
    squares += (numbers[i] - mean) * (numbers[i] - mean);
    count++;
  }
  return count > 1 ? sqrt (squares / (count - 1)) : NAN;
}
