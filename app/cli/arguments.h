#pragma once

#include <ridgeline.h>

/* The command line, taken apart. */
typedef struct {
  GStrv operands;
  RdgOptions *options;
  RdgTableFormat format;
} Arguments;

/* Adds the folders of --plugins, which must come first since plugins declare the commands and the other
 * flags. */
gboolean add_plugin_folders (char **argv, RdgRegistry *registry, GError **error);

/* Parses what follows the name of @command. With --help, prints the command's help and exits. */
gboolean arguments_parse (Arguments *self, RdgRegistry *registry, RdgFeature *command, char **argv,
                          GError **error);
void arguments_clear (Arguments *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Arguments, arguments_clear)
