/* The copy and free functions of a boxed type that its owner keeps alive, as a profile does its metrics.
 * Language bindings then pass only the pointer around. */

#pragma once

#include <glib.h>

static inline gpointer
borrowed_copy (gpointer self)
{
  return self;
}

static inline void
borrowed_free (gpointer self)
{
}
