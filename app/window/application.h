#pragma once

#include <adwaita.h>

/* Each run is a process of its own with one window, as suits a remote display and a shell's working folder.
 */
GtkApplication *application_new (void);

/* Adds the actions and shortcuts, and applies the preferences, once the application has started. */
void application_prepare (GtkApplication *application);
