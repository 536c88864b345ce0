#include "dispatch-file.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "checks.h"

/* The widest headers take about 100 KB. */
#define PROBE_BYTES (256U << 10)
#define NO_FIELD N_FIELDS

typedef struct {
  const char *names[4];
  Field field;
  gboolean is_metric; /* under its first name */
} KnownColumn;

static const KnownColumn known_columns[] = {
  { { "Kernel_Name" }, FIELD_KERNEL },
  { { "GPU_ID", "gpu-id", "Agent_Id" }, FIELD_GPU },
  { { "Start_Timestamp", "BeginNs" }, FIELD_START },
  { { "End_Timestamp", "EndNs" }, FIELD_END },
  { { "Counter_Name" }, FIELD_COUNTER_NAME },
  { { "Counter_Value" }, FIELD_COUNTER_VALUE },
  { { "GUID" }, FIELD_GUID },
  { { "Correlation_ID" }, FIELD_CORRELATION },
  { { "Dispatch_ID", "Index" }, FIELD_DISPATCH, TRUE },
  { { "Grid_Size", "grd" }, FIELD_GRID, TRUE },
  { { "Workgroup_Size", "wgr" }, FIELD_WORKGROUP, TRUE },
  { { "LDS_Per_Workgroup", "lds", "LDS_Block_Size", "Group_Segment_Size" }, FIELD_LDS, TRUE },
  { { "pid", "Process_Id" }, FIELD_PID, TRUE },
  { { "Scratch_Per_Workitem", "scr", "Scratch_Size", "Private_Segment_Size" }, NO_FIELD, TRUE },
  { { "Arch_VGPR", "vgpr", "VGPR_Count" }, NO_FIELD, TRUE },
  { { "Accum_VGPR", "Accum_VGPR_Count" }, NO_FIELD, TRUE },
  { { "SGPR", "SGPR_Count" }, NO_FIELD, TRUE },
  { { "Wave_Size" }, NO_FIELD, TRUE },
  { { "Queue_ID", "queue-id" }, NO_FIELD, TRUE },
  { { "stream", "Stream_Id" }, NO_FIELD, TRUE },
  { { "Grid_Size_X" }, NO_FIELD, TRUE },
  { { "Grid_Size_Y" }, NO_FIELD, TRUE },
  { { "Grid_Size_Z" }, NO_FIELD, TRUE },
  { { "Workgroup_Size_X" }, NO_FIELD, TRUE },
  { { "Workgroup_Size_Y" }, NO_FIELD, TRUE },
  { { "Workgroup_Size_Z" }, NO_FIELD, TRUE },
  { { "Kind", "Kernel_ID" }, NO_FIELD },
  { { "tid", "Thread_Id", "queue-index", "XCC_Index" }, NO_FIELD },
  { { "obj", "sig", "fbar", "Node" }, NO_FIELD },
  { { "DispatchNs", "CompleteNs", "DurationNs", "key" }, NO_FIELD },
};

static gboolean
has_column (RdgCsv *csv, const char *name)
{
  return rdg_csv_find_column (csv, name) >= 0;
}

static gboolean
is_header (RdgCsv *csv, gpointer data)
{
  gboolean has_kernel = has_column (csv, "Kernel_Name");
  gboolean has_gpu = has_column (csv, "Agent_Id") || has_column (csv, "GPU_ID");

  if (has_column (csv, "Dispatch_ID"))
    return has_kernel || has_gpu;
  return has_kernel &&
         (has_column (csv, "Agent_Id") || has_column (csv, "BeginNs") || has_column (csv, "grd"));
}

gboolean
has_header (RdgInput *input, const char *word, RdgCsvHeaderFunc is_wanted)
{
  const char *head = rdg_input_get_head (input, NULL);
  g_autoptr (RdgCsv) csv = *head != '{' && strcasestr (head, word)
                               ? rdg_csv_open (input, RDG_CSV_NONE, PROBE_BYTES, is_wanted, NULL, NULL, NULL)
                               : NULL;

  return csv != NULL;
}

gboolean
dispatch_file_probe (RdgInput *input)
{
  return has_header (input, "kernel", is_header);
}

