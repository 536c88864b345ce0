#include <bus/rdg-bus-history.h>
#include <bus/rdg-bus-private.h>
#include <glib/gi18n.h>
#include <registry/rdg-option-use.h>

#include "focus-guard.h"
#include "menu-names.h"
#include "plugin-problems.h"
#include "settings.h"
#include "strip.h"
#include "welcome.h"
#include "window-private.h"

/* So that a crash or a lost connection costs little of the user's arranging. */
#define REMEMBER_SECONDS 20
#define LONGEST_TOAST 70
#define MOST_MISTAKES_TOLD 3

G_DEFINE_FINAL_TYPE (AppWindow, app_window, ADW_TYPE_APPLICATION_WINDOW)

static void
show_page (AppWindow *self)
{
  GtkStack *pages = GTK_STACK (self->pages);
  gboolean has_profile = rdg_bus_get_open_profiles (self->bus)->len > 0;

  /* While the first file loads, the views are built behind it and the welcome page is not built at all. */
  if (has_profile || (app_opener_is_busy (self->opener) && !self->welcome)) {
    gtk_stack_set_visible_child (pages, self->workbench);
    if (self->welcome)
      gtk_stack_remove (pages, g_steal_pointer (&self->welcome));
  } else if (!self->welcome) {
    self->welcome = welcome_new (rdg_bus_get_registry (self->bus));
    gtk_stack_add_child (pages, self->welcome);
    gtk_stack_set_visible_child (pages, self->welcome);
  }
}

static void
tell_new_problems (AppWindow *self)
{
  g_auto (GStrv) problems = rdg_registry_dup_problems (rdg_bus_get_registry (self->bus));
  g_autoptr (GString) text = g_string_new (NULL);

  for (char **problem = problems; *problem; problem++)
    if (g_hash_table_add (self->told_problems, g_strdup (*problem)))
      g_string_append_printf (text, "%s%s", text->len ? " · " : "", *problem);
  self->shows_mistakes |= text->len > 0;
  if (text->len)
    app_notice_show (self->notice, NOTICE_WARNING, text->str);
}

static void
on_bus_changed (AppWindow *self, RdgChange changes)
{
  window_update_header (self, changes);
  if (changes & RDG_CHANGE_OPEN_PROFILES)
    show_page (self);
  if ((changes & RDG_CHANGE_PROFILE) && !(changes & RDG_CHANGE_RELOAD) && rdg_bus_get_profile (self->bus))
    gtk_widget_grab_focus (GTK_WIDGET (self->dock));
  if (changes & (RDG_CHANGE_PROFILE | RDG_CHANGE_RELOAD))
    tell_new_problems (self);
}

static void
on_said (AppWindow *self, const char *message)
{
  if (g_utf8_strlen (message, -1) > LONGEST_TOAST)
    app_notice_show (self->notice, NOTICE_NEWS, message);
  else
    app_toaster_say (self->toaster, message);
}

static void
on_warned (AppWindow *self, const char *message, gboolean is_failure)
{
  app_notice_show (self->notice, is_failure ? NOTICE_ERROR : NOTICE_WARNING, message);
}

/* Whoever has just saved a pack wants to know at once whether it is right. */
static void
on_plugins_reloaded (gpointer data)
{
  AppWindow *self = data;
  RdgRegistry *registry = rdg_bus_get_registry (self->bus);
  g_autoptr (GPtrArray) plugins = rdg_registry_list_plugins (registry);
  g_autoptr (GString) text = g_string_new (NULL);
  guint count = 0;

  for (guint i = 0; i < plugins->len; i++) {
    RdgPlugin *plugin = plugins->pdata[i];
    g_auto (GStrv) problems =
        rdg_registry_is_enabled (registry, plugin) && !rdg_plugin_get_widgets_for (plugin)
            ? plugin_dup_all_problems (registry, plugin)
            : NULL;

    for (char **problem = problems; problem && *problem; problem++) {
      g_hash_table_add (self->told_problems, g_strdup (*problem));
      if (count++ < MOST_MISTAKES_TOLD)
        g_string_append_printf (text, "%s%s", text->len ? "\n" : "", *problem);
    }
    plugin_shorten_paths (plugin, text);
  }
  if (count > MOST_MISTAKES_TOLD)
    g_string_append_printf (text, " %s", _ ("(The Plugins page of the preferences has more.)"));

  if (count > 0)
    app_notice_show (self->notice, NOTICE_WARNING, text->str);
  else if (self->shows_mistakes)
    app_notice_dismiss (self->notice);
  self->shows_mistakes = count > 0;
  rdg_bus_say (self->bus, _ ("Plugins reloaded"));
}

