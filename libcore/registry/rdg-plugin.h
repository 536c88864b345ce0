/* A plugin is a folder with a .plugin file. Each of its further groups declares a feature, so that hosts can
 * list commands, views and options without loading any code:
 *
 *   [Command kernels]
 *   Summary=List kernels by total time
 *
 * An action is an item of the window's main menu. It runs a command, in a worker, on the launches that pass
 * the filter and with the active baseline. With the key Saves, the window first asks for a file, suggesting
 * that ending, and passes it as the option "output". The notes of a table that the command returns are shown.
 *
 *   [Action summary]
 *   Title=Save a Summary…
 *   Command=summary
 *   Saves=.txt
 */

#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

#define RDG_TYPE_PLUGIN (rdg_plugin_get_type ())
#define RDG_TYPE_FEATURE (rdg_feature_get_type ())

/**
 * RdgPlugin:
 *
 * What one .plugin file describes.
 */
G_DECLARE_FINAL_TYPE (RdgPlugin, rdg_plugin, RDG, PLUGIN, GObject)

/**
 * RdgFeature:
 *
 * One group of a .plugin file, such as [Importer] or [Command kernels]. It lasts as long as the registry.
 */
G_DECLARE_FINAL_TYPE (RdgFeature, rdg_feature, RDG, FEATURE, GObject)

/**
 * rdg_plugin_get_id:
 *
 * Returns: its key Module, or the name of its file if that cannot be read
 */
const char *rdg_plugin_get_id (RdgPlugin *self);

/**
 * rdg_plugin_get_name:
 *
 * Returns: its translated name
 */
const char *rdg_plugin_get_name (RdgPlugin *self);

/**
 * rdg_plugin_get_description:
 *
 * Returns: its translated description, which may be empty
 */
const char *rdg_plugin_get_description (RdgPlugin *self);

/**
 * rdg_plugin_get_path:
 *
 * Returns: (type filename): its .plugin file
 */
const char *rdg_plugin_get_path (RdgPlugin *self);

/**
 * rdg_plugin_get_folder:
 *
 * Returns: (type filename): where its files are
 */
const char *rdg_plugin_get_folder (RdgPlugin *self);

/**
 * rdg_plugin_is_built_in:
 *
 * Returns: whether it lies in the installation's own plugin folder
 */
gboolean rdg_plugin_is_built_in (RdgPlugin *self);

/**
 * rdg_plugin_get_widgets_for:
 *
 * Returns: (nullable): the plugin whose widgets this one holds; to the user the two are one
 */
const char *rdg_plugin_get_widgets_for (RdgPlugin *self);

/**
 * rdg_plugin_get_owner_id:
 *
 * Returns: the id of the plugin that this is to the user: the one whose widgets it holds, or else its own
 */
const char *rdg_plugin_get_owner_id (RdgPlugin *self);

/**
 * rdg_plugin_dup_lenders:
 *
 * Returns: (transfer full): the ids of the plugins whose packs it borrows
 */
GStrv rdg_plugin_dup_lenders (RdgPlugin *self);

/**
 * rdg_plugin_get_packs:
 *
 * Returns: (transfer none) (element-type RdgPack): those of its packs that could be read
 */
GPtrArray *rdg_plugin_get_packs (RdgPlugin *self);

/**
 * rdg_plugin_verify:
 * @may_load_widgets: if not, the code of a plugin that has widgets is left alone, since it maps GTK
 *
 * Reads its packs and loads its code now, so that rdg_plugin_dup_problems() tells what would fail later.
 *
 * Returns: %FALSE if it left code alone
 */
gboolean rdg_plugin_verify (RdgPlugin *self, gboolean may_load_widgets);

/**
 * rdg_plugin_dup_problems:
 *
 * Returns: (transfer full): what has gone wrong with it or its packs so far, each naming its file
 */
GStrv rdg_plugin_dup_problems (RdgPlugin *self);

/**
 * rdg_feature_get_plugin:
 *
 * Returns: (transfer none): the plugin that declares it
 */
RdgPlugin *rdg_feature_get_plugin (RdgFeature *self);

/**
 * rdg_feature_get_id:
 *
 * Returns: the word after the kind in the group's name, or else the plugin's id
 */
const char *rdg_feature_get_id (RdgFeature *self);

/**
 * rdg_feature_get_string:
 *
 * Returns: (nullable): the value of @key
 */
const char *rdg_feature_get_string (RdgFeature *self, const char *key);

/**
 * rdg_feature_get_text:
 *
 * Returns: (nullable): the value of @key, translated
 */
const char *rdg_feature_get_text (RdgFeature *self, const char *key);

/**
 * rdg_feature_lists:
 *
 * Returns: whether @item is in the list of @key, whose items semicolons divide
 */
gboolean rdg_feature_lists (RdgFeature *self, const char *key, const char *item);

/**
 * rdg_feature_create:
 * @interface: such as %RDG_TYPE_CHART
 *
 * Loads the plugin's code if need be. A failure is also kept among the plugin's problems.
 *
 * Returns: (transfer full) (nullable) (type GObject.Object): a new instance of the plugin's extension
 */
gpointer rdg_feature_create (RdgFeature *self, GType interface, GError **error);

G_END_DECLS
