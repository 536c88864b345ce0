/* A subject's code against its baseline's, line by line and in time. The command and the view both show it.
 */

#pragma once

#include "difference.h"
#include "sheets.h"

typedef enum {
  SIDE_BASELINE,
  SIDE_CURRENT,
  N_SIDES,
} Side;

typedef struct {
  LineStatus status;
  const SheetLine *lines[N_SIDES]; /* NULL on a side that lacks it */
  double times[N_SIDES];           /* 0 there */
} LineChange;

/* A file or function and its partner. */
typedef struct {
  const Sheet *sheets[N_SIDES]; /* one may be NULL */
  GArray *lines;
  double movement; /* the sum of the sizes of its lines' changes */
} SheetChange;

typedef struct {
  char *problem;    /* a sentence on why the two cannot be compared, in which case the rest is empty */
  GPtrArray *pairs; /* of SheetChange, the one that moved most first */
  gboolean is_machine_code;
  gboolean can_align_sources;
  const char *label; /* of the time that is divided among the lines; it may hold terms */
  const char *unit;
  double totals[N_SIDES];
  double unplaced[N_SIDES]; /* the time of code that is on no sheet */
  GPtrArray *warnings;      /* each once */
  GPtrArray *sheets[N_SIDES];
} Changes;

/* It compares machine code if asked to, or if the sources cannot be aligned. @folder may be NULL. The
 * profiles must outlast it. */
Changes *changes_new (RdgListing *baseline, RdgListing *current, gboolean wants_machine_code,
                      const char *folder, RdgFormatter *formatter, GCancellable *cancellable);
void changes_free (Changes *self);

/* Returns a time of each side as "84.5 µs → 31.2 µs (−53.3 µs)". The summary is that of the totals, with
 * their label. */
char *changes_dup_times (const Changes *self, const double *times, RdgFormatter *formatter);
char *changes_dup_summary (const Changes *self, RdgFormatter *formatter);

/* Returns the name of a line's place on one side, as "tour.cu:34" or "+0x01a0"; "" if it has none. */
char *changes_dup_place (const SheetChange *pair, const LineChange *line, Side side);

/* Only the whole's time was measured then. A thread trace has each instruction's own cycles. */
static inline gboolean
changes_are_estimated (const Changes *self)
{
  return g_strcmp0 (self->unit, "ns") == 0;
}

static inline double
line_change_get_change (const LineChange *self)
{
  return self->times[SIDE_CURRENT] - self->times[SIDE_BASELINE];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Changes, changes_free)
