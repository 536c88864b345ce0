/* Walks JSON text in place, without building anything:
 *
 *   RdgJsonScanner scanner = { text, text + length };
 *   RdgJsonToken key;
 *
 *   rdg_json_scanner_enter (&scanner, '{');
 *   while (rdg_json_scanner_next_member (&scanner, &key))
 *     use (key, rdg_json_scanner_read (&scanner));
 *
 * It forgives what profilers are known to write, which JSON libraries refuse: stray backslashes, raw control
 * bytes and bad UTF-8 in strings, bare inf and nan, absent values, trailing commas and, on request, stray
 * quotes.
 */

#pragma once

#include <glib.h>
#include <string.h>

G_BEGIN_DECLS

#ifndef __GI_SCANNER__

/* A value as it is written; a string without its quotes. It fits two registers, so a text must be under 4
 * GiB. */
typedef struct {
  const char *text;
  guint length;
  char kind; /* '"', '[', '{', 'w' for a number or other word, or 0 if there is none */
} RdgJsonToken;

typedef enum {
  RDG_JSON_FINE,
  RDG_JSON_SHORT, /* the text ends too early */
  RDG_JSON_WRONG,
  RDG_JSON_DEEP,
} RdgJsonFault;

/* A fault stops it where it is. The byte at @end must be readable, and end any bare word. */
typedef struct {
  const char *at;
  const char *end;
  gboolean has_stray_quotes; /* a quote ends a string only if what follows fits */
  gboolean has_forgiven;
  RdgJsonFault fault;
} RdgJsonScanner;

/* Returns the next byte that is not white space, without passing it. */
char rdg_json_scanner_peek (RdgJsonScanner *self);

/* Passes the bracket @opening. */
gboolean rdg_json_scanner_enter (RdgJsonScanner *self, char opening);

/* Passes the comma after an inner array or object that was entered and read to its end. */
void rdg_json_scanner_leave (RdgJsonScanner *self);

/* Moves to the next value of an object. After the last it passes the closing bracket and returns FALSE. */
gboolean rdg_json_scanner_next_member (RdgJsonScanner *self, RdgJsonToken *key);

/* The same for an array. */
gboolean rdg_json_scanner_next_item (RdgJsonScanner *self);

/* Passes a value, with all that it holds, and the comma after it. */
RdgJsonToken rdg_json_scanner_read (RdgJsonScanner *self);

/* Returns a scanner inside an array or object that @parent has read. It finds nothing if @value is not of
 * @kind. */
RdgJsonScanner rdg_json_scanner_open (const RdgJsonScanner *parent, RdgJsonToken value, char kind);

/* Returns NaN for what is not a finite number. */
double rdg_json_token_get_number (RdgJsonToken value);

/* Reads a number times ten to the power of @scale, rounded, digit for digit. It may be in quotes. */
gboolean rdg_json_token_get_integer (RdgJsonToken value, guint scale, gint64 *integer);

/* Appends a string with its escapes undone, or any other value on one line. */
void rdg_json_token_append_text (RdgJsonToken value, GString *out);

#define rdg_json_token_is(value, literal)                                                                    \
  ((value).length == sizeof (literal) - 1 && memcmp ((value).text, literal, sizeof (literal) - 1) == 0)

static inline gboolean
rdg_json_is_space (char c)
{
  return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

#endif

G_END_DECLS
