/* Follows each writer's state from packet to packet, and hands the payloads on. */

#include "trace.h"

enum {
  PACKET_PROCESS_TREE = 2,
  PACKET_CLOCK_SNAPSHOT = 6,
  PACKET_TIMESTAMP = 8,
  PACKET_SEQUENCE = 10,
  PACKET_TRACK_EVENT = 11,
  PACKET_INTERNED = 12,
  PACKET_FLAGS = 13,
  PACKET_CLEARED = 41,
  PACKET_PREVIOUS_DROPPED = 42,
  PACKET_COUNTERS = 52,
  PACKET_RENDER_STAGE = 53,
  PACKET_CLOCK = 58,
  PACKET_DEFAULTS = 59,
  PACKET_TRACK = 60,
  PACKET_MACHINE = 98,
  PACKET_GPU_INFO = 128,
};
enum {
  FLAG_CLEARED = 1,
  FLAG_NEEDS_STATE = 2
};
enum {
  ENTRY_IID = 1,
  ENTRY_TEXT = 2
};
enum {
  TREE_PROCESS = 1,
  TREE_COMMAND = 3,
  TRACK_PROCESS = 3,
  TRACK_COMMAND = 2,
  TRACK_PROCESS_NAME = 6,
  PID = 1
};
enum {
  INFO_GPU = 1,
  GPU_NAME = 1,
  GPU_VENDOR = 2,
  GPU_MODEL = 3,
  N_GPU_FIELDS
};

/* A packet's fields, which come in any order. */
typedef struct {
  guint32 machine;
  guint32 sequence;
  guint32 clock;
  guint32 flags;
  gboolean follows_loss;
  RdgWireField timestamp;
  RdgWireField defaults;
  gboolean has_interned;
  RdgWireField payload;
} Envelope;

void
trace_split (Trace *trace, RdgWire message, RdgWireField *fields, guint n_fields)
{
  RdgWireField field;

  memset (fields, 0, n_fields * sizeof *fields);
  while (trace_next (trace, &message, &field))
    if (field.number < n_fields)
      fields[field.number] = field;
}

const char *
trace_get_text (Trace *trace, RdgWireField field)
{
  if (!field.number)
    return NULL;
  return rdg_profile_intern (trace->profile, (const char *) field.bytes.at,
                             rdg_wire_get_length (field.bytes));
}

static guint
hash_entry (gconstpointer data)
{
  const Entry *entry = data;

  return (guint) (entry->iid ^ entry->iid >> 32) * 31 + entry->table;
}

static gboolean
entries_equal (gconstpointer first, gconstpointer second)
{
  const Entry *a = first;
  const Entry *b = second;

  return a->table == b->table && a->iid == b->iid;
}

static void
entry_free (gpointer data)
{
  g_clear_pointer (&((Entry *) data)->counters, g_hash_table_unref);
  g_free (data);
}

static void
sequence_free (gpointer data)
{
  g_hash_table_unref (((Sequence *) data)->entries);
  g_free (data);
}

static void
machine_free (gpointer data)
{
  Machine *self = data;

  clocks_free (self->clocks);
  g_hash_table_unref (self->sequences);
  g_hash_table_unref (self->inline_counters);
  g_hash_table_unref (self->process_names);
  g_array_unref (self->gpus);
  g_free (self);
}

void
packets_init (Trace *trace)
{
  trace->machines = g_hash_table_new_full (NULL, NULL, NULL, machine_free);
}

static Machine *
ensure_machine (Trace *trace, guint32 id)
{
  Machine *machine = g_hash_table_lookup (trace->machines, GUINT_TO_POINTER (id));

  if (machine)
    return machine;
  machine = g_new (Machine, 1);
  *machine = (Machine){ id,
                        clocks_new (),
                        g_hash_table_new_full (NULL, NULL, NULL, sequence_free),
                        g_hash_table_new (NULL, NULL),
                        g_hash_table_new (NULL, NULL),
                        g_array_new (FALSE, FALSE, sizeof (RdgDevice)) };
  g_hash_table_insert (trace->machines, GUINT_TO_POINTER (id), machine);
  return machine;
}

