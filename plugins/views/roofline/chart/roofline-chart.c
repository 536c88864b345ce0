#include "roofline-chart.h"

#include <glib/gi18n-lib.h>
#include <plugin/rdg-module.h>

#include "../model/modelled.h"
#include "../model/notes.h"

/* For what a vector file holds as pixels. */
#define PRINT_SCALE 2

struct _RooflineChart {
  GObject parent_instance;

  Plot plot;
  gboolean is_laid_out;
  double width;
  double height;
  double scale;
  cairo_surface_t *backdrop; /* so that selecting and pointing draw next to nothing */
  Target pointed;
  Mode mode;         /* that the options ask for, if they do */
  gboolean has_mode; /* an option chose it, so it outlasts the profile */
  guint hovered;     /* a kernel */
};

static void roofline_chart_iface_init (RdgChartInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (RooflineChart, roofline_chart, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (RDG_TYPE_CHART, roofline_chart_iface_init))

static void
forget_layout (RooflineChart *self)
{
  self->is_laid_out = FALSE;
  self->pointed = (Target) { TARGET_NONE };
  plot_forget_layout (&self->plot);
  g_clear_pointer (&self->backdrop, cairo_surface_destroy);
}

static Plot *
lay_out (RooflineChart *self)
{
  if (!self->is_laid_out && self->width > 0)
    plot_lay_out (&self->plot, self->width, self->height);
  self->is_laid_out = self->width > 0;
  return &self->plot;
}

Plot *
roofline_chart_get_plot (RooflineChart *self)
{
  return &self->plot;
}

void
roofline_chart_invalidate (RooflineChart *self)
{
  g_clear_pointer (&self->plot.specks, g_array_unref);
  g_hash_table_remove_all (self->plot.names);
  forget_layout (self);
}

void
roofline_chart_set_scene (RooflineChart *self, Scene *scene, Mode mode)
{
  g_autoptr (Scene) earlier = self->plot.scene;

  mode = mode == MODE_OPERATORS ? MODE_KERNELS : mode;

  gboolean has_same_points = scene && earlier && scene->survey == earlier->survey && mode == self->plot.mode;

  self->plot.scene = scene ? scene_ref (scene) : NULL;
  self->plot.mode = mode;
  self->pointed = (Target) { TARGET_NONE };
  if (!has_same_points)
    roofline_chart_invalidate (self);
  else if (self->is_laid_out && scene_differs_only_in_selection (scene, earlier))
    plot_lay_out_foreground (&self->plot);
  else
    forget_layout (self);
}

void
roofline_chart_set_scale (RooflineChart *self, double scale)
{
  self->scale = scale;
}

gboolean
roofline_chart_set_hover (RooflineChart *self, guint kernel)
{
  gboolean is_new = kernel != self->hovered;

  self->hovered = kernel;
  return is_new;
}

static gboolean
toggle (RooflineChart *self, Facet facet, const char *key)
{
  const Scene *scene = self->plot.scene;
  g_autoptr (GArray) items = survey_list_items (scene->survey, scene->hardware, facet);

  for (guint i = 0; i < items->len; i++) {
    if (g_str_equal (g_array_index (items, Item, i).key, key)) {
      roofline_chart_invalidate (self);
      return visibility_toggle (&self->plot.visibility, facet, items, key);
    }
  }
  return FALSE;
}

RdgSubject *
roofline_chart_activate (RooflineChart *self, double x, double y)
{
  Plot *plot = lay_out (self);
  Target target = plot_pick (plot, x, y);
  const Dot *dot = plot_get_target_dot (plot, target);
  const char *level = plot_get_target_level (plot, target);
  guint speck = target.kind == TARGET_MARK    ? g_array_index (plot->marks, Mark, target.index).speck
                : target.kind == TARGET_SPECK ? target.index
                                              : RDG_NO_INDEX;

  if (level)
    toggle (self, FACET_BANDWIDTH, level);
  if (!dot || dot->series == RDG_NO_INDEX)
    return NULL;

  const Survey *survey = plot->scene->survey;
  toggle (self, FACET_KERNEL, survey_get_series_name (survey, dot->series));
  if (speck == RDG_NO_INDEX)
    return g_object_ref (dot->subject);
  return rdg_subject_new_for_launch (
      survey->reader->profile,
      rdg_subject_get_launch (survey->reader->subject,
                              g_array_index (survey->specks, Speck, speck).position));
}

static void
show_content (RooflineChart *self, const RdgChartContent *content, Mode mode)
{
  g_autoptr (Scene) scene =
      content->scope ? scene_new (content, mode_get_flags (mode), self->plot.scene) : NULL;

  roofline_chart_set_scene (self, scene, mode);
}

static void
set_content (RdgChart *chart, const RdgChartContent *content)
{
  RooflineChart *self = ROOFLINE_CHART (chart);
  Plot *plot = &self->plot;
  Mode mode = self->has_mode ? self->mode : plot->mode;

  if (content->scope &&
      (!plot->scene || plot->scene->survey->reader->profile != rdg_subject_get_profile (content->scope))) {
    plot->has_range = FALSE;
    mode = self->has_mode ? mode : mode_choose (content->scope);
  }
  if (plot_set_path (plot, content->history, content->series))
    forget_layout (self);
  show_content (self, content, mode);
}

static void
set_theme (RdgChart *chart, const RdgTheme *theme)
{
  ROOFLINE_CHART (chart)->plot.theme = *theme;
  g_hash_table_remove_all (ROOFLINE_CHART (chart)->plot.texts);
  g_hash_table_remove_all (ROOFLINE_CHART (chart)->plot.names);
  forget_layout (ROOFLINE_CHART (chart));
}

static guint
read_choice (RdgOptions *options, const char *option, const char *const *ids, guint fallback)
{
  for (guint i = 0; ids[i]; i++)
    if (g_strcmp0 (rdg_options_get (options, option), ids[i]) == 0)
      return i;
  return fallback;
}

static gboolean
configure (RdgChart *chart, RdgOptions *options, GError **error)
{
  static const char *const answers[] = { "no", "yes", NULL };
  RooflineChart *self = ROOFLINE_CHART (chart);
  Plot *plot = &self->plot;
  Style style = { plot->style.thickness,
                  read_choice (options, "legend", legend_place_ids, plot->style.legend),
                  read_choice (options, "scale-markers", answers, plot->style.scales_markers),
                  read_choice (options, "caption", answers, plot->style.has_caption) };

  if (!rdg_options_get_number (options, "line-thickness", &style.thickness, error))
    return FALSE;
  if (style.thickness < MIN_THICKNESS || style.thickness > MAX_THICKNESS)
    return rdg_fail (error, RDG_ERROR_USAGE, _ ("--line-thickness must be from %g to %g"), MIN_THICKNESS,
                     MAX_THICKNESS);
  plot->style = style;
  plot->has_range = FALSE;
  roofline_chart_invalidate (self);
  self->has_mode |= rdg_options_get (options, "mode") != NULL;
  self->mode = read_choice (options, "mode", mode_ids, self->mode);
  if (!plot->scene)
    return TRUE;
  if (self->mode == MODE_OPERATORS && !profile_check_models (plot->scene->survey->reader->profile, error))
    return FALSE;
  show_content (self, &plot->scene->content, self->has_mode ? self->mode : plot->mode);
  return visibility_read_options (&plot->visibility, plot->scene->survey, plot->scene->hardware, options,
                                  error);
}

static void
paint_kept_backdrop (RooflineChart *self, cairo_t *cr, double scale)
{
  double kept_scale = 0;

  if (self->backdrop)
    cairo_surface_get_device_scale (self->backdrop, &kept_scale, NULL);
  if (kept_scale != scale) {
    g_clear_pointer (&self->backdrop, cairo_surface_destroy);
    self->backdrop = cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) ceil (self->width * scale),
                                                 (int) ceil (self->height * scale));
    cairo_surface_set_device_scale (self->backdrop, scale, scale);

    cairo_t *inner = cairo_create (self->backdrop);
    plot_paint_backdrop (&self->plot, inner, self->width, self->height, scale);
    cairo_destroy (inner);
  }
  cairo_set_source_surface (cr, self->backdrop, 0, 0);
  cairo_paint (cr);
}

