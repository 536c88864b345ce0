#include <command/rdg-invocation-private.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <ridgeline.h>
#include <timeline/rdg-collectives.h>

#include "commands.h"

#define PLAIN RDG_TABLE_COLUMN_PLAIN
#define DETAIL RDG_TABLE_COLUMN_DETAIL
#define OPTIONAL RDG_TABLE_COLUMN_OPTIONAL

static const RdgTableHeading columns[] = {
  { "launch", N_ ("{Launch}"), OPTIONAL, RDG_VALUE_INTEGER },
  { "kernel", NULL, DETAIL, RDG_VALUE_TEXT },
  { "start_ns", NULL, DETAIL, RDG_VALUE_INTEGER },
  { "collective", N_ ("Collective"), PLAIN, RDG_VALUE_TEXT },
  { "group", NULL, DETAIL, RDG_VALUE_TEXT },
  { "ranks", N_ ("Ranks"), OPTIONAL, RDG_VALUE_INTEGER },
  { "bytes", N_ ("Size"), OPTIONAL, RDG_VALUE_NUMBER, "byte" },
  { "duration_ns", N_ ("Time"), PLAIN, RDG_VALUE_NUMBER, "ns" },
  { "pair", NULL, DETAIL, RDG_VALUE_INTEGER },
  { "wait_ns", N_ ("Waiting"), OPTIONAL, RDG_VALUE_NUMBER, "ns" },
  { "transfer_ns", N_ ("Transfer"), OPTIONAL, RDG_VALUE_NUMBER, "ns" },
  { "last_to_arrive", NULL, DETAIL, RDG_VALUE_INTEGER },
  { "bus_gbs", N_ ("Bus GB/s"), OPTIONAL, RDG_VALUE_NUMBER },
};

static void
add_row (RdgTable *table, const RdgRun *run, guint index, const char *lane_name)
{
  const RdgCollectives *collectives = rdg_run_get_collectives (run);
  const RdgCollective *self = &g_array_index (collectives->all, RdgCollective, index);
  const RdgMeeting *meeting = self->meeting == RDG_NO_INDEX
                                  ? NULL
                                  : &g_array_index (collectives->meetings, RdgMeeting, self->meeting);
  double duration = (double) (self->ran.end - self->ran.start);
  double wait = meeting ? (double) self->wait : NAN;
  RdgValue cells[] = {
    rdg_value_integer (self->launch),
    rdg_value_text (rdg_profile_get_kernel_name (run->profile,
                                                 rdg_profile_get_launch_kernel (run->profile, self->launch))),
    rdg_value_integer (self->ran.start),
    rdg_value_text (self->kind),
    rdg_value_text (self->group),
    rdg_value_id (self->n_ranks >= 1 && self->n_ranks <= G_MAXINT ? (gint64) self->n_ranks : RDG_NO_ID),
    rdg_value_number (self->bytes, "byte"),
    rdg_value_number (duration, "ns"),
    rdg_value_id (meeting ? (gint64) self->meeting : RDG_NO_ID),
    rdg_value_number (wait, "ns"),
    rdg_value_number (rdg_collectives_get_transfer (collectives, self), "ns"),
    rdg_value_id (meeting ? meeting->last == index : RDG_NO_ID),
    rdg_value_number (rdg_collectives_get_bus_bandwidth (collectives, self) / 1e9, NULL),
  };

  lane_table_add_row (table, self->lane, lane_name, cells);
}

RdgTable *
collectives_command_run (RdgInvocation *invocation, const RdgRun *run, RdgSubject *scope)
{
  const RdgCollectives *collectives = rdg_run_get_collectives (run);
  RdgTable *table = lane_table_new (run, columns, G_N_ELEMENTS (columns));
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < run->n_lanes; i++)
    g_ptr_array_add (names,
                     rdg_run_dup_lane_name (run, &run->lanes[i], rdg_invocation_get_formatter (invocation)));
  for (guint i = 0; i < collectives->all->len; i++) {
    const RdgCollective *collective = &g_array_index (collectives->all, RdgCollective, i);

    if (rdg_subject_find_launch (scope, collective->launch) != RDG_NO_INDEX)
      add_row (table, run, i, names->pdata[collective->lane->position]);
  }
  if (collectives->all->len == 0)
    rdg_invocation_add_profile_warning (invocation, run->profile, _ ("it has no collectives"));
  else if (collectives->meetings->len == 0 || collectives->n_absent_ranks > 0)
    rdg_table_add_note (table,
                        _ ("These times include the wait for the other ranks, so the bandwidths are lower "
                           "bounds. Open a folder with all ranks to tell waiting from transfer."));
  return table;
}
