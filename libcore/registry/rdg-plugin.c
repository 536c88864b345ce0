#include "rdg-version.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/rdg-error.h"
#include "base/rdg-paths.h"
#include "pack/rdg-pack.h"
#include "registry/plugin-private.h"

struct _RdgPlugin {
  GObject parent_instance;

  char *path;
  char *file_name; /* for messages */
  char *folder;
  char *id;
  RdgFeature *header; /* the Plugin group; NULL if the file is wrong */
  GPtrArray *features;

  GRecMutex lock;
  GPtrArray *packs; /* NULL until asked for */
  GPtrArray *problems;
};

G_DEFINE_FINAL_TYPE (RdgPlugin, rdg_plugin, G_TYPE_OBJECT)

/* The kinds of feature that an interface of the same name implements. */
static const char *const kinds_with_code[] = { "Analyzer", "Calculator", "Chart",      "Command",
                                               "Digester", "Importer",   "Translator", NULL };
static const char *const kinds_with_widgets[] = { "SectionWidget", "View", NULL };

static void
rdg_plugin_finalize (GObject *object)
{
  RdgPlugin *self = RDG_PLUGIN (object);

  g_free (self->path);
  g_free (self->file_name);
  g_free (self->folder);
  g_free (self->id);
  g_clear_object (&self->header);
  g_ptr_array_unref (self->features);
  g_clear_pointer (&self->packs, g_ptr_array_unref);
  g_ptr_array_unref (self->problems);
  g_rec_mutex_clear (&self->lock);
  G_OBJECT_CLASS (rdg_plugin_parent_class)->finalize (object);
}

static void
rdg_plugin_class_init (RdgPluginClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rdg_plugin_finalize;
}

static void
rdg_plugin_init (RdgPlugin *self)
{
  g_rec_mutex_init (&self->lock);
  self->features = g_ptr_array_new_with_free_func (g_object_unref);
  self->problems = g_ptr_array_new_with_free_func (g_free);
}

static void
add_problem (RdgPlugin *self, const char *problem)
{
  g_autoptr (GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new (&self->lock);

  if (!g_ptr_array_find_with_equal_func (self->problems, problem, g_str_equal, NULL))
    g_ptr_array_add (self->problems, g_strdup (problem));
}

static gboolean
read_file (RdgPlugin *self, const char *path, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();

  if (!g_key_file_load_from_file (file, path, G_KEY_FILE_NONE, error))
    return FALSE;

  g_autofree char *id = g_key_file_get_string (file, "Plugin", "Module", error);
  if (!id)
    return FALSE;
  if (!g_key_file_has_key (file, "Plugin", "Name", NULL))
    return rdg_fail (error, RDG_ERROR_PLUGIN, _ ("the key Name is missing"));
  g_free (self->id);
  self->id = g_steal_pointer (&id);

  int version = g_key_file_get_integer (file, "Plugin", "X-Ridgeline-Interface", NULL);
  if (!g_key_file_has_key (file, "Plugin", "X-Ridgeline-Interface", NULL))
    return rdg_fail (error, RDG_ERROR_PLUGIN, _ ("the line X-Ridgeline-Interface=%d is missing"),
                     RDG_INTERFACE_VERSION);
  if (version != RDG_INTERFACE_VERSION)
    return rdg_fail (error, RDG_ERROR_PLUGIN,
                     _ ("X-Ridgeline-Interface is %d, but this Ridgeline has interface %d"), version,
                     RDG_INTERFACE_VERSION);

  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);
  self->header = feature_new (self, file, "Plugin");
  for (char **group = groups; *group; group++)
    if (**group && !g_str_equal (*group, "Plugin"))
      g_ptr_array_add (self->features, feature_new (self, file, *group));
  return TRUE;
}

RdgPlugin *
plugin_new (const char *path)
{
  RdgPlugin *self = g_object_new (RDG_TYPE_PLUGIN, NULL);
  g_autoptr (GError) error = NULL;

  self->path = g_strdup (path);
  self->file_name = g_filename_display_name (path);
  self->folder = g_path_get_dirname (path);
  self->id = g_filename_display_basename (path);
  if (!read_file (self, path, &error)) {
    g_prefix_error (&error, "%s: ", self->file_name);
    add_problem (self, error->message);
  }
  return self;
}

static const char *
get_key (RdgPlugin *self, const char *key)
{
  return self->header ? rdg_feature_get_string (self->header, key) : NULL;
}

const char *
plugin_translate (RdgPlugin *self, const char *text)
{
  const char *domain = get_key (self, "X-Ridgeline-Gettext-Domain");

  return text && *text ? g_dgettext (domain ? domain : GETTEXT_PACKAGE, text) : text;
}

const char *
rdg_plugin_get_id (RdgPlugin *self)
{
  return self->id;
}

const char *
rdg_plugin_get_name (RdgPlugin *self)
{
  return get_key (self, "Name") ? plugin_translate (self, get_key (self, "Name")) : self->id;
}

