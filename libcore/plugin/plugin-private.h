#pragma once

#include "plugin/rdg-plugin.h"

/* Never fails: a plugin whose file is wrong has a problem and no features. */
RdgPlugin *plugin_new (const char *path);

GPtrArray *plugin_get_features (RdgPlugin *self);
gpointer plugin_create_extension (RdgPlugin *self, GType interface, GError **error);
const char *plugin_translate (RdgPlugin *self, const char *text);

RdgFeature *feature_new (RdgPlugin *plugin, GKeyFile *file, const char *group);
const char *feature_get_kind (RdgFeature *self);

/* Has libpeas load the module @id from @folder, and returns a new extension. */
gpointer module_create_extension (const char *folder, const char *id, const char *loader, GType interface,
                                  GError **error);
