/* When a device worked on each step or range. The host runs ahead of the device, so that is often later than
 * the host's own span. */

#pragma once

#include "timeline/rdg-run.h"

G_BEGIN_DECLS

#ifndef __GI_SCANNER__

/* All steps or ranges of one name. */
typedef struct {
  const char *name; /* NULL for the time outside all steps */
  guint count;
  GArray *intervals;    /* of RdgStretch, in order, apart, within the lane's span, and at least one */
  RdgBreakdown *stored; /* of a summary, whose one interval is then only its bounds; or NULL */
  GArray *each;         /* the intervals before those that overlap were united; NULL for a summary */
} RdgPhase;

/* Returns the RdgPhase of each name, in the order in which they begin. @kind is RDG_SPAN_STEP or
 * RDG_SPAN_RANGE. If there are steps, the time outside them comes last. */
GArray *rdg_lane_list_phases (const RdgLane *self, RdgSpanKind kind);

/* Returns how many of the steps or ranges reach into a stretch. */
guint rdg_phase_count_within (const RdgPhase *self, RdgStretch within);

/* Like rdg_breakdown_add(), for the part of a phase that lies within an interval. */
void rdg_breakdown_add_phase (RdgBreakdown *self, const RdgLane *lane, const RdgPhase *phase,
                              RdgStretch within);

#endif

G_END_DECLS