static void
draw (RdgChart *chart, cairo_t *cr, double width, double height)
{
  RooflineChart *self = ROOFLINE_CHART (chart);
  cairo_surface_type_t type = cairo_surface_get_type (cairo_get_target (cr));
  double scale = 1;

  if (width != self->width || height != self->height || self->plot.is_in_widget != rdg_is_drawing_widget (cr))
    forget_layout (self);
  self->plot.is_in_widget = rdg_is_drawing_widget (cr);
  self->width = width;
  self->height = height;
  lay_out (self);
  if (type == CAIRO_SURFACE_TYPE_PDF || type == CAIRO_SURFACE_TYPE_SVG) {
    plot_paint_backdrop (&self->plot, cr, width, height, PRINT_SCALE);
    plot_paint_foreground (&self->plot, cr);
    return;
  }

  const Dot *dot = plot_get_target_dot (&self->plot, self->pointed);
  cairo_surface_get_device_scale (cairo_get_target (cr), &scale, NULL);
  paint_kept_backdrop (self, cr, MAX (scale, self->scale));
  plot_paint_foreground (&self->plot, cr);
  plot_paint_highlight (&self->plot, cr, self->pointed, dot ? dot->series : self->hovered);
}

static char *
describe (RdgChart *chart)
{
  return plot_describe (&ROOFLINE_CHART (chart)->plot);
}

