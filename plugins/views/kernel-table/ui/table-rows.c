/* Fits the columns to their contents and fills the rows in sight. */

#include <base/rdg-job.h>
#include <bus/rdg-bus-private.h>
#include <findings/rdg-analyzer-private.h>
#include <io/rdg-json.h>
#include <math.h>

#include "table-view.h"

#define ROWS_MEASURED 24
#define MOST_SUBJECTS_KEPT 2000

/* Widths, in lines of text. */
#define NARROWEST_NAME 7
#define WIDEST_TEXT 14
#define LIMIT_WIDTH 7.5
#define BAR_WIDTH 2.5

typedef struct {
  GPtrArray *subjects;
  RdgRegistry *registry;
} Analysis;

RdgSubject *
table_view_get_row (TableView *self, guint row)
{
  RdgSubject *subject = g_hash_table_lookup (self->subjects, GUINT_TO_POINTER (row));

  if (!subject) {
    subject = listing_dup_subject (self->listing, row);
    g_hash_table_insert (self->subjects, GUINT_TO_POINTER (row), subject);
  }
  return subject;
}

int
table_view_get_padding (TableView *self)
{
  return rdg_sheet_get_line_height (self->sheet) * 2 / 5;
}

static int
get_row_height (TableView *self)
{
  return rdg_sheet_get_line_height (self->sheet) * 3 / 2;
}

static int
measure_column (TableView *self, const Column *column)
{
  int line = rdg_sheet_get_line_height (self->sheet);
  int widest = column->kind == COLUMN_LIMIT ? (int) (LIMIT_WIDTH * line) : 0;
  guint count = MIN (self->listing->n_rows, ROWS_MEASURED);

  /* The first rows and the last stand for all, since they hold the extremes of the sorted column. */
  for (guint i = 0; i < count; i++) {
    guint row = i < ROWS_MEASURED * 3 / 4 ? i : self->listing->n_rows - count + i;
    g_autofree char *text = cell_dup_text (self->listing, table_view_get_row (self, row), column, NULL);

    widest = MAX (widest, rdg_sheet_measure_width (self->sheet, text, RDG_CELL_PLAIN));
  }
  if (column->kind == COLUMN_NAME)
    widest += line;
  else if (column->is_text)
    widest = MIN (widest, WIDEST_TEXT * line);
  else if (count < self->listing->n_rows || column->kind == COLUMN_TIME)
    widest += line / 2 + (column->kind == COLUMN_TIME ? (int) (BAR_WIDTH * line) : 0);

  int title = rdg_sheet_measure_width (self->sheet, column->title, RDG_CELL_SMALL | RDG_CELL_BOLD);
  title += g_strcmp0 (column->id, self->sort_column) == 0 ? line : 0;
  return MAX (widest, MIN (title, WIDEST_TEXT * line)) + 2 * table_view_get_padding (self);
}

/* New contents come with new columns, except that findings arrive later. */
static int
fit_column (TableView *self, Column *column)
{
  int line = rdg_sheet_get_line_height (self->sheet);

  if (column->fitted_line != line || column->kind == COLUMN_LIMIT)
    column->fitted_width = measure_column (self, column);
  column->fitted_line = line;
  return column->fitted_width;
}

/* The name gets what the columns in sight leave, so that the pane ends between two columns. It yields to
 * another while it keeps about two fifths of the pane, or all that it needs. */
static int
fit_name (TableView *self, int needed, int width)
{
  int least = MAX (NARROWEST_NAME * rdg_sheet_get_line_height (self->sheet), MIN (needed, width * 3 / 8));

  for (guint i = 1; i < self->columns->len && width - ((Column *) self->columns->pdata[i])->width >= least;
       i++)
    width -= ((Column *) self->columns->pdata[i])->width;
  return MAX (width, least);
}

static RdgSheetExtent
lay_out (gpointer view, int width)
{
  TableView *self = view;
  int line = rdg_sheet_get_line_height (self->sheet);

  if (!self->listing || self->columns->len == 0)
    return (RdgSheetExtent) { 0 };
  if (g_hash_table_size (self->subjects) > MOST_SUBJECTS_KEPT)
    g_hash_table_remove_all (self->subjects);
  for (guint i = self->columns->len; i-- > 0;) {
    Column *column = self->columns->pdata[i];
    double chosen = rdg_json_get_number (self->choices.widths, column->id, NAN);

    column->width = isnan (chosen) ? fit_column (self, column) : (int) round (CLAMP (chosen, 1, 200) * line);
    if (i == 0 && isnan (chosen))
      column->width = fit_name (self, column->width, width);
  }

  int x = 0;
  for (guint i = 0; i < self->columns->len; i++) {
    ((Column *) self->columns->pdata[i])->x = x;
    x += ((Column *) self->columns->pdata[i])->width;
  }
  table_header_place_titles (self->header);
  return (RdgSheetExtent) { self->listing->n_rows, x, (int) self->listing->n_rows * get_row_height (self),
                            ((Column *) self->columns->pdata[0])->width };
}

