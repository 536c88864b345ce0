/* Decides how a folder's files combine, and makes the profiles of those that do. */

#include <glib/gi18n-lib.h>

#include "base/rdg-error.h"
#include "base/rdg-order.h"
#include "load/capture.h"
#include "load/file-names.h"
#include "load/load-private.h"
#include "load/rdg-join.h"
#include "load/rdg-load-private.h"
#include "model/part-private.h"
#include "model/rdg-profile-build-private.h"
#include "model/rdg-traits.h"

/* The files of one capture, or the captures of one job. */
typedef struct {
  GArray *captures;
  GArray *parts;
  GHashTable *ranks; /* the set of those that its captures state */
} Group;

static void
part_clear (gpointer data)
{
  g_free (((RdgPart *) data)->launches);
}

static void
group_clear (gpointer data)
{
  g_array_unref (((Group *) data)->captures);
  g_array_unref (((Group *) data)->parts);
  g_hash_table_unref (((Group *) data)->ranks);
}

static GArray *
groups_new (void)
{
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (Group));

  g_array_set_clear_func (groups, group_clear);
  return groups;
}

/* A @position past the last begins a group. This takes over @launches. */
static void
add_to_group (GArray *groups, guint position, const Capture *capture, guint *launches)
{
  if (position == groups->len) {
    Group group = { g_array_new (FALSE, FALSE, sizeof (Capture)),
                    g_array_new (FALSE, FALSE, sizeof (RdgPart)), g_hash_table_new (NULL, NULL) };

    g_array_set_clear_func (group.parts, part_clear);
    g_array_append_val (groups, group);
  }
  g_array_append_vals (g_array_index (groups, Group, position).captures, capture, 1);
  g_array_append_vals (g_array_index (groups, Group, position).parts,
                       &(RdgPart) { capture->profile, RDG_NO_ID, .launches = launches }, 1);
  if (capture->rank != RDG_NO_ID)
    g_hash_table_add (g_array_index (groups, Group, position).ranks, GINT_TO_POINTER (capture->rank));
}

static const Capture *
get_capture (const Group *group, guint index)
{
  return &g_array_index (group->captures, Capture, index);
}

static gboolean
is_of_several_files (RdgProfile *profile)
{
  RdgMetric *file = profile_find_own_metric (profile, "file");

  return file && metric_has_column (file);
}

static gboolean
is_among_originals (const Capture *slice, const char *name, GArray *files)
{
  for (guint i = 0; i < files->len; i++) {
    const Capture *file = &g_array_index (files, Capture, i);
    Capture moved = *slice;

    /* An export has its originals' names, but their times on the clock of all. */
    if (g_strcmp0 (name, file->name) == 0)
      moved.start = moved.end = RDG_NO_TIME;

    g_autofree guint *positions =
        is_of_several_files (file->profile) ? NULL : capture_match (file, &moved, FALSE);
    if (positions)
      return TRUE;
  }
  return FALSE;
}

/* Whether it is the export of a folder, and all that it holds is in the other files too. */
static gboolean
is_export_of_others (const Capture *export, GArray *files)
{
  if (!is_of_several_files (export->profile) || export->length == 0)
    return FALSE;

  const Column *names = metric_get_column (rdg_profile_find_metric (export->profile, "file"));
  for (guint first = 0, next = 0; first < export->length; first = next) {
    while (next < export->length && column_get_text (names, next) == column_get_text (names, first))
      next++;

    Capture slice = capture_describe (export->profile, first, next - first);
    /* The export has one date and a rank by its own count, which say nothing of any one original. */
    slice.rank = RDG_NO_ID;
    slice.date = RDG_NO_TIME;
    if (!is_among_originals (&slice, column_get_text (names, first), files))
      return FALSE;
  }
  return TRUE;
}

/* Where a profiler wrote counters beside its trace, it ran the kernels one by one, and the trace would
 * mislead. */
static gboolean
is_serialised (RdgProfile *profile)
{
  return rdg_profile_get_trait (profile, "capture") && !profile->has_timeline &&
         rdg_profile_get_trait (profile, "holds");
}

