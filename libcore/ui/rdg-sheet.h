#pragma once

#include <gtk/gtk.h>

#include "compare/rdg-difference.h"

G_BEGIN_DECLS

#define RDG_TYPE_SHEET (rdg_sheet_get_type ())

/**
 * RdgSheet:
 *
 * A long list of items, each a few cells of plain text or bars, for a #GtkScrolledWindow. Only the items in
 * sight have a widget, and only changed cells are laid out again. #GtkColumnView builds 205 rows of widgets
 * whatever its size, which stalls the main loop for a quarter of a second.
 */
G_DECLARE_FINAL_TYPE (RdgSheet, rdg_sheet, RDG, SHEET, GtkWidget)

/**
 * RdgCellFlags:
 * @RDG_CELL_PLAIN: text at the left, elided at its end
 * @RDG_CELL_RIGHT: at the right
 * @RDG_CELL_BOLD: bold
 * @RDG_CELL_QUIET: fainter
 * @RDG_CELL_SMALL: smaller
 * @RDG_CELL_WRAPS: broken into lines
 * @RDG_CELL_ELIDES_MIDDLE: elided in its middle
 * @RDG_CELL_BAR: a bar from 0 to 100 in place of text
 * @RDG_CELL_ICON: the text names a symbolic icon
 * @RDG_CELL_ITALIC: slanted
 * @RDG_CELL_MONOSPACE: in the font for code
 * @RDG_CELL_LINK: underlined, in the colour of links
 * @RDG_CELL_ABOVE: the upper line of an item that has two
 * @RDG_CELL_BELOW: the lower one
 */
typedef enum {
  RDG_CELL_PLAIN = 0,
  RDG_CELL_RIGHT = 1 << 0,
  RDG_CELL_BOLD = 1 << 1,
  RDG_CELL_QUIET = 1 << 2,
  RDG_CELL_SMALL = 1 << 3,
  RDG_CELL_WRAPS = 1 << 4,
  RDG_CELL_ELIDES_MIDDLE = 1 << 5,
  RDG_CELL_BAR = 1 << 6,
  RDG_CELL_ICON = 1 << 7,
  RDG_CELL_ITALIC = 1 << 8,
  RDG_CELL_MONOSPACE = 1 << 9,
  RDG_CELL_LINK = 1 << 10,
  RDG_CELL_ABOVE = 1 << 11,
  RDG_CELL_BELOW = 1 << 12,
} RdgCellFlags;

/**
 * RdgCell: (skip)
 * @x: within the item
 * @width: text that is wider is elided
 * @text: (nullable): plain text
 * @flags: its looks
 * @verdict: colours the text
 * @note: (nullable): follows the text, fainter
 * @title: (nullable): what a screen reader says before the text, or for an icon
 * @percent: the length of a bar
 * @baseline: NaN, or the length of a bar's second bar
 * @color: (nullable): a static name for rdg_theme_get_color(), which comes before @verdict
 */
typedef struct {
  int x;
  int width;
  const char *text;
  RdgCellFlags flags;
  RdgVerdict verdict;
  const char *note;
  const char *title;
  double percent;
  double baseline;
  const char *color;

  /*< private >*/
  gpointer reserved[3];
} RdgCell;

/**
 * RdgSheetItem: (skip)
 *
 * An item that is being filled.
 */
typedef struct _RdgSheetItem RdgSheetItem;

/**
 * RdgSheetExtent: (skip)
 * @n_items: how many there are
 * @width: what is beyond the sheet's own scrolls sideways
 * @height: of all items
 * @frozen_width: cells that begin within it do not scroll sideways
 * @home: where rdg_sheet_go_home() scrolls to
 */
typedef struct {
  guint n_items;
  int width;
  int height;
  int frozen_width;
  int home;
} RdgSheetExtent;

/**
 * RdgSheetSource: (skip)
 * @lay_out: fits the items to a width
 * @place: gives an item's bounds, whose top must not be above the previous item's, and returns whether the
 * cursor stops on it. Without it, the items are rows of equal height.
 * @fill: adds an item's cells
 * @describe: returns a tooltip, as plain text, or %NULL
 * @moved: the user moved the cursor
 * @clicked: a click, with its count; Enter is a double click with a negative @x
 * @create_menu: returns the cursor's context menu, or %NULL
 * @hovered: the pointer is on an item, or on %RDG_NO_INDEX
 *
 * Each gets the sheet's owner, and positions count as those of cells do. All after @fill are optional.
 */