const char *
rdg_plugin_get_description (RdgPlugin *self)
{
  return get_key (self, "Description") ? plugin_translate (self, get_key (self, "Description")) : "";
}

const char *
rdg_plugin_get_path (RdgPlugin *self)
{
  return self->path;
}

const char *
rdg_plugin_get_folder (RdgPlugin *self)
{
  return self->folder;
}

gboolean
rdg_plugin_is_built_in (RdgPlugin *self)
{
  g_autofree char *own_plugins = g_strconcat (rdg_get_plugin_dir (), "/", NULL);

  return g_str_has_prefix (self->folder, own_plugins);
}

const char *
rdg_plugin_get_widgets_for (RdgPlugin *self)
{
  return get_key (self, "X-Ridgeline-Widgets-For");
}

const char *
rdg_plugin_get_owner_id (RdgPlugin *self)
{
  const char *owner = rdg_plugin_get_widgets_for (self);

  return owner ? owner : self->id;
}

GStrv
rdg_plugin_dup_lenders (RdgPlugin *self)
{
  const char *list = get_key (self, "X-Ridgeline-Borrows");
  g_auto (GStrv) ids = g_strsplit (list ? list : "", ";", -1);
  g_autoptr (GStrvBuilder) lenders = g_strv_builder_new ();

  for (char **id = ids; *id; id++)
    if (*g_strstrip (*id))
      g_strv_builder_add (lenders, *id);
  return g_strv_builder_end (lenders);
}

GPtrArray *
plugin_get_features (RdgPlugin *self)
{
  return self->features;
}

GPtrArray *
rdg_plugin_get_packs (RdgPlugin *self)
{
  g_autoptr (GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new (&self->lock);
  const char *list = get_key (self, "X-Ridgeline-Packs");

  if (self->packs)
    return self->packs;

  g_auto (GStrv) names = g_strsplit (list ? list : "", ";", -1);
  self->packs = g_ptr_array_new_with_free_func (g_object_unref);
  for (char **name = names; *name; name++) {
    g_autofree char *path = g_build_filename (self->folder, *name, NULL);
    g_autoptr (GError) error = NULL;
    RdgPack *pack = **name ? rdg_pack_load (path, &error) : NULL;

    if (pack)
      g_ptr_array_add (self->packs, pack);
    if (error)
      add_problem (self, error->message);
  }
  return self->packs;
}

GStrv
rdg_plugin_dup_problems (RdgPlugin *self)
{
  g_autoptr (GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new (&self->lock);
  g_autoptr (GStrvBuilder) problems = g_strv_builder_new ();

  for (guint i = 0; i < self->problems->len; i++)
    g_strv_builder_add (problems, self->problems->pdata[i]);
  for (guint i = 0; self->packs && i < self->packs->len; i++) {
    g_auto (GStrv) of_pack = rdg_pack_dup_problems (self->packs->pdata[i]);

    g_strv_builder_addv (problems, (const char **) of_pack);
  }
  return g_strv_builder_end (problems);
}

static gboolean
has_widgets (RdgPlugin *self)
{
  for (guint i = 0; i < self->features->len; i++)
    if (g_strv_contains (kinds_with_widgets, feature_get_kind (self->features->pdata[i])))
      return TRUE;
  return FALSE;
}

gboolean
rdg_plugin_verify (RdgPlugin *self, gboolean may_load_widgets)
{
  g_return_val_if_fail (RDG_IS_PLUGIN (self), FALSE);

  rdg_plugin_get_packs (self);
  if (has_widgets (self) && !may_load_widgets)
    return FALSE;
  for (guint i = 0; i < self->features->len; i++) {
    const char *kind = feature_get_kind (self->features->pdata[i]);
    g_autofree char *interface = g_strconcat ("Rdg", kind, NULL);
    g_autoptr (GError) error = NULL;

    if (!g_strv_contains (kinds_with_code, kind) && !g_strv_contains (kinds_with_widgets, kind))
      continue;
    crash_guard_note_loading (self);
    if (!module_provides (self->folder, self->id, get_key (self, "Loader"), interface, &error)) {
      g_prefix_error (&error, "%s: ", self->file_name);
      add_problem (self, error->message);
    }
    crash_guard_note_loading (NULL);
  }
  return TRUE;
}

gpointer
plugin_create_extension (RdgPlugin *self, GType interface, GError **error)
{
  g_autoptr (GError) failure = NULL;

  crash_guard_note_loading (self);
  gpointer extension =
      module_create_extension (self->folder, self->id, get_key (self, "Loader"), interface, &failure);
  crash_guard_note_loading (NULL);

  if (!extension) {
    g_prefix_error (&failure, "%s: ", self->file_name);
    add_problem (self, failure->message);
    g_propagate_error (error, g_steal_pointer (&failure));
  }
  return extension;
}
