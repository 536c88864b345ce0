#pragma once

#include "timeline/rdg-collectives.h"

/* Makes the meetings, and gives each collective its own and its wait. */
void collectives_pair (RdgCollectives *self, const RdgRun *run);
