/* Keeps a widget for each item in sight, and one for the cursor wherever it is, since that has the focus. */

#include "ui/sheet-private.h"

#include "ui/rdg-widgets.h"

enum {
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

G_DEFINE_FINAL_TYPE_WITH_CODE (RdgSheet, rdg_sheet, GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

void
rdg_sheet_lay_out (RdgSheet *self)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self));

  sheet_follow_font (self);
  if (self->laid_out_width == width)
    return;
  sheet_forget_places_of_guests (self);
  self->extent = self->source->lay_out (self->owner, width);
  self->laid_out_width = width;
  self->generation++;
  if (self->cursor >= self->extent.n_items || self->anchor >= self->extent.n_items)
    self->cursor = self->anchor = self->cursor < self->extent.n_items ? self->cursor : RDG_NO_INDEX;
}

gboolean
sheet_place (RdgSheet *self, guint index, GdkRectangle *bounds)
{
  if (self->source->place)
    return self->source->place (self->owner, index, bounds);

  int height = self->extent.height / (int) MAX (self->extent.n_items, 1);
  *bounds = (GdkRectangle) { 0, (int) index * height, gtk_widget_get_width (GTK_WIDGET (self)), height };
  return TRUE;
}

guint
sheet_find_first_below (RdgSheet *self, int y)
{
  guint low = 0;
  guint high = self->extent.n_items;

  while (low < high) {
    guint middle = low + (high - low) / 2;
    GdkRectangle bounds;

    sheet_place (self, middle, &bounds);
    if (bounds.y + bounds.height <= y)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

int
sheet_get_offset (RdgSheet *self, GtkOrientation orientation)
{
  return self->adjustments[orientation] ? (int) gtk_adjustment_get_value (self->adjustments[orientation]) : 0;
}

static void
configure (RdgSheet *self, GtkOrientation orientation, double value, int page, int whole)
{
  if (self->adjustments[orientation])
    gtk_adjustment_configure (self->adjustments[orientation], CLAMP (value, 0, MAX (whole - page, 0)), 0,
                              MAX (whole, page), 0.1 * page, 0.9 * page, page);
}

/* A cursor that is near comes just into sight; one that is far comes to the upper part, with what follows. */
static int
choose_top (RdgSheet *self, int height)
{
  int top = self->seeks_home ? self->extent.home : sheet_get_offset (self, GTK_ORIENTATION_VERTICAL);
  GdkRectangle bounds;

  self->seeks_home = FALSE;
  if (!self->seeks_cursor || self->cursor == RDG_NO_INDEX)
    return top;
  self->seeks_cursor = FALSE;
  sheet_place (self, self->cursor, &bounds);
  if (bounds.y < top - 3 * bounds.height || bounds.y > top + height + 2 * bounds.height)
    return bounds.y - height / 4;
  return MIN (bounds.y, MAX (top, bounds.y + bounds.height - height));
}

static void
set_in_use (GtkWidget *item, gboolean is_in_use)
{
  gtk_widget_set_child_visible (item, is_in_use);
  gtk_accessible_update_state (GTK_ACCESSIBLE (item), GTK_ACCESSIBLE_STATE_HIDDEN, !is_in_use, -1);
}

static void
set_aside_all_but (RdgSheet *self, guint first, guint end)
{
  GHashTableIter iter;
  gpointer key = NULL;
  gpointer item = NULL;

  g_hash_table_iter_init (&iter, self->shown);
  while (g_hash_table_iter_next (&iter, &key, &item)) {
    guint index = GPOINTER_TO_UINT (key);

    if ((index < first || index >= end) && index != self->cursor) {
      if (gtk_widget_is_focus (item))
        gtk_root_set_focus (gtk_widget_get_root (item), GTK_WIDGET (self));
      set_in_use (item, FALSE);
      g_ptr_array_add (self->spare, item);
      g_hash_table_iter_remove (&iter);
    }
  }
}

/* Screen readers go by the order of the children. Changing it costs another frame, so a spare that is in the
 * right place comes first. */
static GtkWidget *
take_item (RdgSheet *self, GtkWidget *previous)
{
  GtkWidget *item =
      previous ? gtk_widget_get_next_sibling (previous) : gtk_widget_get_first_child (GTK_WIDGET (self));

  if (item && g_ptr_array_remove (self->spare, item))
    return item;
  item = self->spare->len ? g_ptr_array_steal_index (self->spare, self->spare->len - 1) : sheet_item_new ();
  gtk_widget_insert_after (item, GTK_WIDGET (self), previous);
  return item;
}

static GtkWidget *
show_item (RdgSheet *self, guint index, GtkWidget *previous)
{
  GtkWidget *item = g_hash_table_lookup (self->shown, GUINT_TO_POINTER (index));
  int height = gtk_widget_get_height (GTK_WIDGET (self));
  guint first_marked = 0;
  guint n_marked = rdg_sheet_get_marked (self, &first_marked);
  GdkRectangle bounds;

  if (!item) {
    item = take_item (self, previous);
    set_in_use (item, TRUE);
    g_hash_table_insert (self->shown, GUINT_TO_POINTER (index), item);
  }
  sheet_place (self, index, &bounds);
  sheet_item_fill (item, self, index);
  sheet_item_set_state (item, index - first_marked < n_marked,
                        sheet_get_offset (self, GTK_ORIENTATION_HORIZONTAL), self->extent.frozen_width);
  bounds.y = CLAMP (bounds.y - sheet_get_offset (self, GTK_ORIENTATION_VERTICAL), -bounds.height, height);
  gtk_widget_measure (item, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
  gtk_widget_size_allocate (item, &bounds, -1);
  return item;
}

static void
rdg_sheet_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  RdgSheet *self = RDG_SHEET (widget);
  GtkWidget *previous = NULL;

  self->is_allocating = TRUE;
  if (sheet_has_resized_guest (self))
    self->laid_out_width = -1;
  rdg_sheet_lay_out (self);
  configure (self, GTK_ORIENTATION_HORIZONTAL, sheet_get_offset (self, GTK_ORIENTATION_HORIZONTAL), width,
             self->extent.width);
  configure (self, GTK_ORIENTATION_VERTICAL, choose_top (self, height), height, self->extent.height);
  self->is_allocating = FALSE;

  int top = sheet_get_offset (self, GTK_ORIENTATION_VERTICAL);
  guint first = sheet_find_first_below (self, top);
  guint end = sheet_find_first_below (self, top + height);
  for (GdkRectangle bounds; end < self->extent.n_items; end++) {
    sheet_place (self, end, &bounds);
    if (bounds.y >= top + height)
      break;
  }

  set_aside_all_but (self, first, end);
  for (guint index = first; index < end; index++)
    previous = show_item (self, index, previous);
  if (self->cursor != RDG_NO_INDEX && (self->cursor < first || self->cursor >= end))
    show_item (self, self->cursor, previous);
  sheet_allocate_guests (self, top, height);
  if ((gtk_widget_is_focus (widget) || gtk_widget_get_focus_child (widget)) &&
      !sheet_is_in_guest (self, gtk_widget_get_focus_child (widget)))
    gtk_widget_grab_focus (widget);

  /* Menus and popovers are children too. */
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_POPOVER (child))
      gtk_popover_present (GTK_POPOVER (child));
}

/* A scrolled window guesses from this which bars it needs, and a wrong guess costs a layout and a frame. */
static void
rdg_sheet_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                   int *minimum_baseline, int *natural_baseline)
{
  const RdgSheetExtent *extent = &RDG_SHEET (widget)->extent;

  if (orientation == GTK_ORIENTATION_VERTICAL)
    *natural = extent->height;
  else
    *natural = extent->width > gtk_widget_get_width (widget) ? extent->width : 0;
}

