#include <base/rdg-job.h>
#include <base/rdg-secrets.h>
#include <bus/rdg-bus-private.h>
#include <glib/gi18n.h>
#include <load/rdg-join.h>
#include <load/rdg-load-private.h>
#include <ridgeline.h>

#include "combining.h"
#include "file-watch.h"
#include "opener-private.h"
#include "settings.h"

/* A load that ends sooner never shows the bar. */
#define PROGRESS_MILLISECONDS 120
/* About as long as the views take to show a profile. */
#define SHOWING_MILLISECONDS 100

typedef struct {
  RdgLoad *load;
  char *path;
  GStrv lenders;
  RdgRunReader reader;  /* with no registry if a history is of no use */
  gboolean is_combined; /* all its files are open already, and stay so */
  FolderHistory runs;
  GPtrArray *profiles; /* NULL for a history that reads its runs one by one */
  GError *error;
} Loading;

G_DEFINE_FINAL_TYPE (AppOpener, app_opener, GTK_TYPE_BOX)

static guint busy_signal;
static GQuark folder_quark; /* of a profile that is one file of a folder, that folder's path */

static void start_next (AppOpener *self);

static void
request_free (gpointer data)
{
  g_free (((Request *) data)->path);
  g_free (((Request *) data)->way);
  g_free (((Request *) data)->lender);
  g_free (data);
}

/* A folder's file is read again with the whole folder, which gives the profiles their names. */
static void
note_folder (GPtrArray *profiles, const char *opened)
{
  for (guint i = 0; i < profiles->len; i++) {
    const char *path = rdg_profile_get_path (profiles->pdata[i]);

    if (path && !g_str_equal (path, opened) && g_file_test (path, G_FILE_TEST_IS_REGULAR))
      g_object_set_qdata_full (profiles->pdata[i], folder_quark, g_strdup (opened), g_free);
  }
}

static void
report_failure (AppOpener *self, const Request *request, GError *error)
{
  gboolean is_rewrite = request->mode == OPEN_AFTER_REWRITE;

  rdg_error_mask (error);

  g_autofree char *text = g_strdup_printf (is_rewrite        ? _ ("%s. The previous run is still shown.")
                                           : request->lender ? _ ("Could not join: %s")
                                                             : _ ("Could not open %s"),
                                           error->message);

  app_notice_show (self->notice, is_rewrite ? NOTICE_WARNING : NOTICE_ERROR, text);
}

static void
end_load (AppOpener *self)
{
  rdg_job_cancel (&self->loading);
  g_clear_object (&self->load);
  g_clear_handle_id (&self->progress_timer, g_source_remove);
  g_clear_handle_id (&self->pause_timer, g_source_remove);
  gtk_widget_hide (GTK_WIDGET (self));
}

static void
load_in_worker (gpointer data, GCancellable *cancellable)
{
  Loading *self = data;
  RdgHistory *stored =
      self->reader.registry && !self->is_combined
          ? rdg_history_open_folder (&self->reader, self->path, FALSE, cancellable, &self->error)
          : NULL;

  if (!stored && !self->error)
    self->profiles = rdg_load_run_detached (self->load, self->path, cancellable, &self->error);
  if (self->profiles && self->reader.registry && rdg_load_has_combined (self->load) &&
      rdg_load_get_n_runs (self->load) > 1)
    stored = rdg_history_new_for_profiles (&self->reader, self->path, self->profiles,
                                           rdg_load_get_n_runs (self->load));
  if (stored) {
    folder_history_adopt (&self->runs, stored);
    if (!folder_history_read (&self->runs, cancellable, &self->error))
      g_clear_object (&self->runs.history);
  }
  if (!self->profiles)
    return;

  RdgProfile *whole = rdg_load_join_files (self->load, self->profiles->pdata[0],
                                           (const char *const *) self->lenders, &self->error);
  if (!whole) {
    g_clear_pointer (&self->profiles, g_ptr_array_unref);
    return;
  }
  g_ptr_array_remove_index (self->profiles, 0);
  g_ptr_array_insert (self->profiles, 0, whole);
}

static void
loading_free (gpointer data)
{
  Loading *self = data;

  g_object_unref (self->load);
  g_free (self->path);
  g_strfreev (self->lenders);
  folder_history_clear (&self->runs);
  g_clear_pointer (&self->profiles, g_ptr_array_unref);
  g_clear_error (&self->error);
  g_free (self);
}

static gboolean
end_pause (gpointer data)
{
  AppOpener *self = data;

  self->pause_timer = 0;
  start_next (self);
  return G_SOURCE_REMOVE;
}

