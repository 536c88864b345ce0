/* What happens on a GPU: kernels, copies, memsets, waits and allocations. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "trace.h"

#define DEVICE_TYPE_CPU 0

static Placement
begin_placement (Trace *trace, const Event *event)
{
  Source *source = processes_find_source (trace, &event->pid);

  return (Placement) { source, source->gpu->text ? RDG_NO_ID : source->gpu->pid, event->tid.number,
                       RDG_NO_ID };
}

static void
read_placement (Placement *self, RdgJsonToken key, RdgJsonToken value)
{
  if (rdg_json_token_is (key, "correlation"))
    self->correlation = read_id (value);
  else if (rdg_json_token_is (key, "device") || rdg_json_token_is (key, "inDevice"))
    self->device = read_id (value);
  else if (rdg_json_token_is (key, "stream"))
    self->stream = read_id (value);
  else if (rdg_json_token_is (key, "rank"))
    self->source->gpu->rank = read_id (value);
}

/* Names are long, so one that needs no change is looked up only once. */
static guint
find_kernel (Trace *trace, RdgJsonToken name)
{
  if (name.kind == '"' && !memchr (name.text, '\\', name.length))
    return rdg_profile_add_kernel (trace->profile, name.text, name.length);
  return rdg_profile_add_kernel (trace->profile, name.kind ? trace_intern (trace, name) : "", -1);
}

void
activities_add_kernel (Trace *trace, const Event *event, RdgSpanKind kind)
{
  Launch launch = { begin_placement (trace, event), RDG_NO_ID };
  gboolean is_timed = event->end != RDG_NO_TIME;
  guint index = rdg_profile_add_launch (trace->profile, find_kernel (trace, event->name), event->start,
                                        is_timed ? (double) (event->end - event->start) : NAN);

  trace->n_untimed += !is_timed;
  for (guint i = 0; i < event->n_arguments; i++) {
    RdgJsonToken key = event->arguments[i].key;
    RdgJsonToken value = event->arguments[i].value;

    read_placement (&launch.placement, key, value);
    if (rdg_json_token_is (key, "External id") || rdg_json_token_is (key, "external id"))
      launch.external_id = read_id (value);
    if (!rdg_json_token_is (key, "device") && !read_shape (key, value, &launch.shape))
      trace_set_argument (trace, index, key, value);
  }
  g_array_append_val (trace->launches, launch);
}

void
activities_add_other (Trace *trace, const Event *event, RdgSpanKind kind)
{
  Activity activity = { begin_placement (trace, event),
                        event->start,
                        event->end,
                        .bytes = -1,
                        .name = trace_intern (trace, event->name),
                        .kind = kind };

  for (guint i = 0; i < event->n_arguments; i++) {
    RdgJsonToken key = event->arguments[i].key;
    RdgJsonToken value = event->arguments[i].value;

    read_placement (&activity.placement, key, value);
    if (rdg_json_token_is (key, "bytes"))
      activity.bytes = read_id (value);
  }
  if (event->end != RDG_NO_TIME)
    g_array_append_val (trace->activities, activity);
  else
    trace->n_untimed += kind != RDG_SPAN_WAIT;
}

void
activities_add_allocation (Trace *trace, const Event *event)
{
  Allocation allocation = { processes_find (trace, &event->pid), RDG_NO_ID, event->start, NAN, NAN };
  gint64 type = DEVICE_TYPE_CPU;

  for (guint i = 0; i < event->n_arguments; i++) {
    RdgJsonToken key = event->arguments[i].key;
    RdgJsonToken value = event->arguments[i].value;

    if (rdg_json_token_is (key, "Device Type"))
      type = read_id (value);
    else if (rdg_json_token_is (key, "Device Id"))
      allocation.device = read_id (value);
    else if (rdg_json_token_is (key, "Total Allocated"))
      allocation.allocated = rdg_json_token_get_number (value);
    else if (rdg_json_token_is (key, "Total Reserved"))
      allocation.reserved = rdg_json_token_get_number (value);
  }
  if (type > DEVICE_TYPE_CPU && allocation.device >= 0 && event->start != RDG_NO_TIME)
    g_array_append_val (trace->allocations, allocation);
}

