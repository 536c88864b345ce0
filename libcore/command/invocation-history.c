#include <glib/gi18n-lib.h>

#include "base/rdg-error.h"
#include "base/rdg-text.h"
#include "command/invocation-private.h"
#include "command/narrow.h"
#include "command/rdg-invocation-history.h"
#include "command/rdg-invocation-private.h"
#include "compare/rdg-excerpt.h"
#include "load/file-names.h"
#include "load/rdg-load-private.h"
#include "registry/rdg-options-private.h"

void
rdg_invocation_set_history (RdgInvocation *self, RdgHistory *history)
{
  g_set_object (&self->history, history);
}

/* A kernel is chosen under any of its names, so that comes after the pairing. */
static RdgSubject *
narrow_run (RdgProfile *profile, RdgOptions *options, GError **error)
{
  g_autoptr (RdgOptions) others = rdg_options_new ();

  /* Each run would give other launches, and their means would pass for a change. */
  for (const char *const *filter = rdg_options_get_all (options, "filter"); *filter; filter++) {
    if (rdg_filter_tests_measurement (*filter, profile, RDG_METRIC_EXACT)) {
      g_set_error (
          error, RDG_ERROR, RDG_ERROR_USAGE,
          _ ("--filter: a history cannot go by what was measured; filter by name, place or launch size"));
      return NULL;
    }
  }
  for (const char *const *id = (const char *const[]) { "launch", "filter", "stretch", NULL }; *id; id++)
    for (const char *const *value = rdg_options_get_all (options, *id); *value; value++)
      rdg_options_add (others, *id, *value);
  return narrow_by_options (profile, others, error);
}

static RdgRunReader
get_reader (RdgInvocation *self)
{
  gboolean narrows = rdg_options_get (self->options, "launch") || rdg_options_get (self->options, "filter") ||
                     rdg_options_get (self->options, "stretch");

  return (RdgRunReader) { self->registry, self->options, narrows ? narrow_run : NULL };
}

static gboolean
read_order (RdgInvocation *self, GError **error)
{
  const char *wanted = rdg_options_get (self->options, "order");

  for (RdgHistoryOrder order = 0; wanted && order < RDG_N_HISTORY_ORDERS; order++) {
    if (g_str_equal (wanted, rdg_history_order_get_id (order))) {
      rdg_history_set_order (self->history, order);
      return TRUE;
    }
  }
  return !wanted ||
         rdg_fail (error, RDG_ERROR_USAGE,
                   _ ("there is no order “%s”; choose from: given, captured, name, slowest"), wanted);
}

