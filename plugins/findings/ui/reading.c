#include "reading.h"

#include <findings/rdg-advice.h>

typedef struct {
  RdgRegistry *registry;
  RdgSubject *subject;
  RdgSubject *baseline;
  RdgPairing *pairing;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  g_object_unref (request->registry);
  g_object_unref (request->subject);
  g_clear_object (&request->baseline);
  g_clear_object (&request->pairing);
  g_free (request);
}

static Reading *
reading_new (GPtrArray *reviews)
{
  Reading *self = g_new0 (Reading, 1);

  self->reviews = reviews;
  self->lines = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  return self;
}

void
reading_free (Reading *self)
{
  g_hash_table_unref (self->lines);
  g_ptr_array_unref (self->reviews);
  g_clear_pointer (&self->vendor_advice, g_ptr_array_unref);
  g_free (self);
}

GArray *
reading_get_lines (const Reading *self, RdgFinding *finding)
{
  return g_hash_table_lookup (self->lines, finding);
}

static void
add_lines (Reading *self, const Review *review, guint n_remarks)
{
  for (guint i = 0; i < MIN (n_remarks, review->remarks->len); i++) {
    const Remark *remark = &g_array_index (review->remarks, Remark, i);

    if (remark->status != STATUS_MENDED)
      g_hash_table_insert (self->lines, remark->finding,
                           rdg_finding_list_lines (remark->finding, review->subject));
  }
}

static void
read_selection (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  Reading *reading = reading_new (g_ptr_array_new_with_free_func ((GDestroyNotify) review_free));
  Review *review = review_new (request->registry, request->subject, request->baseline);

  g_ptr_array_add (reading->reviews, review);
  add_lines (reading, review, G_MAXUINT);
  reading->vendor_advice = rdg_subject_list_stored_advice (request->subject);
  g_task_return_pointer (task, reading, (GDestroyNotify) reading_free);
}

static void
read_ranking (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  GPtrArray *reviews = review_all (request->registry, request->subject, request->pairing, cancellable);

  if (!reviews) {
    g_task_return_error_if_cancelled (task);
    return;
  }

  Reading *reading = reading_new (reviews);
  for (guint i = 0; i < MIN (reviews->len, MAX_RANKED) && !g_cancellable_is_cancelled (cancellable); i++)
    add_lines (reading, reviews->pdata[i], 1);
  g_task_return_pointer (task, reading, (GDestroyNotify) reading_free);
}

static void
start (GTask *task, RdgBus *bus, RdgSubject *subject, GTaskThreadFunc read)
{
  Request *request = g_new0 (Request, 1);
  /* This loads the analyzers' modules, which is a job for the main thread. */
  g_autoptr (GPtrArray) known G_GNUC_UNUSED = rdg_subject_peek_findings (subject, rdg_bus_get_registry (bus));
  RdgPairing *pairing = rdg_bus_get_pairing (bus);

  g_set_object (&request->registry, rdg_bus_get_registry (bus));
  g_set_object (&request->subject, subject);
  g_set_object (&request->baseline, rdg_bus_get_baseline (bus));
  if (pairing && !rdg_pairing_get_group_by (pairing))
    request->pairing = g_object_ref (pairing);
  g_task_set_task_data (task, request, request_free);
  g_task_run_in_thread (task, read);
}

void
read_selection_async (gpointer source, RdgBus *bus, GCancellable *cancellable, GAsyncReadyCallback done)
{
  g_autoptr (GTask) task = g_task_new (source, cancellable, done, NULL);

  start (task, bus, rdg_bus_get_selection (bus), read_selection);
}

void
read_ranking_async (gpointer source, RdgBus *bus, GCancellable *cancellable, GAsyncReadyCallback done)
{
  g_autoptr (GTask) task = g_task_new (source, cancellable, done, NULL);

  start (task, bus, rdg_bus_get_scope (bus), read_ranking);
}
