#include "code-pane.h"

#include <base/rdg-order.h>
#include <math.h>

#include "code-gutter.h"
#include "details.h"
#include "heat-strip.h"

#define COLUMN_PADDING 10
#define MIN_COLUMN_WIDTH 42
#define WIDEST_HEADING 130
/* The code comes first, so columns that the user did not ask for give way beyond this share of the pane. */
#define MOST_FOR_COLUMNS 0.36
#define STEADY_FRAMES 3
#define MIN_MEASURED 0.9
#define LONGEST_SEEK (5 * G_TIME_SPAN_SECOND)

struct _SourceCodePane {
  GtkBox parent_instance;

  GtkWidget *headings;
  GtkWidget *title;
  GtkTextView *view;
  GtkTextBuffer *buffer;
  SourceCodeGutter *gutter;
  SourceHeatStrip *strip;
  const Code *code;
  const Page *page;
  GPtrArray *columns;
  const Column *heat;
  int fitted_width;
  guint line;
  gboolean is_quiet;
  guint seeking; /* a tick callback */
  guint steady_frames;
  gint64 seeks_until;
};

G_DEFINE_FINAL_TYPE (SourceCodePane, source_code_pane, GTK_TYPE_BOX)

static guint moved_signal;

static gboolean
on_query_tooltip (SourceCodePane *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  GtkTextIter iter;
  int down = 0;

  gtk_text_view_window_to_buffer_coords (self->view, GTK_TEXT_WINDOW_WIDGET, x, y, NULL, &down);
  gtk_text_view_get_line_at_y (self->view, &iter, down, NULL);

  g_autofree char *text = describe_line (
      self->code, self->page, by_keyboard ? self->line : (guint) gtk_text_iter_get_line (&iter), "\n");
  return rdg_tooltip_set_text (tooltip, text);
}

static void
on_cursor_moved (SourceCodePane *self)
{
  GtkTextIter iter;
  guint before = self->line;

  gtk_text_buffer_get_iter_at_mark (self->buffer, &iter, gtk_text_buffer_get_insert (self->buffer));
  self->line = gtk_text_iter_get_line (&iter);
  if (!self->is_quiet && self->line != before)
    g_signal_emit (self, moved_signal, 0);
}

static void
on_strip_chosen (SourceCodePane *self, guint line)
{
  source_code_pane_go_to (self, line);
  g_signal_emit (self, moved_signal, 0);
}

static int
measure_column (SourceCodePane *self, const Column *column)
{
  g_autofree char *longest =
      column_dup_text (column, column->style == COLUMN_CHANGES ? -column->most : column->most);
  const char *texts[] = { column->heading, longest };
  int most = 0;
  RdgTheme theme;

  rdg_widget_get_theme (GTK_WIDGET (self), &theme);
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++) {
    g_autoptr (PangoLayout) layout = rdg_theme_create_layout (&theme, texts[i], GUTTER_TEXT_SCALE, FALSE);
    int width = 0;

    pango_layout_get_pixel_size (layout, &width, NULL);
    most = MAX (most, i == 0 ? MIN (width, WIDEST_HEADING) : width + COLUMN_PADDING / 2);
  }
  return MAX (most + COLUMN_PADDING, MIN_COLUMN_WIDTH);
}

static void
add_heading (SourceCodePane *self, const Column *column)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", column->heading, "width-request", column->width,
                                   "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, NULL);

  rdg_widget_set_tooltip (label, column->tooltip);
  gtk_box_insert_child_after (GTK_BOX (self->headings), label, gtk_widget_get_prev_sibling (self->title));
}

static void
fit_columns (SourceCodePane *self)
{
  self->fitted_width = gtk_widget_get_width (GTK_WIDGET (self));

  double room = self->fitted_width ? MOST_FOR_COLUMNS * self->fitted_width : G_MAXINT;
  while (gtk_widget_get_prev_sibling (self->title))
    gtk_box_remove (GTK_BOX (self->headings), gtk_widget_get_prev_sibling (self->title));
  for (guint i = 0; self->columns && i < self->columns->len; i++) {
    Column *column = self->columns->pdata[i];

    column->width = measure_column (self, column);
    room -= column->ranks || column->is_chosen ? column->width : 0;
  }
  for (guint i = 0; self->columns && i < self->columns->len; i++) {
    Column *column = self->columns->pdata[i];

    if (!column->ranks && !column->is_chosen && (room -= column->width) < 0 && i > 0)
      column->width = 0;
    else
      add_heading (self, column);
  }
  source_code_gutter_show (self->gutter, self->page, self->columns);
}

