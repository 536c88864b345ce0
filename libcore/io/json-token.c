/* Numbers and texts from the values that a scanner finds. */

#include <math.h>
#include <string.h>

#include "io/rdg-json-scanner.h"

#define LONGEST_NUMBER 64
#define LARGEST_EXPONENT 40
/* Of a number that surely fits 64 bits, such as the nanoseconds since 1970. */
#define MOST_DIGITS 19

#define EACH_BYTE G_GUINT64_CONSTANT (0x0101010101010101)

/* Adds up neighbouring digits, then pairs, then fours. A time has sixteen digits or more. */
static inline gboolean
read_eight_digits (const char *at, guint64 *number)
{
  guint64 word = 0;

  memcpy (&word, at, sizeof word);
  word = GUINT64_FROM_LE (word) ^ '0' * EACH_BYTE;
  if ((word | (word + 6 * EACH_BYTE)) & 0xf0 * EACH_BYTE)
    return FALSE;
  word = (word * 10 + (word >> 8)) & G_GUINT64_CONSTANT (0x00ff00ff00ff00ff);
  word = (word * 100 + (word >> 16)) & G_GUINT64_CONSTANT (0x0000ffff0000ffff);
  *number = (word * 10000 + (word >> 32)) & G_MAXUINT32;
  return TRUE;
}

/* The usual case: digits, perhaps with a point and no more decimals than @scale, too few to overflow. */
static inline gboolean
read_plain_integer (RdgJsonToken value, guint scale, gint64 *integer)
{
  const char *end = value.text + value.length;
  const char *at = value.text;
  guint64 sum = 0;

  for (guint64 eight = 0; end - at >= 8 && read_eight_digits (at, &eight); at += 8)
    sum = 100000000 * sum + eight;
  for (; at < end && (guchar) (*at - '0') < 10; at++)
    sum = 10 * sum + (*at - '0');
  if (at == value.text || at - value.text + scale > MOST_DIGITS)
    return FALSE;
  at += at < end && *at == '.';
  for (; scale > 0; scale--)
    sum = 10 * sum + (at < end && (guchar) (*at - '0') < 10 ? *at++ - '0' : 0);
  if (at < end || sum > G_MAXINT64)
    return FALSE;
  *integer = (gint64) sum;
  return TRUE;
}

double
rdg_json_token_get_number (RdgJsonToken value)
{
  gint64 integer = 0;

  if (value.kind != 'w')
    return NAN;
  if (read_plain_integer (value, 0, &integer))
    return (double) integer;

  char *end = NULL;
  double number = g_ascii_strtod (value.text, &end);

  return end == value.text + value.length && isfinite (number) ? number : NAN;
}

/* A double would lose the last digits of a time since 1970. */
gboolean
rdg_json_token_get_integer (RdgJsonToken value, guint scale, gint64 *integer)
{
  if ((value.kind != 'w' && value.kind != '"') || value.length > LONGEST_NUMBER)
    return FALSE;
  if (read_plain_integer (value, scale, integer))
    return TRUE;

  const char *end = value.text + value.length;
  const char *first = value.text + (*value.text == '-');
  const char *point = first;
  const char *last = NULL;
  char *rest = NULL;

  while (g_ascii_isdigit (*point))
    point++;
  for (last = point + (*point == '.'); g_ascii_isdigit (*last);)
    last++;

  gint64 exponent = *last == 'e' || *last == 'E' ? g_ascii_strtoll (last + 1, &rest, 10) : 0;
  if (point == first || (rest ? rest : last) != end || exponent > LARGEST_EXPONENT ||
      exponent < -LARGEST_EXPONENT)
    return FALSE;

  gint64 sum = 0;
  const char *at = first;
  for (gint64 place = point - first + scale + exponent; place >= 0; place--) {
    at += *at == '.';

    int digit = at < last ? *at++ - '0' : 0;
    if (place == 0 ? __builtin_add_overflow (sum, digit >= 5, &sum)
                   : __builtin_mul_overflow (sum, 10, &sum) || __builtin_add_overflow (sum, digit, &sum))
      return FALSE;
  }
  *integer = first == value.text ? sum : -sum;
  return TRUE;
}

/* Reads \uXXXX, or returns -1. */
static int
read_code_unit (const char *at, const char *end)
{
  int unit = 0;

  if (end - at < 6 || at[0] != '\\' || at[1] != 'u')
    return -1;
  for (guint i = 2; i < 6; i++) {
    if (!g_ascii_isxdigit (at[i]))
      return -1;
    unit = unit * 16 + g_ascii_xdigit_value (at[i]);
  }
  return unit;
}

/* Returns how many bytes the escape takes. A stray backslash stays. */
static gsize
append_escape (const char *at, const char *end, GString *out)
{
  static const char letters[] = "\"\\/bfnrt";
  const char *letter = at + 1 < end && at[1] ? strchr (letters, at[1]) : NULL;
  int unit = read_code_unit (at, end);
  int second = unit >> 10 == 0xd800 >> 10 ? read_code_unit (at + 6, end) : -1;

  if (second >> 10 == 0xdc00 >> 10) {
    g_string_append_unichar (out, 0x10000 + ((unit & 0x3ff) << 10) + (second & 0x3ff));
    return 12;
  }
  if (unit >= 0) {
    g_string_append_unichar (out, unit && g_unichar_validate (unit) ? unit : 0xfffd);
    return 6;
  }
  g_string_append_c (out, letter ? "\"\\/\b\f\n\r\t"[letter - letters] : '\\');
  return letter ? 2 : 1;
}

static void
append_unescaped (const char *at, const char *end, GString *out)
{
  while (at < end) {
    const char *escape = memchr (at, '\\', end - at);

    g_string_append_len (out, at, (escape ? escape : end) - at);
    at = escape ? escape + append_escape (escape, end, out) : end;
  }
}

void
rdg_json_token_append_text (RdgJsonToken value, GString *out)
{
  gboolean is_quoted = FALSE;

  if (value.kind == '"') {
    append_unescaped (value.text, value.text + value.length, out);
    return;
  }
  for (gsize i = 0; i < value.length; i++) {
    char c = value.text[i];

    is_quoted ^= c == '"';
    if (is_quoted || !rdg_json_is_space (c))
      g_string_append_c (out, c);
    if (!is_quoted && c == ',')
      g_string_append_c (out, ' ');
  }
}
