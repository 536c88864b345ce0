#include "gate.h"

#include <command/rdg-invocation-private.h>
#include <format/rdg-formatter-private.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "limit.h"

/* How far past its limit a slowdown may pass as noise between runs, in percentage points. */
#define MOST_FORGIVEN_POINTS 10

typedef struct {
  Limit limit;
  guint n_judged;
  guint n_without_data;
  guint n_lost;
  const char *first_lost;
} Rule;

void
gate_clear (Gate *self)
{
  recent_clear (&self->recent);
  g_clear_pointer (&self->of_two, rdg_comparison_free);
  g_clear_pointer (&self->rules, g_array_unref);
  g_clear_pointer (&self->reasons, g_ptr_array_unref);
  g_clear_pointer (&self->doubts, g_ptr_array_unref);
  g_free (self->total_failure);
}

static gboolean
read_bound (Gate *self, const char *id, const char *unit, gboolean needs_unit, double *number)
{
  const char *text = rdg_options_get (self->options, id);
  g_autofree char *written = text ? read_quantity (text, number) : NULL;

  return !text || (written && *number >= 0 &&
                   (g_str_equal (written, unit) || (*written == '\0' && (!needs_unit || *number == 0))));
}

static gboolean
read_percentage (Gate *self, const char *id, double *number, GError **error)
{
  return read_bound (self, id, "%", FALSE, number) ||
         rdg_fail (error, RDG_ERROR_USAGE, _ ("--%s takes a percentage of 0 or more, not “%s”"), id,
                   rdg_options_get (self->options, id));
}

static gboolean
read_bounds (Gate *self, GError **error)
{
  if (!read_percentage (self, "max-slowdown", &self->max_slowdown, error) ||
      !read_percentage (self, "max-total-slowdown", &self->max_total_slowdown, error))
    return FALSE;
  if (!read_bound (self, "min-duration", "ns", TRUE, &self->min_duration))
    return rdg_fail (error, RDG_ERROR_USAGE,
                     _ ("--min-duration takes a time with its unit, as in 20us, not “%s”"),
                     rdg_options_get (self->options, "min-duration"));
  if (isnan (self->max_slowdown) && isnan (self->max_total_slowdown) &&
      !rdg_options_get (self->options, "limit") && !rdg_options_get (self->options, "fail-on-missing") &&
      !rdg_options_get (self->options, "fail-on-added"))
    return rdg_fail (error, RDG_ERROR_USAGE, _ ("say what to check, as in --max-slowdown 5"));
  return TRUE;
}

gboolean
gate_init (Gate *self, RdgInvocation *invocation, GError **error)
{
  *self = (Gate) { .invocation = invocation,
                   .options = rdg_invocation_get_options (invocation),
                   .max_slowdown = NAN,
                   .max_total_slowdown = NAN,
                   .doubts = g_ptr_array_new_with_free_func (g_free),
                   .rules = g_array_new (FALSE, FALSE, sizeof (Rule)),
                   .reasons = g_ptr_array_new_with_free_func (g_free) };
  rdg_invocation_require_choice (invocation);
  return read_bounds (self, error);
}

static gboolean
read_limits (Gate *self, const RdgComparison *comparison, GError **error)
{
  for (const char *const *text = rdg_options_get_all (self->options, "limit"); *text; text++) {
    Rule rule = { 0 };

    if (!limit_parse (&rule.limit, *text, rdg_pairing_get_current (comparison->pairing), error))
      return FALSE;
    g_array_append_val (self->rules, rule);
  }
  return TRUE;
}

static void
add_reason (GString *reasons, const char *reason)
{
  g_string_append_printf (reasons, "%s%s", reasons->len ? "; " : "", reason);
}

