#pragma once

#include "formula/vector.h"

/* One metric over all launches. Either array is absent until a value of its kind is set. */
typedef struct {
  double *numbers;
  const char **texts;
  guint numbers_length;
  guint texts_length;
  gboolean is_constant;
  double constant;
  const char *constant_text;
} Column;

/* These make room for at least @length launches, filled with nulls. */
double *column_reserve_numbers (Column *self, guint length);
const char **column_reserve_texts (Column *self, guint length);

/* Gives the arrays that exist exactly @length elements. */
void column_fit (Column *self, guint length);
void column_clear (Column *self);
gboolean column_is_empty (const Column *self);

/* @order gives the former index of each element. */
void column_reorder (Column *self, const guint *order, guint length);

/* Returns the values of @launches, or of the first @length launches if that is NULL. The column must be
 * fitted. */
Vector column_gather (const Column *self, const guint *launches, guint length);

static inline double
column_get_number (const Column *self, guint launch)
{
  return launch < self->numbers_length ? self->numbers[launch] : NAN;
}

static inline const char *
column_get_text (const Column *self, guint launch)
{
  return launch < self->texts_length ? self->texts[launch] : NULL;
}
