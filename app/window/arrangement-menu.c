#include "arrangement-menu.h"

#include <glib/gi18n.h>
#include <ui/rdg-widgets.h>

#include "dialogs.h"
#include "dock/arrangements.h"
#include "header-button.h"
#include "settings.h"

struct _AppArrangementMenu {
  AdwBin parent_instance;

  RdgBus *bus;
  AppDock *dock;
  AppNotice *notice;
  GActionMap *actions;
  GtkWidget *button;

  GPtrArray *arrangements;
  char *current; /* an id */

  /* Other windows store arrangements too, so this one writes only what it has changed itself. */
  JsonNode *saved; /* the current one's document, as this window last saw it */
  JsonNode *kept;  /* the layout, as it was last shown or stored */
};

G_DEFINE_FINAL_TYPE (AppArrangementMenu, app_arrangement_menu, ADW_TYPE_BIN)

static const Arrangement *
get_current (AppArrangementMenu *self)
{
  return arrangements_find (self->arrangements, self->current);
}

static void
list_again (AppArrangementMenu *self)
{
  g_clear_pointer (&self->arrangements, g_ptr_array_unref);
  self->arrangements = arrangements_list (rdg_bus_get_registry (self->bus));
}

static gboolean
check (AppArrangementMenu *self, const GError *error)
{
  if (error)
    app_notice_show (self->notice, NOTICE_ERROR, error->message);
  return !error;
}

static void
become_current (AppArrangementMenu *self, const char *id)
{
  g_autofree char *former G_GNUC_UNUSED = self->current;

  self->current = g_strdup (id);
  const Arrangement *current = get_current (self);
  if (!current)
    return;

  guint index = 0;
  g_ptr_array_find (self->arrangements, current, &index);
  header_button_set_text (self->button, current->title);
  g_settings_set_string (settings_get (), "arrangement", current->id);
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, "arrangement")),
                             g_variant_new_uint32 (index + 1));
  for (const char *const *name =
           (const char *const[]){ "save-arrangement", "rename-arrangement", "delete-arrangement", NULL };
       *name; name++)
    g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, *name)),
                                 current->is_users);
}

static void
note_stored (AppArrangementMenu *self)
{
  const Arrangement *current = get_current (self);

  g_clear_pointer (&self->saved, json_node_unref);
  g_clear_pointer (&self->kept, json_node_unref);
  self->saved = current && current->is_users ? arrangement_load (current, FALSE, NULL) : NULL;
  self->kept = layout_to_json (app_dock_get_layout (self->dock));
}

static gboolean
was_saved_elsewhere (AppArrangementMenu *self)
{
  g_autoptr (JsonNode) saved = get_current (self) ? arrangement_load (get_current (self), FALSE, NULL) : NULL;

  return saved && self->saved && !json_node_equal (saved, self->saved);
}

static gboolean
show (AppArrangementMenu *self, const Arrangement *arrangement, gboolean with_changes, GError **error)
{
  g_autoptr (JsonNode) document = arrangement_load (arrangement, with_changes, error);

  if (!document)
    return FALSE;
  app_dock_set_layout (self->dock, layout_from_json (document, NULL));
  become_current (self, arrangement->id);
  note_stored (self);
  return TRUE;
}

static void
keep_changes (AppArrangementMenu *self)
{
  g_autoptr (JsonNode) layout = layout_to_json (app_dock_get_layout (self->dock));
  g_autoptr (GError) error = NULL;

  if (!get_current (self) || (self->kept && json_node_equal (layout, self->kept)))
    return;
  if (arrangement_keep_changes (get_current (self), layout, &error)) {
    g_clear_pointer (&self->kept, json_node_unref);
    self->kept = g_steal_pointer (&layout);
  }
  check (self, error);
}

void
app_arrangement_menu_switch (AppArrangementMenu *self, const char *name)
{
  g_autofree char *wanted = g_strdup (name);
  g_autoptr (GError) error = NULL;

  keep_changes (self);
  if (!arrangements_find (self->arrangements, wanted))
    list_again (self);

  const Arrangement *arrangement = arrangements_find (self->arrangements, wanted);
  if (arrangement && show (self, arrangement, TRUE, &error))
    return;
  if (wanted) {
    g_autofree char *text =
        error
            ? g_strdup_printf (_ ("%s. The file is left as it is, and the default is shown."), error->message)
            : g_strdup_printf (_ ("There is no arrangement “%s”, so the default is shown."), wanted);

    app_notice_show (self->notice, NOTICE_WARNING, text);
  }
  if (arrangement && show (self, arrangement, FALSE, NULL))
    return;
  if (self->arrangements->len > 0 && !show (self, self->arrangements->pdata[0], TRUE, NULL))
    show (self, self->arrangements->pdata[0], FALSE, NULL);
}

