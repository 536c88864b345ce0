/* Opens, cancels and closes in quick random order in the real window, for the sanitizers to watch.
 *
 * Usage: churn SECONDS FILE…
 * One more file is all the while rewritten, as the first FILE or the second. On a slow machine it goes
 * on past SECONDS, until it has seen enough for a pass to mean something. */

#include <base/rdg-paths.h>
#include <bus/rdg-bus-private.h>
#include <glib/gstdio.h>
#include <load/rdg-load-private.h>
#include <signal.h>
#include <ui/rdg-sheet.h>
#include <unistd.h>

#include "application.h"
#include "support.h"
#include "window.h"

#define PATIENCE_SECONDS 60
#define LEAST_PROFILES 20
#define N_ARRANGEMENTS 6
#define COMPARE_ARRANGEMENT 5 /* in which the kernel table is hidden */

typedef struct {
  GtkApplication *application;
  AppWindow *window;
  GRand *chance;
  GStrv files;
  char *changing;
  double whole_sums[2];
  guint n_shown;
  guint n_added_up;
} Churn;

static int n_living;

static void
count_death (gpointer data)
{
  g_atomic_int_add (&n_living, -1);
}

/* It takes both passes over the file. */
static double
add_up (RdgProfile *profile)
{
  g_autoptr (RdgSubject) whole = rdg_subject_new (profile);

  return rdg_subject_get_timing (whole)->total + rdg_subject_get_number (whole, "l2_bytes");
}

static void
check_new_profiles (Churn *self, RdgChange changes, RdgBus *bus)
{
  GPtrArray *open = rdg_bus_get_open_profiles (bus);

  for (guint i = 0; i < open->len; i++) {
    RdgProfile *profile = open->pdata[i];

    if (g_object_get_data (G_OBJECT (profile), "churn"))
      continue;
    g_object_set_data_full (G_OBJECT (profile), "churn", self, count_death);
    g_atomic_int_inc (&n_living);
    self->n_shown++;
    if (g_strcmp0 (rdg_profile_get_path (profile), self->changing) == 0 &&
        rdg_profile_get_n_warnings (profile) == 0) {
      g_assert_true (add_up (profile) == self->whole_sums[0] || add_up (profile) == self->whole_sums[1]);
      self->n_added_up++;
    }
  }
}

static void
open_window (Churn *self)
{
  if (self->window)
    gtk_window_close (GTK_WINDOW (self->window));
  self->window = app_window_new (self->application, NULL, NULL);
  g_signal_connect_swapped (app_window_get_bus (self->window), "changed", G_CALLBACK (check_new_profiles),
                            self);
  gtk_window_set_default_size (GTK_WINDOW (self->window), 1024, 640);
  gtk_window_present (GTK_WINDOW (self->window));
}

static void
open_file (Churn *self)
{
  guint index = g_rand_int (self->chance) % (g_strv_length (self->files) + 1);

  app_opener_open (app_window_get_opener (self->window),
                   self->files[index] ? self->files[index] : self->changing,
                   g_rand_int (self->chance) % OPEN_AGAIN);
}

static void
cancel (Churn *self)
{
  app_opener_cancel (app_window_get_opener (self->window));
}

static void
use_menu (Churn *self)
{
  static const char *const actions[] = { "close-profile", "close-profile",         "close-profile", "reload",
                                         "next-profile",  "baseline-from-profile", "swap-baseline" };

  g_action_group_activate_action (G_ACTION_GROUP (self->window), PICK (self->chance, actions), NULL);
}

static void
arrange (Churn *self, guint number)
{
  g_action_group_activate_action (G_ACTION_GROUP (self->window), "arrangement",
                                  g_variant_new_uint32 (number));
}

static void
rearrange (Churn *self)
{
  arrange (self, g_rand_int_range (self->chance, 1, N_ARRANGEMENTS + 1));
}

static void
narrow (Churn *self)
{
  static const char *const filters[] = { "", "", "duration > 50us", "launch % 2 == 0", "no such kernel" };
  RdgBus *bus = app_window_get_bus (self->window);
  GPtrArray *kernels = rdg_bus_get_scope (bus) ? rdg_subject_get_kernels (rdg_bus_get_scope (bus)) : NULL;

  if (kernels && kernels->len > 0 && g_rand_boolean (self->chance))
    rdg_bus_set_selection (bus, kernels->pdata[g_rand_int (self->chance) % kernels->len]);
  else
    rdg_bus_set_filter (bus, PICK (self->chance, filters));
}

