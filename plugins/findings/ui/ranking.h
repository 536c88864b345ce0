/* The kernels of a profile by the time to be gained, a line each. */

#pragma once

#include "card.h"

/* Returns NULL if nothing was found. */
GtkWidget *ranking_new (RdgBus *bus, const Reading *reading);
