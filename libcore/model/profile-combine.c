/* Makes the records and the catalogue of a combination. The values stay in the parts. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/rdg-limits.h"
#include "model/part-private.h"
#include "model/rdg-profile-build-private.h"
#include "model/rdg-traits.h"

/* A metric that one part has takes memory for the launches of all. */
#define MAX_GROWTH 4

static void
part_clear (gpointer data)
{
  g_object_unref (((RdgPart *) data)->profile);
  g_free (((RdgPart *) data)->launches);
}

GArray *
rdg_parts_new (void)
{
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (RdgPart));

  g_array_set_clear_func (parts, part_clear);
  return parts;
}

/* Files of one folder share their texts, so a name is usually known by its address. */
static guint
take_kernel (RdgProfile *self, const char *name)
{
  gpointer index = NULL;

  return g_hash_table_lookup_extended (self->kernel_indexes, name, NULL, &index)
             ? GPOINTER_TO_UINT (index)
             : rdg_profile_add_kernel (self, name, -1);
}

static void
append_launches (RdgProfile *self, const RdgPart *from)
{
  RdgProfile *part = from->profile;
  g_autofree guint *kernels = g_new (guint, part->kernel_names->len + 1);
  g_autofree guint *devices = g_new (guint, part->devices->len + 1);

  for (guint i = 0; i < part->kernel_names->len; i++)
    kernels[i] = take_kernel (self, rdg_profile_get_kernel_name (part, i));
  for (guint i = 0; i < part->devices->len; i++) {
    const RdgDevice *device = rdg_profile_get_device (part, i);

    devices[i] = rdg_profile_add_device (self, device->id, device->name, device->vendor, device->arch);
  }
  for (guint i = 0; i < rdg_profile_get_n_launches (part); i++) {
    gint64 start = rdg_profile_get_launch_start (part, i);

    if (start == RDG_NO_TIME || __builtin_add_overflow (start, from->offset, &start))
      start = RDG_NO_TIME;

    guint launch = rdg_profile_add_launch (self, kernels[rdg_profile_get_launch_kernel (part, i)], start,
                                           rdg_profile_get_launch_duration (part, i));
    guint device = rdg_profile_get_launch_device (part, i);
    rdg_profile_set_launch_device (self, launch, device == RDG_NO_INDEX ? device : devices[device]);
    rdg_profile_set_launch_count (self, launch, rdg_profile_get_launch_count (part, i));
    if (profile_get_packed_durations (part, i))
      profile_set_packed_durations (self, launch, profile_get_packed_durations (part, i));
    if (rdg_profile_get_launch_failure (part, i))
      rdg_profile_set_launch_failure (self, launch, rdg_profile_get_launch_failure (part, i));
  }
}

/* An export of one section has the launches, but not their times. */
static void
fill_in_durations (RdgProfile *self, const RdgPart *part)
{
  for (guint launch = 0; launch < rdg_profile_get_n_launches (self); launch++)
    if (part->launches[launch] != RDG_NO_INDEX && isnan (rdg_profile_get_launch_duration (self, launch)) &&
        !rdg_profile_get_launch_failure (self, launch))
      rdg_profile_set_launch_duration (
          self, launch, rdg_profile_get_launch_duration (part->profile, part->launches[launch]));
}

/* Of the formulas, only the importer's are copied: packs add theirs again when the whole is sealed. */
void
metric_describe_like (RdgMetric *target, const RdgMetric *source)
{
  rdg_metric_set_label (target, source->label);
  rdg_metric_set_unit (target, source->unit);
  rdg_metric_set_description (target, source->description);
  rdg_metric_set_caveat (target, source->caveat);
  rdg_metric_set_origin (target, source->origin);
  target->flags = source->flags;
  target->combine = source->combine;
  target->better = source->better;
  rdg_metric_set_lender (target, source->rare->own_lender);
  for (guint i = 0; i < source->n_own_alternatives; i++) {
    const Alternative *alternative = metric_get_alternative (source, i);

    if (alternative->formula)
      rdg_metric_add_parsed_formula (target, alternative->formula);
    else
      rdg_metric_add_formula (target, alternative->text);
  }
  if (source->rare->statistics && !target->rare->statistics)
    metric_edit_rarities (target)->statistics = g_ptr_array_new ();
  for (guint i = 0; source->rare->statistics && i < source->rare->statistics->len; i++)
    g_ptr_array_add (
        target->rare->statistics,
        profile_ensure_metric (target->profile, ((RdgMetric *) source->rare->statistics->pdata[i])->id));
}

