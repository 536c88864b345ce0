#pragma once

#include <ridgeline.h>

#include "opener.h"

#define APP_TYPE_WINDOW (app_window_get_type ())
G_DECLARE_FINAL_TYPE (AppWindow, app_window, APP, WINDOW, AdwApplicationWindow)

/* @given holds the options of the command line: "arrangement", "filter", "baseline" and those of plugins. */
AppWindow *app_window_new (GtkApplication *application, const char *const *paths, RdgOptions *given);

RdgBus *app_window_get_bus (AppWindow *self);
AppOpener *app_window_get_opener (AppWindow *self);