static gboolean
fit_after_layout (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  if (gtk_widget_get_width (widget) != SOURCE_CODE_PANE (widget)->fitted_width)
    fit_columns (SOURCE_CODE_PANE (widget));
  return G_SOURCE_REMOVE;
}

static void
on_resized (GtkWidget *self)
{
  gtk_widget_add_tick_callback (self, fit_after_layout, NULL, NULL);
}

static void
take_columns (SourceCodePane *self, GPtrArray *columns)
{
  g_clear_pointer (&self->columns, g_ptr_array_unref);
  self->columns = columns;
  self->heat = NULL;
  for (guint i = 0; columns && i < columns->len; i++)
    self->heat = ((const Column *) columns->pdata[i])->ranks ? columns->pdata[i] : self->heat;
  source_heat_strip_show (self->strip, self->heat, self->heat ? self->page->lines->len : 0);
  fit_columns (self);
}

void
source_code_pane_set_columns (SourceCodePane *self, const ColumnChoice *choice, guint ranking)
{
  take_columns (self, self->page ? columns_new (self->code, self->page, choice, ranking) : NULL);
}

void
source_code_pane_show (SourceCodePane *self, const Code *code, const Page *page)
{
  self->code = code;
  self->page = page;
  take_columns (self, NULL);
  self->is_quiet = TRUE;
  source_code_text_show (SOURCE_CODE_TEXT (self->view), page);
  self->is_quiet = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (self), page != NULL);
}

void
source_code_pane_set_title (SourceCodePane *self, const char *title)
{
  gtk_label_set_text (GTK_LABEL (self->title), title ? title : "");
  rdg_widget_set_tooltip (self->title, title);
}

SourceCodeText *
source_code_pane_get_text (SourceCodePane *self)
{
  return SOURCE_CODE_TEXT (self->view);
}

static int
compare_heat (gconstpointer first, gconstpointer second, gpointer values)
{
  double a = fabs (((const double *) values)[*(const guint *) first]);
  double b = fabs (((const double *) values)[*(const guint *) second]);

  return RDG_COMPARE (b, a);
}

GArray *
source_code_pane_rank_lines (SourceCodePane *self)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint line = 0; self->heat && line < self->page->lines->len; line++)
    if (self->heat->values[line] != 0)
      g_array_append_val (lines, line);
  g_array_sort_with_data (lines, compare_heat, self->heat ? self->heat->values : NULL);
  return lines;
}

const Page *
source_code_pane_get_page (SourceCodePane *self)
{
  return self->page;
}

/* The view's own scrolling glides, and stops short if it measures more lines on the way. */
static gboolean
centre_cursor (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  SourceCodePane *self = SOURCE_CODE_PANE (widget);
  GtkAdjustment *down = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));
  double before = gtk_adjustment_get_value (down);
  GdkRectangle place;

  gtk_text_view_get_cursor_locations (self->view, NULL, &place, NULL);
  gtk_adjustment_set_value (down, round (place.y + (place.height - gtk_adjustment_get_page_size (down)) / 2));
  /* Lines that it has not measured yet have no height. */
  gboolean is_measured = place.y >= MIN_MEASURED * self->line * place.height;
  self->steady_frames =
      is_measured && gtk_adjustment_get_value (down) == before ? self->steady_frames + 1 : 0;
  if (g_get_monotonic_time () > self->seeks_until)
    self->steady_frames = STEADY_FRAMES;
  if (self->steady_frames == STEADY_FRAMES || !gtk_widget_get_mapped (widget))
    self->seeking = 0;
  return self->seeking != 0;
}

static void
resume_seeking (SourceCodePane *self)
{
  self->seeks_until = g_get_monotonic_time () + LONGEST_SEEK;
  if (!self->seeking && self->steady_frames < STEADY_FRAMES)
    self->seeking = gtk_widget_add_tick_callback (GTK_WIDGET (self), centre_cursor, NULL, NULL);
}

void
source_code_pane_put_cursor (SourceCodePane *self, guint line)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_line (self->buffer, &iter, (int) line);
  self->is_quiet = TRUE;
  gtk_text_buffer_place_cursor (self->buffer, &iter);
  self->is_quiet = FALSE;
}

