#include "capture.h"

#define PEAK_OPTION "dram-peak"

static const char *const property_ids[N_PROPERTIES] = { "warp_size", "shared_per_block_bytes",
                                                        "private_bytes", "spill_bytes",
                                                        "registers_per_thread" };

void
capture_init (Capture *self, RdgLoad *load, const char *name, const char *format, const char *title)
{
  *self = (Capture) { load, rdg_load_add_profile (load, name), g_hash_table_new (NULL, NULL),
                      g_ptr_array_new_with_free_func ((GDestroyNotify) task_free),
                      g_array_new (FALSE, FALSE, sizeof (Activity)) };
  rdg_profile_add_trait (self->profile, "format", format);
  rdg_profile_add_trait (self->profile, "vendor", "intel");
  rdg_profile_add_fact (self->profile, "format", _ ("Format"), title);
}

void
capture_clear (Capture *self)
{
  g_clear_pointer (&self->by_spelling, g_hash_table_unref);
  g_clear_pointer (&self->tasks, g_ptr_array_unref);
  g_clear_pointer (&self->activities, g_array_unref);
}

Task *
capture_ensure_task (Capture *self, const char *spelling)
{
  const char *interned = rdg_profile_intern (self->profile, spelling, -1);
  Task *task = g_hash_table_lookup (self->by_spelling, interned);

  if (task)
    return task;
  task = task_new (self->profile, spelling);
  g_hash_table_insert (self->by_spelling, (gpointer) interned, task);
  g_ptr_array_add (self->tasks, task);
  return task;
}

Task *
capture_find_bare_task (Capture *self, const Task *task)
{
  return g_hash_table_lookup (self->by_spelling, task->label.name);
}

guint
capture_add_launch (Capture *self, Task *task, gint64 start, double duration)
{
  if (!task->launches) {
    task->kernel = rdg_profile_add_kernel (self->profile, task->label.name, -1);
    task->launches = g_array_new (FALSE, FALSE, sizeof (guint));
  }

  guint launch = rdg_profile_add_launch (self->profile, task->kernel, start, duration);
  g_array_append_val (task->launches, launch);
  return launch;
}

static int
compare_starts (gconstpointer first, gconstpointer second)
{
  const Activity *a = first;
  const Activity *b = second;

  return (a->start > b->start) - (a->start < b->start);
}

static void
place_launch (Capture *self, const Activity *activity, RdgTrack *track)
{
  RdgProfile *profile = self->profile;
  guint launch = capture_add_launch (self, activity->task, activity->start, (double) activity->duration);

  rdg_profile_set_launch_device (profile, launch, activity->device);
  if (activity->pid != RDG_NO_ID)
    rdg_profile_set_launch_process (profile, launch, activity->pid, NULL);
  if (activity->stream != RDG_NO_ID)
    rdg_metric_set_number (rdg_profile_add_metric (profile, "stream", NULL), launch,
                           (double) activity->stream);
  if (activity->engine)
    rdg_metric_edit_texts (rdg_profile_add_metric (profile, "engine", NULL))[launch] = activity->engine;
  rdg_track_add_launch (track, launch, activity->correlation);
}

gboolean
capture_place_activities (Capture *self, GError **error)
{
  if (!rdg_check_launch_count (self->activities->len, error))
    return FALSE;
  g_array_sort (self->activities, compare_starts);
  for (guint i = 0; i < self->activities->len; i++) {
    const Activity *activity = &g_array_index (self->activities, Activity, i);
    const Task *task = activity->task;
    RdgTrackKind kind = task->label.kind == RDG_SPAN_WAIT ? RDG_TRACK_WAITS : RDG_TRACK_ACTIVITIES;
    RdgTrack *track =
        rdg_profile_add_track (self->profile, kind, activity->pid, activity->stream, activity->device);

    if (task_is_kernel (task))
      place_launch (self, activity, track);
    else
      rdg_track_add_span (track, activity->start, activity->start + activity->duration, &task->label,
                          activity->correlation, task->bytes);
  }
  if (self->activities->len > 0)
    rdg_profile_link_launches (self->profile, RDG_LINK_PLAIN);
  return TRUE;
}

