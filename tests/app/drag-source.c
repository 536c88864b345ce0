/* A small window from which the files that it is given can be dragged, as from a file manager. */

#include <glib-unix.h>
#include <gtk/gtk.h>

static gboolean
stop (gpointer is_running)
{
  *(gboolean *) is_running = FALSE;
  return G_SOURCE_REMOVE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GString) uris = g_string_new (NULL);
  gboolean is_running = TRUE;

  gtk_init ();
  for (int i = 1; i < argc; i++) {
    g_autofree char *uri = g_filename_to_uri (argv[i], NULL, NULL);

    g_string_append_printf (uris, "%s\r\n", uri);
  }

  g_autoptr (GBytes) bytes = g_bytes_new (uris->str, uris->len);
  g_autoptr (GdkContentProvider) content = gdk_content_provider_new_for_bytes ("text/uri-list", bytes);
  GtkWidget *window =
      g_object_new (GTK_TYPE_WINDOW, "decorated", FALSE, "default-width", 200, "default-height", 200, NULL);

  gtk_widget_add_controller (window, g_object_new (GTK_TYPE_DRAG_SOURCE, "content", content, NULL));
  gtk_window_present (GTK_WINDOW (window));
  g_unix_signal_add (SIGTERM, stop, &is_running);
  while (is_running)
    g_main_context_iteration (NULL, TRUE);
  return 0;
}
