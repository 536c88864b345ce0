#pragma once

#include "dock.h"

/* A pane of the layout that is on screen. */
typedef struct {
  Pane *pane;
  GtkWidget *widget; /* a GtkNotebook or a GtkPaned */
} Shown;

typedef struct {
  const char *view; /* NULL unless a tab is held */
  gboolean has_left_tab;
  Pane *target;
  Zone zone;
  graphene_rect_t preview;
} TabDrag;

struct _AppDock {
  GtkWidget parent_instance;

  RdgBus *bus;
  Layout *layout;
  GHashTable *hosts;   /* by interned id */
  GHashTable *windows; /* of floating views, by interned id */
  char *offered;       /* the ids of the enabled plugins' views */
  GSimpleActionGroup *actions;

  GtkWidget *tree;
  GArray *shown; /* parents before their children */
  const char *focused;
  const char *maximised;
  gboolean is_arranging; /* changes of page and position are not the user's */
  guint rebuild_source;
  guint prepare_source;
  TabDrag drag;
};

/* Returns NULL if no enabled plugin has the view. */
AppViewHost *dock_get_host (AppDock *self, const char *view);
gboolean dock_is_docked (AppDock *self, const char *view);

/* Returns the interned id of a host's view. */
const char *dock_get_view_id (gpointer host);

/* Brings @view forward, opening it if need be. */
void dock_present (AppDock *self, const char *view);

/* dock-panes.c */
void dock_rebuild (AppDock *self);
void dock_take_down (AppDock *self);
void dock_update_tabs (AppDock *self, RdgChange changes);
void dock_place_dividers (AppDock *self, GtkWidget *widget, int width, int height);

/* For handlers of widgets that the rebuilding destroys. */
void dock_rebuild_soon (AppDock *self);

/* dock-actions.c */
void dock_add_actions (AppDock *self);

/* Returns the view to act on, or NULL if there is none, or the panes are about to be made anew. */
const char *dock_get_subject_view (AppDock *self);
void dock_fill_pane_menu (GtkMenuButton *button, gpointer unused);

/* dock-drag.c */
void dock_add_tab_dragging (AppDock *self);
void dock_snapshot_preview (AppDock *self, GtkSnapshot *snapshot);

/* dock-windows.c: opens and closes windows to match the layout. */
void dock_update_windows (AppDock *self);
