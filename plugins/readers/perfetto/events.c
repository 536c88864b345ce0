/* Render stage events, which describe launches and copies, and the annotations of track events. */

#include <math.h>

#include "trace.h"

enum {
  EVENT_ID = 1,
  EVENT_DURATION = 2,
  EVENT_CONTEXT = 5,
  EVENT_EXTRA = 6,
  EVENT_GPU = 11,
  EVENT_QUEUE = 13,
  EVENT_STAGE = 14,
  EVENT_NAME = 17,
  EVENT_KERNEL = 19,
  EVENT_NAME_IID = 20,
  EVENT_LAUNCH = 21,
  N_EVENT_FIELDS = EVENT_LAUNCH + 1,
};
enum {
  STAGE_CATEGORY = 4,
  CATEGORY_COMPUTE = 2
};
enum {
  CONTEXT_PID = 2,
  CONTEXT_API = 3,
  API_CUDA = 4,
  API_HIP = 5
};
enum {
  KERNEL_NAME = 2,
  KERNEL_DEMANGLED = 3,
  KERNEL_ARCH = 4,
  KERNEL_ARGUMENT = 5
};
enum {
  LAUNCH_GRID = 1,
  LAUNCH_BLOCK = 2,
  LAUNCH_ARGUMENT = 3
};
enum {
  EXTRA_NAME = 1,
  EXTRA_VALUE = 2,
  N_EXTRA_FIELDS = EXTRA_VALUE + 1
};
enum {
  TRACK_ANNOTATION = 4
};

/* Compute arguments and annotations are alike but for their field numbers. */
typedef struct {
  Table names;
  guint name_iid, name, signed_value, unsigned_value, real, text, text_iid;
} PairLayout;

static const PairLayout argument_layout = { TABLE_ARGUMENT_NAMES, 1, 2, 3, 4, 5, 6, 7 };
static const PairLayout annotation_layout = { TABLE_ANNOTATION_NAMES, 1, 10, 4, 3, 5, 6, 17 };

static void
read_pair (Trace *trace, const Packet *packet, Draft *draft, RdgWire message, const PairLayout *layout)
{
  const char *name = NULL;
  const char *text = NULL;
  double number = NAN;
  RdgWireField field;

  /* The name and the value each come in one of several forms. */
  while (trace_next (trace, &message, &field)) {
    if (field.number == layout->name_iid)
      name = packet_find_text (trace, packet, layout->names, field);
    else if (field.number == layout->name)
      name = trace_get_text (trace, field);
    else if (field.number == layout->signed_value)
      number = (double) (gint64) field.value;
    else if (field.number == layout->unsigned_value)
      number = (double) field.value;
    else if (field.number == layout->real)
      number = rdg_wire_get_real (&field);
    else if (field.number == layout->text)
      text = trace_get_text (trace, field);
    else if (field.number == layout->text_iid)
      text = packet_find_text (trace, packet, TABLE_STRINGS, field);
  }
  draft_add_argument (draft, name, isnan (number) ? text : NULL, number);
}

static void
read_pairs (Trace *trace, const Packet *packet, Draft *draft, RdgWire message, guint32 number,
            const PairLayout *layout)
{
  RdgWireField field;

  while (trace_next (trace, &message, &field))
    if (field.number == number)
      read_pair (trace, packet, draft, field.bytes, layout);
}

static void
read_kernel (Trace *trace, const Packet *packet, Draft *draft, RdgWire kernel)
{
  RdgWireField fields[KERNEL_ARGUMENT];

  trace_split (trace, kernel, fields, G_N_ELEMENTS (fields));
  draft_add_argument (draft, "kernel_name", trace_get_text (trace, fields[KERNEL_NAME]), NAN);
  draft_add_argument (draft, "kernel_demangled_name", trace_get_text (trace, fields[KERNEL_DEMANGLED]), NAN);
  draft_add_argument (draft, "arch", trace_get_text (trace, fields[KERNEL_ARCH]), NAN);
  read_pairs (trace, packet, draft, kernel, KERNEL_ARGUMENT, &argument_layout);
}

static void
read_shape (Trace *trace, Draft *draft, RdgWire launch)
{
  static const char *const names[][3] = {
    [LAUNCH_GRID] = { "launch.grid_size.x", "launch.grid_size.y", "launch.grid_size.z" },
    [LAUNCH_BLOCK] = { "launch.workgroup_size.x", "launch.workgroup_size.y", "launch.workgroup_size.z" },
  };

  for (guint shape = LAUNCH_GRID; shape <= LAUNCH_BLOCK; shape++) {
    RdgWireField sizes[4];

    trace_split (trace, rdg_wire_find (launch, shape).bytes, sizes, G_N_ELEMENTS (sizes));
    for (guint axis = 0; axis < 3; axis++)
      if (sizes[axis + 1].number)
        draft_add_argument (draft, names[shape][axis], NULL, (guint32) sizes[axis + 1].value);
  }
}