static void
apply_wording (AppWindow *self)
{
  g_autofree char *terminology = g_settings_get_string (settings_get (), "terminology");

  rdg_bus_set_terminology (self->bus, *terminology ? terminology : NULL);
  rdg_bus_set_raw_units (self->bus, g_settings_get_boolean (settings_get (), "raw-units"));
}

static void
apply_plugin_options (AppWindow *self)
{
  g_autoptr (RdgOptions) options =
      settings_dup_plugin_options (rdg_bus_get_registry (self->bus), self->given);

  rdg_bus_set_options (self->bus, options);
  app_opener_reload_all (self->opener);
}

/* A preference may wait for a file that it suits, but a flag was meant for those that were named with it. */
static void
tell_of_unused_flags (AppWindow *self)
{
  if (app_opener_is_busy (self->opener))
    return;

  g_autoptr (GPtrArray) declared = rdg_registry_list_features (rdg_bus_get_registry (self->bus), "Option");
  GPtrArray *open = rdg_bus_get_open_profiles (self->bus);
  g_autoptr (GError) error = NULL;

  g_signal_handlers_disconnect_by_func (self->opener, tell_of_unused_flags, self);
  for (guint i = 0; i < declared->len && open->len > 0 && !error; i++)
    if (rdg_options_get (self->given, rdg_feature_get_id (declared->pdata[i])))
      rdg_options_check_use (rdg_bus_get_options (self->bus), declared->pdata[i], open, &error);
  if (error)
    app_notice_show (self->notice, NOTICE_ERROR, error->message);
}

