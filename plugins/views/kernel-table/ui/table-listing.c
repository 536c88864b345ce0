/* Keeps the rows and columns in step with the bus and with the user's choices. */

#include <base/rdg-job.h>
#include <glib/gi18n-lib.h>
#include <ui/rdg-empty-state.h>

#include "duration-plot.h"
#include "table-view.h"

#define MOST_NAMES_COMPARED 2000

static RdgSubject *
get_parent (TableView *self)
{
  return self->path->len ? self->path->pdata[self->path->len - 1] : rdg_bus_get_scope (self->bus);
}

/* A grouping that this profile lacks stays chosen, for the next like it that has it. */
static const char *
get_grouping (TableView *self)
{
  if (self->path->len > 0)
    return rdg_subject_get_kernel (get_parent (self)) == RDG_NO_INDEX ? RDG_BY_KERNEL : RDG_BY_LAUNCH;

  const RdgGrouping *chosen = rdg_grouping_find (self->grouping);
  return chosen && rdg_grouping_applies (chosen, rdg_bus_get_profile (self->bus)) ? chosen->id
                                                                                  : RDG_BY_KERNEL;
}

void
table_view_update_columns (TableView *self)
{
  g_ptr_array_set_size (self->columns, 0);
  g_ptr_array_unref (self->all_columns);
  self->all_columns =
      self->listing ? columns_list (&self->choices, self->bus, !self->listing->groups) : g_ptr_array_new ();
  for (guint i = 0; self->listing && i < self->all_columns->len; i++) {
    Column *column = self->all_columns->pdata[i];

    if (column->kind == COLUMN_NAME && listing_mixes_kernels (self->listing)) {
      g_free (column->title);
      column->title = g_strdup (_ ("Group"));
    }
    if (column->is_visible && !(column->kind == COLUMN_LIMIT && listing_mixes_kernels (self->listing)))
      g_ptr_array_add (self->columns, column);
  }
  rdg_sheet_refresh (self->sheet);
  table_header_update (self->header);
}

static void
follow_selection (TableView *self)
{
  RdgSubject *selection = rdg_bus_get_selection (self->bus);
  guint kernel = selection ? rdg_subject_get_kernel (selection) : RDG_NO_INDEX;

  if (!self->listing || self->sorting)
    return;
  /* What another view selects may lie outside the row that the user went into. */
  if (self->path->len > 0 && selection && rdg_subject_get_n_launches (selection) > 0 &&
      rdg_subject_find_launch (get_parent (self), rdg_subject_get_launch (selection, 0)) == RDG_NO_INDEX) {
    g_ptr_array_set_size (self->path, 0);
    table_view_list_again (self);
    return;
  }
  rdg_sheet_set_cursor (self->sheet, listing_find_row (self->listing, selection), TRUE);
  if (selection && rdg_subject_get_n_launches (selection) == 1)
    selection = rdg_subject_find_kernel (self->listing->parent, kernel);
  duration_plot_show (self->plot, kernel == RDG_NO_INDEX ? NULL : selection);
}

static void
list_names (TableView *self)
{
  GPtrArray *rows =
      self->listing->groups ? self->listing->groups : rdg_subject_get_kernels (self->listing->parent);

  for (guint i = 0; i < MIN (rows->len, MOST_NAMES_COMPARED); i++)
    g_ptr_array_add (self->names, (gpointer) rdg_subject_get_label (rows->pdata[i]));
}

static void
forget_grouping (TableView *self)
{
  g_free (self->grouping);
  self->grouping = g_strdup (RDG_BY_KERNEL);
}

static void
set_listing (gpointer view, gpointer listing)
{
  TableView *self = view;
  gboolean is_other_list = !listing || !self->listing ||
                           self->listing->parent != ((Listing *) listing)->parent ||
                           !g_str_equal (self->listing->grouping, ((Listing *) listing)->grouping);

  rdg_job_cancel (&self->timing);
  g_ptr_array_set_size (self->names, 0);
  g_clear_pointer (&self->listing, listing_unref);
  self->listing = listing ? listing_ref (listing) : NULL;
  if (listing)
    list_names (self);
  g_hash_table_remove_all (self->subjects);
  gtk_spinner_stop (GTK_SPINNER (self->spinner));
  table_view_update_columns (self);
  if (is_other_list)
    gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->sheet)), 0);
  if (listing) {
    table_view_show_summary (self);
    follow_selection (self);
  } else {
    duration_plot_show (self->plot, NULL);
  }
}

