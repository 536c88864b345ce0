#pragma once

#include "layout.h"
#include "view-host.h"

/* Shows a layout as panes and tabs. The layout is the truth: after each change to it the panes are made anew,
 * and the views, which the dock owns, are put back in. */
#define APP_TYPE_DOCK (app_dock_get_type ())
G_DECLARE_FINAL_TYPE (AppDock, app_dock, APP, DOCK, GtkWidget)

AppDock *app_dock_new (RdgBus *bus);

/* Takes over @layout. */
void app_dock_set_layout (AppDock *self, Layout *layout);
const Layout *app_dock_get_layout (AppDock *self);

/* The group "dock", for the window to insert. */
GActionGroup *app_dock_get_actions (AppDock *self);

/* Returns the states of all views by id, as an arrangement's "views". */
JsonObject *app_dock_dup_view_states (AppDock *self);
void app_dock_set_view_states (AppDock *self, JsonObject *states);
void app_dock_remember_views (AppDock *self);

/* Closes the views' own windows, and leaves the layout as it is. */
void app_dock_close_windows (AppDock *self);
