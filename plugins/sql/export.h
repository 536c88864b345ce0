#pragma once

#include "writer.h"

/* Kernels are numbered by their place in rdg_subject_get_kernels(), and launches by their position. */
typedef struct {
  Writer *writer;
  RdgSubject *subject;
  RdgProfile *profile;
  RdgFormatter *formatter;
} Export;

gboolean run_export (RdgInvocation *invocation, GError **error);

/* Writes the file's own metrics, and for other programs those that are computed from them. */
void export_metrics (const Export *self);
