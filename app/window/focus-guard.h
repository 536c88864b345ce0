#pragma once

#include <gtk/gtk.h>

/* GTK can leave the focus on a widget that is hidden, and then no key works. This moves it on. */
void focus_guard_install (GtkWindow *window);