/* A copy is named like "Memcpy HtoD (Pageable -> Device)". */
static RdgSpanLabel
describe (const Activity *activity)
{
  static const struct {
    const char *word;
    RdgCopyDirection direction;
  } directions[] = {
    { "HtoD", RDG_COPY_TO_DEVICE },     { "DtoH", RDG_COPY_TO_HOST },
    { "DtoD", RDG_COPY_WITHIN_DEVICE }, { "PtoP", RDG_COPY_TO_PEER },
    { "HtoH", RDG_COPY_WITHIN_HOST },   { "HtoA", RDG_COPY_TO_DEVICE },
    { "AtoH", RDG_COPY_TO_HOST },       { "AtoA", RDG_COPY_WITHIN_DEVICE },
    { "AtoD", RDG_COPY_WITHIN_DEVICE }, { "DtoA", RDG_COPY_WITHIN_DEVICE },
    { "H2D", RDG_COPY_TO_DEVICE },      { "M2D", RDG_COPY_TO_DEVICE },
    { "D2H", RDG_COPY_TO_HOST },        { "D2M", RDG_COPY_TO_HOST },
    { "D2D", RDG_COPY_WITHIN_DEVICE },
  };
  RdgSpanLabel label = { activity->kind, activity->name };

  if (label.kind != RDG_SPAN_COPY || !label.name)
    return label;
  for (guint i = 0; i < G_N_ELEMENTS (directions) && !label.direction; i++)
    if (strstr (label.name, directions[i].word))
      label.direction = directions[i].direction;
  label.memory = strstr (label.name, "Pageable")  ? RDG_MEMORY_PAGEABLE
                 : strstr (label.name, "Pinned")  ? RDG_MEMORY_PINNED
                 : strstr (label.name, "Managed") ? RDG_MEMORY_MANAGED
                                                  : RDG_MEMORY_UNKNOWN;
  return label;
}

static void
add_memory_counters (Trace *trace)
{
  RdgTrack *allocated = NULL;
  RdgTrack *reserved = NULL;

  for (guint i = 0; i < trace->allocations->len; i++) {
    const Allocation *now = &g_array_index (trace->allocations, Allocation, i);

    if (i == 0 || now->device != now[-1].device || now->process != now[-1].process) {
      guint device = header_add_device (trace, now->device, &(Gpu) { 0 });

      allocated = rdg_profile_add_counter_track (trace->profile, _ ("Memory in use"), "byte",
                                                 now->process->pid, device);
      reserved = rdg_profile_add_counter_track (trace->profile, _ ("Memory reserved"), "byte",
                                                now->process->pid, device);
    }
    if (!isnan (now->allocated))
      rdg_track_add_sample (allocated, now->time, now->allocated);
    if (!isnan (now->reserved))
      rdg_track_add_sample (reserved, now->time, now->reserved);
  }
}

void
activities_fill_tracks (Trace *trace)
{
  guint device = 0;

  for (guint i = 0; i < trace->activities->len; i++) {
    const Activity *activity = &g_array_index (trace->activities, Activity, i);
    Placement at = activity->placement;
    RdgSpanLabel label = describe (activity);

    if (i == 0 || at.device != activity[-1].placement.device)
      device = header_add_device (trace, at.device, &(Gpu) { 0 });

    RdgTrack *track = rdg_profile_add_track (
        trace->profile, activity->kind == RDG_SPAN_WAIT ? RDG_TRACK_WAITS : RDG_TRACK_ACTIVITIES,
        at.source->owner ? at.source->owner->pid : RDG_NO_ID,
        at.stream < 0 || at.stream == G_MAXUINT32 ? RDG_NO_ID : at.stream, device);
    rdg_track_add_span (track, activity->start, activity->end, &label, at.correlation, activity->bytes);
  }
  add_memory_counters (trace);
}
