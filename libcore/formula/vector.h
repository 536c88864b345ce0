#pragma once

#include <glib.h>
#include <math.h>

/* One value per launch, or one for all of them. An element is a text, else a number, else null (NaN). */
typedef struct {
  guint length;       /* of the arrays */
  double *numbers;    /* NULL if all are @scalar */
  const char **texts; /* NULL if all are @text */
  double scalar;
  const char *text;
  gboolean is_owned; /* the arrays are to be freed, and may be overwritten */
} Vector;

static inline Vector
vector_scalar (double number)
{
  return (Vector){ .scalar = number };
}

static inline Vector
vector_borrow (Vector vector)
{
  vector.is_owned = FALSE;
  return vector;
}

static inline gboolean
vector_is_scalar (const Vector *self)
{
  return !self->numbers && !self->texts;
}

static inline gboolean
vector_may_have_text (const Vector *self)
{
  return self->texts || self->text;
}

static inline double
vector_get_number (const Vector *self, guint index)
{
  return self->numbers ? self->numbers[index] : self->scalar;
}

static inline const char *
vector_get_text (const Vector *self, guint index)
{
  return self->texts ? self->texts[index] : self->text;
}

static inline gboolean
vector_has_value (const Vector *self, guint index)
{
  return isfinite (vector_get_number (self, index)) || vector_get_text (self, index);
}

static inline void
vector_clear (Vector *self)
{
  if (self->is_owned) {
    g_free (self->numbers);
    g_free (self->texts);
  }
  *self = vector_scalar (NAN);
}