static char *
hit_test (RdgChart *chart, double x, double y)
{
  Plot *plot = lay_out (ROOFLINE_CHART (chart));
  guint run = plot_pick_run (plot, x, y);

  return run != RDG_NO_INDEX ? plot_describe_run (plot, run)
                             : plot_describe_target (plot, plot_pick (plot, x, y));
}

static gboolean
point_at (RdgChart *chart, double x, double y)
{
  RooflineChart *self = ROOFLINE_CHART (chart);
  Target target = plot_pick (lay_out (self), x, y);
  gboolean is_new = target.kind != self->pointed.kind || target.index != self->pointed.index;

  self->pointed = target;
  return is_new;
}

static gboolean
locate_target (RdgChart *chart, guint index, double *x, double *y)
{
  return plot_locate (lay_out (ROOFLINE_CHART (chart)), index, x, y);
}

static gboolean
can_move (RooflineChart *self)
{
  return self->plot.has_range && self->plot.frame.width > 0;
}

static void
zoom (RdgChart *chart, double factor, double x, double y)
{
  RooflineChart *self = ROOFLINE_CHART (chart);

  if (can_move (self))
    plot_zoom (&self->plot, factor, x, y);
  forget_layout (self);
}

static void
pan (RdgChart *chart, double dx, double dy)
{
  RooflineChart *self = ROOFLINE_CHART (chart);

  if (can_move (self))
    plot_pan (&self->plot, dx, dy);
  forget_layout (self);
}

static void
reset_view (RdgChart *chart)
{
  ROOFLINE_CHART (chart)->plot.has_range = FALSE;
  forget_layout (ROOFLINE_CHART (chart));
}

static GStrv
dup_warnings (RdgChart *chart)
{
  Plot *plot = &ROOFLINE_CHART (chart)->plot;
  g_autoptr (GPtrArray) notes = plot->scene ? plot_list_notes (plot) : g_ptr_array_new ();

  if (plot->scene)
    survey_note_collect_command (plot->scene->survey, notes);

  GStrv warnings = g_new0 (char *, notes->len + 1);

  for (guint i = 0; i < notes->len; i++)
    warnings[i] = g_strdup (notes->pdata[i]);
  return warnings;
}

static gboolean
is_empty (RdgChart *chart)
{
  const Scene *scene = ROOFLINE_CHART (chart)->plot.scene;

  return !scene || !survey_has_points (scene->survey);
}

static void
roofline_chart_iface_init (RdgChartInterface *iface)
{
  iface->set_content = set_content;
  iface->set_theme = set_theme;
  iface->configure = configure;
  iface->draw = draw;
  iface->describe = describe;
  iface->hit_test = hit_test;
  iface->point_at = point_at;
  iface->locate_target = locate_target;
  iface->zoom = zoom;
  iface->pan = pan;
  iface->reset_view = reset_view;
  iface->dup_warnings = dup_warnings;
  iface->is_empty = is_empty;
}

static void
roofline_chart_finalize (GObject *object)
{
  RooflineChart *self = ROOFLINE_CHART (object);

  forget_layout (self);
  plot_clear (&self->plot);
  G_OBJECT_CLASS (roofline_chart_parent_class)->finalize (object);
}

static void
roofline_chart_class_init (RooflineChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = roofline_chart_finalize;
}

static void
roofline_chart_init (RooflineChart *self)
{
  plot_init (&self->plot);
  self->scale = 1;
  self->hovered = RDG_NO_INDEX;
}

RDG_MODULE (module)
{
  peas_object_module_register_extension_type (module, RDG_TYPE_CHART, ROOFLINE_TYPE_CHART);
}
