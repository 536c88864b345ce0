#include "recent.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "sides.h"

#define MOST_RUNS 30
#define FEWEST_RUNS_FOR_NOISE 5
/* Chance passes this in about one of 4,000 runs. */
#define SIGMAS 3.5

void
recent_clear (Recent *self)
{
  g_clear_pointer (&self->comparison, rdg_comparison_free);
  g_clear_pointer (&self->noisy, g_hash_table_unref);
}

gboolean
recent_knows_noise (const Recent *self, const RdgTimeChange *time)
{
  return self->noisy && g_hash_table_contains (self->noisy, time);
}

static void
leave_out (RdgInvocation *invocation, RdgHistoryRun *run, const char *cause)
{
  g_autofree char *warning =
      g_strdup_printf (_ ("%s is left out: %s"), rdg_history_run_get_name (run), cause);

  rdg_invocation_add_warning (invocation, warning);
}

static const char *
get_excerpt (RdgHistoryRun *run)
{
  return rdg_history_run_get_digest (run)->texts[RDG_DIGEST_EXCERPT];
}

/* One export of a few kernels must not take the gate off all others. So the filter that most runs share
 * decides, and in a tie none. */
static void
drop_odd_excerpts (RdgInvocation *invocation, GPtrArray *runs)
{
  const char *usual = NULL;
  guint most = 0;

  for (guint i = 0; i < runs->len; i++) {
    guint count = 0;

    for (guint other = 0; other < runs->len; other++)
      count += g_strcmp0 (get_excerpt (runs->pdata[i]), get_excerpt (runs->pdata[other])) == 0;
    if (count > most || (count == most && !get_excerpt (runs->pdata[i]))) {
      usual = get_excerpt (runs->pdata[i]);
      most = count;
    }
  }
  for (guint i = runs->len; i-- > 0;) {
    if (g_strcmp0 (get_excerpt (runs->pdata[i]), usual) != 0)
      leave_out (invocation, g_ptr_array_remove_index (runs, i),
                 _ ("it was not exported with the filter of most runs"));
  }
}

/* The newest first. If the new run lies in the folder, only those before it are earlier. */
static GPtrArray *
list_like_runs (RdgInvocation *invocation, RdgHistory *history, RdgProfile *profile)
{
  g_autoptr (RdgSubject) whole = rdg_subject_new (profile);
  g_autoptr (RdgDigest) conditions = rdg_digest_new_for_conditions (whole);
  GPtrArray *like = g_ptr_array_new ();
  guint end = 0;
  guint n_unlike = 0;

  while (end < rdg_history_get_n_runs (history) &&
         !rdg_history_run_is_file (rdg_history_get_run (history, end),
                                   rdg_invocation_get_argument (invocation, 1)))
    end++;
  for (guint i = end; i-- > 0 && like->len < MOST_RUNS;) {
    RdgHistoryRun *run = rdg_history_get_run (history, i);
    const RdgDigest *digest = rdg_history_run_get_digest (run);
    const char *fault = digest ? digest->texts[RDG_DIGEST_LOSS] : rdg_history_run_get_error (run)->message;

    if (fault)
      leave_out (invocation, run, fault);
    else if (rdg_digests_share_hardware (conditions, digest))
      g_ptr_array_add (like, run);
    else
      n_unlike++;
  }
  if (n_unlike > 0) {
    g_autofree char *warning =
        g_strdup_printf (_ ("runs on another device or at another clock are left out: %'u"), n_unlike);

    rdg_invocation_add_warning (invocation, warning);
  }
  drop_odd_excerpts (invocation, like);
  return like;
}

/* The changes that are judged: each row's, and then the total's. */
static RdgTimeChange *
get_change (RdgComparison *comparison, guint index)
{
  return index < comparison->rows->len ? &g_array_index (comparison->rows, RdgComparisonRow, index).time
                                       : &comparison->total;
}

/* A group's time, and the total, is a sum already. */
static double
count_in_baseline (RdgComparison *comparison, guint index)
{
  RdgSubject *baseline =
      index < comparison->rows->len ? rdg_comparison_get_row (comparison, index)->baseline : NULL;

  return baseline ? rdg_subject_get_timing (baseline)->total / get_change (comparison, index)->baseline : 1;
}

