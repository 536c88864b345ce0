/* The rules are kept as a pack among the user's plugins, so the command line follows them too. */

#include <base/rdg-paths.h>
#include <glib/gi18n.h>
#include <io/rdg-json.h>
#include <io/rdg-output.h>
#include <pack/rdg-pack.h>
#include <ui/rdg-widgets.h>

#include "preferences.h"

#define PLUGIN_ID "my-names"

#define APP_TYPE_RENAMES (app_renames_get_type ())
G_DECLARE_FINAL_TYPE (AppRenames, app_renames, APP, RENAMES, AdwPreferencesGroup)

struct _AppRenames {
  AdwPreferencesGroup parent_instance;

  RdgRegistry *registry;
  char *folder;
  char *path;
  GtkWidget *rules;
  GtkWidget *pattern;
  GtkWidget *name;
  GtkWidget *problem;
};

G_DEFINE_FINAL_TYPE (AppRenames, app_renames, ADW_TYPE_PREFERENCES_GROUP)

static void show_rules (AppRenames *self);

/* Read anew for each change, since another window or an editor may have written it. */
static JsonNode *
load_pack (AppRenames *self, GError **error)
{
  g_autoptr (JsonNode) root = g_file_test (self->path, G_FILE_TEST_EXISTS)
                                  ? rdg_json_load (self->path, error)
                                  : rdg_json_parse ("{\"version\": 1, \"renames\": []}", -1, error);

  if (!root)
    return NULL;

  JsonNode *rules = rdg_json_get_node (rdg_json_as_object (root), "renames");
  if (rdg_json_check_version (root, RDG_PACK_VERSION, error) &&
      ((rules && JSON_NODE_HOLDS_ARRAY (rules)) ||
       rdg_fail (error, RDG_ERROR_PLUGIN, _ ("“renames” is not a list"))))
    return g_steal_pointer (&root);
  g_prefix_error (error, "%s: ", self->path);
  return NULL;
}

static JsonArray *
get_rules (JsonNode *pack)
{
  return json_object_get_array_member (json_node_get_object (pack), "renames");
}

static gboolean
save_pack (AppRenames *self, JsonNode *pack, GError **error)
{
  g_autofree char *manifest =
      g_strdup_printf ("[Plugin]\nModule=" PLUGIN_ID "\nName=%s\n"
                       "X-Ridgeline-Interface=1\nX-Ridgeline-Managed=true\nX-Ridgeline-Packs=pack.json\n",
                       N_ ("My short names"));
  g_autofree char *path = g_build_filename (self->folder, PLUGIN_ID ".plugin", NULL);

  return rdg_json_save (pack, self->path, error) &&
         (g_file_test (path, G_FILE_TEST_EXISTS) || rdg_write_file (path, manifest, -1, error)) &&
         rdg_registry_add_folder (self->registry, self->folder, error);
}

static void
show_problem (AppRenames *self, const GError *error)
{
  rdg_label_update (self->problem, error ? error->message : NULL);
  gtk_widget_set_visible (self->problem, error != NULL);
}

/* A rule's id is its pattern. A NULL @name only removes it. */
static gboolean
set_rule (AppRenames *self, const char *pattern, const char *name, GError **error)
{
  g_autoptr (JsonNode) pack = load_pack (self, error);

  if (!pack)
    return FALSE;

  JsonArray *rules = get_rules (pack);
  for (guint i = json_array_get_length (rules); i-- > 0;)
    if (g_strcmp0 (rdg_json_get_string (rdg_json_as_object (json_array_get_element (rules, i)), "pattern"),
                   pattern) == 0)
      json_array_remove_element (rules, i);
  if (name) {
    JsonObject *rule = json_object_new ();

    json_object_set_string_member (rule, "id", pattern);
    json_object_set_string_member (rule, "pattern", pattern);
    json_object_set_string_member (rule, "name", name);
    json_array_add_object_element (rules, rule);
  }
  if (!save_pack (self, pack, error))
    return FALSE;
  show_rules (self);
  return TRUE;
}

