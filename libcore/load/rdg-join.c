#include "load/rdg-join.h"

#include <glib/gi18n-lib.h>

#include "base/rdg-error.h"
#include "base/rdg-limits.h"
#include "findings/rdg-collect.h"
#include "format/rdg-profile-names.h"
#include "load/join-launches.h"
#include "load/load-private.h"
#include "load/rdg-load-private.h"
#include "model/part-private.h"
#include "model/rdg-profile-build-private.h"

/* Below this share of the time, the two are hardly one program. */
#define ENOUGH_PERCENT 50
/* The first word of a device's name that has a number, such as "H100" or "MI300X". */
#define MODEL_PATTERN "(?<![a-z0-9])(?!gfx)[a-z]*[0-9]{1,4}[a-z]?(?![a-z0-9])"

static char *
dup_model (const RdgDevice *device)
{
  g_autofree char *name = g_ascii_strdown (device->name ? device->name : "", -1);
  g_autoptr (GRegex) pattern = g_regex_new (MODEL_PATTERN, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (pattern, name, 0, &match) ? g_match_info_fetch (match, 0) : NULL;
}

static gboolean
differ (const char *a, const char *b)
{
  return a && b && g_ascii_strcasecmp (a, b) != 0;
}

/* A tool may name only the family, as "MI300" for an MI300X. */
static gboolean
are_other_models (const RdgDevice *a, const RdgDevice *b)
{
  g_autofree char *first = dup_model (a);
  g_autofree char *second = dup_model (b);
  gsize stem = first && second ? MIN (strlen (first), strlen (second)) : 0;
  gboolean is_family = stem > 0 && strncmp (first, second, stem) == 0 &&
                       g_ascii_isalpha (first[stem] | second[stem]) &&
                       !(a->name && b->name && strchr (a->name, ' ') && strchr (b->name, ' '));

  return differ (a->vendor, b->vendor) || differ (a->arch, b->arch) || (differ (first, second) && !is_family);
}

static const char *
describe (const RdgDevice *device)
{
  return device->name ? device->name : device->arch ? device->arch : device->vendor;
}

static gboolean
check_devices (RdgProfile *first, RdgProfile *lender, GError **error)
{
  g_autoptr (RdgSubject) own = rdg_subject_new (first);
  g_autoptr (RdgSubject) other = rdg_subject_new (lender);
  const RdgDevice *a = rdg_subject_get_device (own);
  const RdgDevice *b = rdg_subject_get_device (other);

  if (a && b && are_other_models (a, b))
    return rdg_fail (error, RDG_ERROR_USAGE, _ ("%s was captured on %s, so its counters do not hold for %s"),
                     rdg_profile_get_name (lender), describe (b), describe (a));
  return TRUE;
}

static gboolean
has_any (const guint *launches, guint length)
{
  for (guint i = 0; i < length; i++)
    if (launches[i] != RDG_NO_INDEX)
      return TRUE;
  return FALSE;
}

/* A summary has further times, such as a median, but those are not counters. */
static gboolean
has_further_counters (RdgProfile *lender, RdgProfile *other)
{
  for (guint i = 0; i < lender->n_own_metrics; i++) {
    RdgMetric *metric = rdg_profile_get_metric (lender, i);
    RdgMetric *own = rdg_profile_find_metric (other, metric->id);

    if (metric_has_own_values (metric) && !metric->column.is_constant && !(metric->flags & RDG_METRIC_ROLE) &&
        g_strcmp0 (metric->unit, "ns") != 0 && !(own && metric_has_own_values (own)))
      return TRUE;
  }
  return FALSE;
}

/* Any two programs may share a runtime's kernel or two. */
static gboolean
lends_most_kernels (RdgProfile *lender, const guint *likes, guint length)
{
  g_autoptr (GHashTable) lent = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < length; i++)
    if (likes[i] != RDG_NO_INDEX)
      g_hash_table_add (lent, GUINT_TO_POINTER (rdg_profile_get_launch_kernel (lender, likes[i])));
  return g_hash_table_size (lent) > 0 && 2 * g_hash_table_size (lent) >= rdg_profile_get_n_kernels (lender);
}

