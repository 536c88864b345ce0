/* rocprofv3's kernel dispatches: track events whose annotations have changed their form between versions. */

#include <math.h>

#include "trace.h"

#define DIGITS "0123456789"

/* It is a number, or a text such as "Agent-2". */
gint32
draft_find_agent (const Draft *draft, const char *name)
{
  const Argument *agent = draft_find_argument (draft, name);
  double number = !agent        ? 0
                  : agent->text ? g_ascii_strtod (agent->text + strcspn (agent->text, DIGITS), NULL)
                                : agent->number;

  return number >= 0 && number <= G_MAXINT32 ? (gint32) number : 0;
}

/* A trace that was converted from a database has "256 (x=256, y=1, z=1)". */
static void
split_size (Draft *draft, const char *name, const char *const axes[3])
{
  Argument *size = (Argument *) draft_find_argument (draft, name);
  const char *text = size ? size->text : NULL;

  if (!text || !g_ascii_isdigit (*text))
    return;
  *size = (Argument) { size->name, NULL, g_ascii_strtod (text, NULL) };
  for (guint axis = 0; axis < 3; axis++) {
    const char *part = strstr (text, (char[]) { (char) ('x' + axis), '=', '\0' });

    if (part)
      draft_add_argument (draft, axes[axis], NULL, g_ascii_strtod (part + 2, NULL));
  }
}

/* Counters are annotations too. Their names have a capital, as only a few of the others do. */
static gboolean
is_counter (const Argument *argument)
{
  static const char *const others[] = { "LDS_Block_Size",   "Scratch_Size", "VGPR_Count",
                                        "Accum_VGPR_Count", "SGPR_Count",   NULL };

  return !argument->text && g_ascii_isupper (*argument->name) && !g_strv_contains (others, argument->name);
}

void
dispatches_take (Trace *trace, Draft *draft)
{
  const Argument *lds = draft_find_argument (draft, "LDS_Block_Size");

  /* The CSV file beside it gives that name to the static part alone. */
  if (lds && !lds->text && !draft_find_argument (draft, "group_segment_size"))
    draft_add_argument (draft, "group_segment_size", NULL, lds->number);
  draft->launch.gpu = draft_find_agent (draft, "agent");
  split_size (draft, "grid_size", (const char *[]) { "grid_size.x", "grid_size.y", "grid_size.z" });
  split_size (draft, "workgroup_size",
              (const char *[]) { "workgroup_size.x", "workgroup_size.y", "workgroup_size.z" });
  for (guint i = 0; i < draft->arguments->len; i++)
    if (is_counter (&g_array_index (draft->arguments, Argument, i)))
      g_hash_table_add (trace->annotated_counters,
                        (gpointer) g_array_index (draft->arguments, Argument, i).name);
  launches_take (trace, draft);
}

void
dispatches_finish (Trace *trace)
{
  GHashTableIter iter;
  gpointer name;

  for (g_hash_table_iter_init (&iter, trace->annotated_counters);
       g_hash_table_iter_next (&iter, &name, NULL);) {
    RdgMetric *metric = rdg_profile_find_metric (trace->profile, name);

    if (metric)
      rdg_profile_add_trait (trace->profile, "holds", "counters");
    trace->is_serialised = TRUE;
    if (metric && writers_list (trace, "levels", name))
      rdg_metric_set_combine (metric, RDG_COMBINE_TIME);
  }
}