static gboolean
has_open_popover (GtkWidget *widget)
{
  return GTK_IS_POPOVER (gtk_widget_get_focus_child (widget));
}

static gboolean
rdg_sheet_grab_focus (GtkWidget *widget)
{
  GtkWidget *item =
      g_hash_table_lookup (RDG_SHEET (widget)->shown, GUINT_TO_POINTER (RDG_SHEET (widget)->cursor));

  if (has_open_popover (widget) && gtk_widget_get_visible (gtk_widget_get_focus_child (widget)))
    return TRUE;
  return item ? gtk_widget_grab_focus (item) : GTK_WIDGET_CLASS (rdg_sheet_parent_class)->grab_focus (widget);
}

/* To the Tab key the items are one stop. */
static gboolean
rdg_sheet_focus (GtkWidget *widget, GtkDirectionType direction)
{
  if (has_open_popover (widget))
    return gtk_widget_child_focus (gtk_widget_get_focus_child (widget), direction);
  if (!gtk_widget_is_focus (widget) && !gtk_widget_get_focus_child (widget))
    return gtk_widget_grab_focus (widget);

  gboolean was_in_guest = sheet_is_in_guest (RDG_SHEET (widget), gtk_widget_get_focus_child (widget));
  return sheet_focus_guest (RDG_SHEET (widget), direction) ||
         (was_in_guest && direction == GTK_DIR_TAB_BACKWARD && gtk_widget_grab_focus (widget));
}