/* Adds the earlier times, oldest first. An older run counts only for the very launches that the last has. */
static void
add_times (Recent *self, RdgComparison *older, GPtrArray *times)
{
  RdgComparison *last = self->comparison;
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < older->rows->len; i++) {
    const RdgComparisonRow *row = rdg_comparison_get_row (older, i);

    if (row->current && (older == last || row->pair->kind != RDG_PAIR_LEFTOVER))
      g_hash_table_insert (by_name, (gpointer) rdg_pairing_get_name (older->pairing, row->pair->current),
                           (gpointer) &row->time);
  }
  for (guint i = 0; i <= last->rows->len; i++) {
    const RdgPair *pair = i < last->rows->len ? rdg_comparison_get_row (last, i)->pair : NULL;
    const RdgTimeChange *time =
        !pair           ? &older->total
        : pair->current ? g_hash_table_lookup (by_name, rdg_pairing_get_name (last->pairing, pair->current))
                        : NULL;

    if (time && time->baseline > 0 && time->current == get_change (last, i)->current)
      g_array_prepend_vals (times->pdata[i], &time->baseline, 1);
  }
}

/* The baseline of @change is a time for each of @n_launches. */
static void
judge_by_runs (Recent *self, RdgTimeChange *change, double n_launches, GArray *times)
{
  guint n_settled = 0;
  double sigma = NAN;

  if (isnan (change->percent) || times->len < 2)
    return;

  double level = rdg_trend_find_level ((const double *) times->data, times->len, &n_settled, &sigma);
  RdgTimeChange earlier = *change;
  self->n_fewest_settled = MIN (self->n_fewest_settled, n_settled);
  rdg_time_change_compute_for_times (change, earlier.current, level);
  change->timed_percent = earlier.timed_percent;
  change->total = earlier.total + (earlier.baseline - level) * n_launches;
  if (times->len >= FEWEST_RUNS_FOR_NOISE) {
    /* The median of n runs varies by about 1.57 / n of a run's variance. */
    rdg_time_change_set_noise (change, 100 * expm1 (SIGMAS * sigma / 100 * sqrt (1 + G_PI_2 / n_settled)));
    g_hash_table_add (self->noisy, change);
  } else {
    rdg_time_change_set_noise (change, earlier.noise);
  }
}

static RdgComparison *
compare_with_run (RdgInvocation *invocation, RdgHistory *history, RdgHistoryRun *run, RdgSubject *scope,
                  gboolean is_last, GError **error)
{
  g_autoptr (RdgProfile) profile =
      rdg_history_run_load (run, rdg_history_get_reader (history), FALSE, NULL, error);
  g_autoptr (RdgSubject) whole = profile ? rdg_subject_new (profile) : NULL;

  return whole ? compare_sides (invocation, whole, scope, is_last, error) : NULL;
}

gboolean
recent_init (Recent *self, RdgHistory *history, RdgSubject *scope, Escapes *escapes, GError **error)
{
  RdgInvocation *invocation = escapes->invocation;
  g_autoptr (GPtrArray) runs = list_like_runs (invocation, history, rdg_subject_get_profile (scope));
  if (runs->len == 0)
    return rdg_fail (
        error, RDG_ERROR_USAGE,
        _ ("the check cannot judge: %s has no whole earlier run on the device and at the clock of %s"),
        rdg_history_get_title (history), rdg_profile_get_name (rdg_subject_get_profile (scope)));
  if (!(self->comparison = compare_with_run (invocation, history, runs->pdata[0], scope, TRUE, error)))
    return FALSE;

  g_autoptr (GPtrArray) times = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint i = 0; i <= self->comparison->rows->len; i++)
    g_ptr_array_add (times, g_array_new (FALSE, FALSE, sizeof (double)));
  add_times (self, self->comparison, times);
  self->n_runs = 1;
  for (guint i = 1; i < runs->len; i++) {
    g_autoptr (RdgComparison) older =
        compare_with_run (invocation, history, runs->pdata[i], scope, FALSE, NULL);

    if (older) {
      add_times (self, older, times);
      escapes_add (escapes, older->pairing);
    }
    self->n_runs += older != NULL;
  }
  self->n_fewest_settled = self->n_runs;
  self->noisy = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < times->len; i++)
    judge_by_runs (self, get_change (self->comparison, i), count_in_baseline (self->comparison, i),
                   times->pdata[i]);
  rdg_comparison_count_outcomes (self->comparison);
  return TRUE;
}
