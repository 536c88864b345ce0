/* Switches arrangements and opens and closes profiles in the real window, and checks that nothing stays
 * behind. LeakSanitizer misses leaked widgets, so objects are counted. test_window_rounds.py gives it a
 * display. */

#include <bus/rdg-bus-private.h>
#include <malloc.h>
#include <registry/rdg-options-private.h>
#include <ui/rdg-empty-state.h>

#include "application.h"
#include "support.h"
#include "window.h"

#define ARRANGEMENTS 8
/* Enough for the toolkit's caches to fill. */
#define WARM_UP_ROUNDS (4 * ARRANGEMENTS)
#define ROUNDS (34 * ARRANGEMENTS)
#define SETTLING_US (G_USEC_PER_SEC / 2)
#define PATIENCE_US (20 * G_TIME_SPAN_SECOND)
#define MOST_SHEET_ROWS 100
/* The toolkit's caches of glyphs and icons still grow a little. One leaked profile would take more than all
 * rounds together may. */
#define MOST_BYTES_PER_ROUND 4096

#ifdef __SANITIZE_ADDRESS__
/* NOLINTBEGIN */
int __sanitizer_install_malloc_and_free_hooks (void (*) (const void *, size_t), void (*) (const void *));
int __sanitizer_get_ownership (const void *block);
size_t __sanitizer_get_allocated_size (const void *block);
/* NOLINTEND */
#endif

static const char *const *paths;
static GHashTable *counts; /* of instances, by type */
G_LOCK_DEFINE_STATIC (counts);

#ifdef __SANITIZE_ADDRESS__
/* ASan's own total leaves out a thread while it ends, which an idle worker does just as we count. */
static _Atomic gint64 heap_bytes;

static void
on_allocated (const void *block, size_t size)
{
  heap_bytes += (gint64) __sanitizer_get_allocated_size (block);
}

static void
on_freed (const void *block)
{
  if (__sanitizer_get_ownership (block))
    heap_bytes -= (gint64) __sanitizer_get_allocated_size (block);
}
#endif

static gint64
count_bytes (void)
{
#ifdef __SANITIZE_ADDRESS__
  return heap_bytes;
#else
  return (gint64) (mallinfo2 ().uordblks + mallinfo2 ().hblkhd);
#endif
}

static void
tally (GType type, int change)
{
  G_LOCK (counts);
  g_hash_table_insert (
      counts, GSIZE_TO_POINTER (type),
      GINT_TO_POINTER (GPOINTER_TO_INT (g_hash_table_lookup (counts, GSIZE_TO_POINTER (type))) + change));
  G_UNLOCK (counts);
}

static int
count (GType type)
{
  G_LOCK (counts);
  int instances = GPOINTER_TO_INT (g_hash_table_lookup (counts, GSIZE_TO_POINTER (type)));
  G_UNLOCK (counts);
  return instances;
}

static void
on_finalized (gpointer type)
{
  tally (GPOINTER_TO_SIZE (type), -1);
}

static void
on_constructed (GObject *object)
{
  tally (G_OBJECT_TYPE (object), 1);
  g_object_set_data_full (object, "counted", GSIZE_TO_POINTER (G_OBJECT_TYPE (object)), on_finalized);
}

/* Debian's GLib does not count instances. Every class made after this inherits or chains up to the hook. */
static void
start_counting (void)
{
#ifdef __SANITIZE_ADDRESS__
  __sanitizer_install_malloc_and_free_hooks (on_allocated, on_freed);
#endif
  counts = g_hash_table_new (NULL, NULL);
  G_OBJECT_CLASS (g_type_class_ref (G_TYPE_OBJECT))->constructed = on_constructed;
}

/* GTK's scrolled window connects to its adjustments each time that it is realised, and disconnects only when
 * its bars stop being overlays. Those handlers, and GLib's table of them, which grows in large steps, would
 * drown a leak of ours. */
static gboolean
mend_scrolled_window (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  GtkWidget *widget = g_value_get_object (values);

  if (GTK_IS_SCROLLED_WINDOW (widget) &&
      gtk_scrolled_window_get_overlay_scrolling (GTK_SCROLLED_WINDOW (widget))) {
    gtk_scrolled_window_set_overlay_scrolling (GTK_SCROLLED_WINDOW (widget), FALSE);
    gtk_scrolled_window_set_overlay_scrolling (GTK_SCROLLED_WINDOW (widget), TRUE);
  }
  return TRUE;
}

/* Appends a line for each type from @type down that has instances. */
static void
list_instances (GString *census, GType type)
{
  g_autofree GType *children = g_type_children (type, NULL);

  /* A sheet keeps as many rows as it ever had in sight, which depends on when frames happened to be drawn. */
  if (type == g_type_from_name ("RdgSheetItem"))
    g_assert_cmpint (count (type), <=, MOST_SHEET_ROWS);
  else if (count (type) > 0)
    g_string_append_printf (census, "%s %d\n", g_type_name (type), count (type));
  for (GType *child = children; *child; child++)
    list_instances (census, *child);
}