/* Placing adds children, which queues a resize. GTK loses one that is queued while it allocates a widget
 * without its ancestors, and then draws none of them. */
void
sheet_queue_placing (RdgSheet *self)
{
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static void
on_scrolled (RdgSheet *self)
{
  if (!self->is_allocating)
    sheet_queue_placing (self);
}

static void
set_adjustment (RdgSheet *self, GtkOrientation orientation, GtkAdjustment *adjustment)
{
  if (self->adjustments[orientation])
    g_signal_handlers_disconnect_by_data (self->adjustments[orientation], self);
  g_clear_object (&self->adjustments[orientation]);
  if (adjustment) {
    self->adjustments[orientation] = g_object_ref_sink (adjustment);
    g_signal_connect_swapped (adjustment, "value-changed", G_CALLBACK (on_scrolled), self);
  }
}

static void
rdg_sheet_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  if (id <= PROP_VADJUSTMENT)
    set_adjustment (RDG_SHEET (object), id - PROP_HADJUSTMENT, g_value_get_object (value));
}

static void
rdg_sheet_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id <= PROP_VADJUSTMENT)
    g_value_set_object (value, RDG_SHEET (object)->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_NATURAL);
}

static void
rdg_sheet_dispose (GObject *object)
{
  RdgSheet *self = RDG_SHEET (object);

  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (self)));)
    gtk_widget_unparent (child);
  set_adjustment (self, GTK_ORIENTATION_HORIZONTAL, NULL);
  set_adjustment (self, GTK_ORIENTATION_VERTICAL, NULL);
  G_OBJECT_CLASS (rdg_sheet_parent_class)->dispose (object);
}

static void
rdg_sheet_finalize (GObject *object)
{
  g_hash_table_unref (RDG_SHEET (object)->shown);
  g_hash_table_unref (RDG_SHEET (object)->measurements);
  g_hash_table_unref (RDG_SHEET (object)->layouts);
  g_hash_table_unref (RDG_SHEET (object)->guests);
  g_ptr_array_unref (RDG_SHEET (object)->spare);
  G_OBJECT_CLASS (rdg_sheet_parent_class)->finalize (object);
}

static void
rdg_sheet_class_init (RdgSheetClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = rdg_sheet_set_property;
  object_class->get_property = rdg_sheet_get_property;
  object_class->dispose = rdg_sheet_dispose;
  object_class->finalize = rdg_sheet_finalize;
  widget_class->measure = rdg_sheet_measure;
  widget_class->size_allocate = rdg_sheet_size_allocate;
  widget_class->grab_focus = rdg_sheet_grab_focus;
  widget_class->focus = rdg_sheet_focus;
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  gtk_widget_class_set_css_name (widget_class, "sheet");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_TREE_GRID);
}

static void
rdg_sheet_init (RdgSheet *self)
{
  self->shown = g_hash_table_new (NULL, NULL);
  self->spare = g_ptr_array_new ();
  self->guests = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->measurements = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->layouts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  self->cursor = self->anchor = self->hovered = RDG_NO_INDEX;
  self->laid_out_width = -1;
  g_object_set (self, "overflow", GTK_OVERFLOW_HIDDEN, "focusable", TRUE, "hexpand", TRUE, "vexpand", TRUE,
                NULL);
  sheet_add_controllers (self);
}

GtkWidget *
rdg_sheet_new (const char *name, const RdgSheetSource *source, gpointer owner)
{
  RdgSheet *self = g_object_new (RDG_TYPE_SHEET, NULL);

  self->source = source;
  self->owner = owner;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  return GTK_WIDGET (self);
}

void
rdg_sheet_refresh (RdgSheet *self)
{
  self->laid_out_width = -1;
  sheet_queue_placing (self);
}

void
rdg_sheet_go_home (RdgSheet *self)
{
  self->seeks_home = TRUE;
  sheet_queue_placing (self);
}

void
rdg_sheet_set_cursor (RdgSheet *self, guint index, gboolean scrolls)
{
  self->marks_all &= index == self->cursor;
  if (index != self->cursor)
    self->anchor = self->cursor = index;
  self->seeks_cursor |= scrolls;
  sheet_queue_placing (self);
}

guint
rdg_sheet_get_cursor (RdgSheet *self)
{
  rdg_sheet_lay_out (self);
  return self->cursor;
}

guint
rdg_sheet_get_marked (RdgSheet *self, guint *first)
{
  rdg_sheet_lay_out (self);
  if (self->marks_all) {
    *first = 0;
    return self->extent.n_items;
  }
  *first = MIN (self->cursor, self->anchor);
  return self->cursor == RDG_NO_INDEX ? 0 : MAX (self->cursor, self->anchor) - *first + 1;
}
