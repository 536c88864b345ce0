/* Walks JSON text in place, without building anything.
 *
 * It forgives what PyTorch is known to write, which JSON libraries refuse: stray backslashes, raw control
 * bytes and bad UTF-8 in strings, bare inf and nan, absent values, trailing commas and, on request, stray
 * quotes.
 */

#pragma once

#include <glib.h>
#include <string.h>

typedef enum {
  SCAN_FINE,
  SCAN_SHORT, /* the text ends too early */
  SCAN_WRONG,
  SCAN_DEEP,
} ScanFault;

/* A fault stops it where it is. The byte at @end must be readable, and end any bare word. */
typedef struct {
  const char *at;
  const char *end;
  gboolean has_stray_quotes; /* a quote ends a string only if what follows fits */
  gboolean has_forgiven;
  ScanFault fault;
} Scanner;

/* A value as it is written; a string without its quotes. */
typedef struct {
  const char *text;
  gsize length;
  char kind; /* '"', '[', '{', 'w' for a number or other word, or 0 if there is none */
} Value;

#define value_is(value, literal)                                                                             \
  ((value).length == sizeof (literal) - 1 && memcmp ((value).text, literal, sizeof (literal) - 1) == 0)

/* Returns the next byte that is not white space, without passing it. */
char scanner_peek (Scanner *self);

/* Passes the bracket @opening. */
gboolean scanner_enter (Scanner *self, char opening);

/* Inside an object or array, these move to the next value. After the last they pass the closing bracket and
 * return FALSE. */
gboolean scanner_next_member (Scanner *self, Value *key);
gboolean scanner_next_item (Scanner *self);

Value scanner_read (Scanner *self);

/* Returns a scanner inside an array or object that @parent has read. It finds nothing if @value is not of
 * @kind. */
Scanner scanner_open (const Scanner *parent, Value value, char kind);

/* Returns NaN for what is not a finite number. */
double value_get_number (Value value);

/* Reads a number times ten to the power of @scale, rounded, digit for digit. It may be in quotes. */
gboolean value_get_integer (Value value, guint scale, gint64 *integer);

/* Appends a string with its escapes undone, or any other value on one line. */
void value_append_text (Value value, GString *out);