/* Two leftovers are paired by a guess, which must not hide that one kernel went and another came. */
static void
judge_presence (const Gate *self, const RdgComparisonRow *row, GString *reasons)
{
  gboolean minds_missing = rdg_options_get (self->options, "fail-on-missing") != NULL;
  gboolean minds_added = rdg_options_get (self->options, "fail-on-added") != NULL;

  if (minds_missing && row->time.outcome == RDG_OUTCOME_REMOVED)
    add_reason (reasons, _ ("it did not run"));
  else if (minds_missing && row->time.outcome == RDG_OUTCOME_UNTIMED && !isnan (row->time.baseline))
    add_reason (reasons, _ ("it has no duration"));
  else if (minds_added && row->time.outcome == RDG_OUTCOME_ADDED)
    add_reason (reasons, _ ("it is not in the baseline"));
  else if ((minds_missing || minds_added) && row->pair->kind == RDG_PAIR_LEFTOVER)
    add_reason (reasons,
                _ ("the baseline has it under another name, if at all; confirm the pair with --pair"));
}

/* Runs that scatter widely could hide any regression, so there the gate cannot judge. */
static gboolean
is_run_noise (Gate *self, const RdgTimeChange *time, double limit, const char *label)
{
  if (!time->is_within_noise || !recent_knows_noise (&self->recent, time))
    return FALSE;

  g_autofree char *percent = rdg_format_percent_change (time->percent);
  g_autofree char *noise =
      rdg_formatter_dup_number (rdg_invocation_get_formatter (self->invocation), time->noise, "%");
  g_autofree char *text =
      g_strdup_printf (_ ("%s: %s is over the limit of %g%%, but within the noise of ±%s between runs"),
                       label, percent, limit, noise);
  if (time->percent > limit + MOST_FORGIVEN_POINTS)
    g_ptr_array_add (self->doubts, g_steal_pointer (&text));
  else
    rdg_invocation_add_warning (self->invocation, text);
  return TRUE;
}

static void
judge_time (Gate *self, const RdgComparisonRow *row, GString *reasons)
{
  if (!(row->time.percent > self->max_slowdown) ||
      is_run_noise (self, &row->time, self->max_slowdown, rdg_comparison_row_get_label (row)) ||
      (row->time.is_within_noise && rdg_options_get (self->options, "forgive-noise")))
    return;

  g_autofree char *percent = rdg_format_percent_change (row->time.percent);
  g_autofree char *reason =
      g_strdup_printf (_ ("%s in time, over the limit of %g%%"), percent, self->max_slowdown);
  add_reason (reasons, reason);
}

/* Returns whether any limit had data. */
static gboolean
judge_metrics (Gate *self, const RdgComparisonRow *row, GString *reasons)
{
  gboolean has_data = FALSE;

  for (guint i = 0; row->current && i < self->rules->len; i++) {
    Rule *rule = &g_array_index (self->rules, Rule, i);
    g_autofree char *reason = NULL;
    LimitResult result =
        limit_test (&rule->limit, row, rdg_invocation_get_formatter (self->invocation), &reason);

    rule->n_judged += result == LIMIT_HOLDS || result == LIMIT_BROKEN;
    rule->n_without_data += result == LIMIT_NO_DATA;
    if (result == LIMIT_LOST_DATA && rule->n_lost++ == 0)
      rule->first_lost = rdg_comparison_row_get_label (row);
    has_data |= result == LIMIT_HOLDS || result == LIMIT_BROKEN;
    if (reason)
      add_reason (reasons, reason);
  }
  return has_data;
}

gboolean
gate_ignores (const Gate *self, const RdgComparisonRow *row)
{
  /* A time that was lost may have been long. */
  return row->time.outcome != RDG_OUTCOME_UNTIMED &&
         fmax (row->time.baseline, row->time.current) < self->min_duration;
}

static void
judge (Gate *self, const RdgComparisonRow *row)
{
  if (gate_ignores (self, row)) {
    self->n_short++;
    self->n_ignored++;
    g_ptr_array_add (self->reasons, NULL);
    return;
  }

  GString *reasons = g_string_new (NULL);
  judge_time (self, row, reasons);
  gboolean met_limit = judge_metrics (self, row, reasons);
  judge_presence (self, row, reasons);

  gboolean minds_time = !isnan (self->max_slowdown) || !isnan (self->max_total_slowdown);
  gboolean is_compared =
      minds_time ? !isnan (row->time.percent) && row->time.current > 0 : row->current && row->baseline;
  gboolean has_only_limits = !minds_time && !rdg_options_get (self->options, "fail-on-missing") &&
                             !rdg_options_get (self->options, "fail-on-added");
  gboolean is_ignored = reasons->len == 0 && !met_limit && (has_only_limits || !is_compared);
  self->n_pairs += is_compared;
  self->n_compared += is_compared && !is_ignored;
  self->n_ignored += is_ignored;
  self->n_failed += reasons->len > 0;
  g_ptr_array_add (self->reasons, g_string_free (reasons, is_ignored));
}

