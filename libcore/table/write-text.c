/* The formats for people. A first pass measures the columns and a second prints them. */

#include <string.h>

#include "base/rdg-text.h"
#include "table/table-private.h"

#define LONGEST_LAST_RULE 60
#define GAP 2
#define NARROWEST_TEXT 12
/* Optional columns go before names are cut shorter than this. */
#define COMFORTABLE_TEXT 44

typedef struct {
  guint index;
  RdgTableColumnFlags flags;
  guint width;
  gboolean has_values;
  gboolean has_text;
} Shown;

static char *
dup_printable (const char *text)
{
  GString *out = g_string_new (NULL);

  rdg_text_append_printable (out, text);
  return g_string_free (out, FALSE);
}

char *
rdg_table_dup_cell_text (RdgTable *self, guint column, const RdgValue *cell, RdgFormatter *formatter)
{
  if (cell->kind == RDG_VALUE_NUMBER && (rdg_table_get_column_flags (self, column) & RDG_TABLE_COLUMN_CHANGE))
    return g_strcmp0 (cell->unit, "%") == 0 ? rdg_format_percent_change (cell->number)
                                            : rdg_formatter_dup_change (formatter, cell->number, cell->unit);
  return rdg_formatter_dup_value (formatter, cell);
}

/* Here and below, no @cells stands for the row of titles. */
static char *
dup_cell (RdgTable *table, RdgFormatter *formatter, const RdgValue *cells, guint column)
{
  g_autofree char *text =
      cells ? rdg_table_dup_cell_text (table, column, &cells[column], formatter)
            : rdg_formatter_dup_text (formatter, rdg_table_get_column_title (table, column));

  return dup_printable (text);
}

static void
measure_row (GArray *columns, RdgTable *table, RdgFormatter *formatter, const RdgValue *cells)
{
  for (guint i = 0; i < columns->len; i++) {
    Shown *column = &g_array_index (columns, Shown, i);
    g_autofree char *text = dup_cell (table, formatter, cells, column->index);
    guint width = rdg_text_get_width (text);

    column->width = MAX (column->width, width);
    column->has_values |= cells && cells[column->index].kind != RDG_VALUE_MISSING && width > 0;
    column->has_text |=
        cells && cells[column->index].kind == RDG_VALUE_TEXT && !(column->flags & RDG_TABLE_COLUMN_FIGURES);
  }
}

static GArray *
measure (RdgTable *table, RdgFormatter *formatter)
{
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (Shown));
  g_autoptr (RdgTableCursor) cursor = rdg_table_cursor_new (table);

  for (guint i = 0; i < rdg_table_get_n_columns (table); i++) {
    Shown column = { i, rdg_table_get_column_flags (table, i) };

    if (!(column.flags & RDG_TABLE_COLUMN_DETAIL))
      g_array_append_val (columns, column);
  }
  measure_row (columns, table, formatter, NULL);
  for (const RdgValue *cells; (cells = rdg_table_cursor_next (cursor));)
    measure_row (columns, table, formatter, cells);

  for (guint i = columns->len; i-- > 0;)
    if ((g_array_index (columns, Shown, i).flags & RDG_TABLE_COLUMN_OPTIONAL) &&
        !g_array_index (columns, Shown, i).has_values)
      g_array_remove_index (columns, i);
  return columns;
}

/* Returns the width of the table if no text were wider than @cap. */
static guint64
sum_widths (GArray *columns, guint cap)
{
  guint64 sum = 0;

  for (guint i = 0; i < columns->len; i++) {
    const Shown *column = &g_array_index (columns, Shown, i);

    sum += (column->has_text ? MIN (column->width, cap) : column->width) + (i ? GAP : 0);
  }
  return sum;
}

static void
fit (GArray *columns, guint width)
{
  guint cap = width;

  for (guint i = columns->len; i-- > 0 && sum_widths (columns, MIN (COMFORTABLE_TEXT, width / 3)) > width;)
    if (g_array_index (columns, Shown, i).flags & RDG_TABLE_COLUMN_OPTIONAL)
      g_array_remove_index (columns, i);
  while (cap > NARROWEST_TEXT && sum_widths (columns, cap) > width)
    cap--;
  for (guint i = 0; i < columns->len; i++) {
    Shown *column = &g_array_index (columns, Shown, i);

    column->width = column->has_text ? MIN (column->width, MAX (cap, NARROWEST_TEXT)) : column->width;
  }
}

