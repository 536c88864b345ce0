#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define RDG_ERROR (rdg_error_quark ())

/**
 * RdgError:
 * @RDG_ERROR_USAGE: the request makes no sense
 * @RDG_ERROR_UNKNOWN_FORMAT: no importer reads this input
 * @RDG_ERROR_DAMAGED: the format is known but the content is wrong
 * @RDG_ERROR_LIMIT: the input passes a documented limit
 * @RDG_ERROR_CHANGED: the input changed while it was being read
 * @RDG_ERROR_FORMULA: a formula or filter is wrong
 * @RDG_ERROR_PLUGIN: a plugin or pack is wrong or absent
 * @RDG_ERROR_NEWER_VERSION: a later release wrote this file
 */
typedef enum {
  RDG_ERROR_USAGE,
  RDG_ERROR_UNKNOWN_FORMAT,
  RDG_ERROR_DAMAGED,
  RDG_ERROR_LIMIT,
  RDG_ERROR_CHANGED,
  RDG_ERROR_FORMULA,
  RDG_ERROR_PLUGIN,
  RDG_ERROR_NEWER_VERSION,
} RdgError;

GQuark rdg_error_quark (void);

/**
 * rdg_fail: (skip)
 *
 * Sets @error in the domain %RDG_ERROR.
 *
 * Returns: %FALSE, so that a caller can fail in one statement
 */
#define rdg_fail(error, code, ...) (g_set_error ((error), RDG_ERROR, (code), __VA_ARGS__), FALSE)

G_END_DECLS
