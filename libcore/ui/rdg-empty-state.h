#pragma once

#include <adwaita.h>

#include "bus/rdg-bus.h"

G_BEGIN_DECLS

#define RDG_TYPE_EMPTY_STATE (rdg_empty_state_get_type ())

/**
 * RdgEmptyState:
 *
 * Shows its content, or in its place what is missing and how to get it.
 */
G_DECLARE_FINAL_TYPE (RdgEmptyState, rdg_empty_state, RDG, EMPTY_STATE, AdwBin)

/**
 * rdg_empty_state_new:
 * @icon: shown above a message
 *
 * Returns: (transfer floating): the widget
 */
GtkWidget *rdg_empty_state_new (GtkWidget *content, const char *icon);

/**
 * rdg_empty_state_show_message:
 * @description: (nullable): plain text
 * @command: (nullable): one that collects what is missing, shown ready to copy
 */
void rdg_empty_state_show_message (RdgEmptyState *self, const char *title, const char *description,
                                   const char *command);

/**
 * rdg_empty_state_show_content:
 *
 * Shows the content again in place of a message.
 */
void rdg_empty_state_show_content (RdgEmptyState *self);

/**
 * rdg_empty_state_check:
 *
 * Shows the usual message if nothing is open, no launch passes the filter or, with @needs_selection, nothing
 * is selected. Otherwise it shows the content.
 *
 * Returns: whether it shows the content
 */
gboolean rdg_empty_state_check (RdgEmptyState *self, RdgBus *bus, gboolean needs_selection);

G_END_DECLS
