/* Fits the columns into the pane, and fills the rows in sight and the titles above them. */

#include <math.h>
#include <ui/rdg-widgets.h>

#include "view.h"

/* Widths, in lines of text. */
#define MOST_NAMES_COMPARED 500
#define NARROWEST_NAME 14
#define BAR_WIDTH 2
#define ROWS_MEASURED 40

static int
get_padding (OperatorsView *self)
{
  return rdg_sheet_get_line_height (self->sheet) * 2 / 5;
}

static int
get_row_height (OperatorsView *self)
{
  return rdg_sheet_get_line_height (self->sheet) * 3 / 2;
}

/* Returns 0 if no row has a value. */
static int
measure_column (OperatorsView *self, Column column)
{
  const Sums *all = &self->tree->root->sums;
  int line = rdg_sheet_get_line_height (self->sheet);
  int widest = 0;

  if (column != COLUMN_CALLS &&
      isnan (column == COLUMN_WORK ? all->flops : cell_get_number (self->tree, self->tree->root, column)))
    return 0;
  if (column == COLUMN_CALLS && self->tree->grouping > NODE_NAME && g_hash_table_size (self->open) == 0)
    return 0;
  for (guint i = 0; i <= MIN (self->rows->len, ROWS_MEASURED); i++) {
    g_autofree char *text = cell_dup_text (self->tree, i ? self->rows->pdata[i - 1] : self->tree->root,
                                           column, rdg_bus_get_formatter (self->bus));

    widest = MAX (widest, rdg_sheet_measure_width (self->sheet, text, RDG_CELL_PLAIN));
  }
  widest += column == COLUMN_TIME ? BAR_WIDTH * line + line / 2 : line / 4;

  int title =
      rdg_sheet_measure_width (self->sheet, column_get_title (column), RDG_CELL_SMALL | RDG_CELL_BOLD);
  return MAX (widest, title + (column == self->sort_column ? line : 0)) + 2 * get_padding (self);
}