static Sequence *
ensure_sequence (Machine *machine, guint32 id)
{
  Sequence *sequence = g_hash_table_lookup (machine->sequences, GUINT_TO_POINTER (id));

  if (sequence)
    return sequence;
  sequence = g_new (Sequence, 1);
  *sequence =
      (Sequence){ id, .entries = g_hash_table_new_full (hash_entry, entries_equal, entry_free, NULL) };
  g_hash_table_insert (machine->sequences, GUINT_TO_POINTER (id), sequence);
  return sequence;
}

Entry *
packet_find_entry (const Packet *packet, Table table, guint64 iid)
{
  return g_hash_table_lookup (packet->sequence->entries, &(Entry){ table, iid });
}

const char *
packet_find_text (Trace *trace, const Packet *packet, Table table, RdgWireField iid)
{
  const Entry *entry = iid.number ? packet_find_entry (packet, table, iid.value) : NULL;

  return entry ? trace_get_text (trace, rdg_wire_find (entry->message, ENTRY_TEXT)) : NULL;
}

static gboolean
is_needed (guint32 table)
{
  return table <= TABLE_ANNOTATION_NAMES || table == TABLE_CONTEXTS || table == TABLE_STAGES ||
         table == TABLE_STRINGS || table == TABLE_COUNTER_DESCRIPTORS || table == TABLE_KERNELS ||
         table == TABLE_ARGUMENT_NAMES;
}

static void
add_entries (Trace *trace, const Packet *packet, RdgWire interned)
{
  RdgWireField field;

  while (trace_next (trace, &interned, &field)) {
    RdgWireField fields[ENTRY_IID + 1];
    gsize length = rdg_wire_get_length (field.bytes);

    if (!is_needed (field.number) || length == 0)
      continue;
    trace_split (trace, field.bytes, fields, G_N_ELEMENTS (fields));
    if (!fields[ENTRY_IID].number || packet_find_entry (packet, field.number, fields[ENTRY_IID].value))
      continue;

    Entry *entry = g_malloc (sizeof *entry + length);
    *entry = (Entry){ field.number, fields[ENTRY_IID].value,
                      rdg_wire_init (memcpy (entry + 1, field.bytes.at, length), length) };
    g_hash_table_add (packet->sequence->entries, entry);
  }
}

static Envelope
open_envelope (Trace *trace, RdgWire message)
{
  Envelope envelope = { 0 };
  RdgWireField field;

  while (trace_next (trace, &message, &field)) {
    switch (field.number) {
    case PACKET_MACHINE:
      envelope.machine = field.value;
      break;
    case PACKET_SEQUENCE:
      envelope.sequence = field.value;
      break;
    case PACKET_CLOCK:
      envelope.clock = field.value;
      break;
    case PACKET_FLAGS:
      envelope.flags |= field.value;
      break;
    case PACKET_CLEARED:
      envelope.flags |= field.value ? FLAG_CLEARED : 0;
      break;
    case PACKET_PREVIOUS_DROPPED:
      envelope.follows_loss = field.value != 0;
      break;
    case PACKET_TIMESTAMP:
      envelope.timestamp = field;
      break;
    case PACKET_DEFAULTS:
      envelope.defaults = field;
      break;
    case PACKET_INTERNED:
      envelope.has_interned = TRUE;
      break;
    case PACKET_PROCESS_TREE:
    case PACKET_CLOCK_SNAPSHOT:
    case PACKET_TRACK_EVENT:
    case PACKET_COUNTERS:
    case PACKET_RENDER_STAGE:
    case PACKET_TRACK:
    case PACKET_GPU_INFO:
      envelope.payload = field;
      break;
    default:
      break;
    }
  }
  return envelope;
}

static void
update_sequence (Trace *trace, const Packet *packet, const Envelope *envelope, RdgWire message)
{
  Sequence *sequence = packet->sequence;
  RdgWireField field;

  if (envelope->flags & FLAG_CLEARED) {
    g_hash_table_remove_all (sequence->entries);
    sequence->default_clock = 0;
    sequence->is_valid = TRUE;
  } else if (envelope->follows_loss) {
    trace->has_lost_packets |= sequence->is_valid;
    sequence->is_valid = FALSE;
  }
  if (envelope->defaults.number)
    sequence->default_clock = rdg_wire_find (envelope->defaults.bytes, PACKET_CLOCK).value;
  while (envelope->has_interned && sequence->is_valid && rdg_wire_next (&message, &field))
    if (field.number == PACKET_INTERNED)
      add_entries (trace, packet, field.bytes);
}

