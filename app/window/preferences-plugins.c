/* The page that lists the plugins with their problems, and turns them on and off. */

#include <base/rdg-paths.h>
#include <glib/gi18n.h>

#include "plugin-problems.h"
#include "preferences.h"
#include "settings.h"

#define MOST_PROBLEMS 8

static void
on_switched (GtkSwitch *toggle, GParamSpec *spec, RdgPlugin *plugin)
{
  settings_set_plugin_enabled (rdg_plugin_get_id (plugin), gtk_switch_get_active (toggle));
}

/* The folder is named once, and the problems go by their file's name in it. */
static char *
dup_subtitle (RdgPlugin *plugin, GStrv problems)
{
  g_autofree char *name = g_filename_display_name (rdg_plugin_get_folder (plugin));
  g_autofree char *folder = g_strconcat (name, "/", NULL);
  GString *text = g_string_new (NULL);

  for (guint i = 0; problems[i] && i <= MOST_PROBLEMS; i++)
    g_string_append_printf (text, "\n• %s", i < MOST_PROBLEMS ? problems[i] : "…");
  g_string_replace (text, folder, "", 0);
  if (*problems || !rdg_plugin_is_built_in (plugin))
    g_string_prepend (g_string_prepend (text, name), *rdg_plugin_get_description (plugin) ? "\n" : "");
  return g_string_free (g_string_prepend (text, rdg_plugin_get_description (plugin)), FALSE);
}

static GtkWidget *
create_row (RdgRegistry *registry, RdgPlugin *plugin)
{
  g_auto (GStrv) problems = plugin_dup_all_problems (registry, plugin);
  g_autofree char *subtitle = dup_subtitle (plugin, problems);
  GtkWidget *row = preferences_create_row (ADW_TYPE_ACTION_ROW, rdg_plugin_get_name (plugin), subtitle);
  GtkWidget *toggle = preferences_add_switch (row);

  gtk_switch_set_active (GTK_SWITCH (toggle), rdg_registry_is_enabled (registry, plugin));
  if (*problems)
    adw_action_row_add_prefix (ADW_ACTION_ROW (row),
                               g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-warning-symbolic",
                                             "css-classes", (const char *[]) { "warning", NULL }, NULL));
  g_signal_connect (toggle, "notify::active", G_CALLBACK (on_switched), plugin);
  return row;
}

AdwPreferencesPage *
preferences_create_plugins (RdgRegistry *registry)
{
  g_autoptr (GPtrArray) plugins = rdg_registry_list_plugins (registry);
  g_autofree char *folder = rdg_dup_user_dir ("plugins");
  g_autofree char *name = g_filename_display_name (folder);
  g_autofree char *description = g_markup_printf_escaped (_ ("Your own go in %s"), name);
  AdwPreferencesPage *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, "title", _ ("Plugins"), "icon-name",
                                           "application-x-addon-symbolic", NULL);
  AdwPreferencesGroup *added =
      g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ ("Added"), "description", description, NULL);
  AdwPreferencesGroup *built_in = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ ("Built In"), NULL);

  for (guint i = 0; i < plugins->len; i++)
    if (!rdg_plugin_get_widgets_for (plugins->pdata[i]))
      adw_preferences_group_add (rdg_plugin_is_built_in (plugins->pdata[i]) ? built_in : added,
                                 create_row (registry, plugins->pdata[i]));
  adw_preferences_page_add (page, added);
  adw_preferences_page_add (page, built_in);
  return page;
}