static gboolean
has_name (const RdgHistorySeries *series, const char *text, gboolean (*fits) (const char *, const char *))
{
  for (guint i = 0; !series->part && i < series->points->len; i++) {
    const RdgHistoryPoint *point = &g_array_index (series->points, RdgHistoryPoint, i);

    if (fits (point->name, text) || fits (point->item->label, text))
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_same (const char *name, const char *text)
{
  return g_str_equal (name, text);
}

static gboolean
has_kernel (RdgHistory *history, const char *name)
{
  for (guint i = 0; i < rdg_history_get_series (history)->len; i++)
    if (has_name (rdg_history_get_series (history)->pdata[i], name, is_same))
      return TRUE;
  return FALSE;
}

/* A name may hold an equals sign itself, so each is tried. */
static gboolean
read_pair (RdgHistory *unpaired, RdgHistory *paired, const char *text, GError **error)
{
  for (const char *sign = strchr (text, '='); sign; sign = strchr (sign + 1, '=')) {
    g_autofree char *old = g_strndup (text, sign - text);

    if ((!*old || has_kernel (unpaired, old)) && has_kernel (unpaired, sign + 1)) {
      rdg_history_pair_by_hand (paired, sign + 1, old);
      return TRUE;
    }
  }
  return rdg_fail (error, RDG_ERROR_USAGE,
                   _ ("--pair: “%s” is not a kernel’s old name, an equals sign and its new name"), text);
}

static gboolean
read_pairs (RdgInvocation *self, GError **error)
{
  if (!rdg_options_get (self->options, "pair"))
    return TRUE;

  g_autoptr (RdgHistory) unpaired = g_steal_pointer (&self->history);
  self->history = rdg_history_copy (unpaired);
  for (const char *const *text = rdg_options_get_all (self->options, "pair"); *text; text++)
    if (!read_pair (unpaired, self->history, *text, error))
      return FALSE;
  return rdg_history_analyse (self->history, NULL);
}

static gboolean
analyse (RdgInvocation *self, GError **error)
{
  if (!read_order (self, error))
    return FALSE;
  rdg_history_analyse (self->history, NULL);
  if (rdg_history_get_n_runs (self->history) == 0)
    return rdg_fail (error, RDG_ERROR_UNKNOWN_FORMAT, "%s: %s", rdg_history_get_title (self->history),
                     _ ("this folder holds no profile that Ridgeline reads"));
  if (rdg_history_find_last (self->history) == RDG_NO_INDEX) {
    g_propagate_error (error,
                       g_error_copy (rdg_history_run_get_error (rdg_history_get_run (self->history, 0))));
    return FALSE;
  }
  return TRUE;
}

static RdgHistory *
open_arguments (RdgInvocation *self, const RdgRunReader *reader)
{
  RdgHistory *history = rdg_history_new (reader, _ ("History"), RDG_HISTORY_AS_GIVEN);

  for (char **path = self->arguments; *path; path++) {
    g_autofree char *base = g_filename_display_basename (*path);
    g_autofree char *whole = g_filename_display_name (*path);
    gboolean is_unique = TRUE;

    for (char **other = self->arguments; is_unique && *other; other++)
      is_unique = other == path || !g_str_has_suffix (*other, base);

    g_autoptr (RdgHistoryRun) run = rdg_history_run_new_for_path (*path, is_unique ? base : whole);
    rdg_history_put_run (history, NULL, run);
  }
  return history;
}

/* What is loaded and is no history waits for rdg_invocation_load(). */
static gboolean
open_folder (RdgInvocation *self, const RdgRunReader *reader, const char *folder, GError **error)
{
  g_autoptr (GError) failure = NULL;

  self->history = rdg_history_open_folder (reader, folder, FALSE, NULL, &failure);
  if (!self->history && !failure) {
    self->early_load = rdg_load_new (self->registry, self->options);
    self->early_profiles = rdg_load_run (self->early_load, folder, NULL, &failure);
  }
  if (failure) {
    g_propagate_error (error, g_steal_pointer (&failure));
    return FALSE;
  }
  if (!self->history && rdg_load_has_combined (self->early_load) &&
      rdg_load_get_n_runs (self->early_load) > 1)
    self->history = rdg_history_new_for_profiles (reader, folder, self->early_profiles,
                                                  rdg_load_get_n_runs (self->early_load));
  return TRUE;
}

static const char *
get_folder (RdgInvocation *self)
{
  const char *path = rdg_invocation_get_argument (self, 0);

  return path && g_file_test (path, G_FILE_TEST_IS_DIR) ? path : NULL;
}

static gboolean
has_several_arguments (RdgInvocation *self)
{
  return rdg_invocation_get_argument (self, 1) != NULL;
}

static gint64
find_rank (RdgHistoryRun *run)
{
  const RdgDigest *digest = rdg_history_run_get_digest (run);
  const char *stated = digest ? rdg_digest_find_fact (digest, "rank") : NULL;

  return stated ? g_ascii_strtoll (stated, NULL, 10) : find_rank_in_name (rdg_history_run_get_name (run));
}

/* As when the shell has expanded traces/rank?.json. */
static gboolean
has_only_ranks (RdgHistory *history)
{
  g_autoptr (GHashTable) ranks = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < rdg_history_get_n_runs (history); i++) {
    gint64 rank = find_rank (rdg_history_get_run (history, i));

    if (rank == RDG_NO_ID || !g_hash_table_add (ranks, GINT_TO_POINTER (rank)))
      return FALSE;
  }
  return TRUE;
}

static gboolean
find_history (RdgInvocation *self, RdgHistory **history, GError **error)
{
  *history = self->history;
  if (self->history || !(has_several_arguments (self) || get_folder (self)))
    return TRUE;

  RdgRunReader reader = get_reader (self);
  if (has_several_arguments (self))
    self->history = open_arguments (self, &reader);
  else if (!rdg_options_get (self->options, "profile") &&
           !open_folder (self, &reader, get_folder (self), error))
    return FALSE;
  if (self->history && !(analyse (self, error) && read_pairs (self, error)))
    return FALSE;
  *history = self->history;
  return TRUE;
}

gboolean
rdg_invocation_find_history (RdgInvocation *self, RdgHistory **history, GError **error)
{
  if (!find_history (self, history, error))
    return FALSE;
  return !has_several_arguments (self) ||
         g_strcmp0 (rdg_options_get (self->options, "combine"), "history") == 0 ||
         !has_only_ranks (*history) ||
         rdg_fail (error, RDG_ERROR_USAGE,
                   _ ("these files look like ranks; to open them as one job, give their folder, or else add "
                      "--combine history"));
}

RdgHistory *
rdg_invocation_load_history (RdgInvocation *self, GError **error)
{
  RdgHistory *history = NULL;

  if (!find_history (self, &history, error) || history)
    return history;

  /* Whoever asks for a folder's history takes its files for runs, even if they could be ranks. */
  RdgRunReader reader = get_reader (self);
  if (self->early_load && rdg_load_has_combined (self->early_load) && self->early_profiles->len > 1)
    self->history = rdg_history_open_folder (&reader, get_folder (self), TRUE, NULL, NULL);
  if (self->history && rdg_history_get_given (self->history)->len < 2)
    g_clear_object (&self->history);
  if (!self->history)
    self->history = open_arguments (self, &reader);
  return analyse (self, error) && read_pairs (self, error) ? self->history : NULL;
}

gboolean
rdg_invocation_find_earlier_runs (RdgInvocation *self, RdgHistory **history, GError **error)
{
  *history = NULL;
  if (get_folder (self) && !rdg_options_get (self->options, "profile") &&
      !open_folder (self, &(RdgRunReader) { self->registry, self->options }, get_folder (self), error))
    return FALSE;
  *history = self->history;
  return !self->history || analyse (self, error);
}

GPtrArray *
rdg_invocation_list_series (RdgInvocation *self, RdgHistory *history, GError **error)
{
  const char *const *texts = rdg_options_get_all (self->options, "kernel");
  GPtrArray *all = rdg_history_get_series (history);
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();

  for (guint i = 0; i < all->len; i++) {
    gboolean is_wanted = !*texts;

    for (const char *const *text = texts; *text; text++)
      is_wanted |= has_name (all->pdata[i], *text, rdg_text_contains);
    if (is_wanted)
      g_ptr_array_add (chosen, all->pdata[i]);
  }
  if (chosen->len > 0)
    return g_steal_pointer (&chosen);
  g_set_error (error, RDG_ERROR, RDG_ERROR_USAGE, "%s: %s", rdg_history_get_title (history),
               _ ("no launch passes the filter"));
  return NULL;
}

gboolean
rdg_history_run_export (RdgHistoryRun *run, const RdgRunReader *reader, const char *path, GError **error)
{
  g_autoptr (RdgProfile) profile = rdg_history_run_load (run, reader, FALSE, NULL, error);

  if (!profile)
    return FALSE;

  g_autoptr (RdgSubject) whole = rdg_subject_new (profile);
  g_autoptr (RdgOptions) options = rdg_options_new ();
  g_autoptr (RdgInvocation) invocation = rdg_invocation_new (reader->registry, "export", NULL, options);
  g_autoptr (RdgTable) table = NULL;
  rdg_options_add (options, "output", path);
  rdg_invocation_set_subject (invocation, 0, whole);
  return rdg_invocation_run (invocation, &table, error);
}
