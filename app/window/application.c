#include "application.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <registry/rdg-options-private.h>
#include <registry/rdg-plugin-faults.h>

#include "crash-recovery.h"
#include "preferences.h"
#include "settings.h"
#include "shortcuts.h"
#include "window.h"

static const GOptionEntry own_options[] = {
  { "baseline", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, N_ ("Compare with this profile"), N_ ("FILE") },
  { "arrangement", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, N_ ("Start with this arrangement of views"),
    N_ ("NAME") },
  { "filter", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, N_ ("Only launches that pass, as in “duration > 1ms”"),
    N_ ("EXPR") },
  { "combine", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL,
    N_ ("How a folder’s files combine, in place of what their contents suggest"),
    "same-capture|ranks|join|history" },
  { "with", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL,
    N_ ("Borrow counters from this other capture of the same program; may be repeated"), N_ ("FILE") },
  { "sample", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Open the sample") },
  { "plugins", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, N_ ("Also load the plugins in this folder"),
    N_ ("DIR") },
  { "no-added-plugins", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Leave out the plugins in your own folder") },
  { "version", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Print the version") },
  { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, N_ ("[FILE…]") },
  G_OPTION_ENTRY_NULL,
};

static GtkWindow *
get_main_window (gpointer application)
{
  for (GList *window = gtk_application_get_windows (application); window; window = window->next)
    if (APP_IS_WINDOW (window->data))
      return window->data;
  return NULL;
}

/* Closing, unlike quitting, lets the window remember its state. */
static gboolean
close_window (gpointer application)
{
  if (get_main_window (application))
    gtk_window_close (get_main_window (application));
  return G_SOURCE_CONTINUE;
}

static void
quit (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  close_window (application);
}

static void
show_preferences (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  preferences_show (get_main_window (application), rdg_registry_get_default ());
}

static void
show_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  shortcuts_show (get_main_window (application));
}

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  adw_show_about_window (
      get_main_window (application), "application-name", "Ridgeline", "application-icon", APP_ID, "version",
      RDG_VERSION, "comments",
      _ ("Where does the time go, which kernel matters, what limits it, and did your change help?"),
      "developer-name", _ ("The Ridgeline authors"), "translator-credits", _ ("translator-credits"),
      "license-type", GTK_LICENSE_MIT_X11, NULL);
}

static void
apply_color_scheme (GSettings *settings)
{
  g_autofree char *scheme = g_settings_get_string (settings, "color-scheme");

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      g_str_equal (scheme, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                                      : g_str_equal (scheme, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                                      : ADW_COLOR_SCHEME_DEFAULT);
}

static void
apply_dark_colors (AdwStyleManager *manager, GParamSpec *spec, GtkStyleProvider *colors)
{
  if (adw_style_manager_get_dark (manager))
    gtk_style_context_add_provider_for_display (gdk_display_get_default (), colors,
                                                GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
  else
    gtk_style_context_remove_provider_for_display (gdk_display_get_default (), colors);
}

/* Current libadwaita warns of a style-dark.css, and our floor lacks the media queries that replace it. */
static void
follow_dark_style (void)
{
  static GtkCssProvider *colors;

  if (colors)
    return;
  colors = gtk_css_provider_new ();
  gtk_css_provider_load_from_resource (colors, "/org/ridgeline/Ridgeline/dark.css");
  g_signal_connect (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (apply_dark_colors), colors);
  apply_dark_colors (adw_style_manager_get_default (), NULL, GTK_STYLE_PROVIDER (colors));
}

/* GTK reads the icon theme's folders when first asked, which it allows on any thread. */
static void
read_icon_theme (GTask *task, gpointer theme, gpointer data, GCancellable *cancellable)
{
  g_task_return_boolean (task, gtk_icon_theme_has_icon (theme, APP_ID));
}

void
application_prepare (GtkApplication *application)
{
  static const GActionEntry actions[] = { { "quit", quit },
                                          { "preferences", show_preferences },
                                          { "shortcuts", show_shortcuts },
                                          { "about", show_about } };
  g_autoptr (GTask) task =
      g_task_new (gtk_icon_theme_get_for_display (gdk_display_get_default ()), NULL, NULL, NULL);

  g_task_run_in_thread (task, read_icon_theme);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions), application);
  shortcuts_install (application);
  gtk_window_set_default_icon_name (APP_ID);
  g_signal_connect (settings_get (), "changed::color-scheme", G_CALLBACK (apply_color_scheme), NULL);
  apply_color_scheme (settings_get ());
  follow_dark_style ();
  crash_recovery_start ();
}

static RdgOptions *
read_options (GVariantDict *given)
{
  g_autoptr (GVariant) all = g_variant_ref_sink (g_variant_dict_end (given));
  RdgOptions *options = rdg_options_new ();
  GVariantIter iter;
  const char *id = NULL;
  GVariant *value = NULL;

  g_variant_dict_init (given, all);
  g_variant_iter_init (&iter, all);
  while (g_variant_iter_loop (&iter, "{&sv}", &id, &value)) {
    g_autofree const char **values = g_variant_is_of_type (value, G_VARIANT_TYPE_BYTESTRING_ARRAY)
                                         ? g_variant_get_bytestring_array (value, NULL)
                                         : NULL;

    for (const char **text = values ? values : (const char *[]) { "true", NULL }; *text; text++)
      rdg_options_add (options, id, *text);
  }
  return options;
}

static int
on_local_options (GApplication *application, GVariantDict *given)
{
  g_autofree const char **folders = NULL;
  g_autofree const char **filters = NULL;
  g_autoptr (GError) error = NULL;

  if (g_variant_dict_contains (given, "version")) {
    g_print ("ridgeline " RDG_VERSION "\n");
    return 0;
  }
  if (g_variant_dict_contains (given, "no-added-plugins"))
    rdg_registry_forget_added (rdg_registry_get_default ());
  g_variant_dict_lookup (given, "plugins", "^a&ay", &folders);
  for (const char **folder = folders; folder && *folder && !error; folder++)
    rdg_registry_add_folder (rdg_registry_get_default (), *folder, &error);
  g_variant_dict_lookup (given, "filter", "^a&ay", &filters);
  if (!error && filters && filters[1])
    g_set_error_literal (&error, RDG_ERROR, RDG_ERROR_USAGE,
                         _ ("the window has one filter; join the conditions with “and”"));
  if (!error && !gtk_init_check ())
    g_set_error_literal (&error, RDG_ERROR, RDG_ERROR_USAGE,
                         _ ("there is no display to open a window on; ridgeline-cli needs none"));
  if (error)
    g_printerr ("ridgeline: %s\n", error->message);
  return error ? 2 : -1;
}

static int
on_command_line (GtkApplication *application, GApplicationCommandLine *command_line)
{
  g_autoptr (RdgOptions) options = read_options (g_application_command_line_get_options_dict (command_line));

  application_prepare (application);
  g_unix_signal_add (SIGINT, close_window, application);
  g_unix_signal_add (SIGTERM, close_window, application);
  gtk_window_present (
      GTK_WINDOW (app_window_new (application, rdg_options_get_all (options, G_OPTION_REMAINING), options)));
  crash_recovery_ask (get_main_window (application));
  return 0;
}

/* An option that is a preference is a flag too. */
static void
add_plugin_flags (GApplication *application)
{
  g_autoptr (GPtrArray) options = rdg_registry_list_features (rdg_registry_get_default (), "Option");

  for (guint i = 0; i < options->len; i++) {
    RdgFeature *option = options->pdata[i];
    const char *argument = rdg_feature_get_string (option, "Argument");

    if (rdg_feature_lists (option, "Preference", "true"))
      g_application_add_main_option (application, rdg_feature_get_id (option), 0, G_OPTION_FLAG_NONE,
                                     argument ? G_OPTION_ARG_FILENAME_ARRAY : G_OPTION_ARG_NONE,
                                     rdg_feature_get_text (option, "Summary"), argument);
  }
}

GtkApplication *
application_new (void)
{
  GApplication *application = G_APPLICATION (
      adw_application_new (APP_ID, G_APPLICATION_NON_UNIQUE | G_APPLICATION_HANDLES_COMMAND_LINE));

  g_application_add_main_option_entries (application, own_options);
  add_plugin_flags (application);
  g_signal_connect (application, "handle-local-options", G_CALLBACK (on_local_options), NULL);
  g_signal_connect (application, "command-line", G_CALLBACK (on_command_line), NULL);
  return GTK_APPLICATION (application);
}
