#pragma once

#include <gtk/gtk.h>

/* A menu button whose text is plain and elided. @fill sets its menu each time it is about to open. */
GtkWidget *header_button_new (const char *name, GtkMenuButtonCreatePopupFunc fill, gpointer data);
void header_button_set_text (GtkWidget *button, const char *text);
