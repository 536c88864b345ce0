/* Where a trace's time goes. docs/reference/traces.md has the definitions. All times are nanoseconds on the
 * profile's clock, and any thread may ask. */

#pragma once

#include "model/rdg-part.h"
#include "model/rdg-track.h"
#include "timeline/rdg-stretch.h"

G_BEGIN_DECLS

#ifndef __GI_SCANNER__

#define RDG_ALL_TIME ((RdgStretch) { G_MININT64, G_MAXINT64 })

/* One device of one rank or file, with all its streams and processes. */
typedef struct {
  const char *file; /* or NULL */
  gint64 rank;      /* or RDG_NO_ID */
  guint device;     /* an index, or RDG_NO_INDEX */
  gint64 device_id; /* the number that the file gives it, or RDG_NO_ID */
  guint position;   /* in the run */
  RdgStretch span;  /* from its first activity to the end of its last */

  /*< private >*/
  struct _LaneIndex *index;
} RdgLane;

typedef struct {
  RdgProfile *profile; /* which owns the run */
  RdgLane *lanes;      /* in the order of the timeline */
  guint n_lanes;
  RdgStretch span;      /* of all lanes */
  guint n_absent_ranks; /* by the job's size; the collectives may know of more */
  gboolean is_partial;  /* it was exported with a filter, so a gap need not be idle time */
  gboolean is_summary;  /* some lanes have only their collectives, and their sums for all time */

  /*< private >*/
  struct _RunIndex *index;
} RdgRun;

/* Each instant goes to the first of these that applies. */
typedef enum {
  RDG_TIME_COMPUTE,
  RDG_TIME_COMMUNICATION,
  RDG_TIME_COPY,
  RDG_TIME_IDLE,
  RDG_N_TIME_PARTS
} RdgTimePart;

/* The copies of one direction and kind of memory. */
typedef struct {
  double count;
  double ns; /* the sum of their durations */
  double n_without_bytes;
  double bytes; /* this and the next are of those whose size is known */
  double sized_ns;
} RdgCopies;

#define RDG_N_DIRECTIONS (RDG_COPY_WITHIN_HOST + 1)
#define RDG_N_MEMORIES (RDG_MEMORY_MANAGED + 1)

/* Sums over all that was added. Times are clipped, and an activity is counted where it starts. */
typedef struct {
  guint n_lanes;     /* how often a lane added some time */
  RdgStretch bounds; /* if any did */
  double wall;       /* from the first start to the last end, in the rank or file where that is longest */
  double span;
  double parts[RDG_N_TIME_PARTS]; /* they add up to the span */
  double host_bound;              /* this and the next are within the idle time */
  double idle_without_call;
  double communication; /* hidden or not */
  double n_activities[RDG_SPAN_GRAPH + 1];
  RdgCopies copies[RDG_N_DIRECTIONS][RDG_N_MEMORIES];

  /*< private >*/
  const RdgLane *last_lane;
  RdgStretch on_its_clock;
} RdgBreakdown;

/* Indexes the activities when first asked. Returns NULL if the profile has none on a timeline. */
const RdgRun *rdg_profile_get_run (RdgProfile *self);

/* The same without the index, which is enough for the lanes' names and launches, collectives and arrivals. */
const RdgRun *rdg_profile_sketch_run (RdgProfile *self);

/* Returns whether it has steps, ranges or copies, as @kind says. */
gboolean rdg_run_has_spans (const RdgRun *self, RdgSpanKind kind);

/* Returns whether a launch's kernel has the role "communicates". */
gboolean rdg_run_communicates (const RdgRun *self, guint launch);
gboolean rdg_run_kernel_communicates (const RdgRun *self, guint kernel);

/* Returns the lane of a track of activities or waits, or NULL. */
const RdgLane *rdg_run_find_lane (const RdgRun *self, const RdgTrack *stream);

/* Returns those of a subject's launches that ran on the lane. */
RdgSubject *rdg_lane_narrow (const RdgLane *self, RdgSubject *subject);

/* Returns whether it comes from a summary. */
gboolean rdg_lane_is_stored (const RdgLane *self);

/* Returns as little as tells the lane from the others, as "Rank 7" or "GPU 1". */
char *rdg_run_dup_lane_name (const RdgRun *self, const RdgLane *lane, RdgFormatter *formatter);

/* Returns the RdgStretch in which the lane's time goes to @part, in order. @part is not the idle time. */
GArray *rdg_lane_list_part (const RdgLane *self, RdgTimePart part);

/* Finds the nearest idle time of at least @shortest that lies wholly after @time, or wholly before it. */
gboolean rdg_lane_find_gap (const RdgLane *self, gint64 time, gboolean forward, gint64 shortest,
                            RdgStretch *gap);

/* Adds what lies both in the lane's span and in @intervals, which are in order and do not overlap. A
 * breakdown starts as zeroes. A summary's lane adds something only to an interval that holds all of it. */
void rdg_breakdown_add (RdgBreakdown *self, const RdgLane *lane, const RdgStretch *intervals,
                        guint n_intervals);

/* Adds every lane. */
void rdg_breakdown_add_run (RdgBreakdown *self, const RdgRun *run, RdgStretch within);

/* Returns the wall time within a stretch, or NaN if the profile has no whole run there. */
double rdg_profile_measure_wall_time (RdgProfile *self, RdgStretch within);

/* Returns a part's share of the span in percent, or NaN. */
double rdg_breakdown_get_percent (const RdgBreakdown *self, RdgTimePart part);

/* Returns a translated line, as "Wall time 18.9 ms · Compute 51.0% · Idle 49.0%". */
char *rdg_breakdown_describe (const RdgBreakdown *self, RdgFormatter *formatter);

/* Returns the copies of one direction, whatever their memory. */
RdgCopies rdg_breakdown_sum_copies (const RdgBreakdown *self, RdgCopyDirection direction);

/* Returns NaN if there are copies, and no size of any is known. */
double rdg_copies_get_bytes (const RdgCopies *self);

/* Returns bytes per second, or NaN. */
double rdg_copies_get_bandwidth (const RdgCopies *self);

/* Returns as "Host to GPU, pageable". */
char *rdg_copies_dup_label (RdgCopyDirection direction, RdgHostMemory memory, RdgFormatter *formatter);

/* An id is for programs, and a part's is also its colour in a theme. An unknown kind of memory has none. */
const char *rdg_time_part_get_id (RdgTimePart part);
const char *rdg_time_part_get_label (RdgTimePart part);
const char *rdg_copy_direction_get_id (RdgCopyDirection direction);
const char *rdg_host_memory_get_id (RdgHostMemory memory);

#endif

G_END_DECLS
