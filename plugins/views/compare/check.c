/* The command check: the gate's verdict, for people and programs. */

#include "check.h"

#include <base/rdg-text.h>
#include <glib/gi18n-lib.h>
#include <table/rdg-table-private.h>

#include "comparison-table.h"
#include "gate.h"
#include "sides.h"
#include <command/rdg-invocation-history.h>
#include <command/rdg-invocation-private.h>
#include <compare/rdg-changed-metrics.h>

/* A comment on a pull request may have some 65,000 characters, and is read only if it has far fewer. */
#define MOST_FAILURES_TOLD 20
#define MOST_MARKDOWN_ROWS 60
#define LONGEST_NAME_TOLD 100

static void
add_row (RdgTable *table, const Gate *self, const RdgComparison *comparison, guint index)
{
  const char *reason = self->reasons->pdata[index];
  RdgValue failed[] = { rdg_value_text ("failed"), rdg_value_text (reason), rdg_value_text (_ ("FAILED")) };
  RdgValue passed[] = { rdg_value_text ("passed"), rdg_value_missing (NULL), rdg_value_text ("") };
  RdgValue ignored[] = { rdg_value_text ("ignored"), rdg_value_missing (NULL),
                         rdg_value_text (_ ("ignored")) };
  const RdgValue *cells = !reason ? ignored : *reason ? failed : passed;

  comparison_table_add_row (table, comparison, rdg_comparison_get_row (comparison, index), cells,
                            G_N_ELEMENTS (failed));
}

/* Failures come first. */
static RdgTable *
tabulate (const Gate *self, const RdgComparison *comparison, guint most_rows)
{
  RdgTable *table = comparison_table_new (comparison);
  guint n_rows = 0;

  rdg_table_add_column (table, "status", NULL, RDG_TABLE_COLUMN_DETAIL);
  rdg_table_add_column (table, "reason", NULL, RDG_TABLE_COLUMN_DETAIL);
  rdg_table_add_column (table, "status_label", _ ("Check"), RDG_TABLE_COLUMN_PLAIN);
  for (guint i = 0; i < comparison->rows->len; i++)
    if (gate_has_failed (self, i) && n_rows++ < most_rows)
      add_row (table, self, comparison, i);
  for (guint i = 0; i < comparison->rows->len; i++)
    if (!gate_has_failed (self, i) && n_rows++ < most_rows)
      add_row (table, self, comparison, i);
  return table;
}

static char *
dup_failure (const Gate *self, const RdgComparisonRow *row, const char *reason)
{
  g_autofree char *name = rdg_text_elide (rdg_comparison_row_get_label (row), LONGEST_NAME_TOLD);
  g_autofree char *changes =
      row->current && row->baseline
          ? rdg_subject_describe_changed_metrics (row->current, row->baseline,
                                                  rdg_invocation_get_formatter (self->invocation))
          : NULL;

  if (changes && *changes)
    return g_strdup_printf (_ ("%s: %s. Changed most: %s."), name, reason, changes);
  return g_strdup_printf ("%s: %s.", name, reason);
}

static char *
describe_recent (const Recent *recent)
{
  const char *newest =
      rdg_profile_get_name (rdg_subject_get_profile (rdg_pairing_get_baseline (recent->comparison->pairing)));

  if (recent->n_fewest_settled < recent->n_runs)
    return g_strdup_printf (
        _ ("Each baseline is the median of the runs since its last lasting change, which are "
           "at least %1$'u of %2$'u. The newest is %3$s."),
        recent->n_fewest_settled, recent->n_runs, newest);
  return g_strdup_printf (ngettext ("The baseline is the median of %'u run. The newest is %s.",
                                    "The baseline is the median of %'u runs. The newest is %s.",
                                    recent->n_runs),
                          recent->n_runs, newest);
}