typedef struct {
  RdgSheetExtent (*lay_out) (gpointer owner, int width);
  gboolean (*place) (gpointer owner, guint index, GdkRectangle *bounds);
  void (*fill) (gpointer owner, guint index, RdgSheetItem *item);
  char *(*describe) (gpointer owner, guint index, int x);
  void (*moved) (gpointer owner, guint index);
  void (*clicked) (gpointer owner, guint index, int x, int count);
  GMenuModel *(*create_menu) (gpointer owner, guint index, int x);
  void (*hovered) (gpointer owner, guint index);

  /*< private >*/
  gpointer reserved[6];
} RdgSheetSource;

/**
 * rdg_sheet_new: (skip)
 * @name: for screen readers
 * @source: static
 * @owner: it must outlive the sheet's place in a window
 */
GtkWidget *rdg_sheet_new (const char *name, const RdgSheetSource *source, gpointer owner);

/**
 * rdg_sheet_refresh:
 *
 * Call this after any change to the items. They are laid out and filled again before they are next used.
 */
void rdg_sheet_refresh (RdgSheet *self);

/**
 * rdg_sheet_lay_out:
 *
 * Lays the items out now if that is due, for whoever needs their places.
 */
void rdg_sheet_lay_out (RdgSheet *self);

/**
 * rdg_sheet_embed:
 * @widget: it becomes a child of the sheet, for good
 *
 * A source calls this as it lays out, to put a widget where it has no items. The widget is hidden by the next
 * layout that does not place it.
 *
 * Returns: the height that it takes
 */
int rdg_sheet_embed (RdgSheet *self, GtkWidget *widget, int x, int y, int width);

/**
 * rdg_sheet_set_cursor:
 * @index: an item, or %RDG_NO_INDEX
 * @scrolls: whether to bring it into sight
 */
void rdg_sheet_set_cursor (RdgSheet *self, guint index, gboolean scrolls);

/**
 * rdg_sheet_go_home:
 *
 * Scrolls to the extent's home once the sheet has its size, which a new view does not have yet.
 */
void rdg_sheet_go_home (RdgSheet *self);

/**
 * rdg_sheet_get_cursor:
 *
 * Returns: an item, or %RDG_NO_INDEX
 */
guint rdg_sheet_get_cursor (RdgSheet *self);

/**
 * rdg_sheet_get_marked:
 * @first: (out): the first of the items that Shift or Ctrl+A marked; without those, the cursor
 *
 * Returns: how many there are
 */
guint rdg_sheet_get_marked (RdgSheet *self, guint *first);

/**
 * rdg_sheet_get_line_height:
 *
 * Returns: the height of a line of text, by which a source should scale all its sizes
 */
int rdg_sheet_get_line_height (RdgSheet *self);

/**
 * rdg_sheet_measure_width:
 * @text: (nullable): plain text
 *
 * Returns: the width that a cell needs; results are kept
 */
int rdg_sheet_measure_width (RdgSheet *self, const char *text, RdgCellFlags flags);

/**
 * rdg_sheet_fit_name:
 * @others: (element-type utf8): the names of the other items
 *
 * Returns: (transfer full): @name for a plain cell of @width, cut as by rdg_name_fit()
 */
char *rdg_sheet_fit_name (RdgSheet *self, const char *name, GPtrArray *others, int width);

/**
 * rdg_sheet_measure_height:
 *
 * Returns: the height that a cell which wraps needs at @width
 */
int rdg_sheet_measure_height (RdgSheet *self, const char *text, RdgCellFlags flags, int width);

/**
 * rdg_sheet_item_add: (skip)
 * @cell: its texts are copied
 */
void rdg_sheet_item_add (RdgSheetItem *self, const RdgCell *cell);

/**
 * rdg_sheet_item_set_style: (skip)
 * @css_class: a static string: "rdg-heading", "rdg-stripe", "rdg-rule" or "rdg-callout"
 */
void rdg_sheet_item_set_style (RdgSheetItem *self, const char *css_class);

/**
 * rdg_sheet_item_set_expanded: (skip)
 *
 * Tells screen readers that it opens and closes.
 */
void rdg_sheet_item_set_expanded (RdgSheetItem *self, gboolean is_expanded);

G_END_DECLS