/* A grouping from another profile that makes one row of this one would hide all that it has. */
static void
on_listed (gpointer view, gpointer data)
{
  TableView *self = view;
  Listing *listing = data;
  gboolean hides_all = self->is_grouping_carried && listing->n_rows == 1 && listing_mixes_kernels (listing);

  self->is_grouping_carried = FALSE;
  if (hides_all) {
    forget_grouping (self);
    table_view_list_again (self);
  } else {
    set_listing (self, listing);
  }
}

static void
work (gpointer listing, GCancellable *cancellable)
{
  listing_work (listing, cancellable);
}

void
table_view_list_again (TableView *self)
{
  static const RdgJob job = { work, on_listed, (GDestroyNotify) listing_unref };

  rdg_job_cancel (&self->sorting);
  if (self->listing && rdg_subject_get_profile (self->listing->parent) != rdg_bus_get_profile (self->bus))
    set_listing (self, NULL);
  if (!rdg_empty_state_check (RDG_EMPTY_STATE (self->empty), self->bus, FALSE))
    return;

  Listing *listing = listing_new (self->bus, get_parent (self), get_grouping (self), self->listing);
  g_autoptr (GPtrArray) columns =
      columns_list (&self->choices, self->bus, g_str_equal (listing->grouping, RDG_BY_LAUNCH));
  const Column *column = columns_find (columns, self->sort_column);

  if (!column) {
    g_free (self->sort_column);
    self->sort_column = g_strdup (DEFAULT_SORT);
    self->descends = TRUE;
  }
  listing->sort_kind = column ? column->kind : COLUMN_TIME;
  listing->sort_figure = column ? column->figure : RDG_FIGURE_TOTAL;
  listing->sort_metric = column ? column->metric : NULL;
  listing->descends = self->descends;
  rdg_job_start (&job, &self->sorting, self, listing);
  gtk_spinner_set_spinning (GTK_SPINNER (self->spinner), self->sorting != NULL);
}

void
table_view_go_into (TableView *self, guint row)
{
  if (self->sorting)
    return;
  g_ptr_array_add (self->path, g_object_ref (table_view_get_row (self, row)));
  table_view_list_again (self);
}

/* Two runs of one program have a kernel in common. */
static gboolean
are_related (RdgProfile *former, RdgProfile *profile)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < MIN (rdg_profile_get_n_kernels (former), MOST_NAMES_COMPARED); i++)
    g_hash_table_add (names, (gpointer) rdg_profile_get_kernel_name (former, i));
  for (guint i = 0; i < MIN (rdg_profile_get_n_kernels (profile), MOST_NAMES_COMPARED); i++)
    if (g_hash_table_contains (names, rdg_profile_get_kernel_name (profile, i)))
      return TRUE;
  return FALSE;
}

void
table_view_update (RdgView *view, RdgChange changes)
{
  TableView *self = TABLE_VIEW (view);
  RdgProfile *profile = rdg_bus_get_profile (self->bus);

  self->is_grouping_carried |= (changes & RDG_CHANGE_PROFILE) != 0;
  if (changes & RDG_CHANGE_PROFILE && self->listing && profile &&
      !are_related (rdg_subject_get_profile (self->listing->parent), profile))
    forget_grouping (self);
  if (changes & RDG_CHANGE_SCOPE)
    g_ptr_array_set_size (self->path, 0);
  if (changes & (RDG_CHANGE_SCOPE | RDG_CHANGE_BASELINES | RDG_CHANGE_FORMATTER))
    table_view_list_again (self);
  else if (changes & RDG_CHANGE_SELECTION)
    follow_selection (self);
}
