/* The tables of lanes, steps, ranges, copies and collectives. */

#include <base/rdg-order.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <timeline/rdg-collectives.h>
#include <timeline/rdg-phases.h>

#include "summary.h"

#define SPLIT_COLUMNS(time)                                                                                  \
  { time, "ns" }, { N_ ("Compute"), "%" }, { N_ ("Exposed comm."), "%" }, { N_ ("Exposed copies"), "%" },    \
      { N_ ("Idle"), "%" }, { N_ ("Host-bound"), "%" }

#define COPY_COLUMNS                                                                                         \
  { N_ ("Count") }, { N_ ("Time"), "ns" }, { N_ ("Size"), "byte" }, { N_ ("Bandwidth"), "byte/s" }
#define COLLECTIVE_COLUMNS                                                                                   \
  { N_ ("Time"), "ns" }, { N_ ("Count") }, { N_ ("Size"), "byte" }, { N_ ("Waiting"), "ns" }

enum {
  TIME = 0,
  FIRST_PART = 1,
  HOST_BOUND = FIRST_PART + RDG_N_TIME_PARTS,
  EXTRA = HOST_BOUND + 1,
};

static const Column split_columns[] = { SPLIT_COLUMNS (N_ ("Time")), { NULL } };
static const Column range_columns[] = { SPLIT_COLUMNS (N_ ("Time")), { N_ ("Count") }, { NULL } };
/* Of several devices, whose wall time is that of the slowest */
static const Column mean_split_columns[] = { SPLIT_COLUMNS (N_ ("Mean time")), { NULL } };
static const Column mean_range_columns[] = { SPLIT_COLUMNS (N_ ("Mean time")), { N_ ("Count") }, { NULL } };
static const Column rank_columns[] = {
  SPLIT_COLUMNS (N_ ("Time")), { N_ ("Came last") }, { N_ ("Waiting"), "ns" }, { NULL }
};
static const Column copy_columns[] = { COPY_COLUMNS, { NULL } };
static const Column unsized_copy_columns[] = { COPY_COLUMNS, { N_ ("Size unknown") }, { NULL } };
static const Column collective_columns[] = { COLLECTIVE_COLUMNS,
                                             { N_ ("Bus bandwidth"), "byte/s" },
                                             { NULL } };
/* Without the other ranks, a collective's time includes waiting for them. */
static const Column unpaired_collective_columns[] = { COLLECTIVE_COLUMNS,
                                                      { N_ ("Bus bandwidth, at least"), "byte/s" },
                                                      { NULL } };

/* Takes @name. The row is valid until the next is added. */
static Row *
add_row (Summary *self, char *name)
{
  GArray *rows = g_array_append_vals (self->listing.rows, &(Row) { name }, 1);

  return &g_array_index (rows, Row, rows->len - 1);
}

/* Returns the row for @key, which @positions then owns. A new one has no name. */
static Row *
find_row (Summary *self, GHashTable *positions, char *key)
{
  guint position = GPOINTER_TO_UINT (g_hash_table_lookup (positions, key));

  g_hash_table_insert (positions, key, GUINT_TO_POINTER (position ? position : self->listing.rows->len + 1));
  return position ? &g_array_index (self->listing.rows, Row, position - 1) : add_row (self, NULL);
}

static void
add_split (Row *row, const RdgBreakdown *split)
{
  row->values[TIME] += split->span;
  row->values[HOST_BOUND] += split->host_bound;
  for (RdgTimePart part = 0; part < RDG_N_TIME_PARTS; part++)
    row->parts[part] += split->parts[part];
}

/* Turns the sums into shares, and into the mean time of a lane. */
static void
finish_split (Row *row, double n_lanes)
{
  row->values[HOST_BOUND] *= 100 / row->values[TIME];
  for (RdgTimePart part = 0; part < RDG_N_TIME_PARTS; part++) {
    row->values[FIRST_PART + part] = 100 * row->parts[part] / row->values[TIME];
    row->parts[part] /= n_lanes;
  }
  row->values[TIME] /= n_lanes;
}

static void
list_lanes (Summary *self)
{
  g_autoptr (GArray) arrivals = rdg_run_list_arrivals (self->run, self->within, NULL);
  gboolean is_paired = rdg_run_get_collectives (self->run)->meetings->len > 0;

  self->listing =
      (Listing) { N_ ("Where"), is_paired ? rank_columns : split_columns, TRUE, self->listing.rows };
  for (guint i = 0; i < arrivals->len; i++) {
    const RdgArrival *arrival = &g_array_index (arrivals, RdgArrival, i);
    RdgBreakdown split = { 0 };

    rdg_breakdown_add (&split, arrival->lane, &self->within, 1);
    if (split.n_lanes == 0)
      continue;

    Row *row = add_row (self, rdg_run_dup_lane_name (self->run, arrival->lane, self->formatter));
    add_split (row, &split);
    finish_split (row, 1);
    row->values[EXTRA] = arrival->n_paired ? (double) arrival->n_last : NAN;
    row->values[EXTRA + 1] = arrival->n_paired ? arrival->wait : NAN;
    row->scene = (RdgScene) { split.bounds, arrival->lane };
  }
}

static int
compare_times (gconstpointer first, gconstpointer second)
{
  double a = ((const Row *) first)->values[TIME];
  double b = ((const Row *) second)->values[TIME];

  return RDG_COMPARE (b, a);
}