/* A file with neither, such as a summary, comes last. */
static int
rate_timeline (RdgProfile *profile)
{
  int rate = is_serialised (profile) ? 2 : profile->has_timeline;

  return 2 * rate + !rdg_profile_get_trait (profile, RDG_TRAIT_ADJUSTED);
}

static int
compare_richness (gconstpointer first, gconstpointer second)
{
  const Capture *a = first;
  const Capture *b = second;

  if (a->length != b->length)
    return a->length > b->length ? -1 : 1;
  if (rate_timeline (a->profile) != rate_timeline (b->profile))
    return rate_timeline (b->profile) - rate_timeline (a->profile);
  return RDG_COMPARE (b->profile->n_own_metrics, a->profile->n_own_metrics);
}

static int
compare_group_names (gconstpointer a, gconstpointer b)
{
  return strverscmp (get_capture (a, 0)->name, get_capture (b, 0)->name);
}

/* Each group begins with the file that has the most launches, and then the most to say of them. */
static GArray *
group_same_captures (GArray *files, gboolean trusts)
{
  g_autoptr (GArray) sorted = g_array_new (FALSE, FALSE, sizeof (Capture));
  g_autofree gint64 *ranks = g_new0 (gint64, files->len); /* of each group's first file */
  GArray *groups = groups_new ();

  for (guint i = 0; i < files->len; i++)
    if (trusts || !is_export_of_others (&g_array_index (files, Capture, i), files))
      g_array_append_vals (sorted, &g_array_index (files, Capture, i), 1);
  g_array_sort (sorted, compare_richness);
  for (guint i = 0; i < sorted->len; i++) {
    const Capture *file = &g_array_index (sorted, Capture, i);
    guint *launches = NULL;
    guint position = 0;

    /* Thousands of ranks are each tried against all before, which their numbers alone make quick. */
    gboolean goes_by_rank =
        file->rank != RDG_NO_ID && !trusts && !rdg_profile_get_trait (file->profile, "capture");
    for (; position < groups->len; position++)
      if (!(goes_by_rank && ranks[position] != RDG_NO_ID && ranks[position] != file->rank) &&
          (launches =
               capture_match (get_capture (&g_array_index (groups, Group, position), 0), file, trusts)))
        break;
    if (position == groups->len)
      ranks[position] = file->rank;
    add_to_group (groups, position, file, launches);
  }
  g_array_sort (groups, compare_group_names);
  return groups;
}

static gboolean
fits_job (const Group *job, const Capture *capture)
{
  if (capture->rank != RDG_NO_ID && g_hash_table_contains (job->ranks, GINT_TO_POINTER (capture->rank)))
    return FALSE;

  /* A rank without launches says little, and need not be the one that is asked. */
  guint telling = 0;
  while (telling + 1 < job->captures->len && get_capture (job, telling)->length == 0)
    telling++;
  return captures_are_ranks (get_capture (job, telling), capture);
}

static GArray *
group_ranks (GArray *captures, gboolean trusts)
{
  GArray *jobs = groups_new ();

  for (guint i = 0; i < captures->len; i++) {
    const Capture *capture = &g_array_index (captures, Capture, i);
    guint position = 0;

    while (position < jobs->len && !trusts && !fits_job (&g_array_index (jobs, Group, position), capture))
      position++;
    add_to_group (jobs, position, capture, NULL);
  }
  return jobs;
}

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  return RDG_COMPARE (((const RdgPart *) a)->rank, ((const RdgPart *) b)->rank);
}

static gboolean
are_distinct_ranks (GArray *parts, gint64 highest)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_int64_hash, g_int64_equal);

  for (guint i = 0; i < parts->len; i++) {
    RdgPart *part = &g_array_index (parts, RdgPart, i);

    if (part->rank == RDG_NO_ID || part->rank > highest || !g_hash_table_add (seen, &part->rank))
      return FALSE;
  }
  return TRUE;
}

