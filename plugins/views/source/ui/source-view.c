/* The selection's source beside its machine code, or beside the baseline's source. */

#include "source-view.h"

#include <base/rdg-job.h>
#include <glib/gi18n-lib.h>
#include <io/rdg-json.h>
#include <model/rdg-part.h>
#include <plugin/rdg-module.h>
#include <ui/rdg-empty-state.h>
#include <ui/rdg-widgets.h>

static void source_view_iface_init (RdgViewInterface *iface);
static void ensure_content (SourceView *self);

G_DEFINE_FINAL_TYPE_WITH_CODE (SourceView, source_view, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (RDG_TYPE_VIEW, source_view_iface_init))

static void
on_disassembled (gpointer view, gpointer data)
{
  SourceView *self = view;

  self->is_disassembled = TRUE;
  source_view_show_machine_code (self);
  if (source_view_is_comparing (self))
    return;
  if (!source_view_go_to_origin (self, self->origin, source_view_get_measure (self)))
    source_view_step (self, 0);
  source_view_go_to_wanted (self);
}

static void
say_what_lacks (SourceView *self)
{
  g_autofree char *command = heat_dup_collect_command (self->code->subject);

  rdg_empty_state_show_message (
      RDG_EMPTY_STATE (self->root), _ ("No values by line"),
      command ? _ ("The profile has no counters by address. This command collects them.")
              : _ ("This kind of profile does not say where in the code the time goes."),
      command);
}

static void
on_code_read (gpointer view, gpointer data)
{
  static const RdgJob disassembling = { code_disassemble, on_disassembled, code_unref };
  SourceView *self = view;
  Code *code = data;

  source_view_forget_code (self);
  self->code = code_ref (code);
  self->is_reading = FALSE;
  if (code->leading == RDG_NO_INDEX) {
    say_what_lacks (self);
    return;
  }
  ensure_content (self);
  rdg_empty_state_show_content (RDG_EMPTY_STATE (self->root));
  gtk_widget_set_sensitive (self->content, TRUE);
  source_toolbar_fill_measures (self);
  source_view_show_mode (self);
  source_view_go_to_wanted (self);
  rdg_job_start (&disassembling, &self->loading, self, code_ref (code));
}

static GStrv
list_chosen (SourceView *self)
{
  g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();
  g_autoptr (GList) all = g_list_sort (g_hash_table_get_keys (self->columns.shown), (GCompareFunc) strcmp);

  for (GList *id = all; id; id = id->next)
    if (g_hash_table_lookup (self->columns.shown, id->data))
      g_strv_builder_add (ids, id->data);
  return g_strv_builder_end (ids);
}

void
source_view_reload (SourceView *self)
{
  static const RdgJob reading = { code_read, on_code_read, code_unref };
  RdgSubject *selection = rdg_bus_get_selection (self->bus);
  RdgSubject *baseline = rdg_bus_get_baseline (self->bus);
  const char *folder =
      self->folder ? self->folder : rdg_options_get (rdg_bus_get_options (self->bus), "source-folder");

  rdg_job_cancel (&self->loading);
  g_clear_pointer (&self->wanted, g_free);
  self->is_reading = selection != NULL;
  if (!selection || !self->code) {
    gtk_widget_set_sensitive (self->content, FALSE);
    source_view_forget_code (self);
    rdg_empty_state_check (RDG_EMPTY_STATE (self->root), self->bus, TRUE);
  }
  if (selection)
    rdg_job_start (&reading, &self->loading, self,
                   code_new ((Code) { g_object_ref (selection), baseline ? g_object_ref (baseline) : NULL,
                                      g_object_ref (rdg_bus_get_formatter (self->bus)), g_strdup (folder),
                                      list_chosen (self), self->wants_calls, self->compares_machine_code }));
}

void
source_view_reload_in_place (SourceView *self)
{
  char *place = self->origin.file ? g_strdup_printf ("%s:%u", self->origin.file, self->origin.line) : NULL;

  source_view_reload (self);
  self->wanted = place;
}

static void
source_view_update (RdgView *view, RdgChange changes)
{
  if (changes & (RDG_CHANGE_PROFILE | RDG_CHANGE_RELOAD | RDG_CHANGE_SELECTION | RDG_CHANGE_BASELINE |
                 RDG_CHANGE_FORMATTER) ||
      (changes & RDG_CHANGE_SCOPE && !SOURCE_VIEW (view)->code))
    source_view_reload (SOURCE_VIEW (view));
}

static void
source_view_reveal (RdgView *view, const char *kind, const char *id)
{
  SourceView *self = SOURCE_VIEW (view);

  g_free (self->wanted);
  self->wanted = g_strdup (id);
  if (self->is_reading || !self->code || self->code->leading == RDG_NO_INDEX) {
    self->wants_baseline &= !rdg_bus_get_baseline (self->bus);
    return;
  }
  if (source_view_is_comparing (self)) {
    self->wants_baseline = FALSE;
    source_view_show_mode (self);
  }
  source_view_go_to_wanted (self);
}

static SourceCodePane *
create_pane (SourceView *self, const char *name)
{
  SourceCodePane *pane = source_code_pane_new (name);

  g_signal_connect_object (pane, "moved", G_CALLBACK (source_view_follow_cursor), self, G_CONNECT_SWAPPED);
  return pane;
}

static GtkAdjustment *
get_down (SourceCodePane *pane)
{
  return gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (source_code_pane_get_text (pane)));
}

