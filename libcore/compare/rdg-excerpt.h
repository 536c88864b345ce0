/* An excerpt is a profile that holds only some launches of its run. Its traits say how they were chosen, so
 * that it is compared only with the like of them. */

#pragma once

#include "model/rdg-subject.h"
#include "model/rdg-traits.h"

G_BEGIN_DECLS

/**
 * rdg_profile_dup_excerpt_filter:
 *
 * Returns: (transfer full) (nullable): for people, how the launches were chosen, or %NULL if it is no excerpt
 */
char *rdg_profile_dup_excerpt_filter (RdgProfile *self);

/* Returns whether @filter can pick other launches from another build's run of the same work, by a metric
 * that has none of the flags @exempt. */
gboolean rdg_filter_tests_measurement (const char *filter, RdgProfile *profile, RdgMetricFlags exempt);

/* Returns whether @filter goes by the numbers of launches, and @profile is an excerpt, which has its own. */
gboolean rdg_filter_is_renumbered (const char *filter, RdgProfile *profile);

G_END_DECLS
