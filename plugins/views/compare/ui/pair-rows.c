/* The list of pairs, and the titles above it. */

#include <base/rdg-text.h>
#include <bus/rdg-bus-private.h>
#include <format/rdg-formatter-private.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <model/rdg-kernel-name.h>

#include "compare-view.h"

#define MOST_NAMES_COMPARED 500
#define ROWS_MEASURED 60
#define LONGEST_NAME_IN_TOOLTIP 400

/* In lines of text. */
#define NARROWEST_NAME 9
#define BAR_WIDTH 3

static const char *const titles[N_COLUMNS] = {
  "", N_ ("Baseline"), N_ ("Current"), N_ ("Change"), N_ ("Noise"), N_ ("In total"), "", N_ ("Outcome")
};

static const guint spare_columns[] = { COLUMN_BAR, COLUMN_NOISE, COLUMN_BASELINE, COLUMN_CURRENT,
                                       COLUMN_TOTAL };

static char *
dup_title (gpointer view, guint column)
{
  CompareView *self = view;

  if (column != COLUMN_NAME)
    return g_strdup (*titles[column] ? _ (titles[column]) : "");
  return rdg_formatter_dup_text (rdg_bus_get_formatter (self->bus),
                                 rdg_comparison_get_row_title (self->comparison));
}

static char *
dup_noise (const RdgComparisonRow *row, RdgFormatter *formatter)
{
  g_autofree char *size = rdg_formatter_dup_number (formatter, row->time.noise, "%");

  return isnan (row->time.noise) ? NULL : g_strconcat ("±", size, NULL);
}

static char *
dup_text (CompareView *self, const RdgComparisonRow *row, ColumnId column)
{
  RdgFormatter *formatter = rdg_bus_get_formatter (self->bus);

  switch (column) {
  case COLUMN_NAME:
    return g_strdup (rdg_comparison_row_get_label (row));
  case COLUMN_BASELINE:
    return row->baseline ? rdg_formatter_dup_number (formatter, row->time.baseline, "ns") : NULL;
  case COLUMN_CURRENT:
    return row->current ? rdg_formatter_dup_number (formatter, row->time.current, "ns") : NULL;
  case COLUMN_CHANGE:
    return row->current && row->baseline ? rdg_format_percent_change (row->time.percent) : NULL;
  case COLUMN_NOISE:
    return dup_noise (row, formatter);
  case COLUMN_TOTAL:
    return rdg_formatter_dup_change (formatter, row->time.total, "ns");
  case COLUMN_OUTCOME:
    return rdg_time_change_dup_outcome (&row->time);
  default:
    return NULL;
  }
}

static int
get_row_height (CompareView *self)
{
  return rdg_sheet_get_line_height (self->sheet) * 3 / 2;
}

static int
measure_column (CompareView *self, ColumnId column)
{
  GArray *rows = self->comparison->rows;
  g_autofree char *title = dup_title (self, column);
  int line = rdg_sheet_get_line_height (self->sheet);
  int widest = 0;

  if (column == COLUMN_BAR)
    return BAR_WIDTH * line;
  for (guint i = 0; i < rows->len; i += 1 + rows->len / ROWS_MEASURED) {
    g_autofree char *text = dup_text (self, rdg_comparison_get_row (self->comparison, i), column);

    widest = MAX (widest, text ? rdg_sheet_measure_width (self->sheet, text, RDG_CELL_PLAIN) : 0);
  }
  if (widest == 0 && column == COLUMN_NOISE)
    return 0;
  widest += rows->len >= ROWS_MEASURED ? line : 0;
  return MAX (widest, rdg_sheet_measure_width (self->sheet, title, RDG_CELL_SMALL | RDG_CELL_BOLD)) +
         2 * rdg_sheet_columns_get_padding (&self->columns);
}

static RdgSheetExtent
lay_out_rows (gpointer view, int width)
{
  CompareView *self = view;

  if (!self->comparison)
    return (RdgSheetExtent) { 0 };
  rdg_sheet_columns_fit (&self->columns, width);
  return (RdgSheetExtent) { self->comparison->rows->len, width,
                            (int) self->comparison->rows->len * get_row_height (self) };
}

static char *
fit_name (CompareView *self, const char *name, int width)
{
  g_autoptr (GPtrArray) others = g_ptr_array_new ();

  for (guint i = 0; i < MIN (self->comparison->rows->len, MOST_NAMES_COMPARED); i++)
    g_ptr_array_add (others,
                     (gpointer) rdg_comparison_row_get_label (rdg_comparison_get_row (self->comparison, i)));
  return rdg_sheet_fit_name (self->sheet, name, others, width);
}

