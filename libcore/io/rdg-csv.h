/* The table reader behind every importer of CSV. It streams, and forgives what spreadsheets and shells do to
 * a file: another separator, a BOM, any line ends, lines above the header, empty rows, a repeated header,
 * spaces around values, and numbers in any locale.
 *
 *   g_autoptr (RdgCsv) csv = rdg_csv_open (input, RDG_CSV_NONE, G_MAXUINT64, is_header, NULL, NULL, error);
 *   int column = rdg_csv_find_column (csv, "Duration");
 *
 *   while (rdg_csv_next (csv))
 *     add (rdg_csv_get_number (csv, column));
 *   return rdg_csv_check (csv, error);
 *
 * The first error sticks and ends the rows, so only rdg_csv_check() needs testing. A column of -1, or one
 * that the row lacks, reads as empty.
 */

#pragma once

#include "io/rdg-input.h"

G_BEGIN_DECLS

#define RDG_TYPE_CSV (rdg_csv_get_type ())

#define RDG_CSV_NO_INTEGER G_MININT64

/**
 * RdgCsv:
 *
 * A position in a table, for one thread at a time.
 */
G_DECLARE_FINAL_TYPE (RdgCsv, rdg_csv, RDG, CSV, GObject)

/**
 * RdgCsvFlags:
 * @RDG_CSV_NONE: a row must have as many fields as the header, apart from empty ones at its end
 * @RDG_CSV_RAGGED: a row may have any number of fields
 * @RDG_CSV_PRINTED_NUMBERS: the writer quotes every field and never prints exactly three decimals, so in a
 * file that it wrote, a number such as 1,234 that nothing else settles is a whole one
 */
typedef enum {
  RDG_CSV_NONE = 0,
  RDG_CSV_RAGGED = 1 << 0,
  RDG_CSV_PRINTED_NUMBERS = 1 << 1,
} RdgCsvFlags;

/**
 * RdgCsvHeaderFunc:
 * @csv: has one line, split at one of the possible separators, as its header
 *
 * Returns: whether that is the header, going by rdg_csv_find_column() and rdg_csv_get_column_name()
 */
typedef gboolean (*RdgCsvHeaderFunc) (RdgCsv *csv, gpointer user_data);

/**
 * rdg_csv_open:
 * @header_limit: the header must end within this many bytes, which keeps a probe cheap
 * @is_header: (scope call): asked about each line in turn, until it accepts one
 *
 * Returns: (transfer full) (nullable): the table, before its first row. Without a header the error is
 * %RDG_ERROR_UNKNOWN_FORMAT. No error names the file.
 */
RdgCsv *rdg_csv_open (RdgInput *input, RdgCsvFlags flags, guint64 header_limit, RdgCsvHeaderFunc is_header,
                      gpointer user_data, GCancellable *cancellable, GError **error);

/**
 * rdg_csv_reopen:
 *
 * Returns: (transfer full): another reader of the same table, before its first row
 */
RdgCsv *rdg_csv_reopen (RdgCsv *self, GCancellable *cancellable);

/**
 * rdg_csv_count_lines:
 * @enough: where to stop counting
 *
 * Many times faster than reading the rows, of which there are at most as many. The position stays.
 *
 * Returns: how many lines that are not empty follow the header
 */
guint64 rdg_csv_count_lines (RdgCsv *self, guint64 enough);

guint rdg_csv_get_n_columns (RdgCsv *self);

/**
 * rdg_csv_get_column_name:
 *
 * Returns: the name in the header, as valid UTF-8, or "" beyond the last column
 */
const char *rdg_csv_get_column_name (RdgCsv *self, guint column);

/**
 * rdg_csv_find_column:
 *
 * Returns: the first column that rdg_csv_names_equal() takes for @name, or -1
 */
int rdg_csv_find_column (RdgCsv *self, const char *name);

/**
 * rdg_csv_names_equal:
 *
 * Returns: whether the names agree but for letter case, spaces, hyphens and underscores
 */