/* A file that is not to be shown leaves the cores to the views of the one that is. */
static void
go_on_after (AppOpener *self, const Request *done)
{
  const Request *next = g_queue_peek_head (&self->requests);

  if (done->mode == OPEN_AS_CURRENT && next && next->mode == OPEN_BESIDE)
    self->pause_timer = g_timeout_add (SHOWING_MILLISECONDS, end_pause, self);
  else
    start_next (self);
}

static void
on_loaded (gpointer opener, gpointer data)
{
  AppOpener *self = opener;
  const Loading *loaded = data;
  Request *request = g_queue_pop_head (&self->requests);

  end_load (self);
  rdg_bus_freeze (self->bus);
  if (loaded->profiles) {
    note_folder (loaded->profiles, request->path);
    combining_note (self->bus, loaded->load, request->path, loaded->profiles);
    opener_note_lenders (self, request->path, loaded->lenders);
    opener_take_profiles (self, request, loaded->profiles);
  } else if (!loaded->runs.history) {
    report_failure (self, request, loaded->error);
  } else if (request->mode < OPEN_AGAIN) {
    settings_add_recent_file (request->path);
  }
  /* The new reading of a folder may have been held back as unfinished. */
  if (loaded->runs.history && (!loaded->profiles || g_ptr_array_find (rdg_bus_get_open_profiles (self->bus),
                                                                      loaded->profiles->pdata[0], NULL)))
    opener_show_history (self, &loaded->runs);
  rdg_bus_thaw (self->bus);
  go_on_after (self, request);
  request_free (request);
}

static gboolean
show_progress (gpointer data)
{
  AppOpener *self = data;
  double fraction = rdg_load_get_progress (self->load);

  if (fraction > 0)
    gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->bar), fraction);
  else
    gtk_progress_bar_pulse (GTK_PROGRESS_BAR (self->bar));
  gtk_widget_show (GTK_WIDGET (self));
  return G_SOURCE_CONTINUE;
}

/* A folder that is open stays combined as it is. */
static RdgOptions *
dup_options (AppOpener *self, const Request *request)
{
  const Combining *former = combining_find_folder (self->bus, request->path);
  const char *way = request->way ? request->way : former ? former->way : NULL;

  return way ? combining_dup_options (self->bus, way) : g_object_ref (rdg_bus_get_options (self->bus));
}

static Loading *
loading_new (AppOpener *self, const Request *request)
{
  Loading loading = { g_object_ref (self->load), g_strdup (request->path),
                      opener_dup_lenders (self, request) };
  RdgHistory *shown = rdg_bus_get_history (self->bus);

  loading.is_combined = combining_find_folder (self->bus, request->path) != NULL;
  if (shown && g_strcmp0 (rdg_history_get_folder (shown), request->path) == 0)
    loading.runs.former = g_object_ref (shown);
  if (!*loading.lenders && request->mode != OPEN_AS_BASELINE &&
      (request->mode < OPEN_AGAIN || loading.runs.former))
    loading.reader = (RdgRunReader) { rdg_bus_get_registry (self->bus), rdg_load_get_options (self->load) };
  return g_memdup2 (&loading, sizeof loading);
}

static void
start_next (AppOpener *self)
{
  static const RdgJob job = { load_in_worker, on_loaded, loading_free };
  const Request *request = g_queue_peek_head (&self->requests);

  if (request && !self->load) {
    g_autofree char *name = g_filename_display_basename (request->path);
    g_autofree char *text = g_strdup_printf (_ ("Opening %s"), name);
    g_autoptr (RdgOptions) options = dup_options (self, request);

    gtk_label_set_text (GTK_LABEL (self->label), text);
    self->load = rdg_load_new (rdg_bus_get_registry (self->bus), options);
    self->progress_timer = g_timeout_add (PROGRESS_MILLISECONDS, show_progress, self);
    rdg_job_start (&job, &self->loading, self, loading_new (self, request));
  }
  g_signal_emit (self, busy_signal, 0);
}

static void
drop_requests (AppOpener *self)
{
  end_load (self);
  g_queue_clear_full (&self->requests, request_free);
}

void
app_opener_cancel (AppOpener *self)
{
  drop_requests (self);
  start_next (self);
}

void
app_opener_open (AppOpener *self, const char *path, OpenMode mode)
{
  Request request = { g_str_equal (path, "-") ? g_strdup (path) : g_canonicalize_filename (path, NULL),
                      mode };

  if (mode == OPEN_AS_CURRENT) {
    drop_requests (self);
    app_notice_dismiss (self->notice);
  }
  g_queue_push_tail (&self->requests, g_memdup2 (&request, sizeof request));
  start_next (self);
}

