/* rocprof-compute's analysis database: finished values and no counters. The schema is told from the tables
 * and columns that are there, never from its number. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "capture.h"
#include "checks.h"
#include "formats.h"
#include "panels.h"
#include "whole-rows.h"

#define GIGA 1e9

typedef struct {
  Capture *capture;
  guint index;
  Panels *panels;
  GHashTable *kernels; /* name to index */
  GHashTable *uuids;   /* of kernels, to index */
} Workload;

typedef struct {
  Workload *workload;
  PanelRow *row;
  guint kernel; /* where definitions repeat for each kernel */
} Definition;

typedef struct {
  RdgLoad *load;
  RdgDatabase *database;
  GHashTable *workloads;   /* by id */
  GHashTable *definitions; /* by uuid */
  GPtrArray *order;        /* owns the workloads */
  guint64 size;            /* of the file */
  char *version;           /* of the tool */
  char *schema;
} Reader;

static void
workload_free (gpointer data)
{
  Workload *self = data;

  panels_free (self->panels);
  capture_free (self->capture);
  g_hash_table_unref (self->kernels);
  g_hash_table_unref (self->uuids);
  g_free (self);
}

static gpointer
get_key (RdgQuery *row, guint column)
{
  return GSIZE_TO_POINTER (rdg_query_get_integer (row, column, -1));
}

static const char *
get_text (RdgQuery *row, guint column)
{
  const char *text = rdg_query_get_text (row, column);

  return text ? text : "";
}

static guint
find_index (GHashTable *indexes, gconstpointer key)
{
  gpointer index;

  return g_hash_table_lookup_extended (indexes, key, NULL, &index) ? GPOINTER_TO_UINT (index) : RDG_NO_INDEX;
}

static gboolean
has_table (Reader *self, const char *table)
{
  return rdg_database_has_table (self->database, table);
}

static void
read_json (Capture *capture, const char *column, const char *json, gboolean are_ceilings)
{
  g_autoptr (GError) error = NULL;

  if (json && *json && !system_set_from_json (capture->system, json, are_ceilings, &error))
    rdg_profile_warn (capture->profile, "%s: %s", column, error->message);
}

static gboolean
add_workload (Reader *self, RdgQuery *row, GError **error)
{
  g_autofree char *name =
      g_strconcat (get_text (row, 1), *get_text (row, 2) ? "/" : "", get_text (row, 2), NULL);
  g_autofree char *writer = self->version ? g_strconcat ("rocprof-compute ", self->version, NULL) : NULL;
  Capture *capture = capture_new (self->load, *name ? name : NULL, "rocprof-compute-database",
                                  _ ("rocprof-compute analysis database"));
  Workload *workload = g_new (Workload, 1);

  *workload = (Workload){ capture, self->order->len, panels_new (capture->profile),
                          g_hash_table_new (g_str_hash, g_str_equal), g_hash_table_new (NULL, NULL) };
  g_ptr_array_add (self->order, workload);
  g_hash_table_insert (self->workloads, get_key (row, 0), workload);
  rdg_profile_add_fact (capture->profile, "writer", _ ("Written by"), writer);
  rdg_profile_add_fact (capture->profile, "schema", _ ("Schema"), self->schema);
  if (rdg_database_get_damage (self->database))
    rdg_profile_add_warning (capture->profile, rdg_database_get_damage (self->database));
  read_json (capture, "sys_info_extdata", rdg_query_get_text (row, 3), FALSE);
  read_json (capture, "roofline_bench_extdata", rdg_query_get_text (row, 4), TRUE);
  add_text_variable (capture->profile, "memory_chart_extdata", rdg_query_get_text (row, 5));
  add_text_variable (capture->profile, "memory_chart_layout_extdata", rdg_query_get_text (row, 6));
  return system_override (capture->system, rdg_load_get_options (self->load), error);
}

