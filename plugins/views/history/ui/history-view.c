#include "history-view.h"

#include <base/rdg-job.h>
#include <bus/rdg-bus-private.h>
#include <chart/rdg-chart-private.h>
#include <glib/gi18n-lib.h>
#include <plugin/rdg-module.h>
#include <ui/rdg-empty-state.h>

static void view_init (RdgViewInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (HistoryView, history_view, ADW_TYPE_BIN,
                               G_IMPLEMENT_INTERFACE (RDG_TYPE_VIEW, view_init))

void
history_view_select (HistoryView *self, guint run)
{
  if (run != RDG_NO_INDEX && self->history && self->history == rdg_bus_get_history (self->bus) &&
      rdg_history_series_find_point (self->series, run))
    rdg_bus_select_run (self->bus, self->series, run);
}

void
history_view_refresh_rows (HistoryView *self)
{
  g_ptr_array_set_size (self->stories, 0);
  for (guint run = 0; self->history && run < rdg_history_get_n_runs (self->history); run++)
    g_ptr_array_add (self->stories, rdg_history_dup_story (self->history, run, self->series,
                                                           rdg_bus_get_formatter (self->bus)));
  rdg_sheet_refresh (self->columns.titles);
  rdg_sheet_refresh (self->sheet);
}

static void
show_summary (HistoryView *self)
{
  g_autofree char *summary =
      rdg_history_dup_summary (self->history, self->series, rdg_bus_get_formatter (self->bus));
  const char *filter = rdg_bus_get_scope_filter (self->bus);
  g_autofree char *text =
      g_strjoin (" ", summary, filter && *filter ? _ ("The filter does not apply here.") : NULL, NULL);

  rdg_label_update (self->summary, text);
  rdg_label_update (gtk_menu_button_get_child (GTK_MENU_BUTTON (self->series_button)), self->series->label);
}

/* In the tuning loop a new run is current as soon as it is there, and gets the one before as its baseline. */
static void
show (HistoryView *self, RdgHistory *history, const RdgHistorySeries *series, gboolean has_new_words)
{
  gboolean has_grown =
      self->history && history && rdg_history_get_n_runs (history) > rdg_history_get_n_runs (self->history);
  gboolean is_new_history = g_set_object (&self->history, history);
  gboolean is_new_series = is_new_history || series != self->series;
  guint former = self->current;

  self->series = series;
  self->current = history ? rdg_history_find_run (history, rdg_bus_get_profile (self->bus)) : RDG_NO_INDEX;
  rdg_chart_set_content (RDG_CHART (self->chart),
                         &(RdgChartContent) { .scope = rdg_bus_get_scope (self->bus),
                                              .formatter = rdg_bus_get_formatter (self->bus),
                                              .history = history,
                                              .series = series });
  rdg_chart_area_redraw (self->area);
  if (is_new_series || has_new_words)
    history_view_refresh_rows (self);
  if (is_new_history)
    history_view_read_metric (self);
  if (!history)
    return;
  show_summary (self);
  rdg_empty_state_show_content (RDG_EMPTY_STATE (self->empty));
  if (is_new_series || former != self->current)
    rdg_sheet_set_cursor (self->sheet, self->current, TRUE);
  if (has_grown && self->current + 1 == rdg_history_get_n_runs (history))
    history_view_select (self, self->current);
}

static void
analyse (gpointer history, GCancellable *cancellable)
{
  rdg_history_analyse (history, cancellable);
}

static void
on_analysed (gpointer view, gpointer history)
{
  if (history == rdg_bus_get_history (HISTORY_VIEW (view)->bus))
    rdg_bus_set_history (HISTORY_VIEW (view)->bus, history);
}

static void
update (RdgView *view, RdgChange changes)
{
  static const RdgJob job = { analyse, on_analysed, g_object_unref };
  HistoryView *self = HISTORY_VIEW (view);
  RdgHistory *history = rdg_bus_get_history (self->bus);

  if (!(changes &
        (RDG_CHANGE_OPEN_PROFILES | RDG_CHANGE_SCOPE | RDG_CHANGE_SELECTION | RDG_CHANGE_FORMATTER)))
    return;
  if (history && !rdg_history_is_analysed (history)) {
    rdg_job_start (&job, &self->analysing, self, g_object_ref (history));
    if (!self->history)
      rdg_empty_state_show_message (RDG_EMPTY_STATE (self->empty), _ ("Reading the runs…"), NULL, NULL);
    return;
  }

  const RdgHistorySeries *series = rdg_bus_get_series (self->bus);
  show (self, series ? history : NULL, series, (changes & RDG_CHANGE_FORMATTER) != 0);
  if (!series)
    rdg_empty_state_show_message (
        RDG_EMPTY_STATE (self->empty), _ ("No History"),
        _ ("Open several runs of one program, or their folder. Profiling over an open "
           "file adds a run too."),
        "ridgeline FOLDER");
}

static void
on_plot_clicked (HistoryView *self, double x, double y)
{
  history_view_select (self, history_chart_find_run (self->chart, x));
}

static GtkWidget *
create_toolbar (HistoryView *self)
{
  GtkWidget *toolbar = g_object_new (GTK_TYPE_BOX, "spacing", 2, "css-classes",
                                     (const char *[]) { "rdg-toolbar", NULL }, NULL);
  GtkWidget *name =
      g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 36, NULL);
  GtkWidget *menu = rdg_menu_button_new ("view-more-symbolic", _ ("History Menu"), NULL);

  self->series_button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "has-frame", FALSE, "child", name, "always-show-arrow", TRUE, NULL);
  self->metric_button = g_object_new (GTK_TYPE_MENU_BUTTON, "has-frame", FALSE, "label", _ ("Plot"),
                                      "popover", metric_picker_new (self), NULL);
  self->spinner = g_object_new (GTK_TYPE_SPINNER, "hexpand", TRUE, "halign", GTK_ALIGN_START, NULL);
  rdg_widget_set_name_for_all (self->series_button, _ ("What to Follow"));
  rdg_widget_set_name_for_all (self->metric_button, _ ("Metric to Plot"));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->series_button), history_view_fill_series_menu,
                                         self, NULL);
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (menu), history_view_fill_main_menu, self, NULL);
  gtk_box_append (GTK_BOX (toolbar), self->series_button);
  gtk_box_append (GTK_BOX (toolbar), self->metric_button);
  gtk_box_append (GTK_BOX (toolbar), self->spinner);
  gtk_box_append (GTK_BOX (toolbar),
                  rdg_icon_button_new ("document-edit-symbolic", _ ("Write a Note"), "history.note"));
  gtk_box_append (
      GTK_BOX (toolbar),
      rdg_icon_button_new ("edit-copy-symbolic", _ ("Copy the History as Markdown"), "history.copy"));
  gtk_box_append (GTK_BOX (toolbar),
                  rdg_icon_button_new ("document-save-symbolic", _ ("Save History"), "history.save"));
  gtk_box_append (GTK_BOX (toolbar), menu);
  return toolbar;
}

