#pragma once

#include "io/rdg-input.h"

G_BEGIN_DECLS

#ifndef __GI_SCANNER__

/* The part of an input that a streaming reader has in memory. Start with { input }. */
typedef struct {
  RdgInput *input;
  guint64 offset; /* of the first byte */
  char *bytes;    /* followed by a NUL */
  gsize length;
  gsize capacity;

  /*< private >*/
  gpointer reserved[2];
} RdgInputWindow;

/* Makes the window hold @length bytes from @offset, or as many as the input has, and usually more. Returns
 * the byte at @offset, or NULL. Pointers from earlier calls may become invalid. */
const char *rdg_input_window_move (RdgInputWindow *self, guint64 offset, gsize length, GError **error);

/* Frees the bytes. The window only borrows its input, and can be moved again. */
void rdg_input_window_clear (RdgInputWindow *self);

static inline const char *
rdg_input_window_get_end (const RdgInputWindow *self)
{
  return self->bytes + self->length;
}

/* Whether the window reaches the end of the input. */
static inline gboolean
rdg_input_window_is_last (const RdgInputWindow *self)
{
  return self->offset + self->length >= rdg_input_get_size (self->input);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RdgInputWindow, rdg_input_window_clear)

#endif

G_END_DECLS