/* These are always strings. One that is a plain decimal number is taken as that, unless it is a name. */
static void
read_extra (Trace *trace, Draft *draft, RdgWire extra)
{
  RdgWireField fields[N_EXTRA_FIELDS];

  trace_split (trace, extra, fields, N_EXTRA_FIELDS);

  const char *name = trace_get_text (trace, fields[EXTRA_NAME]);
  g_autofree char *text = rdg_wire_dup_text (fields[EXTRA_VALUE].bytes);
  char *end = NULL;
  double number = g_ascii_strtod (text, &end);

  if (name && end > text && !*end && !text[strspn (text, "0123456789.-+eE")] && isfinite (number) &&
      !g_str_has_suffix (name, "name"))
    draft_add_argument (draft, name, NULL, number);
  else
    draft_add_argument (draft, name, trace_get_text (trace, fields[EXTRA_VALUE]), NAN);
}

static void
read_context (Draft *draft, RdgWire context)
{
  guint64 api = rdg_wire_find (context, CONTEXT_API).value;

  draft->launch.pid = (gint32) rdg_wire_find (context, CONTEXT_PID).value;
  if (api == API_CUDA || api == API_HIP)
    draft->launch.api = api == API_CUDA ? "CUDA" : "HIP";
}

static const Entry *
find_named (const Packet *packet, Table table, RdgWireField iid)
{
  return iid.number ? packet_find_entry (packet, table, iid.value) : NULL;
}

static const char *
find_slice_name (Trace *trace, const Packet *packet, const RdgWireField *event)
{
  if (event[EVENT_NAME_IID].number)
    return packet_find_text (trace, packet, TABLE_EVENT_NAMES, event[EVENT_NAME_IID]);
  if (event[EVENT_NAME].number)
    return trace_get_text (trace, event[EVENT_NAME]);
  return packet_find_text (trace, packet, TABLE_STAGES, event[EVENT_STAGE]);
}

static void
read_place (Trace *trace, const Packet *packet, const RdgWireField *event, Draft *draft)
{
  const Entry *context = find_named (packet, TABLE_CONTEXTS, event[EVENT_CONTEXT]);

  draft->name = find_slice_name (trace, packet, event);
  draft->duration_ns = event[EVENT_DURATION].value;
  draft->launch.gpu = (gint32) event[EVENT_GPU].value;
  draft->launch.queue = event[EVENT_QUEUE].number ? (gint64) event[EVENT_QUEUE].value : RDG_NO_ID;
  if (context)
    read_context (draft, context->message);
}

static void
read_extras (Trace *trace, Draft *draft, RdgWire event)
{
  RdgWireField field;

  while (rdg_wire_next (&event, &field))
    if (field.number == EVENT_EXTRA)
      read_extra (trace, draft, field.bytes);
}

static void
read_copy (Trace *trace, const Packet *packet, const RdgWireField *fields, RdgWire event)
{
  const char *stage = packet_find_text (trace, packet, TABLE_STAGES, fields[EVENT_STAGE]);
  gboolean is_memset = stage && writers_list (trace, "memset_stages", stage);

  if (!stage || packet->time.clock || !(is_memset || writers_list (trace, "copy_stages", stage)))
    return;

  Draft *draft = draft_new (packet);
  read_place (trace, packet, fields, draft);
  read_extras (trace, draft, event);
  if (draft_note_origin (draft))
    g_array_append_vals (trace->copies,
                         &(Copy) { draft->launch,
                                   { is_memset ? RDG_SPAN_MEMSET : RDG_SPAN_COPY, draft->name },
                                   draft_find_id (draft, "bytes") },
                         1);
  draft_free (draft);
}

void
events_read_render_stage (Trace *trace, const Packet *packet, RdgWire event)
{
  RdgWireField fields[N_EVENT_FIELDS];

  trace_split (trace, event, fields, N_EVENT_FIELDS);

  const Entry *stage = find_named (packet, TABLE_STAGES, fields[EVENT_STAGE]);
  if (!stage)
    return;
  if (rdg_wire_find (stage->message, STAGE_CATEGORY).value != CATEGORY_COMPUTE) {
    read_copy (trace, packet, fields, event);
    return;
  }
  if (!fields[EVENT_ID].number ||
      (fields[EVENT_QUEUE].number && !find_named (packet, TABLE_STAGES, fields[EVENT_QUEUE]))) {
    trace->n_dropped++;
    return;
  }

  const Entry *kernel = find_named (packet, TABLE_KERNELS, fields[EVENT_KERNEL]);
  Draft *draft = draft_new (packet);

  read_place (trace, packet, fields, draft);
  draft_add_argument (draft, "queue", packet_find_text (trace, packet, TABLE_STAGES, fields[EVENT_QUEUE]),
                      NAN);
  if (kernel)
    read_kernel (trace, packet, draft, kernel->message);
  read_shape (trace, draft, fields[EVENT_LAUNCH].bytes);
  read_pairs (trace, packet, draft, fields[EVENT_LAUNCH].bytes, LAUNCH_ARGUMENT, &argument_layout);
  read_extras (trace, draft, event);
  launches_take (trace, draft);
}

void
events_read_annotations (Trace *trace, const Packet *packet, Draft *draft, RdgWire event)
{
  read_pairs (trace, packet, draft, event, TRACK_ANNOTATION, &annotation_layout);
}
