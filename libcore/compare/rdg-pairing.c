#include "compare/pairing-private.h"
#include "model/rdg-subject-kernel.h"
#include "table/rdg-groupings.h"

G_DEFINE_FINAL_TYPE (RdgPairing, rdg_pairing, G_TYPE_OBJECT)

static void
entry_clear (gpointer data)
{
  Entry *self = data;

  g_clear_pointer (&self->matching, matching_free);
  g_clear_object (&self->pair.current);
  g_clear_object (&self->pair.baseline);
}

static void
rdg_pairing_finalize (GObject *object)
{
  RdgPairing *self = RDG_PAIRING (object);

  g_clear_object (&self->of_kernels);
  g_hash_table_unref (self->by_current);
  g_array_unref (self->entries);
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
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_array_set_clear_func (self->entries, entry_clear);
}

GPtrArray *
rdg_pairing_split (RdgSubject *subject, const char *group_by)
{
  if (!group_by)
    return g_ptr_array_ref (rdg_subject_get_kernels (subject));

  /* The kernel table's grouping by the same metric also names the launches from before the capture. */
  const RdgGrouping *grouping = rdg_grouping_find (group_by);
  const char *formula = grouping && g_strcmp0 (grouping->needs, group_by) == 0 ? grouping->formula : group_by;
  return rdg_subject_group_by (subject,
                               rdg_profile_resolve (rdg_subject_get_profile (subject), formula, NULL));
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

const char *
rdg_pairing_get_name (RdgPairing *self, RdgSubject *part)
{
  return self->group_by ? rdg_subject_get_label (part) : rdg_subject_get_kernel_name (part);
}

static gpointer
get_key (RdgPairing *self, RdgSubject *current)
{
  return self->group_by ? (gpointer) rdg_subject_get_label (current)
                        : GUINT_TO_POINTER (rdg_subject_get_kernel (current));
}

RdgPairing *
rdg_pairing_new (RdgSubject *current, RdgSubject *baseline, const char *group_by, GHashTable *by_hand)
{
  g_return_val_if_fail (RDG_IS_SUBJECT (current) && RDG_IS_SUBJECT (baseline), NULL);

  RdgPairing *self = g_object_new (RDG_TYPE_PAIRING, NULL);

  self->current = g_object_ref (current);
  self->baseline = g_object_ref (baseline);
  self->group_by = g_strdup (group_by);
  self->of_kernels = group_by ? rdg_pairing_new (current, baseline, NULL, by_hand) : NULL;
  self->by_current = group_by ? g_hash_table_new (g_str_hash, g_str_equal) : g_hash_table_new (NULL, NULL);
  pairing_fill (self, by_hand);
  pairing_fit_to_excerpts (self);
  for (guint i = 0; i < self->entries->len; i++) {
    Entry *entry = &g_array_index (self->entries, Entry, i);

    if (entry->pair.current)
      g_hash_table_insert (self->by_current, get_key (self, entry->pair.current), entry);
  }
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
  return self->entries->len;
}

const RdgPair *
rdg_pairing_get_pair (RdgPairing *self, guint index)
{
  g_return_val_if_fail (index < self->entries->len, NULL);

  return &g_array_index (self->entries, Entry, index).pair;
}

const RdgPair *
rdg_pairing_find_pair (RdgPairing *self, RdgSubject *current)
{
  if (rdg_subject_get_profile (current) != rdg_subject_get_profile (self->current) ||
      rdg_subject_get_n_launches (current) == 0)
    return NULL;

  const RdgPair *pair = g_hash_table_lookup (self->by_current, get_key (self, current));
  /* A kernel may be named as a group is, and run outside it. */
  if (self->group_by &&
      (!pair || rdg_subject_find_launch (pair->current, rdg_subject_get_launch (current, 0)) == RDG_NO_INDEX))
    return rdg_pairing_find_pair (self->of_kernels, current);
  return pair;
}

RdgSubject *
subject_dup_common (RdgSubject *subject, RdgSubject *other)
{
  guint count = 0;

  if (!subject || !other || rdg_subject_is_whole (other))
    return subject ? g_object_ref (subject) : NULL;

  g_autofree guint *launches = g_new (guint, rdg_subject_get_n_launches (subject) + 1);
  for (guint i = 0; i < rdg_subject_get_n_launches (subject); i++)
    if (rdg_subject_find_launch (other, rdg_subject_get_launch (subject, i)) != RDG_NO_INDEX)
      launches[count++] = rdg_subject_get_launch (subject, i);
  if (count == 0 || count == rdg_subject_get_n_launches (subject))
    return count ? g_object_ref (subject) : NULL;
  return rdg_subject_new_for_launches (rdg_subject_get_profile (subject), launches, count,
                                       rdg_subject_get_label (subject));
}

RdgSubject *
pair_dup_counterparts (const RdgPair *pair, RdgSubject *part)
{
  Entry *entry = (Entry *) pair;

  if (!pair->baseline || entry->is_unmatched)
    return NULL;
  if (rdg_subject_equal (part, pair->current))
    return g_object_ref (pair->baseline);

  if (g_once_init_enter (&entry->matching))
    g_once_init_leave (&entry->matching, matching_new (pair));
  return matching_dup_counterparts (entry->matching, part);
}

gboolean
rdg_pairing_mark_successors (RdgPairing *self, RdgSubject *part, guint8 *is_marked)
{
  gboolean has_all = TRUE;

  for (guint i = 0; i < self->entries->len; i++) {
    const RdgPair *pair = rdg_pairing_get_pair (self, i);
    g_autoptr (RdgSubject) some = pair->current ? subject_dup_common (pair->baseline, part) : NULL;
    Entry reverse = { { .current = pair->baseline, .baseline = pair->current } };
    g_autoptr (RdgSubject) found = some ? pair_dup_counterparts (&reverse.pair, some) : NULL;

    for (guint position = 0; found && position < rdg_subject_get_n_launches (found); position++)
      is_marked[rdg_subject_get_launch (found, position)] = TRUE;
    has_all &= found || !some;
    g_clear_pointer (&reverse.matching, matching_free);
  }
  return has_all;
}

RdgSubject *
rdg_pairing_dup_partner (RdgPairing *self, RdgSubject *current)
{
  g_return_val_if_fail (RDG_IS_PAIRING (self) && RDG_IS_SUBJECT (current), NULL);

  const RdgPair *pair = rdg_pairing_find_pair (self, current);
  if (!pair)
    return rdg_subject_equal (current, self->current) ? g_object_ref (self->baseline) : NULL;
  return pair_dup_counterparts (pair, current);
}
