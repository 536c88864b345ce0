/* Computes a metric over a subject's launches: the file's own values, with gaps filled by each formula in
 * turn. */

#include "base/rdg-number.h"
#include "formula/formula-private.h"
#include "model/borrowed.h"
#include "model/subject-private.h"

typedef struct {
  RdgSubject *subject;
  const Alternative *alternative;
  gboolean each_launch;
  const char *lender;
} Inputs;

G_DEFINE_BOXED_TYPE (RdgColumn, rdg_column, borrowed_copy, borrowed_free)

#define MOST_MEMOS_IN_BLOCK 16

/* A subject may have one memo or hundreds, and each block has room for twice as many as the one before. */
struct _MemoBlock {
  MemoBlock *older;
  guint n_used;
  guint room;
  Memo memos[];
};

static Memo *
add_memo (RdgSubject *self)
{
  MemoBlock *last = self->memo_blocks;

  if (!last || last->n_used == last->room) {
    guint room = last ? MIN (2 * last->room, MOST_MEMOS_IN_BLOCK) : 1;

    self->memo_blocks = g_malloc0 (sizeof (MemoBlock) + room * sizeof (Memo));
    self->memo_blocks->older = last;
    self->memo_blocks->room = room;
  }
  return &self->memo_blocks->memos[self->memo_blocks->n_used++];
}

void
subject_free_memos (RdgSubject *self)
{
  g_clear_pointer (&self->memos, g_hash_table_unref);
  while (self->memo_blocks) {
    g_autofree MemoBlock *block = self->memo_blocks;

    self->memo_blocks = block->older;
    for (guint i = 0; i < block->n_used; i++) {
      vector_clear (&block->memos[i].each.vector);
      vector_clear (&block->memos[i].whole.vector);
    }
  }
}

Memo *
subject_ensure_memo (RdgSubject *self, gconstpointer key)
{
  if (!self->memos)
    self->memos = g_hash_table_new (NULL, NULL);

  Memo *memo = g_hash_table_lookup (self->memos, key);
  if (!memo) {
    memo = add_memo (self);
    g_hash_table_insert (self->memos, (gpointer) key, memo);
  }
  return memo;
}

static Vector
get_input (guint name, gpointer data)
{
  const Inputs *inputs = data;
  RdgMetric *metric = inputs->alternative->inputs[name];

  if (!metric)
    return vector_scalar (NAN);
  return subject_compute (subject_get_as_lent (inputs->subject, metric->lender ? NULL : inputs->lender),
                          metric, inputs->each_launch)
      ->vector;
}

static const char *
intern (const char *text, gpointer data)
{
  return rdg_profile_intern (((const Inputs *) data)->subject->profile, text, -1);
}

static guint
get_count (guint position, gpointer data)
{
  const RdgSubject *subject = ((const Inputs *) data)->subject;

  return rdg_profile_get_launch_count (subject->profile, subject_get_launch (subject, position));
}

static const char *
find_lender (const Alternative *alternative, guint index)
{
  const Node *node = formula_get_node (alternative->formula, index);
  const char *lender =
      node->op == OP_NAME && alternative->inputs[node->name] ? alternative->inputs[node->name]->lender : NULL;

  for (guint i = 0; !lender && i < G_N_ELEMENTS (node->operands) && node->operands[i] != NO_NODE; i++)
    lender = find_lender (alternative, node->operands[i]);
  return lender;
}

/* Each side of “and” and “or” is a statement of its own, so that a filter on a counter and on the duration
 * means the duration that is shown. */
static Vector
evaluate_statement (Inputs inputs, guint index)
{
  const Node *node = formula_get_node (inputs.alternative->formula, index);
  Evaluation evaluation = { inputs.subject->n_launches,
                            inputs.each_launch,
                            get_input,
                            intern,
                            &inputs,
                            inputs.subject->profile->launch_counts->len > 0 ? get_count : NULL };

  if (inputs.lender && (node->op == OP_AND || node->op == OP_OR)) {
    Vector sides[2];

    for (guint i = 0; i < 2; i++) {
      inputs.lender = find_lender (inputs.alternative, node->operands[i]);
      sides[i] = evaluate_statement (inputs, node->operands[i]);
    }
    return vector_combine (node->op, sides[0], sides[1], &evaluation);
  }
  return formula_evaluate (inputs.alternative->formula, index, &evaluation);
}

Vector
subject_evaluate_node (RdgSubject *self, const Alternative *alternative, guint node, gboolean each_launch)
{
  return evaluate_statement ((Inputs) { self, alternative, each_launch, alternative->lender }, node);
}

static double
get_stored (RdgProfile *profile, RdgMetric *metric, guint kernel, guint n_launches)
{
  double number = NAN;

  if (kernel != RDG_NO_INDEX && n_launches == g_array_index (profile->kernel_sizes, guint, kernel))
    number = column_get_number (&metric->rare->stored, kernel + 1);
  if (isnan (number) && n_launches == rdg_profile_get_n_launches (profile))
    number = column_get_number (&metric->rare->stored, 0);
  return number;
}

static Vector
gather_stored (RdgSubject *self, RdgMetric *metric, gboolean each_launch)
{
  if (!each_launch)
    return vector_scalar (get_stored (self->profile, metric, self->kernel, self->n_launches));

  Vector vector = { self->n_launches, g_new (double, MAX (self->n_launches, 1)), .scalar = NAN,
                    .is_owned = TRUE };
  for (guint i = 0; i < self->n_launches; i++) {
    guint kernel = rdg_profile_get_launch_kernel (self->profile, subject_get_launch (self, i));

    vector.numbers[i] =
        get_stored (self->profile, metric, kernel,
                    self->shares_stored ? g_array_index (self->profile->kernel_sizes, guint, kernel) : 1);
  }
  return vector;
}

