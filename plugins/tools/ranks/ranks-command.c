/* The ranks side by side. One that waits for another counts that as kernel time, so where collectives pair
 * up, the order goes by who came last. */

#include "ranks-command.h"

#include <base/rdg-number.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <model/rdg-part.h>
#include <ridgeline.h>
#include <timeline/rdg-collectives.h>

#define PLAIN RDG_TABLE_COLUMN_PLAIN
#define DETAIL RDG_TABLE_COLUMN_DETAIL
#define OPTIONAL RDG_TABLE_COLUMN_OPTIONAL

typedef struct {
  RdgSubject *launches;
  RdgValue file;
  RdgValue rank;
  const RdgArrival *arrival; /* or NULL */
} Row;

static void
row_clear (gpointer row)
{
  g_object_unref (((Row *) row)->launches);
}

static void
add_lanes (GArray *rows, GArray *arrivals, RdgSubject *scope)
{
  for (guint i = 0; i < arrivals->len; i++) {
    const RdgArrival *arrival = &g_array_index (arrivals, RdgArrival, i);
    Row row = { rdg_lane_narrow (arrival->lane, scope), rdg_value_text (arrival->lane->file),
                rdg_value_id (arrival->lane->rank), arrival };

    g_array_append_val (rows, row);
  }
}

/* A rank with no launch that passes the filter may be just what is looked for. */
static void
add_groups (GArray *rows, RdgSubject *scope, RdgMetric *key)
{
  RdgProfile *profile = rdg_subject_get_profile (scope);
  g_autoptr (RdgSubject) whole = rdg_subject_new (profile);
  g_autoptr (GPtrArray) groups = rdg_subject_group_by (scope, key);
  g_autoptr (GPtrArray) all =
      rdg_subject_is_whole (scope) ? g_ptr_array_new () : rdg_subject_group_by (whole, key);
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < groups->len + all->len; i++) {
    RdgSubject *group = i < groups->len ? groups->pdata[i] : all->pdata[i - groups->len];
    double rank = rdg_subject_get_number (group, "rank");

    if (g_hash_table_add (listed, (gpointer) rdg_subject_get_label (group)))
      g_array_append_vals (rows,
                           &(Row) { i < groups->len ? g_object_ref (group)
                                                    : rdg_subject_new_for_launches (profile, NULL, 0, NULL),
                                    rdg_value_text (rdg_subject_get_text (group, "file")),
                                    rdg_value_id (fabs (rank) <= G_MAXINT ? (gint64) rank : RDG_NO_ID) },
                           1);
  }
}

static void
add_if_idle (gpointer rows, const RdgPart *part, const char *name)
{
  gboolean is_listed = !name || rdg_profile_get_n_launches (part->profile) > 0;

  for (guint i = 0; i < ((GArray *) rows)->len && !is_listed; i++)
    is_listed = g_strcmp0 (g_array_index ((GArray *) rows, Row, i).file.text, name) == 0;
  if (!is_listed)
    g_array_append_vals (
        rows, &(Row) { rdg_subject_new (part->profile), rdg_value_text (name), rdg_value_id (part->rank) },
        1);
}

static double
find_median_total (GArray *rows)
{
  g_autofree double *totals = g_new (double, rows->len + 1);
  gsize count = 0;

  for (guint i = 0; i < rows->len; i++) {
    const RdgTiming *timing = rdg_subject_get_timing (g_array_index (rows, Row, i).launches);

    if (timing->launches > 0 && isfinite (timing->total))
      totals[count++] = timing->total;
  }
  return rdg_quantile (totals, count, 0.5);
}

static char *
describe_meanwhile (const RdgArrival *arrival)
{
  const char *what = (const char *[]) { _ ("computing"), _ ("still in another collective"), _ ("copying"),
                                        _ ("waiting for its host") }[arrival->meanwhile];

  if (arrival->untraced_pct > 50)
    return g_strdup (_ ("entering the traced step late"));
  return g_strjoin (": ", what, arrival->doing, NULL);
}

static void
add_row (RdgTable *table, const Row *row, const char *name, double median)
{
  const RdgTiming *timing = rdg_subject_get_timing (row->launches);
  const RdgArrival *paired = row->arrival && row->arrival->n_paired > 0 ? row->arrival : NULL;
  g_autofree char *meanwhile = paired && paired->late > 0 ? describe_meanwhile (paired) : NULL;
  gboolean is_untold = paired && paired->caused > 0 && rdg_lane_is_stored (paired->lane);
  double total = timing->launches > 0 ? timing->total : NAN;
  RdgValue cells[] = {
    row->file,
    row->rank,
    rdg_value_id (row->arrival ? row->arrival->lane->device_id : RDG_NO_ID),
    rdg_value_text (name),
    rdg_value_id (paired ? (gint64) paired->n_paired : RDG_NO_ID),
    rdg_value_id (paired ? (gint64) paired->n_last : RDG_NO_ID),
    rdg_value_number (paired ? paired->caused : NAN, "ns"),
    rdg_value_number (paired ? paired->wait : NAN, "ns"),
    rdg_value_number (paired ? paired->transfer : NAN, "ns"),
    rdg_value_integer ((gint64) timing->launches),
    rdg_value_number (total, "ns"),
    rdg_value_number (timing->max, "ns"),
    rdg_value_number (100 * (total / median - 1), "%"),
    is_untold ? rdg_value_missing (_ ("a summary does not keep it")) : rdg_value_text (meanwhile),
  };

  rdg_table_add_row (table, cells, G_N_ELEMENTS (cells));
}

