#include "compare/like-launches.h"

#include <math.h>

#define TYPICAL_WITHIN 0.02
/* A selection must not wait for more to be sorted. */
#define MOST_LAUNCHES_SORTED 10000

/* What may set some of a kernel's launches apart, and is the same in another run. */
static const char *const distinctions[] = { "range",        "input_shapes", "operator",
                                            "grid_threads", "stream",       "device" };

static GPtrArray *
group (RdgSubject *subject, const char *distinction)
{
  return rdg_subject_group_by (subject,
                               rdg_profile_resolve (rdg_subject_get_profile (subject), distinction, NULL));
}

static void
gather_named (RdgSubject *whole, const char *distinction, GHashTable *names, GArray *launches)
{
  g_autoptr (GPtrArray) groups = group (whole, distinction);

  for (guint i = 0; i < groups->len; i++) {
    RdgSubject *its = groups->pdata[i];

    for (guint position = 0; g_hash_table_contains (names, rdg_subject_get_label (its)) &&
                             position < rdg_subject_get_n_launches (its);
         position++)
      g_array_append_vals (launches, &(guint){ rdg_subject_get_launch (its, position) }, 1);
  }
}

static int
compare_launches (gconstpointer first, gconstpointer second)
{
  return (*(const guint *) first > *(const guint *) second) -
         (*(const guint *) first < *(const guint *) second);
}

/* Returns NULL unless @part is just the launches with certain values of @distinction, which the baseline has
 * too. */
static RdgSubject *
match_by (const RdgPair *pair, RdgSubject *part, const char *distinction)
{
  g_autoptr (GPtrArray) groups = group (part, distinction);
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) launches = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < groups->len; i++)
    g_hash_table_add (names, (gpointer) rdg_subject_get_label (groups->pdata[i]));
  gather_named (pair->current, distinction, names, launches);
  if (launches->len != rdg_subject_get_n_launches (part))
    return NULL;

  gather_named (pair->baseline, distinction, names, g_array_set_size (launches, 0));
  g_array_sort (launches, compare_launches);
  return launches->len == 0
             ? NULL
             : rdg_subject_new_for_launches (rdg_subject_get_profile (pair->baseline),
                                             (const guint *) launches->data, launches->len, NULL);
}

RdgSubject *
find_like_launches (const RdgPair *pair, RdgSubject *part)
{
  gboolean is_small = MAX (rdg_subject_get_n_launches (pair->current),
                           rdg_subject_get_n_launches (pair->baseline)) <= MOST_LAUNCHES_SORTED;

  for (guint i = 0; is_small && i < G_N_ELEMENTS (distinctions); i++) {
    RdgSubject *like = match_by (pair, part, distinctions[i]);

    if (like)
      return like;
  }

  double excess = rdg_subject_get_timing (part)->mean / rdg_subject_get_timing (pair->current)->mean - 1;
  return fabs (excess) > TYPICAL_WITHIN ? NULL : g_object_ref (pair->baseline);
}