/* Whether @lender fits @first and has counters that it lacks. Two files with the same counters of one kernel
 * are rather two builds, of which nobody knows which the trace is of. */
static gboolean
gains_from (RdgProfile *first, GPtrArray *earlier, RdgProfile *lender)
{
  if (lender->has_timeline || !has_further_counters (lender, first) || !check_devices (first, lender, NULL))
    return FALSE;

  g_autofree guint *likes = find_like_launches (first, lender);
  guint n_launches = rdg_profile_get_n_launches (first);
  for (guint i = 0; i < earlier->len; i++) {
    g_autofree guint *taken = has_further_counters (lender, earlier->pdata[i])
                                  ? NULL
                                  : find_like_launches (first, earlier->pdata[i]);

    for (guint launch = 0; taken && launch < n_launches; launch++)
      if (taken[launch] != RDG_NO_INDEX && likes[launch] != RDG_NO_INDEX)
        return FALSE;
  }
  return lends_most_kernels (lender, likes, n_launches);
}

static void
part_clear (gpointer data)
{
  g_free (((RdgPart *) data)->launches);
}

static gboolean
add_lender (GArray *parts, RdgProfile *lender, GError **error)
{
  RdgProfile *first = g_array_index (parts, RdgPart, 0).profile;

  if (parts->len > RDG_MAX_JOINED_FILES)
    return rdg_fail (error, RDG_ERROR_LIMIT, _ ("more than the limit of %u files are joined"),
                     RDG_MAX_JOINED_FILES);
  if (lender->has_timeline && !first->has_timeline)
    return rdg_fail (error, RDG_ERROR_USAGE,
                     _ ("the file to join is a trace; open the trace, and join this file’s counters to it"));
  if (!check_devices (first, lender, error))
    return FALSE;

  RdgPart part = { lender, RDG_NO_ID, .launches = find_like_launches (first, lender) };
  g_array_append_val (parts, part);
  if (!has_any (part.launches, rdg_profile_get_n_launches (first)))
    return rdg_fail (error, RDG_ERROR_USAGE, _ ("%s has none of the kernels of %s"),
                     rdg_profile_get_name (lender), rdg_profile_get_name (first));
  return TRUE;
}

static gboolean
has_like (GArray *parts, guint launch)
{
  for (guint i = 1; i < parts->len; i++)
    if (g_array_index (parts, RdgPart, i).launches[launch] != RDG_NO_INDEX)
      return TRUE;
  return FALSE;
}

static void
say_coverage (RdgProfile *whole, GArray *parts)
{
  g_autoptr (RdgSubject) all = rdg_subject_new (g_array_index (parts, RdgPart, 0).profile);
  g_autoptr (GPtrArray) bare = g_ptr_array_new ();
  GPtrArray *kernels = rdg_subject_get_kernels (all);
  double total = rdg_subject_get_timing (all)->total;
  double bare_time = 0;

  for (guint i = 0; i < kernels->len; i++) {
    if (has_like (parts, rdg_subject_get_launch (kernels->pdata[i], 0)))
      continue;
    g_ptr_array_add (bare, kernels->pdata[i]);
    bare_time += fmax (rdg_subject_get_timing (kernels->pdata[i])->total, 0);
  }

  double percent = total > 0 ? floor (1000 * (1 - bare_time / total)) / 10
                             : 100.0 * (kernels->len - bare->len) / kernels->len;
  g_autofree char *text = g_strdup_printf (total > 0 ? _ ("%1$u of %2$u kernels, with %3$g%% of the time")
                                                     : _ ("%1$u of %2$u kernels"),
                                           kernels->len - bare->len, kernels->len, percent);
  rdg_profile_add_fact (whole, "coverage", _ ("Counters for"), text);
  if (percent < ENOUGH_PERCENT)
    rdg_profile_warn (whole, _ ("only %s, have their like in what was joined; is it of the same program?"),
                      text);

  /* The output of the last such command may be among the parts, and must not be in the way of this one's. */
  g_autofree char *title = g_strdup_printf ("part%u", parts->len);
  g_autofree char *command =
      bare->len > 0 ? rdg_dup_collect_command_for_kernels (bare, "findings", title) : NULL;
  rdg_profile_add_fact (whole, "collect", _ ("To profile the costliest of the rest"), command);
}

