/* A run's communication kernels, paired across its lanes, and who kept whom waiting. */

#pragma once

#include "timeline/rdg-run.h"

G_BEGIN_DECLS

#ifndef __GI_SCANNER__

/* One kernel that communicates. What the file does not say is NULL or NaN. */
typedef struct {
  RdgStretch ran;
  const RdgLane *lane;
  guint launch;
  const char *kind;
  const char *group;
  double n_ranks;
  double bytes;
  double bus_factor;

  guint meeting; /* or RDG_NO_INDEX if no other lane has its partner */
  gint64 wait;   /* how long it ran before the last of its meeting started */
} RdgCollective;

/* The kernels of one collective on several lanes. */
typedef struct {
  guint n_members;
  guint last; /* the one that started last */
  gint64 shortest;
  gint64 longest_wait;
  double total_wait;
  gboolean may_lack_members; /* so what is no wait for those here may still be one for the others */
} RdgMeeting;

typedef struct {
  GArray *all;           /* of RdgCollective, by launch */
  GArray *meetings;      /* of RdgMeeting */
  gint64 largest_offset; /* by which a lane's clock was found to differ, or 0 */
  guint n_absent_ranks;
} RdgCollectives;

/* How one lane fared in the meetings. */
typedef struct {
  const RdgLane *lane;
  guint n_paired;
  guint n_last;
  double wait;
  double rest;     /* of the paired kernels' time */
  double transfer; /* the same, or NaN if ranks are absent that it may have waited for */
  double caused;   /* how long each other lane waited on average in the meetings to which it came last */

  /* The rest tells of the time in which others waited for it, and holds if they did. A summary tells only
   * the first. */
  RdgStretch worst;
  double late;
  double late_parts[RDG_N_TIME_PARTS];
  double untraced_pct;   /* of @worst: before anything that was recorded of it */
  RdgTimePart meanwhile; /* the largest part */
  const char *doing;     /* the kernel, copy or host span that stands for that part in @worst, or NULL */
} RdgArrival;

/* Pairs them when first asked. */
const RdgCollectives *rdg_run_get_collectives (const RdgRun *self);

/* Returns the time that was no wait for any rank, or NaN if that cannot be told. */
double rdg_collectives_get_transfer (const RdgCollectives *self, const RdgCollective *collective);

/* Returns bytes per second, or NaN. It goes by the shortest kernel of the meeting, which waited least. */
double rdg_collectives_get_bus_bandwidth (const RdgCollectives *self, const RdgCollective *collective);

/* Returns an RdgArrival for each lane, the one that held the others up most first. It counts the meetings
 * that are complete within a stretch, and there the kernels that are in @among, which may be NULL. */
GArray *rdg_run_list_arrivals (const RdgRun *self, RdgStretch within, RdgSubject *among);

/* Returns the lane that held the others up most, or NULL. */
const RdgLane *rdg_run_find_straggler (const RdgRun *self);

#endif

G_END_DECLS
