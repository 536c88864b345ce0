/* Combines a metric's launches into one value. Every kind of mean is a weighted mean of the launches' own
 * values, so it always lies between their extremes: a ratio of sums is the mean weighted by the divisor. */

#include <glib/gi18n-lib.h>
#include <string.h>

#include "formula/formula-private.h"
#include "model/rdg-subject-private.h"
#include "model/subject-private.h"

/* A percentage or an amount per time, of which a longer launch weighs more in a mean. */
static gboolean
is_rate (const char *unit)
{
  return unit && (g_str_equal (unit, "%") || g_str_equal (unit, "Hz") || g_str_has_suffix (unit, "/s") ||
                  g_str_has_suffix (unit, "/cycle"));
}

static gboolean
is_failed (RdgSubject *self, guint position)
{
  return column_get_text (&self->profile->launch_failures, subject_get_launch (self, position)) != NULL;
}

/* Beside launches that ran, a failed one counts for nothing. Taken alone, it shows what the file has for it.
 */
gboolean
subject_counts (RdgSubject *self, const Vector *values, guint position)
{
  return vector_has_value (values, position) && (self->n_launches == 1 || !is_failed (self, position));
}

static const Alternative *
find_source (RdgMetric *metric, const RdgColumn *column)
{
  return column->source < SOURCE_NONE ? metric_get_alternative (metric, column->source) : NULL;
}

/* A metric that only renames another combines as that one does. */
static RdgMetric *
follow_renames (RdgSubject *self, RdgMetric *metric)
{
  for (;;) {
    const RdgColumn *column = subject_compute (self, metric, FALSE);
    const Alternative *source = find_source (metric, column);

    if (metric->combine != RDG_COMBINE_AUTO || (metric->flags & RDG_METRIC_EXACT) || !source ||
        column->has_mixed_sources || !formula_is_bare_name (source->formula) ||
        (is_rate (metric->unit) && !source->inputs[0]->unit))
      return metric;
    metric = source->inputs[0];
  }
}

static RdgCombine
choose_method (RdgMetric *metric, const RdgColumn *column)
{
  const Alternative *source = find_source (metric, column);
  const char *unit = rdg_metric_get_unit (metric);
  gboolean is_quotient =
      source && !column->has_mixed_sources && formula_find_divisor (source->formula) != NO_NODE;

  if (metric->calculation)
    return RDG_COMBINE_CALCULATED;
  if (metric->is_combined && vector_is_scalar (&column->vector))
    return source ? RDG_COMBINE_FORMULA : RDG_COMBINE_STORED;
  if (vector_may_have_text (&column->vector))
    return RDG_COMBINE_SAME;
  if (metric->combine == RDG_COMBINE_RATIO && !is_quotient)
    return RDG_COMBINE_TIME;
  if (metric->combine != RDG_COMBINE_AUTO)
    return metric->combine;
  if (metric->flags & RDG_METRIC_EXACT)
    return RDG_COMBINE_USUAL;
  if (is_quotient && (*unit == '\0' || strchr (unit, '/') || is_rate (unit)))
    return RDG_COMBINE_RATIO;
  return is_rate (unit) ? RDG_COMBINE_TIME : RDG_COMBINE_MEAN;
}

typedef struct {
  double sum;    /* weighted */
  double weight; /* NaN if a launch with a value has no usable weight */
  double min;
  double max;
} Tally;

/* The usual case, in which every launch with a number counts once. */
static Tally
tally_up_plainly (const double *numbers, guint length)
{
  double sum = 0;
  double min = INFINITY;
  double max = -INFINITY;
  guint count = 0;

  for (guint i = 0; i < length; i++) {
    if (!isfinite (numbers[i]))
      continue;
    sum += numbers[i];
    min = MIN (min, numbers[i]);
    max = MAX (max, numbers[i]);
    count++;
  }
  return (Tally) { sum, count, min, max };
}