static GStrv
break_into_lines (const char *text, const Shown *column)
{
  g_autoptr (GString) lines = g_string_new (NULL);

  if (column->flags & RDG_TABLE_COLUMN_WRAPS) {
    rdg_text_append_wrapped (lines, text, 0, column->width);
    g_string_truncate (lines, lines->len - 1);
  } else {
    g_autofree char *elided = rdg_text_elide (text, column->width);

    g_string_append (lines, elided);
  }
  return g_strsplit (lines->str, "\n", -1);
}

static void
append_aligned_row (GString *out, GArray *columns, RdgTable *table, RdgFormatter *formatter,
                    const RdgValue *cells)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  guint height = 1;

  for (guint i = 0; i < columns->len; i++) {
    const Shown *column = &g_array_index (columns, Shown, i);
    g_autofree char *text = dup_cell (table, formatter, cells, column->index);

    g_ptr_array_add (lines, break_into_lines (text, column));
    height = MAX (height, g_strv_length (lines->pdata[i]));
  }
  for (guint line = 0; line < height; line++) {
    for (guint i = 0; i < columns->len; i++) {
      const Shown *column = &g_array_index (columns, Shown, i);
      const char *text = line < g_strv_length (lines->pdata[i]) ? ((GStrv) lines->pdata[i])[line] : "";
      int spare = MAX (0, (int) column->width - (int) rdg_text_get_width (text));

      g_string_append_printf (out, "%*s%s%*s", column->has_text ? 0 : spare, "", text,
                              (column->has_text ? spare : 0) + GAP, "");
    }
    while (out->len > 0 && out->str[out->len - 1] == ' ')
      g_string_truncate (out, out->len - 1);
    g_string_append_c (out, '\n');
  }
}

void
write_aligned (RdgTable *table, Output *output, RdgFormatter *formatter, guint width)
{
  g_autoptr (GArray) columns = measure (table, formatter);
  g_autoptr (RdgTableCursor) cursor = rdg_table_cursor_new (table);

  if (width > 0)
    fit (columns, width);
  append_aligned_row (output->text, columns, table, formatter, NULL);
  for (guint i = 0; i < columns->len; i++) {
    guint length = g_array_index (columns, Shown, i).width;

    for (guint cell = 0; cell < (i + 1 < columns->len ? length : MIN (length, LONGEST_LAST_RULE)); cell++)
      g_string_append (output->text, "─");
    g_string_append (output->text, i + 1 < columns->len ? "  " : "\n");
  }
  for (const RdgValue *cells; output_flush_if_full (output) && (cells = rdg_table_cursor_next (cursor));)
    append_aligned_row (output->text, columns, table, formatter, cells);
}

static void
append_markdown_row (GString *out, GArray *columns, RdgTable *table, RdgFormatter *formatter,
                     const RdgValue *cells)
{
  for (guint i = 0; i < columns->len; i++) {
    g_autofree char *text = dup_cell (table, formatter, cells, g_array_index (columns, Shown, i).index);

    g_string_append (out, i ? " | " : "| ");
    rdg_text_append_markdown (out, text);
  }
  g_string_append (out, " |\n");
}

void
write_markdown (RdgTable *table, Output *output, RdgFormatter *formatter)
{
  g_autoptr (GArray) columns = measure (table, formatter);
  g_autoptr (RdgTableCursor) cursor = rdg_table_cursor_new (table);

  append_markdown_row (output->text, columns, table, formatter, NULL);
  for (guint i = 0; i < columns->len; i++)
    g_string_append (output->text, g_array_index (columns, Shown, i).has_text ? "| --- " : "| ---: ");
  g_string_append (output->text, "|\n");
  for (const RdgValue *cells; output_flush_if_full (output) && (cells = rdg_table_cursor_next (cursor));)
    append_markdown_row (output->text, columns, table, formatter, cells);
}
