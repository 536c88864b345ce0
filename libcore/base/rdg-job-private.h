#pragma once

#include "base/rdg-job.h"

/* Between these two calls, the jobs of @owner work but do not finish. Those that are not cancelled by then
 * finish on release. */
void rdg_job_hold (gpointer owner);
void rdg_job_release (gpointer owner);
