#include "io/numeral.h"

#include <math.h>
#include <string.h>

static char
take_mark (const char **at, const char *end)
{
  static const char *const spaces[] = { " ", "'", "\u00a0", "\u202f", "\u2009", "\u2019" };

  if (**at == '.' || **at == ',')
    return *(*at)++;
  for (guint i = 0; i < G_N_ELEMENTS (spaces); i++) {
    gsize length = strlen (spaces[i]);

    if ((gsize) (end - *at) >= length && memcmp (*at, spaces[i], length) == 0) {
      *at += length;
      return ' ';
    }
  }
  return '\0';
}

static gboolean
read_exponent (const char *at, const char *end, int *exponent)
{
  gboolean is_negative = at < end && *at == '-';

  at += is_negative || (at < end && *at == '+');
  if (at == end)
    return FALSE;
  for (; at < end && g_ascii_isdigit (*at); at++)
    *exponent = MIN (*exponent * 10 + (*at - '0'), 100000);
  *exponent = is_negative ? -*exponent : *exponent;
  return at == end;
}

/* @places has the number of digits before each mark. */
static gboolean
are_groups_regular (const Numeral *numeral, const char *marks, const int *places, int n_marks)
{
  if (places[0] == 0 || places[0] > GROUP_DIGITS || numeral->digits[0] == '0')
    return FALSE;
  for (int i = 0; i < n_marks; i++) {
    int size = (i + 1 < n_marks ? places[i + 1] : numeral->n_whole) - places[i];
    gboolean is_indian = size == 2 && marks[i] == ',' && i + 1 < n_marks;

    if (marks[i] != marks[0] || (size != GROUP_DIGITS && !is_indian))
      return FALSE;
  }
  return TRUE;
}

gboolean
numeral_read (const char *at, const char *end, Numeral *numeral)
{
  char marks[MAX_NUMBER_LENGTH];
  int places[MAX_NUMBER_LENGTH];
  int n_marks = 0;

  if (at == end || end - at > MAX_NUMBER_LENGTH)
    return FALSE;
  numeral->is_negative = *at == '-';
  numeral->n_digits = numeral->exponent = 0;
  numeral->decimal_mark = numeral->group_mark = '\0';
  numeral->is_ambiguous = FALSE;
  for (at += *at == '-' || *at == '+'; at < end && *at != 'e' && *at != 'E';) {
    if (g_ascii_isdigit (*at)) {
      numeral->digits[numeral->n_digits++] = *at++;
      continue;
    }
    places[n_marks] = numeral->n_digits;
    marks[n_marks] = take_mark (&at, end);
    if (!marks[n_marks++])
      return FALSE;
  }
  if (numeral->n_digits == 0 || (at < end && !read_exponent (at + 1, end, &numeral->exponent)))
    return FALSE;

  numeral->n_whole = numeral->n_digits;
  if (n_marks > 0 && marks[n_marks - 1] != ' ' && (n_marks == 1 || marks[n_marks - 1] != marks[0])) {
    numeral->is_ambiguous = n_marks == 1 && at == end && are_groups_regular (numeral, marks, places, 1);
    numeral->decimal_mark = marks[--n_marks];
    numeral->n_whole = places[n_marks];
  }
  if (n_marks == 0)
    return TRUE;
  numeral->group_mark = marks[0];
  return are_groups_regular (numeral, marks, places, n_marks);
}

double
numeral_get_magnitude (Numeral *numeral, int first_digit)
{
  static const double powers[] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                   1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22 };
  int count = numeral->n_digits;
  int scale = numeral->exponent + numeral->n_whole - count;
  guint64 mantissa = 0;

  for (; count > first_digit && numeral->digits[count - 1] == '0' && scale < 0; count--)
    scale++;
  if (count - first_digit <= SAFE_DIGITS && (guint) ABS (scale) < G_N_ELEMENTS (powers)) {
    for (int i = first_digit; i < count; i++)
      mantissa = mantissa * 10 + (numeral->digits[i] - '0');
    /* Both operands are exact, so the one rounding is the right one. */
    if (scale == 0 || mantissa >> DBL_MANT_DIG == 0)
      return scale < 0 ? (double) mantissa / powers[-scale] : (double) mantissa * powers[scale];
  }
  g_snprintf (numeral->digits + count, sizeof numeral->digits - count, "e%d", scale);
  return g_ascii_strtod (numeral->digits + first_digit, NULL);
}

gboolean
read_number_word (const char *text, gsize length, double *number)
{
  static const struct {
    const char *word;
    double number;
  } words[] = {
    { "", NAN },
    { "-", NAN },
    { "na", NAN },
    { "n/a", NAN },
    { "#n/a", NAN },
    { "nan", NAN },
    { "-nan", NAN },
    { "null", NAN },
    { "none", NAN },
    { "no data", NAN },
    { "inf", INFINITY },
    { "+inf", INFINITY },
    { "-inf", -INFINITY },
    { "infinity", INFINITY },
    { "-infinity", -INFINITY },
  };

  *number = NAN;
  for (guint i = 0; i < G_N_ELEMENTS (words); i++) {
    if (strlen (words[i].word) == length && g_ascii_strncasecmp (text, words[i].word, length) == 0) {
      *number = words[i].number;
      return TRUE;
    }
  }
  return FALSE;
}

double
numeral_get_value (Numeral *numeral)
{
  double magnitude = numeral_get_magnitude (numeral, 0);

  return numeral->is_negative ? -magnitude : magnitude;
}
