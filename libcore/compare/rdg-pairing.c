/* Pairs in rounds, each with a looser key than the last. A key pairs two only if no other single has it. */

#include "compare/rdg-pairing.h"

#include <math.h>

#include "compare/like-launches.h"
#include "model/rdg-kernel-name.h"

struct _RdgPairing {
  GObject parent_instance;

  RdgSubject *current;
  RdgSubject *baseline;
  char *group_by;
  GPtrArray *current_parts;
  GPtrArray *baseline_parts;
  GArray *pairs;
  GHashTable *by_kernel;  /* a current kernel to its pair's index */
  RdgPairing *of_kernels; /* beside a pairing of groups, for whatever is not a group */
};

G_DEFINE_FINAL_TYPE (RdgPairing, rdg_pairing, G_TYPE_OBJECT)

typedef char *(*KeyFunc) (const char *name);

static void
rdg_pairing_finalize (GObject *object)
{
  RdgPairing *self = RDG_PAIRING (object);

  g_clear_object (&self->of_kernels);
  g_hash_table_unref (self->by_kernel);
  g_array_unref (self->pairs);
  g_ptr_array_unref (self->current_parts);
  g_ptr_array_unref (self->baseline_parts);
  g_object_unref (self->current);
  g_object_unref (self->baseline);
  g_free (self->group_by);
  G_OBJECT_CLASS (rdg_pairing_parent_class)->finalize (object);
}

static void
rdg_pairing_class_init (RdgPairingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rdg_pairing_finalize;
}

static void
rdg_pairing_init (RdgPairing *self)
{
  self->pairs = g_array_new (FALSE, FALSE, sizeof (RdgPair));
  self->by_kernel = g_hash_table_new (NULL, NULL);
}

gboolean
rdg_pairing_can_group (RdgSubject *subject, const char *group_by)
{
  RdgMetric *metric = rdg_profile_resolve (rdg_subject_get_profile (subject), group_by, NULL);
  const RdgColumn *column =
      rdg_metric_is_available (metric) ? rdg_subject_get_column (subject, metric) : NULL;

  for (guint i = 0; column && i < rdg_subject_get_n_launches (subject); i++)
    if (rdg_column_get_value (column, i).kind != RDG_VALUE_MISSING)
      return TRUE;
  return FALSE;
}

static GPtrArray *
split (RdgSubject *subject, const char *group_by)
{
  if (group_by)
    return rdg_subject_group_by (subject,
                                 rdg_profile_resolve (rdg_subject_get_profile (subject), group_by, NULL));
  return g_ptr_array_ref (rdg_subject_get_kernels (subject));
}

const char *
rdg_pairing_get_name (RdgPairing *self, RdgSubject *part)
{
  return self->group_by
             ? rdg_subject_get_label (part)
             : rdg_profile_get_kernel_name (rdg_subject_get_profile (part), rdg_subject_get_kernel (part));
}

static RdgPair *
get_pair (RdgPairing *self, guint index)
{
  return &g_array_index (self->pairs, RdgPair, index);
}

/* Maps each key to its one owner, or to NULL if it has several. */
static void
claim (GHashTable *owners, char *key, gpointer owner)
{
  g_hash_table_insert (owners, key, g_hash_table_contains (owners, key) ? NULL : owner);
}

static void
pair_by_key (RdgPairing *self, GHashTable *taken, KeyFunc make_key, RdgPairKind kind)
{
  g_autoptr (GHashTable) currents = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) baselines = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GHashTableIter iter;
  gpointer key = NULL;
  gpointer pair = NULL;

  for (guint i = 0; i < self->pairs->len; i++)
    if (!g_hash_table_contains (taken, get_pair (self, i)))
      claim (currents, make_key (rdg_pairing_get_name (self, get_pair (self, i)->current)),
             get_pair (self, i));
  for (guint i = 0; i < self->baseline_parts->len; i++)
    if (!g_hash_table_contains (taken, self->baseline_parts->pdata[i]))
      claim (baselines, make_key (rdg_pairing_get_name (self, self->baseline_parts->pdata[i])),
             self->baseline_parts->pdata[i]);

  g_hash_table_iter_init (&iter, currents);
  while (g_hash_table_iter_next (&iter, &key, &pair)) {
    RdgSubject *partner = g_hash_table_lookup (baselines, key);

    if (pair && partner) {
      ((RdgPair *) pair)->baseline = partner;
      ((RdgPair *) pair)->kind = kind;
      g_hash_table_add (taken, pair);
      g_hash_table_add (taken, partner);
    }
  }
}