/* The plot takes one row of three, and the table the others. */
static GtkWidget *
create_body (HistoryView *self)
{
  GtkWidget *body = g_object_new (GTK_TYPE_GRID, "row-homogeneous", TRUE, "vexpand", TRUE, NULL);
  GtkWidget *table =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, NULL);

  self->sheet = RDG_SHEET (rdg_sheet_new (_ ("Runs"), &run_rows, self));
  self->area =
      RDG_CHART_AREA (rdg_chart_area_new (RDG_CHART (self->chart), self->bus, _ ("Plot of the runs")));
  g_signal_connect_swapped (self->area, "activated", G_CALLBACK (on_plot_clicked), self);
  rdg_widget_add_shortcut (GTK_WIDGET (self->sheet), "F2", "history.note");
  gtk_box_append (GTK_BOX (table), gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  gtk_box_append (GTK_BOX (table), rdg_sheet_columns_init (&self->columns, &run_columns, self->sheet, self));
  gtk_box_append (GTK_BOX (table), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->sheet, "vexpand",
                                                 TRUE, "focusable", FALSE, NULL));
  gtk_grid_attach (GTK_GRID (body), GTK_WIDGET (self->area), 0, 0, 1, 1);
  gtk_grid_attach (GTK_GRID (body), table, 0, 1, 1, 2);
  return body;
}

static GtkWidget *
build (RdgView *view, RdgBus *bus)
{
  HistoryView *self = HISTORY_VIEW (view);
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  self->bus = bus;
  self->summary = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                "margin-start", 8, "margin-end", 8, "margin-top", 4, "css-classes",
                                (const char *[]) { "heading", NULL }, NULL);
  history_view_add_actions (self);
  history_view_add_sharing (self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "history", G_ACTION_GROUP (self->actions));
  gtk_box_append (GTK_BOX (content), create_toolbar (self));
  gtk_box_append (GTK_BOX (content), self->summary);
  gtk_box_append (GTK_BOX (content), create_body (self));
  self->empty = rdg_empty_state_new (content, "document-open-recent-symbolic");
  adw_bin_set_child (ADW_BIN (self), self->empty);
  return GTK_WIDGET (self);
}

static void
view_init (RdgViewInterface *iface)
{
  iface->build = build;
  iface->update = update;
}

static gboolean
history_view_grab_focus (GtkWidget *widget)
{
  GtkWidget *sheet = GTK_WIDGET (HISTORY_VIEW (widget)->sheet);

  return gtk_widget_get_mapped (sheet) && gtk_widget_grab_focus (sheet);
}

static void
history_view_dispose (GObject *object)
{
  rdg_job_cancel (&HISTORY_VIEW (object)->analysing);
  rdg_job_cancel (&HISTORY_VIEW (object)->reading_metric);
  G_OBJECT_CLASS (history_view_parent_class)->dispose (object);
}

static void
history_view_finalize (GObject *object)
{
  HistoryView *self = HISTORY_VIEW (object);

  g_clear_object (&self->history);
  g_object_unref (self->chart);
  g_object_unref (self->actions);
  g_ptr_array_unref (self->stories);
  g_array_unref (self->tops);
  g_free (self->metric);
  G_OBJECT_CLASS (history_view_parent_class)->finalize (object);
}

static void
history_view_class_init (HistoryViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = history_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = history_view_finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = history_view_grab_focus;
}

static void
history_view_init (HistoryView *self)
{
  self->actions = g_simple_action_group_new ();
  self->chart = g_object_new (HISTORY_TYPE_CHART, NULL);
  self->stories = g_ptr_array_new_with_free_func (g_free);
  self->tops = g_array_new (FALSE, TRUE, sizeof (int));
  self->current = RDG_NO_INDEX;
}

RDG_MODULE (module)
{
  peas_object_module_register_extension_type (module, RDG_TYPE_VIEW, HISTORY_TYPE_VIEW);
}