static const KnownColumn *
find_known (const char *name)
{
  for (guint i = 0; !strchr (name, '[') && i < G_N_ELEMENTS (known_columns); i++)
    for (guint k = 0; k < G_N_ELEMENTS (known_columns[i].names) && known_columns[i].names[k]; k++)
      if (rdg_csv_names_equal (known_columns[i].names[k], name))
        return &known_columns[i];
  return NULL;
}

const char *
find_metric_of_column (const char *name)
{
  const KnownColumn *known = find_known (name);

  return !known ? name : known->is_metric ? known->names[0] : NULL;
}

/* Whether someone has changed the letter case or the underscores of the headings. */
static gboolean
is_respelt (DispatchFile *self)
{
  const char *heading = rdg_csv_get_column_name (self->csv, rdg_csv_find_column (self->csv, "Kernel_Name"));

  return !g_str_equal (heading, "Kernel_Name") && !g_str_equal (heading, "KernelName");
}

/* Restores TCC_HIT_sum from any letter case. Derived counters such as L2CacheHit are single words. */
static char *
spell_counter (const char *name)
{
  static const char *const suffixes[] = { "_sum", "_avr", "_min", "_max" };
  char *id = strpbrk (name, "_ ") ? g_strdelimit (g_ascii_strup (name, -1), " ", '_') : g_strdup (name);
  char *last = strrchr (id, '_');

  for (guint i = 0; last && i < G_N_ELEMENTS (suffixes); i++)
    if (g_ascii_strcasecmp (last, suffixes[i]) == 0)
      g_strlcpy (last, suffixes[i], strlen (last) + 1);
  return id;
}

/* Joining passes leaves NAME_3 beside NAME. A number alone proves nothing: SQC_DCACHE_REQ_READ_4 is real. */
static gboolean
is_leftover (const char *id, GHashTable *ids)
{
  const char *last = strrchr (id, '_');

  if (!last || !last[1] || last[1 + strspn (last + 1, "0123456789")])
    return FALSE;

  g_autofree char *base = g_strndup (id, last - id);
  return g_hash_table_contains (ids, base) || find_known (base);
}

static void
classify_columns (DispatchFile *self)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean holds_counters = !has_column (self->csv, "Counter_Name") && !has_column (self->csv, "Agent_Id");
  gboolean restores = is_respelt (self);

  for (guint i = 0; i < N_FIELDS; i++)
    self->fields[i] = -1;
  for (guint i = 0; i < rdg_csv_get_n_columns (self->csv); i++) {
    const char *name = rdg_csv_get_column_name (self->csv, i);
    const KnownColumn *known = find_known (name);

    if (known && known->field != NO_FIELD && self->fields[known->field] < 0)
      self->fields[known->field] = i;
    if (known ? !known->is_metric : !holds_counters || !*name)
      continue;

    g_autofree char *id = known      ? g_strdup (known->names[0])
                          : restores ? spell_counter (name)
                                     : g_strdup (name);
    if (g_hash_table_contains (ids, id) || is_leftover (id, ids))
      continue;
    g_hash_table_add (ids, id);
    g_array_append_vals (self->counters, &(CounterColumn) { i, g_steal_pointer (&id) }, 1);
  }
}

static void
counter_column_clear (gpointer data)
{
  g_free (((CounterColumn *) data)->id);
}

DispatchFile *
dispatch_file_open (RdgInput *input, const char *name, GCancellable *cancellable, GError **error)
{
  RdgCsv *csv = rdg_csv_open (input, RDG_CSV_NONE, G_MAXUINT64, is_header, NULL, cancellable, error);

  if (!csv) {
    if (name)
      g_prefix_error (error, "%s: ", name);
    return NULL;
  }

  DispatchFile *self = g_new0 (DispatchFile, 1);
  self->input = g_object_ref (input);
  self->csv = csv;
  self->name = g_strdup (name);
  self->counters = g_array_new (FALSE, FALSE, sizeof (CounterColumn));
  self->marks = g_array_new (FALSE, FALSE, sizeof (RdgCsvMark));
  g_array_set_clear_func (self->counters, counter_column_clear);
  classify_columns (self);
  if (self->fields[FIELD_KERNEL] < 0)
    rdg_csv_fail (csv, _ ("the column Kernel_Name is missing"));
  return self;
}