/* Ranks are as stated, else the small numbers in the names, else the order of those. */
static void
number_ranks (Group *job)
{
  RdgPart *parts = (RdgPart *) job->parts->data;
  guint count = job->parts->len;

  for (guint i = 0; i < count; i++)
    parts[i].rank = get_capture (job, i)->rank;
  if (!are_distinct_ranks (job->parts, G_MAXINT)) {
    for (guint i = 0; i < count; i++)
      parts[i].rank =
          find_differing_number (get_capture (job, i)->name, get_capture (job, i > 0 ? 0 : 1)->name);

    gboolean are_in_names = are_distinct_ranks (job->parts, 2 * (gint64) count);
    for (guint i = 0; i < count; i++)
      parts[i].rank = get_capture (job, i)->has_ranks ? RDG_NO_ID : are_in_names ? parts[i].rank : i;
  }
  g_array_sort (job->parts, compare_ranks);
}

/* The earliest clock becomes that of all. */
static void
align_clocks (GArray *parts)
{
  gint64 earliest = G_MAXINT64;

  for (guint i = 0; i < parts->len; i++)
    if (g_array_index (parts, RdgPart, i).profile->clock_base != RDG_NO_TIME)
      earliest = MIN (earliest, g_array_index (parts, RdgPart, i).profile->clock_base);
  for (guint i = 0; i < parts->len; i++) {
    RdgPart *part = &g_array_index (parts, RdgPart, i);

    part->offset = part->profile->clock_base == RDG_NO_TIME ? 0 : part->profile->clock_base - earliest;
  }
}

static void
warn_of_missing_ranks (RdgProfile *whole, GArray *parts)
{
  const RdgPart *all = (const RdgPart *) parts->data;
  gint64 n_ranks = MAX (all[0].profile->job_size, all[parts->len - 1].rank + 1);
  /* Some people count from 1. */
  gint64 missing = all[0].profile->job_size == 0 && all[0].rank == 1;

  if (all[0].rank == RDG_NO_ID || n_ranks - missing <= parts->len)
    return;

  gint64 n_expected = n_ranks - missing;
  rdg_profile_set_job_size (whole, n_expected);
  for (guint i = 0; i < parts->len && all[i].rank == missing; i++)
    missing++;
  rdg_profile_warn_of_loss (
      whole, _ ("it has only %u of the job’s %ld ranks; the first that is missing is rank %ld"), parts->len,
      (long) n_expected, (long) missing);
}

/* Returns a new reference to the profile of @group, sealed. */
static RdgProfile *
make_whole (RdgLoad *load, RdgCombination way, GArray *parts, const char *name, GError **error)
{
  if (parts->len == 1)
    return g_object_ref (g_array_index (parts, RdgPart, 0).profile);

  g_autoptr (RdgProfile) whole = rdg_load_new_part (load, name);
  if (way == RDG_COMBINATION_RANKS)
    warn_of_missing_ranks (whole, parts);
  rdg_profile_combine (whole, way, (const RdgPart *) parts->data, parts->len);
  /* The trace leads if only some of its kernels were counted. */
  for (guint i = 0; way == RDG_COMBINATION_SAME_CAPTURE && i < parts->len; i++) {
    RdgProfile *part = g_array_index (parts, RdgPart, i).profile;

    whole->has_timeline &= !(is_serialised (part) && rdg_profile_has_trait (part, "holds", "counters"));
  }
  return rdg_load_seal (load, whole, error) ? g_steal_pointer (&whole) : NULL;
}

static gboolean
add_job (RdgLoad *load, Group *job, GError **error)
{
  g_autofree char *name = g_strdup_printf ("%s +%u", get_capture (job, 0)->name, job->parts->len - 1);

  if (job->parts->len > 1 && !rdg_parts_fit_together ((const RdgPart *) job->parts->data, job->parts->len)) {
    rdg_load_warn (load,
                   _ ("the files are too large or too unlike to form one profile, so each opens alone"));
    for (guint i = 0; i < job->parts->len; i++)
      g_ptr_array_add (load->profiles, g_object_ref (get_capture (job, i)->profile));
    return TRUE;
  }
  if (job->parts->len > 1) {
    number_ranks (job);
    align_clocks (job->parts);
  }

  RdgProfile *whole = make_whole (load, RDG_COMBINATION_RANKS, job->parts, name, error);
  if (whole)
    g_ptr_array_add (load->profiles, whole);
  return whole != NULL;
}

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  return (int) ((const Group *) b)->parts->len - (int) ((const Group *) a)->parts->len;
}

