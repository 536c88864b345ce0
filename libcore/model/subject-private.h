#pragma once

#include "model/profile-private.h"
#include "model/rdg-subject.h"

/* Where a column's values came from: the index of a formula, or one of these. */
#define SOURCE_FILE G_MAXUINT
#define SOURCE_NONE (G_MAXUINT - 1)

struct _RdgColumn {
  Vector vector;
  const char *unit;
  guint source;
  gboolean has_mixed_sources;
};

/* What has been worked out for one metric. */
typedef struct {
  RdgColumn each;  /* every launch by itself */
  RdgColumn whole; /* aggregates taken over the subject; only for a combined metric */
  RdgValue value;
  gboolean has_each;
  gboolean has_whole;
  gboolean has_value;
} Memo;

typedef struct _MemoBlock MemoBlock;

struct _RdgSubject {
  GObject parent_instance;

  RdgProfile *profile;
  guint *launches; /* NULL if it has all */
  guint n_launches;
  guint kernel;
  char *label;
  gboolean shares_stored; /* each launch has the values that are stored for its kernel */
  const char *lender;     /* the capture whose durations and sizes it takes in place of its own, or NULL */
  RdgSubject *bundle;     /* whose launches include its own, or NULL */
  guint position_in_bundle;
  gboolean is_scratch; /* it is dropped after one use */

  GRecMutex lock;
  GHashTable *memos;      /* by metric; in a bundle, also by formula */
  MemoBlock *memo_blocks; /* which hold them */
  RdgTiming timing;
  gboolean has_timing;
  GPtrArray *kernels;
  GHashTable *kernels_by_index;
  GHashTable *as_lent; /* the same launches, by lender */
};

/* Takes over @launches, which may be NULL if there are none. */
RdgSubject *subject_new_take (RdgProfile *profile, guint *launches, guint n_launches, const char *label);

static inline guint
subject_get_launch (const RdgSubject *self, guint position)
{
  return self->launches ? self->launches[position] : position;
}

/* These need the subject's lock. */
RdgSubject *subject_get_as_lent (RdgSubject *self, const char *lender);
Memo *subject_ensure_memo (RdgSubject *self, gconstpointer key);
const RdgColumn *subject_compute (RdgSubject *self, RdgMetric *metric, gboolean each_launch);
Vector subject_evaluate_node (RdgSubject *self, const Alternative *alternative, guint node,
                              gboolean each_launch);
const char *subject_explain_missing (RdgSubject *self, RdgMetric *metric);

void subject_free_memos (RdgSubject *self);

/* subject-values.c: returns whether the launch at @position has a part in the combined value. */
gboolean subject_counts (RdgSubject *self, const Vector *values, guint position);

/* subject-usual.c: returns the number that most launches have, or NaN. */
double subject_find_usual (RdgSubject *self, const Vector *values);

/* subject-walk.c: gives the formula's value in each launch, and returns whether @self can use them. */
gboolean subject_take_from_bundle (RdgSubject *self, const Alternative *alternative, Vector *values);

/* Completes a @timing that has its counts. Returns FALSE if some row does not keep its durations. */
gboolean subject_measure_packed (RdgSubject *self, RdgTiming *timing);