void
dispatch_file_free (DispatchFile *self)
{
  g_object_unref (self->input);
  g_object_unref (self->csv);
  g_array_unref (self->counters);
  g_array_unref (self->marks);
  g_free (self->name);
  g_free (self);
}

void
dispatch_file_add_aliases (DispatchFile *self, Capture *capture)
{
  for (guint i = 0; i < self->counters->len; i++) {
    const CounterColumn *counter = &g_array_index (self->counters, CounterColumn, i);
    const char *heading = rdg_csv_get_column_name (self->csv, counter->column);
    RdgMetric *metric =
        g_str_equal (heading, counter->id) ? NULL : rdg_profile_find_metric (capture->profile, counter->id);

    if (metric)
      rdg_profile_add_alias (capture->profile, heading, metric);
    if (metric && g_str_equal (heading, "LDS_Block_Size"))
      add_caveat (capture->profile, "shared_per_block_bytes",
                  _ ("rocprofv3’s CSV files leave out dynamic LDS, which also lowers the occupancy. Its "
                     "database and JSON have it."));
  }
}

gboolean
dispatch_file_is_long (DispatchFile *self)
{
  return self->fields[FIELD_COUNTER_NAME] >= 0;
}

gboolean
dispatch_file_next (DispatchFile *self, Capture *capture)
{
  if (self->n_rows == self->marks->len * ROWS_PER_MARK) {
    RdgCsvMark mark = rdg_csv_get_mark (self->csv);

    g_array_append_val (self->marks, mark);
    /* The table itself notices a cancellation. */
    rdg_load_report_progress (
        capture->load, capture->progress_from + capture->progress_share * rdg_csv_get_progress (self->csv),
        NULL);
  }
  if (!rdg_csv_next (self->csv))
    return FALSE;
  self->n_rows++;
  return TRUE;
}

gboolean
check_table (RdgCsv *csv, const char *name, GError **error)
{
  if (rdg_csv_check (csv, error))
    return TRUE;
  if (name)
    g_prefix_error (error, "%s: ", name);
  return FALSE;
}

gboolean
dispatch_file_finish (DispatchFile *self, Capture *capture, GError **error)
{
  if (rdg_csv_get_damage (self->csv))
    rdg_profile_warn_of_loss (capture->profile, "%s%s%s", self->name ? self->name : "",
                              self->name ? ": " : "", rdg_csv_get_damage (self->csv));
  return check_table (self->csv, self->name, error);
}

const char *
dispatch_file_get_kernel (DispatchFile *self, gsize *length)
{
  const char *name = rdg_csv_get_text (self->csv, self->fields[FIELD_KERNEL], length);

  if (*length == 0)
    rdg_csv_fail (self->csv, _ ("the row names no kernel; remove rows of totals or units"));
  return name;
}

gint64
parse_agent (const char *text)
{
  gint64 agent = 0;

  while (*text && !g_ascii_isdigit (*text))
    text++;
  for (; g_ascii_isdigit (*text) && agent < G_MAXINT32; text++)
    agent = 10 * agent + (*text - '0');
  return agent;
}

gint64
dispatch_file_get_gpu (DispatchFile *self)
{
  return parse_agent (rdg_csv_get_text (self->csv, self->fields[FIELD_GPU], NULL));
}

Timing
dispatch_file_get_timing (DispatchFile *self)
{
  double start_fraction;
  double end_fraction;
  gint64 start = rdg_csv_get_integer (self->csv, self->fields[FIELD_START], &start_fraction);
  gint64 end = rdg_csv_get_integer (self->csv, self->fields[FIELD_END], &end_fraction);
  Timing timing = timing_between (start, end);

  /* A mean over passes was a double, whose shortest spelling ends in .2 for a quarter. */
  if (!isnan (timing.duration) && (start_fraction != 0 || end_fraction != 0))
    timing.duration = ((double) end + end_fraction) - ((double) start + start_fraction);
  return timing;
}
