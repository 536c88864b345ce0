#include <command/rdg-invocation-private.h>
#include <command/rdg-run-options.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <ridgeline.h>
#include <table/rdg-table-private.h>
#include <timeline/rdg-phases.h>

#include "commands.h"

#define PLAIN RDG_TABLE_COLUMN_PLAIN
#define DETAIL RDG_TABLE_COLUMN_DETAIL
#define OPTIONAL RDG_TABLE_COLUMN_OPTIONAL
#define TIME RDG_VALUE_NUMBER, "ns"
#define BYTES RDG_VALUE_NUMBER, "byte"
#define SHARE RDG_VALUE_NUMBER, "%"

/* The first two are only for steps and ranges. */
#define N_PHASE_COLUMNS 2

static const RdgTableHeading time_columns[] = {
  { "step", N_ ("Step"), PLAIN, RDG_VALUE_TEXT },
  { "count", N_ ("Count"), DETAIL, RDG_VALUE_INTEGER },
  { "start_ns", NULL, DETAIL, RDG_VALUE_INTEGER },
  { "span_ns", N_ ("Span"), PLAIN, TIME },
  { "busy_ns", NULL, DETAIL, TIME },
  { "compute_ns", N_ ("Compute"), PLAIN, TIME },
  { "exposed_communication_ns", N_ ("Exposed comm."), PLAIN, TIME },
  { "exposed_copy_ns", N_ ("Exposed copies"), PLAIN, TIME },
  { "idle_ns", N_ ("Idle"), PLAIN, TIME },
  { "host_bound_ns", N_ ("Host-bound"), OPTIONAL, TIME },
  { "idle_without_call_ns", NULL, DETAIL, TIME },
  { "communication_ns", NULL, DETAIL, TIME },
  { "compute_pct", N_ ("Computing"), OPTIONAL, SHARE },
  { "kernels", NULL, DETAIL, RDG_VALUE_INTEGER },
  { "copies", NULL, DETAIL, RDG_VALUE_INTEGER },
  { "memsets", NULL, DETAIL, RDG_VALUE_INTEGER },
  { "graphs", NULL, DETAIL, RDG_VALUE_INTEGER },
  { "h2d_bytes", NULL, DETAIL, BYTES },
  { "d2h_bytes", NULL, DETAIL, BYTES },
  { "d2d_bytes", NULL, DETAIL, BYTES },
  { "peer_bytes", NULL, DETAIL, BYTES },
  { "copies_without_bytes", NULL, DETAIL, RDG_VALUE_INTEGER },
};

static const RdgTableHeading copy_columns[] = {
  { "direction", NULL, DETAIL, RDG_VALUE_TEXT },
  { "memory", NULL, DETAIL, RDG_VALUE_TEXT },
  { "label", N_ ("Copy"), PLAIN, RDG_VALUE_TEXT },
  { "copies", N_ ("Count"), PLAIN, RDG_VALUE_INTEGER },
  { "duration_ns", N_ ("Time"), PLAIN, TIME },
  { "bytes", N_ ("Size"), PLAIN, BYTES },
  { "bytes_per_s", N_ ("Bandwidth"), PLAIN, RDG_VALUE_NUMBER, "byte/s" },
  { "copies_without_bytes", N_ ("Size unknown"), OPTIONAL, RDG_VALUE_INTEGER },
};

typedef struct {
  RdgTable *table;
  RdgFormatter *formatter;
  gboolean is_for_people;
  RdgStretch within;
  const RdgLane *lane;
  const char *lane_name;
} Rows;

static RdgValue
count (double number)
{
  return rdg_value_integer ((gint64) number);
}

static RdgValue
sum_bytes (const RdgBreakdown *split, RdgCopyDirection direction)
{
  RdgCopies copies = rdg_breakdown_sum_copies (split, direction);

  return rdg_value_number (rdg_copies_get_bytes (&copies), "byte");
}

