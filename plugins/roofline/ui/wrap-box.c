#include "view.h"

#define SPACING 4
#define MOST_GROWTH 160
#define LINE_SPACING 2

static int
measure_child (GtkWidget *child, GtkOrientation orientation)
{
  int natural = 0;

  gtk_widget_measure (child, orientation, -1, NULL, &natural, NULL, NULL);
  return natural;
}

/* Returns the height that @width needs. The children of a line share their lower edge, and those that expand
 * share its spare room. */
static int
flow (GtkWidget *box, int width, gboolean allocates)
{
  GtkWidget *next = gtk_widget_get_first_child (box);
  int y = 0;

  while (next) {
    GtkWidget *first = next;
    int height = 0;
    int used = 0;
    int n_expanding = 0;

    for (; next && (next == first || used + measure_child (next, GTK_ORIENTATION_HORIZONTAL) <= width);
         next = gtk_widget_get_next_sibling (next)) {
      used += measure_child (next, GTK_ORIENTATION_HORIZONTAL) + SPACING;
      n_expanding += gtk_widget_get_hexpand (next);
      height = MAX (height, measure_child (next, GTK_ORIENTATION_VERTICAL));
    }
    for (int x = 0; allocates && first != next; first = gtk_widget_get_next_sibling (first)) {
      GtkAllocation place = { x, 0, measure_child (first, GTK_ORIENTATION_HORIZONTAL),
                              measure_child (first, GTK_ORIENTATION_VERTICAL) };

      if (gtk_widget_get_hexpand (first))
        place.width += CLAMP ((width - (used - SPACING)) / MAX (n_expanding, 1), 0, MOST_GROWTH);
      place.y = y + height - place.height;
      if (gtk_widget_get_direction (box) == GTK_TEXT_DIR_RTL)
        place.x = width - x - place.width;
      gtk_widget_size_allocate (first, &place, -1);
      x += place.width + SPACING;
    }
    y += height + (next ? LINE_SPACING : 0);
  }
  return y;
}

static void
measure (GtkWidget *box, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural =
      orientation == GTK_ORIENTATION_VERTICAL ? flow (box, for_size < 0 ? G_MAXINT : for_size, FALSE) : 0;
  for (GtkWidget *child = gtk_widget_get_first_child (box);
       child && orientation == GTK_ORIENTATION_HORIZONTAL; child = gtk_widget_get_next_sibling (child)) {
    *minimum = MAX (*minimum, measure_child (child, orientation));
    *natural += measure_child (child, orientation) + SPACING;
  }
}

static void
allocate (GtkWidget *box, int width, int height, int baseline)
{
  flow (box, width, TRUE);
}

static GtkSizeRequestMode
get_request_mode (GtkWidget *box)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

GtkWidget *
wrap_box_new (void)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  gtk_widget_set_layout_manager (box, gtk_custom_layout_new (get_request_mode, measure, allocate));
  return box;
}
