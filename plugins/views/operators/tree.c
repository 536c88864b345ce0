#include "tree.h"

#include <base/rdg-limits.h>
#include <base/rdg-order.h>
#include <compare/rdg-excerpt.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <table/rdg-groupings.h>

#define PATH_SEPARATOR " / "

const char *const grouping_ids[N_GROUPINGS + 1] = { "shapes", "operator", "kind", "step", "range", NULL };

/* The launches of one child that is being made. */
typedef struct {
  NodeType type;
  char *key;
  const char *label;
  GArray *launches;
} Bucket;

typedef struct {
  const Tree *tree;
  NodeType type;
  guint depth; /* of the ranges that are the keys */
  const RdgColumn *texts;
  const RdgColumn *steps;
} Splitter;

gboolean
profile_has_operators (RdgProfile *profile)
{
  return rdg_metric_is_available (rdg_profile_find_metric (profile, "operator_and_shapes"));
}

const char *
operator_get_inputs (const RdgOperator *self)
{
  const char *rest = self->name ? self->title + strlen (self->name) : "";

  return rest + (*rest == ' ');
}

static const RdgColumn *
get_column (const Tree *self, const char *id)
{
  return rdg_subject_get_column (self->whole,
                                 rdg_profile_resolve (rdg_subject_get_profile (self->whole), id, NULL));
}

/* Returns whether @amount is known. */
static gboolean
add_known (double *sum, double amount)
{
  if (!isnan (amount))
    *sum = isnan (*sum) ? amount : *sum + amount;
  return !isnan (amount);
}

static Sums
add_up (Tree *self, RdgSubject *subject)
{
  RdgProfile *profile = rdg_subject_get_profile (subject);
  Sums sums = { .ns = rdg_subject_get_timing (subject)->total,
                .ns_in_steps = NAN,
                .flops = NAN,
                .bytes = NAN,
                .least_ns = NAN };

  self->stamp++;
  for (guint i = 0; i < rdg_subject_get_n_launches (subject); i++) {
    guint launch = rdg_subject_get_launch (subject, i);
    const RdgOperator *op = rdg_operators_find (self->operators, launch);
    double share = rdg_operators_get_share (self->operators, profile, launch);
    double ns = fmax (rdg_profile_get_launch_duration (profile, launch), 0) *
                rdg_profile_get_launch_count (profile, launch);
    guint *stamp = &self->stamps[self->operators->call_of[launch]];

    sums.calls += op->origin == RDG_ORIGIN_OPERATOR ? *stamp != self->stamp : NAN;
    *stamp = self->stamp;
    if (steps_hold (&self->steps, launch))
      add_known (&sums.ns_in_steps,
                 steps_clip (&self->steps, rdg_profile_get_launch_start (profile, launch), ns));
    add_known (&sums.flops, op->flops * share);
    if (add_known (&sums.bytes, op->bytes * share))
      sums.ns_with_bytes += ns;
    if (add_known (&sums.least_ns, rdg_column_get_number (self->least, launch)))
      sums.ns_with_roof += ns;
  }
  return sums;
}

static Node *
node_new (Tree *tree, Node *parent, NodeType type, RdgSubject *subject, char *key)
{
  Node node = { type,    parent, parent && parent->parent ? parent->depth + 1 : 0,
                subject, key,    .sums = add_up (tree, subject) };

  if (type == NODE_SHAPES && parent)
    node.op = rdg_operators_find (tree->operators, rdg_subject_get_launch (subject, 0));
  return g_memdup2 (&node, sizeof node);
}

static void
node_free (gpointer data)
{
  Node *self = data;

  g_clear_pointer (&self->children, g_ptr_array_unref);
  g_object_unref (self->subject);
  g_free (self->key);
  g_free (self);
}

