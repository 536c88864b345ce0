/* What rdg-invocation.h leaves to the hosts and the built-in plugins. */

#pragma once

#include "command/rdg-invocation.h"
#include "compare/rdg-pairing.h"
#include "registry/rdg-registry.h"

G_BEGIN_DECLS

/**
 * rdg_invocation_new:
 * @arguments: (array zero-terminated=1) (nullable): what follows the command's name, without the options
 * @options: (nullable): the options
 *
 * Returns: (transfer full): the invocation
 */
RdgInvocation *rdg_invocation_new (RdgRegistry *registry, const char *command, const char *const *arguments,
                                   RdgOptions *options);

/**
 * rdg_invocation_set_subject:
 *
 * Gives the argument at @index as a subject that is already open. This is how the window, or another plugin,
 * runs a command. The options do not narrow it.
 */
void rdg_invocation_set_subject (RdgInvocation *self, guint index, RdgSubject *subject);

/**
 * rdg_invocation_set_pairing:
 * @pairing: (nullable): pairs that are already made, perhaps by hand
 *
 * Its baseline takes the place of the option "baseline".
 */
void rdg_invocation_set_pairing (RdgInvocation *self, RdgPairing *pairing);

/**
 * rdg_invocation_set_output:
 * @width: of the terminal, or 0 for no limit
 */
void rdg_invocation_set_output (RdgInvocation *self, RdgTableFormat format, guint width);

/**
 * rdg_invocation_run:
 * @table: (out) (nullable) (transfer full): the result, if the command has one
 *
 * Finds the command and runs it. It fails if a file changed meanwhile.
 */
gboolean rdg_invocation_run (RdgInvocation *self, RdgTable **table, GError **error);

/**
 * rdg_invocation_get_warnings:
 *
 * Returns: (transfer none) (element-type utf8): those of the profiles, each naming its file, and the
 * command's own
 */
GPtrArray *rdg_invocation_get_warnings (RdgInvocation *self);

/**
 * rdg_invocation_get_notes:
 *
 * Returns: (transfer none) (element-type utf8): how files were combined, which is no cause for concern
 */
GPtrArray *rdg_invocation_get_notes (RdgInvocation *self);

/**
 * rdg_invocation_get_check_failed:
 *
 * Returns: whether the command called rdg_invocation_fail_check()
 */
gboolean rdg_invocation_get_check_failed (RdgInvocation *self);

/**
 * rdg_invocation_get_registry:
 *
 * Returns: (transfer none): the registry
 */
RdgRegistry *rdg_invocation_get_registry (RdgInvocation *self);

/**
 * rdg_invocation_get_width:
 *
 * Returns: the terminal's width, or 0 for no limit
 */
guint rdg_invocation_get_width (RdgInvocation *self);

/**
 * rdg_invocation_load_whole:
 *
 * Like rdg_invocation_load(), for a baseline that is an argument.
 *
 * Returns: (transfer none) (nullable): all launches, whatever the options
 */
RdgSubject *rdg_invocation_load_whole (RdgInvocation *self, guint index, GError **error);

/**
 * rdg_invocation_narrow:
 * @whole: stands for its profile
 *
 * Returns: (transfer full): those that the options choose, or all if the options do not apply to it
 */
RdgSubject *rdg_invocation_narrow (RdgInvocation *self, RdgSubject *whole);

/* The same, but returns NULL if the options do not apply. */
RdgSubject *rdg_invocation_try_to_narrow (RdgInvocation *self, RdgSubject *whole);

/**
 * rdg_invocation_dup_pairing:
 * @current: launches of the profile that is compared
 *
 * Call rdg_invocation_load_baseline() first.
 *
 * Returns: (transfer full) (nullable): the pairing that was given, or else that of the whole profile with the
 * baseline, if there is one
 */
RdgPairing *rdg_invocation_dup_pairing (RdgInvocation *self, RdgSubject *current);

/**
 * rdg_invocation_require_choice:
 *
 * Makes it an error to load a file of several profiles without naming one. By default the first is taken,
 * with a warning.
 */
void rdg_invocation_require_choice (RdgInvocation *self);

/**
 * rdg_invocation_add_profile_warning:
 *
 * Like rdg_invocation_add_warning(), after the file that @profile came from.
 */
void rdg_invocation_add_profile_warning (RdgInvocation *self, RdgProfile *profile, const char *warning);

G_END_DECLS
