/* A reference is a metric's id or formula or, for one that has neither, its definition as JSON. */

#include "io/json-private.h"
#include "pack/pack-private.h"

char *
rdg_metric_dup_reference (RdgMetric *self, const char *label)
{
  g_return_val_if_fail (self != NULL, NULL);

  gboolean is_named = rdg_profile_find_metric (self->profile, self->id) == self;
  if (is_named && (!label || g_str_equal (label, rdg_metric_get_label (self))))
    return g_strdup (self->id);

  g_autoptr (JsonObject) object = json_object_new ();
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), object);
  g_autofree char *quoted = g_strconcat ("`", self->id, "`", NULL);
  JsonArray *formulas = json_array_new ();

  for (guint i = 0; i < (is_named ? 1 : metric_count_alternatives (self)); i++)
    json_array_add_string_element (formulas, is_named ? quoted : metric_get_alternative (self, i)->text);
  json_object_set_string_member (object, "label", label ? label : rdg_metric_get_label (self));
  json_object_set_array_member (object, "formula", formulas);
  if (self->unit)
    json_object_set_string_member (object, "unit", self->unit);
  if (self->combine != RDG_COMBINE_AUTO && !is_named)
    json_object_set_string_member (object, "combine", pack_combine_names[self->combine]);
  if (self->better != RDG_BETTER_UNKNOWN)
    json_object_set_string_member (object, "better", pack_better_names[self->better]);
  return print_json (root, FALSE);
}

static guint
find_choice (JsonObject *object, const char *key, const char *const *names)
{
  for (guint i = 0; names[i]; i++)
    if (g_strcmp0 (names[i], rdg_json_get_string (object, key)) == 0)
      return i;
  return 0;
}

RdgMetric *
rdg_profile_resolve_reference (RdgProfile *self, const char *reference)
{
  g_return_val_if_fail (RDG_IS_PROFILE (self) && self->is_sealed && reference != NULL, NULL);

  g_autoptr (GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new (&self->lock);
  g_autofree char *key = g_strconcat ("\n", reference, NULL);
  RdgMetric *metric = g_hash_table_lookup (self->unnamed_metrics, key);
  g_autoptr (JsonNode) root = !metric && *reference == '{' ? rdg_json_parse (reference, -1, NULL) : NULL;
  JsonObject *object = rdg_json_as_object (root);

  if (!rdg_json_as_string (rdg_json_get_item (object, "formula", 0)))
    return metric ? metric : rdg_profile_resolve (self, reference, NULL);

  metric = metric_new (self, "None");
  for (guint i = 0; i < rdg_json_count (object, "formula"); i++)
    if (rdg_json_as_string (rdg_json_get_item (object, "formula", i)))
      rdg_metric_add_formula (metric, rdg_json_as_string (rdg_json_get_item (object, "formula", i)));
  metric_inherit (metric);
  if (rdg_json_get_string (object, "label"))
    metric->label = rdg_profile_intern (self, rdg_json_get_string (object, "label"), -1);
  if (rdg_json_get_string (object, "unit"))
    metric->unit = rdg_profile_intern (self, rdg_json_get_string (object, "unit"), -1);
  metric->combine = find_choice (object, "combine", pack_combine_names);
  metric->better = find_choice (object, "better", pack_better_names);
  g_hash_table_insert (self->unnamed_metrics, g_steal_pointer (&key), metric);
  return metric;
}
