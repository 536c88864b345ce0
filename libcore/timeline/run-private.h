#pragma once

#include "timeline/cover.h"
#include "timeline/rdg-purposes.h"
#include "timeline/rdg-stored-run.h"

/* Returns the first activity whose call is known, or the length. A stream runs its work in order, so what
 * precedes that one was called before the capture. */
static inline guint
track_find_first_called (const RdgTrack *stream)
{
  guint first = 0;
  guint call = 0;

  while (first < stream->length && !rdg_track_find_call (stream, first, &call))
    first++;
  return first;
}

/* Where a summary has a lane, and where that summary lies in the run. */
typedef struct {
  RdgProfile *profile; /* NULL for a lane of a trace */
  guint lane;
  gint64 offset;
  guint first_launch;
} StoredPlace;

typedef struct _LaneIndex {
  GPtrArray *streams; /* a summary's lane may have none */
  StoredPlace stored;
  gboolean shares_rank_with_other_file;
  gboolean shares_rank_and_file;

  /* The rest is made when first needed. */
  gsize is_built;
  Cover *compute;
  Cover *kernels; /* the same cover as the one before, if nothing communicates */
  Cover *communication;
  Cover *gaps;
  GArray *closers; /* of RdgSpanPlace among the streams: the activity after each gap, up to the last that has
                      a call */
  Cover *host_bound;
  Cover *without_call; /* the same cover as the gaps, if none has a call */
} LaneIndex;

typedef struct _RunIndex {
  guint8 *communicates;  /* by kernel */
  GHashTable *positions; /* of the lanes, by any of their streams */
  gsize are_lanes_built;

  /* The rest is made when first needed, under the lock. */
  GMutex lock;
  RdgPurposes *purposes;
  GHashTable *threads; /* by their track of calls */
  gpointer collectives;
  GDestroyNotify free_collectives;
} RunIndex;

/* lanes.c */
void run_list_lanes (RdgRun *self);
void run_survey_ranks (RdgRun *self);

/* stored-run.c. The first returns NULL past the last, and for any profile but a summary. */
const RdgStoredLane *profile_get_stored_lane (RdgProfile *self, guint index);
void lane_read_stored_breakdown (const RdgLane *self, RdgBreakdown *breakdown);
void lane_list_stored_phases (const RdgLane *self, RdgSpanKind kind, GArray *phases);

/* Adds sums that a summary has for a lane or a phase, if @within holds all of it. */
void breakdown_add_stored (RdgBreakdown *self, const RdgLane *lane, const RdgBreakdown *stored,
                           RdgStretch within);

/* Fills in the covers of a lane, once. */
void lane_build_index (const RdgLane *self, const RdgRun *run);
void lane_free_index (RdgLane *self);

RdgTimePart run_find_part (const RdgRun *self, const RdgTrack *stream, guint span);

/* Returns whether the thread of @track may have given work to the lane. */
gboolean lane_serves (const RdgLane *self, const RdgTrack *track);

static inline RdgStretch
get_span (const RdgTrack *track, guint span)
{
  return (RdgStretch) { rdg_track_get_start (track, span), rdg_track_get_end (track, span) };
}

/* Returns the first span that runs at @time or starts after it. Some that follow it may have ended. */
guint find_first_running (const RdgTrack *track, gint64 time);
