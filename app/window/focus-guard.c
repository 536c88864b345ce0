#include "focus-guard.h"

/* Long enough for the toolkit to move the focus itself, which it mostly does. */
#define GRACE_MS 100

static gboolean
rescue (gpointer window)
{
  GtkWidget *focus = gtk_widget_get_mapped (window) ? gtk_root_get_focus (window) : NULL;

  if (!focus || gtk_widget_get_mapped (focus))
    return G_SOURCE_REMOVE;
  /* An item of a menu that was replaced has no way up to the window. */
  while (focus && !gtk_widget_get_mapped (focus))
    focus = gtk_widget_get_parent (focus);
  gtk_root_set_focus (window, NULL);
  gtk_widget_child_focus (focus ? focus : window, GTK_DIR_TAB_FORWARD);
  return G_SOURCE_REMOVE;
}

static void
rescue_soon (GtkWindow *window)
{
  g_timeout_add_full (G_PRIORITY_DEFAULT, GRACE_MS, rescue, g_object_ref (window), g_object_unref);
}

static void
on_focus_moved (GtkWindow *window, GParamSpec *spec, GSignalGroup *signals)
{
  GtkWidget *focus = gtk_window_get_focus (window);

  g_signal_group_set_target (signals, focus);
  if (focus && !gtk_widget_get_mapped (focus))
    rescue_soon (window);
}

static void
release (gpointer signals, GClosure *closure)
{
  g_object_unref (signals);
}

void
focus_guard_install (GtkWindow *window)
{
  GSignalGroup *signals = g_signal_group_new (GTK_TYPE_WIDGET);

  g_signal_group_connect_swapped (signals, "unmap", G_CALLBACK (rescue_soon), window);
  g_signal_connect_data (window, "notify::focus-widget", G_CALLBACK (on_focus_moved), signals, release, 0);
}
