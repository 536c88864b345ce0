/* One roofline picture: what it shows, and where each thing lies. The files of this folder each do a part. */

#pragma once

#include <chart/rdg-theme-private.h>
#include <history/rdg-history.h>
#include <math.h>

#include "../model/scene.h"
#include "../model/visibility.h"

#define SMALL_TEXT 0.86
#define LEGEND_PADDING 6
#define MIN_THICKNESS 0.5
#define MAX_THICKNESS 6.0
#define LARGEST_POWER 36.0
/* With more, dots are stamped into pixels rather than drawn as shapes. */
#define MAX_SHAPES 2000

typedef enum {
  MODE_KERNELS,
  MODE_LAUNCHES,
  MODE_DENSITY,
  MODE_LATEST,
  MODE_OPERATORS, /* a plot has MODE_KERNELS for it, and a modelled scene */
  N_MODES,
} Mode;

typedef enum {
  LEGEND_RIGHT,
  LEGEND_BOTTOM,
  LEGEND_TOP_LEFT,
  LEGEND_BOTTOM_RIGHT,
  LEGEND_NONE,
  N_LEGEND_PLACES,
} LegendPlace;

extern const char *const mode_ids[N_MODES + 1];
extern const char *const legend_place_ids[N_LEGEND_PLACES + 1];

typedef struct {
  double thickness;
  LegendPlace legend;
  gboolean scales_markers;
  gboolean has_caption;
} Style;

typedef struct {
  double x, y, width, height;
} Box;

/* The ends of the axes, as powers of ten. */
typedef struct {
  double left, right, bottom, top;
} Range;

/* A roof, cut to the frame. */
typedef struct {
  const Quantity *quantity;
  const Roof *roof;
  gboolean is_baseline;
  double x0, y0, x1, y1;
  gboolean stands_out;
  double target_x, target_y; /* where the keyboard points at it */
} Line;

typedef struct {
  double x, y, radius;
  const Dot *dot; /* NULL for a speck */
  guint speck;
  guint level; /* of the dot's own survey */
  guint shape;
  RdgColor color;
  gboolean is_baseline;
  gboolean is_above;
  gboolean is_barely_above; /* as is usual under a measured peak, so only the selection is flagged for it */
  gboolean is_modelled;
  gboolean is_minor;            /* one of the selection's other levels */
  gboolean is_pinned;           /* it lies beyond the frame, and is shown as an arrow at the edge */
  double heading;               /* of that arrow */
  double to_x, to_y, to_radius; /* the dot that a baseline's arrow points at; NaN if there is none */
} Mark;

/* A text, turned about its centre. */
typedef struct {
  PangoLayout *layout;
  double x, y, width, height, angle;
  RdgColor color;
  guint line;         /* that it names, or RDG_NO_INDEX */
  gboolean is_in_gap; /* of that line, rather than beside it */
  gboolean is_faint;
  gboolean has_leader; /* a stroke to the point below, which it names from afar */
  double leader_x, leader_y;
} Label;

typedef enum {
  ROW_HEADING,
  ROW_LEVEL,
  ROW_WORK,
  ROW_KERNEL,
  ROW_MODELLED,
  ROW_BASELINE,
  ROW_PATH,
  ROW_ABOVE,
  ROW_MORE,
} RowKind;

typedef struct {
  RowKind kind;
  guint index;          /* of the quantity or the dot */
  gboolean is_isolated; /* of a level */
  PangoLayout *layout;
  double indent; /* of the text, past its swatch */
  Box box;
} Row;

typedef enum {
  TARGET_NONE,
  TARGET_MARK,
  TARGET_SPECK,
  TARGET_CELL,
  TARGET_LINE,
  TARGET_ROW,
} TargetKind;

typedef struct {
  TargetKind kind;
  guint index;
} Target;

/* The specks, binned into cells of the frame. */
typedef struct {
  double cell; /* the side of one */
  guint columns, rows;
  guint *cells; /* a count for the density map, and else 1 + the latest speck; NULL if there is no cloud */
  guint fullest;
} Cloud;

