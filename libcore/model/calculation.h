/* A metric's tie to the plugin's code that gives its values. */

#pragma once

#include "formula/vector.h"
#include "model/rdg-subject.h"

typedef struct _Calculation Calculation;

/* These need the subject's lock. */
Vector calculation_run (Calculation *self, RdgSubject *subject, gboolean each_launch);
const char *calculation_explain_missing (Calculation *self, RdgSubject *subject);

void calculation_free (Calculation *self);
