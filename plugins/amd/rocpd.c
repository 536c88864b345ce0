/* rocprofv3's database. A merged one holds several processes, whose ids are told apart by a guid. */

#include <glib/gi18n-lib.h>
#include <io/rdg-database.h>
#include <math.h>

#include "capture.h"
#include "formats.h"

typedef struct {
  const char *id;
  const char *table;
  const char *column;
} Property;

#define DISPATCHES "rocpd_kernel_dispatch"
#define SYMBOLS "rocpd_info_kernel_symbol"

static const Property properties[] = {
  { "Dispatch_ID", DISPATCHES, "dispatch_id" },
  { "Queue_ID", DISPATCHES, "queue_id" },
  { "stream", DISPATCHES, "stream_id" },
  { "pid", DISPATCHES, "pid" },
  { "Grid_Size_X", DISPATCHES, "grid_size_x" },
  { "Grid_Size_Y", DISPATCHES, "grid_size_y" },
  { "Grid_Size_Z", DISPATCHES, "grid_size_z" },
  { "Workgroup_Size_X", DISPATCHES, "workgroup_size_x" },
  { "Workgroup_Size_Y", DISPATCHES, "workgroup_size_y" },
  { "Workgroup_Size_Z", DISPATCHES, "workgroup_size_z" },
  { "LDS_Per_Workgroup", DISPATCHES, "group_segment_size" },
  { "Scratch_Per_Workitem", DISPATCHES, "private_segment_size" },
  { "Arch_VGPR", SYMBOLS, "arch_vgpr_count" },
  { "Accum_VGPR", SYMBOLS, "accum_vgpr_count" },
  { "SGPR", SYMBOLS, "sgpr_count" },
};

enum {
  COLUMN_GUID,
  COLUMN_EVENT,
  COLUMN_KERNEL,
  COLUMN_AGENT,
  COLUMN_START,
  COLUMN_END,
  COLUMN_PROPERTIES,
};

typedef struct {
  Capture *capture;
  RdgDatabase *database;
  GHashTable *launches; /* by event; NULL if there are no counters */
  GString *key;
} Reader;

/* The first two columns are a guid and an id. */
static const char *
make_key (Reader *self, RdgQuery *row)
{
  const char *guid = rdg_query_get_text (row, 0);
  const char *id = rdg_query_get_text (row, 1);

  g_string_assign (self->key, guid ? guid : "");
  return g_string_append (g_string_append_c (self->key, ' '), id ? id : "")->str;
}

/* The first GPU that ran a kernel gives the variables of formulas. */
static gboolean
read_agents (Reader *self, GError **error)
{
  g_autoptr (RdgQuery) row = rdg_database_query (
      self->database, "SELECT id, name, product_name, extdata FROM rocpd_info_agent "
                      "WHERE (guid, id) IN (SELECT guid, agent_id FROM " DISPATCHES ") ORDER BY id");
  RdgOptions *options = rdg_load_get_options (self->capture->load);

  for (guint count = 0; rdg_query_next (row); count++) {
    g_autoptr (System) other = system_new ();
    System *system = count ? other : self->capture->system;

    if (rdg_query_get_text (row, 3))
      system_set_from_json (system, rdg_query_get_text (row, 3), FALSE, NULL);
    system_set (system, "gpu_arch", rdg_query_get_text (row, 1));
    system_set (system, "gpu_model", rdg_query_get_text (row, 2));
    if (!system_override (system, options, error))
      return FALSE;
    capture_name_device (self->capture, rdg_query_get_integer (row, 0, 0), system);
  }
  return TRUE;
}

static void
read_facts (Reader *self)
{
  static const char *const facts[][4] = {
    { "rocpd_info_process", "command", "command", N_ ("Command") },
    { "rocpd_info_node", "hostname", "host", N_ ("Host") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (facts); i++) {
    if (!rdg_database_has_column (self->database, facts[i][0], facts[i][1]))
      continue;

    g_autoptr (RdgQuery) row =
        rdg_database_query_printf (self->database, "SELECT %s FROM %s", facts[i][1], facts[i][0]);
    while (rdg_query_next (row))
      rdg_profile_add_fact (self->capture->profile, facts[i][2], _ (facts[i][3]),
                            rdg_query_get_text (row, 0));
  }
}

static RdgQuery *
query_dispatches (Reader *self, RdgMetric **metrics)
{
  g_autoptr (GString) columns = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (properties); i++) {
    const Property *property = &properties[i];

    if (rdg_database_has_column (self->database, property->table, property->column)) {
      metrics[i] = capture_add_counter (self->capture, property->id);
      g_string_append_printf (columns, ", %c.%s", g_str_equal (property->table, SYMBOLS) ? 's' : 'd',
                              property->column);
    } else {
      g_string_append (columns, ", NULL");
    }
  }
  return rdg_database_query_printf (self->database,
                                    "SELECT d.guid, d.event_id, coalesce(nullif(s.display_name, ''), "
                                    "s.kernel_name, 'kernel ' || d.kernel_id), "
                                    "d.agent_id, d.start, d.\"end\"%s FROM " DISPATCHES " d "
                                    "LEFT JOIN " SYMBOLS " s ON s.id = d.kernel_id AND s.guid = d.guid",
                                    columns->str);
}