static void
follow_settings (AppWindow *self)
{
  GSettings *settings = settings_get ();

  for (const char *const *key = (const char *const[]) { "terminology", "raw-units", NULL }; *key; key++) {
    g_autoptr (GAction) action = g_settings_create_action (settings, *key);
    g_autofree char *signal = g_strconcat ("changed::", *key, NULL);

    g_action_map_add_action (G_ACTION_MAP (self), action);
    g_signal_connect_object (settings, signal, G_CALLBACK (apply_wording), self, G_CONNECT_SWAPPED);
  }
  g_signal_connect_object (settings, "changed::plugin-options", G_CALLBACK (apply_plugin_options), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (rdg_bus_get_registry (self->bus), "changed", G_CALLBACK (apply_plugin_options),
                           self, G_CONNECT_SWAPPED);
  apply_wording (self);
  apply_plugin_options (self);

  gtk_window_set_default_size (GTK_WINDOW (self), g_settings_get_int (settings, "window-width"),
                               g_settings_get_int (settings, "window-height"));
  if (g_settings_get_boolean (settings, "window-maximised"))
    gtk_window_maximize (GTK_WINDOW (self));
}

static gboolean
remember (gpointer data)
{
  app_arrangement_menu_remember (APP_WINDOW (data)->arrangements);
  return G_SOURCE_CONTINUE;
}

static gboolean
app_window_close_request (GtkWindow *window)
{
  int width = 0;
  int height = 0;

  remember (window);
  gtk_window_get_default_size (window, &width, &height);
  g_settings_set_int (settings_get (), "window-width", width);
  g_settings_set_int (settings_get (), "window-height", height);
  g_settings_set_boolean (settings_get (), "window-maximised", gtk_window_is_maximized (window));
  /* They hold this window for its actions, so neither would ever go. */
  app_dock_close_windows (APP_WINDOW (window)->dock);
  return GTK_WINDOW_CLASS (app_window_parent_class)->close_request (window);
}

/* GTK may never free the widget that last had the keyboard, and through it the bus. */
static void
close_profiles (RdgBus *bus)
{
  GPtrArray *open = rdg_bus_get_open_profiles (bus);

  rdg_bus_freeze (bus);
  rdg_bus_set_history (bus, NULL);
  while (open->len > 0)
    rdg_bus_close_profile (bus, open->pdata[open->len - 1]);
  rdg_bus_thaw (bus);
}

static void
app_window_dispose (GObject *object)
{
  AppWindow *self = APP_WINDOW (object);

  g_clear_handle_id (&self->remember_timer, g_source_remove);
  g_clear_pointer (&self->plugin_watch, plugin_watch_free);
  g_signal_handlers_disconnect_by_data (self->bus, self);
  close_profiles (self->bus);
  G_OBJECT_CLASS (app_window_parent_class)->dispose (object);
}

static void
app_window_finalize (GObject *object)
{
  AppWindow *self = APP_WINDOW (object);

  g_hash_table_unref (self->told_problems);
  g_free (self->typed_filter);
  g_clear_object (&self->given);
  g_clear_object (&self->bus);
  G_OBJECT_CLASS (app_window_parent_class)->finalize (object);
}

static void
app_window_class_init (AppWindowClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = app_window_dispose;
  G_OBJECT_CLASS (klass)->finalize = app_window_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = app_window_close_request;
  menu_names_install ();
}

static void
build_content (AppWindow *self)
{
  GtkWidget *column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  self->workbench = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append (GTK_BOX (self->workbench), app_strip_new (self->bus));
  gtk_box_append (GTK_BOX (self->workbench), GTK_WIDGET (self->dock));
  self->pages =
      g_object_new (GTK_TYPE_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE, "vexpand", TRUE, NULL);
  gtk_stack_add_child (GTK_STACK (self->pages), self->workbench);
  self->toaster = app_toaster_new (self->pages);

  gtk_box_append (GTK_BOX (column), window_create_header (self));
  gtk_box_append (GTK_BOX (column), GTK_WIDGET (self->opener));
  gtk_box_append (GTK_BOX (column), GTK_WIDGET (self->notice));
  gtk_box_append (GTK_BOX (column), GTK_WIDGET (self->toaster));
  adw_application_window_set_content (ADW_APPLICATION_WINDOW (self), column);
}

static void
app_window_init (AppWindow *self)
{
  self->bus = rdg_bus_new (rdg_registry_get_default ());
  self->told_problems = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->plugin_watch = plugin_watch_new (rdg_registry_get_default (), on_plugins_reloaded, self);
  self->notice = app_notice_new ();
  self->opener = app_opener_new (self->bus, self->notice);
  self->dock = app_dock_new (self->bus);
  self->arrangements = app_arrangement_menu_new (self->bus, self->dock, self->notice, G_ACTION_MAP (self));
  self->remember_timer = g_timeout_add_seconds (REMEMBER_SECONDS, remember, self);

  window_add_file_actions (self);
  focus_guard_install (GTK_WINDOW (self));
  window_add_plugin_actions (self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "dock", app_dock_get_actions (self->dock));
  build_content (self);
  g_signal_connect_data (self->bus, "changed", G_CALLBACK (on_bus_changed), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_swapped (self->bus, "said", G_CALLBACK (on_said), self);
  g_signal_connect_swapped (self->bus, "warned", G_CALLBACK (on_warned), self);
  g_signal_connect_swapped (self->opener, "busy-changed", G_CALLBACK (show_page), self);
}

AppWindow *
app_window_new (GtkApplication *application, const char *const *paths, RdgOptions *given)
{
  AppWindow *self = g_object_new (APP_TYPE_WINDOW, "application", application, NULL);

  g_set_object (&self->given, given);
  follow_settings (self);
  for (guint i = 0; paths && paths[i]; i++)
    app_opener_open (self->opener, paths[i], i == 0 ? OPEN_AS_CURRENT : OPEN_BESIDE);
  for (const char *const *lender = rdg_options_get_all (given, "with"); paths && *paths && *lender; lender++)
    app_opener_join (self->opener, paths[0], *lender);
  if (rdg_options_get (given, "sample"))
    g_action_group_activate_action (G_ACTION_GROUP (self), "open-sample", NULL);
  for (const char *const *baseline = rdg_options_get_all (given, "baseline"); *baseline; baseline++)
    app_opener_open (self->opener, *baseline, OPEN_AS_BASELINE);
  if (app_opener_is_busy (self->opener))
    g_signal_connect_swapped (self->opener, "busy-changed", G_CALLBACK (tell_of_unused_flags), self);
  if (rdg_options_get (given, "filter"))
    rdg_bus_set_filter (self->bus, rdg_options_get (given, "filter"));

  app_arrangement_menu_begin (self->arrangements, rdg_options_get (given, "arrangement"));
  window_update_header (self, RDG_CHANGE_ALL);
  show_page (self);
  tell_new_problems (self);
  return self;
}

RdgBus *
app_window_get_bus (AppWindow *self)
{
  return self->bus;
}

AppOpener *
app_window_get_opener (AppWindow *self)
{
  return self->opener;
}