/* Steps are left out, so that each range adds up over all of them. */
static char *
dup_range_name (const char *path, const char *step, guint depth)
{
  while (path && depth <= RDG_MAX_RANGE_DEPTH) {
    const char *end = strstr (path, PATH_SEPARATOR);
    g_autofree char *name = end ? g_strndup (path, end - path) : g_strdup (path);

    if (g_strcmp0 (name, step) != 0 && depth-- == 0)
      return g_steal_pointer (&name);
    path = end ? end + strlen (PATH_SEPARATOR) : NULL;
  }
  return NULL;
}

static Bucket
classify (const Splitter *self, guint launch)
{
  const RdgOperator *op = rdg_operators_find (self->tree->operators, launch);
  const char *text = self->texts ? rdg_column_get_text (self->texts, launch) : op->name;
  char *key = self->type == NODE_SHAPES ? NULL
              : self->type == NODE_RANGE
                  ? dup_range_name (text, rdg_column_get_text (self->steps, launch), self->depth)
                  : g_strdup (text);

  if (key)
    return (Bucket) { self->type, key, self->type == NODE_KIND ? rdg_work_kind_get_label (key) : key };
  /* The operators of a range stand beside the ranges within it. */
  if (self->type <= NODE_NAME || self->depth > 0)
    return (Bucket) { NODE_SHAPES, g_strdup (op->title), op->title };
  return (Bucket) { self->type, NULL,
                    op->origin == RDG_ORIGIN_BEFORE_CAPTURE ? op->title
                    : self->type == NODE_STEP               ? _ ("(outside any step)")
                                                            : _ ("(outside any range)") };
}

static int
compare_times (gconstpointer first, gconstpointer second)
{
  double a = fmax ((*(Node *const *) first)->sums.ns, -1);
  double b = fmax ((*(Node *const *) second)->sums.ns, -1);

  return RDG_COMPARE (b, a);
}

static void
split (const Splitter *self, Tree *tree, Node *node)
{
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) buckets = g_array_new (FALSE, FALSE, sizeof (Bucket));

  for (guint i = 0; i < rdg_subject_get_n_launches (node->subject); i++) {
    guint launch = rdg_subject_get_launch (node->subject, i);
    Bucket bucket = classify (self, launch);
    GArray *launches = g_hash_table_lookup (places, bucket.label);

    if (launches) {
      g_free (bucket.key);
    } else {
      launches = bucket.launches = g_array_new (FALSE, FALSE, sizeof (guint));
      g_hash_table_insert (places, (gpointer) bucket.label, launches);
      g_array_append_val (buckets, bucket);
    }
    g_array_append_val (launches, launch);
  }
  for (guint i = 0; i < buckets->len; i++) {
    Bucket *bucket = &g_array_index (buckets, Bucket, i);
    g_autoptr (GArray) launches = bucket->launches;
    RdgSubject *subject = rdg_subject_new_for_launches (
        rdg_subject_get_profile (node->subject), (guint *) launches->data, launches->len, bucket->label);

    g_ptr_array_add (node->children, node_new (tree, node, bucket->type, subject, bucket->key));
  }
  if (self->type != NODE_STEP)
    g_ptr_array_sort (node->children, compare_times);
}

GPtrArray *
tree_list_children (Tree *self, Node *node)
{
  static const char *const roles[N_GROUPINGS] = { NULL, NULL, "work_kind", "step", "range" };
  NodeType type = !node->parent ? self->grouping : node->type == NODE_RANGE ? NODE_RANGE : NODE_SHAPES;

  if (node->children)
    return node->children;
  node->children = g_ptr_array_new_with_free_func (node_free);
  if (node->op) {
    GPtrArray *kernels = rdg_subject_get_kernels (node->subject);

    for (guint i = 0; i < kernels->len; i++)
      g_ptr_array_add (node->children,
                       node_new (self, node, NODE_KERNEL, g_object_ref (kernels->pdata[i]), NULL));
  } else if (node->type != NODE_KERNEL) {
    split (&(Splitter) { self, type, node->parent ? node->depth + 1 : 0,
                         roles[type] ? get_column (self, roles[type]) : NULL, get_column (self, "step") },
           self, node);
  }
  return node->children;
}

