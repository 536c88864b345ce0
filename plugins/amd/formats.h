/* Each loader adds one profile or more to the load. */

#pragma once

#include <ridgeline.h>

/* Returns the names in @folder, sorted as people would, and none if it cannot be read. */
GPtrArray *list_folder (const char *folder);

/* Whether a workload keeps part of itself under this file name. */
gboolean is_workload_file (const char *name);
gboolean is_workload (const char *folder);

/* @name is the profile's, or NULL for that of the file that was opened. */
gboolean load_workload (RdgLoad *load, const char *folder, const char *name, GError **error);
gboolean load_trace (RdgLoad *load, RdgInput *input, const char *name, GError **error);
gboolean load_rocpd (RdgLoad *load, RdgInput *input, const char *name, GError **error);
gboolean load_analysis (RdgLoad *load, RdgInput *input, GError **error);
