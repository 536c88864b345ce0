#include "model/column.h"

#include <string.h>

static guint
grow (guint capacity, guint length)
{
  return MAX (MAX (length, 1), capacity + capacity / 2);
}

static inline gboolean
fits (double number, guint width)
{
  if (width == sizeof (double) || isnan (number))
    return TRUE;
  return !signbit (number) &&
         number < (width == 1   ? G_MAXUINT8
                   : width == 2 ? G_MAXUINT16
                                : G_MAXUINT32) &&
         number == (guint32) number;
}

static guint
find_width (double number)
{
  guint width = 1;

  while (!fits (number, width))
    width *= 2;
  return width;
}

static inline void
store (gpointer numbers, guint width, guint index, double number)
{
  guint32 code = width == sizeof (double) || isnan (number) ? 0 : (guint32) number + 1;

  if (width == sizeof (double))
    ((double *) numbers)[index] = number;
  else if (width == 4)
    ((guint32 *) numbers)[index] = code;
  else if (width == 2)
    ((guint16 *) numbers)[index] = code;
  else
    ((guint8 *) numbers)[index] = code;
}

static void
resize_numbers (Column *self, guint length)
{
  gsize n_kept = MIN (length, self->numbers_length);

  self->numbers = g_realloc_n (self->numbers, length, self->width);
  if (self->width < sizeof (double) && length > n_kept)
    memset ((char *) self->numbers + n_kept * self->width, 0, (length - n_kept) * self->width);
  for (gsize i = n_kept; self->width == sizeof (double) && i < length; i++)
    ((double *) self->numbers)[i] = NAN;
  self->numbers_length = length;
}

static void
reserve_numbers (Column *self, guint length, guint width)
{
  if (width > self->width) {
    g_autofree void *narrow = self->numbers;

    self->numbers = g_malloc_n (self->numbers_length, width);
    for (guint i = 0; i < self->numbers_length; i++)
      store (self->numbers, width, i, column_load (narrow, self->width, i));
    self->width = width;
  }
  if (self->numbers_length < length || !self->numbers)
    resize_numbers (self, grow (self->numbers_length, length));
}

static void
resize_texts (Column *self, guint length)
{
  self->texts = g_renew (const char *, self->texts, length);
  for (guint i = self->texts_length; i < length; i++)
    self->texts[i] = NULL;
  self->texts_length = length;
}

double *
column_reserve_numbers (Column *self, guint length)
{
  if (self->width < sizeof (double) || self->numbers_length < length || !self->numbers)
    reserve_numbers (self, length, sizeof (double));
  return self->numbers;
}

/* Inlined once for each constant @width. Returns how many numbers it stored before one did not fit. */
__attribute__ ((always_inline)) static inline guint
store_while_fitting (gpointer stored, guint width, const guint *launches, guint count, const double *numbers,
                     gsize stride)
{
  guint i = 0;

  for (; i < count && fits (numbers[i * stride], width); i++)
    store (stored, width, launches[i], numbers[i * stride]);
  return i;
}

void
column_set_numbers (Column *self, guint length, const guint *launches, guint count, const double *numbers,
                    gsize stride)
{
  if (self->numbers_length < length || !self->numbers)
    reserve_numbers (self, length, count ? find_width (*numbers) : 1);
  for (;;) {
    guint done = self->width == 1   ? store_while_fitting (self->numbers, 1, launches, count, numbers, stride)
                 : self->width == 2 ? store_while_fitting (self->numbers, 2, launches, count, numbers, stride)
                 : self->width == 4
                     ? store_while_fitting (self->numbers, 4, launches, count, numbers, stride)
                     : store_while_fitting (self->numbers, 8, launches, count, numbers, stride);
    if (done == count)
      return;
    launches += done;
    numbers += done * stride;
    count -= done;
    reserve_numbers (self, length, find_width (*numbers));
  }
}

void
column_set_number (Column *self, guint length, guint launch, double number)
{
  if (self->numbers && self->numbers_length >= length && fits (number, self->width))
    store (self->numbers, self->width, launch, number);
  else
    column_set_numbers (self, length, &launch, 1, &number, 1);
}

const char **
column_reserve_texts (Column *self, guint length)
{
  if (self->texts_length < length || !self->texts)
    resize_texts (self, grow (self->texts_length, length));
  return self->texts;
}

void
column_fit (Column *self, guint length)
{
  if (self->numbers && self->numbers_length != length)
    resize_numbers (self, length);
  if (self->texts && self->texts_length != length)
    resize_texts (self, length);
}

void
column_clear (Column *self)
{
  g_free (self->numbers);
  g_free (self->texts);
  *self = (Column) { 0 };
}

gboolean
column_is_empty (const Column *self)
{
  return !self->numbers && !self->texts && !self->is_constant;
}

void
column_reorder (Column *self, const guint *order, guint length)
{
  if (self->is_constant || column_is_empty (self))
    return;
  column_fit (self, length);

  Vector moved = column_gather (self, order, length);
  for (guint i = 0; moved.numbers && i < length; i++)
    store (self->numbers, self->width, i, moved.numbers[i]);
  if (moved.texts)
    memcpy (self->texts, moved.texts, length * sizeof *moved.texts);
  vector_clear (&moved);
}

Vector
column_gather (const Column *self, const guint *launches, guint length)
{
  Vector vector = { length, .scalar = NAN, .is_owned = TRUE };

  if (self->is_constant)
    return (Vector) { .scalar = self->constant, .text = self->constant_text };
  if (!launches && (!self->numbers || self->width == sizeof (double)))
    return (Vector) { length, self->numbers, self->texts, NAN };

  if (self->numbers) {
    vector.numbers = g_new (double, MAX (length, 1));
    for (guint i = 0; i < length; i++)
      vector.numbers[i] = column_load (self->numbers, self->width, launches ? launches[i] : i);
  }
  if (self->texts) {
    vector.texts = g_new (const char *, MAX (length, 1));
    for (guint i = 0; i < length; i++)
      vector.texts[i] = self->texts[launches ? launches[i] : i];
  }
  return vector;
}
