/* A filter is a condition if it reads as one, and otherwise text to find in kernel names. */

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/rdg-error.h"
#include "base/rdg-text.h"
#include "base/rdg-unit.h"
#include "formula/formula-private.h"
#include "model/rdg-durations.h"
#include "model/rdg-profile-contents.h"
#include "model/rdg-profile-private.h"
#include "model/rdg-subject-private.h"
#include "model/subject-private.h"

RdgSubject *
rdg_subject_filter_by_name (RdgSubject *self, const char *text)
{
  return rdg_subject_filter_by_names (self, (const char *const[]) { text, NULL });
}

RdgSubject *
rdg_subject_filter_by_names (RdgSubject *self, const char *const *texts)
{
  g_return_val_if_fail (RDG_IS_SUBJECT (self) && texts != NULL, NULL);

  RdgProfile *profile = self->profile;
  g_autofree gboolean *matches = g_new0 (gboolean, rdg_profile_get_n_kernels (profile) + 1);
  guint *launches = g_new (guint, self->n_launches + 1);
  guint count = 0;

  for (; *texts; texts++) {
    g_autofree char *wanted = g_utf8_make_valid (*texts, -1);

    for (guint kernel = 0; kernel < rdg_profile_get_n_kernels (profile); kernel++)
      matches[kernel] |= rdg_text_contains (rdg_profile_get_kernel_name (profile, kernel), wanted) ||
                         rdg_text_contains (rdg_profile_get_short_name (profile, kernel), wanted);
  }
  for (guint i = 0; i < self->n_launches; i++)
    if (matches[rdg_profile_get_launch_kernel (profile, subject_get_launch (self, i))])
      launches[count++] = subject_get_launch (self, i);
  return subject_new_take (profile, launches, count, NULL);
}

static gboolean
check_name (RdgProfile *profile, const char *name, GError **error)
{
  if (rdg_profile_find_metric (profile, name))
    return TRUE;

  const char *nearest = rdg_profile_suggest_metric (profile, name);
  if (nearest)
    return rdg_fail (error, RDG_ERROR_FORMULA, _ ("this profile has no metric “%s”; did you mean “%s”?"),
                     name, nearest);
  return rdg_fail (error, RDG_ERROR_FORMULA,
                   _ ("this profile has no metric “%s”; if you meant a text, put it in quotes"), name);
}

/* A number with a unit is in base units, which only a metric in the same can be compared with. */
static gboolean
check_unit (RdgProfile *profile, RdgFormula *formula, guint left, guint right, GError **error)
{
  const Node *name = formula_get_node (formula, left);
  const Node *number = formula_get_node (formula, right);

  if (name->op != OP_NAME || number->op != OP_NUMBER || !number->text)
    return TRUE;

  const char *id = rdg_formula_get_name (formula, name->name);
  RdgMetric *metric = rdg_profile_find_metric (profile, id);
  const char *unit = metric ? rdg_metric_get_unit (metric) : NULL;
  double factor = 1;
  if (!unit || !(g_str_equal (unit, "%") || rdg_unit_find_factor (unit, &factor)))
    return TRUE;

  g_autofree char *base = rdg_unit_normalise (unit, &factor);
  if (!g_str_equal (base, number->text))
    return rdg_fail (error, RDG_ERROR_FORMULA, _ ("“%s” is in %s, but the number has another kind of unit"),
                     id, unit);
  return factor == 1 || rdg_fail (error, RDG_ERROR_FORMULA,
                                  _ ("“%s” is in %s already, so write the number without a unit"), id, unit);
}

static gboolean
check_units (RdgProfile *profile, RdgFormula *formula, GError **error)
{
  for (guint i = 0; i < formula->nodes->len; i++) {
    const Node *node = formula_get_node (formula, i);

    if (node->op >= OP_EQUAL && node->op <= OP_GREATER_EQUAL &&
        !(check_unit (profile, formula, node->operands[0], node->operands[1], error) &&
          check_unit (profile, formula, node->operands[1], node->operands[0], error)))
      return FALSE;
  }
  return TRUE;
}

static gboolean
check_condition (RdgProfile *profile, const char *text, GError **error)
{
  g_autoptr (RdgFormula) formula = rdg_formula_parse (text, error);

  if (!formula)
    return FALSE;
  for (guint name = 0; name < rdg_formula_get_n_names (formula); name++)
    if (rdg_formula_needs_name (formula, name) &&
        !check_name (profile, rdg_formula_get_name (formula, name), error))
      return FALSE;
  if (formula->has_aggregate)
    return rdg_fail (error, RDG_ERROR_FORMULA,
                     _ ("a filter sees one launch at a time, so it cannot use a function over the launches"));
  if (!formula_is_condition (formula))
    return rdg_fail (error, RDG_ERROR_FORMULA, _ ("add a comparison, as in “%s > 10”"), text);
  return check_units (profile, formula, error);
}

static RdgSubject *
filter_by_condition (RdgSubject *self, const char *text, GError **error)
{
  RdgMetric *condition = rdg_profile_resolve (self->profile, text, NULL);
  /* Its values are wanted once, so they stay out of the subject that lives on. */
  g_autoptr (RdgSubject) scratch = rdg_subject_slice (self, 0, self->n_launches);

  scratch->shares_stored = TRUE;
  if (!rdg_metric_is_available (condition)) {
    g_set_error_literal (error, RDG_ERROR, RDG_ERROR_FORMULA,
                         rdg_subject_get_value (scratch, condition).text);
    return NULL;
  }

  if (rdg_profile_is_summary (self->profile) && rdg_metric_uses_times (condition)) {
    g_set_error_literal (
        error, RDG_ERROR, RDG_ERROR_FORMULA,
        _ ("a summary adds up the launches of a kernel, so it cannot choose among them by time"));
    return NULL;
  }

  const RdgColumn *passes = rdg_subject_get_column (scratch, condition);
  guint *launches = g_new (guint, self->n_launches + 1);
  guint count = 0;
  for (guint i = 0; i < self->n_launches; i++)
    if (vector_get_number (&passes->vector, i) > 0)
      launches[count++] = subject_get_launch (self, i);
  return subject_new_take (self->profile, launches, count, NULL);
}

static gboolean
looks_like_condition (RdgProfile *profile, const char *text)
{
  g_autofree char *first_word = g_strndup (text, strcspn (text, " "));
  const char *place = g_strrstr (text, " in ");

  return strpbrk (text, "<>=!\"'`") ||
         (place && rdg_profile_find_metric (profile, place + strlen (" in "))) ||
         rdg_profile_find_metric (profile, first_word);
}

RdgSubject *
rdg_subject_filter (RdgSubject *self, const char *filter, GError **error)
{
  g_return_val_if_fail (RDG_IS_SUBJECT (self) && filter != NULL, NULL);

  g_autofree char *text = g_strstrip (g_utf8_make_valid (filter, -1));
  g_autoptr (GError) hint = NULL;

  if (*text == '\0')
    return g_object_ref (self);
  if (check_condition (self->profile, text, &hint))
    return filter_by_condition (self, text, error);

  g_autoptr (RdgSubject) by_name = rdg_subject_filter_by_name (self, text);
  if (by_name->n_launches > 0 || !looks_like_condition (self->profile, text))
    return g_steal_pointer (&by_name);
  g_propagate_error (error, g_steal_pointer (&hint));
  return NULL;
}
