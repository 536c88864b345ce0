/* Popovers and context menus that are made for one showing. There is one at a time, as Wayland demands. */

#include "ui/rdg-widgets.h"

#define ESCAPE_WATCH "rdg-escape-watch"
#define MOST_TRIES 10
#define MILLISECONDS_BETWEEN_TRIES 20

static struct {
  GtkWidget *popover; /* weak */
  guint n_tries;
  guint next_try;
} latest;

static gboolean
take_down (gpointer popover)
{
  gtk_widget_unparent (popover);
  return G_SOURCE_REMOVE;
}

static void
on_closed (GtkWidget *popover)
{
  GtkWidget *parent = gtk_widget_get_parent (popover);

  /* Left to itself, GTK moves the focus on a frame later, to another widget. */
  if (parent && gtk_widget_get_focus_child (parent) == popover)
    gtk_widget_grab_focus (parent);
  /* An item's action is looked up through the parent after the menu has closed, so it must stay a little
   * longer. */
  g_idle_add_full (G_PRIORITY_DEFAULT, take_down, g_object_ref (popover), g_object_unref);
}

static gboolean
is_pressed (GtkWidget *widget)
{
  GdkSeat *seat = gdk_display_get_default_seat (gtk_widget_get_display (widget));
  GdkDevice *pointer = seat ? gdk_seat_get_pointer (seat) : NULL;
  GdkModifierType state = 0;

  if (pointer && gtk_widget_get_state_flags (widget) & GTK_STATE_FLAG_ACTIVE)
    gdk_surface_get_device_position (gtk_native_get_surface (gtk_widget_get_native (widget)), pointer, NULL,
                                     NULL, &state);
  return (state & (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK)) != 0;
}

/* A compositor refuses a popover that answers anything but the last input, as when the key was let go while
 * we were busy. GTK then keeps it open but never draws it. Once that input is read, it is let through. */
static void
try_to_show (gpointer unused)
{
  GtkWidget *popover = latest.popover;

  latest.next_try = 0;
  if (!popover || !gtk_widget_get_parent (popover))
    return;
  /* GTK miscounts presses, and warns, if a popover takes the pointer while a button is down. */
  if (is_pressed (gtk_widget_get_parent (popover))) {
    latest.next_try = g_timeout_add_once (MILLISECONDS_BETWEEN_TRIES, try_to_show, NULL);
    return;
  }
  gtk_popover_popup (GTK_POPOVER (popover));
  if (gtk_widget_get_mapped (popover)) {
    g_signal_connect (popover, "closed", G_CALLBACK (on_closed), NULL);
    return;
  }
  gtk_popover_popdown (GTK_POPOVER (popover));
  if (++latest.n_tries < MOST_TRIES)
    latest.next_try = g_timeout_add_once (MILLISECONDS_BETWEEN_TRIES, try_to_show, NULL);
  else
    take_down (popover);
}

/* Returns whether a popover was still waiting to be let through. */
static gboolean
give_up (void)
{
  gboolean was_waiting = latest.popover && latest.next_try;

  g_clear_handle_id (&latest.next_try, g_source_remove);
  if (was_waiting)
    take_down (latest.popover);
  return was_waiting;
}

static gboolean
on_key_pressed (GtkEventController *keys, guint key)
{
  return key == GDK_KEY_Escape && give_up ();
}

/* Escape closes a popover that is yet to show, too. */
static void
watch_escape (GtkWidget *window)
{
  if (!window || g_object_get_data (G_OBJECT (window), ESCAPE_WATCH))
    return;

  GtkEventController *keys = gtk_event_controller_key_new ();
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect (keys, "key-pressed", G_CALLBACK (on_key_pressed), NULL);
  gtk_widget_add_controller (window, keys);
  g_object_set_data (G_OBJECT (window), ESCAPE_WATCH, keys);
}

void
rdg_widget_show_popover (GtkWidget *widget, GtkWidget *popover, const GdkRectangle *place)
{
  if (!give_up () && latest.popover)
    gtk_popover_popdown (GTK_POPOVER (latest.popover));
  watch_escape (GTK_WIDGET (gtk_widget_get_root (widget)));
  g_set_weak_pointer (&latest.popover, popover);
  latest.n_tries = 0;

  gtk_widget_set_parent (popover, widget);
  gtk_popover_set_pointing_to (GTK_POPOVER (popover), place);
  g_signal_connect_object (widget, "unmap", G_CALLBACK (gtk_widget_unparent), popover, G_CONNECT_SWAPPED);
  try_to_show (NULL);
}

void
rdg_widget_show_menu (GtkWidget *widget, GMenuModel *menu, double x, double y)
{
  GtkWidget *popover = gtk_popover_menu_new_from_model (menu);

  gtk_widget_set_halign (popover, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
  rdg_widget_show_popover (widget, popover, &(GdkRectangle) { (int) x, (int) y, 1, 1 });
}
