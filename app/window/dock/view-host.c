#include "view-host.h"

#include <base/rdg-job-private.h>
#include <bus/rdg-bus-private.h>
#include <glib/gi18n.h>
#include <io/rdg-json.h>
#include <ridgeline.h>
#include <ui/rdg-page-bin.h>
#include <ui/rdg-view.h>

#include "stored-file.h"
#include "view-guard.h"

#define STATE_VERSION 1

struct _AppViewHost {
  AdwBin parent_instance;

  RdgFeature *feature;
  RdgBus *bus;
  RdgView *view;
  GtkWidget *content;
  AppViewGuard *guard; /* NULL for a built-in view that could be built */
  GtkWidget *tab;      /* made once, since GTK 4.8 never frees a notebook's labels */
  gboolean is_built;
  RdgChange missed;

  JsonObject *remembered;       /* as last read or written */
  gboolean state_is_unreadable; /* so it must not be overwritten */
  gboolean has_failed_to_write;
};

G_DEFINE_FINAL_TYPE (AppViewHost, app_view_host, ADW_TYPE_BIN)

static char *
dup_state_path (AppViewHost *self)
{
  g_autofree char *folder = stored_file_dup_state_path ("views");

  return stored_file_dup_path (folder, rdg_feature_get_id (self->feature));
}

static void
recall (AppViewHost *self)
{
  g_autofree char *path = dup_state_path (self);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) root = rdg_json_load (path, &error);

  if (root && !rdg_json_check_version (root, STATE_VERSION, &error))
    g_prefix_error (&error, "%s: ", path);
  if (error && !g_error_matches (error, G_FILE_ERROR, G_FILE_ERROR_NOENT)) {
    self->state_is_unreadable = TRUE;
    rdg_bus_warn (self->bus, error->message);
  }

  JsonObject *state = error ? NULL : rdg_json_get_object (rdg_json_as_object (root), "state");
  if (state)
    rdg_view_restore_state (self->view, state);
  self->remembered = app_view_host_dup_state (self);
}

gboolean
app_view_host_build (AppViewHost *self)
{
  RdgPlugin *plugin = rdg_feature_get_plugin (self->feature);
  g_autoptr (GError) error = NULL;

  if (self->is_built)
    return FALSE;
  self->is_built = TRUE;
  self->guard = rdg_plugin_is_built_in (plugin) ? NULL : app_view_guard_new (plugin);
  self->view = rdg_feature_create (self->feature, RDG_TYPE_VIEW, &error);
  if (self->view && g_object_is_floating (self->view))
    g_object_ref_sink (self->view);

  GtkWidget *widget = self->view ? rdg_view_build (self->view, self->bus) : NULL;
  self->content = widget;
  if (widget)
    recall (self);
  else
    g_clear_object (&self->view);
  if (!widget && !self->guard)
    self->guard = app_view_guard_new (plugin);
  if (self->guard) {
    app_view_guard_set_content (self->guard, widget, error ? error->message : NULL);
    widget = GTK_WIDGET (self->guard);
  }

  /* In a pane too small for it, a view scrolls rather than be clipped or push the others aside. */
  GtkWidget *viewport =
      g_object_new (GTK_TYPE_VIEWPORT, "scroll-to-focus", FALSE, "child", rdg_page_bin_new (widget), NULL);
  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "focusable", FALSE, NULL));
  return TRUE;
}

static void
catch_up (AppViewHost *self)
{
  RdgChange changes = self->missed;

  app_view_host_build (self);
  self->missed = 0;
  if (!self->view || !changes)
    return;
  /* Otherwise a mere move of the pointer would hide what went wrong. */
  if (self->guard && (changes & ~RDG_CHANGE_HOVER) && app_view_guard_forgive (self->guard))
    changes = RDG_CHANGE_ALL;
  rdg_view_update (self->view, changes);
  rdg_job_release (self->view);
}

static void
on_bus_changed (AppViewHost *self, RdgChange changes)
{
  self->missed |= changes;
  /* A hidden view must let go of the last profile too, which may be very large. */
  if (gtk_widget_get_mapped (GTK_WIDGET (self)) || (self->is_built && !rdg_bus_get_profile (self->bus)))
    catch_up (self);
  /* What it began before may no longer fit the bus, and only its next update can tell. */
  else if (self->view && self->missed)
    rdg_job_hold (self->view);
}