void
source_code_pane_go_to (SourceCodePane *self, guint line)
{
  if (line == RDG_NO_INDEX)
    return;
  source_code_pane_put_cursor (self, line);
  self->steady_frames = 0;
  resume_seeking (self);
}

guint
source_code_pane_get_line (SourceCodePane *self)
{
  return self->line;
}

static void
stop_gliding (GtkAdjustment *adjustment)
{
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment));
}

/* GTK would jump to the end of a glide, whereupon the text view ends it a second time, with a critical. */
static void
source_code_pane_unmap (GtkWidget *widget)
{
  GtkScrollable *view = GTK_SCROLLABLE (SOURCE_CODE_PANE (widget)->view);

  stop_gliding (gtk_scrollable_get_hadjustment (view));
  stop_gliding (gtk_scrollable_get_vadjustment (view));
  GTK_WIDGET_CLASS (source_code_pane_parent_class)->unmap (widget);
}

/* The gutter holds the view that holds it. */
static void
source_code_pane_dispose (GObject *object)
{
  SourceCodePane *self = SOURCE_CODE_PANE (object);

  if (self->gutter)
    gtk_source_gutter_remove (gtk_source_view_get_gutter (GTK_SOURCE_VIEW (self->view), GTK_TEXT_WINDOW_LEFT),
                              GTK_SOURCE_GUTTER_RENDERER (g_steal_pointer (&self->gutter)));
  G_OBJECT_CLASS (source_code_pane_parent_class)->dispose (object);
}

static void
source_code_pane_finalize (GObject *object)
{
  g_clear_pointer (&SOURCE_CODE_PANE (object)->columns, g_ptr_array_unref);
  G_OBJECT_CLASS (source_code_pane_parent_class)->finalize (object);
}

static void
source_code_pane_class_init (SourceCodePaneClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = source_code_pane_dispose;
  G_OBJECT_CLASS (klass)->finalize = source_code_pane_finalize;
  GTK_WIDGET_CLASS (klass)->unmap = source_code_pane_unmap;
  moved_signal =
      g_signal_new ("moved", SOURCE_TYPE_CODE_PANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_source_init ();
}

static void
source_code_pane_init (SourceCodePane *self)
{
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "vexpand", TRUE, NULL);

  self->steady_frames = STEADY_FRAMES;
  self->headings = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  self->title = g_object_new (GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 0.0, "ellipsize",
                              PANGO_ELLIPSIZE_END, "margin-start", 16, "margin-end", 6, NULL);
  self->view = g_object_new (SOURCE_TYPE_CODE_TEXT, "has-tooltip", TRUE, NULL);
  self->buffer = gtk_text_view_get_buffer (self->view);
  self->gutter = g_object_new (SOURCE_TYPE_CODE_GUTTER, NULL);
  gtk_source_gutter_insert (gtk_source_view_get_gutter (GTK_SOURCE_VIEW (self->view), GTK_TEXT_WINDOW_LEFT),
                            GTK_SOURCE_GUTTER_RENDERER (self->gutter), 0);
  gtk_widget_add_css_class (self->headings, "caption");
  gtk_widget_add_css_class (self->headings, "rdg-quiet");
  gtk_box_append (GTK_BOX (self->headings), self->title);
  /* The headings must not keep the pane from getting narrower. */
  gtk_box_append (GTK_BOX (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->headings,
                                                "hscrollbar-policy", GTK_POLICY_EXTERNAL, "vscrollbar-policy",
                                                GTK_POLICY_NEVER, "focusable", FALSE, NULL));
  gtk_box_append (GTK_BOX (self), row);
  gtk_box_append (GTK_BOX (row),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "hexpand", TRUE, NULL));
  self->strip = source_heat_strip_new (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view)));
  gtk_box_append (GTK_BOX (row), GTK_WIDGET (self->strip));
  g_signal_connect_object (self->strip, "chosen", G_CALLBACK (on_strip_chosen), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->view)), "changed",
                           G_CALLBACK (on_resized), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->view, "query-tooltip", G_CALLBACK (on_query_tooltip), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->buffer, "cursor-moved", G_CALLBACK (on_cursor_moved), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (resume_seeking), NULL);
}

SourceCodePane *
source_code_pane_new (const char *name)
{
  SourceCodePane *self =
      g_object_new (SOURCE_TYPE_CODE_PANE, "orientation", GTK_ORIENTATION_VERTICAL, "visible", FALSE, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  return self;
}
