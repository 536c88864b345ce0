/* The gate. Every rule must meet a kernel that it can judge, so that it never passes for lack of data. */

#include "check.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "changed-metrics.h"
#include "comparison-table.h"
#include "limit.h"
#include "sides.h"

/* A comment on a pull request may have some 65,000 characters, and is read only if it has far fewer. */
#define MOST_FAILURES_TOLD 20
#define MOST_MARKDOWN_ROWS 60
#define LONGEST_NAME_TOLD 100

typedef struct {
  Limit limit;
  guint n_judged;
  guint n_without_data;
} Rule;

typedef struct {
  RdgInvocation *invocation;
  RdgOptions *options;
  double max_slowdown; /* NaN if there is none */
  double min_duration;
  GArray *rules;
  GPtrArray *reasons; /* for each row: why it fails, "" if it passes, or NULL if it is ignored */
  guint n_compared;
  guint n_ignored;
  guint n_failed;
} Gate;

static void
gate_clear (Gate *self)
{
  g_array_unref (self->rules);
  g_ptr_array_unref (self->reasons);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Gate, gate_clear)

static gboolean
read_bound (Gate *self, const char *id, const char *unit, gboolean needs_unit, double *number)
{
  const char *text = rdg_options_get (self->options, id);
  g_autofree char *written = text ? read_quantity (text, number) : NULL;

  return !text || (written && *number >= 0 &&
                   (g_str_equal (written, unit) || (*written == '\0' && (!needs_unit || *number == 0))));
}

static gboolean
read_bounds (Gate *self, GError **error)
{
  if (!read_bound (self, "max-slowdown", "%", FALSE, &self->max_slowdown))
    return rdg_fail (error, RDG_ERROR_USAGE, _ ("--max-slowdown takes a percentage of 0 or more, not “%s”"),
                     rdg_options_get (self->options, "max-slowdown"));
  if (!read_bound (self, "min-duration", "ns", TRUE, &self->min_duration))
    return rdg_fail (error, RDG_ERROR_USAGE,
                     _ ("--min-duration takes a time with its unit, as in 20us, not “%s”"),
                     rdg_options_get (self->options, "min-duration"));
  if (isnan (self->max_slowdown) && !rdg_options_get (self->options, "limit") &&
      !rdg_options_get (self->options, "fail-on-missing") &&
      !rdg_options_get (self->options, "fail-on-added"))
    return rdg_fail (error, RDG_ERROR_USAGE, _ ("say what to check, as in --max-slowdown 5"));
  return TRUE;
}

static gboolean
read_limits (Gate *self, const Comparison *comparison, GError **error)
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
judge_presence (const Gate *self, const Row *row, GString *reasons)
{
  gboolean minds_missing = rdg_options_get (self->options, "fail-on-missing") != NULL;
  gboolean minds_added = rdg_options_get (self->options, "fail-on-added") != NULL;

  if (minds_missing && row->outcome == OUTCOME_REMOVED)
    add_reason (reasons, _ ("it did not run"));
  else if (minds_missing && row->outcome == OUTCOME_UNTIMED && !isnan (row->time.baseline))
    add_reason (reasons, _ ("it has no duration"));
  else if (minds_added && row->outcome == OUTCOME_ADDED)
    add_reason (reasons, _ ("it is not in the baseline"));
  else if ((minds_missing || minds_added) && row->pair->kind == RDG_PAIR_LEFTOVER)
    add_reason (reasons,
                _ ("the baseline has it under another name, if at all; confirm the pair with --pair"));
}

static void
judge_time (const Gate *self, const Row *row, GString *reasons)
{
  if (!(row->time.percent > self->max_slowdown) ||
      (row->time.is_within_noise && rdg_options_get (self->options, "forgive-noise")))
    return;

  g_autofree char *percent = rdg_format_percent_change (row->time.percent);
  g_autofree char *reason =
      g_strdup_printf (_ ("%s in time, over the limit of %g%%"), percent, self->max_slowdown);
  add_reason (reasons, reason);
}