static Tally
tally_up (RdgSubject *self, const Vector *values, const Vector *weights)
{
  Tally tally = { 0, 0, INFINITY, -INFINITY };
  gboolean is_summary = self->profile->launch_counts->len > 0;

  if (values->numbers && !vector_may_have_text (values) && !weights->numbers && weights->scalar == 1 &&
      !is_summary && !self->profile->launch_failures.texts)
    return tally_up_plainly (values->numbers, self->n_launches);

  for (guint i = 0; i < self->n_launches; i++) {
    if (!subject_counts (self, values, i))
      continue;

    double number = vector_get_number (values, i);
    double weight = vector_get_number (weights, i);
    if (is_summary)
      weight *= rdg_profile_get_launch_count (self->profile, subject_get_launch (self, i));
    tally.sum += number * weight;
    tally.weight += weight >= 0 ? weight : NAN;
    tally.min = MIN (tally.min, number);
    tally.max = MAX (tally.max, number);
  }
  return tally;
}

static Vector
get_weights (RdgSubject *self, RdgMetric *metric, const RdgColumn *column, RdgCombine method)
{
  const Alternative *source = find_source (metric, column);

  if (method == RDG_COMBINE_RATIO && source)
    return subject_evaluate_node (self, source, formula_find_divisor (source->formula), FALSE);
  if (method == RDG_COMBINE_TIME)
    return vector_borrow (subject_compute (self, self->profile->duration, TRUE)->vector);
  return vector_scalar (1);
}

static double
combine_numbers (RdgSubject *self, RdgMetric *metric, const RdgColumn *column, RdgCombine method)
{
  Vector weights = self->n_launches > 1 ? get_weights (self, metric, column, method) : vector_scalar (1);
  Tally tally = tally_up (self, &column->vector, &weights);

  vector_clear (&weights);
  if (!(tally.weight > 0) || !isfinite (tally.sum)) {
    weights = vector_scalar (1);
    tally = tally_up (self, &column->vector, &weights);
  }
  if (tally.weight == 0)
    return NAN;
  if (method == RDG_COMBINE_SUM)
    return tally.sum;
  if (method == RDG_COMBINE_MIN || method == RDG_COMBINE_MAX)
    return method == RDG_COMBINE_MIN ? tally.min : tally.max;
  return CLAMP (tally.sum / tally.weight, tally.min, tally.max);
}

static RdgValue
find_usual_value (RdgSubject *self, const RdgColumn *column)
{
  Vector weights = vector_scalar (1);
  Tally tally = tally_up (self, &column->vector, &weights);

  if (!(tally.min < tally.max))
    return rdg_value_number (tally.min, NULL);

  RdgValue value = rdg_value_number (subject_find_usual (self, &column->vector), NULL);
  value.text = _ ("varies");
  return value;
}

static RdgValue
find_common_value (RdgSubject *self, const RdgColumn *column)
{
  RdgValue common = rdg_value_missing (NULL);

  for (guint i = 0; i < self->n_launches; i++) {
    if (!subject_counts (self, &column->vector, i))
      continue;

    RdgValue value = rdg_column_get_value (column, i);
    if (common.kind == RDG_VALUE_MISSING)
      common = value;
    else if (value.text ? value.text != common.text && g_strcmp0 (value.text, common.text) != 0
                        : value.number != common.number)
      return rdg_value_missing (_ ("it differs between launches"));
  }
  return common;
}

static RdgValue
combine (RdgSubject *self, RdgMetric *asked)
{
  RdgMetric *metric = follow_renames (self, asked);
  const RdgColumn *column = subject_compute (self, metric, FALSE);
  RdgCombine method = choose_method (metric, column);
  RdgValue value;

  if (self->n_launches == 0)
    value = rdg_value_missing (_ ("there are no launches"));
  else if (vector_is_scalar (&column->vector) && method != RDG_COMBINE_SUM)
    value = rdg_column_get_value (column, 0);
  else if (vector_is_wide (&column->vector) &&
           (self->n_launches == 1 || method == RDG_COMBINE_MIN || method == RDG_COMBINE_MAX))
    value = rdg_column_get_value (
        &(RdgColumn) { vector_find_wide_extreme (method == RDG_COMBINE_MAX ? OP_MAX : OP_MIN,
                                                 vector_borrow (column->vector)) },
        0);
  else if (method == RDG_COMBINE_SAME)
    value = find_common_value (self, column);
  else if (method == RDG_COMBINE_USUAL)
    value = find_usual_value (self, column);
  else
    value = rdg_value_number (combine_numbers (self, metric, column, method), NULL);

  value.unit = rdg_metric_get_unit (asked);
  if (value.kind == RDG_VALUE_MISSING && !value.text)
    value.text = subject_explain_missing (self, asked);
  if (value.kind == RDG_VALUE_NUMBER && (asked->flags & RDG_METRIC_EXACT) && fabs (value.number) < 1e18 &&
      value.number == trunc (value.number)) {
    value.kind = RDG_VALUE_INTEGER;
    value.integer = (gint64) value.number;
  }
  if (value.kind != RDG_VALUE_MISSING && !value.text && asked->lender)
    value.text = RDG_BORROWED_MARK;
  return value;
}

