/* What a host's span is for, as the part "purposes" of the profile's packs tells by its name. */

#pragma once

#include "model/rdg-track.h"

G_BEGIN_DECLS

#ifndef __GI_SCANNER__

typedef enum {
  RDG_PURPOSE_UNKNOWN,
  RDG_PURPOSE_LAUNCH,        /* of one kernel */
  RDG_PURPOSE_BEGIN_CAPTURE, /* from here, launches are recorded into a graph and do not run */
  RDG_PURPOSE_END_CAPTURE,
  RDG_PURPOSE_SYNCHRONISE,
  RDG_PURPOSE_SET_UP,
  RDG_PURPOSE_DATA,
  RDG_PURPOSE_PROFILER,
} RdgPurpose;

/* For one thread at a time. */
typedef struct _RdgPurposes RdgPurposes;

RdgPurposes *rdg_purposes_new (RdgProfile *profile);

/* This one is quicker, but may not know the purposes whose bit is not in @wanted. */
RdgPurposes *rdg_purposes_new_for (RdgProfile *profile, guint wanted);

void rdg_purposes_free (RdgPurposes *self);
RdgPurpose rdg_purposes_find (RdgPurposes *self, const RdgSpanLabel *label);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RdgPurposes, rdg_purposes_free)

#endif

G_END_DECLS
