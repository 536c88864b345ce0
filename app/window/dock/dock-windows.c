/* Views in windows of their own. Closing one puts its view back where it was. */

#include <ui/rdg-widgets.h>

#include "dock-private.h"

#define WINDOW_WIDTH 900
#define WINDOW_HEIGHT 620

static gboolean
on_close_request (AppDock *self, GtkWindow *window)
{
  for (guint i = self->layout->floating->len; i-- > 0;) {
    const char *view = self->layout->floating->pdata[i];

    if (g_hash_table_lookup (self->windows, view) == window) {
      g_ptr_array_remove_index (self->layout->floating, i);
      layout_find_view (self->layout, view)->active = view;
    }
  }
  dock_rebuild_soon (self);
  return TRUE;
}

static GtkWidget *
open_window (AppDock *self, AppViewHost *host)
{
  GtkRoot *main_window = gtk_widget_get_root (GTK_WIDGET (self));
  g_autofree char *title = app_view_host_dup_title (host);
  GtkWidget *heading = adw_window_title_new (title, "");
  GtkWidget *bar = g_object_new (ADW_TYPE_HEADER_BAR, "title-widget", heading, NULL);
  GtkWidget *window =
      g_object_new (GTK_TYPE_WINDOW, "title", title, "titlebar", bar, "child", host, "default-width",
                    WINDOW_WIDTH, "default-height", WINDOW_HEIGHT, "application",
                    gtk_window_get_application (GTK_WINDOW (main_window)), NULL);
  GtkEventController *keys = gtk_shortcut_controller_new ();

  /* The main window's title names the profile. */
  g_object_bind_property (main_window, "title", heading, "subtitle", G_BINDING_SYNC_CREATE);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys), gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_w, GDK_CONTROL_MASK),
                                                        gtk_named_action_new ("window.close")));
  gtk_widget_add_controller (window, keys);
  if (G_IS_ACTION_GROUP (main_window))
    gtk_widget_insert_action_group (window, "win", G_ACTION_GROUP (main_window));
  g_signal_connect_swapped (window, "close-request", G_CALLBACK (on_close_request), self);
  gtk_window_present (GTK_WINDOW (window));
  return window;
}

/* With no dock, it closes any window. */
static gboolean
close_unless_wanted (gpointer view, gpointer window, gpointer dock)
{
  if (dock && g_ptr_array_find (APP_DOCK (dock)->layout->floating, view, NULL) && dock_get_host (dock, view))
    return FALSE;
  /* The window may outlive this, and must not keep a focus that has moved to the dock with its view. */
  gtk_root_set_focus (window, NULL);
  gtk_window_set_child (window, NULL);
  gtk_window_destroy (window);
  return TRUE;
}

void
dock_update_windows (AppDock *self)
{
  g_hash_table_foreach_remove (self->windows, close_unless_wanted, self);
  for (guint i = 0; i < self->layout->floating->len; i++) {
    char *view = self->layout->floating->pdata[i];

    if (dock_get_host (self, view) && !g_hash_table_contains (self->windows, view))
      g_hash_table_insert (self->windows, view, open_window (self, dock_get_host (self, view)));
  }
}

void
app_dock_close_windows (AppDock *self)
{
  g_hash_table_foreach_remove (self->windows, close_unless_wanted, NULL);
}