/* If @first is a join already, @lenders come after its own. */
static RdgProfile *
join (RdgLoad *load, RdgProfile *first, GPtrArray *lenders, GError **error)
{
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (RdgPart));
  gboolean is_join = first->combination == RDG_COMBINATION_JOIN;

  g_array_set_clear_func (parts, part_clear);
  g_array_append_vals (parts, &(RdgPart) { is_join ? get_part (first, 0)->profile : first, RDG_NO_ID }, 1);
  for (guint i = 1; is_join && i < first->parts->len; i++)
    if (!add_lender (parts, get_part (first, i)->profile, error))
      return NULL;
  for (guint i = 0; i < lenders->len; i++) {
    RdgProfile *lender = lenders->pdata[i];
    guint n_passes = lender->combination == RDG_COMBINATION_JOIN ? lender->parts->len : 0;

    /* Each pass has times of its own. */
    for (guint p = 0; p < MAX (n_passes, 1); p++)
      if (!add_lender (parts, n_passes ? get_part (lender, p)->profile : lender, error))
        return NULL;
  }

  g_autoptr (RdgProfile) whole = rdg_profile_new (rdg_profile_get_own_name (first));
  whole->path = g_strdup (first->path);
  rdg_profile_combine (whole, RDG_COMBINATION_JOIN, (const RdgPart *) parts->data, parts->len);
  say_coverage (whole, parts);
  return rdg_load_seal (load, whole, error) ? g_steal_pointer (&whole) : NULL;
}

RdgProfile *
rdg_load_join_files (RdgLoad *self, RdgProfile *first, const char *const *paths, GError **error)
{
  g_return_val_if_fail (RDG_IS_LOAD (self) && RDG_IS_PROFILE (first), NULL);

  g_autoptr (GPtrArray) lenders = g_ptr_array_new_with_free_func (g_object_unref);
  for (; paths && *paths; paths++) {
    g_autoptr (RdgLoad) load = rdg_load_new (self->registry, self->options);

    load->detaches = self->detaches;

    g_autoptr (GPtrArray) profiles = rdg_load_run (load, *paths, self->cancellable, error);
    if (!profiles)
      return NULL;
    for (guint i = 0; i < rdg_load_get_n_runs (load); i++)
      g_ptr_array_add (lenders, g_object_ref (profiles->pdata[i]));
  }
  if (lenders->len == 0)
    return g_object_ref (first);

  RdgProfile *whole = join (self, first, lenders, error);
  if (whole && self->detaches)
    rdg_profile_get_timeline (whole);
  return whole;
}

static gboolean
repeats_launches (RdgProfile *first, RdgProfile *pass)
{
  g_autofree guint *likes = find_like_launches (first, pass);
  guint n_launches = rdg_profile_get_n_launches (first);

  for (guint i = 0; i < n_launches; i++)
    if (likes[i] != i)
      return FALSE;
  return n_launches == rdg_profile_get_n_launches (pass);
}

/* A trace leads. Without one, only passes over the same launches are evidently one program. */
gboolean
load_join_runs (RdgLoad *self, gboolean must, GError **error)
{
  g_autoptr (GPtrArray) lenders = g_ptr_array_new ();
  GPtrArray *runs = self->profiles;
  RdgProfile *first = runs->pdata[0];

  for (guint i = 1; i < runs->len && !first->has_timeline; i++)
    if (rdg_profile_has_timeline (runs->pdata[i]))
      first = runs->pdata[i];
  for (guint i = 0; i < runs->len; i++) {
    if (runs->pdata[i] == first)
      continue;
    if (!must && (runs->len > RDG_MAX_JOINED_FILES || !gains_from (first, lenders, runs->pdata[i]) ||
                  (!first->has_timeline && !repeats_launches (first, runs->pdata[i]))))
      return TRUE;
    g_ptr_array_add (lenders, runs->pdata[i]);
  }
  if (lenders->len == 0)
    return TRUE;

  RdgProfile *whole = join (self, first, lenders, error);
  if (whole) {
    g_ptr_array_set_size (runs, 0);
    g_ptr_array_add (runs, whole);
  }
  return whole != NULL;
}
