#include "ui/rdg-percent-bar.h"

#include <adwaita.h>
#include <math.h>

#include "chart/rdg-theme.h"

#define NARROWEST 24
#define NATURAL_WIDTH 64
#define HEIGHT 12
#define THICKNESS 8
#define BASELINE_THICKNESS 3

struct _RdgPercentBar {
  GtkWidget parent_instance;

  double percent;
  double baseline;
};

G_DEFINE_FINAL_TYPE (RdgPercentBar, rdg_percent_bar, GTK_TYPE_WIDGET)

static void
fill (GtkSnapshot *snapshot, const graphene_rect_t *bounds, double top, double thickness, double percent,
      GdkRGBA color)
{
  /* Anything above zero stays visible. */
  double length = percent > 0 ? MAX (1, round (bounds->size.width * MIN (percent, 100) / 100)) : 0;

  if (length > 0)
    gtk_snapshot_append_color (snapshot, &color,
                               &GRAPHENE_RECT_INIT (bounds->origin.x, top, length, thickness));
}

void
rdg_percent_bar_snapshot (GtkSnapshot *snapshot, const graphene_rect_t *bounds, double percent,
                          double baseline, const GdkRGBA *color)
{
  RdgTheme theme = { adw_style_manager_get_dark (adw_style_manager_get_default ()) };
  double thickness = isnan (baseline) ? THICKNESS : THICKNESS - 2;
  double height = isnan (baseline) ? thickness : thickness + 1 + BASELINE_THICKNESS;
  double top = round (bounds->origin.y + (bounds->size.height - height) / 2);
  RdgColor accent;

  if (isnan (percent))
    return;
  rdg_theme_get_color (&theme, "accent", &accent);
  fill (snapshot, bounds, top, thickness, 100, (GdkRGBA){ color->red, color->green, color->blue, 0.1F });
  fill (snapshot, bounds, top, thickness, percent, (GdkRGBA){ accent.red, accent.green, accent.blue, 0.85F });
  fill (snapshot, bounds, top + thickness + 1, BASELINE_THICKNESS, baseline,
        (GdkRGBA){ color->red, color->green, color->blue, 0.5F });
}

static void
rdg_percent_bar_draw (GtkWidget *widget, GtkSnapshot *snapshot)
{
  RdgPercentBar *self = RDG_PERCENT_BAR (widget);
  GdkRGBA color;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
  rdg_percent_bar_snapshot (
      snapshot, &GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget)),
      self->percent, self->baseline, &color);
}

static void
rdg_percent_bar_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                         int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = orientation == GTK_ORIENTATION_HORIZONTAL ? NARROWEST : HEIGHT;
  *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? NATURAL_WIDTH : HEIGHT;
}

static void
rdg_percent_bar_class_init (RdgPercentBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->snapshot = rdg_percent_bar_draw;
  widget_class->measure = rdg_percent_bar_measure;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
rdg_percent_bar_init (RdgPercentBar *self)
{
  self->percent = self->baseline = NAN;
}

GtkWidget *
rdg_percent_bar_new (void)
{
  return g_object_new (RDG_TYPE_PERCENT_BAR, NULL);
}

void
rdg_percent_bar_set (RdgPercentBar *self, double percent, double baseline)
{
  g_return_if_fail (RDG_IS_PERCENT_BAR (self));

  self->percent = percent;
  self->baseline = baseline;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