static char *
take_census (void)
{
  GString *census = g_string_new (NULL);

  list_instances (census, GTK_TYPE_WIDGET);
  list_instances (census, RDG_TYPE_PROFILE);
  list_instances (census, RDG_TYPE_SUBJECT);
  return g_string_free (census, FALSE);
}

static void
set_flag (gboolean *flag)
{
  *flag = TRUE;
}

static void
paint (AppWindow *window)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (window));
  gboolean is_painted = FALSE;
  gulong handler = g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (set_flag), &is_painted);

  gtk_widget_queue_draw (GTK_WIDGET (window));
  while (!is_painted)
    g_main_context_iteration (NULL, TRUE);
  g_signal_handler_disconnect (clock, handler);
}

static void
linger (void)
{
  for (gint64 end = g_get_monotonic_time () + SETTLING_US; g_get_monotonic_time () < end;)
    if (!g_main_context_iteration (NULL, FALSE))
      g_usleep (1000);
}

/* Workers that were cancelled still hold what they were given, until they notice. */
static void
settle (void)
{
  gint64 end = g_get_monotonic_time () + PATIENCE_US;

  do
    linger ();
  while (count (RDG_TYPE_PROFILE) > 0 && g_get_monotonic_time () < end);
}

/* Left to itself, the window builds hidden views whenever it happens to be idle. */
static void
show_every_view (AppWindow *window)
{
  g_autoptr (GPtrArray) views = rdg_registry_list_features (rdg_registry_get_default (), "View");

  for (guint i = 0; i < views->len; i++) {
    g_assert_true (gtk_widget_activate_action (GTK_WIDGET (window), "dock.show", "s",
                                               rdg_feature_get_id (views->pdata[i])));
    paint (window);
  }
  g_action_group_activate_action (G_ACTION_GROUP (window), "reset-arrangement", NULL);
}

static void
play_round (AppWindow *window, guint round, gboolean is_patient)
{
  GActionGroup *actions = G_ACTION_GROUP (window);
  RdgBus *bus = app_window_get_bus (window);

  app_opener_open (app_window_get_opener (window), paths[0], OPEN_AS_CURRENT);
  app_opener_open (app_window_get_opener (window), paths[1], OPEN_AS_BASELINE);
  while (app_opener_is_busy (app_window_get_opener (window)) || !rdg_bus_get_selection (bus))
    g_main_context_iteration (NULL, TRUE);
  g_action_group_activate_action (actions, "arrangement", g_variant_new_uint32 (1 + round % ARRANGEMENTS));
  paint (window);
  if (is_patient)
    linger ();
  if (round == 0 && is_patient)
    show_every_view (window);
  g_action_group_activate_action (actions, "clear-baseline", NULL);
  while (rdg_bus_get_n_baselines (bus) > 0)
    rdg_bus_remove_baseline (bus, 0);
  while (rdg_bus_get_open_profiles (bus)->len > 0)
    g_action_group_activate_action (actions, "close-profile", NULL);
}

static void
test_rounds (void)
{
  g_autoptr (GtkApplication) application = application_new ();
  g_autoptr (RdgOptions) options = rdg_options_new ();

  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
  application_prepare (application);

  AppWindow *window = app_window_new (application, NULL, options);
  g_signal_add_emission_hook (g_signal_lookup ("unrealize", GTK_TYPE_WIDGET), 0, mend_scrolled_window, NULL,
                              NULL);
  gtk_window_set_default_size (GTK_WINDOW (window), 900, 500);
  gtk_window_present (GTK_WINDOW (window));
  /* A hasty round draws a worker's results only by luck, and each new glyph stays in a cache. */
  for (guint round = 0; round < WARM_UP_ROUNDS; round++)
    play_round (window, round, round < WARM_UP_ROUNDS / 2);
  settle ();

  g_autofree char *before = take_census ();
  gint64 bytes = count_bytes ();
  for (guint round = 0; round < ROUNDS; round++)
    play_round (window, round, FALSE);
  settle ();

  g_autofree char *after = take_census ();
  g_test_message ("%" G_GINT64_FORMAT " bytes more, on %" G_GINT64_FORMAT, count_bytes () - bytes, bytes);
  assert_contains (before, "AppWindow 1\n");
  g_assert_cmpint (count (RDG_TYPE_PROFILE), ==, 0);
  g_assert_cmpstr (after, ==, before);
  g_assert_cmpint (bytes, >, 0);
  g_assert_cmpint (count_bytes () - bytes, <, (gint64) ROUNDS * MOST_BYTES_PER_ROUND);

  gtk_window_close (GTK_WINDOW (window));
  settle ();
  g_assert_cmpint (count (APP_TYPE_WINDOW) + count (RDG_TYPE_EMPTY_STATE) + count (RDG_TYPE_BUS), ==, 0);
}

int
main (int argc, char **argv)
{
  start_counting ();
  test_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 3);
  paths = (const char *const *) argv + 1;
  g_test_add_func ("/window/rounds", test_rounds);
  return g_test_run ();
}