static void
set_for_task (Capture *self, const Task *task, const char *id, double value)
{
  RdgMetric *metric = isnan (value) ? NULL : rdg_profile_add_metric (self->profile, id, NULL);

  for (guint i = 0; metric && i < task->launches->len; i++)
    rdg_metric_set_number (metric, g_array_index (task->launches, guint, i), value);
}

static void
describe_launches (Capture *self, const Task *task)
{
  static const char *const grid_ids[] = { "grid_x", "grid_y", "grid_z" };
  static const char *const block_ids[] = { "block_x", "block_y", "block_z" };
  const Task *bare = capture_find_bare_task (self, task);
  double global_size = 1;

  for (guint i = 0; i < 3; i++) {
    set_for_task (self, task, grid_ids[i],
                  task->is_opencl ? ceil (task->outer[i] / task->block[i]) : task->outer[i]);
    set_for_task (self, task, block_ids[i], task->block[i]);
    global_size *= task->outer[i];
  }
  set_for_task (self, task, "grid_threads", task->is_opencl ? global_size : NAN);
  set_for_task (self, task, "tile", task->tile);
  for (guint i = 0; i < N_PROPERTIES; i++)
    set_for_task (self, task, property_ids[i],
                  isnan (task->properties[i]) && bare ? bare->properties[i] : task->properties[i]);
}

/* No file tells how fast the device's memory is. */
static gboolean
take_stated_peak (Capture *self, GError **error)
{
  RdgOptions *options = rdg_load_get_options (self->load);
  const char *text = options ? rdg_options_get (options, PEAK_OPTION) : NULL;
  char *end = NULL;

  if (!text || !*text)
    return TRUE;

  double peak = g_ascii_strtod (text, &end);
  if (*end || !isfinite (peak) || peak <= 0)
    return rdg_fail (error, RDG_ERROR_USAGE, _ ("--dram-peak needs a number of GB/s above 0, not “%s”"),
                     text);
  rdg_metric_set_constant (rdg_profile_add_metric (self->profile, "stated_dram_peak", "byte/s"), 1e9 * peak,
                           NULL);
  return TRUE;
}

gboolean
capture_finish (Capture *self, GError **error)
{
  for (guint i = 0; i < self->tasks->len; i++)
    if (((Task *) self->tasks->pdata[i])->launches)
      describe_launches (self, self->tasks->pdata[i]);
  if (rdg_profile_get_n_devices (self->profile) == 0)
    rdg_profile_add_device (self->profile, 0, NULL, "intel", NULL);
  if (self->n_commands > 0) {
    g_autofree char *text =
        g_strdup_printf (_ ("%1$.0f, taking %2$.3f ms"), self->n_commands, self->commands_ns / 1e6);

    rdg_profile_add_fact (self->profile, "commands", _ ("Copies, fills and barriers"), text);
  }
  return take_stated_peak (self, error);
}

void
capture_name_after_totals (Capture *self)
{
  double calls = 0;
  double ns = 0;

  for (guint i = 0; i < rdg_profile_get_n_launches (self->profile); i++) {
    guint count = rdg_profile_get_launch_count (self->profile, i);

    calls += count;
    ns += round (count * rdg_profile_get_launch_duration (self->profile, i));
  }

  g_autofree char *name = g_strdup_printf ("%.0f:%.0f", calls, ns);
  if (calls > 0)
    rdg_load_name_capture (self->load, name);
}

void
warn_of_damaged_line (RdgProfile *profile, guint64 line)
{
  if (!rdg_profile_get_loss (profile))
    rdg_profile_warn_of_loss (profile, _ ("line %lu is damaged; it and any like it are left out"),
                              (gulong) line);
}