static guint
count_values (const Vector *vector, guint n_launches)
{
  guint count = 0;

  if (vector_is_scalar (vector))
    return vector_has_value (vector, 0) ? MAX (n_launches, 1) : 0;
  for (guint i = 0; i < n_launches; i++)
    count += vector_has_value (vector, i);
  return count;
}

/* Takes @more wherever @column has no value yet, and returns whether gaps remain. */
static gboolean
fill_gaps (RdgSubject *self, RdgColumn *column, Vector more, guint source)
{
  guint before = count_values (&column->vector, self->n_launches);

  if (before == 0) {
    vector_clear (&column->vector);
    column->vector = more;
  } else {
    column->vector = vector_combine (OP_FIRST, column->vector, more, &(Evaluation) { self->n_launches });
  }

  guint after = count_values (&column->vector, self->n_launches);
  if (before == 0 && (after > 0 || column->source == SOURCE_NONE))
    column->source = source;
  column->has_mixed_sources |= before > 0 && after > before;
  return after < MAX (self->n_launches, 1);
}

static gboolean
has_infinity (const Vector *vector, guint n_launches)
{
  for (guint i = 0; i < (vector_is_scalar (vector) ? 1 : n_launches); i++)
    if (isinf (vector_get_number (vector, i)))
      return TRUE;
  return FALSE;
}

static RdgColumn
compute (RdgSubject *self, RdgMetric *metric, gboolean each_launch)
{
  RdgColumn column = { vector_scalar (NAN), rdg_metric_get_unit (metric), SOURCE_NONE };
  gboolean has_gaps = TRUE;

  if (metric->calculation)
    return (RdgColumn) { calculation_run (metric->calculation, self, each_launch), column.unit, SOURCE_FILE };
  if (metric->derive)
    return (RdgColumn) { metric->derive (metric, self->launches, self->n_launches), column.unit,
                         SOURCE_FILE };
  if (metric_find_as_lent (metric, self->lender))
    return (RdgColumn) { profile_gather (self->profile, metric_find_as_lent (metric, self->lender),
                                         self->launches, self->n_launches),
                         column.unit, SOURCE_FILE };
  if (metric_has_own_values (metric)) {
    Vector own = column_is_empty (&metric->rare->stored)
                     ? profile_gather (self->profile, metric, self->launches, self->n_launches)
                     : gather_stored (self, metric, each_launch);

    if (!metric->alternatives)
      return (RdgColumn) { own, column.unit, SOURCE_FILE };
    has_gaps = fill_gaps (self, &column, own, SOURCE_FILE);
  }

  for (guint i = 0; has_gaps && i < metric_count_alternatives (metric); i++) {
    const Alternative *alternative = metric_get_alternative (metric, i);
    /* A stored mean rate times the mean duration is far from the mean count if the kernels differ. */
    gboolean mixes_kernels = !each_launch && self->kernel == RDG_NO_INDEX && alternative->uses_stored &&
                             alternative->uses_duration;
    Vector more;

    if (!alternative_is_usable (alternative) || mixes_kernels)
      continue;
    if (!self->bundle || metric->is_combined || !subject_take_from_bundle (self, alternative, &more))
      more = subject_evaluate_node (self, alternative, alternative->formula->root, each_launch);
    has_gaps = fill_gaps (self, &column, more, i);
  }
  /* It is shown as missing, so a rule or a filter must not take it for a large value. */
  if ((metric->flags & RDG_METRIC_ROLE) && has_infinity (&column.vector, self->n_launches))
    column.vector =
        vector_combine (OP_FIRST, column.vector, vector_scalar (NAN), &(Evaluation) { self->n_launches });
  return column;
}

const RdgColumn *
subject_compute (RdgSubject *self, RdgMetric *metric, gboolean each_launch)
{
  Memo *memo = subject_ensure_memo (self, metric);

  metric_bind (metric);
  if (metric->is_combined && !each_launch) {
    if (!memo->has_whole)
      memo->whole = compute (self, metric, FALSE);
    memo->has_whole = TRUE;
    return &memo->whole;
  }
  if (!memo->has_each)
    memo->each = compute (self, metric, TRUE);
  memo->has_each = TRUE;
  return &memo->each;
}

const RdgColumn *
rdg_subject_get_column (RdgSubject *self, RdgMetric *metric)
{
  g_return_val_if_fail (RDG_IS_SUBJECT (self) && metric && metric->profile == self->profile, NULL);

  g_rec_mutex_lock (&self->lock);
  const RdgColumn *column = subject_compute (self, metric, TRUE);
  g_rec_mutex_unlock (&self->lock);
  return column;
}

double
rdg_column_get_number (const RdgColumn *self, guint position)
{
  g_return_val_if_fail (vector_is_scalar (&self->vector) || position < self->vector.length, NAN);

  double number = vector_get_number (&self->vector, position);
  return isfinite (number) ? number : NAN;
}

const char *
rdg_column_get_text (const RdgColumn *self, guint position)
{
  g_return_val_if_fail (vector_is_scalar (&self->vector) || position < self->vector.length, NULL);

  return vector_get_text (&self->vector, position);
}

RdgValue
rdg_column_get_value (const RdgColumn *self, guint position)
{
  const char *text = rdg_column_get_text (self, position);
  RdgValue value =
      text ? rdg_value_text (text) : rdg_value_number (rdg_column_get_number (self, position), self->unit);

  if (vector_is_wide (&self->vector) && fabs (value.number) >= RDG_LARGEST_EXACT_INTEGER &&
      fabs (value.number) < 0x1p63) {
    value.kind = RDG_VALUE_INTEGER;
    value.integer = llroundl (vector_get_wide (&self->vector, position));
  }
  return value;
}