static gboolean
read_workloads (Reader *self, GError **error)
{
  RdgDatabase *database = self->database;

  if (has_table (self, "compute_metadata")) {
    g_autoptr (RdgQuery) row =
        rdg_database_query (database, "SELECT compute_version, schema_version FROM compute_metadata");

    if (rdg_query_next (row)) {
      self->version = g_strdup (rdg_query_get_text (row, 0));
      self->schema = g_strdup (rdg_query_get_text (row, 1));
    }
  }

  g_autoptr (RdgQuery) row = rdg_database_query_printf (
      database,
      "SELECT workload_id, name, sub_name, sys_info_extdata, %s, nullif(%s, 'null'), nullif(%s, 'null') "
      "FROM compute_workload ORDER BY 1",
      rdg_database_column_or_null (database, "compute_workload", "roofline_bench_extdata"),
      rdg_database_column_or_null (database, "compute_workload", "memory_chart_extdata"),
      rdg_database_column_or_null (database, "compute_workload", "memory_chart_layout_extdata"));
  while (rdg_query_next (row))
    if (!add_workload (self, row, error))
      return FALSE;
  if (!rdg_database_check (database, error))
    return FALSE;
  if (self->order->len == 0 && rdg_query_is_cut_short (row))
    return rdg_fail (error, RDG_ERROR_DAMAGED, _ ("the database is cut short before its first workload"));
  return self->order->len > 0 || rdg_fail (error, RDG_ERROR_DAMAGED, _ ("the database holds no workload"));
}

/* Returns whether the table is whole. SQLite sorts only a whole table, so a damaged file's rows come as
 * stored. */
static gboolean
read_dispatches (Reader *self)
{
  gboolean has_kernels = has_table (self, "compute_kernel");
  const char *order = has_kernels ? "start_timestamp, dispatch_id" : "dispatch_id";
  g_autoptr (RdgQuery) row = rdg_database_query_printf (
      self->database, "SELECT workload_id, kernel_name, %s ORDER BY %s",
      has_kernels ? "kernel_uuid, gpu_id, dispatch_id, start_timestamp, end_timestamp - start_timestamp "
                    "FROM compute_dispatch CROSS JOIN compute_kernel USING (kernel_uuid)"
                  : "NULL, gpu_id, dispatch_id, NULL, duration FROM compute_dispatch",
      rdg_database_get_damage (self->database) ? "compute_dispatch.rowid" : order);

  while (rdg_query_next (row)) {
    Workload *workload = g_hash_table_lookup (self->workloads, get_key (row, 0));
    Timing timing = { rdg_query_get_integer (row, 5, RDG_NO_TIME), rdg_query_get_number (row, 6) };

    if (!workload)
      continue;

    RdgProfile *profile = workload->capture->profile;
    guint launch = capture_add_launch (workload->capture, get_text (row, 1), -1,
                                       rdg_query_get_integer (row, 3, 0), timing);
    guint kernel = rdg_profile_get_launch_kernel (profile, launch);
    rdg_metric_set_number (capture_add_counter (workload->capture, "Dispatch_ID"), launch,
                           rdg_query_get_number (row, 4));
    g_hash_table_insert (workload->uuids, get_key (row, 2), GUINT_TO_POINTER (kernel));
    g_hash_table_insert (workload->kernels, (gpointer) rdg_profile_get_kernel_name (profile, kernel),
                         GUINT_TO_POINTER (kernel));
  }
  return !rdg_query_is_cut_short (row);
}

/* Returns whether the table is whole. */
static gboolean
read_definitions (Reader *self)
{
  const char *table =
      has_table (self, "compute_metric_definition") ? "compute_metric_definition" : "compute_metric";
  gboolean by_kernel = rdg_database_has_column (self->database, table, "kernel_uuid");
  g_autoptr (RdgQuery) row = rdg_database_query_printf (
      self->database,
      "SELECT metric_uuid, workload_id, %s, metric_id, table_name, sub_table_name, name, unit, description "
      "FROM %s%s ORDER BY metric_uuid",
      by_kernel ? "kernel_uuid" : "NULL", table, by_kernel ? " JOIN compute_kernel USING (kernel_uuid)" : "");

  while (rdg_query_next (row)) {
    Workload *workload = g_hash_table_lookup (self->workloads, get_key (row, 1));
    RowSpec spec = { get_text (row, 3), get_text (row, 4),           get_text (row, 5),
                     get_text (row, 6), rdg_query_get_text (row, 7), rdg_query_get_text (row, 8) };
    Definition definition = { workload, workload ? panels_add_row (workload->panels, &spec) : NULL,
                              workload && by_kernel ? find_index (workload->uuids, get_key (row, 2))
                                                    : RDG_NO_INDEX };

    if (definition.row && (!by_kernel || definition.kernel != RDG_NO_INDEX))
      g_hash_table_insert (self->definitions, get_key (row, 0), g_memdup2 (&definition, sizeof definition));
  }
  return !rdg_query_is_cut_short (row);
}

