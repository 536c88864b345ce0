#include "scene.h"

#include <compare/rdg-pairing.h>

void
content_copy (RdgChartContent *self, const RdgChartContent *other)
{
  *self = (RdgChartContent) { 0 };
  g_set_object (&self->scope, other->scope);
  g_set_object (&self->selection, other->selection);
  g_set_object (&self->baseline, other->baseline);
  g_set_object (&self->pairing, other->pairing);
  g_set_object (&self->formatter, other->formatter);
}

void
content_clear (RdgChartContent *self)
{
  g_clear_object (&self->scope);
  g_clear_object (&self->selection);
  g_clear_object (&self->baseline);
  g_clear_object (&self->pairing);
  g_clear_object (&self->formatter);
}

static RdgSubject *
get_baseline_scope (const RdgChartContent *content)
{
  return content->pairing ? rdg_pairing_get_baseline (content->pairing) : content->baseline;
}

static void
find_selected (Scene *self)
{
  RdgSubject *selection = self->content.selection;

  if (!selection || rdg_subject_get_profile (selection) != self->survey->reader->profile)
    return;
  self->selected = survey_find_dot (self->survey, survey_find_series (self->survey, selection));
  if (self->selected && rdg_subject_equal (self->selected->subject, selection))
    return;
  survey_measure (self->survey, selection, &self->part);
  self->selected = &self->part;
}

static void
move_clear (gpointer move)
{
  g_object_unref (((Move *) move)->before.subject);
}

static void
add_move (Scene *self, const Dot *after, RdgSubject *before)
{
  Move move = { after };

  survey_measure (self->baseline, g_object_ref (before), &move.before);
  g_array_append_val (self->moves, move);
}

/* Operators pair by name and shapes, whatever their kernels. */
static void
list_modelled_moves (Scene *self)
{
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->baseline->dots->len; i++) {
    Dot *dot = &g_array_index (self->baseline->dots, Dot, i);

    g_hash_table_insert (by_name, (gpointer) survey_get_series_name (self->baseline, dot->series), dot);
  }
  for (guint i = 0; i < self->survey->dots->len; i++) {
    const Dot *after = &g_array_index (self->survey->dots, Dot, i);
    const Dot *before = g_hash_table_lookup (by_name, survey_get_series_name (self->survey, after->series));

    if (before)
      add_move (self, after, before->subject);
  }
}

static void
list_moves (Scene *self)
{
  gboolean is_modelled = self->survey->reader->scheme->is_modelled;
  gboolean pairs_operators = self->content.pairing && is_modelled;
  RdgPairing *pairing = is_modelled ? NULL : self->content.pairing;

  if (pairs_operators)
    list_modelled_moves (self);
  if (self->selected && self->content.baseline && (!pairs_operators || self->selected == &self->part))
    add_move (self, self->selected, self->content.baseline);
  /* Groups, such as ranges, have no dots. */
  for (guint i = 0; pairing && !rdg_pairing_get_group_by (pairing) && i < rdg_pairing_get_n_pairs (pairing);
       i++) {
    const RdgPair *pair = rdg_pairing_get_pair (pairing, i);
    const Dot *after =
        pair->current ? survey_find_dot (self->survey, rdg_subject_get_kernel (pair->current)) : NULL;
    g_autoptr (RdgSubject) before = after ? rdg_pairing_dup_partner (pairing, after->subject) : NULL;

    if (before && !(after == self->selected && self->content.baseline))
      add_move (self, after, before);
  }
}

gboolean
scene_mixes_models_and_counts (const Scene *self)
{
  return self->baseline &&
         self->baseline->reader->scheme->is_modelled != self->survey->reader->scheme->is_modelled;
}

Scene *
scene_new (const RdgChartContent *content, SurveyFlags flags, const Scene *earlier)
{
  Scene *self = g_atomic_rc_box_new0 (Scene);

  content_copy (&self->content, content);
  self->survey = survey_update (earlier ? earlier->survey : NULL, content->scope, flags);
  self->moves = g_array_new (FALSE, FALSE, sizeof (Move));
  g_array_set_clear_func (self->moves, move_clear);
  find_selected (self);
  self->hardware = survey_choose_hardware (self->survey, self->selected);
  if (get_baseline_scope (content)) {
    self->baseline = survey_update (earlier && earlier->baseline ? earlier->baseline : self->survey,
                                    get_baseline_scope (content), flags & ~SURVEY_SPECKS);
    if (!scene_mixes_models_and_counts (self))
      list_moves (self);
    self->baseline_hardware = survey_choose_hardware (
        self->baseline, self->moves->len ? &g_array_index (self->moves, Move, 0).before : NULL);
  }
  return self;
}

static guint
count_launches (RdgSubject *subject)
{
  return subject ? rdg_subject_get_n_launches (subject) : 0;
}

static guint
estimate_survey (const Survey *earlier, RdgSubject *scope, SurveyFlags flags)
{
  if (!scope || survey_serves (earlier, scope, flags))
    return 0;
  return rdg_profile_get_n_launches (rdg_subject_get_profile (scope));
}

guint
scene_estimate (const RdgChartContent *content, SurveyFlags flags, const Scene *earlier)
{
  return estimate_survey (earlier ? earlier->survey : NULL, content->scope, flags) +
         estimate_survey (earlier ? earlier->baseline : NULL, get_baseline_scope (content),
                          flags & ~SURVEY_SPECKS) +
         count_launches (content->selection) + count_launches (content->baseline);
}

Scene *
scene_ref (Scene *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
scene_clear (gpointer data)
{
  Scene *self = data;

  g_array_unref (self->moves);
  g_clear_pointer (&self->baseline, survey_unref);
  survey_unref (self->survey);
  content_clear (&self->content);
}

void
scene_unref (Scene *self)
{
  g_atomic_rc_box_release_full (self, scene_clear);
}

gboolean
scene_has_baseline_roofs (const Scene *self)
{
  return self->baseline && g_strcmp0 (survey_get_hardware (self->baseline, self->baseline_hardware)->name,
                                      survey_get_hardware (self->survey, self->hardware)->name) != 0;
}

gboolean
scene_differs_only_in_selection (const Scene *self, const Scene *other)
{
  return other && self->survey == other->survey && self->hardware == other->hardware &&
         self->content.formatter == other->content.formatter && !self->baseline && !other->baseline;
}