gboolean
parts_agree_on_constant (RdgProfile *self, const RdgMetric *metric)
{
  for (guint p = 0; p < self->parts->len; p++) {
    RdgProfile *part = get_part (self, p)->profile;
    const RdgMetric *other = profile_find_own_metric (part, metric->id);

    if (rdg_profile_get_n_launches (part) == 0 ||
        (self->combination != RDG_COMBINATION_RANKS && (!other || !metric_has_column (other))))
      continue;
    if (!other || !other->column.is_constant ||
        g_strcmp0 (other->column.constant_text, metric->column.constant_text) != 0 ||
        (!metric->column.constant_text && other->column.constant != metric->column.constant))
      return FALSE;
  }
  return TRUE;
}

static void
take_ranges (RdgMetric *target, const RdgPart *part, const RdgMetric *source)
{
  guint end = part->launches ? rdg_profile_get_n_launches (target->profile)
                             : part->first_launch + rdg_profile_get_n_launches (part->profile);

  for (guint launch = part->first_launch; source->rare->minima.numbers && launch < end; launch++) {
    guint own = part_find_launch (part, launch);

    if (own != RDG_NO_INDEX && isnan (column_get_number (&target->rare->minima, launch)))
      rdg_metric_set_range (target, launch, column_get_number (&source->rare->minima, own),
                            column_get_number (&source->rare->maxima, own));
  }
}

/* A value that is stored for a kernel holds only for just those launches, which the first part of one capture
 * has. */
static gboolean
keeps_stored (RdgProfile *self, const RdgPart *part, const RdgMetric *source)
{
  return self->combination != RDG_COMBINATION_RANKS && !part->launches &&
         !column_is_empty (&source->rare->stored);
}

