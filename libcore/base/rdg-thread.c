#include "base/rdg-thread.h"

#include <sched.h>

typedef struct {
  GThreadFunc func;
  gpointer data;
  int callers_core;
} Start;

/* Linux may leave a new thread on its maker's core for milliseconds, while another core idles. */
static gpointer
move_and_run (gpointer data)
{
  Start start = *(Start *) data;
  cpu_set_t allowed;

  g_free (data);
  if (sched_getcpu () == start.callers_core && sched_getaffinity (0, sizeof allowed, &allowed) == 0) {
    cpu_set_t others = allowed;

    CPU_CLR (start.callers_core, &others);
    if (sched_setaffinity (0, sizeof others, &others) == 0)
      sched_setaffinity (0, sizeof allowed, &allowed);
  }
  return start.func (start.data);
}

GThread *
rdg_thread_start (const char *name, GThreadFunc func, gpointer data)
{
  Start *start = g_memdup2 (&(Start) { func, data, sched_getcpu () }, sizeof *start);
  GThread *thread = g_thread_try_new (name, move_and_run, start, NULL);

  if (!thread)
    g_free (start);
  /* It must run once to move. */
  sched_yield ();
  return thread;
}