static gboolean
combine (RdgLoad *load, GArray *files, RdgCombination wanted, GError **error)
{
  g_autoptr (GArray) groups = wanted == RDG_COMBINATION_RANKS
                                  ? groups_new ()
                                  : group_same_captures (files, wanted == RDG_COMBINATION_SAME_CAPTURE);
  g_autoptr (GArray) captures =
      wanted == RDG_COMBINATION_RANKS ? g_array_ref (files) : g_array_new (FALSE, FALSE, sizeof (Capture));
  g_autoptr (GPtrArray) wholes = g_ptr_array_new_with_free_func (g_object_unref);

  if (wanted == RDG_COMBINATION_SAME_CAPTURE && groups->len > 1)
    return rdg_fail (error, RDG_ERROR_USAGE, _ ("%s and %s cannot be the same capture: their kernels differ"),
                     get_capture (&g_array_index (groups, Group, 0), 0)->name,
                     get_capture (&g_array_index (groups, Group, 1), 0)->name);
  for (guint i = 0; i < groups->len; i++) {
    const Group *group = &g_array_index (groups, Group, i);
    Capture capture = *get_capture (group, 0);

    if (!(capture.profile =
              make_whole (load, RDG_COMBINATION_SAME_CAPTURE, group->parts, capture.name, error)))
      return FALSE;
    g_ptr_array_add (wholes, capture.profile);
    g_array_append_val (captures, capture);
  }

  g_autoptr (GArray) jobs = group_ranks (captures, wanted == RDG_COMBINATION_RANKS);
  g_array_sort (jobs, compare_sizes);
  for (guint i = 0; i < jobs->len; i++)
    if (!add_job (load, &g_array_index (jobs, Group, i), error))
      return FALSE;
  return TRUE;
}

static gboolean
read_wanted_way (RdgLoad *load, RdgCombination *way, GError **error)
{
  static const RdgCombination ways[] = { RDG_COMBINATION_SAME_CAPTURE, RDG_COMBINATION_RANKS,
                                         RDG_COMBINATION_JOIN, RDG_COMBINATION_HISTORY };
  const char *wanted = rdg_options_get (load->options, "combine");

  for (guint i = 0; wanted && i < G_N_ELEMENTS (ways); i++)
    if (g_str_equal (wanted, rdg_combination_get_id (ways[i])))
      *way = ways[i];
  return !wanted || *way ||
         rdg_fail (error, RDG_ERROR_USAGE,
                   _ ("files cannot combine as “%s”; choose from: same-capture, ranks, join, history"),
                   wanted);
}

gboolean
load_combine_files (RdgLoad *load, GPtrArray *profiles, GError **error)
{
  g_autoptr (GArray) files = g_array_new (FALSE, FALSE, sizeof (Capture));
  RdgCombination wanted = RDG_COMBINATION_NONE;

  if (!read_wanted_way (load, &wanted, error))
    return FALSE;
  for (guint i = 0; i < profiles->len; i++) {
    Capture file = capture_describe (profiles->pdata[i], 0, rdg_profile_get_n_launches (profiles->pdata[i]));

    g_array_append_val (files, file);
    if (wanted == RDG_COMBINATION_HISTORY)
      g_ptr_array_add (load->profiles, g_object_ref (file.profile));
  }
  if (wanted != RDG_COMBINATION_HISTORY && !combine (load, files, wanted, error))
    return FALSE;
  if ((!wanted || wanted == RDG_COMBINATION_JOIN) && !load_join_runs (load, wanted, error))
    return FALSE;
  load->n_runs = load->profiles->len;
  return TRUE;
}
