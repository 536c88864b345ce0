#pragma once

#include <gtk/gtk.h>

#include "bus/rdg-bus.h"
#include "chart/rdg-chart.h"

G_BEGIN_DECLS

#define RDG_TYPE_CHART_AREA (rdg_chart_area_get_type ())

/**
 * RdgChartArea:
 *
 * Shows a chart, with tooltips. The wheel, + and − zoom; dragging and the arrow keys pan; 0 resets. N and P
 * step through the chart's targets, Enter activates one, and Ctrl+C copies the picture. A drag is never a
 * click.
 */
G_DECLARE_FINAL_TYPE (RdgChartArea, rdg_chart_area, RDG, CHART_AREA, GtkDrawingArea)

/**
 * rdg_chart_area_new:
 * @name: the accessible name, and part of an exported file's
 *
 * Returns: (transfer floating): the widget
 */
GtkWidget *rdg_chart_area_new (RdgChart *chart, RdgBus *bus, const char *name);

/**
 * rdg_chart_area_update:
 *
 * Gives the chart what the bus holds now, and draws it again.
 */
void rdg_chart_area_update (RdgChartArea *self);

/**
 * rdg_chart_area_redraw:
 *
 * Call this after changing the chart directly.
 */
void rdg_chart_area_redraw (RdgChartArea *self);

/**
 * rdg_chart_area_create_menu_button:
 *
 * Returns: (transfer floating): a button for the view's toolbar that copies, exports or resets the picture
 */
GtkWidget *rdg_chart_area_create_menu_button (RdgChartArea *self);

G_END_DECLS
