#include "scanner.h"

#include <base/rdg-limits.h>
#include <math.h>

#define ONES G_GUINT64_CONSTANT (0x0101010101010101)
#define HIGH_BITS (ONES * 0x80)
#define LONGEST_NUMBER 64
#define LARGEST_EXPONENT 40

static inline gboolean
is_space (char c)
{
  return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

static inline gboolean
is_word (char c)
{
  return g_ascii_isalnum (c) || c == '.' || c == '-' || c == '+';
}

static inline const char *
pass_spaces (const char *at, const char *end)
{
  while (at < end && is_space (*at))
    at++;
  return at;
}

static gboolean
stop (Scanner *self)
{
  if (!self->fault)
    self->fault = self->at >= self->end ? SCAN_SHORT : SCAN_WRONG;
  return FALSE;
}

static inline char
peek (Scanner *self)
{
  self->at = pass_spaces (self->at, self->end);
  return self->at < self->end ? *self->at : '\0';
}

char
scanner_peek (Scanner *self)
{
  return peek (self);
}

gboolean
scanner_enter (Scanner *self, char opening)
{
  if (peek (self) != opening)
    return stop (self);
  self->at++;
  return TRUE;
}

/* Finds the next quote, backslash, control byte or byte beyond ASCII, eight bytes a step. */
static inline const char *
pass_plain (const char *at, const char *end)
{
  for (guint64 word = 0; end - at >= 8; at += 8) {
    memcpy (&word, at, sizeof word);
    word = GUINT64_FROM_LE (word);

    guint64 marks =
        (((word ^ ONES * '"') - ONES) | ((word ^ ONES * '\\') - ONES) | (word - ONES * ' ') | word) &
        HIGH_BITS;
    if (marks)
      return at + __builtin_ctzll (marks) / 8;
  }
  while (at < end && *at != '"' && *at != '\\' && *at >= ' ' && *at <= '~')
    at++;
  return at;
}

/* Whether what follows a quote is what follows a string in a trace. */
static gboolean
fits_after_string (const char *at, const char *end)
{
  at = pass_spaces (at, end);

  const char *next = at < end ? pass_spaces (at + 1, end) : end;
  if (next == end)
    return TRUE;
  if (*at == ':')
    return *next != ':';
  if (*at == ',')
    return *next == '"';
  return (*at == '}' || *at == ']') && (*next == ',' || *next == '}' || *next == ']');
}

/* Returns how many bytes the escape or odd byte at @at takes. */
static gsize
pass_special (Scanner *self, const char *at)
{
  if (*at != '\\') {
    gunichar c = g_utf8_get_char_validated (at, self->end - at);
    gboolean is_valid = c >= ' ' && c < (gunichar) -2;

    self->has_forgiven |= !is_valid;
    return is_valid ? g_utf8_skip[(guchar) *at] : 1;
  }
  if (at + 1 < self->end && at[1] && strchr ("\"\\/bfnrtu", at[1]) &&
      !(at[1] == '"' && self->has_stray_quotes && fits_after_string (at + 2, self->end)))
    return 2;
  self->has_forgiven = TRUE;
  return 1;
}

static inline Value
read_string (Scanner *self)
{
  const char *first = self->at + 1;
  const char *at = first;

  while ((at = pass_plain (at, self->end)) < self->end) {
    if (G_UNLIKELY (*at != '"')) {
      at += pass_special (self, at);
    } else if (G_UNLIKELY (self->has_stray_quotes) && !fits_after_string (at + 1, self->end)) {
      at++;
    } else {
      self->at = at + 1;
      return (Value){ first, at - first, '"' };
    }
  }
  self->at = self->end;
  stop (self);
  return (Value){ 0 };
}

/* Commas are passed with the value before them, so that nothing need be remembered between calls. */
static inline void
pass_comma (Scanner *self)
{
  char next = peek (self);

  if (next == ',')
    self->at++;
  else if (next != '}' && next != ']')
    stop (self);
}

static inline gboolean
has_more (Scanner *self, char closing)
{
  if (self->fault)
    return FALSE;
  if (peek (self) != closing)
    return self->at < self->end || stop (self);
  self->at++;
  return FALSE;
}

static inline gboolean
next_member (Scanner *self, Value *key)
{
  if (!has_more (self, '}'))
    return FALSE;
  if (*self->at != '"')
    return stop (self);
  *key = read_string (self);
  if (peek (self) != ':')
    return stop (self);
  self->at++;
  return TRUE;
}

gboolean
scanner_next_member (Scanner *self, Value *key)
{
  return next_member (self, key);
}

gboolean
scanner_next_item (Scanner *self)
{
  return has_more (self, ']');
}

static Value read_container (Scanner *self, guint depth);

static inline Value
read_value (Scanner *self, guint depth)
{
  char first = peek (self);
  Value value = { self->at };

  if (first == '"') {
    value = read_string (self);
  } else if (is_word (first)) {
    const char *at = self->at;

    while (is_word (*at))
      at++;
    value = (Value){ self->at, at - self->at, 'w' };
    self->at = at;
  } else if (first == '[' || first == '{') {
    value = read_container (self, depth + 1);
  } else if (first == ',') {
    self->has_forgiven = TRUE;
  } else {
    stop (self);
  }
  if (!self->fault)
    pass_comma (self);
  return value;
}

static Value
read_container (Scanner *self, guint depth)
{
  const char *first = self->at++;
  Value key;

  if (depth > RDG_MAX_JSON_DEPTH)
    self->fault = SCAN_DEEP;
  while (*first == '{' ? next_member (self, &key) : has_more (self, ']'))
    read_value (self, depth);
  return (Value){ first, self->at - first, *first };
}

Value
scanner_read (Scanner *self)
{
  return read_value (self, 0);
}

Scanner
scanner_open (const Scanner *parent, Value value, char kind)
{
  if (value.kind != kind)
    return (Scanner){ .fault = SCAN_WRONG };
  return (Scanner){ value.text + 1, value.text + value.length, parent->has_stray_quotes };
}

double
value_get_number (Value value)
{
  char *end = NULL;
  double number = value.kind == 'w' ? g_ascii_strtod (value.text, &end) : NAN;

  return end == value.text + value.length && isfinite (number) ? number : NAN;
}

/* A double would lose the last digits of a time since 1970. */
gboolean
value_get_integer (Value value, guint scale, gint64 *integer)
{
  if ((value.kind != 'w' && value.kind != '"') || value.length > LONGEST_NUMBER)
    return FALSE;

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

void
value_append_text (Value value, GString *out)
{
  gboolean is_quoted = FALSE;

  for (gsize i = 0; i < value.length;) {
    char c = value.text[i];

    if (value.kind == '"' && c == '\\') {
      i += append_escape (value.text + i, value.text + value.length, out);
      continue;
    }
    is_quoted ^= c == '"';
    if (value.kind == '"' || is_quoted || !is_space (c))
      g_string_append_c (out, c);
    if (value.kind != '"' && !is_quoted && c == ',')
      g_string_append_c (out, ' ');
    i++;
  }
}