/* Returns the verdict, and then a line for each failure. */
static GPtrArray *
tell_verdict (const Gate *self, const RdgComparison *comparison)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);

  if (self->n_failed > 0)
    g_ptr_array_add (lines, g_strdup_printf (_ ("Check failed: %'u of %'u."), self->n_failed,
                                             comparison->rows->len - self->n_ignored));
  else if (self->total_failure)
    g_ptr_array_add (lines, g_strdup (_ ("Check failed.")));
  else
    g_ptr_array_add (lines, g_strdup_printf (_ ("Check passed: %'u of %'u compared."), self->n_compared,
                                             comparison->rows->len));
  for (guint i = 0; i < comparison->rows->len && lines->len <= MOST_FAILURES_TOLD; i++)
    if (gate_has_failed (self, i))
      g_ptr_array_add (lines,
                       dup_failure (self, rdg_comparison_get_row (comparison, i), self->reasons->pdata[i]));
  if (self->n_failed > MOST_FAILURES_TOLD)
    g_ptr_array_add (lines, g_strdup_printf (_ ("And %'u more."), self->n_failed - MOST_FAILURES_TOLD));
  if (self->total_failure)
    g_ptr_array_insert (lines, 1, g_strdup (self->total_failure));
  if (self->recent.comparison)
    g_ptr_array_add (lines, describe_recent (&self->recent));
  return lines;
}

/* The verdict leads, and the table is folded away below it. */
static char *
dup_comment (const Gate *self, const RdgComparison *comparison, GPtrArray *verdict)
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

static const RdgComparison *
get_comparison (const Gate *self)
{
  return self->of_two ? self->of_two : self->recent.comparison;
}

/* The base is @history, or else @baseline. */
static gboolean
judge_scope (Gate *self, RdgHistory *history, RdgSubject *baseline, RdgSubject *scope, Escapes *escapes,
             GError **error)
{
  if (history ? !recent_init (&self->recent, history, scope, escapes, error)
              : !(self->of_two = compare_sides (self->invocation, baseline, scope, TRUE, error)))
    return FALSE;
  if (!escapes_add (escapes, get_comparison (self)->pairing))
    g_ptr_array_add (
        self->doubts,
        g_strdup (_ ("nothing tells what became of the launches that pass the filter in the baseline")));
  return gate_judge (self, get_comparison (self), error);
}

/* Returns the gate that has the verdict: @wider if only that one fails. */
static const Gate *
judge_arguments (Gate *self, Gate *wider, GError **error)
{
  RdgInvocation *invocation = self->invocation;
  RdgHistory *history = NULL;

  if (!rdg_invocation_find_earlier_runs (invocation, &history, error))
    return NULL;

  RdgSubject *baseline = history ? NULL : rdg_invocation_load_whole (invocation, 0, error);
  RdgSubject *scope = history || baseline ? rdg_invocation_load (invocation, 1, error) : NULL;
  if (!scope)
    return NULL;

  g_auto (Escapes) escapes;
  escapes_init (&escapes, invocation, scope);
  if (!judge_scope (self, history, baseline, scope, &escapes, error))
    return NULL;

  g_autoptr (RdgSubject) wider_scope =
      gate_has_broken_rule (self) ? NULL : escapes_dup_wider_scope (&escapes);
  if (!wider_scope)
    return self;
  gate_init (wider, invocation, NULL);
  wider->has_escapes = TRUE;
  if (!judge_scope (wider, history, baseline, wider_scope, &escapes, error))
    return NULL;
  if (!gate_has_broken_rule (wider))
    return self;
  rdg_invocation_add_warning (invocation, _ ("launches that no longer pass the filter are judged too"));
  return wider;
}

RdgTable *
run_check (RdgInvocation *invocation, GError **error)
{
  g_auto (Gate) first = { NULL };
  g_auto (Gate) wider = { NULL };
  const Gate *gate = gate_init (&first, invocation, error) ? judge_arguments (&first, &wider, error) : NULL;

  if (!gate)
    return NULL;
  if (gate_has_broken_rule (gate))
    rdg_invocation_fail_check (invocation);

  const RdgComparison *comparison = get_comparison (gate);
  RdgTableFormat format = rdg_invocation_get_format (invocation);
  RdgTable *table = tabulate (gate, comparison, G_MAXUINT);
  comparison_table_finish (table, comparison, invocation);
  if (!rdg_table_format_is_for_people (format)) {
    /* No row is the total's. */
    if (gate->total_failure)
      rdg_invocation_add_warning (invocation, gate->total_failure);
    return table;
  }

  g_autoptr (GPtrArray) verdict = tell_verdict (gate, comparison);
  g_autofree char *comment =
      format == RDG_TABLE_FORMAT_MARKDOWN ? dup_comment (gate, comparison, verdict) : NULL;
  rdg_table_set_text (table, RDG_TABLE_FORMAT_MARKDOWN, comment);
  for (guint i = 0; !comment && i < verdict->len; i++)
    rdg_table_add_note (table, verdict->pdata[i]);
  return table;
}