static void
add_time_row (const Rows *rows, const RdgBreakdown *split, const RdgPhase *phase)
{
  double n_without_bytes = 0;

  for (RdgCopyDirection direction = 0; direction < RDG_N_DIRECTIONS; direction++)
    n_without_bytes += rdg_breakdown_sum_copies (split, direction).n_without_bytes;

  RdgValue cells[] = {
    rdg_value_text (phase ? phase->name : NULL),
    count (phase ? rdg_phase_count_within (phase, rows->within) : 0),
    rdg_value_integer (split->bounds.start),
    rdg_value_number (split->span, "ns"),
    rdg_value_number (split->span - split->parts[RDG_TIME_IDLE], "ns"),
    rdg_value_number (split->parts[RDG_TIME_COMPUTE], "ns"),
    rdg_value_number (split->parts[RDG_TIME_COMMUNICATION], "ns"),
    rdg_value_number (split->parts[RDG_TIME_COPY], "ns"),
    rdg_value_number (split->parts[RDG_TIME_IDLE], "ns"),
    rdg_value_number (split->host_bound, "ns"),
    rdg_value_number (split->idle_without_call, "ns"),
    rdg_value_number (split->communication, "ns"),
    rdg_value_number (rdg_breakdown_get_percent (split, RDG_TIME_COMPUTE), "%"),
    count (split->n_activities[RDG_SPAN_KERNEL]),
    count (split->n_activities[RDG_SPAN_COPY]),
    count (split->n_activities[RDG_SPAN_MEMSET]),
    count (split->n_activities[RDG_SPAN_GRAPH]),
    sum_bytes (split, RDG_COPY_TO_DEVICE),
    sum_bytes (split, RDG_COPY_TO_HOST),
    sum_bytes (split, RDG_COPY_WITHIN_DEVICE),
    sum_bytes (split, RDG_COPY_TO_PEER),
    count (n_without_bytes),
  };
  G_STATIC_ASSERT (G_N_ELEMENTS (cells) == G_N_ELEMENTS (time_columns));

  if (phase && !phase->name && rows->is_for_people)
    cells[0] = rdg_value_text (_ ("Outside the steps"));
  if (split->n_lanes > 0)
    lane_table_add_row (rows->table, rows->lane, rows->lane_name, cells + (phase ? 0 : N_PHASE_COLUMNS));
}

static void
add_phases (const Rows *rows, RdgSpanKind kind)
{
  g_autoptr (GArray) phases = rdg_lane_list_phases (rows->lane, kind);

  for (guint i = 0; i < phases->len; i++) {
    RdgBreakdown split = { 0 };

    rdg_breakdown_add_phase (&split, rows->lane, &g_array_index (phases, RdgPhase, i), rows->within);
    add_time_row (rows, &split, &g_array_index (phases, RdgPhase, i));
  }
}

static void
add_copies (const Rows *rows, const RdgBreakdown *split, RdgCopyDirection direction, RdgHostMemory memory)
{
  const RdgCopies *copies = &split->copies[direction][memory];
  g_autofree char *label = rdg_copies_dup_label (direction, memory, rows->formatter);
  RdgValue cells[] = {
    rdg_value_text (rdg_copy_direction_get_id (direction)),
    rdg_value_text (rdg_host_memory_get_id (memory)),
    rdg_value_text (label),
    count (copies->count),
    rdg_value_number (copies->ns, "ns"),
    rdg_value_number (rdg_copies_get_bytes (copies), "byte"),
    rdg_value_number (rdg_copies_get_bandwidth (copies), "byte/s"),
    count (copies->n_without_bytes),
  };

  if (copies->count > 0)
    lane_table_add_row (rows->table, rows->lane, rows->lane_name, cells);
}