static void
change_file (Churn *self)
{
  g_autofree char *content = NULL;
  gsize length = 0;

  g_assert_true (g_file_get_contents (self->files[g_rand_boolean (self->chance)], &content, &length, NULL));
  if (g_rand_boolean (self->chance))
    g_unlink (self->changing);
  g_free (test_write_file ("changing", content, g_rand_int (self->chance) % 4 ? (gssize) length : 5000));
}

static void
run_for (gint64 microseconds)
{
  for (gint64 end = g_get_monotonic_time () + microseconds; g_get_monotonic_time () < end;)
    if (!g_main_context_iteration (NULL, FALSE))
      g_usleep (2000);
}

static void
take_step (Churn *self)
{
  static void (*const steps[]) (
      Churn *) = { open_file, open_file, open_file, open_file, cancel, use_menu,
                   use_menu,  use_menu,  rearrange, narrow,    narrow, change_file };
  static const gint64 pauses[] = { 0, 0, 1000, 5000, 20000, 100000, 400000 };

  if (g_rand_int (self->chance) % 100 == 0)
    open_window (self);
  PICK (self->chance, steps) (self);
  run_for (PICK (self->chance, pauses));
}

static void
lay_out_sheets (GtkWidget *widget)
{
  if (RDG_IS_SHEET (widget))
    rdg_sheet_lay_out (RDG_SHEET (widget));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_mapped (child))
      lay_out_sheets (child);
}

/* A hidden view hears of no change, and when its workers end, another profile may be current.
 * Chance seldom brings that about. */
static void
hide_views_at_work (Churn *self)
{
  RdgBus *bus = app_window_get_bus (self->window);

  for (guint i = 0; i < 2; i++) {
    app_opener_open (app_window_get_opener (self->window), self->files[i], OPEN_AS_CURRENT);
    for (guint tries = 0; tries < 100 * PATIENCE_SECONDS && rdg_bus_get_open_profiles (bus)->len <= i;
         tries++)
      run_for (10000);
  }
  g_assert_cmpuint (rdg_bus_get_open_profiles (bus)->len, ==, 2);

  g_autoptr (RdgProfile) first = g_object_ref (rdg_bus_get_open_profiles (bus)->pdata[0]);
  g_autoptr (RdgProfile) second = g_object_ref (rdg_bus_get_open_profiles (bus)->pdata[1]);
  rdg_bus_set_profile (bus, first);
  for (guint shown = 1; shown <= N_ARRANGEMENTS; shown++) {
    arrange (self, shown);
    run_for (100000);
    rdg_bus_set_filter (bus, shown % 2 ? "duration > 50us" : "");
    arrange (self, shown == COMPARE_ARRANGEMENT ? 1 : COMPARE_ARRANGEMENT);
    rdg_bus_set_profile (bus, second);
    run_for (100000);
    rdg_bus_set_profile (bus, first);
    arrange (self, shown);
    /* As a frame does that comes before the new workers have ended. */
    lay_out_sheets (GTK_WIDGET (self->window));
  }
}

static double
add_up_file (const char *path)
{
  g_autoptr (RdgLoad) load = rdg_load_new (rdg_registry_get_default (), NULL);
  g_autoptr (GPtrArray) profiles = rdg_load_run (load, path, NULL, NULL);

  return add_up (profiles->pdata[0]);
}

int
main (int argc, char **argv)
{
  g_assert_cmpint (argc, >, 3);
  test_make_home ();
  rdg_init ();
  signal (SIGIO, SIG_IGN);

  g_autoptr (GtkApplication) application = application_new ();
  g_autoptr (GRand) chance = g_rand_new_with_seed (1);
  g_autofree char *changing = test_write_file ("changing", "", 0);
  Churn self = { application, NULL,     chance,
                 argv + 2,    changing, { add_up_file (argv[2]), add_up_file (argv[3]) } };
  guint n_steps = 0;

  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
  application_prepare (application);
  open_window (&self);
  hide_views_at_work (&self);
  gint64 end = g_get_monotonic_time () + g_ascii_strtoll (argv[1], NULL, 10) * G_USEC_PER_SEC;
  for (; g_get_monotonic_time () < end || self.n_shown < LEAST_PROFILES || self.n_added_up == 0; n_steps++)
    take_step (&self);

  /* A closed window must let go of every profile. */
  gtk_window_close (GTK_WINDOW (self.window));
  for (guint i = 0; i < PATIENCE_SECONDS && (i == 0 || g_atomic_int_get (&n_living) > 0); i++)
    run_for (G_USEC_PER_SEC);
  g_assert_cmpint (g_atomic_int_get (&n_living), ==, 0);
  g_print ("%u steps, %u profiles, %u of the changing file\n", n_steps, self.n_shown, self.n_added_up);
  return 0;
}