static void
app_view_host_map (GtkWidget *widget)
{
  catch_up (APP_VIEW_HOST (widget));
  GTK_WIDGET_CLASS (app_view_host_parent_class)->map (widget);
}

/* A view may know where the keyboard is of most use. */
static gboolean
app_view_host_grab_focus (GtkWidget *widget)
{
  GtkWidget *content = APP_VIEW_HOST (widget)->content;

  return content && (gtk_widget_grab_focus (content) ||
                     (gtk_widget_get_state_flags (widget) & GTK_STATE_FLAG_FOCUS_WITHIN) ||
                     gtk_widget_child_focus (content, GTK_DIR_TAB_FORWARD));
}

static void
app_view_host_dispose (GObject *object)
{
  AppViewHost *self = APP_VIEW_HOST (object);
  gpointer owner = self->view;

  G_OBJECT_CLASS (app_view_host_parent_class)->dispose (object);
  g_clear_object (&self->view);
  rdg_job_release (owner);
  g_clear_object (&self->bus);
  g_clear_object (&self->tab);
  g_clear_pointer (&self->remembered, json_object_unref);
}

static void
app_view_host_class_init (AppViewHostClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = app_view_host_dispose;
  GTK_WIDGET_CLASS (klass)->map = app_view_host_map;
  GTK_WIDGET_CLASS (klass)->grab_focus = app_view_host_grab_focus;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
app_view_host_init (AppViewHost *self)
{
  self->missed = RDG_CHANGE_ALL;
  self->tab = g_object_ref_sink (gtk_label_new (NULL));
  gtk_widget_add_css_class (GTK_WIDGET (self), "view");
}

AppViewHost *
app_view_host_new (RdgFeature *feature, RdgBus *bus)
{
  AppViewHost *self = g_object_ref_sink (g_object_new (APP_TYPE_VIEW_HOST, NULL));

  self->feature = feature;
  self->bus = g_object_ref (bus);
  g_signal_connect_object (bus, "changed", G_CALLBACK (on_bus_changed), self, G_CONNECT_SWAPPED);

  g_autofree char *title = app_view_host_dup_title (self);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  return self;
}

RdgFeature *
app_view_host_get_feature (AppViewHost *self)
{
  return self->feature;
}

GtkWidget *
app_view_host_get_tab (AppViewHost *self)
{
  return self->tab;
}

char *
app_view_host_dup_title (AppViewHost *self)
{
  const char *title = rdg_feature_get_text (self->feature, "Title");

  return rdg_formatter_dup_text (rdg_bus_get_formatter (self->bus),
                                 title ? title : rdg_feature_get_id (self->feature));
}

void
app_view_host_reveal (AppViewHost *self, const char *kind, const char *id)
{
  catch_up (self);
  if (self->view)
    rdg_view_reveal (self->view, kind, id);
}

JsonObject *
app_view_host_dup_state (AppViewHost *self)
{
  JsonObject *state = self->view ? json_object_new () : NULL;

  if (state)
    rdg_view_save_state (self->view, state);
  return state;
}

void
app_view_host_set_state (AppViewHost *self, JsonObject *state)
{
  app_view_host_build (self);
  if (self->view)
    rdg_view_restore_state (self->view, state);
  on_bus_changed (self, RDG_CHANGE_FORMATTER);
}

void
app_view_host_remember (AppViewHost *self)
{
  g_autoptr (JsonObject) state = app_view_host_dup_state (self);

  if (!state || self->state_is_unreadable || json_object_equal (state, self->remembered))
    return;

  g_autofree char *path = dup_state_path (self);
  g_autoptr (JsonObject) object = json_object_new ();
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), object);
  g_autoptr (GError) error = NULL;

  json_object_set_int_member (object, "version", STATE_VERSION);
  json_object_set_object_member (object, "state", json_object_ref (state));
  if (!rdg_json_save (root, path, &error)) {
    if (!self->has_failed_to_write)
      rdg_bus_warn (self->bus, error->message);
    self->has_failed_to_write = TRUE;
    return;
  }
  self->has_failed_to_write = FALSE;
  json_object_unref (self->remembered);
  self->remembered = g_steal_pointer (&state);
}
