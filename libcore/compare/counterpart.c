/* Finds in one profile what a metric of another means. A tool may number its metrics, as TABLE.ROW, and
 * number them anew in its next version, so those go by their table and label. */

#include <string.h>

#include "compare/rdg-difference.h"
#include "model/profile-private.h"

static gboolean
is_numbered (const RdgMetric *metric)
{
  return metric->statistics && g_ascii_isdigit (*metric->id);
}

/* Panels and tables keep their numbers between versions far better than rows do. */
static gboolean
is_in_same_table (const char *a, const char *b)
{
  const char *last_dot = strrchr (a, '.');

  return last_dot && strncmp (a, b, last_dot + 1 - a) == 0;
}

static RdgMetric *
find_by_label (RdgProfile *profile, const RdgMetric *metric)
{
  RdgMetric *same_id = rdg_profile_find_metric (profile, metric->id);

  if (same_id && g_strcmp0 (same_id->label, metric->label) == 0)
    return same_id;
  for (guint i = 0; i < profile->metrics->len; i++) {
    RdgMetric *other = profile->metrics->pdata[i];

    if (is_numbered (other) && g_strcmp0 (other->label, metric->label) == 0 &&
        is_in_same_table (metric->id, other->id))
      return other;
  }
  return NULL;
}

/* Where the two profiles divide their counts by different things, only the unit shows that a row is no count.
 */
static RdgMetric *
find_numbered (RdgProfile *profile, const RdgMetric *metric)
{
  RdgMetric *other = find_by_label (profile, metric);
  const char *ours = rdg_profile_get_trait (metric->profile, "normalisation");
  const char *theirs = rdg_profile_get_trait (profile, "normalisation");

  if (!other || !ours || !theirs || g_str_equal (ours, theirs))
    return other;
  return metric->unit && *metric->unit && g_strcmp0 (metric->unit, other->unit) == 0 ? other : NULL;
}

static RdgMetric *
find_named (RdgProfile *profile, const RdgMetric *metric)
{
  const char *title = strchr (metric->id, ':');
  g_autofree char *owner_id = title ? g_strndup (metric->id, title - metric->id) : NULL;
  const RdgMetric *owner = owner_id ? rdg_profile_find_metric (metric->profile, owner_id) : NULL;

  if (is_numbered (metric))
    return find_numbered (profile, metric);
  if (!owner || !is_numbered (owner))
    return rdg_profile_find_metric (profile, metric->id);

  RdgMetric *other = find_numbered (profile, owner);
  g_autofree char *id = other ? g_strconcat (other->id, title, NULL) : NULL;
  return id ? rdg_profile_find_metric (profile, id) : NULL;
}

typedef struct {
  RdgProfile *from;
  RdgProfile *to;
} Crossing;

/* A number whose row is gone may stand for another row there, so it becomes a name that nothing has. */
static char *
map_name (const char *name, gpointer data)
{
  const Crossing *crossing = data;
  RdgMetric *named = rdg_profile_find_metric (crossing->from, name);

  if (!named || !g_ascii_isdigit (*named->id))
    return NULL;

  RdgMetric *other = find_named (crossing->to, named);
  return other ? g_strdup (other->id) : g_strdup_printf ("%s (%s)", name, rdg_metric_get_label (named));
}

static RdgMetric *
copy_definition (RdgProfile *profile, const RdgMetric *metric)
{
  g_autoptr (GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new (&profile->lock);
  g_autoptr (GString) key = g_string_new (NULL);
  Crossing crossing = { metric->profile, profile };
  g_autoptr (GPtrArray) formulas = g_ptr_array_new_with_free_func ((GDestroyNotify) rdg_formula_unref);

  g_string_printf (key, "\n%d %s", metric->combine, metric->unit ? metric->unit : "");
  for (guint i = 0; i < metric_count_alternatives (metric); i++) {
    const char *text = metric_get_alternative (metric, i)->text;
    RdgFormula *formula = rdg_formula_parse_mapped (text, map_name, &crossing, NULL);

    if (!formula)
      continue;
    g_ptr_array_add (formulas, formula);
    g_string_append_printf (key, "\n%s", text);
    for (guint n = 0; n < rdg_formula_get_n_names (formula); n++)
      g_string_append_printf (key, "\t%s", rdg_formula_get_name (formula, n));
  }

  RdgMetric *copy = g_hash_table_lookup (profile->unnamed_metrics, key->str);
  if (copy)
    return copy;
  copy = metric_new (profile, metric->id);
  copy->combine = metric->combine;
  copy->flags = metric->flags;
  rdg_metric_set_unit (copy, metric->unit);
  for (guint i = 0; i < formulas->len; i++)
    rdg_metric_add_parsed_formula (copy, formulas->pdata[i]);
  g_hash_table_insert (profile->unnamed_metrics, g_strdup (key->str), copy);
  return copy;
}

RdgMetric *
rdg_profile_resolve_counterpart (RdgProfile *self, RdgMetric *metric)
{
  g_return_val_if_fail (RDG_IS_PROFILE (self) && metric != NULL, NULL);

  if (metric->profile == self)
    return metric;
  if (rdg_profile_find_metric (metric->profile, metric->id) != metric)
    return copy_definition (self, metric);

  RdgMetric *named = find_named (self, metric);
  if (named)
    return named;

  g_autofree char *absent =
      g_ascii_isdigit (*metric->id) ? g_strdup ("None") : g_strconcat ("`", metric->id, "`", NULL);
  return rdg_profile_resolve (self, absent, NULL);
}