static void
judge_metrics (Gate *self, const Row *row, GString *reasons)
{
  for (guint i = 0; row->pair->current && i < self->rules->len; i++) {
    Rule *rule = &g_array_index (self->rules, Rule, i);
    g_autofree char *reason = NULL;
    LimitResult result =
        limit_test (&rule->limit, row->pair, rdg_invocation_get_formatter (self->invocation), &reason);

    rule->n_judged += result != LIMIT_NO_DATA;
    rule->n_without_data += result == LIMIT_NO_DATA;
    if (reason)
      add_reason (reasons, reason);
  }
}

static void
judge (Gate *self, const Row *row)
{
  if (fmax (row->time.baseline, row->time.current) < self->min_duration) {
    self->n_ignored++;
    g_ptr_array_add (self->reasons, NULL);
    return;
  }

  GString *reasons = g_string_new (NULL);
  judge_time (self, row, reasons);
  judge_metrics (self, row, reasons);
  judge_presence (self, row, reasons);
  self->n_compared +=
      isnan (self->max_slowdown) ? row->pair->current && row->pair->baseline : row_is_timed (row);
  self->n_failed += reasons->len > 0;
  g_ptr_array_add (self->reasons, g_string_free (reasons, FALSE));
}

static gboolean
check_coverage (const Gate *self, const Comparison *comparison, GError **error)
{
  if (self->n_compared == 0)
    return rdg_fail (
        error, RDG_ERROR_USAGE, _ ("nothing was compared: %s and %s have no timed pair%s"),
        rdg_profile_get_name (rdg_subject_get_profile (rdg_pairing_get_baseline (comparison->pairing))),
        rdg_profile_get_name (rdg_subject_get_profile (rdg_pairing_get_current (comparison->pairing))),
        self->n_ignored ? _ (" as long as --min-duration") : "");

  for (guint i = 0; i < self->rules->len; i++) {
    const Rule *rule = &g_array_index (self->rules, Rule, i);
    g_autofree char *warning =
        g_strdup_printf (_ ("the limit %s was not checked on %'u of %'u, for lack of data"), rule->limit.text,
                         rule->n_without_data, rule->n_judged + rule->n_without_data);

    if (rule->n_judged == 0)
      return rdg_fail (error, RDG_ERROR_USAGE,
                       _ ("nothing was compared: no kernel has the data for the limit %s"), rule->limit.text);
    if (rule->n_without_data > 0)
      rdg_invocation_add_warning (self->invocation, warning);
  }
  return TRUE;
}

static gboolean
has_failed (const Gate *self, guint index)
{
  return self->reasons->pdata[index] && *(const char *) self->reasons->pdata[index];
}

/* Failures come first. */
static RdgTable *
tabulate (const Gate *self, const Comparison *comparison, guint most_rows)
{
  RdgTable *table = comparison_table_new (comparison);
  guint n_rows = 0;

  rdg_table_add_column (table, "status", NULL, RDG_TABLE_COLUMN_DETAIL);
  rdg_table_add_column (table, "reason", NULL, RDG_TABLE_COLUMN_DETAIL);
  rdg_table_add_column (table, "status_label", _ ("Check"), RDG_TABLE_COLUMN_PLAIN);
  for (int failed = TRUE; failed >= FALSE; failed--) {
    for (guint i = 0; i < comparison->rows->len && n_rows < most_rows; i++) {
      const char *reason = self->reasons->pdata[i];
      RdgValue cells[] = { rdg_value_text (failed   ? "failed"
                                           : reason ? "passed"
                                                    : "ignored"),
                           rdg_value_text (failed ? reason : NULL),
                           rdg_value_text (failed   ? _ ("FAILED")
                                           : reason ? ""
                                                    : _ ("ignored")) };

      if (has_failed (self, i) != failed)
        continue;
      comparison_table_add_row (table, comparison, comparison_get_row (comparison, i), cells,
                                G_N_ELEMENTS (cells));
      n_rows++;
    }
  }
  return table;
}