void
app_arrangement_menu_remember (AppArrangementMenu *self)
{
  keep_changes (self);
  app_dock_remember_views (self->dock);
}

static void
switch_by_number (GSimpleAction *action, GVariant *number, gpointer data)
{
  AppArrangementMenu *self = data;
  guint index = g_variant_get_uint32 (number) - 1;

  if (index < self->arrangements->len)
    app_arrangement_menu_switch (self, ((Arrangement *) self->arrangements->pdata[index])->id);
}

static JsonNode *
describe (AppArrangementMenu *self)
{
  JsonNode *document = layout_to_json (app_dock_get_layout (self->dock));

  json_object_set_object_member (json_node_get_object (document), "views",
                                 app_dock_dup_view_states (self->dock));
  return document;
}

static gboolean
store (AppArrangementMenu *self, const char *name, JsonNode *document, gboolean replaces)
{
  g_autoptr (GError) error = NULL;

  arrangements_save (rdg_bus_get_registry (self->bus), name, document, replaces, &error);
  list_again (self);
  return check (self, error);
}

static void
save_as_named (GtkWidget *owner, const char *name)
{
  AppArrangementMenu *self = APP_ARRANGEMENT_MENU (owner);
  g_autoptr (JsonNode) document = describe (self);
  gboolean replaces = g_strcmp0 (name, self->current) == 0;

  if (replaces && was_saved_elsewhere (self)) {
    g_autofree char *text =
        g_strdup_printf (_ ("Another window has saved “%s” meanwhile. Save this arrangement under another "
                            "name, or reset it to get that one."),
                         name);

    app_notice_show (self->notice, NOTICE_WARNING, text);
  } else if (store (self, name, document, replaces)) {
    become_current (self, name);
    note_stored (self);
    rdg_bus_say (self->bus, _ ("Saved the arrangement"));
  }
}

static void
save (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  save_as_named (data, APP_ARRANGEMENT_MENU (data)->current);
}

static void
save_as (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  ask_for_name (data, _ ("Save Arrangement"), "", _ ("_Save"), save_as_named);
}

static void
rename_to (GtkWidget *owner, const char *name)
{
  AppArrangementMenu *self = APP_ARRANGEMENT_MENU (owner);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) document =
      get_current (self) ? arrangement_load (get_current (self), FALSE, &error) : NULL;

  if (document && !g_str_equal (name, self->current) && store (self, name, document, FALSE)) {
    if (get_current (self))
      arrangement_delete (get_current (self), &error);
    list_again (self);
    become_current (self, name);
    /* Unsaved changes go along to the new name. */
    g_clear_pointer (&self->kept, json_node_unref);
  }
  check (self, error);
}

static void
ask_to_rename (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  ask_for_name (data, _ ("Rename Arrangement"), APP_ARRANGEMENT_MENU (data)->current, _ ("_Rename"),
                rename_to);
}

static void
delete_current (GtkWidget *owner, const char *unused)
{
  AppArrangementMenu *self = APP_ARRANGEMENT_MENU (owner);
  g_autoptr (GError) error = NULL;

  if (get_current (self) && arrangement_delete (get_current (self), &error)) {
    list_again (self);
    app_arrangement_menu_switch (self, NULL);
  }
  check (self, error);
}

static void
ask_to_delete (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  ask_to_destroy (data, _ ("Delete Arrangement?"), APP_ARRANGEMENT_MENU (data)->current, _ ("_Delete"),
                  delete_current);
}

static void
reset (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AppArrangementMenu *self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) document =
      get_current (self) ? arrangement_load (get_current (self), FALSE, &error) : NULL;

  if (check (self, error) && document) {
    arrangement_drop_changes (self->current);
    app_dock_set_layout (self->dock, layout_from_json (document, NULL));
    app_dock_set_view_states (self->dock, rdg_json_get_object (json_node_get_object (document), "views"));
    note_stored (self);
  }
}

static void
import_from (GtkWidget *owner, const char *path, gpointer unused)
{
  AppArrangementMenu *self = APP_ARRANGEMENT_MENU (owner);
  g_autofree char *stem = g_filename_display_basename (path);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) document = arrangement_load (&(Arrangement){ .path = (char *) path }, FALSE, &error);

  if (!check (self, error))
    return;
  if (g_str_has_suffix (stem, ".json"))
    stem[strlen (stem) - strlen (".json")] = '\0';

  g_autofree char *name = g_strdup (stem);
  list_again (self);
  for (guint copy = 2; arrangements_find (self->arrangements, name); copy++) {
    g_free (name);
    name = g_strdup_printf ("%s %u", stem, copy);
  }
  if (store (self, name, document, FALSE)) {
    app_arrangement_menu_switch (self, name);
    reset (NULL, NULL, self);
  }
}