typedef struct {
  Scene *scene; /* NULL if there is nothing to show */
  RdgHistory *history;
  const RdgHistorySeries *series; /* whose path is shown, or NULL */
  RdgTheme theme;
  Style style;
  Mode mode;
  Visibility visibility;
  Range range;
  gboolean has_range;
  gboolean is_moved;     /* the user has zoomed or panned */
  gboolean is_in_widget; /* whose view has the notes beside it, and needs no caption */
  GHashTable *texts;     /* layouts in this theme, which outlast a selection */
  GHashTable *names;     /* cut to a width, for the dots of this survey */
  GArray *specks;        /* the indexes of those shown, or NULL until needed */

  /* The layout, as of the last drawing. */
  Box frame;
  Box legend;
  LegendPlace legend_place; /* the style's, but below a plot that is too narrow */
  Box bar;
  PangoLayout *caption;
  GArray *lines;
  GArray *marks;
  GArray *labels;
  GArray *rows;
  Cloud cloud;
  guint n_outside;
  PeakSource noted_source; /* of most roofs, if a corner names it */
  /* The marks and labels after these belong to the foreground, which a new selection replaces. */
  guint n_backdrop_marks;
  guint n_backdrop_labels;
} Plot;

static inline double
plot_x (const Plot *self, double power)
{
  return self->frame.x +
         (power - self->range.left) / (self->range.right - self->range.left) * self->frame.width;
}

static inline double
plot_y (const Plot *self, double power)
{
  return self->frame.y +
         (self->range.top - power) / (self->range.top - self->range.bottom) * self->frame.height;
}

static inline gboolean
box_contains (const Box *self, double x, double y)
{
  return x >= self->x && x <= self->x + self->width && y >= self->y && y <= self->y + self->height;
}

static inline SurveyFlags
mode_get_flags (Mode mode)
{
  return mode == MODE_KERNELS ? SURVEY_PLAIN : mode == MODE_OPERATORS ? SURVEY_MODELS : SURVEY_SPECKS;
}

static inline gboolean
plot_is_modelled (const Plot *self)
{
  return self->scene->survey->reader->scheme->is_modelled;
}

/* plot.c */
void plot_init (Plot *self);
void plot_clear (Plot *self);
void plot_forget_layout (Plot *self);
/* The foreground is the selection, the roofs that stand out and the names, and the backdrop all else. This
 * lays out both. */
void plot_lay_out (Plot *self, double width, double height);
void plot_lay_out_foreground (Plot *self);
void plot_paint_backdrop (const Plot *self, cairo_t *cr, double width, double height, double pixels_per_unit);
void plot_paint_foreground (const Plot *self, cairo_t *cr);
/* Leaves out a legend that lies inside. */
void plot_clip_to_frame (const Plot *self, cairo_t *cr);
GArray *plot_get_specks (Plot *self);
gboolean plot_shows_dot (const Plot *self, const Dot *dot);
gboolean plot_has_picture (const Plot *self);
/* Layouts are shared, so they must not be changed. A negative @max_width sets no limit. */
PangoLayout *plot_ref_text (const Plot *self, const char *text, gboolean bold, double max_width);
PangoLayout *plot_create_text (const Plot *self, const char *text, gboolean bold, double *width,
                               double *height);
/* @across and @down say which point of the text lies at (@x, @y), from 0 to 1. */
void plot_show_text (const Plot *self, cairo_t *cr, const char *text, const char *color, double x, double y,
                     double across, double down);
Mode mode_choose (RdgSubject *scope);

/* emphasis.c */
/* Whether every dot shows all its levels, and not only the selection. */
gboolean plot_shows_every_level (const Plot *self);
void plot_choose_emphasis (Plot *self);

/* fit.c */
void plot_fit (Plot *self);

/* axes.c */
void plot_zoom (Plot *self, double factor, double x, double y);
void plot_pan (Plot *self, double dx, double dy);
void plot_place_frame (Plot *self, const Box *room);
void plot_paint_axes (const Plot *self, cairo_t *cr);

/* lines.c */
/* Returns the Lines that are shown, as yet without places. */
GArray *plot_list_lines (const Plot *self);
void plot_place_lines (Plot *self);
/* The first paints all of them faintly, and the second those that stand out. */
void plot_paint_lines (const Plot *self, cairo_t *cr);
void plot_paint_emphasised_lines (const Plot *self, cairo_t *cr);
void plot_paint_line (const Plot *self, cairo_t *cr, const Line *line, double thickness);
/* Returns the source of most roofs that are drawn, the baseline's aside, or SOURCE_NONE if none is. */
PeakSource plot_find_usual_source (const Plot *self);
double line_get_distance (const Line *self, double x, double y);