/* Until it is finished, a row counts its lanes in its last value. */
static void
add_phase (Summary *self, GHashTable *positions, const RdgLane *lane, const RdgPhase *phase,
           RdgStretch within)
{
  RdgBreakdown split = { 0 };

  rdg_breakdown_add_phase (&split, lane, phase, within);
  if (split.span == 0)
    return;

  const char *name = phase->name ? phase->name : _ ("Outside the steps");
  Row *row = find_row (self, positions, g_strdup (name));
  if (!row->name)
    *row = (Row) { g_strdup (name), .scene = { split.bounds }, .is_one_stretch = TRUE };
  row->scene.stretch.start = MIN (row->scene.stretch.start, split.bounds.start);
  row->scene.stretch.end = MAX (row->scene.stretch.end, split.bounds.end);
  row->is_one_stretch &= phase->intervals->len == 1 && !phase->stored;
  row->values[EXTRA] = fmax (row->values[EXTRA], rdg_phase_count_within (phase, within));
  row->values[EXTRA + 1]++;
  add_split (row, &split);
}

/* All steps stay listed when one is selected, so that the next is one click away. */
static void
list_phases (Summary *self, GCancellable *cancellable)
{
  gboolean is_steps = self->page == PAGE_STEPS;
  gboolean is_mean = self->run->n_lanes > 1;
  g_autoptr (GHashTable) positions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GArray *rows = self->listing.rows;

  self->listing = (Listing) { is_steps ? N_ ("Step") : N_ ("Range"),
                              is_steps ? (is_mean ? mean_split_columns : split_columns)
                                       : (is_mean ? mean_range_columns : range_columns),
                              TRUE, rows };
  for (guint l = 0; l < self->run->n_lanes && !g_cancellable_is_cancelled (cancellable); l++) {
    g_autoptr (GArray) phases =
        rdg_lane_list_phases (&self->run->lanes[l], is_steps ? RDG_SPAN_STEP : RDG_SPAN_RANGE);

    for (guint i = 0; i < phases->len; i++)
      add_phase (self, positions, &self->run->lanes[l], &g_array_index (phases, RdgPhase, i),
                 is_steps ? RDG_ALL_TIME : self->within);
  }
  for (guint i = 0; i < rows->len; i++)
    finish_split (&g_array_index (rows, Row, i), g_array_index (rows, Row, i).values[EXTRA + 1]);
  if (!is_steps)
    g_array_sort (rows, compare_times);
}

static void
list_copies (Summary *self)
{
  self->listing = (Listing) { N_ ("Copies"), copy_columns, FALSE, self->listing.rows };
  for (guint i = 0; self->review && i < RDG_N_DIRECTIONS * RDG_N_MEMORIES; i++) {
    const RdgCopies *copies =
        &self->review->figures->breakdown.copies[i / RDG_N_MEMORIES][i % RDG_N_MEMORIES];

    if (copies->count == 0)
      continue;

    Row *row = add_row (self, rdg_copies_dup_label (i / RDG_N_MEMORIES, i % RDG_N_MEMORIES, self->formatter));
    *row = (Row) { row->name,
                   { copies->count, copies->ns, rdg_copies_get_bytes (copies),
                     rdg_copies_get_bandwidth (copies), copies->n_without_bytes } };
    if (copies->n_without_bytes > 0)
      self->listing.columns = unsized_copy_columns;
  }
}

/* A row has the collectives of one kind and size. Its times and its count add up all lanes. */
static void
list_collectives (Summary *self)
{
  enum {
    COUNT = 1,
    SIZE,
    WAITING,
    BANDWIDTH
  };
  const RdgCollectives *collectives = rdg_run_get_collectives (self->run);
  g_autoptr (GHashTable) positions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GArray *rows = self->listing.rows;

  self->listing =
      (Listing) { N_ ("Collective"),
                  collectives->meetings->len && !collectives->n_absent_ranks ? collective_columns
                                                                             : unpaired_collective_columns,
                  FALSE, rows };
  for (guint i = 0; i < collectives->all->len; i++) {
    const RdgCollective *one = &g_array_index (collectives->all, RdgCollective, i);
    const char *name =
        one->kind ? one->kind
                  : rdg_profile_get_short_name (self->profile,
                                                rdg_profile_get_launch_kernel (self->profile, one->launch));

    if (one->ran.start < self->within.start || one->ran.start >= self->within.end)
      continue;

    Row *row = find_row (self, positions, g_strdup_printf ("%s %.0f", name, one->bytes));
    if (!row->name)
      *row = (Row) { g_strdup (name),
                     { [SIZE] = one->bytes, [WAITING] = NAN },
                     .scene = { one->ran, one->lane } };
    if (one->ran.end - one->ran.start > row->scene.stretch.end - row->scene.stretch.start)
      row->scene = (RdgScene) { one->ran, one->lane };
    if (one->meeting != RDG_NO_INDEX)
      row->values[WAITING] = fmax (row->values[WAITING], 0) + (double) one->wait;
    row->values[TIME] += (double) (one->ran.end - one->ran.start);
    row->values[COUNT]++;
    row->values[BANDWIDTH] += 1 / rdg_collectives_get_bus_bandwidth (collectives, one);
  }
  for (Row *row = (Row *) rows->data; rows->len > 0 && row < (Row *) rows->data + rows->len; row++)
    row->values[BANDWIDTH] = row->values[COUNT] / row->values[BANDWIDTH];
  g_array_sort (rows, compare_times);
}

static void
row_clear (gpointer row)
{
  g_free (((Row *) row)->name);
}

void
summary_list (Summary *self, GCancellable *cancellable)
{
  self->listing.rows = g_array_new (FALSE, FALSE, sizeof (Row));
  g_array_set_clear_func (self->listing.rows, row_clear);
  if (self->page == PAGE_LANES)
    list_lanes (self);
  else if (self->page == PAGE_COPIES)
    list_copies (self);
  else if (self->page == PAGE_COLLECTIVES)
    list_collectives (self);
  else
    list_phases (self, cancellable);
}
