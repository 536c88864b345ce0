/* Shared by the parts of the view. */

#pragma once

#include <ui/rdg-view.h>

#include "code-pane.h"

#define MAX_LINKS 3

#define SOURCE_TYPE_VIEW (source_view_get_type ())
G_DECLARE_FINAL_TYPE (SourceView, source_view, SOURCE, VIEW, GObject)

struct _SourceView {
  GObject parent_instance;

  RdgBus *bus;
  GCancellable *loading;
  Code *code;
  gboolean is_reading;
  gboolean is_disassembled; /* the rest of the code is the view's now */
  Page *sides[N_SIDES];
  GArray *ranked_measures; /* those that the toolbar offers */
  char *wanted;            /* a place to reveal, until all the code is read */
  RdgSourceLine origin;    /* of the line at the cursor */
  GArray *trail;           /* the lines of the machine code from which links were followed */
  gboolean is_divided;     /* the handle between the panes has been placed */
  gboolean is_filling;     /* the toolbar is being set, and not by the user */

  /* The user's choices */
  char *folder; /* comes before the preference */
  ColumnChoice columns;
  gboolean wants_calls;
  gboolean wants_machine_code;
  gboolean wants_baseline;
  gboolean compares_machine_code;

  GtkWidget *root;
  GtkWidget *content; /* the widgets after it are NULL until there may be code to show */
  GtkDropDown *files;
  GtkDropDown *measures;
  GtkWidget *search;
  GtkSourceSearchSettings *search_settings;
  GPtrArray *searches; /* a context for each of the panes */
  GtkWidget *columns_button;
  GtkToggleButton *baseline_button;
  GtkToggleButton *machine_code_button;
  GtkWidget *notice;
  GtkWidget *notice_text;
  GtkWidget *folder_button;
  GtkPaned *paned;
  GtkWidget *comparison;
  SourceCodePane *source_pane;
  SourceCodePane *machine_pane;
  SourceCodePane *side_panes[N_SIDES];
  SourceCodePane *active_pane; /* in which the user last moved */
  GtkWidget *footer;
  GtkWidget *links;
};

/* source-view.c */
void source_view_reload (SourceView *self);
/* Reads the code again, and returns to the line at the cursor. */
void source_view_reload_in_place (SourceView *self);

/* source-pages.c */
void source_view_forget_code (SourceView *self);
gboolean source_view_is_comparing (SourceView *self);
/* Shows either the comparison or the code, as the user wants, at the line that the cursor was on. */
void source_view_show_mode (SourceView *self);
/* Shows the file that the toolbar names. */
void source_view_show_file (SourceView *self);
void source_view_show_machine_code (SourceView *self);
void source_view_show_columns (SourceView *self);
guint source_view_get_measure (SourceView *self);

/* source-cursor.c */
SourceCodePane *source_view_get_leading_pane (SourceView *self);
/* Brings the other panes and the footer to the cursor of @pane. */
void source_view_follow_cursor (SourceView *self, SourceCodePane *pane);
/* Goes @steps down the ranking of the lines, or with 0 to its top. */
void source_view_step (SourceView *self, int steps);
/* Returns whether the view has that line. */
gboolean source_view_go_to_origin (SourceView *self, RdgSourceLine origin, guint measure);
void source_view_go_to_wanted (SourceView *self);

/* source-links.c: the row that leads from an instruction to those that it waits for, and back. */
GtkWidget *source_links_new (SourceView *view);
void source_links_update (SourceView *view);

/* source-search.c: call it once the panes exist. */
GtkWidget *source_search_new (SourceView *view);

/* column-menu.c */
GtkWidget *column_menu_new (SourceView *view);

/* source-toolbar.c */
GtkWidget *source_toolbar_new (SourceView *view);
void source_toolbar_fill_files (SourceView *view);
/* Keeps the ranking measure if it is still offered. */
void source_toolbar_fill_measures (SourceView *view);

/* source-notice.c: what the profile lacks. An update also sets the toolbar's switches. */
GtkWidget *source_notice_new (SourceView *view);
void source_notice_update (SourceView *view);
