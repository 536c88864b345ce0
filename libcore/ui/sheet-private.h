#pragma once

#include "ui/rdg-sheet.h"

#define SHEET_QUIET_ALPHA 0.68F

struct _RdgSheet {
  GtkWidget parent_instance;

  const RdgSheetSource *source;
  gpointer owner;
  GtkAdjustment *adjustments[2]; /* by orientation */

  RdgSheetExtent extent;
  int laid_out_width; /* negative while the extent is stale */
  guint generation;   /* rises whenever the items must be filled again */
  gboolean is_allocating;

  GHashTable *shown; /* items' widgets, by index */
  GPtrArray *spare;
  GHashTable *guests; /* an embedded widget to its place, or to NULL while it has none */

  guint cursor;
  guint anchor; /* the other end of the marked items */
  gboolean marks_all;
  guint hovered;
  gboolean seeks_cursor;
  gboolean seeks_home;

  GHashTable *measurements;
  GHashTable *layouts;
  int line_height; /* 0 until it is measured */
  guint font_serial;
};

/* rdg-sheet.c */
void sheet_queue_placing (RdgSheet *self);
gboolean sheet_place (RdgSheet *self, guint index, GdkRectangle *bounds);
guint sheet_find_first_below (RdgSheet *self, int y);
int sheet_get_offset (RdgSheet *self, GtkOrientation orientation);

/* sheet-guests.c */
void sheet_forget_places_of_guests (RdgSheet *self);
gboolean sheet_has_resized_guest (RdgSheet *self);
void sheet_allocate_guests (RdgSheet *self, int top, int height);

/* Whether @widget, which may be NULL, is in a guest that is in sight. */
gboolean sheet_is_in_guest (RdgSheet *self, GtkWidget *widget);

/* Moves the focus on among the guests, which come after the items. */
gboolean sheet_focus_guest (RdgSheet *self, GtkDirectionType direction);

/* sheet-input.c */
void sheet_add_controllers (RdgSheet *self);

/* sheet-item.c */
GtkWidget *sheet_item_new (void);
void sheet_item_fill (GtkWidget *item, RdgSheet *sheet, guint index);
void sheet_item_set_state (GtkWidget *item, gboolean is_marked, int offset, int frozen_width);

/* sheet-text.c */
void sheet_follow_font (RdgSheet *self);

/* One with no width holds a text that fits, and is not aligned. It lasts until the next call. */
PangoLayout *sheet_get_layout (RdgSheet *self, const RdgCell *cell);
