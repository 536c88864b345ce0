#pragma once

#include <bus/rdg-bus-history.h>
#include <ridgeline.h>

#include "opener.h"

typedef struct {
  char *path;
  OpenMode mode;
  char *way;    /* how a folder's files are to combine; NULL for as before */
  char *lender; /* a further file to join to it, or NULL */
} Request;

struct _AppOpener {
  GtkBox parent_instance;

  RdgBus *bus;
  AppNotice *notice;
  GtkWidget *label;
  GtkWidget *bar;

  GQueue requests; /* the first is under way */
  RdgLoad *load;
  GCancellable *loading;
  guint progress_timer;
  guint pause_timer;     /* between two requests */
  GHashTable *watches;   /* by path */
  GHashTable *joins;     /* by path */
  GHashTable *live_runs; /* an open profile to its run, in a history of loose files */
  GCancellable *moving_runs;
};

/* opener-runs.c */
void opener_take_profiles (AppOpener *self, const Request *request, GPtrArray *profiles);

/* opener-joins.c */
GHashTable *opener_joins_new (void);
GStrv opener_dup_lenders (AppOpener *self, const Request *request);
void opener_note_lenders (AppOpener *self, const char *path, GStrv lenders);

/* opener-history.c */

/* A folder of separate runs, as a worker reads it. */
typedef struct {
  RdgHistory *former; /* its earlier reading, or NULL */
  RdgHistory *history;
  RdgProfile *last; /* these two are kept at hand for the first selection */
  RdgProfile *before;
} FolderHistory;

/* Takes over @history, and gives it what the user chose in the former. */
void folder_history_adopt (FolderHistory *self, RdgHistory *history);
gboolean folder_history_read (FolderHistory *self, GCancellable *cancellable, GError **error);
void folder_history_clear (FolderHistory *self);

void opener_show_history (AppOpener *self, const FolderHistory *read);
void opener_add_run (AppOpener *self, RdgProfile *profile, OpenMode mode);
void opener_replace_run (AppOpener *self, RdgProfile *former, RdgProfile *profile);
void opener_drop_closed_runs (AppOpener *self);
