/* All that the view needs from the file, gathered in a worker. */

#pragma once

#include <bus/rdg-bus.h>

#include "../review.h"

/* The ranking has a row for at most this many kernels. */
#define MAX_RANKED 60

typedef struct {
  GPtrArray *reviews;       /* of the selection, or of all kernels by their gain */
  GHashTable *lines;        /* a finding that is shown to its array of RdgFindingLine */
  GPtrArray *vendor_advice; /* on the selection */
} Reading;

void reading_free (Reading *self);

/* Returns NULL if none were read. */
GArray *reading_get_lines (const Reading *self, RdgFinding *finding);

/* Each reads what @bus holds now. The result is a GTask whose pointer is a Reading. */
void read_selection_async (gpointer source, RdgBus *bus, GCancellable *cancellable, GAsyncReadyCallback done);
void read_ranking_async (gpointer source, RdgBus *bus, GCancellable *cancellable, GAsyncReadyCallback done);
