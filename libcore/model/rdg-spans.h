#pragma once

#include "model/rdg-profile.h"

G_BEGIN_DECLS

#ifndef __GI_SCANNER__

/* Labelled stretches of time on threads or other tracks, for an importer to find those around a call. They
 * may overlap without nesting. Add all, then ask. */
typedef struct _RdgSpans RdgSpans;

RdgSpans *rdg_spans_new (void);
void rdg_spans_free (RdgSpans *self);

/* @label is not copied. */
void rdg_spans_add (RdgSpans *self, guint64 track, gint64 start, gint64 end, gconstpointer label);

/* Returns the label of the span that began last among those that contain @start to @end, or NULL. */
gconstpointer rdg_spans_find_innermost (RdgSpans *self, guint64 track, gint64 start, gint64 end);

/* For labels that are texts. Returns those of the spans that contain @start to @end as a value of the role
 * "range", interned in @profile, or NULL. */
const char *rdg_spans_find_path (RdgSpans *self, guint64 track, gint64 start, gint64 end,
                                 RdgProfile *profile);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RdgSpans, rdg_spans_free)

#endif

G_END_DECLS