static void
pair_by_hand (RdgPairing *self, GHashTable *taken, GHashTable *by_hand)
{
  for (guint i = 0; i < self->pairs->len; i++) {
    RdgPair *pair = get_pair (self, i);
    const char *wanted = g_hash_table_lookup (by_hand, rdg_pairing_get_name (self, pair->current));

    wanted = wanted ? wanted : g_hash_table_lookup (by_hand, rdg_subject_get_label (pair->current));
    if (wanted && *wanted == '\0')
      g_hash_table_add (taken, pair);
    for (guint b = 0; wanted && !g_hash_table_contains (taken, pair) && b < self->baseline_parts->len; b++) {
      RdgSubject *partner = self->baseline_parts->pdata[b];

      if ((g_str_equal (wanted, rdg_pairing_get_name (self, partner)) ||
           g_str_equal (wanted, rdg_subject_get_label (partner))) &&
          g_hash_table_add (taken, partner)) {
        *pair = (RdgPair){ pair->current, partner, RDG_PAIR_BY_HAND };
        g_hash_table_add (taken, pair);
      }
    }
  }
}

static char *
make_common_key (const char *name)
{
  return g_strdup ("");
}

RdgPairing *
rdg_pairing_new (RdgSubject *current, RdgSubject *baseline, const char *group_by, GHashTable *by_hand)
{
  g_return_val_if_fail (RDG_IS_SUBJECT (current) && RDG_IS_SUBJECT (baseline), NULL);

  RdgPairing *self = g_object_new (RDG_TYPE_PAIRING, NULL);
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);

  self->current = g_object_ref (current);
  self->baseline = g_object_ref (baseline);
  self->group_by = g_strdup (group_by);
  self->current_parts = split (current, group_by);
  self->baseline_parts = split (baseline, group_by);
  for (guint i = 0; i < self->current_parts->len; i++) {
    g_array_append_vals (self->pairs, &(RdgPair){ self->current_parts->pdata[i], NULL, RDG_PAIR_ADDED }, 1);
    g_hash_table_insert (self->by_kernel,
                         GUINT_TO_POINTER (rdg_subject_get_kernel (self->current_parts->pdata[i])),
                         GUINT_TO_POINTER (i));
  }

  if (by_hand)
    pair_by_hand (self, taken, by_hand);
  pair_by_key (self, taken, g_strdup, RDG_PAIR_BY_NAME);
  if (group_by) {
    self->of_kernels = rdg_pairing_new (current, baseline, NULL, by_hand);
  } else {
    pair_by_key (self, taken, rdg_kernel_name_normalise, RDG_PAIR_BY_NAME);
    pair_by_key (self, taken, rdg_kernel_name_strip_templates, RDG_PAIR_BY_TEMPLATE);
    pair_by_key (self, taken, make_common_key, RDG_PAIR_LEFTOVER);
  }
  for (guint i = 0; i < self->baseline_parts->len; i++)
    if (!g_hash_table_contains (taken, self->baseline_parts->pdata[i]))
      g_array_append_vals (self->pairs, &(RdgPair){ NULL, self->baseline_parts->pdata[i], RDG_PAIR_REMOVED },
                           1);
  return self;
}

RdgSubject *
rdg_pairing_get_current (RdgPairing *self)
{
  return self->current;
}

RdgSubject *
rdg_pairing_get_baseline (RdgPairing *self)
{
  return self->baseline;
}

