/* What rdg-theme.h leaves to the hosts and the built-in plugins. */

#pragma once

#include "chart/rdg-theme.h"
#include "model/rdg-subject.h"
#include "timeline/rdg-hue.h"

G_BEGIN_DECLS

/**
 * rdg_theme_init_for_print:
 * @self: (out caller-allocates): light, with a plain sans font
 */
void rdg_theme_init_for_print (RdgTheme *self);

gboolean rdg_theme_equal (const RdgTheme *a, const RdgTheme *b);

static inline void
rdg_color_set_source (const RdgColor *color, cairo_t *cr, double alpha)
{
  cairo_set_source_rgba (cr, color->red, color->green, color->blue, alpha);
}

/* A widget's drawing is recorded. Any other is a copy or a file. */
static inline gboolean
rdg_is_drawing_widget (cairo_t *cr)
{
  return cairo_surface_get_type (cairo_get_target (cr)) == CAIRO_SURFACE_TYPE_RECORDING;
}

/* Rounds the step of an axis up to 1, 2 or 5 times a power of ten. */
double rdg_round_step (double least);

/**
 * rdg_theme_get_hue_color:
 * @color: (out caller-allocates): what @hue looks like
 */
void rdg_theme_get_hue_color (const RdgTheme *self, guint hue, RdgColor *color);

G_END_DECLS
