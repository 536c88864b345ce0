#pragma once

#include <bus/rdg-bus.h>
#include <gtk/gtk.h>

#include "../comparison.h"

/* One pair's times and noise, and the metrics that changed most. */
GtkWidget *details_new (RdgBus *bus);

/* Either side may be NULL.  A warning that holds for the whole of
 * @pairing, which may be NULL, is not repeated. */
void details_show (GtkWidget *details, RdgSubject *current, RdgSubject *baseline, gboolean is_group,
                   RdgPairing *pairing);

/* An icon and a text, hidden while the text is NULL. */
GtkWidget *warning_new (void);
void warning_set_text (GtkWidget *warning, const char *text);
const char *warning_get_text (GtkWidget *warning);