/* marks.c and marks-paint.c */
/* These return the Marks that are shown, their coordinates as powers of ten: those of kernels and baselines,
 * and the selection's. */
GArray *plot_list_marks (const Plot *self);
GArray *plot_list_selected_marks (const Plot *self);
void plot_place_marks (Plot *self);
void plot_place_selected_marks (Plot *self);
void plot_paint_marks (const Plot *self, cairo_t *cr);
void plot_paint_selected_marks (const Plot *self, cairo_t *cr);
void plot_paint_ring (const Plot *self, cairo_t *cr, const Mark *mark, const char *color);
void plot_paint_flag (const Plot *self, cairo_t *cr, double x, double y, double scale);
/* Stripes tell a modelled point from a measured one, which is solid. */
void plot_paint_modelled (const Plot *self, cairo_t *cr, const Mark *mark);
void trace_shape (cairo_t *cr, guint shape, double x, double y, double radius);

/* cloud.c */
void plot_place_cloud (Plot *self);
void plot_paint_cloud (const Plot *self, cairo_t *cr, double pixels_per_unit);
void plot_paint_bar (const Plot *self, cairo_t *cr);
void plot_get_speck_mark (const Plot *self, guint speck, Mark *mark);

/* labels-roofs.c and labels-dots.c */
void plot_label_corners (Plot *self);
void plot_label_roofs (Plot *self, gboolean that_stand_out);
void plot_label_selection (Plot *self);
void plot_label_dots (Plot *self);
/* Cuts a dot's name so that it still differs from those of the other dots. */
const char *plot_get_dot_name (const Plot *self, const Dot *dot, gboolean bold, double width);

/* labels.c */
void plot_make_label (const Plot *self, Label *label, const char *text, gboolean bold);
/* Makes @label the @best if its place and its @handicap cost less than @least. */
void plot_consider_label (const Plot *self, const Label *label, double handicap, Label *best, double *least);
void plot_paint_labels (const Plot *self, cairo_t *cr, guint first, guint end);
gboolean label_contains (const Label *self, double x, double y);

/* legend.c and legend-paint.c */
/* Takes what a legend beside the plot needs from @room. */
void plot_reserve_legend (Plot *self, Box *room);
void plot_place_legend (Plot *self);
void plot_paint_legend (const Plot *self, cairo_t *cr);
void plot_paint_selected_row (const Plot *self, cairo_t *cr);
gboolean plot_has_legend_inside (const Plot *self);

/* path.c */
/* Returns whether it is another path. */
gboolean plot_set_path (Plot *self, RdgHistory *history, const RdgHistorySeries *series);
void plot_fit_path (const Plot *self, Range *range);
gboolean plot_has_path (const Plot *self);
guint plot_count_stops_under (const Plot *self, const Label *label);
void plot_label_path (Plot *self);
void plot_paint_path (const Plot *self, cairo_t *cr);
/* Returns the run whose stop is at a point, or RDG_NO_INDEX. */
guint plot_pick_run (const Plot *self, double x, double y);
char *plot_describe_run (const Plot *self, guint run);

/* picking.c */
Target plot_pick (const Plot *self, double x, double y);
gboolean plot_locate (const Plot *self, guint index, double *x, double *y);
/* Returns the dot that a target stands for, or its kernel's, or NULL. */
const Dot *plot_get_target_dot (const Plot *self, Target target);
/* Returns the id of the level whose roof a target stands for, or NULL. */
const char *plot_get_target_level (const Plot *self, Target target);
void plot_paint_highlight (const Plot *self, cairo_t *cr, Target target, guint kernel);

/* describe.c */
char *plot_describe (Plot *self);
char *plot_describe_target (const Plot *self, Target target);
char *plot_describe_emptiness (const Plot *self);
/* @detail: 0 gives the name, 1 the peak too, and 2 its source as well */
char *plot_name_line (const Plot *self, const Line *line, guint detail);
/* "Roofs: from clocks; FP16: data sheet" */
char *plot_name_sources (const Plot *self, PeakSource usual, gboolean is_brief);
GPtrArray *plot_list_notes (const Plot *self);
