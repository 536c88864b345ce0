#include "model/column.h"

static guint
grow (guint capacity, guint length)
{
  return MAX (MAX (length, 1), capacity + capacity / 2);
}

static void
resize_numbers (Column *self, guint length)
{
  self->numbers = g_renew (double, self->numbers, length);
  for (guint i = self->numbers_length; i < length; i++)
    self->numbers[i] = NAN;
  self->numbers_length = length;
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
  if (self->numbers_length < length || !self->numbers)
    resize_numbers (self, grow (self->numbers_length, length));
  return self->numbers;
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
  *self = (Column){ 0 };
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
  column_clear (self);
  *self = (Column){ moved.numbers, moved.texts, moved.numbers ? length : 0, moved.texts ? length : 0 };
}

Vector
column_gather (const Column *self, const guint *launches, guint length)
{
  Vector vector = { length, self->numbers, self->texts, NAN };

  if (self->is_constant)
    return (Vector){ .scalar = self->constant, .text = self->constant_text };
  if (!launches)
    return vector;

  vector.is_owned = TRUE;
  if (self->numbers) {
    vector.numbers = g_new (double, MAX (length, 1));
    for (guint i = 0; i < length; i++)
      vector.numbers[i] = self->numbers[launches[i]];
  }
  if (self->texts) {
    vector.texts = g_new (const char *, MAX (length, 1));
    for (guint i = 0; i < length; i++)
      vector.texts[i] = self->texts[launches[i]];
  }
  return vector;
}
