/* What all of Intel's formats have in common: tasks, which are kernels or commands, named with their shape.
 */

#pragma once

/* A build outside the project's tree shares its translations. */
#ifndef GETTEXT_PACKAGE
#define GETTEXT_PACKAGE "ridgeline"
#endif

#include <glib/gi18n-lib.h>
#include <math.h>
#include <ridgeline.h>
#include <string.h>

#define LATEST_TIME (G_MAXINT64 / 2)

#define NO_BREAK_SPACE "\xc2\xa0"
/* The name of a row that somebody added under a table. */
#define SPREADSHEETS_TOTAL "Total"

typedef enum {
  PROPERTY_SIMD,
  PROPERTY_SLM,
  PROPERTY_PRIVATE,
  PROPERTY_SPILL,
  PROPERTY_REGISTERS,
  N_PROPERTIES
} Property;

/* One spelling of a name, such as "gemm[SIMD16 {56; 1; 1} {64; 8; 1}]". Unknown numbers are NaN. */
typedef struct {
  RdgSpanLabel label; /* its name lacks the shape */
  gint64 bytes;       /* of a copy or fill, or -1 */
  double tile;
  double outer[3]; /* work-groups, or for OpenCL work-items */
  double block[3];
  double properties[N_PROPERTIES];
  gboolean is_opencl;

  guint kernel;            /* RDG_NO_INDEX before its first launch */
  GArray *launches;        /* of guint */
  GArray *totals;          /* its rows of a timing summary */
  GPtrArray *measurements; /* its launches in a table of metrics */
} Task;

/* A task's time on a device. */
typedef struct {
  Task *task;
  gint64 start;
  gint64 duration;
  gint64 pid;
  gint64 stream;
  gint64 correlation;
  guint device;
  const char *engine; /* interned, or NULL */
} Activity;

typedef struct {
  RdgLoad *load;
  RdgProfile *profile;
  GHashTable *by_spelling; /* which is interned */
  GPtrArray *tasks;        /* in the file's order */
  GArray *activities;
  double n_commands; /* those that lie on no track */
  double commands_ns;
} Capture;

/* task.c */

Task *task_new (RdgProfile *profile, const char *spelling);
void task_free (Task *self);

static inline gboolean
task_is_kernel (const Task *self)
{
  return self->label.kind == RDG_SPAN_KERNEL;
}

/* capture.c */

/* Adds a profile to @load. @format is the trait, and @title its name for people. */
void capture_init (Capture *self, RdgLoad *load, const char *name, const char *format, const char *title);
void capture_clear (Capture *self);
Task *capture_ensure_task (Capture *self, const char *spelling);

/* Returns the task that has the name of @task without a shape, or NULL. */
Task *capture_find_bare_task (Capture *self, const Task *task);

guint capture_add_launch (Capture *self, Task *task, gint64 start, double duration);

/* Puts the activities on tracks, and makes launches of the kernels among them. */
gboolean capture_place_activities (Capture *self, GError **error);

/* Gives all launches their shapes and properties. */
gboolean capture_finish (Capture *self, GError **error);

/* A trace and a summary of one run agree in their launches' number and time, to the nanosecond. */
void capture_name_after_totals (Capture *self);

void warn_of_damaged_line (RdgProfile *profile, guint64 line);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Capture, capture_clear)

/* spellings.c */

char *dup_usual_spelling (const char *heading);

/* The formats */

gboolean chrome_load (RdgInput *input, RdgLoad *load, GError **error);
gboolean log_recognise (RdgInput *input);
gboolean log_load (RdgInput *input, RdgLoad *load, GError **error);
gboolean vtune_recognise (RdgInput *input);
gboolean vtune_load (RdgInput *input, RdgLoad *load, GError **error);