static void
read_time (Trace *trace, Packet *packet, const Envelope *envelope)
{
  Clocks *clocks = packet->machine->clocks;
  guint32 clock = envelope->clock ? envelope->clock : packet->sequence->default_clock;

  packet->has_time = envelope->timestamp.number != 0;
  packet->time.ns = trace->latest_ns;
  if (!packet->has_time)
    return;
  packet->time = clocks_read (clocks, envelope->sequence, clock, envelope->timestamp.value);
  if (clocks_convert (clocks, &packet->time))
    trace->latest_ns = MAX (trace->latest_ns, packet->time.ns);
}

/* The name is the field @name_number, or else the first word of the command. */
static void
read_process (Trace *trace, Machine *machine, RdgWire process, guint32 name_number, guint32 command_number)
{
  gpointer pid = GINT_TO_POINTER ((gint32) rdg_wire_find (process, PID).value);
  RdgWireField name = { 0 };
  RdgWireField field;

  while (trace_next (trace, &process, &field))
    if (field.number == name_number || (field.number == command_number && !name.number))
      name = field;
  if (name.number)
    g_hash_table_insert (machine->process_names, pid, (gpointer) trace_get_text (trace, name));
}

static void
read_gpus (Trace *trace, Machine *machine, RdgWire info)
{
  RdgWireField field;

  g_array_set_size (machine->gpus, 0);
  while (trace_next (trace, &info, &field)) {
    RdgWireField gpu[N_GPU_FIELDS];

    if (field.number != INFO_GPU)
      continue;
    trace_split (trace, field.bytes, gpu, N_GPU_FIELDS);

    RdgDevice device = { trace_get_text (trace, gpu[gpu[GPU_NAME].number ? GPU_NAME : GPU_MODEL]),
                         trace_get_text (trace, gpu[GPU_VENDOR]) };
    g_array_append_val (machine->gpus, device);
  }
}

static void
read_payload (Trace *trace, const Packet *packet, RdgWireField payload)
{
  RdgWireField field;

  switch (payload.number) {
  case PACKET_RENDER_STAGE:
    events_read_render_stage (trace, packet, payload.bytes);
    break;
  case PACKET_TRACK_EVENT:
    events_read_track_event (trace, packet, payload.bytes);
    break;
  case PACKET_COUNTERS:
    counters_read_event (trace, packet, payload.bytes);
    break;
  case PACKET_GPU_INFO:
    read_gpus (trace, packet->machine, payload.bytes);
    break;
  case PACKET_TRACK:
    field = rdg_wire_find (payload.bytes, TRACK_PROCESS);
    read_process (trace, packet->machine, field.bytes, TRACK_PROCESS_NAME, TRACK_COMMAND);
    break;
  case PACKET_PROCESS_TREE:
    while (trace_next (trace, &payload.bytes, &field))
      if (field.number == TREE_PROCESS)
        read_process (trace, packet->machine, field.bytes, G_MAXUINT32, TREE_COMMAND);
    break;
  default:
    break;
  }
}

void
packets_read (Trace *trace, RdgWire message)
{
  Envelope envelope = open_envelope (trace, message);
  Packet packet = { ensure_machine (trace, envelope.machine) };

  packet.sequence = ensure_sequence (packet.machine, envelope.sequence);
  if (envelope.sequence)
    update_sequence (trace, &packet, &envelope, message);
  if (envelope.payload.number == PACKET_CLOCK_SNAPSHOT) {
    trace->is_malformed |=
        !clocks_add_snapshot (packet.machine->clocks, envelope.sequence, envelope.payload.bytes);
    return;
  }
  if ((envelope.flags & FLAG_NEEDS_STATE) && !packet.sequence->is_valid) {
    trace->n_dropped += envelope.payload.number == PACKET_RENDER_STAGE;
    return;
  }
  read_time (trace, &packet, &envelope);
  read_payload (trace, &packet, envelope.payload);
}