static void
analyse (gpointer data, GCancellable *cancellable)
{
  const Analysis *analysis = data;

  for (guint i = 0; i < analysis->subjects->len && !g_cancellable_is_cancelled (cancellable); i++)
    g_ptr_array_unref (rdg_subject_list_findings (analysis->subjects->pdata[i], analysis->registry));
}

static void
on_analysed (gpointer view, gpointer data)
{
  rdg_sheet_refresh (TABLE_VIEW (view)->sheet);
}

static void
analysis_free (gpointer data)
{
  g_ptr_array_unref (((Analysis *) data)->subjects);
  g_object_unref (((Analysis *) data)->registry);
  g_free (data);
}

/* While a job runs, new rows wait: its end fills all rows again, and they ask anew. */
static gboolean
start_analysis (gpointer view)
{
  static const RdgJob job = { analyse, on_analysed, analysis_free };
  TableView *self = view;
  g_autoptr (GPtrArray) subjects = g_steal_pointer (&self->unanalysed);

  self->analyse_source = 0;
  if (!self->analysing)
    rdg_job_start (&job, &self->analysing, self,
                   g_memdup2 (&(Analysis) { g_steal_pointer (&subjects),
                                            g_object_ref (rdg_bus_get_registry (self->bus)) },
                              sizeof (Analysis)));
  return G_SOURCE_REMOVE;
}

static void
ask_for_findings (TableView *self, RdgSubject *row)
{
  g_autoptr (GPtrArray) known = rdg_subject_peek_findings (row, self->listing->registry);

  if (known || rdg_subject_get_kernel (row) == RDG_NO_INDEX)
    return;
  if (!self->unanalysed) {
    self->unanalysed = g_ptr_array_new_with_free_func (g_object_unref);
    self->analyse_source = g_idle_add (start_analysis, self);
  }
  g_ptr_array_add (self->unanalysed, g_object_ref (row));
}

static gboolean
leads_further (TableView *self, RdgSubject *row)
{
  return self->listing->groups &&
         (rdg_subject_get_n_launches (row) > 1 || !g_str_equal (self->listing->grouping, RDG_BY_KERNEL));
}

static void
fill (gpointer view, guint index, RdgSheetItem *item)
{
  TableView *self = view;
  RdgSubject *row = table_view_get_row (self, index);
  int line = rdg_sheet_get_line_height (self->sheet);
  int padding = table_view_get_padding (self);

  for (guint i = 0; i < self->columns->len; i++) {
    const Column *column = self->columns->pdata[i];
    RdgCell cell = { column->x + padding, column->width - 2 * padding, .title = i ? column->title : NULL };
    g_autofree char *text = cell_dup_text (self->listing, row, column, &cell);
    int bar = (int) (BAR_WIDTH * line);

    if (column->kind == COLUMN_LIMIT && !text)
      ask_for_findings (self, row);
    if (column->kind == COLUMN_TIME && cell.width > 2 * bar)
      rdg_sheet_item_add (item, &(RdgCell) { cell.x, bar, .flags = RDG_CELL_BAR, .baseline = NAN,
                                             .percent = 100 * rdg_subject_get_timing (row)->total /
                                                        self->listing->whole_time });
    if (column->kind == COLUMN_NAME && leads_further (self, row)) {
      cell.width -= line;
      rdg_sheet_item_add (item, &(RdgCell) { cell.x + cell.width + line / 4, line * 3 / 4, "go-next-symbolic",
                                             RDG_CELL_ICON | RDG_CELL_QUIET });
    }

    g_autofree char *name =
        column->kind == COLUMN_NAME ? rdg_sheet_fit_name (self->sheet, text, self->names, cell.width) : NULL;
    cell.text = name ? name : text;
    rdg_sheet_item_add (item, &cell);
  }
  rdg_sheet_item_set_style (item, index % 2 ? "rdg-stripe" : NULL);
}

static const Column *
find_column (TableView *self, int x)
{
  guint i = 0;

  while (i + 1 < self->columns->len && ((Column *) self->columns->pdata[i + 1])->x <= x)
    i++;
  return self->columns->pdata[i];
}

static char *
describe (gpointer view, guint row, int x)
{
  return cell_dup_tooltip (TABLE_VIEW (view)->listing, table_view_get_row (view, row), find_column (view, x));
}

static void
moved (gpointer view, guint row)
{
  rdg_bus_set_selection (TABLE_VIEW (view)->bus, table_view_get_row (view, row));
}

static void
clicked (gpointer view, guint row, int x, int count)
{
  TableView *self = view;
  const Column *name = self->columns->pdata[0];
  gboolean is_on_arrow = x < name->width && x > name->width - 3 * rdg_sheet_get_line_height (self->sheet) / 2;

  if (count == (is_on_arrow ? 1 : 2) && leads_further (self, table_view_get_row (self, row)))
    table_view_go_into (self, row);
}

static GMenuModel *
create_menu (gpointer view, guint row, int x)
{
  return table_view_create_row_menu (view, row);
}

static void
hovered (gpointer view, guint row)
{
  rdg_bus_set_hover (TABLE_VIEW (view)->bus, row == RDG_NO_INDEX ? NULL : table_view_get_row (view, row));
}

const RdgSheetSource table_rows = { lay_out, NULL, fill, describe, moved, clicked, create_menu, hovered };