static char *
dup_failure (const Gate *self, const Row *row, const char *reason)
{
  g_autofree char *name = rdg_text_elide (row_get_label (row), LONGEST_NAME_TOLD);
  g_autofree char *changes = row->pair->current && row->pair->baseline
                                 ? describe_changed_metrics (row->pair->current, row->pair->baseline,
                                                             rdg_invocation_get_formatter (self->invocation))
                                 : NULL;

  if (changes && *changes)
    return g_strdup_printf (_ ("%s: %s. Changed most: %s."), name, reason, changes);
  return g_strdup_printf ("%s: %s.", name, reason);
}

/* Returns the verdict, and then a line for each failure. */
static GPtrArray *
tell_verdict (const Gate *self, const Comparison *comparison)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (lines, self->n_failed ? g_strdup_printf (_ ("Check failed: %'u of %'u."), self->n_failed,
                                                            comparison->rows->len - self->n_ignored)
                                         : g_strdup_printf (_ ("Check passed: %'u of %'u compared."),
                                                            self->n_compared, comparison->rows->len));
  for (guint i = 0; i < comparison->rows->len && lines->len <= MOST_FAILURES_TOLD; i++)
    if (has_failed (self, i))
      g_ptr_array_add (lines,
                       dup_failure (self, comparison_get_row (comparison, i), self->reasons->pdata[i]));
  if (self->n_failed > MOST_FAILURES_TOLD)
    g_ptr_array_add (lines, g_strdup_printf (_ ("And %'u more."), self->n_failed - MOST_FAILURES_TOLD));
  return lines;
}

/* The verdict leads, and the table is folded away below it. */
static char *
dup_comment (const Gate *self, const Comparison *comparison, GPtrArray *verdict)
{
  g_autoptr (RdgTable) table = tabulate (self, comparison, MOST_MARKDOWN_ROWS);
  g_autofree char *rows = rdg_table_to_string (table, RDG_TABLE_FORMAT_MARKDOWN,
                                               rdg_invocation_get_formatter (self->invocation), 0);
  g_autofree char *caption = g_strdup_printf (
      _ ("Times: %'u of %'u rows"), MIN (comparison->rows->len, MOST_MARKDOWN_ROWS), comparison->rows->len);
  GString *comment = g_string_new (NULL);

  for (guint i = 0; i < verdict->len; i++) {
    g_string_append (comment, i == 0 ? "### " : i == 1 ? "\n- " : "- ");
    rdg_text_append_markdown (comment, verdict->pdata[i]);
    g_string_append_c (comment, '\n');
  }
  g_string_append_printf (comment, "\n<details>\n<summary>%s</summary>\n\n%s\n</details>\n", caption, rows);
  return g_string_free (comment, FALSE);
}

RdgTable *
run_check (RdgInvocation *invocation, GError **error)
{
  g_auto (Gate) gate = {
    invocation, rdg_invocation_get_options (invocation),   NAN,
    0,          g_array_new (FALSE, FALSE, sizeof (Rule)), g_ptr_array_new_with_free_func (g_free)
  };
  g_autoptr (Comparison) comparison =
      read_bounds (&gate, error) ? compare_arguments (invocation, error) : NULL;

  if (!comparison || !read_limits (&gate, comparison, error))
    return NULL;
  for (guint i = 0; i < comparison->rows->len; i++)
    judge (&gate, comparison_get_row (comparison, i));
  if (!check_coverage (&gate, comparison, error))
    return NULL;
  if (gate.n_failed > 0)
    rdg_invocation_fail_check (invocation);

  RdgTableFormat format = rdg_invocation_get_format (invocation);
  RdgTable *table = tabulate (&gate, comparison, G_MAXUINT);
  comparison_table_finish (table, comparison, invocation);
  if (format == RDG_TABLE_FORMAT_CSV || format == RDG_TABLE_FORMAT_JSON)
    return table;

  g_autoptr (GPtrArray) verdict = tell_verdict (&gate, comparison);
  g_autofree char *comment =
      format == RDG_TABLE_FORMAT_MARKDOWN ? dup_comment (&gate, comparison, verdict) : NULL;
  rdg_table_set_text (table, RDG_TABLE_FORMAT_MARKDOWN, comment);
  for (guint i = 0; !comment && i < verdict->len; i++)
    rdg_table_add_note (table, verdict->pdata[i]);
  return table;
}