static void
judge_total (Gate *self, const RdgComparison *comparison)
{
  if (!(comparison->total.percent > self->max_total_slowdown) ||
      is_run_noise (self, &comparison->total, self->max_total_slowdown, _ ("Total")))
    return;

  g_autofree char *percent = rdg_format_percent_change (comparison->total.percent);
  self->total_failure =
      g_strdup_printf (_ ("The total time: %s, over the limit of %g%%."), percent, self->max_total_slowdown);
}

/* No flag lets a gate pass that has judged nothing. */
static gboolean
check_coverage (const Gate *self, const RdgComparison *comparison, GError **error)
{
  if (self->n_pairs == 0)
    return rdg_fail (
        error, RDG_ERROR_USAGE, _ ("nothing was compared: %s and %s have no timed pair%s"),
        rdg_profile_get_name (rdg_subject_get_profile (rdg_pairing_get_baseline (comparison->pairing))),
        rdg_profile_get_name (rdg_subject_get_profile (rdg_pairing_get_current (comparison->pairing))),
        self->n_short ? _ (" as long as --min-duration") : "");

  for (guint i = 0; i < self->rules->len; i++) {
    const Rule *rule = &g_array_index (self->rules, Rule, i);

    if (rule->n_judged == 0)
      return rdg_fail (error, RDG_ERROR_USAGE,
                       _ ("nothing was compared: no kernel has the data for the limit %s"), rule->limit.text);
  }
  return TRUE;
}

static void
tell_of_limits (Gate *self)
{
  for (guint i = 0; i < self->rules->len; i++) {
    const Rule *rule = &g_array_index (self->rules, Rule, i);
    g_autofree char *warning =
        g_strdup_printf (_ ("the limit %s was not checked on %'u of %'u, for lack of data"), rule->limit.text,
                         rule->n_without_data, rule->n_judged + rule->n_without_data + rule->n_lost);

    if (rule->n_without_data > 0)
      rdg_invocation_add_warning (self->invocation, warning);
    if (rule->n_lost > 0)
      g_ptr_array_add (
          self->doubts,
          g_strdup_printf (_ ("only one run has the data for the limit %s (rows: %'u, first %s)"),
                           rule->limit.text, rule->n_lost, rule->first_lost));
  }
}

static gboolean
weigh_doubts (Gate *self, GError **error)
{
  gboolean refuses = self->doubts->len > 0 && !gate_has_broken_rule (self) &&
                     !rdg_options_get (self->options, "allow-incomplete");
  g_autoptr (GString) all = g_string_new (NULL);

  for (guint i = 0; i < self->doubts->len; i++) {
    add_reason (all, self->doubts->pdata[i]);
    if (!refuses)
      rdg_invocation_add_warning (self->invocation, self->doubts->pdata[i]);
  }
  return !refuses ||
         rdg_fail (error, RDG_ERROR_USAGE,
                   _ ("the check cannot judge: %s. To judge the rest anyway, add --allow-incomplete"),
                   all->str);
}

gboolean
gate_judge (Gate *self, const RdgComparison *comparison, GError **error)
{
  if (!read_limits (self, comparison, error))
    return FALSE;
  for (guint i = 0; i < comparison->rows->len; i++)
    judge (self, rdg_comparison_get_row (comparison, i));
  judge_total (self, comparison);
  if (self->has_escapes)
    return TRUE;
  if (!gate_has_broken_rule (self) && !check_coverage (self, comparison, error))
    return FALSE;
  gate_find_doubts (self, comparison);
  tell_of_limits (self);
  return weigh_doubts (self, error);
}

gboolean
gate_has_broken_rule (const Gate *self)
{
  return self->n_failed > 0 || self->total_failure;
}

gboolean
gate_has_failed (const Gate *self, guint index)
{
  return self->reasons->pdata[index] && *(const char *) self->reasons->pdata[index];
}
