#pragma once

#include <adwaita.h>
#include <registry/rdg-registry.h>
#include <ridgeline.h>

void preferences_show (GtkWindow *parent, RdgRegistry *registry);

/* Its texts are plain. A row of a @type that has no subtitle shows it as a tooltip. */
GtkWidget *preferences_create_row (GType type, const char *title, const char *subtitle);

/* Returns the switch that it adds to the action row @row. */
GtkWidget *preferences_add_switch (GtkWidget *row);

/* preferences-renames.c: the user's rules for short names. */
AdwPreferencesGroup *preferences_create_renames (RdgRegistry *registry);

/* preferences-plugins.c */
AdwPreferencesPage *preferences_create_plugins (RdgRegistry *registry);
