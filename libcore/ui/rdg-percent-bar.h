#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define RDG_TYPE_PERCENT_BAR (rdg_percent_bar_get_type ())

/**
 * RdgPercentBar:
 *
 * A bar that always runs from 0 to 100. It shows no digits, so put a label beside it.
 */
G_DECLARE_FINAL_TYPE (RdgPercentBar, rdg_percent_bar, RDG, PERCENT_BAR, GtkWidget)

GtkWidget *rdg_percent_bar_new (void);

/**
 * rdg_percent_bar_set:
 * @percent: NaN shows nothing, not even the trough; more than 100 fills it
 * @baseline: NaN, or the length of a second, thinner bar below the first
 */
void rdg_percent_bar_set (RdgPercentBar *self, double percent, double baseline);

/**
 * rdg_percent_bar_snapshot:
 * @color: of the text around it, which the trough and the baseline are tints of
 *
 * Draws such a bar, for a widget that has many.
 */
void rdg_percent_bar_snapshot (GtkSnapshot *snapshot, const graphene_rect_t *bounds, double percent,
                               double baseline, const GdkRGBA *color);

G_END_DECLS