static void
export_to (GtkWidget *owner, const char *path, gpointer unused)
{
  g_autoptr (JsonNode) document = describe (APP_ARRANGEMENT_MENU (owner));
  g_autoptr (GError) error = NULL;

  rdg_json_save (document, path, &error);
  check (APP_ARRANGEMENT_MENU (owner), error);
}

static void
choose_import (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  rdg_choose_file (data, GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Import Arrangement"), NULL, import_from, NULL);
}

static void
choose_export (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autofree char *name = g_strconcat (APP_ARRANGEMENT_MENU (data)->current, ".json", NULL);

  rdg_choose_file (data, GTK_FILE_CHOOSER_ACTION_SAVE, _ ("Export Arrangement"), name, export_to, NULL);
}

static GMenuModel *
create_view_menu (AppArrangementMenu *self)
{
  g_autoptr (GPtrArray) views = rdg_registry_list_features (rdg_bus_get_registry (self->bus), "View");
  GMenu *menu = g_menu_new ();

  for (guint i = 0; i < views->len; i++) {
    const char *id = rdg_feature_get_id (views->pdata[i]);
    g_autofree char *title = rdg_formatter_dup_text (rdg_bus_get_formatter (self->bus),
                                                     rdg_feature_get_text (views->pdata[i], "Title"));

    rdg_menu_append_text (menu, title ? title : id, "dock.show", g_variant_new_string (id));
  }
  return G_MENU_MODEL (menu);
}

static void
fill_menu (GtkMenuButton *button, gpointer data)
{
  AppArrangementMenu *self = data;
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) choices = g_menu_new ();
  g_autoptr (GMenu) commands = g_menu_new ();
  g_autoptr (GMenuModel) views = create_view_menu (self);

  list_again (self);
  become_current (self, self->current);
  for (guint i = 0; i < self->arrangements->len; i++)
    rdg_menu_append_text (choices, ((Arrangement *) self->arrangements->pdata[i])->title, "win.arrangement",
                          g_variant_new_uint32 (i + 1));
  g_menu_append (commands, _ ("_Reset"), "win.reset-arrangement");
  g_menu_append (commands, _ ("_Save"), "win.save-arrangement");
  g_menu_append (commands, _ ("Save _As…"), "win.save-arrangement-as");
  g_menu_append (commands, _ ("Re_name…"), "win.rename-arrangement");
  g_menu_append (commands, _ ("_Delete…"), "win.delete-arrangement");
  g_menu_append (commands, _ ("_Import…"), "win.import-arrangement");
  g_menu_append (commands, _ ("_Export…"), "win.export-arrangement");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (choices));
  g_menu_append_submenu (menu, _ ("Open a _View"), views);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (commands));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
app_arrangement_menu_finalize (GObject *object)
{
  AppArrangementMenu *self = APP_ARRANGEMENT_MENU (object);

  g_ptr_array_unref (self->arrangements);
  g_free (self->current);
  g_clear_pointer (&self->saved, json_node_unref);
  g_clear_pointer (&self->kept, json_node_unref);
  G_OBJECT_CLASS (app_arrangement_menu_parent_class)->finalize (object);
}

static void
app_arrangement_menu_class_init (AppArrangementMenuClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = app_arrangement_menu_finalize;
}

static void
app_arrangement_menu_init (AppArrangementMenu *self)
{
  self->button = header_button_new (_ ("Arrangements and Views"), fill_menu, self);
  adw_bin_set_child (ADW_BIN (self), self->button);
}

AppArrangementMenu *
app_arrangement_menu_new (RdgBus *bus, AppDock *dock, AppNotice *notice, GActionMap *actions)
{
  static const GActionEntry entries[] = {
    { "arrangement", switch_by_number, "u", "uint32 0" },
    { "reset-arrangement", reset },
    { "save-arrangement", save },
    { "save-arrangement-as", save_as },
    { "rename-arrangement", ask_to_rename },
    { "delete-arrangement", ask_to_delete },
    { "import-arrangement", choose_import },
    { "export-arrangement", choose_export },
  };
  AppArrangementMenu *self = g_object_new (APP_TYPE_ARRANGEMENT_MENU, NULL);

  self->bus = bus;
  self->dock = dock;
  self->notice = notice;
  self->actions = actions;
  list_again (self);
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  return self;
}
