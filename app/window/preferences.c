#include "preferences.h"

#include <glib/gi18n.h>
#include <ui/rdg-widgets.h>

#include "settings.h"

static const char *const schemes[] = { "system", "light", "dark", NULL };

GtkWidget *
preferences_create_row (GType type, const char *title, const char *subtitle)
{
  GtkWidget *row = g_object_new (type, "use-markup", FALSE, NULL);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title);
  if (subtitle && ADW_IS_ACTION_ROW (row))
    adw_action_row_set_subtitle (ADW_ACTION_ROW (row), subtitle);
  else
    rdg_widget_set_tooltip (row, subtitle);
  return row;
}

GtkWidget *
preferences_add_switch (GtkWidget *row)
{
  GtkWidget *toggle = g_object_new (GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);

  adw_action_row_add_suffix (ADW_ACTION_ROW (row), toggle);
  adw_action_row_set_activatable_widget (ADW_ACTION_ROW (row), toggle);
  return toggle;
}

static void
set_choices (GtkWidget *row, const char *const *labels, const char *const *values, const char *chosen)
{
  g_autoptr (GtkStringList) model = gtk_string_list_new (labels);

  adw_combo_row_set_model (ADW_COMBO_ROW (row), G_LIST_MODEL (model));
  for (guint i = 0; values[i]; i++)
    if (g_str_equal (values[i], chosen))
      adw_combo_row_set_selected (ADW_COMBO_ROW (row), i);
}

static void
on_scheme_chosen (AdwComboRow *row)
{
  g_settings_set_string (settings_get (), "color-scheme", schemes[adw_combo_row_get_selected (row)]);
}

static AdwPreferencesGroup *
create_appearance (void)
{
  AdwPreferencesGroup *group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ ("Appearance"), NULL);
  GtkWidget *scheme = preferences_create_row (ADW_TYPE_COMBO_ROW, _ ("Colours"), NULL);
  GtkWidget *units = preferences_create_row (ADW_TYPE_ACTION_ROW, _ ("Raw units"),
                                             _ ("Nanoseconds and bytes, with all their digits"));
  g_autofree char *chosen = g_settings_get_string (settings_get (), "color-scheme");

  set_choices (scheme, (const char *[]) { _ ("As the desktop"), _ ("Light"), _ ("Dark"), NULL }, schemes,
               chosen);
  g_signal_connect (scheme, "notify::selected", G_CALLBACK (on_scheme_chosen), NULL);
  g_settings_bind (settings_get (), "raw-units", preferences_add_switch (units), "active",
                   G_SETTINGS_BIND_DEFAULT);
  adw_preferences_group_add (group, scheme);
  adw_preferences_group_add (group, units);
  return group;
}

static void
on_option_switched (GtkSwitch *toggle, GParamSpec *spec, RdgFeature *option)
{
  settings_set_plugin_option (rdg_feature_get_id (option), gtk_switch_get_active (toggle) ? "true" : "");
}

static void
on_option_chosen (AdwComboRow *row, GParamSpec *spec, RdgFeature *option)
{
  settings_set_plugin_option (rdg_feature_get_id (option),
                              gtk_string_object_get_string (adw_combo_row_get_selected_item (row)));
}

static void
on_option_typed (GtkEditable *row, RdgFeature *option)
{
  settings_set_plugin_option (rdg_feature_get_id (option), gtk_editable_get_text (row));
}

static void
on_option_path_chosen (GtkWidget *row, const char *path, gpointer option)
{
  g_autofree char *text = g_filename_display_name (path);

  gtk_editable_set_text (GTK_EDITABLE (row), text);
  on_option_typed (GTK_EDITABLE (row), option);
}

static void
on_browse (GtkWidget *button, RdgFeature *option)
{
  GtkWidget *row = gtk_widget_get_ancestor (button, ADW_TYPE_ENTRY_ROW);

  rdg_choose_file (row,
                   rdg_feature_lists (option, "Argument", "DIR") ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER
                                                                 : GTK_FILE_CHOOSER_ACTION_OPEN,
                   adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row)), NULL, on_option_path_chosen,
                   option);
}