/* Each stored metric takes memory for every kernel. */
static gboolean
check_size (Reader *self, RdgProfile *profile, GError **error)
{
  guint64 n_values = (guint64) rdg_profile_get_n_kernels (profile) * rdg_profile_get_n_metrics (profile);

  return n_values <= RDG_FREE_VALUES || n_values / RDG_MAX_VALUES_PER_BYTE <= self->size ||
         rdg_fail (error, RDG_ERROR_LIMIT,
                   _ ("it names far more kernels and metrics than it has values for"));
}

static void
warn_of_lost_values (Reader *self)
{
  rdg_load_warn (self->load, _ ("stored values are left out where the cut may have taken a part of them"));
}

enum {
  VALUE_METRIC,
  VALUE_KERNEL, /* NULL in a table that has no such column */
  VALUE_TITLE,
  VALUE_NUMBER,
};

/* Returns what the row is a value of, or NULL if that is unknown. @kernel is RDG_NO_INDEX for all of them. */
static const Definition *
find_definition (Reader *self, RdgQuery *row, guint *kernel)
{
  const Definition *definition = g_hash_table_lookup (self->definitions, get_key (row, VALUE_METRIC));
  gboolean names_kernel = rdg_query_get_text (row, VALUE_KERNEL) != NULL;

  if (!definition)
    return NULL;
  *kernel = names_kernel ? find_index (definition->workload->uuids, get_key (row, VALUE_KERNEL))
                         : definition->kernel;
  return names_kernel && *kernel == RDG_NO_INDEX ? NULL : definition;
}

static gsize
find_value_owner (RdgQuery *row, gpointer data)
{
  Reader *self = data;
  guint kernel = RDG_NO_INDEX;
  const Definition *definition = find_definition (self, row, &kernel);

  return definition ? (gsize) (kernel + 1) * self->order->len + definition->workload->index : NO_OWNER;
}

/* Old files have no indexes, so each table is read in one scan. Its order is that of the columns. */
static gboolean
read_values (Reader *self, const char *table, GError **error)
{
  g_autofree char *sql = g_strdup_printf (
      "SELECT metric_uuid, %s, value_name, value FROM %s ORDER BY value_uuid",
      rdg_database_has_column (self->database, table, "kernel_uuid") ? "coalesce(kernel_uuid, -1)" : "NULL",
      table);
  guint64 n_whole = count_whole_rows (self->database, sql, find_value_owner, self);
  g_autoptr (RdgQuery) row = rdg_database_query (self->database, sql);

  if (n_whole != ALL_ROWS)
    warn_of_lost_values (self);
  for (guint64 i = 0; i < n_whole && rdg_query_next (row); i++) {
    guint kernel = RDG_NO_INDEX;
    const Definition *definition = find_definition (self, row, &kernel);
    const char *title = get_text (row, VALUE_TITLE);

    if (!definition || !*title || g_str_equal (title, "Units") || g_str_equal (title, "Unit"))
      continue;
    rdg_metric_set_stored (panel_row_add_value (definition->row, title), kernel,
                           rdg_query_get_number (row, VALUE_NUMBER));
    if (!check_size (self, definition->workload->capture->profile, error))
      return FALSE;
  }
  return TRUE;
}

/* The names mislead: total_flops is in GFLOP/s, and the others are intensities. */
static const struct {
  const char *column;
  const char *id;
  double factor;
} roofline_columns[] = {
  { "total_flops", "roofline_performance", GIGA }, { "hbm_cache_data", "roofline_intensity_dram", 1 },
  { "l2_cache_data", "roofline_intensity_l2", 1 }, { "l1_cache_data", "roofline_intensity_l1", 1 },
  { "l0_cache_data", "roofline_intensity_l0", 1 }, { "lds_cache_data", "roofline_intensity_shared", 1 },
};

static void
store_roofline (Workload *workload, guint kernel, RdgQuery *row)
{
  for (guint i = 0; i < G_N_ELEMENTS (roofline_columns); i++) {
    double value = rdg_query_get_number (row, 3 + i) * roofline_columns[i].factor;

    if (value > 0)
      rdg_metric_set_stored (
          rdg_profile_add_metric (workload->capture->profile, roofline_columns[i].id, NULL), kernel, value);
  }
}