/* A sign marks a pair whose names differ, where a long name leaves no room to say so. */
static void
add_name (CompareView *self, const RdgComparisonRow *row, RdgCell cell, RdgSheetItem *item)
{
  g_autofree char *origin = rdg_comparison_row_dup_origin (row);
  int line = rdg_sheet_get_line_height (self->sheet);

  if (origin) {
    rdg_sheet_item_add (
        item, rdg_comparison_row_is_inferred (row)
                  ? &(RdgCell) { cell.x, line, "≈", RDG_CELL_BOLD }
                  : &(RdgCell) { cell.x, line, "document-edit-symbolic", RDG_CELL_ICON | RDG_CELL_QUIET });
    cell.x += line + line / 4;
    cell.width -= line + line / 4;
  }

  g_autofree char *name = fit_name (self, cell.text, cell.width);
  cell.note = g_str_equal (name, cell.text) ? origin : NULL;
  cell.text = name;
  rdg_sheet_item_add (item, &cell);
}

static void
fill_row (gpointer view, guint index, RdgSheetItem *item)
{
  CompareView *self = view;
  const RdgComparisonRow *row = rdg_comparison_get_row (self->comparison, index);

  for (ColumnId column = 0; column < N_COLUMNS; column++) {
    g_autofree char *text = dup_text (self, row, column);
    RdgCell cell = rdg_sheet_columns_place_cell (&self->columns, column);

    cell.text = text;
    cell.title = column != COLUMN_OUTCOME && *titles[column] ? _ (titles[column]) : NULL;
    if (column == COLUMN_CHANGE || column == COLUMN_OUTCOME)
      cell.verdict = rdg_time_change_get_verdict (&row->time);
    if (column == COLUMN_NOISE || (column == COLUMN_OUTCOME && cell.verdict == RDG_VERDICT_NEUTRAL))
      cell.flags |= RDG_CELL_QUIET;
    if (column == COLUMN_BAR) {
      cell.flags = RDG_CELL_BAR;
      cell.percent = 100 * fabs (row->time.total) / self->comparison->sum_of_changes;
    }

    if (column == COLUMN_NAME)
      add_name (self, row, cell, item);
    else if (self->columns.widths[column] > 0 && (text || column == COLUMN_BAR))
      rdg_sheet_item_add (item, &cell);
  }
  if (index % 2)
    rdg_sheet_item_set_style (item, "rdg-stripe");
}

static char *
dup_full_name (CompareView *self, RdgSubject *side)
{
  g_autofree char *name =
      side ? rdg_kernel_name_demangle (rdg_pairing_get_name (self->comparison->pairing, side)) : NULL;

  return name ? rdg_text_elide (name, LONGEST_NAME_IN_TOOLTIP) : g_strdup (_ ("none"));
}

static char *
describe (gpointer view, guint index, int x)
{
  CompareView *self = view;
  const RdgComparisonRow *row = rdg_comparison_get_row (self->comparison, index);
  g_autofree char *current = dup_full_name (self, row->current);
  g_autofree char *baseline = dup_full_name (self, row->pair->baseline);

  if (x >= rdg_sheet_columns_place_cell (&self->columns, COLUMN_TOTAL).x &&
      x < rdg_sheet_columns_place_cell (&self->columns, COLUMN_OUTCOME).x)
    return g_strdup (
        _ ("The time gained or lost over all launches. The bar is its share of all the changes."));
  if (x >= rdg_sheet_columns_place_cell (&self->columns, COLUMN_NOISE).x &&
      x < rdg_sheet_columns_place_cell (&self->columns, COLUMN_TOTAL).x)
    return g_strdup (
        /* xgettext:no-c-format */
        _ ("The largest change that the scatter of the launches would explain, at 95% confidence."));
  if (x >= self->columns.widths[COLUMN_NAME])
    return NULL;
  return g_str_equal (current, baseline)
             ? g_steal_pointer (&current)
             : g_strdup_printf (_ ("Current: %s\n\nBaseline: %s"), current, baseline);
}

static void
on_moved (gpointer view, guint index)
{
  compare_view_select_row (view);
}

static void
on_hovered (gpointer view, guint index)
{
  CompareView *self = view;
  gboolean is_current = self->comparison && self->comparison->pairing == rdg_bus_get_pairing (self->bus);

  rdg_bus_set_hover (self->bus, is_current && index < self->comparison->rows->len
                                    ? rdg_comparison_get_row (self->comparison, index)->current
                                    : NULL);
}

static GMenuModel *
create_menu (gpointer view, guint index, int x)
{
  GMenu *menu = g_menu_new ();

  g_menu_append (menu, _ ("_Pair by Hand…"), "compare.pair");
  g_menu_append (menu, _ ("_Copy All as Markdown"), "compare.copy");
  return G_MENU_MODEL (menu);
}

const RdgSheetSource pair_rows = { lay_out_rows, NULL, fill_row,    describe,
                                   on_moved,     NULL, create_menu, on_hovered };

static gboolean
has_rows (gpointer view)
{
  return COMPARE_VIEW (view)->comparison != NULL;
}

static int
measure (gpointer view, guint column)
{
  CompareView *self = view;

  return column == COLUMN_NAME ? NARROWEST_NAME * rdg_sheet_get_line_height (self->sheet)
                               : measure_column (self, column);
}

const RdgSheetColumnSource pair_columns = {
  N_COLUMNS, COLUMN_NAME, COLUMN_OUTCOME, spare_columns, G_N_ELEMENTS (spare_columns),
  has_rows,  measure,     dup_title
};