static void
fill_entry_row (GtkWidget *row, RdgFeature *option, const char *value)
{
  gtk_editable_set_text (GTK_EDITABLE (row), value);
  adw_entry_row_set_show_apply_button (ADW_ENTRY_ROW (row), TRUE);
  g_signal_connect (row, "apply", G_CALLBACK (on_option_typed), option);
  if (rdg_feature_lists (option, "Argument", "DIR") || rdg_feature_lists (option, "Argument", "FILE")) {
    GtkWidget *browse = rdg_icon_button_new ("folder-open-symbolic", _ ("Choose…"), NULL);

    g_signal_connect (browse, "clicked", G_CALLBACK (on_browse), option);
    adw_entry_row_add_suffix (ADW_ENTRY_ROW (row), browse);
  }
}

static GtkWidget *
create_option_row (RdgFeature *option)
{
  const char *title = rdg_feature_get_text (option, "Title");
  const char *argument = rdg_feature_get_string (option, "Argument");
  GType type = !argument                ? ADW_TYPE_ACTION_ROW
               : strchr (argument, '|') ? ADW_TYPE_COMBO_ROW
                                        : ADW_TYPE_ENTRY_ROW;
  GtkWidget *row = preferences_create_row (type, title ? title : rdg_feature_get_id (option),
                                           rdg_feature_get_text (option, "Summary"));
  g_autofree char *value = settings_dup_plugin_option (rdg_feature_get_id (option));

  if (!argument) {
    GtkWidget *toggle = preferences_add_switch (row);

    gtk_switch_set_active (GTK_SWITCH (toggle), *value != '\0');
    g_signal_connect (toggle, "notify::active", G_CALLBACK (on_option_switched), option);
  } else if (type == ADW_TYPE_COMBO_ROW) {
    g_auto (GStrv) choices = g_strsplit (argument, "|", -1);

    set_choices (row, (const char *const *) choices, (const char *const *) choices, value);
    g_signal_connect (row, "notify::selected", G_CALLBACK (on_option_chosen), option);
  } else {
    fill_entry_row (row, option, value);
  }
  return row;
}

static void
add_plugin_options (AdwPreferencesPage *page, RdgRegistry *registry)
{
  g_autoptr (GPtrArray) options = rdg_registry_list_features (registry, "Option");
  AdwPreferencesGroup *group = NULL;
  RdgPlugin *owner = NULL;

  for (guint i = 0; i < options->len; i++) {
    if (!rdg_feature_lists (options->pdata[i], "Preference", "true"))
      continue;
    if (rdg_feature_get_plugin (options->pdata[i]) != owner) {
      g_autofree char *title =
          g_markup_escape_text (rdg_plugin_get_name (owner = rdg_feature_get_plugin (options->pdata[i])), -1);

      group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);
      adw_preferences_page_add (page, group);
    }
    adw_preferences_group_add (group, create_option_row (options->pdata[i]));
  }
}

void
preferences_show (GtkWindow *parent, RdgRegistry *registry)
{
  AdwPreferencesWindow *window =
      g_object_new (ADW_TYPE_PREFERENCES_WINDOW, "application", gtk_window_get_application (parent),
                    "transient-for", parent, "destroy-with-parent", TRUE, "search-enabled", FALSE, NULL);
  AdwPreferencesPage *general = g_object_new (ADW_TYPE_PREFERENCES_PAGE, "title", _ ("General"), "icon-name",
                                              "preferences-system-symbolic", NULL);

  adw_preferences_page_add (general, create_appearance ());
  adw_preferences_page_add (general, preferences_create_renames (registry));
  add_plugin_options (general, registry);
  adw_preferences_window_add (window, general);
  adw_preferences_window_add (window, preferences_create_plugins (registry));
  gtk_window_present (GTK_WINDOW (window));
}
