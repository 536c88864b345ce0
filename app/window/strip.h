#pragma once

#include <adwaita.h>
#include <bus/rdg-bus.h>

/* The line above the views that says what is selected, and below it what that is compared with. */
#define APP_TYPE_STRIP (app_strip_get_type ())
G_DECLARE_FINAL_TYPE (AppStrip, app_strip, APP, STRIP, GtkGrid)

GtkWidget *app_strip_new (RdgBus *bus);