void
app_opener_recombine (AppOpener *self, const char *folder, const char *way)
{
  app_notice_dismiss (self->notice);
  g_queue_push_tail (
      &self->requests,
      g_memdup2 (&(Request) { g_strdup (folder), OPEN_RECOMBINED, g_strdup (way) }, sizeof (Request)));
  start_next (self);
}

void
app_opener_join (AppOpener *self, const char *path, const char *lender)
{
  Request request = { g_canonicalize_filename (path, NULL), OPEN_RECOMBINED,
                      .lender = g_canonicalize_filename (lender, NULL) };

  app_notice_dismiss (self->notice);
  g_queue_push_tail (&self->requests, g_memdup2 (&request, sizeof request));
  start_next (self);
}

void
app_opener_reload_all (AppOpener *self)
{
  g_autoptr (GList) paths = g_hash_table_get_keys (self->watches);

  for (GList *path = paths; path; path = path->next)
    app_opener_open (self, path->data, OPEN_AGAIN);
}

gboolean
app_opener_is_busy (AppOpener *self)
{
  return self->requests.length > 0;
}

static void
on_rewritten (const char *path, gpointer self)
{
  app_opener_open (self, path, OPEN_AFTER_REWRITE);
}

static gboolean
is_absent_from (gpointer path, gpointer watch, gpointer paths)
{
  return !g_hash_table_contains (paths, path);
}

static void
on_bus_changed (AppOpener *self, RdgChange changes)
{
  GPtrArray *open = rdg_bus_get_open_profiles (self->bus);

  if (!(changes & RDG_CHANGE_OPEN_PROFILES))
    return;

  g_autoptr (GHashTable) paths = g_hash_table_new (g_str_hash, g_str_equal);
  opener_drop_closed_runs (self);
  for (guint i = 0; i < open->len; i++) {
    const char *folder = g_object_get_qdata (open->pdata[i], folder_quark);
    const char *path = folder ? folder : rdg_profile_get_path (open->pdata[i]);

    if (rdg_bus_is_open_for_history (self->bus, open->pdata[i]))
      path =
          rdg_bus_get_history (self->bus) ? rdg_history_get_folder (rdg_bus_get_history (self->bus)) : NULL;

    if (path && g_hash_table_add (paths, (gpointer) path) && !g_hash_table_contains (self->watches, path))
      g_hash_table_insert (self->watches, g_strdup (path), file_watch_new (path, on_rewritten, self));
  }
  g_hash_table_foreach_remove (self->watches, is_absent_from, paths);
  g_hash_table_foreach_remove (self->joins, is_absent_from, paths);
}

static void
app_opener_dispose (GObject *object)
{
  AppOpener *self = APP_OPENER (object);

  drop_requests (self);
  g_clear_pointer (&self->watches, g_hash_table_unref);
  g_clear_pointer (&self->joins, g_hash_table_unref);
  rdg_job_cancel (&self->moving_runs);
  g_clear_pointer (&self->live_runs, g_hash_table_unref);
  g_clear_object (&self->notice);
  g_clear_object (&self->bus);
  G_OBJECT_CLASS (app_opener_parent_class)->dispose (object);
}

static void
app_opener_class_init (AppOpenerClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = app_opener_dispose;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "notice");
  folder_quark = g_quark_from_static_string ("app-opener-folder");
  busy_signal =
      g_signal_new ("busy-changed", APP_TYPE_OPENER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
app_opener_init (AppOpener *self)
{
  GtkWidget *cancel = gtk_button_new_with_mnemonic (_ ("_Cancel"));

  self->watches = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) file_watch_free);
  self->joins = opener_joins_new ();
  self->live_runs = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);
  self->label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  self->bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->bar), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Progress"),
                                  -1);
  g_signal_connect_swapped (cancel, "clicked", G_CALLBACK (app_opener_cancel), self);
  gtk_box_append (GTK_BOX (self), self->label);
  gtk_box_append (GTK_BOX (self), self->bar);
  gtk_box_append (GTK_BOX (self), cancel);
}

AppOpener *
app_opener_new (RdgBus *bus, AppNotice *notice)
{
  AppOpener *self = g_object_new (APP_TYPE_OPENER, "spacing", 12, "visible", FALSE, NULL);

  self->bus = g_object_ref (bus);
  self->notice = g_object_ref (notice);
  g_signal_connect_object (bus, "changed", G_CALLBACK (on_bus_changed), self, G_CONNECT_SWAPPED);
  return self;
}