static void
on_add (AppRenames *self)
{
  const char *pattern = gtk_editable_get_text (GTK_EDITABLE (self->pattern));
  const char *name = gtk_editable_get_text (GTK_EDITABLE (self->name));
  g_autoptr (GError) error = NULL;
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, &error);

  if (regex && (!*pattern || !*name))
    g_set_error_literal (&error, RDG_ERROR, RDG_ERROR_USAGE, _ ("A rule needs a pattern and a name."));
  if (!error && g_regex_check_replacement (name, NULL, &error) && set_rule (self, pattern, name, &error)) {
    gtk_editable_set_text (GTK_EDITABLE (self->pattern), "");
    gtk_editable_set_text (GTK_EDITABLE (self->name), "");
  }
  show_problem (self, error);
}

static void
on_remove (GtkWidget *button, AppRenames *self)
{
  AdwActionRow *row = ADW_ACTION_ROW (gtk_widget_get_ancestor (button, ADW_TYPE_ACTION_ROW));
  g_autofree char *pattern = g_strdup (adw_action_row_get_subtitle (row));
  g_autoptr (GError) error = NULL;

  gtk_widget_grab_focus (self->pattern);
  set_rule (self, pattern, NULL, &error);
  show_problem (self, error);
}

static void
show_rules (AppRenames *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) pack = load_pack (self, &error);

  for (GtkWidget *row; (row = gtk_widget_get_first_child (self->rules));)
    gtk_list_box_remove (GTK_LIST_BOX (self->rules), row);
  for (guint i = 0; pack && i < json_array_get_length (get_rules (pack)); i++) {
    JsonObject *rule = rdg_json_as_object (json_array_get_element (get_rules (pack), i));

    if (!rdg_json_get_string (rule, "pattern") || !rdg_json_get_string (rule, "name"))
      continue;

    GtkWidget *row = preferences_create_row (ADW_TYPE_ACTION_ROW, rdg_json_get_string (rule, "name"),
                                             rdg_json_get_string (rule, "pattern"));
    GtkWidget *remove = rdg_icon_button_new ("user-trash-symbolic", _ ("Remove the Rule"), NULL);
    g_signal_connect (remove, "clicked", G_CALLBACK (on_remove), self);
    adw_action_row_add_suffix (ADW_ACTION_ROW (row), remove);
    gtk_list_box_append (GTK_LIST_BOX (self->rules), row);
  }
  gtk_widget_set_visible (self->rules, gtk_widget_get_first_child (self->rules) != NULL);
  show_problem (self, error);
}

static GtkWidget *
add_entry (AppRenames *self, GtkWidget *box, const char *name)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", name, "hexpand", TRUE, NULL);

  rdg_widget_set_name_for_all (entry, name);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (on_add), self);
  gtk_box_append (GTK_BOX (box), entry);
  return entry;
}

static void
app_renames_finalize (GObject *object)
{
  g_free (APP_RENAMES (object)->folder);
  g_free (APP_RENAMES (object)->path);
  G_OBJECT_CLASS (app_renames_parent_class)->finalize (object);
}

static void
app_renames_class_init (AppRenamesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = app_renames_finalize;
}

static void
app_renames_init (AppRenames *self)
{
  g_autofree char *plugins = rdg_dup_user_dir ("plugins");
  GtkWidget *column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *form = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *add = gtk_button_new_with_mnemonic (_ ("_Add"));

  self->folder = g_build_filename (plugins, PLUGIN_ID, NULL);
  self->path = g_build_filename (self->folder, "pack.json", NULL);
  self->rules = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  self->pattern = add_entry (self, form, _ ("Pattern"));
  self->name = add_entry (self, form, _ ("Short name"));
  self->problem = rdg_label_new (NULL, "error");
  g_signal_connect_swapped (add, "clicked", G_CALLBACK (on_add), self);
  gtk_widget_add_css_class (self->rules, "boxed-list");
  gtk_box_append (GTK_BOX (form), add);
  gtk_box_append (GTK_BOX (column), self->rules);
  gtk_box_append (GTK_BOX (column), form);
  gtk_box_append (GTK_BOX (column), self->problem);
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (self), column);
  show_rules (self);
}

AdwPreferencesGroup *
preferences_create_renames (RdgRegistry *registry)
{
  const char *description = _ (
      "A kernel whose name matches the regular expression gets the short name, in which \\1 stands for the "
      "first group.");
  AppRenames *self =
      g_object_new (APP_TYPE_RENAMES, "description", description, "title", _ ("Short Names"), NULL);

  self->registry = registry;
  return ADW_PREFERENCES_GROUP (self);
}
