/* Takes apart a number that was written in any locale, without deciding what an ambiguous mark means. */

#pragma once

#include <glib.h>

#define MAX_NUMBER_LENGTH 400
/* So many digits always fit a signed 64-bit integer. */
#define SAFE_DIGITS 18
#define GROUP_DIGITS 3

/* A number as it is written. Spaces and apostrophes between groups all count as the mark ' '. */
typedef struct {
  gboolean is_negative;
  char digits[MAX_NUMBER_LENGTH + 16];
  int n_digits;
  int n_whole; /* the digits before the decimal mark */
  int exponent;
  char decimal_mark;
  char group_mark;
  gboolean is_ambiguous; /* @decimal_mark may as well be a group mark */
} Numeral;

/* Returns whether all the text from @at to @end is a number. */
gboolean numeral_read (const char *at, const char *end, Numeral *numeral);

/* The first takes the digits from @first_digit on, without the sign. Both may overwrite the digits. */
double numeral_get_magnitude (Numeral *numeral, int first_digit);
double numeral_get_value (Numeral *numeral);

/* Reads a word for a missing or infinite number, such as "n/a". For any other text @number is NaN too. */
gboolean read_number_word (const char *text, gsize length, double *number);
