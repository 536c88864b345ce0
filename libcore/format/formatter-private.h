#pragma once

#include "format/rdg-formatter.h"

/* Returns @unit with its terms filled in and its first word in the plural. */
char *formatter_dup_unit (RdgFormatter *self, const char *unit);
