#include "registry/rdg-registry.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/rdg-error.h"
#include "base/rdg-order.h"
#include "base/rdg-paths.h"
#include "pack/pack-private.h"
#include "registry/plugin-private.h"
#include "registry/rdg-plugin-faults.h"

typedef struct {
  RdgPlugin *plugin;
  guint scan;           /* the same for all that came from one reading of a folder */
  gboolean is_replaced; /* it stays alive, as its features may be in use */
} Slot;

struct _RdgRegistry {
  GObject parent_instance;

  GRecMutex lock;
  GArray *slots;
  GPtrArray *folders;
  guint n_scans;
  GStrv disabled;
};

G_DEFINE_FINAL_TYPE (RdgRegistry, rdg_registry, G_TYPE_OBJECT)

static guint changed_signal;

static void
rdg_registry_finalize (GObject *object)
{
  RdgRegistry *self = RDG_REGISTRY (object);

  for (guint i = 0; i < self->slots->len; i++)
    g_object_unref (g_array_index (self->slots, Slot, i).plugin);
  g_array_unref (self->slots);
  g_ptr_array_unref (self->folders);
  g_strfreev (self->disabled);
  g_rec_mutex_clear (&self->lock);
  G_OBJECT_CLASS (rdg_registry_parent_class)->finalize (object);
}

static void
rdg_registry_class_init (RdgRegistryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rdg_registry_finalize;

  /**
   * RdgRegistry::changed:
   * @self: the emitter
   *
   * Plugins were added, read again, enabled or disabled.
   */
  changed_signal =
      g_signal_new ("changed", RDG_TYPE_REGISTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
rdg_registry_init (RdgRegistry *self)
{
  g_rec_mutex_init (&self->lock);
  self->slots = g_array_new (FALSE, FALSE, sizeof (Slot));
  self->folders = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->disabled = g_new0 (char *, 1);
}

RdgRegistry *
rdg_registry_new (void)
{
  return g_object_new (RDG_TYPE_REGISTRY, NULL);
}

static gpointer
create_default (gpointer unused)
{
  RdgRegistry *self = rdg_registry_new ();
  g_autofree char *user_dir = rdg_dup_user_dir ("plugins");

  rdg_registry_add_folder (self, rdg_get_plugin_dir (), NULL);
  /* A relative HOME or XDG_DATA_HOME would mean the working folder, whose files nobody vouched for. */
  if (g_path_is_absolute (user_dir))
    rdg_registry_add_folder (self, user_dir, NULL);
  return self;
}

RdgRegistry *
rdg_registry_get_default (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, create_default, NULL);
}

/* Built-in plugins do not change, and reading them again would pile up copies of their packs. */
static RdgPlugin *
read_plugin (RdgRegistry *self, const char *path)
{
  for (guint i = 0; i < self->slots->len; i++) {
    RdgPlugin *known = g_array_index (self->slots, Slot, i).plugin;

    if (g_str_equal (rdg_plugin_get_path (known), path) && rdg_plugin_is_built_in (known))
      return g_object_ref (known);
  }
  return plugin_new (path);
}

static void
add_plugin (RdgRegistry *self, const char *path)
{
  Slot slot = { read_plugin (self, path), self->n_scans };

  for (guint i = 0; i < self->slots->len; i++) {
    Slot *earlier = &g_array_index (self->slots, Slot, i);

    earlier->is_replaced |=
        g_str_equal (rdg_plugin_get_id (earlier->plugin), rdg_plugin_get_id (slot.plugin));
  }
  g_array_append_val (self->slots, slot);
}

static gboolean
find_manifests (const char *folder, guint depth, GPtrArray *found, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, error);

  for (const char *name; dir && (name = g_dir_read_name (dir));) {
    gboolean is_manifest = g_str_has_suffix (name, ".plugin");
    g_autofree char *path = is_manifest || depth > 0 ? g_build_filename (folder, name, NULL) : NULL;

    if (is_manifest)
      g_ptr_array_add (found, g_steal_pointer (&path));
    else if (path)
      find_manifests (path, depth - 1, found, NULL);
  }
  return dir != NULL;
}

/* Returns "NAME/FILE.plugin", which is the same in a build tree and in an installation. */
static const char *
skip_to_own_folder (const char *manifest)
{
  const char *start = strrchr (manifest, '/');

  while (start > manifest && start[-1] != '/')
    start--;
  return start;
}

