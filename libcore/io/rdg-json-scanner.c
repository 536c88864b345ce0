#include "io/rdg-json-scanner.h"

#include "base/rdg-limits.h"
#include "io/rdg-json-members.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* With these inlined, a local copy of the scanner stays in registers. */
#define INLINE static inline __attribute__ ((always_inline))

/* The compiler turns these into the processor's vector instructions. */
typedef signed char Bytes __attribute__ ((vector_size (16)));
typedef guint64 Words __attribute__ ((vector_size (16)));

static const gboolean word_bytes[256] = {
  ['0' ... '9'] = TRUE, ['a' ... 'z'] = TRUE, ['A' ... 'Z'] = TRUE, ['.'] = TRUE, ['-'] = TRUE, ['+'] = TRUE,
};

INLINE gboolean
is_word (char c)
{
  return word_bytes[(guchar) c];
}

INLINE const char *
pass_spaces (const char *at, const char *end)
{
  if (end - at > 1 && *at == ' ' && (guchar) at[1] > ' ')
    return at + 1;
  while (at < end && (guchar) *at <= ' ' && rdg_json_is_space (*at))
    at++;
  return at;
}

INLINE gboolean
stop (RdgJsonScanner *self)
{
  if (!self->fault)
    self->fault = self->at >= self->end ? RDG_JSON_SHORT : RDG_JSON_WRONG;
  return FALSE;
}

INLINE char
peek (RdgJsonScanner *self)
{
  self->at = pass_spaces (self->at, self->end);
  return self->at < self->end ? *self->at : '\0';
}

char
rdg_json_scanner_peek (RdgJsonScanner *self)
{
  return peek (self);
}

gboolean
rdg_json_scanner_enter (RdgJsonScanner *self, char opening)
{
  if (peek (self) != opening)
    return stop (self);
  self->at++;
  return TRUE;
}

/* Finds the next quote, backslash, control byte or byte beyond ASCII, sixteen bytes a step. */
INLINE const char *
pass_plain (const char *at, const char *end)
{
  for (Bytes bytes; end - at >= (gssize) sizeof bytes; at += sizeof bytes) {
    memcpy (&bytes, at, sizeof bytes);

    Bytes marks = (bytes == '"') | (bytes == '\\') | (bytes < ' ');
#ifdef __SSE2__
    guint mask = _mm_movemask_epi8 ((__m128i) marks);
    if (mask)
      return at + __builtin_ctz (mask);
#else
    for (guint i = 0; i < 2; i++)
      if (((Words) marks)[i])
        return at + 8 * i + __builtin_ctzll (GUINT64_FROM_LE (((Words) marks)[i])) / 8;
#endif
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
pass_special (RdgJsonScanner *self, const char *at)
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

INLINE RdgJsonToken
read_string (RdgJsonScanner *self)
{
  const char *first = self->at + 1;
  const char *at = first;

  while ((at = pass_plain (at, self->end)) < self->end) {
    if (G_UNLIKELY (*at != '"')) {
      RdgJsonScanner copy = *self;

      at += pass_special (&copy, at);
      self->has_forgiven = copy.has_forgiven;
    } else if (G_UNLIKELY (self->has_stray_quotes) && !fits_after_string (at + 1, self->end)) {
      at++;
    } else {
      self->at = at + 1;
      return (RdgJsonToken) { first, at - first, '"' };
    }
  }
  self->at = self->end;
  stop (self);
  return (RdgJsonToken) { 0 };
}

/* Commas are passed with the value before them, so that nothing need be remembered between calls. */
INLINE void
pass_comma (RdgJsonScanner *self)
{
  char next = self->at < self->end && *self->at == ',' ? ',' : peek (self);

  if (next == ',')
    self->at++;
  else if (next != '}' && next != ']')
    stop (self);
}

void
rdg_json_scanner_leave (RdgJsonScanner *self)
{
  if (!self->fault)
    pass_comma (self);
}

INLINE gboolean
has_more (RdgJsonScanner *self, char closing)
{
  if (self->fault)
    return FALSE;
  if (peek (self) != closing)
    return self->at < self->end || stop (self);
  self->at++;
  return FALSE;
}

INLINE gboolean
next_member (RdgJsonScanner *self, RdgJsonToken *key)
{
  if (!has_more (self, '}'))
    return FALSE;
  if (*self->at != '"')
    return stop (self);
  *key = read_string (self);
  if ((self->at == self->end || *self->at != ':') && peek (self) != ':')
    return stop (self);
  self->at++;
  return TRUE;
}

gboolean
rdg_json_scanner_next_member (RdgJsonScanner *self, RdgJsonToken *key)
{
  return next_member (self, key);
}

gboolean
rdg_json_scanner_next_item (RdgJsonScanner *self)
{
  return has_more (self, ']');
}

static void pass_container (RdgJsonScanner *outer, guint depth);

INLINE RdgJsonToken
read_value (RdgJsonScanner *self, guint depth)
{
  char first = peek (self);
  RdgJsonToken value = { self->at };

  if (first == '"') {
    value = read_string (self);
  } else if (is_word (first)) {
    while (is_word (*self->at))
      self->at++;
    value = (RdgJsonToken) { value.text, self->at - value.text, 'w' };
  } else if (first == '[' || first == '{') {
    RdgJsonScanner copy = *self;

    pass_container (&copy, depth + 1);
    *self = copy;
    value = (RdgJsonToken) { value.text, self->at - value.text, first };
  } else if (first == ',') {
    self->has_forgiven = TRUE;
  } else {
    stop (self);
  }
  if (!self->fault)
    pass_comma (self);
  return value;
}

static void
pass_container (RdgJsonScanner *outer, guint depth)
{
  RdgJsonScanner self = *outer;
  gboolean is_object = *self.at++ == '{';
  RdgJsonToken key;

  if (depth > RDG_MAX_JSON_DEPTH)
    self.fault = RDG_JSON_DEEP;
  while (is_object ? next_member (&self, &key) : has_more (&self, ']'))
    read_value (&self, depth);
  *outer = self;
}

RdgJsonToken
rdg_json_scanner_read (RdgJsonScanner *self)
{
  return read_value (self, 0);
}

guint
rdg_json_scanner_read_members (RdgJsonScanner *self, RdgJsonMember *members, guint room,
                               gboolean *is_at_object)
{
  RdgJsonScanner local = *self;
  guint count = 0;

  *is_at_object = FALSE;
  for (; count < room && next_member (&local, &members[count].key); count++) {
    if (peek (&local) == '{') {
      *is_at_object = TRUE;
      break;
    }
    members[count].value = read_value (&local, 0);
  }
  *self = local;
  return count;
}

RdgJsonScanner
rdg_json_scanner_open (const RdgJsonScanner *parent, RdgJsonToken value, char kind)
{
  if (value.kind != kind)
    return (RdgJsonScanner) { .fault = RDG_JSON_WRONG };
  return (RdgJsonScanner) { value.text + 1, value.text + value.length, parent->has_stray_quotes };
}
