/* The base of check as a folder of earlier exports: the new run is judged against the recent ones. */

#pragma once

#include <compare/rdg-comparison.h>
#include <history/rdg-history.h>
#include <ridgeline.h>

#include "escapes.h"

typedef struct {
  RdgComparison *comparison; /* with the last like run, but with the times and the noise of all recent ones */
  guint n_runs;
  guint n_fewest_settled; /* of them, in any row's median */
  GHashTable *noisy;      /* the rows whose noise is that between runs */
} Recent;

gboolean recent_init (Recent *self, RdgHistory *history, RdgSubject *scope, Escapes *escapes, GError **error);
void recent_clear (Recent *self);

/* Returns whether the noise of @time, a row's or the total's, is that between runs. */
gboolean recent_knows_noise (const Recent *self, const RdgTimeChange *time);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Recent, recent_clear)
