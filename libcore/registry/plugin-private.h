#pragma once

#include "model/rdg-profile.h"
#include "registry/rdg-registry.h"

/* Never fails: a plugin whose file is wrong has a problem and no features. */
RdgPlugin *plugin_new (const char *path);

gpointer plugin_create_extension (RdgPlugin *self, GType interface, GError **error);
const char *plugin_translate (RdgPlugin *self, const char *text);

/* In the order of its file. */
GPtrArray *plugin_get_features (RdgPlugin *self);

/* Ties the metrics of a newly sealed profile to the plugins that calculate them. */
void calculators_attach (RdgRegistry *registry, RdgProfile *profile);

RdgFeature *feature_new (RdgPlugin *plugin, GKeyFile *file, const char *group);

/* Returns the first word of the group's name, such as "Command". */
const char *feature_get_kind (RdgFeature *self);

/* Returns its key Order, or else a large number. */
gint64 feature_get_order (RdgFeature *self);

/* Has libpeas load the module @id from @folder, and returns whether it implements the type @interface. */
gboolean module_provides (const char *folder, const char *id, const char *loader, const char *interface,
                          GError **error);

/* Has libpeas load the module @id from @folder, and returns a new extension. */
gpointer module_create_extension (const char *folder, const char *id, const char *loader, GType interface,
                                  GError **error);

/* Returns a temporary folder from which @loader loads the module @id, in Python, that lies in @folder. */
char *stand_in_create (const char *folder, const char *id, const char *loader, GError **error);

/* Deletes that folder. */
void stand_in_free (char *stand_in);

/* Says whose code this thread loads from now on, or with NULL that it is done. If that plugin is not built
 * in, it is named should its code crash, then or later. */
void crash_guard_note_loading (RdgPlugin *plugin);

/* Returns the descriptor to which Python is to write its stack in a crash, or -1. */
int crash_guard_get_python_trace (void);

/* Has Python, if it is loaded, report exceptions and crashes. Call it under the engine's lock. */
void python_watch (void);

/* Returns how many exceptions plugins have left uncaught on this thread. */
guint python_count_exceptions (void);
