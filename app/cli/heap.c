#include "heap.h"

#include <base/rdg-huge-pages.h>
#include <malloc.h>

/* More than a new heap has to spare, so such a block makes it grow, and lies at its end. */
#define FILLER_BYTES (256U << 10)

static __attribute__ ((used)) gpointer filler;

/* On a small file, the faults of the heap's first pages take a tenth of the run. One huge page holds all that
 * it needs, so the heap is filled, with a block that nothing touches, up to where such a page may begin. */
static void
go_on_in_huge_page (void)
{
  char *start = g_malloc (FILLER_BYTES);
  gsize gap = -GPOINTER_TO_SIZE (start) % RDG_HUGE_PAGE_BYTES;

  rdg_prefer_huge_pages (start + gap, RDG_HUGE_PAGE_BYTES);
  filler = g_realloc (start, gap);
}

void
tune_heap (void)
{
  /* Threads otherwise grow and shrink their heaps a few pages at a time. */
  mallopt (M_TOP_PAD, 2 * RDG_HUGE_PAGE_BYTES);
  mallopt (M_TRIM_THRESHOLD, 8 * RDG_HUGE_PAGE_BYTES);
  mallopt (M_MMAP_THRESHOLD, RDG_HUGE_PAGE_BYTES);
  go_on_in_huge_page ();
}