static void
read_dispatches (Reader *self)
{
  RdgMetric *metrics[G_N_ELEMENTS (properties)] = { NULL };
  g_autoptr (RdgQuery) row = query_dispatches (self, metrics);

  while (rdg_query_next (row)) {
    const char *kernel = rdg_query_get_text (row, COLUMN_KERNEL);
    Timing timing = timing_between (rdg_query_get_integer (row, COLUMN_START, -1),
                                    rdg_query_get_integer (row, COLUMN_END, -1));
    guint launch = capture_add_launch (self->capture, kernel ? kernel : "?", -1,
                                       rdg_query_get_integer (row, COLUMN_AGENT, 0), timing);

    for (guint i = 0; i < G_N_ELEMENTS (properties); i++)
      if (metrics[i])
        rdg_metric_set_number (metrics[i], launch, rdg_query_get_number (row, COLUMN_PROPERTIES + i));
    if (self->launches && rdg_query_get_text (row, COLUMN_EVENT))
      g_hash_table_insert (self->launches, g_strdup (make_key (self, row)), GUINT_TO_POINTER (launch));
  }
}

/* There is a row for each instance of the hardware. */
static void
read_counters (Reader *self, guint64 input_size)
{
  g_autoptr (RdgQuery) row = rdg_database_query (
      self->database, "SELECT e.guid, e.event_id, p.name, e.value FROM rocpd_pmc_event e "
                      "JOIN rocpd_info_pmc p ON p.id = e.pmc_id AND p.guid = e.guid WHERE p.name <> ''");

  while (rdg_query_next (row) && rdg_profile_check_limits (self->capture->profile, input_size, NULL)) {
    double value = rdg_query_get_number (row, 3);
    gpointer launch;

    if (isnan (value) || !g_hash_table_lookup_extended (self->launches, make_key (self, row), NULL, &launch))
      continue;

    double *sum = rdg_metric_edit_numbers (capture_add_counter (self->capture, rdg_query_get_text (row, 2))) +
                  GPOINTER_TO_UINT (launch);
    *sum = isnan (*sum) ? value : *sum + value;
  }
}

static gboolean
has_counters (RdgDatabase *database)
{
  g_autoptr (RdgQuery) row = rdg_database_has_table (database, "rocpd_pmc_event")
                                 ? rdg_database_query (database, "SELECT 1 FROM rocpd_pmc_event")
                                 : NULL;

  return row && rdg_query_next (row);
}

gboolean
load_rocpd (RdgLoad *load, RdgInput *input, const char *name, GError **error)
{
  g_autoptr (RdgDatabase) database = rdg_database_open (input, rdg_load_get_cancellable (load), error);

  if (!database)
    return FALSE;

  g_autoptr (Capture) capture = capture_new (load, name, "rocpd", _ ("rocprofv3 database (rocpd)"));
  g_autoptr (GHashTable) launches =
      has_counters (database) ? g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) : NULL;
  g_autoptr (GString) key = g_string_new (NULL);
  Reader reader = { capture, database, launches, key };

  if (rdg_database_get_damage (database))
    rdg_profile_add_warning (capture->profile, rdg_database_get_damage (database));
  read_facts (&reader);
  if (!read_agents (&reader, error))
    return FALSE;
  read_dispatches (&reader);
  rdg_load_report_progress (load, launches ? 0.3 : 1, NULL);
  if (launches)
    read_counters (&reader, rdg_input_get_size (input));
  g_free (rdg_profile_sort_by_start (capture->profile));
  return rdg_database_check (database, error) &&
         rdg_profile_check_limits (capture->profile, rdg_input_get_size (input), error) &&
         capture_finish (capture, error);
}
