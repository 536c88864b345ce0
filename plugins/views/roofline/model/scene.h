/* The numbers behind one picture: the survey, the selection and the baseline. A scene never changes, so a
 * worker may make it. */

#pragma once

#include <chart/rdg-chart.h>

#include "survey.h"

/* Where a kernel was in the baseline. */
typedef struct {
  const Dot *after;
  Dot before;
} Move;

typedef struct {
  RdgChartContent content; /* it holds references */
  Survey *survey;
  guint hardware;      /* whose roofs show */
  const Dot *selected; /* a dot of the survey, or @part, or NULL */
  Dot part;            /* a selection that is not exactly one kernel */
  Survey *baseline;    /* NULL without one */
  guint baseline_hardware;
  GArray *moves;
} Scene;

/* @content has a scope. What still serves of @earlier, which may be NULL, is not computed again. */
Scene *scene_new (const RdgChartContent *content, SurveyFlags flags, const Scene *earlier);

/* Returns about how many launches scene_new() would read. */
guint scene_estimate (const RdgChartContent *content, SurveyFlags flags, const Scene *earlier);

Scene *scene_ref (Scene *self);
void scene_unref (Scene *self);

/* Whether the baseline ran on another model of device, and so has roofs of its own. */
gboolean scene_has_baseline_roofs (const Scene *self);

/* An operator's model says nothing of what its kernels count, so no arrow leads from one to the other. */
gboolean scene_mixes_models_and_counts (const Scene *self);

/* Never so with a baseline, whose arrows follow the selection. @other may be NULL. */
gboolean scene_differs_only_in_selection (const Scene *self, const Scene *other);

void content_copy (RdgChartContent *self, const RdgChartContent *other);
void content_clear (RdgChartContent *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Scene, scene_unref)
