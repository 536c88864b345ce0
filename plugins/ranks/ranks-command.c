/* Each file's kernel time beside the median of all, so that a slow rank stands out. */

#include "ranks-command.h"

#include <base/rdg-number.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <ridgeline.h>

static double
find_median_total (GPtrArray *ranks)
{
  g_autofree double *totals = g_new (double, ranks->len + 1);
  gsize count = 0;

  for (guint i = 0; i < ranks->len; i++)
    if (isfinite (rdg_subject_get_timing (ranks->pdata[i])->total))
      totals[count++] = rdg_subject_get_timing (ranks->pdata[i])->total;
  return rdg_quantile (totals, count, 0.5);
}

RdgTable *
ranks_command_run (RdgCommand *command, RdgInvocation *invocation, GError **error)
{
  RdgSubject *subject = rdg_invocation_load (invocation, 0, error);

  if (!subject)
    return NULL;

  RdgMetric *file = rdg_profile_find_metric (rdg_subject_get_profile (subject), "file");
  if (!rdg_metric_is_available (file)) {
    g_set_error (error, RDG_ERROR, RDG_ERROR_USAGE,
                 _ ("%s is a single profile; give a folder with a file for each rank"),
                 rdg_profile_get_name (rdg_subject_get_profile (subject)));
    return NULL;
  }

  g_autoptr (GPtrArray) ranks = rdg_subject_group_by (subject, file);
  double median = find_median_total (ranks);
  RdgTable *table = rdg_table_new ();

  rdg_table_add_column (table, "file", _ ("File"), RDG_TABLE_COLUMN_PLAIN);
  rdg_table_add_column (table, "launches", _ ("{Calls}"), RDG_TABLE_COLUMN_PLAIN);
  rdg_table_add_column (table, "total_ns", _ ("Total"), RDG_TABLE_COLUMN_PLAIN);
  rdg_table_add_column (table, "max_ns", _ ("Longest"), RDG_TABLE_COLUMN_OPTIONAL);
  rdg_table_add_column (table, "over_median_pct", _ ("Over the median"), RDG_TABLE_COLUMN_PLAIN);
  for (guint i = 0; i < ranks->len; i++) {
    const RdgTiming *timing = rdg_subject_get_timing (ranks->pdata[i]);
    RdgValue cells[] = { rdg_subject_get_value (ranks->pdata[i], file),
                         rdg_value_integer ((gint64) timing->launches),
                         rdg_value_number (timing->total, "ns"), rdg_value_number (timing->max, "ns"),
                         rdg_value_number (100 * (timing->total / median - 1), "%") };

    rdg_table_add_row (table, cells, G_N_ELEMENTS (cells));
  }
  return table;
}
