#pragma once

#include <glib.h>
#include <sys/mman.h>

#define RDG_HUGE_PAGE_BYTES (2U << 20)

/* For a large block that is about to be filled from its start: a fault for each small page can take longer
 * than the filling. It is only advice, which the system may ignore. */
static inline void
rdg_prefer_huge_pages (gpointer block, gsize size)
{
  gsize gap = -GPOINTER_TO_SIZE (block) % RDG_HUGE_PAGE_BYTES;

  if (block && size >= gap + RDG_HUGE_PAGE_BYTES)
    madvise ((char *) block + gap, (size - gap) / RDG_HUGE_PAGE_BYTES * RDG_HUGE_PAGE_BYTES, MADV_HUGEPAGE);
}