static int
compare_manifests (gconstpointer a, gconstpointer b)
{
  return strcmp (skip_to_own_folder (*(char *const *) a), skip_to_own_folder (*(char *const *) b));
}

static gboolean
scan (RdgRegistry *self, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) manifests = g_ptr_array_new_with_free_func (g_free);
  /* A build tree has its plugins one level further down, sorted by kind. */
  guint depth = rdg_is_in_build_tree () && g_str_equal (folder, rdg_get_plugin_dir ()) ? 2 : 1;

  if (!find_manifests (folder, depth, manifests, error))
    return FALSE;
  g_autofree char *pack = manifests->len == 0 ? g_build_filename (folder, "pack.json", NULL) : NULL;
  g_autofree char *name = pack ? g_filename_display_name (folder) : NULL;
  if (pack && g_file_test (pack, G_FILE_TEST_EXISTS))
    return rdg_fail (error, RDG_ERROR_USAGE, _ ("%s has a pack but no .plugin file; “plugin new” writes one"),
                     name);
  g_ptr_array_sort (manifests, compare_manifests);
  for (guint i = 0; i < manifests->len; i++)
    add_plugin (self, manifests->pdata[i]);
  return TRUE;
}

gboolean
rdg_registry_add_folder (RdgRegistry *self, const char *folder, GError **error)
{
  g_return_val_if_fail (RDG_IS_REGISTRY (self) && folder != NULL, FALSE);

  /* Such as an unset variable in a script, which must not stand for the working folder. */
  if (*folder == '\0')
    return rdg_fail (error, RDG_ERROR_USAGE, _ ("the name of the plugin folder is empty"));

  g_autofree char *absolute = g_canonicalize_filename (folder, NULL);
  g_rec_mutex_lock (&self->lock);
  if (!g_ptr_array_find_with_equal_func (self->folders, absolute, g_str_equal, NULL))
    g_ptr_array_add (self->folders, g_strdup (absolute));
  gboolean scanned = scan (self, absolute, error);
  self->n_scans++;
  g_rec_mutex_unlock (&self->lock);

  if (scanned)
    g_signal_emit (self, changed_signal, 0);
  return scanned;
}

