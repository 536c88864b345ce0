/* The figures of a run's collectives, and of the lane that holds the others up. */

#include "format/rdg-formatter-private.h"
#include "timeline/figures-private.h"
#include "timeline/rdg-collectives.h"
#include "timeline/run-private.h"

/* The collectives of one kind. */
typedef struct {
  const char *kind;
  double exposed;
  double count;
  double n_sized;
  double bytes;
  double bus_bytes;
  double bus_seconds;
  gint64 worst_exposed;
  RdgScene worst;
} Kind;

static void
add_collective (Kind *self, const RdgCollectives *all, const RdgCollective *collective, RdgStretch ran)
{
  gint64 exposed = ran.end - ran.start - cover_measure (collective->lane->index->compute, ran);
  double bandwidth = rdg_collectives_get_bus_bandwidth (all, collective);

  self->exposed += (double) exposed;
  self->count++;
  if (bandwidth > 0) {
    self->n_sized++;
    self->bytes += collective->bytes;
    self->bus_bytes += collective->bytes * collective->bus_factor;
    self->bus_seconds += collective->bytes * collective->bus_factor / bandwidth;
  }
  if (exposed > self->worst_exposed) {
    self->worst_exposed = exposed;
    self->worst = (RdgScene) { ran, collective->lane };
  }
}

static void
tally_kinds (Tally *self, const RdgCollectives *all)
{
  g_autoptr (GHashTable) kinds = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  const Kind *top = &(Kind) { NULL };

  for (guint i = 0; all && i < all->all->len; i++) {
    const RdgCollective *collective = &g_array_index (all->all, RdgCollective, i);
    RdgStretch ran = intersect (collective->ran, self->within);
    Kind *kind = g_hash_table_lookup (kinds, collective->kind);

    if (ran.start == ran.end)
      continue;
    if (!kind) {
      kind = g_memdup2 (&(Kind) { collective->kind }, sizeof *kind);
      g_hash_table_insert (kinds, (gpointer) kind->kind, kind);
    }
    add_collective (kind, all, collective, ran);
    if (kind->exposed > top->exposed)
      top = kind;
  }
  tally_set_text (self, "collective", "", top->kind);
  tally_set_number (self, "collective_count", "", ceil (top->count / self->figures->breakdown.n_lanes));
  tally_set_number (self, "collective_mean_bytes", "", top->bytes / top->n_sized);
  tally_set_number (self, "bus_bytes_per_s", "", top->bus_bytes / top->bus_seconds);
  tally_set_scene (self, "collective", top->worst.stretch, top->worst.lane);
}

/* A wait that compute hides costs nothing. */
static double
measure_exposed_delay (const Tally *self, const RdgCollectives *all, const RdgLane *late)
{
  const RdgCollective *items = (const RdgCollective *) all->all->data;
  double exposed = 0;

  for (guint i = 0; i < all->all->len; i++) {
    RdgStretch wait =
        intersect ((RdgStretch) { items[i].ran.start, items[i].ran.start + items[i].wait }, self->within);

    if (items[i].wait > 0 &&
        items[g_array_index (all->meetings, RdgMeeting, items[i].meeting).last].lane == late)
      exposed += (double) (wait.end - wait.start - cover_measure (items[i].lane->index->compute, wait));
  }
  return fmin (exposed, self->figures->breakdown.parts[RDG_TIME_COMMUNICATION]);
}

static void
tally_straggler (Tally *self, const RdgCollectives *all, const RdgArrival *late, double total_caused)
{
  const RdgLane *lane = late->caused > 0 ? late->lane : NULL;
  g_autoptr (RdgFormatter) formatter = lane ? rdg_formatter_new (self->run->profile, NULL, FALSE) : NULL;
  g_autofree char *name = lane ? rdg_run_dup_lane_name (self->run, lane, formatter) : NULL;

  tally_set_text (self, "straggler", "", name);
  tally_set_number (self, "straggler_delay_pct", "",
                    lane ? 100 * late->caused / self->figures->breakdown.wall : NAN);
  tally_set_number (self, "straggler_blame_pct", "", 100 * late->caused / total_caused);
  tally_set_number (self, "straggler_last", "", lane ? (double) late->n_last : NAN);
  tally_set_number (self, "straggler_collectives", "", lane ? (double) late->n_paired : NAN);
  tally_set_number (self, "straggler_longest_ns", "",
                    lane ? (double) (late->worst.end - late->worst.start) : NAN);
  tally_set_scene (self, "straggler", late->worst, lane);
  if (self->run->is_summary)
    return;
  tally_set_share (self, "straggler_pct", "", lane ? measure_exposed_delay (self, all, lane) : NAN);
  tally_set_text (self, "straggler_part", "", lane ? rdg_time_part_get_id (late->meanwhile) : NULL);
  tally_set_number (self, "straggler_part_pct", "", 100 * late->late_parts[late->meanwhile] / late->late);
  tally_set_number (self, "straggler_untraced_pct", "", lane ? late->untraced_pct : NAN);
  tally_set_text (self, "straggler_name", "", late->doing);
}

void
tally_communication (Tally *self)
{
  const RdgCollectives *all = self->run->n_lanes ? rdg_run_get_collectives (self->run) : NULL;
  g_autoptr (GArray) arrivals = all ? rdg_run_list_arrivals (self->run, self->within, NULL) : NULL;
  RdgArrival sum = { NULL };

  for (guint i = 0; arrivals && i < arrivals->len; i++) {
    sum.wait += g_array_index (arrivals, RdgArrival, i).wait;
    sum.rest += g_array_index (arrivals, RdgArrival, i).rest;
    sum.transfer += g_array_index (arrivals, RdgArrival, i).transfer;
    sum.caused += g_array_index (arrivals, RdgArrival, i).caused;
  }
  if (!self->run->is_summary)
    tally_kinds (self, all);
  tally_set_number (self, "waiting_pct", "", 100 * sum.wait / (sum.wait + sum.rest));
  tally_set_number (self, "absent_ranks", "", all && isnan (sum.transfer) ? all->n_absent_ranks : 0);
  tally_straggler (self, all, arrivals ? &g_array_index (arrivals, RdgArrival, 0) : &sum, sum.caused);
}