Tree *
tree_new (RdgSubject *scope, NodeType grouping, RdgStretch within)
{
  RdgProfile *profile = rdg_subject_get_profile (scope);
  const RdgRun *run = rdg_profile_get_run (profile);
  Tree *self = g_new0 (Tree, 1);
  RdgBreakdown time = { 0 };

  if (run)
    rdg_breakdown_add_run (&time, run, within);
  self->whole = rdg_subject_new (profile);
  self->grouping = grouping;
  self->operators = rdg_profile_get_operators (profile);
  self->least = get_column (self, "modelled_least_ns");
  self->kernel_ns = rdg_subject_get_timing (self->whole)->total;
  steps_init (&self->steps, profile, within);
  for (RdgCopyDirection direction = 0; direction < RDG_N_DIRECTIONS; direction++)
    self->copy_ns += rdg_breakdown_sum_copies (&time, direction).ns;
  self->stamps = g_new0 (guint, self->operators->calls->len + 1);
  self->root = node_new (self, NULL, grouping, g_object_ref (scope), NULL);
  tree_list_children (self, self->root);
  return self;
}

void
tree_free (Tree *self)
{
  node_free (self->root);
  g_object_unref (self->whole);
  steps_clear (&self->steps);
  g_free (self->stamps);
  g_free (self);
}

static gboolean
has_row_above_roof (const Tree *self)
{
  for (guint i = 0; i < self->root->children->len; i++) {
    const Sums *sums = &((const Node *) self->root->children->pdata[i])->sums;

    if (sums->least_ns > sums->ns)
      return TRUE;
  }
  return FALSE;
}

GPtrArray *
tree_list_notes (const Tree *self, RdgFormatter *formatter)
{
  GPtrArray *notes = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  const Sums *all = &self->root->sums;
  g_autofree char *share = rdg_formatter_dup_number (formatter, 100 * all->ns_with_bytes / all->ns, "%");
  g_autofree char *filter = rdg_profile_dup_excerpt_filter (rdg_subject_get_profile (self->whole));
  g_autofree char *copies = rdg_formatter_dup_number (formatter, self->copy_ns, "ns");

  if (all->ns_with_bytes > 0)
    g_ptr_array_add (notes,
                     g_strdup_printf (_ ("Work, bytes and rates are modelled from shapes, not measured. "
                                         "Operators with a model take %s of the GPU time."),
                                      share));
  else if (filter)
    g_ptr_array_add (
        notes,
        g_strdup (_ ("This export may lack some of an operator’s kernels, so it has no modelled work.")));
  else if (!rdg_metric_is_available (
               rdg_profile_find_metric (rdg_subject_get_profile (self->whole), "input_shapes")))
    g_ptr_array_add (notes, g_strdup (_ ("Record the operators’ shapes to get their work and rates.")));
  if (all->ns_with_bytes > 0 && all->ns_with_roof == 0)
    g_ptr_array_add (notes, g_strdup (_ ("No roof is known for this GPU. You can enter your own ceilings.")));
  if (has_row_above_roof (self))
    g_ptr_array_add (
        notes,
        g_strdup (
            _ ("A row above its roof did less than its model says, as when its data stays in the cache.")));
  if (self->grouping == NODE_KIND && self->copy_ns > 0)
    g_ptr_array_add (notes, g_strdup_printf (_ ("Copies that need no kernel take another %s."), copies));
  return notes;
}

char *
node_dup_path (const Node *self)
{
  GString *path = g_string_new (self->key);

  for (const Node *outer = self->parent; outer->parent; outer = outer->parent)
    g_string_prepend (g_string_prepend (path, PATH_SEPARATOR), outer->key ? outer->key : "");
  return g_string_free (path, FALSE);
}