static void
read_roofline (Reader *self, const char *table)
{
  gboolean by_uuid = rdg_database_has_column (self->database, table, "kernel_uuid");
  gboolean by_name = !by_uuid && rdg_database_has_column (self->database, table, "kernel_name");
  g_autoptr (GString) sql = g_string_new (NULL);

  g_string_printf (sql, "SELECT %s, %s, %s", by_uuid ? "k.workload_id" : "workload_id",
                   by_uuid ? "kernel_uuid" : "NULL", by_name ? "kernel_name" : "NULL");
  for (guint i = 0; i < G_N_ELEMENTS (roofline_columns); i++)
    g_string_append_printf (sql, ", %s",
                            rdg_database_column_or_null (self->database, table, roofline_columns[i].column));
  g_string_append_printf (sql, " FROM %s%s", table,
                          by_uuid ? " JOIN compute_kernel k USING (kernel_uuid)" : "");

  g_autoptr (RdgQuery) row = rdg_database_query (self->database, sql->str);
  while (rdg_query_next (row)) {
    Workload *workload = g_hash_table_lookup (self->workloads, get_key (row, 0));
    guint kernel = !workload ? RDG_NO_INDEX
                   : by_uuid ? find_index (workload->uuids, get_key (row, 1))
                             : find_index (workload->kernels, get_text (row, 2));

    if (workload && (by_uuid || by_name) == (kernel != RDG_NO_INDEX))
      store_roofline (workload, kernel, row);
  }
}

static void
flag_known_faults (Reader *self, Capture *capture)
{
  static const char *const cache_ids[] = { "roofline_intensity_l1", "roofline_intensity_l2", "l1_bytes",
                                           "l2_bytes" };
  static const char *const dram_ids[] = { "roofline_intensity_dram", "dram_read_bytes", "dram_bytes",
                                          "dram_pct" };
  const char *arch = system_get_text (capture->system, "gpu_arch");
  const char *version = self->version ? self->version : "0";
  gboolean is_gfx950 = g_strcmp0 (arch, "gfx950") == 0;

  if (!is_gfx950 && !(arch && g_str_has_prefix (arch, "gfx94")))
    return;
  for (guint i = 0; i < G_N_ELEMENTS (cache_ids); i++) {
    if (strverscmp (version, "3.7") < 0)
      add_caveat (
          capture->profile, cache_ids[i],
          _ ("This version of AMD’s tool counted 64 bytes for a 128-byte line, so the traffic is up to "
             "twice what it stored."));
    else if (strstr (cache_ids[i], "l2"))
      add_caveat (
          capture->profile, cache_ids[i],
          _ ("AMD’s tool counts 128 bytes for a 64-byte write, so the traffic may be as little as half of "
             "what it stored."));
  }
  for (guint i = 0; is_gfx950 && strverscmp (version, "3.5") < 0 && i < G_N_ELEMENTS (dram_ids); i++)
    add_caveat (capture->profile, dram_ids[i],
                _ ("This version of AMD’s tool may have counted reads from memory at half their size."));
}

static gboolean
read_stored (Reader *self, GError **error)
{
  static const char *const value_tables[] = { "compute_kernel_metric_value", "compute_metric_value",
                                              "compute_value", "compute_workload_metric_value" };
  static const char *const roofline_tables[] = { "compute_kernel_roofline_data", "compute_roofline_data",
                                                 "compute_workload_roofline_data" };

  for (guint i = 0; i < G_N_ELEMENTS (value_tables); i++)
    if (has_table (self, value_tables[i]) && !read_values (self, value_tables[i], error))
      return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (roofline_tables); i++)
    if (has_table (self, roofline_tables[i]))
      read_roofline (self, roofline_tables[i]);
  return TRUE;
}

static gboolean
read_all (Reader *self, GError **error)
{
  if (!read_workloads (self, error))
    return FALSE;
  /* A stored value is that of all its kernel's launches. */
  if (!read_dispatches (self) || !read_definitions (self))
    warn_of_lost_values (self);
  else if (!read_stored (self, error))
    return FALSE;
  if (!rdg_database_check (self->database, error))
    return FALSE;

  for (guint i = 0; i < self->order->len; i++) {
    Workload *workload = self->order->pdata[i];

    g_free (rdg_profile_sort_by_start (workload->capture->profile));
    flag_known_faults (self, workload->capture);
    panels_publish (workload->panels, _ ("the database"), TRUE);
    if (!capture_finish (workload->capture, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
load_analysis (RdgLoad *load, RdgInput *input, GError **error)
{
  g_autoptr (RdgDatabase) database = rdg_database_open (input, rdg_load_get_cancellable (load), error);
  g_autoptr (GPtrArray) order = g_ptr_array_new_with_free_func (workload_free);
  g_autoptr (GHashTable) workloads = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) definitions = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  Reader reader = { load, database, workloads, definitions, order, rdg_input_get_size (input) };
  gboolean is_read = database && read_all (&reader, error);

  g_free (reader.version);
  g_free (reader.schema);
  return is_read;
}
