#include <string.h>

#include "registry/plugin-private.h"

struct _RdgFeature {
  GObject parent_instance;

  RdgPlugin *plugin;
  GStrv kind_and_id;
  GKeyFile *file;
  char *group;
  gint64 order;
  GHashTable *keys; /* the values that were asked for, as most never are; or NULL */
};

G_DEFINE_FINAL_TYPE (RdgFeature, rdg_feature, G_TYPE_OBJECT)

static void
rdg_feature_finalize (GObject *object)
{
  RdgFeature *self = RDG_FEATURE (object);

  g_strfreev (self->kind_and_id);
  g_key_file_unref (self->file);
  g_free (self->group);
  g_clear_pointer (&self->keys, g_hash_table_unref);
  G_OBJECT_CLASS (rdg_feature_parent_class)->finalize (object);
}

static void
rdg_feature_class_init (RdgFeatureClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rdg_feature_finalize;
}

static void
rdg_feature_init (RdgFeature *self)
{
}

RdgFeature *
feature_new (RdgPlugin *plugin, GKeyFile *file, const char *group)
{
  RdgFeature *self = g_object_new (RDG_TYPE_FEATURE, NULL);

  self->plugin = plugin;
  self->kind_and_id = g_strsplit (group, " ", 2);
  self->file = g_key_file_ref (file);
  self->group = g_strdup (group);

  g_autofree char *order = g_key_file_has_key (file, group, "Order", NULL)
                               ? g_key_file_get_value (file, group, "Order", NULL)
                               : NULL;
  self->order = order ? g_ascii_strtoll (order, NULL, 10) : G_MAXINT;
  return self;
}

const char *
feature_get_kind (RdgFeature *self)
{
  return self->kind_and_id[0];
}

gint64
feature_get_order (RdgFeature *self)
{
  return self->order;
}

RdgPlugin *
rdg_feature_get_plugin (RdgFeature *self)
{
  return self->plugin;
}

const char *
rdg_feature_get_id (RdgFeature *self)
{
  return self->kind_and_id[1] ? self->kind_and_id[1] : rdg_plugin_get_id (self->plugin);
}

const char *
rdg_feature_get_string (RdgFeature *self, const char *key)
{
  static GMutex lock;
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&lock);

  if (!g_key_file_has_key (self->file, self->group, key, NULL))
    return NULL;
  if (!self->keys)
    self->keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  if (!g_hash_table_contains (self->keys, key))
    g_hash_table_insert (self->keys, g_strdup (key),
                         g_key_file_get_string (self->file, self->group, key, NULL));
  return g_hash_table_lookup (self->keys, key);
}

const char *
rdg_feature_get_text (RdgFeature *self, const char *key)
{
  return plugin_translate (self->plugin, rdg_feature_get_string (self, key));
}

gboolean
rdg_feature_lists (RdgFeature *self, const char *key, const char *item)
{
  const char *list = rdg_feature_get_string (self, key);
  g_auto (GStrv) items = g_strsplit (list ? list : "", ";", -1);

  return *item && g_strv_contains ((const char *const *) items, item);
}

gpointer
rdg_feature_create (RdgFeature *self, GType interface, GError **error)
{
  g_return_val_if_fail (RDG_IS_FEATURE (self) && G_TYPE_IS_INTERFACE (interface), NULL);

  return plugin_create_extension (self->plugin, interface, error);
}
