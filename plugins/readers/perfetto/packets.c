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
  N_GPU_FIELDS = GPU_MODEL + 1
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
  /* Member by member it stays in registers. Copying it whole takes twice as long. */
  while (trace_next (trace, &message, &field))
    if (field.number < n_fields)
      fields[field.number] =
          (RdgWireField) { field.number, field.type, field.value, { field.bytes.at, field.bytes.end } };
}

const char *
trace_get_text (Trace *trace, RdgWireField field)
{
  if (!field.number)
    return NULL;
  return rdg_profile_intern (trace->profile, (const char *) field.bytes.at,
                             rdg_wire_get_length (field.bytes));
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

  trace->has_lost_packets |= envelope->follows_loss && sequence->is_valid;
  if (envelope->flags & FLAG_CLEARED) {
    g_hash_table_remove_all (sequence->entries);
    sequence->default_clock = 0;
    sequence->is_valid = TRUE;
  } else if (envelope->follows_loss) {
    sequence->is_valid = FALSE;
  }
  if (envelope->defaults.number)
    sequence->default_clock = rdg_wire_find (envelope->defaults.bytes, PACKET_CLOCK).value;
  while (envelope->has_interned && sequence->is_valid && rdg_wire_next (&message, &field))
    if (field.number == PACKET_INTERNED)
      packet_add_entries (trace, packet, field.bytes);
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

  if (trace->wanted == WANTED_CALLS && payload.number != PACKET_TRACK_EVENT && payload.number != PACKET_TRACK)
    return;
  switch (payload.number) {
  case PACKET_RENDER_STAGE:
    events_read_render_stage (trace, packet, payload.bytes);
    break;
  case PACKET_TRACK_EVENT:
    track_events_read (trace, packet, payload.bytes);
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
    descriptors_read (trace, packet->machine, payload.bytes);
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
  Packet packet = { machines_ensure (trace, envelope.machine) };

  packet.sequence = machine_ensure_sequence (packet.machine, envelope.sequence);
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
