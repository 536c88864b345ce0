/* The widgets of one finding. */

#pragma once

#include <ui/rdg-widgets.h>

#include "reading.h"

/* @lines may be NULL. */
GtkWidget *card_new (RdgBus *bus, RdgSubject *subject, const Remark *remark, GArray *lines);

/* Tells the kind by shape as well as by colour. */
GtkWidget *card_icon_new (const Remark *remark);

/* Returns NULL if @status is none. */
GtkWidget *card_badge_new (Status status);

/* Returns a button that selects @subject and, given a @line, shows that in the source. */
GtkWidget *card_link_new (RdgBus *bus, RdgSubject *subject, const RdgFindingLine *line);
