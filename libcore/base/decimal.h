#pragma once

#include <glib.h>

/* Prints @number as "%.15g" does if that reads back unchanged, and otherwise as "%.17g". Returns the length,
 * or 0 for a number that is not between 0.001 and 1e14 in magnitude, which is left to the C library. */
gsize decimal_print (char *buffer, double number);
