#pragma once

#include <glib.h>

G_BEGIN_DECLS

/**
 * rdg_init:
 *
 * Takes the locale from the environment and finds the translations. A program calls it first.
 */
void rdg_init (void);

/**
 * rdg_get_plugin_dir:
 *
 * Returns: the folder of the built-in plugins, in the build tree or wherever the prefix now lies
 */
const char *rdg_get_plugin_dir (void);

/* Whether the programs run from a build folder, and not from an installation. */
gboolean rdg_is_in_build_tree (void);

/**
 * rdg_get_data_dir:
 *
 * Returns: the folder of the samples, arrangements and schemas
 */
const char *rdg_get_data_dir (void);

/**
 * rdg_dup_user_dir:
 * @name: a folder's name, such as "plugins"
 *
 * Returns: (transfer full): that folder among the user's data; it may not exist yet
 */
char *rdg_dup_user_dir (const char *name);

/**
 * rdg_list_folder:
 * @folder: (type filename): a folder
 *
 * Returns: (transfer full) (element-type filename): the names in it but for hidden ones, with rank2 before
 * rank10; none if it cannot be read, and @error then says why
 */
GPtrArray *rdg_list_folder (const char *folder, GError **error);

/**
 * rdg_is_same_file:
 * @a: (type filename) (nullable):
 * @b: (type filename):
 *
 * Returns: whether both paths lead to one file or folder, which exists
 */
gboolean rdg_is_same_file (const char *a, const char *b);

G_END_DECLS