static RdgTable *
create_table (gboolean is_paired)
{
  RdgTable *table = rdg_table_new ();
  RdgTableColumnFlags for_groups = is_paired ? DETAIL : OPTIONAL;
  const RdgTableHeading columns[] = {
    { "file", N_ ("File"), for_groups, RDG_VALUE_TEXT },
    { "rank", N_ ("Rank"), for_groups, RDG_VALUE_INTEGER },
    { "device", NULL, DETAIL, RDG_VALUE_INTEGER },
    { "where", N_ ("Where"), is_paired ? PLAIN : DETAIL, RDG_VALUE_TEXT },
    { "collectives", NULL, DETAIL, RDG_VALUE_INTEGER },
    { "last_to_arrive", N_ ("Came last"), is_paired ? PLAIN : DETAIL, RDG_VALUE_INTEGER },
    { "caused_wait_ns", N_ ("Delayed others"), is_paired ? PLAIN : DETAIL, RDG_VALUE_NUMBER, "ns" },
    { "wait_ns", N_ ("Waiting"), is_paired ? PLAIN : DETAIL, RDG_VALUE_NUMBER, "ns" },
    { "transfer_ns", N_ ("Transfer"), OPTIONAL, RDG_VALUE_NUMBER, "ns" },
    { "launches", N_ ("{Calls}"), is_paired ? DETAIL : PLAIN, RDG_VALUE_INTEGER },
    { "total_ns", N_ ("{Kernel} time"), is_paired ? DETAIL : PLAIN, RDG_VALUE_NUMBER, "ns" },
    { "max_ns", N_ ("Longest"), is_paired ? DETAIL : OPTIONAL, RDG_VALUE_NUMBER, "ns" },
    { "over_median_pct", N_ ("Over the median"), is_paired ? DETAIL : PLAIN, RDG_VALUE_NUMBER, "%" },
    { "meanwhile", N_ ("While others waited"), is_paired ? RDG_TABLE_COLUMN_WRAPS : DETAIL, RDG_VALUE_TEXT },
  };

  rdg_table_add_columns (table, columns, G_N_ELEMENTS (columns), GETTEXT_PACKAGE);
  return table;
}

static void
note_clocks (RdgTable *table, const RdgCollectives *collectives, RdgFormatter *formatter)
{
  g_autofree char *offset = rdg_formatter_dup_number (formatter, (double) collectives->largest_offset, "ns");
  g_autofree char *note =
      g_strdup_printf (_ ("The ranks’ clocks differ by up to %s. The waits allow for that."), offset);

  if (collectives->largest_offset > 0)
    rdg_table_add_note (table, note);
}

static RdgMetric *
find_key (RdgProfile *profile)
{
  RdgMetric *file = rdg_profile_resolve (profile, "file", NULL);
  RdgMetric *rank = rdg_profile_resolve (profile, "rank", NULL);
  g_autoptr (RdgSubject) whole = rdg_subject_new (profile);
  double least = NAN;
  double greatest = NAN;

  if (rdg_metric_is_available (file))
    return file;
  rdg_subject_get_range (whole, rank, &least, &greatest);
  return least < greatest ? rank : NULL;
}

RdgTable *
ranks_command_run (RdgCommand *command, RdgInvocation *invocation, GError **error)
{
  RdgSubject *scope = rdg_invocation_load (invocation, 0, error);

  if (!scope)
    return NULL;

  RdgProfile *profile = rdg_subject_get_profile (scope);
  RdgFormatter *formatter = rdg_invocation_get_formatter (invocation);
  const RdgRun *run = rdg_profile_sketch_run (profile);
  gboolean is_paired = run && rdg_run_get_collectives (run)->meetings->len > 0;
  RdgMetric *key = is_paired ? NULL : find_key (profile);
  if (!is_paired && !key) {
    g_set_error (error, RDG_ERROR, RDG_ERROR_USAGE,
                 _ ("%s is a single profile; give a folder with a file for each rank"),
                 rdg_profile_get_name (profile));
    return NULL;
  }

  g_autoptr (GArray) arrivals = is_paired ? rdg_run_list_arrivals (run, RDG_ALL_TIME, scope) : NULL;
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (Row));
  RdgTable *table = create_table (is_paired);
  g_array_set_clear_func (rows, row_clear);
  if (is_paired) {
    add_lanes (rows, arrivals, scope);
    note_clocks (table, rdg_run_get_collectives (run), formatter);
    if (rdg_run_get_collectives (run)->n_absent_ranks > 0)
      rdg_table_add_note (table, _ ("These are only the waits for the ranks that are here. One that is "
                                    "missing may have come later still."));
    if (run->is_summary)
      rdg_table_add_note (table,
                          _ ("A summary does not keep what a rank did while the others waited. Open the "
                             "traces of the first rank and of one other to see it."));
  } else {
    add_groups (rows, scope, key);
  }
  rdg_profile_foreach_rank (profile, add_if_idle, rows);

  double median = find_median_total (rows);
  for (const Row *row = (const Row *) rows->data; row < (const Row *) rows->data + rows->len; row++) {
    g_autofree char *name = row->arrival ? rdg_run_dup_lane_name (run, row->arrival->lane, formatter)
                            : is_paired  ? g_strdup (row->file.text)
                                         : NULL;

    add_row (table, row, name, median);
  }
  return table;
}
