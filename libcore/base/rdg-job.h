#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/**
 * RdgJob: (skip)
 * @work: runs in a worker, and touches nothing but its data
 * @finish: runs on the main thread, unless the job was cancelled
 * @free: frees the data, on any thread
 *
 * Work for the window that is usually quick but may not be.
 */
typedef struct {
  void (*work) (gpointer data, GCancellable *cancellable);
  void (*finish) (gpointer owner, gpointer data);
  GDestroyNotify free;

  /*< private >*/
  gpointer reserved[3];
} RdgJob;

/**
 * rdg_job_start: (skip)
 * @job: static
 * @slot: the owner's; the job that is in it is cancelled
 *
 * The job finishes from the main loop. That waits half a frame for it, so a quick one is in the next frame
 * and nothing flickers. If @owner is a hidden #RdgView, the job finishes only once that has been updated.
 */
void rdg_job_start (const RdgJob *job, GCancellable **slot, gpointer owner, gpointer data);

/**
 * rdg_job_cancel: (skip)
 * @slot: it is %NULL whenever no job runs
 *
 * An owner calls this before it goes.
 */
void rdg_job_cancel (GCancellable **slot);

G_END_DECLS
