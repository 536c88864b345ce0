#pragma once

#include <gtk/gtk.h>

/* One table gives both the accelerators and the window that lists them. */
void shortcuts_install (GtkApplication *application);
void shortcuts_show (GtkWindow *parent);
