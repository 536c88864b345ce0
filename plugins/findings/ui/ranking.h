/* The kernels of a profile by the time to be gained, a line each. */

#pragma once

#include "card.h"

/* With @is_brief it has only the kernels with a fault, present or mended. Returns NULL if there are none. */
GtkWidget *ranking_new (RdgBus *bus, const Reading *reading, gboolean is_brief);