const char *
rdg_pairing_get_group_by (RdgPairing *self)
{
  return self->group_by;
}

guint
rdg_pairing_get_n_pairs (RdgPairing *self)
{
  return self->pairs->len;
}

const RdgPair *
rdg_pairing_get_pair (RdgPairing *self, guint index)
{
  g_return_val_if_fail (index < self->pairs->len, NULL);

  return get_pair (self, index);
}

static gboolean
contains (RdgSubject *whole, RdgSubject *part)
{
  for (guint i = 0; whole != part && i < rdg_subject_get_n_launches (part); i++)
    if (rdg_subject_find_launch (whole, rdg_subject_get_launch (part, i)) == RDG_NO_INDEX)
      return FALSE;
  return TRUE;
}

static const RdgPair *
find_pair_of_kernel (RdgPairing *self, guint kernel)
{
  gpointer index = NULL;

  if (!g_hash_table_lookup_extended (self->by_kernel, GUINT_TO_POINTER (kernel), NULL, &index))
    return NULL;
  return get_pair (self, GPOINTER_TO_UINT (index));
}

const RdgPair *
rdg_pairing_find_pair (RdgPairing *self, RdgSubject *current)
{
  if (rdg_subject_get_profile (current) != rdg_subject_get_profile (self->current) ||
      rdg_subject_get_n_launches (current) == 0)
    return NULL;
  if (!self->group_by)
    return find_pair_of_kernel (self, rdg_subject_get_kernel (current));

  for (guint i = 0; i < self->current_parts->len; i++)
    if (rdg_subject_equal (self->current_parts->pdata[i], current))
      return get_pair (self, i);
  return rdg_pairing_find_pair (self->of_kernels, current);
}

static RdgSubject *
pick_same_places (const RdgPair *pair, RdgSubject *part)
{
  guint count = rdg_subject_get_n_launches (part);
  g_autofree guint *launches = g_new (guint, count);
  RdgProfile *profile = rdg_subject_get_profile (pair->baseline);

  for (guint i = 0; i < count; i++)
    launches[i] = rdg_subject_get_launch (
        pair->baseline, rdg_subject_find_launch (pair->current, rdg_subject_get_launch (part, i)));
  return count == 1 ? rdg_subject_new_for_launch (profile, launches[0])
                    : rdg_subject_new_for_launches (profile, launches, count, NULL);
}

RdgSubject *
rdg_pairing_dup_partner (RdgPairing *self, RdgSubject *current)
{
  g_return_val_if_fail (RDG_IS_PAIRING (self) && RDG_IS_SUBJECT (current), NULL);

  const RdgPair *pair = rdg_pairing_find_pair (self, current);
  if (!pair)
    return rdg_subject_equal (current, self->current) ? g_object_ref (self->baseline) : NULL;
  if (!pair->baseline)
    return NULL;

  guint count = rdg_subject_get_n_launches (pair->current);
  if (rdg_subject_get_n_launches (current) == count)
    return g_object_ref (pair->baseline);
  if (rdg_subject_get_n_launches (pair->baseline) == count && contains (pair->current, current))
    return pick_same_places (pair, current);
  /* It stands for its kernel, so the mean of all the baseline's would show a change where there is none. */
  if (g_str_equal (rdg_subject_get_label (current), rdg_subject_get_label (pair->current)))
    return find_like_launches (pair, current);
  return g_object_ref (pair->baseline);
}

void
rdg_pairing_get_paired_percent (RdgPairing *self, double *current, double *baseline)
{
  *current = *baseline = 0;
  for (guint i = 0; i < self->pairs->len; i++) {
    const RdgPair *pair = get_pair (self, i);

    if (pair->current && pair->baseline) {
      *current += fmax (rdg_subject_get_timing (pair->current)->total, 0);
      *baseline += fmax (rdg_subject_get_timing (pair->baseline)->total, 0);
    }
  }
  *current *= 100 / rdg_subject_get_timing (self->current)->total;
  *baseline *= 100 / rdg_subject_get_timing (self->baseline)->total;
}
