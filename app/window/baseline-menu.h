#pragma once

#include <adwaita.h>
#include <bus/rdg-bus.h>

/* The header bar's part that says what is compared, and the commands for baselines. */
#define APP_TYPE_BASELINE_MENU (app_baseline_menu_get_type ())
G_DECLARE_FINAL_TYPE (AppBaselineMenu, app_baseline_menu, APP, BASELINE_MENU, GtkBox)

/* Adds its actions to @actions, the window's. */
GtkWidget *app_baseline_menu_new (RdgBus *bus, GActionMap *actions);