static void
add_lane (const Rows *rows, const char *by)
{
  RdgBreakdown split = { 0 };

  if (g_str_equal (by, "step") || g_str_equal (by, "range")) {
    add_phases (rows, g_str_equal (by, "step") ? RDG_SPAN_STEP : RDG_SPAN_RANGE);
    return;
  }
  rdg_breakdown_add (&split, rows->lane, &rows->within, 1);
  if (g_str_equal (by, "device"))
    add_time_row (rows, &split, NULL);
  for (guint i = 0; g_str_equal (by, "copy") && i < RDG_N_DIRECTIONS * RDG_N_MEMORIES; i++)
    add_copies (rows, &split, i / RDG_N_MEMORIES, i % RDG_N_MEMORIES);
}

static RdgTable *
create_table (const RdgRun *run, const char *by, GError **error)
{
  RdgTableHeading columns[G_N_ELEMENTS (time_columns)];

  memcpy (columns, time_columns, sizeof columns);
  if (g_str_equal (by, "copy"))
    return lane_table_new (run, copy_columns, G_N_ELEMENTS (copy_columns));
  if (g_str_equal (by, "device"))
    return lane_table_new (run, columns + N_PHASE_COLUMNS, G_N_ELEMENTS (columns) - N_PHASE_COLUMNS);
  if (g_str_equal (by, "range")) {
    columns[0] = (RdgTableHeading) { "range", N_ ("Range"), PLAIN, RDG_VALUE_TEXT };
    columns[1].flags = OPTIONAL;
  } else if (!g_str_equal (by, "step")) {
    g_set_error (error, RDG_ERROR, RDG_ERROR_USAGE, _ ("--by takes device, step, range or copy, not “%s”"),
                 by);
    return NULL;
  }
  return lane_table_new (run, columns, G_N_ELEMENTS (columns));
}

static gboolean
check_options (RdgOptions *options, GError **error)
{
  const char *picker = rdg_options_find_picker (options);

  return !picker || rdg_fail (error, RDG_ERROR_USAGE,
                              _ ("breakdown counts all that ran, so it takes no --%s; narrow it with "
                                 "--stretch, --by or --profile"),
                              picker);
}

static gboolean
is_empty (RdgTable *table)
{
  g_autoptr (RdgTableCursor) cursor = rdg_table_cursor_new (table);

  return !rdg_table_cursor_next (cursor);
}

RdgTable *
breakdown_command_run (RdgInvocation *invocation, const RdgRun *run, GError **error)
{
  RdgOptions *options = rdg_invocation_get_options (invocation);
  const char *by = rdg_options_get (options, "by") ? rdg_options_get (options, "by") : "device";
  RdgTableFormat format = rdg_invocation_get_format (invocation);
  Rows rows = { NULL, rdg_invocation_get_formatter (invocation), rdg_table_format_is_for_people (format) };

  if (run->is_partial) {
    g_set_error (
        error, RDG_ERROR, RDG_ERROR_USAGE,
        _ ("%s was exported with a filter, so it cannot tell when the GPU was idle; export all of it"),
        rdg_profile_get_name (run->profile));
    return NULL;
  }
  if (!check_options (options, error) || !rdg_stretch_read (&rows.within, run->profile, options, error) ||
      !(rows.table = create_table (run, by, error)))
    return NULL;
  for (rows.lane = run->lanes; rows.lane < run->lanes + run->n_lanes; rows.lane++) {
    g_autofree char *name = rdg_run_dup_lane_name (run, rows.lane, rows.formatter);

    rows.lane_name = name;
    add_lane (&rows, by);
  }
  if (is_empty (rows.table))
    rdg_invocation_add_profile_warning (
        invocation, run->profile,
        rdg_options_get (options, "stretch") ? _ ("there is nothing of that kind in this stretch of time")
        : g_str_equal (by, "copy")           ? _ ("it has no copies")
        : g_str_equal (by, "range")          ? _ ("it has no ranges")
                                    : _ ("it has no steps; mark each with a range named like “step 12”"));
  return rows.table;
}