/* @described holds the metrics that an earlier part had too. */
static void
append_metrics (RdgProfile *self, const RdgPart *part, GHashTable *described)
{
  for (guint i = 0; i < part->profile->metrics->len; i++) {
    const RdgMetric *source = part->profile->metrics->pdata[i];

    if (!metric_has_column (source) && !source->n_own_alternatives && source != part->profile->duration &&
        !keeps_stored (self, part, source))
      continue;

    RdgMetric *target = profile_ensure_metric (self, source->id);
    if (target != self->duration && g_hash_table_add (described, target)) {
      profile_wake (part->profile);
      metric_describe_like (target, source);
      if (source->column.is_constant && parts_agree_on_constant (self, source))
        rdg_metric_set_constant (target, source->column.constant, source->column.constant_text);
    }
    for (guint slot = 0; keeps_stored (self, part, source) &&
                         slot < MIN (source->rare->stored.numbers_length, self->kernel_names->len + 1);
         slot++)
      rdg_metric_set_stored (target, slot - 1, column_get_number (&source->rare->stored, slot));
    target->is_lazy |= metric_has_column (source) && !target->column.is_constant;
    take_ranges (target, part, source);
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

static gboolean
has_warning (RdgProfile *self, const char *warning)
{
  return g_ptr_array_find_with_equal_func (self->warnings, warning, g_str_equal, NULL);
}

/* What holds for every part is said once. */
static void
append_warnings (RdgProfile *self, RdgProfile *part, gboolean is_lender)
{
  for (guint i = 0; i < rdg_profile_get_n_warnings (part); i++) {
    const char *warning = rdg_profile_get_warning (part, i);
    guint n_having = has_warning (self, warning) ? self->parts->len : 0;

    while (n_having < self->parts->len && has_warning (get_part (self, n_having)->profile, warning))
      n_having++;

    g_autofree char *named = g_strconcat (part->name, ": ", warning, NULL);
    (!is_lender && g_strcmp0 (warning, rdg_profile_get_loss (part)) == 0
         ? profile_add_loss
         : profile_add_warning) (self, n_having == self->parts->len ? warning : named);
  }
}

static void
append_notes (RdgProfile *self, RdgProfile *part)
{
  gboolean is_of_ranks = self->combination == RDG_COMBINATION_RANKS;
  gboolean is_lender = self->combination == RDG_COMBINATION_JOIN && part != get_part (self, 0)->profile;
  /* Otherwise it adds no launches, and so its filter says nothing of the whole. */
  gboolean gives_launches = is_of_ranks || part == get_part (self, 0)->profile;

  append_warnings (self, part, is_lender);
  for (guint i = 0; i < part->traits->len; i++) {
    const Trait *trait = &g_array_index (part->traits, Trait, i);

    if (!gives_launches && g_strv_contains (RDG_EXCERPT_TRAITS, trait->key))
      continue;
    if (!g_str_equal (trait->key, LOSS_TRAIT) && !(is_of_ranks && g_str_equal (trait->key, "capture")))
      rdg_profile_add_trait (self, trait->key, trait->value);
  }
  for (guint i = 0; i < rdg_profile_get_n_facts (part); i++) {
    const RdgFact *fact = rdg_profile_get_fact (part, i);

    /* A lender's process and date are not those of the run that is shown. */
    if (is_lender && !g_str_equal (fact->key, "command") && !g_str_equal (fact->key, "format"))
      continue;
    if (!gives_launches && (g_str_equal (fact->key, "excerpt") || g_str_equal (fact->key, "filter")))
      continue;
    if (!g_str_equal (fact->key, "combination") && !(is_of_ranks && g_str_equal (fact->key, "rank")))
      (fact->is_private ? rdg_profile_add_private_fact : rdg_profile_add_fact) (self, fact->key, fact->label,
                                                                                fact->text);
  }
  if (is_lender)
    return;
  if (part->clock_base != RDG_NO_TIME &&
      (self->clock_base == RDG_NO_TIME || part->clock_base < self->clock_base))
    self->clock_base = part->clock_base;
  self->job_size = MAX (self->job_size, part->job_size);
}

/* A trace and its report often differ only in their endings. */
static char *
dup_file_name (RdgProfile *self, guint part)
{
  RdgProfile *profile = get_part (self, part)->profile;
  gboolean has_namesake = FALSE;

  for (guint i = 0; i < self->parts->len; i++)
    has_namesake |= i != part && g_str_equal (rdg_profile_get_name (profile),
                                              rdg_profile_get_name (get_part (self, i)->profile));
  return has_namesake && profile->path ? g_filename_display_basename (profile->path)
                                       : g_strdup (rdg_profile_get_name (profile));
}

static char *
describe_join (RdgProfile *self)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *leader = dup_file_name (self, 0);

  for (guint i = 1; i < self->parts->len; i++) {
    g_autofree char *name = dup_file_name (self, i);

    g_string_append_printf (names, "%s%s", i > 1 ? ", " : "", name);
  }
  return g_strdup_printf (_ ("the times of %s with counters (marked %s) borrowed from %s"), leader,
                          RDG_BORROWED_MARK, names->str);
}

static void
say_how (RdgProfile *self)
{
  g_autofree char *text =
      self->combination == RDG_COMBINATION_JOIN
          ? describe_join (self)
          : g_strdup_printf (self->combination == RDG_COMBINATION_RANKS
                                 ? ngettext ("%u file as the ranks of one job",
                                             "%u files as the ranks of one job", self->parts->len)
                                 : ngettext ("%u file as the same capture, each launch once",
                                             "%u files as the same capture, each launch once",
                                             self->parts->len),
                             self->parts->len);

  rdg_profile_add_fact (self, "combination", _ ("Combined"), text);
}

/* These two come from the parts' places, and not from their columns. */
static void
add_place (RdgProfile *self, const char *role, GHashTable *described)
{
  RdgMetric *metric = rdg_profile_add_metric (self, role, NULL);

  rdg_metric_set_lazy (metric);
  g_hash_table_add (described, metric);
}

gboolean
rdg_parts_fit_together (const RdgPart *parts, guint n_parts)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal);
  guint64 n_launches = 0;
  guint64 n_values_apart = 0;

  for (guint p = 0; p < n_parts; p++) {
    RdgProfile *part = parts[p].profile;

    n_launches += rdg_profile_get_n_launches (part);
    n_values_apart += (guint64) rdg_profile_get_n_launches (part) * part->n_own_metrics;
    for (guint i = 0; i < part->n_own_metrics; i++)
      g_hash_table_add (ids, (gpointer) ((RdgMetric *) part->metrics->pdata[i])->id);
  }
  return n_launches <= RDG_MAX_LAUNCHES && g_hash_table_size (ids) < RDG_MAX_METRICS &&
         n_launches * g_hash_table_size (ids) <= MAX (RDG_FREE_VALUES, MAX_GROWTH * n_values_apart);
}

