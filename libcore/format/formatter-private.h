#pragma once

#include "format/rdg-formatter.h"

/* A smaller change would print as 0.0%. */
#define SMALLEST_PRINTED_PERCENT 0.05

/* Returns @unit with its terms filled in and its first word in the plural. */
char *formatter_dup_unit (RdgFormatter *self, const char *unit);
