/* What the pointer does by dragging, as commands. They act on the view that last had the focus or a click. */

#include <glib/gi18n.h>

#include "dock-private.h"

static const char *const zone_names[] = {
  [ZONE_CENTRE] = "", [ZONE_LEFT] = "left", [ZONE_RIGHT] = "right", [ZONE_TOP] = "up", [ZONE_BOTTOM] = "down"
};

static GtkNotebook *
get_notebook (AppDock *self, guint index)
{
  GtkWidget *widget = g_array_index (self->shown, Shown, index).widget;

  return GTK_IS_NOTEBOOK (widget) ? GTK_NOTEBOOK (widget) : NULL;
}

static const char *
get_current_view (GtkNotebook *notebook)
{
  GtkWidget *host = gtk_notebook_get_nth_page (notebook, gtk_notebook_get_current_page (notebook));

  return dock_get_view_id (host);
}

const char *
dock_get_subject_view (AppDock *self)
{
  if (self->rebuild_source || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return NULL;
  if (dock_is_docked (self, self->focused))
    return self->focused;
  for (guint i = 0; i < self->shown->len; i++)
    if (get_notebook (self, i))
      return get_current_view (get_notebook (self, i));
  return NULL;
}

/* Returns the index of the next leaf on screen after the one with @view, going round. */
static guint
find_next_leaf (AppDock *self, const char *view)
{
  Pane *leaf = layout_find_view (self->layout, view);
  guint index = 0;

  while (index + 1 < self->shown->len && g_array_index (self->shown, Shown, index).pane != leaf)
    index++;
  do
    index = (index + 1) % self->shown->len;
  while (!get_notebook (self, index));
  return index;
}

static void
show_view (GSimpleAction *action, GVariant *view, gpointer data)
{
  dock_present (data, g_variant_get_string (view, NULL));
}

static void
close_view (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AppDock *self = data;
  const char *view = dock_get_subject_view (self);

  if (!view)
    return;
  layout_remove_view (self->layout, view);
  dock_rebuild_soon (self);
}

static void
toggle_maximised (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AppDock *self = data;

  self->maximised = self->maximised ? NULL : dock_get_subject_view (self);
  dock_rebuild_soon (self);
}

static void
float_view (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AppDock *self = data;
  const char *view = dock_get_subject_view (self);

  if (!view)
    return;
  g_ptr_array_add (self->layout->floating, (gpointer) view);
  dock_rebuild_soon (self);
}

static void
move (AppDock *self, const char *view, Pane *target, Zone zone)
{
  layout_place_view (self->layout, view, target, zone);
  self->focused = view;
  self->maximised = NULL;
  dock_rebuild_soon (self);
}

/* A view that is alone in its pane has nothing to split from, so it splits the next pane. */
static void
split_view (GSimpleAction *action, GVariant *side, gpointer data)
{
  AppDock *self = data;
  const char *view = dock_get_subject_view (self);
  Pane *target = view ? layout_find_view (self->layout, view) : NULL;

  if (target && target->views->len == 1)
    target = g_array_index (self->shown, Shown, find_next_leaf (self, view)).pane;
  for (Zone zone = ZONE_LEFT; target && zone <= ZONE_BOTTOM; zone++)
    if (g_str_equal (g_variant_get_string (side, NULL), zone_names[zone]))
      move (self, view, target, zone);
}

static void
join_next_pane (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AppDock *self = data;
  const char *view = dock_get_subject_view (self);

  if (view)
    move (self, view, g_array_index (self->shown, Shown, find_next_leaf (self, view)).pane, ZONE_CENTRE);
}

static void
focus_next_pane (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AppDock *self = data;
  const char *view = dock_get_subject_view (self);

  if (view)
    gtk_widget_grab_focus (GTK_WIDGET (get_notebook (self, find_next_leaf (self, view))));
}

static void
resize_pane (GSimpleAction *action, GVariant *step, gpointer data)
{
  AppDock *self = data;
  const char *view = dock_get_subject_view (self);
  Pane *leaf = view ? layout_find_view (self->layout, view) : NULL;

  /* The pane grows in both directions, by the nearest divider of each. */
  for (GtkOrientation orientation = GTK_ORIENTATION_HORIZONTAL;
       leaf && orientation <= GTK_ORIENTATION_VERTICAL; orientation++) {
    Pane *side = leaf;

    while (side->parent && side->parent->orientation != orientation)
      side = side->parent;
    if (side->parent) {
      double ratio =
          side->parent->ratio + (side->parent->first == side ? 0.05 : -0.05) * g_variant_get_int32 (step);

      side->parent->ratio = CLAMP (ratio, 0.1, 0.9);
    }
  }
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

void
dock_add_actions (AppDock *self)
{
  static const GActionEntry entries[] = {
    { "show", show_view, "s" },        { "close", close_view },        { "maximise", toggle_maximised },
    { "float", float_view },           { "split", split_view, "s" },   { "join-next", join_next_pane },
    { "focus-next", focus_next_pane }, { "resize", resize_pane, "i" },
  };

  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries), self);
}

void
dock_fill_pane_menu (GtkMenuButton *button, gpointer unused)
{
  g_autoptr (GMenu) size = g_menu_new ();
  g_autoptr (GMenu) place = g_menu_new ();
  g_autoptr (GMenu) menu = g_menu_new ();

  g_menu_append (size, _ ("_Maximise"), "dock.maximise");
  g_menu_append (size, _ ("_Grow"), "dock.resize(1)");
  g_menu_append (size, _ ("_Shrink"), "dock.resize(-1)");
  g_menu_append (place, _ ("Split to the _Left"), "dock.split::left");
  g_menu_append (place, _ ("Split to the _Right"), "dock.split::right");
  g_menu_append (place, _ ("Split _Up"), "dock.split::up");
  g_menu_append (place, _ ("Split _Down"), "dock.split::down");
  g_menu_append (place, _ ("Move to the _Next Pane"), "dock.join-next");
  g_menu_append (place, _ ("Move to Its Own _Window"), "dock.float");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (size));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (place));
  g_menu_append (menu, _ ("_Close View"), "dock.close");
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}
