/* An arrangement as plain data: a tree of splits whose leaves hold view ids. It keeps the ids of views whose
 * plugin is absent, so that they come back with it. */

#pragma once

#include <gtk/gtk.h>
#include <json-glib/json-glib.h>

#define LAYOUT_VERSION 1

typedef struct _Pane Pane;

struct _Pane {
  Pane *parent;

  /* A split */
  Pane *first;
  Pane *second;
  GtkOrientation orientation;
  double ratio; /* the share of the first */

  /* A leaf */
  GPtrArray *views; /* of interned ids; NULL in a split */
  const char *active;
};

typedef struct {
  Pane *root;
  GPtrArray
      *floating; /* interned ids of the views that have their own window; they keep their place in the tree */
} Layout;

typedef enum {
  ZONE_CENTRE,
  ZONE_LEFT,
  ZONE_RIGHT,
  ZONE_TOP,
  ZONE_BOTTOM,
} Zone;

/* Returns a layout with one empty leaf. */
Layout *layout_new (void);
void layout_free (Layout *self);

/* @document is an arrangement file's root. The error gives the JSON path. */
Layout *layout_from_json (JsonNode *document, GError **error);
JsonNode *layout_to_json (const Layout *self);

/* Returns the leaves, from left to right and top to bottom. */
GPtrArray *layout_list_leaves (const Layout *self);
Pane *layout_find_view (const Layout *self, const char *view);

void layout_remove_view (Layout *self, const char *view);

/* Moves or adds @view to the leaf @target, or to a new leaf beside it. Other panes may be freed. */
void layout_place_view (Layout *self, const char *view, Pane *target, Zone zone);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Layout, layout_free)
