/* The command operators. */

#include <command/rdg-invocation-private.h>
#include <command/rdg-run-options.h>
#include <compare/rdg-excerpt.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <table/rdg-table-private.h>

#include "plugin.h"

#define PLAIN RDG_TABLE_COLUMN_PLAIN
#define DETAIL RDG_TABLE_COLUMN_DETAIL
#define OPTIONAL RDG_TABLE_COLUMN_OPTIONAL

static const RdgTableHeading of_shapes[] = {
  { "operator", N_ ("Operator"), PLAIN, RDG_VALUE_TEXT },
  { "input_shapes", NULL, DETAIL, RDG_VALUE_TEXT },
  { "input_types", NULL, DETAIL, RDG_VALUE_TEXT },
  { "inputs", N_ ("Inputs"), OPTIONAL, RDG_VALUE_TEXT },
  { "kind", NULL, DETAIL, RDG_VALUE_TEXT },
  { "work", NULL, DETAIL, RDG_VALUE_TEXT },
  { "flops_per_call", NULL, DETAIL, RDG_VALUE_NUMBER, "FLOP" },
  { "bytes_per_call", NULL, DETAIL, RDG_VALUE_NUMBER, "byte" },
};

static const RdgTableHeading of_groups[N_GROUPINGS] = {
  [NODE_NAME] = { "operator", N_ ("Operator"), PLAIN, RDG_VALUE_TEXT },
  [NODE_KIND] = { "kind", N_ ("Kind"), PLAIN, RDG_VALUE_TEXT },
  [NODE_STEP] = { "step", N_ ("Step"), PLAIN, RDG_VALUE_TEXT },
  [NODE_RANGE] = { "range", N_ ("Range"), PLAIN, RDG_VALUE_TEXT },
};

typedef struct {
  Tree *tree;
  RdgTable *table;
  gboolean is_for_people;
  gboolean is_excerpt; /* which cannot tell what has a model */
} Writer;

static void
add_columns (const Writer *self)
{
  gboolean has_shapes = self->tree->grouping == NODE_SHAPES;
  gboolean has_calls = self->tree->grouping <= NODE_NAME;
  const RdgTableHeading figures[] = {
    { "calls", NC_ ("of an operator", "Calls"), has_calls ? OPTIONAL : DETAIL, RDG_VALUE_INTEGER },
    { "launches", N_ ("{Launches}"), has_calls ? DETAIL : PLAIN, RDG_VALUE_INTEGER },
    { "gpu_ns", N_ ("GPU time"), PLAIN, RDG_VALUE_NUMBER, "ns" },
    { "percent", NULL, DETAIL, RDG_VALUE_NUMBER, "%" },
    { "step_pct", N_ ("Of the step"), OPTIONAL, RDG_VALUE_NUMBER, "%" },
    /* xgettext:no-c-format */
    { "roof_pct", N_ ("% of roof"), self->tree->root->sums.ns_with_roof > 0 ? PLAIN : OPTIONAL,
      RDG_VALUE_NUMBER, "%" },
    { "flops_per_s", N_ ("Rate"), OPTIONAL, RDG_VALUE_NUMBER, "FLOP/s" },
    { "bytes_per_s", N_ ("Bandwidth"), OPTIONAL, RDG_VALUE_NUMBER, "byte/s" },
    { "flops", N_ ("Total work"), OPTIONAL, RDG_VALUE_NUMBER, "FLOP" },
    { "bytes", N_ ("Total bytes"), OPTIONAL, RDG_VALUE_NUMBER, "byte" },
    { "modelled_pct", N_ ("Modelled"), has_shapes ? DETAIL : OPTIONAL, RDG_VALUE_NUMBER, "%" },
  };

  rdg_table_add_columns (self->table, has_shapes ? of_shapes : &of_groups[self->tree->grouping],
                         has_shapes ? G_N_ELEMENTS (of_shapes) : 1, GETTEXT_PACKAGE);
  rdg_table_add_column (self->table, figures->id, C_ ("of an operator", "Calls"), figures->flags);
  rdg_table_add_columns (self->table, figures + 1, G_N_ELEMENTS (figures) - 1, GETTEXT_PACKAGE);
}

static RdgValue *
name_operator (const Writer *self, const Node *node, RdgValue *cell)
{
  const RdgOperator *op = node->op;

  *cell++ = rdg_value_text (op->name ? op->name : op->title);
  *cell++ = rdg_value_text (op->shapes);
  *cell++ = rdg_value_text (op->types);
  *cell++ = rdg_value_text (op->shapes || self->tree->root->sums.ns_with_bytes > 0 ? operator_get_inputs (op)
                                                                                   : NULL);
  *cell++ = rdg_value_text (self->is_for_people ? NULL : rdg_subject_get_text (node->subject, "work_kind"));
  *cell++ = rdg_value_text (op->work);
  *cell++ = rdg_value_number (op->flops, "FLOP");
  *cell++ = rdg_value_number (op->bytes, "byte");
  return cell;
}

