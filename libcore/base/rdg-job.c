#include "base/rdg-job-private.h"

#define WAIT_MICROSECONDS 8000

typedef struct {
  const RdgJob *job;
  GCancellable **slot;
  gpointer owner;
  gpointer data;
  GAsyncQueue *done;
  gint64 deadline;
} Run;

static GHashTable *held; /* for each owner that is held, the tasks that have ended meanwhile */

static void
run_free (gpointer data)
{
  Run *self = data;

  self->job->free (self->data);
  g_async_queue_unref (self->done);
  g_free (self);
}

static void
work (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Run *self = data;

  if (!g_cancellable_is_cancelled (cancellable))
    self->job->work (self->data, cancellable);
  g_async_queue_push (self->done, self);
  g_task_return_boolean (task, TRUE);
}

/* Cancelling also keeps the job from finishing twice. */
static void
finish (GObject *source, GAsyncResult *result, gpointer data)
{
  Run *self = data;
  GPtrArray *waiting = held ? g_hash_table_lookup (held, self->owner) : NULL;

  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;
  if (waiting) {
    g_ptr_array_add (waiting, g_object_ref (result));
    return;
  }
  rdg_job_cancel (self->slot);
  self->job->finish (self->owner, self->data);
}

/* It runs once all views have started their jobs, which thus work side by side, and before the next frame. */
static gboolean
wait_briefly (gpointer task)
{
  Run *self = g_task_get_task_data (task);

  if (!g_cancellable_is_cancelled (g_task_get_cancellable (task)) &&
      g_async_queue_timeout_pop (self->done, MAX (self->deadline - g_get_monotonic_time (), 0)))
    finish (NULL, task, self);
  return G_SOURCE_REMOVE;
}

void
rdg_job_start (const RdgJob *job, GCancellable **slot, gpointer owner, gpointer data)
{
  Run *self = g_memdup2 (
      &(Run) { job, slot, owner, data, g_async_queue_new (), g_get_monotonic_time () + WAIT_MICROSECONDS },
      sizeof (Run));

  rdg_job_cancel (slot);
  *slot = g_cancellable_new ();

  g_autoptr (GTask) task = g_task_new (NULL, *slot, finish, self);
  g_task_set_task_data (task, self, run_free);
  g_task_run_in_thread (task, work);
  g_idle_add_full (G_PRIORITY_HIGH, wait_briefly, g_object_ref (task), g_object_unref);
}

void
rdg_job_cancel (GCancellable **slot)
{
  g_cancellable_cancel (*slot);
  g_clear_object (slot);
}

void
rdg_job_hold (gpointer owner)
{
  if (!held)
    held = g_hash_table_new (NULL, NULL);
  if (!g_hash_table_contains (held, owner))
    g_hash_table_insert (held, owner, g_ptr_array_new_with_free_func (g_object_unref));
}

void
rdg_job_release (gpointer owner)
{
  g_autoptr (GPtrArray) waiting = NULL;

  if (held && g_hash_table_steal_extended (held, owner, NULL, (gpointer *) &waiting))
    for (guint i = 0; i < waiting->len; i++)
      finish (NULL, waiting->pdata[i], g_task_get_task_data (waiting->pdata[i]));
}
