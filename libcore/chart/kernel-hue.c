/* The colour of a kernel's hue. */

#include "chart/rdg-theme-private.h"
#include "timeline/rdg-run.h"

void
rdg_theme_get_hue_color (const RdgTheme *self, guint hue, RdgColor *color)
{
  if (hue == RDG_HUE_COMMUNICATION)
    rdg_theme_get_color (self, rdg_time_part_get_id (RDG_TIME_COMMUNICATION), color);
  else
    rdg_theme_get_series_color (self, hue, color);
}
