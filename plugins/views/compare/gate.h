/* Judges a comparison by the options of the command check. The gate never passes for lack of data. */

#pragma once

#include <compare/rdg-comparison.h>
#include <ridgeline.h>

#include "recent.h"

typedef struct {
  RdgInvocation *invocation;
  RdgOptions *options;
  Recent recent;         /* all zero unless the base is a history */
  RdgComparison *of_two; /* otherwise */
  gboolean has_escapes;  /* it judges launches that have left the filter too, and raises no doubts again */
  double max_slowdown;   /* NaN if there is none */
  double max_total_slowdown;
  double min_duration;
  GArray *rules;
  GPtrArray *reasons;  /* for each row: why it fails, "" if it passes, or NULL if it is ignored */
  char *total_failure; /* why the total fails, or NULL */
  GPtrArray *doubts;   /* why it cannot be said to pass */
  guint n_pairs;
  guint n_compared; /* those of the pairs that some rule judged */
  guint n_ignored;  /* too short, or no rule could judge them */
  guint n_short;
  guint n_failed;
} Gate;

/* The gate needs clearing even if the options are wrong. */
gboolean gate_init (Gate *self, RdgInvocation *invocation, GError **error);
void gate_clear (Gate *self);

/* Fails if it cannot judge. A rule that is broken is a judgement, whatever else is unknown. */
gboolean gate_judge (Gate *self, const RdgComparison *comparison, GError **error);
gboolean gate_has_broken_rule (const Gate *self);
gboolean gate_has_failed (const Gate *self, guint index);

/* Whether --min-duration takes @row out of the rules for kernels. */
gboolean gate_ignores (const Gate *self, const RdgComparisonRow *row);

/* doubts.c: adds those that are not about one limit. */
void gate_find_doubts (Gate *self, const RdgComparison *comparison);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Gate, gate_clear)