GStrv
rdg_registry_dup_folders (RdgRegistry *self)
{
  g_autoptr (GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new (&self->lock);

  return g_strdupv ((GStrv) self->folders->pdata);
}

void
rdg_registry_rescan (RdgRegistry *self)
{
  g_return_if_fail (RDG_IS_REGISTRY (self));

  g_rec_mutex_lock (&self->lock);
  for (guint i = 0; i < self->slots->len; i++)
    g_array_index (self->slots, Slot, i).is_replaced = TRUE;
  for (guint i = 0; i < self->folders->len; i++, self->n_scans++)
    scan (self, self->folders->pdata[i], NULL);
  g_rec_mutex_unlock (&self->lock);
  g_signal_emit (self, changed_signal, 0);
}

void
rdg_registry_forget_added (RdgRegistry *self)
{
  g_rec_mutex_lock (&self->lock);
  for (guint i = self->folders->len; i-- > 0;)
    if (!g_str_equal (self->folders->pdata[i], rdg_get_plugin_dir ()))
      g_ptr_array_remove_index (self->folders, i);
  g_rec_mutex_unlock (&self->lock);
  rdg_registry_rescan (self);
}

void
rdg_registry_set_disabled (RdgRegistry *self, const char *const *ids)
{
  g_return_if_fail (RDG_IS_REGISTRY (self) && ids != NULL);

  g_rec_mutex_lock (&self->lock);
  g_strfreev (self->disabled);
  self->disabled = g_strdupv ((GStrv) ids);
  g_rec_mutex_unlock (&self->lock);
  g_signal_emit (self, changed_signal, 0);
}

gboolean
rdg_registry_is_enabled (RdgRegistry *self, RdgPlugin *plugin)
{
  g_autoptr (GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new (&self->lock);

  return !*self->disabled ||
         !g_strv_contains ((const char *const *) self->disabled, rdg_plugin_get_owner_id (plugin));
}

static GArray *
copy_slots (RdgRegistry *self, gboolean only_enabled)
{
  g_autoptr (GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new (&self->lock);
  GArray *slots = g_array_new (FALSE, FALSE, sizeof (Slot));

  for (guint i = 0; i < self->slots->len; i++) {
    const Slot *slot = &g_array_index (self->slots, Slot, i);

    if (!slot->is_replaced && (!only_enabled || rdg_registry_is_enabled (self, slot->plugin)))
      g_array_append_vals (slots, slot, 1);
  }
  return slots;
}

GPtrArray *
rdg_registry_list_plugins (RdgRegistry *self)
{
  g_autoptr (GArray) slots = copy_slots (self, FALSE);
  GPtrArray *plugins = g_ptr_array_new ();

  for (guint i = 0; i < slots->len; i++)
    g_ptr_array_add (plugins, g_array_index (slots, Slot, i).plugin);
  return plugins;
}

static GPtrArray *
collect_features (RdgRegistry *self, const char *kind)
{
  g_autoptr (GArray) slots = copy_slots (self, TRUE);
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; i < slots->len; i++) {
    GPtrArray *features = plugin_get_features (g_array_index (slots, Slot, i).plugin);

    for (guint f = 0; f < features->len; f++)
      if (g_str_equal (feature_get_kind (features->pdata[f]), kind))
        g_ptr_array_add (found, features->pdata[f]);
  }
  return found;
}

static int
compare_order (gconstpointer a, gconstpointer b)
{
  return RDG_COMPARE (feature_get_order (*(RdgFeature *const *) a),
                      feature_get_order (*(RdgFeature *const *) b));
}

GPtrArray *
rdg_registry_list_features (RdgRegistry *self, const char *kind)
{
  GPtrArray *features = collect_features (self, kind);

  g_ptr_array_sort (features, compare_order);
  return features;
}

RdgFeature *
rdg_registry_find_feature (RdgRegistry *self, const char *kind, const char *id)
{
  g_autoptr (GPtrArray) features = collect_features (self, kind);

  for (guint i = features->len; i-- > 0;)
    if (g_strcmp0 (rdg_feature_get_id (features->pdata[i]), id) == 0)
      return features->pdata[i];
  return NULL;
}

static int
compare_priority (gconstpointer first, gconstpointer second)
{
  double a = pack_get_priority (*(RdgPack *const *) first);
  double b = pack_get_priority (*(RdgPack *const *) second);

  return RDG_COMPARE (a, b);
}

static gboolean
is_borrowed (RdgRegistry *self, RdgPlugin *lender)
{
  g_autoptr (GArray) slots = copy_slots (self, TRUE);

  for (guint i = 0; i < slots->len; i++) {
    g_auto (GStrv) lenders = rdg_plugin_dup_lenders (g_array_index (slots, Slot, i).plugin);

    if (g_strv_contains ((const char *const *) lenders, rdg_plugin_get_id (lender)))
      return TRUE;
  }
  return FALSE;
}

GPtrArray *
rdg_registry_list_packs (RdgRegistry *self)
{
  g_autoptr (GArray) slots = copy_slots (self, FALSE);
  g_autoptr (GPtrArray) of_folder = g_ptr_array_new ();
  GPtrArray *packs = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < slots->len; i++) {
    const Slot *slot = &g_array_index (slots, Slot, i);

    if (rdg_registry_is_enabled (self, slot->plugin) || is_borrowed (self, slot->plugin))
      g_ptr_array_extend (of_folder, rdg_plugin_get_packs (slot->plugin), NULL, NULL);
    if (i + 1 < slots->len && slot[1].scan == slot->scan)
      continue;
    g_ptr_array_sort (of_folder, compare_priority);
    for (guint p = 0; p < of_folder->len; p++)
      g_ptr_array_add (packs, g_object_ref (of_folder->pdata[p]));
    g_ptr_array_set_size (of_folder, 0);
  }
  return packs;
}

GStrv
rdg_registry_dup_problems (RdgRegistry *self)
{
  g_autoptr (GArray) slots = copy_slots (self, TRUE);
  g_autoptr (GStrvBuilder) problems = g_strv_builder_new ();

  for (guint i = 0; i < slots->len; i++) {
    g_auto (GStrv) of_plugin = rdg_plugin_dup_problems (g_array_index (slots, Slot, i).plugin);

    g_strv_builder_addv (problems, (const char **) of_plugin);
  }
  return g_strv_builder_end (problems);
}
