#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/**
 * rdg_page_bin_new:
 * @child: a widget with wrapped text
 *
 * A viewport or a horizontal box asks how wide its child must be for a given height, and GTK answers by
 * laying out every label dozens of times. This bin keeps that question from @child. It has a height only for
 * a given width, so it belongs in a view or a scrolled window, and not in a popover that takes its content's
 * size.
 *
 * Returns: (transfer floating): the bin
 */
GtkWidget *rdg_page_bin_new (GtkWidget *child);

G_END_DECLS
