#pragma once

#include <glib.h>

G_BEGIN_DECLS

/**
 * RdgParallelFunc:
 * @item: which piece of the work to do
 * @worker: below rdg_parallel_get_n_workers(); no two calls with the same one overlap, so it can index
 * scratch space
 *
 * Returns: %FALSE, with @error set, to stop the rest
 */
typedef gboolean (*RdgParallelFunc) (guint item, guint worker, gpointer user_data, GError **error);

/**
 * rdg_parallel_get_n_workers:
 *
 * Returns: how many threads share parallel work
 */
guint rdg_parallel_get_n_workers (void);

/**
 * rdg_parallel_for:
 * @func: (scope call): called once for each item below @n_items, on any thread and in any order
 *
 * Returns: whether every call succeeded; otherwise @error is that of the lowest item that failed
 */
gboolean rdg_parallel_for (guint n_items, RdgParallelFunc func, gpointer user_data, GError **error);

G_END_DECLS