static char *
dup_group_name (const Writer *self, const Node *node)
{
  GString *name = g_string_new (NULL);

  for (guint i = 0; self->is_for_people && i < node->depth; i++)
    g_string_append (name, "· ");
  if (self->is_for_people || !node->key)
    return g_string_free (g_string_append (name, rdg_subject_get_label (node->subject)), FALSE);
  g_string_free (name, TRUE);
  return node_dup_path (node);
}

static void
add_row (const Writer *self, const Node *node)
{
  const Sums *sums = &node->sums;
  guint n_columns = rdg_table_get_n_columns (self->table);
  RdgValue *cells = g_newa (RdgValue, n_columns);
  RdgValue *cell = cells;
  g_autofree char *name = dup_group_name (self, node);

  if (self->tree->grouping == NODE_SHAPES)
    cell = name_operator (self, node, cell);
  else
    *cell++ = rdg_value_text (name);
  *cell++ = isnan (sums->calls) ? rdg_value_missing (NULL) : rdg_value_integer ((gint64) sums->calls);
  *cell++ = rdg_value_integer ((gint64) rdg_subject_get_timing (node->subject)->launches);
  *cell++ = rdg_value_number (sums->ns, "ns");
  *cell++ = rdg_value_number (100 * sums->ns / self->tree->kernel_ns, "%");
  *cell++ = rdg_value_number (100 * sums->ns_in_steps / self->tree->steps.ns, "%");
  *cell++ = rdg_value_number (100 * sums->least_ns / sums->ns, "%");
  *cell++ = rdg_value_number (1e9 * sums->flops / sums->ns, "FLOP/s");
  *cell++ = rdg_value_number (1e9 * sums->bytes / sums->ns, "byte/s");
  *cell++ = rdg_value_number (round (sums->flops), "FLOP");
  *cell++ = rdg_value_number (round (sums->bytes), "byte");
  *cell = rdg_value_number (self->is_excerpt ? NAN : 100 * sums->ns_with_bytes / sums->ns, "%");
  rdg_table_add_row (self->table, cells, n_columns);
}

static void
add_rows (const Writer *self, Node *parent)
{
  GPtrArray *children = tree_list_children (self->tree, parent);

  for (guint i = 0; i < children->len; i++) {
    Node *node = children->pdata[i];

    if (node->depth == 0 || node->type == NODE_RANGE)
      add_row (self, node);
    if (node->type == NODE_RANGE)
      add_rows (self, node);
  }
}

RdgTable *
operators_command_run (RdgCommand *command, RdgInvocation *invocation, GError **error)
{
  RdgSubject *scope = rdg_invocation_load (invocation, 0, error);
  RdgOptions *options = rdg_invocation_get_options (invocation);
  RdgTableFormat format = rdg_invocation_get_format (invocation);
  const char *by = rdg_options_get (options, "by");
  NodeType grouping = N_GROUPINGS - 1;
  RdgStretch within;

  if (!scope || !rdg_stretch_read (&within, rdg_subject_get_profile (scope), options, error))
    return NULL;
  while (grouping > 0 && g_strcmp0 (by, grouping_ids[grouping]) != 0)
    grouping--;

  g_autoptr (Tree) tree = tree_new (scope, grouping, within);
  g_autoptr (GPtrArray) notes = tree_list_notes (tree, rdg_invocation_get_formatter (invocation));
  g_autofree char *excerpt = rdg_profile_dup_excerpt_filter (rdg_subject_get_profile (scope));
  Writer writer = { tree, rdg_table_new (), rdg_table_format_is_for_people (format), excerpt != NULL };

  add_columns (&writer);
  if (grouping <= NODE_NAME && !profile_has_operators (rdg_subject_get_profile (scope))) {
    rdg_invocation_add_profile_warning (invocation, rdg_subject_get_profile (scope),
                                        _ ("it names no operators; “--by kind” goes by the kernels’ names"));
    return writer.table;
  }
  if (grouping >= NODE_STEP &&
      !rdg_metric_is_available (rdg_profile_find_metric (rdg_subject_get_profile (scope), by)))
    rdg_invocation_add_profile_warning (
        invocation, rdg_subject_get_profile (scope),
        grouping == NODE_STEP ? _ ("it has no steps; mark each with a range named like “step 12”")
                              : _ ("it has no ranges"));
  add_rows (&writer, tree->root);
  for (guint i = 0; i < notes->len; i++)
    rdg_table_add_note (writer.table, notes->pdata[i]);
  return writer.table;
}
