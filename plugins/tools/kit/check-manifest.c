/* Checks a .plugin file. Plugins may make up groups and keys, so only near misses of ours are mistakes. */

#include <base/rdg-text.h>
#include <glib/gi18n-lib.h>

#include "check.h"

static const char *const kinds[] = { "Plugin",     "Action", "Analyzer", "Arrangement", "Calculator",
                                     "Capture",    "Chart",  "Command",  "Digester",    "HistoryChart",
                                     "Importer",   "Option", "Part",     "Sample",      "SectionWidget",
                                     "Translator", "View",   NULL };

static const char *const keys[] = {
  "Module",
  "Name",
  "Description",
  "Loader",
  "X-Ridgeline-Interface",
  "X-Ridgeline-Packs",
  "X-Ridgeline-Borrows",
  "X-Ridgeline-Widgets-For",
  "X-Ridgeline-Gettext-Domain",
  "X-Ridgeline-Managed",
  "Argument",
  "Arguments",
  "Beside",
  "Command",
  "Commands",
  "Completes",
  "Defers",
  "Excludes",
  "File",
  "Icon",
  "Letter",
  "Makes",
  "Marks",
  "Needs",
  "Order",
  "Preference",
  "Reads",
  "Reveals",
  "Saves",
  "Schema",
  "Shows",
  "Stored",
  "Summary",
  "Title",
  NULL,
};

/* Returns the name that @word is a misspelling of, or NULL. */
static const char *
find_meant (const char *word, const char *const *names)
{
  const char *nearest = g_strv_contains (names, word) ? NULL : rdg_text_find_nearest (word, names);

  return nearest && (is_slip (word, nearest) || g_str_has_prefix (word, "X-Ridgeline")) ? nearest : NULL;
}

static void
check_group (Check *self, GKeyFile *file, const char *group)
{
  g_autofree char *kind = g_strndup (group, strcspn (group, " "));
  g_autofree char *path = g_strdup_printf ("[%s]", group);
  g_autofree char *kind_hint = dup_hint (find_meant (kind, kinds));
  g_auto (GStrv) given = g_key_file_get_keys (file, group, NULL, NULL);

  if (*kind_hint)
    check_remark (self, REMARK_MISTAKE, path, _ ("there is no group “%s”%s"), kind, kind_hint);
  for (char **key = given; key && *key; key++) {
    g_autofree char *hint = dup_hint (find_meant (*key, keys));

    if (*hint)
      check_remark (self, REMARK_MISTAKE, path, _ ("there is no key “%s”%s"), *key, hint);
  }
}

void
check_feature_exists (Check *self, const char *path, const char *kind, const char *id)
{
  g_autoptr (GPtrArray) features = rdg_registry_list_features (self->registry, kind);
  g_autoptr (GPtrArray) ids = g_ptr_array_new ();

  if (!*id || rdg_registry_find_feature (self->registry, kind, id))
    return;
  for (guint i = 0; i < features->len; i++)
    g_ptr_array_add (ids, (gpointer) rdg_feature_get_id (features->pdata[i]));

  const char *nearest = find_nearest (id, ids);
  g_autofree char *hint = dup_hint (nearest);
  check_remark (self, nearest && is_slip (id, nearest) ? REMARK_MISTAKE : REMARK_NOTE, path,
                _ ("no plugin declares [%s %s]%s"), kind, id, hint);
}

/* Follows what the groups of @kind say under @key, which names features of @named_kind. */
static void
check_mentions (Check *self, const char *kind, const char *key, const char *named_kind)
{
  g_autoptr (GPtrArray) features = rdg_registry_list_features (self->registry, kind);

  for (guint i = 0; i < features->len; i++) {
    const char *list = rdg_feature_get_string (features->pdata[i], key);
    g_autofree char *path = g_strdup_printf ("[%s %s]", kind, rdg_feature_get_id (features->pdata[i]));
    g_auto (GStrv) ids = g_strsplit (list ? list : "", ";", -1);

    for (char **id = ids; *id && rdg_feature_get_plugin (features->pdata[i]) == self->plugin; id++)
      check_feature_exists (self, path, named_kind, *id);
  }
}

static void
check_features (Check *self)
{
  g_autoptr (GPtrArray) arrangements = rdg_registry_list_features (self->registry, "Arrangement");

  check_mentions (self, "Action", "Command", "Command");
  check_mentions (self, "Option", "Commands", "Command");
  check_mentions (self, "Option", "Needs", "Option");
  for (guint i = 0; i < arrangements->len; i++)
    if (rdg_feature_get_plugin (arrangements->pdata[i]) == self->plugin)
      check_arrangement (self, arrangements->pdata[i]);
}

void
check_manifest (Check *self)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();

  /* The plugin's own problems say why it cannot be read. */
  if (!g_key_file_load_from_file (file, rdg_plugin_get_path (self->plugin), G_KEY_FILE_NONE, NULL))
    return;

  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);
  for (char **group = groups; *group; group++)
    check_group (self, file, *group);
  check_features (self);
  check_loose_layouts (self);
  check_lenders (self);
  if (g_strv_length (groups) == 1 && !g_key_file_has_key (file, "Plugin", "X-Ridgeline-Packs", NULL))
    check_remark (self, REMARK_NOTE, "[Plugin]",
                  _ ("it lists no X-Ridgeline-Packs, and declares nothing else"));
}