static void
add_part (RdgProfile *self, RdgPart part)
{
  gboolean brings_launches = self->combination == RDG_COMBINATION_RANKS || self->parts->len == 0;
  guint n_launches = rdg_profile_get_n_launches (self);

  g_object_ref (part.profile);
  if (self->combination != RDG_COMBINATION_RANKS)
    profile_wake (part.profile);
  /* Offsets must not add up beyond their bound. */
  part.offset =
      part.profile->combination == RDG_COMBINATION_RANKS ? 0 : CLAMP (part.offset, 0, LARGEST_OFFSET);
  part.first_launch = brings_launches ? n_launches : 0;
  if (brings_launches) {
    part.launches = NULL;
    append_launches (self, &part);
    self->has_timeline |= part.profile->has_timeline;
  } else {
    const guint *given = part.launches;

    part.launches = g_new (guint, n_launches + 1);
    for (guint i = 0; i < n_launches; i++)
      part.launches[i] =
          given && given[i] < rdg_profile_get_n_launches (part.profile) ? given[i] : RDG_NO_INDEX;
    if (self->combination == RDG_COMBINATION_SAME_CAPTURE)
      fill_in_durations (self, &part);
  }
  g_array_append_val (self->parts, part);
}

void
rdg_profile_combine (RdgProfile *self, RdgCombination way, const RdgPart *parts, guint n_parts)
{
  g_return_if_fail (!self->is_sealed && !self->parts && rdg_profile_get_n_launches (self) == 0 &&
                    n_parts > 0);
  g_return_if_fail (way != RDG_COMBINATION_NONE && way != RDG_COMBINATION_HISTORY);

  g_autoptr (RdgDecoder) decoder = parts_decoder_new ();
  g_autoptr (GHashTable) described = g_hash_table_new (NULL, NULL);

  self->combination = way;
  self->parts = rdg_parts_new ();
  for (guint p = 0; p < n_parts; p++)
    add_part (self, parts[p]);
  say_how (self);
  if (way == RDG_COMBINATION_RANKS) {
    add_place (self, "file", described);
    add_place (self, "rank", described);
  } else {
    rdg_profile_set_rank (self, RDG_NO_ID, rdg_profile_get_rank (parts[0].profile));
  }
  for (guint p = 0; p < n_parts; p++) {
    RdgProfile *part = parts[p].profile;

    if (p == 0 || way != RDG_COMBINATION_JOIN)
      append_metrics (self, get_part (self, p), described);
    append_notes (self, part);
    /* The ranks of one job store the same sections. */
    if (way != RDG_COMBINATION_RANKS || self->embedded_packs->len == 0)
      g_ptr_array_extend (self->embedded_packs, part->embedded_packs, (GCopyFunc) (GCallback) g_object_ref,
                          NULL);
  }
  if (way == RDG_COMBINATION_JOIN)
    parts_borrow_metrics (self, described);
  for (guint p = 0; p < n_parts; p++)
    append_aliases (self, parts[p].profile);
  rdg_profile_set_decoder (self, decoder);
}