static void
create_comparison (SourceView *self)
{
  self->side_panes[SIDE_BASELINE] = create_pane (self, _ ("The baseline’s code"));
  self->side_panes[SIDE_CURRENT] = create_pane (self, _ ("This run’s code"));
  self->comparison =
      g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "vexpand", TRUE, "visible", FALSE, NULL);
  for (Side side = 0; side < N_SIDES; side++)
    gtk_box_append (GTK_BOX (self->comparison), GTK_WIDGET (self->side_panes[side]));
  g_object_bind_property (get_down (self->side_panes[SIDE_CURRENT]), "value",
                          get_down (self->side_panes[SIDE_BASELINE]), "value", G_BINDING_BIDIRECTIONAL);
}

static void
ensure_content (SourceView *self)
{
  if (self->paned)
    return;
  self->source_pane = create_pane (self, _ ("Source code"));
  self->machine_pane = create_pane (self, _ ("Machine instructions"));
  self->paned =
      g_object_new (GTK_TYPE_PANED, "start-child", self->source_pane, "end-child", self->machine_pane,
                    "shrink-start-child", FALSE, "shrink-end-child", FALSE, "vexpand", TRUE, NULL);
  self->footer = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class (self->footer, "rdg-footer");
  create_comparison (self);
  gtk_box_append (GTK_BOX (self->content), source_toolbar_new (self));
  gtk_box_append (GTK_BOX (self->content), source_notice_new (self));
  gtk_box_append (GTK_BOX (self->content), GTK_WIDGET (self->paned));
  gtk_box_append (GTK_BOX (self->content), self->comparison);
  gtk_box_append (GTK_BOX (self->content), self->footer);
  gtk_box_append (GTK_BOX (self->content), source_links_new (self));
  gtk_widget_hide (self->notice);
}

/* The panes take 20 ms to make, and most kinds of profile have nothing to show in them. */
static GtkWidget *
source_view_build (RdgView *view, RdgBus *bus)
{
  SourceView *self = SOURCE_VIEW (view);
  RdgProfile *profile = rdg_bus_get_profile (bus);

  self->bus = g_object_ref (bus);
  self->content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  if (profile && rdg_profile_get_n_launches (profile) > 0 &&
      rdg_profile_find_decoding_part (profile, RDG_TYPE_SOURCE_DECODER, &(guint) { 0 }))
    ensure_content (self);
  self->root = g_object_ref_sink (rdg_empty_state_new (self->content, "text-x-generic-symbolic"));
  return self->root;
}

static void
source_view_save_state (RdgView *view, JsonObject *state)
{
  SourceView *self = SOURCE_VIEW (view);
  g_autoptr (GList) ids = g_list_sort (g_hash_table_get_keys (self->columns.shown), (GCompareFunc) strcmp);
  JsonObject *columns = json_object_new ();

  for (GList *id = ids; id; id = id->next)
    json_object_set_boolean_member (columns, id->data,
                                    g_hash_table_lookup (self->columns.shown, id->data) != NULL);
  json_object_set_object_member (state, "columns", columns);
  json_object_set_boolean_member (state, "counts", self->columns.wants_counts);
  json_object_set_boolean_member (state, "call_sites", self->wants_calls);
  json_object_set_boolean_member (state, "machine_code", self->wants_machine_code);
  if (self->folder && g_utf8_validate (self->folder, -1, NULL))
    json_object_set_string_member (state, "folder", self->folder);
}

static void
source_view_restore_state (RdgView *view, JsonObject *state)
{
  SourceView *self = SOURCE_VIEW (view);
  JsonObject *columns = rdg_json_get_object (state, "columns");
  g_autoptr (GList) ids = columns ? json_object_get_members (columns) : NULL;

  for (GList *id = ids; id; id = id->next)
    g_hash_table_insert (self->columns.shown, g_strdup (id->data),
                         GINT_TO_POINTER (rdg_json_get_boolean (columns, id->data, FALSE)));
  self->columns.wants_counts = rdg_json_get_boolean (state, "counts", FALSE);
  self->wants_calls = rdg_json_get_boolean (state, "call_sites", FALSE);
  self->wants_machine_code = rdg_json_get_boolean (state, "machine_code", TRUE);
  if (!self->folder)
    self->folder = g_strdup (rdg_json_get_string (state, "folder"));
}

static void
source_view_finalize (GObject *object)
{
  SourceView *self = SOURCE_VIEW (object);

  rdg_job_cancel (&self->loading);
  if (self->root)
    source_view_forget_code (self);
  g_clear_object (&self->root);
  g_clear_object (&self->bus);
  g_clear_pointer (&self->searches, g_ptr_array_unref);
  g_clear_object (&self->search_settings);
  g_hash_table_unref (self->columns.shown);
  g_array_unref (self->ranked_measures);
  g_array_unref (self->trail);
  g_free (self->folder);
  g_free (self->wanted);
  G_OBJECT_CLASS (source_view_parent_class)->finalize (object);
}

static void
source_view_iface_init (RdgViewInterface *iface)
{
  iface->build = source_view_build;
  iface->update = source_view_update;
  iface->reveal = source_view_reveal;
  iface->save_state = source_view_save_state;
  iface->restore_state = source_view_restore_state;
}

static void
source_view_class_init (SourceViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = source_view_finalize;
}

static void
source_view_init (SourceView *self)
{
  self->wants_machine_code = TRUE;
  self->wants_baseline = TRUE;
  self->columns.shown = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->ranked_measures = g_array_new (FALSE, FALSE, sizeof (guint));
  self->trail = g_array_new (FALSE, FALSE, sizeof (guint));
}

RDG_MODULE (module)
{
  peas_object_module_register_extension_type (module, RDG_TYPE_VIEW, SOURCE_TYPE_VIEW);
}
