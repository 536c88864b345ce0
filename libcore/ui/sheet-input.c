/* The sheet's keys, clicks, tooltips and context menu. */

#include "ui/rdg-widgets.h"
#include "ui/sheet-private.h"

#define SIDEWAYS_STEP 80

/* Also turns @x into the position among the item's cells. */
static guint
find_item (RdgSheet *self, double *x, double y)
{
  int top = (int) y + sheet_get_offset (self, GTK_ORIENTATION_VERTICAL);

  rdg_sheet_lay_out (self);
  for (guint index = sheet_find_first_below (self, top); index < self->extent.n_items; index++) {
    GdkRectangle bounds;
    gboolean is_stop = sheet_place (self, index, &bounds);

    if (bounds.y > top)
      break;
    if (is_stop && gdk_rectangle_contains_point (&bounds, (int) *x, top)) {
      *x += (*x < self->extent.frozen_width ? 0 : sheet_get_offset (self, GTK_ORIENTATION_HORIZONTAL)) -
            bounds.x;
      return index;
    }
  }
  return RDG_NO_INDEX;
}

static void
move_to (RdgSheet *self, guint index, GdkModifierType modifiers)
{
  guint anchor = self->anchor;

  if (index == RDG_NO_INDEX)
    return;
  rdg_sheet_set_cursor (self, index, TRUE);
  self->marks_all = FALSE;
  self->anchor = (modifiers & GDK_SHIFT_MASK) && anchor != RDG_NO_INDEX ? anchor : index;
  if (self->source->moved)
    self->source->moved (self->owner, index);
}

/* The first stop from @start on, in the direction of @step. */
static guint
find_stop (RdgSheet *self, guint start, int step)
{
  GdkRectangle bounds;

  for (guint index = start; index < self->extent.n_items; index += step)
    if (sheet_place (self, index, &bounds))
      return index;
  return RDG_NO_INDEX;
}

static int
measure_distance (const GdkRectangle *bounds, int x)
{
  return MAX (MAX (bounds->x - x, x - (bounds->x + bounds->width - 1)), 0);
}

/* Where items stand side by side, it takes the one nearest to the cursor's column. */
static guint
find_in_column (RdgSheet *self, int step, int distance)
{
  GdkRectangle from;
  GdkRectangle best = { 0 };
  guint found = RDG_NO_INDEX;

  if (self->cursor == RDG_NO_INDEX)
    return find_stop (self, 0, 1);
  sheet_place (self, self->cursor, &from);
  for (guint index = self->cursor; (index = find_stop (self, index + step, step)) != RDG_NO_INDEX;) {
    GdkRectangle to;

    sheet_place (self, index, &to);

    gboolean is_new_line = found == RDG_NO_INDEX || to.y != best.y;
    if (is_new_line && found != RDG_NO_INDEX && ABS (best.y - from.y) >= distance)
      break;
    if (to.y != from.y &&
        (is_new_line || measure_distance (&to, from.x) < measure_distance (&best, from.x))) {
      found = index;
      best = to;
    }
  }
  return found;
}

static void
go_sideways (RdgSheet *self, int step)
{
  GtkAdjustment *sideways = self->adjustments[GTK_ORIENTATION_HORIZONTAL];

  if (self->extent.frozen_width > 0 && sideways)
    gtk_adjustment_set_value (sideways, gtk_adjustment_get_value (sideways) + step * SIDEWAYS_STEP);
  else if (self->cursor != RDG_NO_INDEX)
    move_to (self, find_stop (self, self->cursor + step, step), 0);
}

static void
show_menu (RdgSheet *self, guint index, int cell_x, double x, double y)
{
  g_autoptr (GMenuModel) menu =
      self->source->create_menu ? self->source->create_menu (self->owner, index, cell_x) : NULL;

  if (menu)
    rdg_widget_show_menu (GTK_WIDGET (self), menu, x, y);
}