static void
place_titles (GtkWidget *header, int width, int height, int baseline)
{
  OperatorsView *self = OPERATORS_VIEW (gtk_widget_get_ancestor (header, OPERATORS_TYPE_VIEW));

  for (Column column = 0; height > 0 && column < N_COLUMNS; column++) {
    GdkRectangle bounds = { self->xs[column], 0, self->widths[column], height };
    int least = 0;

    gtk_widget_measure (self->titles[column], GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
    if (bounds.width < least)
      bounds = (GdkRectangle) { -least, 0, least, height };
    gtk_widget_size_allocate (self->titles[column], &bounds, -1);
  }
}

/* In a narrow pane, the columns that matter least give way to the name. */
static RdgSheetExtent
lay_out (gpointer view, int width)
{
  static const Column by_weight[] = { COLUMN_TIME,  COLUMN_ROOF, COLUMN_STEP, COLUMN_RATE,
                                      COLUMN_CALLS, COLUMN_WORK, COLUMN_BYTES };
  OperatorsView *self = view;
  int narrowest = MAX (NARROWEST_NAME * rdg_sheet_get_line_height (self->sheet), width * 2 / 5);
  int rest = width;

  for (guint i = 0; i < G_N_ELEMENTS (by_weight); i++) {
    int needed = self->tree ? measure_column (self, by_weight[i]) : 0;

    self->widths[by_weight[i]] = i < 2 || rest - needed >= narrowest ? needed : 0;
    rest -= self->widths[by_weight[i]];
  }
  self->widths[COLUMN_NAME] = MAX (rest, 1);
  for (Column column = 1; column < N_COLUMNS; column++)
    self->xs[column] = self->xs[column - 1] + self->widths[column - 1];
  /* The sheet settles its width only after the header has had its size. */
  place_titles (self->header, width, gtk_widget_get_height (self->header), -1);
  return (RdgSheetExtent) { self->rows->len, width, (int) self->rows->len * get_row_height (self) };
}

static int
get_indent (OperatorsView *self, const Node *node)
{
  int line = rdg_sheet_get_line_height (self->sheet);

  return get_padding (self) + MIN ((int) node->depth * line * 3 / 4, self->widths[COLUMN_NAME] / 2);
}

static char *
fit_name (OperatorsView *self, const char *name, int width)
{
  g_autoptr (GPtrArray) others = g_ptr_array_new ();

  for (guint i = 0; i < MIN (self->rows->len, MOST_NAMES_COMPARED); i++)
    g_ptr_array_add (others, (gpointer) rdg_subject_get_label (((Node *) self->rows->pdata[i])->subject));
  return rdg_sheet_fit_name (self->sheet, name, others, width);
}

static void
fill_name (OperatorsView *self, const Node *node, RdgSheetItem *item)
{
  int line = rdg_sheet_get_line_height (self->sheet);
  int x = get_indent (self, node);
  gboolean is_open = g_hash_table_contains (self->open, node);
  RdgCell cell = { x + line, self->widths[COLUMN_NAME] - x - line, rdg_subject_get_label (node->subject),
                   node->type == NODE_KERNEL ? RDG_CELL_QUIET : RDG_CELL_PLAIN };
  g_autofree char *name = NULL;

  if (node->type != NODE_KERNEL) {
    rdg_sheet_item_add (item,
                        &(RdgCell) { x, line * 3 / 4, is_open ? "pan-down-symbolic" : "pan-end-symbolic",
                                     RDG_CELL_ICON | RDG_CELL_QUIET });
    rdg_sheet_item_set_expanded (item, is_open);
  }
  if (node->op && *operator_get_inputs (node->op)) {
    cell.text = node->op->name;
    cell.note = operator_get_inputs (node->op);
    cell.flags = RDG_CELL_PLAIN;
  } else {
    name = fit_name (self, cell.text, cell.width);
    cell.text = name;
  }
  rdg_sheet_item_add (item, &cell);
}

static void
fill (gpointer view, guint index, RdgSheetItem *item)
{
  OperatorsView *self = view;
  const Node *node = self->rows->pdata[index];
  int padding = get_padding (self);

  fill_name (self, node, item);
  rdg_sheet_item_add (item,
                      &(RdgCell) { self->xs[COLUMN_TIME] + padding,
                                   BAR_WIDTH * rdg_sheet_get_line_height (self->sheet), .flags = RDG_CELL_BAR,
                                   .percent = 100 * node->sums.ns / self->tree->kernel_ns, .baseline = NAN });
  for (Column column = 1; column < N_COLUMNS; column++) {
    g_autofree char *text = cell_dup_text (self->tree, node, column, rdg_bus_get_formatter (self->bus));

    if (text && self->widths[column] > 0)
      rdg_sheet_item_add (item,
                          &(RdgCell) { self->xs[column] + padding, self->widths[column] - 2 * padding, text,
                                       RDG_CELL_RIGHT | (column >= COLUMN_WORK ? RDG_CELL_ITALIC : 0),
                                       .title = column_get_title (column) });
  }
  rdg_sheet_item_set_style (item, index % 2 ? "rdg-stripe" : NULL);
}

static char *
describe (gpointer view, guint row, int x)
{
  OperatorsView *self = view;
  Column column = 0;

  while (column + 1 < N_COLUMNS && x >= self->xs[column] + self->widths[column])
    column++;
  return cell_dup_tooltip (self->tree, self->rows->pdata[row], column, rdg_bus_get_formatter (self->bus));
}

static RdgSubject *
get_subject (OperatorsView *self, guint row)
{
  return row < self->rows->len ? ((Node *) self->rows->pdata[row])->subject : NULL;
}

static void
moved (gpointer view, guint row)
{
  rdg_bus_set_selection (OPERATORS_VIEW (view)->bus, get_subject (view, row));
}

static void
clicked (gpointer view, guint row, int x, int count)
{
  OperatorsView *self = view;
  Node *node = self->rows->pdata[row];
  gboolean is_on_arrow = x >= 0 && x < get_indent (self, node) + rdg_sheet_get_line_height (self->sheet);

  if (node->type == NODE_KERNEL && count == 2)
    gtk_widget_activate_action (view, "operators.show-time", NULL);
  else if (is_on_arrow || count == 2)
    view_set_open (self, node, !g_hash_table_contains (self->open, node));
}

static GMenuModel *
create_menu (gpointer view, guint row, int x)
{
  return view_create_row_menu (view, OPERATORS_VIEW (view)->rows->pdata[row]);
}

static void
hovered (gpointer view, guint row)
{
  rdg_bus_set_hover (OPERATORS_VIEW (view)->bus, get_subject (view, row));
}

const RdgSheetSource operator_rows = { lay_out, NULL, fill, describe, moved, clicked, create_menu, hovered };

static void
measure_header (GtkWidget *header, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                int *minimum_baseline, int *natural_baseline)
{
  if (orientation == GTK_ORIENTATION_VERTICAL)
    gtk_widget_measure (gtk_widget_get_first_child (header), orientation, -1, minimum, natural, NULL, NULL);
}

GtkWidget *
view_create_header (OperatorsView *self)
{
  GtkWidget *header =
      g_object_new (GTK_TYPE_BOX, "css-name", "sheetheader", "overflow", GTK_OVERFLOW_HIDDEN, NULL);

  gtk_widget_set_layout_manager (header, gtk_custom_layout_new (NULL, measure_header, place_titles));
  for (Column column = 0; column < N_COLUMNS; column++) {
    GtkWidget *label =
        g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "xalign", column ? 1.0 : 0.0, NULL);

    self->titles[column] =
        g_object_new (GTK_TYPE_BUTTON, "has-frame", FALSE, "focus-on-click", FALSE, "child", label,
                      "action-target", g_variant_new_uint32 (column), "action-name", "operators.sort", NULL);
    rdg_widget_set_tooltip (self->titles[column], column_get_description (column));
    gtk_accessible_update_property (GTK_ACCESSIBLE (self->titles[column]), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                    column_get_title (column), -1);
    gtk_widget_set_parent (self->titles[column], header);
  }
  return header;
}

void
view_update_header (OperatorsView *self)
{
  for (Column column = 0; column < N_COLUMNS; column++) {
    const char *arrow = column != self->sort_column ? NULL : self->descends ? "▾" : "▴";
    g_autofree char *title = g_strjoin (" ", column_get_title (column), arrow, NULL);
    GtkWidget *label = gtk_button_get_child (GTK_BUTTON (self->titles[column]));

    rdg_label_update (label, title);
    g_object_set (label, "margin-start", get_padding (self), "margin-end", get_padding (self), NULL);
  }
}
