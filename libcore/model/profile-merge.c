/* One profile made of several. Launch records are copied at once, and columns when they are first asked for.
 */

#include <math.h>

#include "base/rdg-limits.h"
#include "model/profile-private.h"

/* A metric that one part has takes memory for the launches of all. */
#define MAX_GROWTH 4

#define MERGED_TYPE_DECODER (merged_decoder_get_type ())
G_DECLARE_FINAL_TYPE (MergedDecoder, merged_decoder, MERGED, DECODER, GObject)

struct _MergedDecoder {
  GObject parent_instance;

  GPtrArray *parts;
};

static void merged_decoder_iface_init (RdgDecoderInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (MergedDecoder, merged_decoder, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (RDG_TYPE_DECODER, merged_decoder_iface_init))

static void
merged_decoder_finalize (GObject *object)
{
  g_ptr_array_unref (MERGED_DECODER (object)->parts);
  G_OBJECT_CLASS (merged_decoder_parent_class)->finalize (object);
}

static void
merged_decoder_class_init (MergedDecoderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = merged_decoder_finalize;
}

static void
merged_decoder_init (MergedDecoder *self)
{
  self->parts = g_ptr_array_new_with_free_func (g_object_unref);
}

static gboolean
has_column (const RdgMetric *metric)
{
  return metric != metric->profile->duration && (metric->is_lazy || !column_is_empty (&metric->column));
}

static void
copy_column (RdgMetric *target, guint first, const RdgMetric *source)
{
  const Column *column = &source->column;

  for (guint i = 0; !column_is_empty (column) && i < rdg_profile_get_n_launches (source->profile); i++) {
    const char *text = column->is_constant ? column->constant_text : column_get_text (column, i);
    double number = column->is_constant ? column->constant : column_get_number (column, i);

    if (text)
      rdg_metric_set_text (target, first + i, text, -1);
    else if (!isnan (number))
      rdg_metric_set_number (target, first + i, number);
  }
}

static gboolean
decode_columns (RdgDecoder *decoder, RdgProfile *profile, GCancellable *cancellable, GError **error)
{
  GPtrArray *parts = MERGED_DECODER (decoder)->parts;
  guint first = 0;

  for (guint p = 0; p < parts->len; p++) {
    RdgProfile *part = parts->pdata[p];

    if (!rdg_profile_decode_all (part, cancellable, error) ||
        g_cancellable_set_error_if_cancelled (cancellable, error))
      return FALSE;
    for (guint i = 0; i < part->metrics->len; i++) {
      RdgMetric *source = part->metrics->pdata[i];
      RdgMetric *target = rdg_profile_find_metric (profile, source->id);

      if (target && target->is_lazy && has_column (source))
        copy_column (target, first, source);
    }
    first += rdg_profile_get_n_launches (part);
  }
  for (guint i = 0; i < profile->metrics->len; i++)
    if (rdg_profile_get_metric (profile, i)->is_lazy)
      column_fit (&rdg_profile_get_metric (profile, i)->column, first);
  return TRUE;
}

/* Returns the profile that @launch came from, and makes @launch count within it. */
static RdgProfile *
find_part (RdgProfile *self, guint *launch)
{
  GPtrArray *parts = MERGED_IS_DECODER (self->decoder) ? MERGED_DECODER (self->decoder)->parts : NULL;

  for (guint p = 0; parts && p < parts->len; p++) {
    if (*launch < rdg_profile_get_n_launches (parts->pdata[p]))
      return parts->pdata[p];
    *launch -= rdg_profile_get_n_launches (parts->pdata[p]);
  }
  return self;
}

static gboolean
read_instances (RdgDecoder *decoder, RdgProfile *profile, RdgMetric *metric, guint launch, GArray *instances,
                GError **error)
{
  RdgProfile *part = find_part (profile, &launch);
  RdgMetric *source = part == profile ? NULL : rdg_profile_find_metric (part, metric->id);
  guint first = instances->len;

  if (source && !profile_read_instances (part, source, launch, instances))
    return rdg_profile_verify (part, error);
  for (guint i = first; i < instances->len; i++) {
    RdgInstance *instance = &g_array_index (instances, RdgInstance, i);

    instance->name = instance->name ? rdg_profile_intern (profile, instance->name, -1) : NULL;
  }
  return TRUE;
}

/* The ranks of one job store the same sections. */
static JsonArray *
read_pack (RdgDecoder *decoder, RdgProfile *profile, const char *name)
{
  RdgProfile *part = MERGED_DECODER (decoder)->parts->pdata[0];
  RdgDecoderInterface *iface = part->decoder ? RDG_DECODER_GET_IFACE (part->decoder) : NULL;
  g_autoptr (GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new (&part->lock);

  return iface && iface->read_pack ? iface->read_pack (part->decoder, part, name) : NULL;
}

static void
merged_decoder_iface_init (RdgDecoderInterface *iface)
{
  iface->decode_columns = decode_columns;
  iface->read_instances = read_instances;
  iface->read_pack = read_pack;
}

static void
append_launches (RdgProfile *self, RdgProfile *part)
{
  g_autofree guint *kernels = g_new (guint, part->kernel_names->len + 1);
  g_autofree guint *devices = g_new (guint, part->devices->len + 1);
  guint first = rdg_profile_get_n_launches (self);

  for (guint i = 0; i < part->kernel_names->len; i++)
    kernels[i] = rdg_profile_add_kernel (self, rdg_profile_get_kernel_name (part, i), -1);
  for (guint i = 0; i < part->devices->len; i++) {
    const RdgDevice *device = rdg_profile_get_device (part, i);

    devices[i] = rdg_profile_add_device (self, device->id, device->name, device->vendor, device->arch);
  }
  for (guint i = 0; i < rdg_profile_get_n_launches (part); i++) {
    guint launch = rdg_profile_add_launch (self, kernels[rdg_profile_get_launch_kernel (part, i)],
                                           rdg_profile_get_launch_start (part, i),
                                           rdg_profile_get_launch_duration (part, i));
    guint device = rdg_profile_get_launch_device (part, i);

    rdg_profile_set_launch_device (self, launch, device == RDG_NO_INDEX ? device : devices[device]);
    rdg_profile_set_launch_count (self, launch, rdg_profile_get_launch_count (part, i));
    if (rdg_profile_get_launch_failure (part, i))
      rdg_profile_set_launch_failure (self, launch, rdg_profile_get_launch_failure (part, i));
  }

  const char **files = rdg_metric_edit_texts (rdg_profile_add_metric (self, "file", NULL));
  const char *file = rdg_profile_intern (self, part->name, -1);
  for (guint i = first; i < rdg_profile_get_n_launches (self); i++)
    files[i] = file;
}

/* Of the formulas, only the importer's are copied: packs add theirs again when the whole is sealed. */
static void
describe_metric (RdgMetric *target, const RdgMetric *source)
{
  rdg_metric_set_label (target, source->label);
  rdg_metric_set_unit (target, source->unit);
  rdg_metric_set_description (target, source->description);
  rdg_metric_set_caveat (target, source->caveat);
  rdg_metric_set_origin (target, source->origin);
  target->flags = source->flags;
  target->combine = source->combine;
  target->better = source->better;
  for (guint i = 0; i < source->n_own_alternatives; i++) {
    const Alternative *alternative = metric_get_alternative (source, i);

    if (alternative->formula)
      rdg_metric_add_parsed_formula (target, alternative->formula);
    else
      rdg_metric_add_formula (target, alternative->text);
  }
  if (source->statistics && !target->statistics)
    target->statistics = g_ptr_array_new ();
  for (guint i = 0; source->statistics && i < source->statistics->len; i++)
    g_ptr_array_add (
        target->statistics,
        profile_ensure_metric (target->profile, ((RdgMetric *) source->statistics->pdata[i])->id));
}

static gboolean
is_constant_in_all (GPtrArray *parts, const RdgMetric *metric)
{
  for (guint p = 0; p < parts->len; p++) {
    const RdgMetric *other = rdg_profile_find_metric (parts->pdata[p], metric->id);

    if (rdg_profile_get_n_launches (parts->pdata[p]) == 0)
      continue;
    if (!other || !other->column.is_constant ||
        g_strcmp0 (other->column.constant_text, metric->column.constant_text) != 0 ||
        (!metric->column.constant_text && other->column.constant != metric->column.constant))
      return FALSE;
  }
  return TRUE;
}

static void
copy_ranges (RdgMetric *target, guint first, const RdgMetric *source)
{
  guint length = MIN (source->minima.numbers_length, rdg_profile_get_n_launches (source->profile));

  for (guint i = 0; i < length; i++)
    rdg_metric_set_range (target, first + i, source->minima.numbers[i],
                          column_get_number (&source->maxima, i));
}

/* @described holds the metrics that an earlier part had too. */
static void
append_metrics (RdgProfile *self, GPtrArray *parts, RdgProfile *part, guint first, GHashTable *described)
{
  for (guint i = 0; i < part->metrics->len; i++) {
    const RdgMetric *source = part->metrics->pdata[i];

    if (!(has_column (source) || source->n_own_alternatives || source == part->duration) ||
        g_str_equal (source->id, "file"))
      continue;

    RdgMetric *target = profile_ensure_metric (self, source->id);
    if (target != self->duration && g_hash_table_add (described, target)) {
      describe_metric (target, source);
      if (source->column.is_constant && is_constant_in_all (parts, source))
        rdg_metric_set_constant (target, source->column.constant, source->column.constant_text);
    }
    target->is_lazy |= has_column (source) && !target->column.is_constant;
    copy_ranges (target, first, source);
  }
}

static void
append_aliases (RdgProfile *self, RdgProfile *part)
{
  GHashTableIter names;
  gpointer name = NULL;
  gpointer metric = NULL;

  g_hash_table_iter_init (&names, part->metrics_by_id);
  while (g_hash_table_iter_next (&names, &name, &metric)) {
    const char *id = ((RdgMetric *) metric)->id;

    if (name != id && rdg_profile_find_metric (self, id))
      rdg_profile_add_alias (self, name, rdg_profile_find_metric (self, id));
  }
}

static void
append_notes (RdgProfile *self, RdgProfile *part)
{
  for (guint i = 0; i < part->traits->len; i++)
    rdg_profile_add_trait (self, g_array_index (part->traits, Trait, i).key,
                           g_array_index (part->traits, Trait, i).value);
  for (guint i = 0; i < rdg_profile_get_n_facts (part); i++) {
    const RdgFact *fact = rdg_profile_get_fact (part, i);

    (fact->is_private ? rdg_profile_add_private_fact : rdg_profile_add_fact) (self, fact->key, fact->label,
                                                                              fact->text);
  }
  for (guint i = 0; i < rdg_profile_get_n_warnings (part); i++)
    rdg_profile_warn (self, "%s: %s", part->name, rdg_profile_get_warning (part, i));
  for (guint i = 0; i < part->kept_inputs->len; i++)
    g_ptr_array_add (self->kept_inputs, g_object_ref (part->kept_inputs->pdata[i]));
}

gboolean
profiles_can_merge (GPtrArray *parts)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal);
  guint64 n_launches = 0;
  guint64 n_values_apart = 0;

  for (guint p = 0; p < parts->len; p++) {
    RdgProfile *part = parts->pdata[p];

    n_launches += rdg_profile_get_n_launches (part);
    n_values_apart += (guint64) rdg_profile_get_n_launches (part) * part->n_own_metrics;
    for (guint i = 0; i < part->n_own_metrics; i++)
      g_hash_table_add (ids, (gpointer) rdg_profile_get_metric (part, i)->id);
  }
  return n_launches <= RDG_MAX_LAUNCHES && g_hash_table_size (ids) < RDG_MAX_METRICS &&
         n_launches * g_hash_table_size (ids) <= MAX (RDG_FREE_VALUES, MAX_GROWTH * n_values_apart);
}

void
profile_merge (RdgProfile *self, GPtrArray *parts)
{
  g_autoptr (MergedDecoder) decoder = g_object_new (MERGED_TYPE_DECODER, NULL);
  g_autoptr (GHashTable) described = g_hash_table_new (NULL, NULL);
  GPtrArray *packs = ((RdgProfile *) parts->pdata[0])->embedded_packs;

  for (guint p = 0; p < parts->len; p++) {
    guint first = rdg_profile_get_n_launches (self);

    g_ptr_array_add (decoder->parts, g_object_ref (parts->pdata[p]));
    append_launches (self, parts->pdata[p]);
    append_metrics (self, parts, parts->pdata[p], first, described);
    append_notes (self, parts->pdata[p]);
  }
  for (guint p = 0; p < parts->len; p++)
    append_aliases (self, parts->pdata[p]);
  for (guint i = 0; i < packs->len; i++)
    g_ptr_array_add (self->embedded_packs, g_object_ref (packs->pdata[i]));
  rdg_profile_set_decoder (self, RDG_DECODER (decoder));
}