RdgValue
rdg_subject_get_value (RdgSubject *self, RdgMetric *metric)
{
  g_return_val_if_fail (RDG_IS_SUBJECT (self) && metric && metric->profile == self->profile,
                        rdg_value_missing (NULL));

  g_rec_mutex_lock (&self->lock);
  Memo *memo = subject_ensure_memo (self, metric);
  if (!memo->has_value)
    memo->value = combine (self, metric);
  memo->has_value = TRUE;
  RdgValue value = memo->value;
  g_rec_mutex_unlock (&self->lock);
  return value;
}

void
rdg_subject_evaluate (RdgSubject *self, const char *text, RdgValue *value)
{
  *value = rdg_subject_get_value (self, rdg_profile_resolve (self->profile, text, NULL));
}

double
rdg_subject_get_number (RdgSubject *self, const char *text)
{
  RdgValue value;

  rdg_subject_evaluate (self, text, &value);
  return value.number;
}

const char *
rdg_subject_get_text (RdgSubject *self, const char *text)
{
  RdgValue value;

  rdg_subject_evaluate (self, text, &value);
  return value.kind == RDG_VALUE_TEXT ? value.text : NULL;
}

RdgCombine
rdg_subject_get_method (RdgSubject *self, RdgMetric *metric, guint *formula)
{
  g_return_val_if_fail (RDG_IS_SUBJECT (self) && metric && metric->profile == self->profile,
                        RDG_COMBINE_MEAN);

  g_autoptr (GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new (&self->lock);
  guint source = subject_compute (self, metric, FALSE)->source;
  if (formula)
    *formula = source < SOURCE_NONE ? source : RDG_NO_INDEX;

  metric = follow_renames (self, metric);
  return choose_method (metric, subject_compute (self, metric, FALSE));
}

/* A row of a summary knows its extremes only if the file gave them. */
static void
widen_to_summaries (RdgSubject *self, RdgMetric *metric, const Vector *values, Tally *tally)
{
  for (guint i = 0; i < self->n_launches; i++) {
    guint launch = subject_get_launch (self, i);
    double min = column_get_number (&metric->rare->minima, launch);
    double max = column_get_number (&metric->rare->maxima, launch);

    if (!subject_counts (self, values, i) || vector_is_scalar (values) ||
        rdg_profile_get_launch_count (self->profile, launch) == 1)
      continue;
    /* The launches of such a row differ in nothing but their times. */
    if (profile_get_packed_durations (self->profile, launch) && !metric->uses_duration &&
        metric != self->profile->duration)
      continue;
    if (isnan (min) || isnan (max) || (min < 0 && metric == self->profile->duration)) {
      tally->min = tally->max = NAN;
      return;
    }
    tally->min = MIN (tally->min, min);
    tally->max = MAX (tally->max, max);
  }
}

void
rdg_subject_get_range (RdgSubject *self, RdgMetric *metric, double *min, double *max)
{
  g_return_if_fail (RDG_IS_SUBJECT (self) && metric && metric->profile == self->profile);

  g_autoptr (GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new (&self->lock);
  /* In "x - MIN(x)" a launch's value depends on the others, and the range is of the values in the mean. */
  const Vector *together = &subject_compute (self, metric, FALSE)->vector;
  const Vector *values =
      vector_is_scalar (together) ? &subject_compute (self, metric, TRUE)->vector : together;
  Vector weights = vector_scalar (1);
  Tally tally = tally_up (self, values, &weights);

  if (self->profile->launch_counts->len > 0)
    widen_to_summaries (self, follow_renames (self, metric), values, &tally);
  *min = isfinite (tally.min) ? tally.min : NAN;
  *max = isfinite (tally.max) ? tally.max : NAN;
}