static gboolean
act_on_cursor (RdgSheet *self, guint key, GdkModifierType modifiers)
{
  GdkRectangle bounds;

  if (self->cursor == RDG_NO_INDEX)
    return FALSE;
  sheet_place (self, self->cursor, &bounds);
  if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && (modifiers & GDK_SHIFT_MASK))) {
    int y = bounds.y + bounds.height - sheet_get_offset (self, GTK_ORIENTATION_VERTICAL);

    show_menu (self, self->cursor, -1, bounds.x + bounds.height,
               CLAMP (y, 0, gtk_widget_get_height (GTK_WIDGET (self))));
    return TRUE;
  }
  if ((key != GDK_KEY_Return && key != GDK_KEY_KP_Enter && key != GDK_KEY_space) || !self->source->clicked)
    return FALSE;
  self->source->clicked (self->owner, self->cursor, -1, 2);
  return TRUE;
}

static gboolean
on_key (RdgSheet *self, guint key, guint code, GdkModifierType modifiers)
{
  int page = gtk_widget_get_height (GTK_WIDGET (self)) * 4 / 5;

  if ((modifiers & GDK_ALT_MASK) || sheet_is_in_guest (self, gtk_widget_get_focus_child (GTK_WIDGET (self))))
    return FALSE;
  rdg_sheet_lay_out (self);
  if (key == GDK_KEY_Up || key == GDK_KEY_Down) {
    move_to (self, find_in_column (self, key == GDK_KEY_Up ? -1 : 1, 1), modifiers);
  } else if ((key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down) && !(modifiers & GDK_CONTROL_MASK)) {
    move_to (self, find_in_column (self, key == GDK_KEY_Page_Up ? -1 : 1, page), modifiers);
  } else if (key == GDK_KEY_Home || key == GDK_KEY_End) {
    move_to (self,
             key == GDK_KEY_Home ? find_stop (self, 0, 1) : find_stop (self, self->extent.n_items - 1, -1),
             modifiers);
  } else if (key == GDK_KEY_Left || key == GDK_KEY_Right) {
    go_sideways (self, key == GDK_KEY_Left ? -1 : 1);
  } else if (key == GDK_KEY_a && (modifiers & GDK_CONTROL_MASK)) {
    self->marks_all = TRUE;
    sheet_queue_placing (self);
  } else {
    return act_on_cursor (self, key, modifiers);
  }
  return TRUE;
}

static void
on_pressed (RdgSheet *self, int count, double x, double y, GtkEventController *gesture)
{
  gboolean wants_menu = gdk_event_triggers_context_menu (gtk_event_controller_get_current_event (gesture));
  double cell_x = x;
  guint index = find_item (self, &cell_x, y);
  guint first = 0;
  guint n_marked = rdg_sheet_get_marked (self, &first);

  if (sheet_is_in_guest (self, gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT)))
    return;
  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (index == RDG_NO_INDEX)
    return;
  if (count == 1 && !(wants_menu && index - first < n_marked))
    move_to (self, index, gtk_event_controller_get_current_event_state (gesture));
  if (wants_menu)
    show_menu (self, index, (int) cell_x, x, y);
  else if (self->source->clicked && rdg_sheet_get_cursor (self) == index)
    self->source->clicked (self->owner, index, (int) cell_x, count);
}

static void
set_hovered (RdgSheet *self, guint index)
{
  if (index != self->hovered && self->source->hovered)
    self->source->hovered (self->owner, self->hovered = index);
}

static void
on_motion (RdgSheet *self, double x, double y)
{
  set_hovered (self, find_item (self, &x, y));
}

static void
on_leave (RdgSheet *self)
{
  set_hovered (self, RDG_NO_INDEX);
}

static gboolean
shows_popover (RdgSheet *self)
{
  GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self));

  while (child && !(GTK_IS_POPOVER (child) && gtk_widget_get_visible (child)))
    child = gtk_widget_get_next_sibling (child);
  return child != NULL;
}

static gboolean
on_tooltip (RdgSheet *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  double cell_x = by_keyboard ? 0 : x;
  guint index = by_keyboard ? rdg_sheet_get_cursor (self) : find_item (self, &cell_x, y);
  g_autofree char *text = index != RDG_NO_INDEX && self->source->describe && !shows_popover (self)
                              ? self->source->describe (self->owner, index, (int) cell_x)
                              : NULL;

  return rdg_tooltip_set_text (tooltip, text);
}

void
sheet_add_controllers (RdgSheet *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0, NULL);

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_tooltip), NULL);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), click);
}