gboolean rdg_csv_names_equal (const char *a, const char *b);

/**
 * rdg_csv_next:
 *
 * Returns: whether there is another row; %FALSE after an error too
 */
gboolean rdg_csv_next (RdgCsv *self);

/**
 * rdg_csv_check:
 *
 * Returns: whether all went well so far; the error gives the line and the cause
 */
gboolean rdg_csv_check (RdgCsv *self, GError **error);

/**
 * rdg_csv_fail: (skip)
 *
 * Ends the reading with an error about the current row, unless there is one already.
 */
void rdg_csv_fail (RdgCsv *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/**
 * rdg_csv_get_damage:
 *
 * Returns: (nullable): after the last row, a warning that the file is or may be cut short
 */
const char *rdg_csv_get_damage (RdgCsv *self);

/**
 * rdg_csv_get_line:
 *
 * Returns: the line on which the current row begins, from 1
 */
guint64 rdg_csv_get_line (RdgCsv *self);

/**
 * rdg_csv_get_progress:
 *
 * Returns: how much of the input is read, from 0 to 1
 */
double rdg_csv_get_progress (RdgCsv *self);

/**
 * rdg_csv_get_n_fields:
 *
 * Returns: how many fields the current row has
 */
guint rdg_csv_get_n_fields (RdgCsv *self);

/**
 * rdg_csv_get_text:
 * @length: (out) (optional): in bytes
 *
 * Returns: the field without quotes or outer spaces, until the next row. It may not be valid UTF-8.
 */
const char *rdg_csv_get_text (RdgCsv *self, int column, gsize *length);

/**
 * rdg_csv_get_number:
 *
 * Reads 1234.5, 1.2345E+3, 1,234.5, 1.234,5 and 1 234,5 alike. What 1.234 means is settled by the file's
 * other numbers; where they do not settle it, that is an error, as is a field that is no number.
 *
 * Returns: the number, or NaN for an empty field, "n/a" and the like
 */
double rdg_csv_get_number (RdgCsv *self, int column);

/**
 * rdg_csv_get_numbers: (skip)
 *
 * Like rdg_csv_get_number() for each of @columns, but faster. They go to every @stride-th item of @numbers.
 */
void rdg_csv_get_numbers (RdgCsv *self, const int *columns, guint n_columns, double *numbers, gsize stride);

/**
 * rdg_csv_get_integer:
 * @fraction: (out) (optional): what follows the decimal mark; if this is %NULL, a fraction is an error
 *
 * Returns: like rdg_csv_get_number(), but exact in all 64 bits; %RDG_CSV_NO_INTEGER in place of NaN
 */
gint64 rdg_csv_get_integer (RdgCsv *self, int column, double *fraction);

/**
 * rdg_csv_parse_number:
 * @column: where @text comes from
 * @text: a field, or a part of one
 * @length: in bytes, or -1
 * @number: (out): as rdg_csv_get_number() returns it
 *
 * For fields that may hold text, or more than a number. An ambiguous number is still an error.
 *
 * Returns: %FALSE if @text is neither a number nor a word for a missing one
 */
gboolean rdg_csv_parse_number (RdgCsv *self, int column, const char *text, gssize length, double *number);

/**
 * rdg_csv_parse_printed_number:
 * @length: in bytes, or -1
 * @number: (out): as rdg_csv_get_number() returns it
 *
 * Like rdg_csv_parse_number(), for text outside a table from a writer that never prints exactly three
 * decimals.
 *
 * Returns: %FALSE if @text is neither a number nor a word for a missing one
 */
gboolean rdg_csv_parse_printed_number (const char *text, gssize length, double *number);

/**
 * rdg_csv_exempt_from_locale:
 * @name: of a column, or the first field of a row
 *
 * Says that these values, such as versions, look the same in any locale and so prove nothing about it.
 */
void rdg_csv_exempt_from_locale (RdgCsv *self, const char *name);

G_END_DECLS
