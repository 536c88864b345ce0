#include "details.h"

#include <adwaita.h>
#include <base/rdg-job.h>
#include <base/rdg-text.h>
#include <format/rdg-formatter-private.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <ui/rdg-widgets.h>

#include "kernel-lists.h"
#include "warning.h"
#include <compare/rdg-changed-metrics.h>

#define MOST_METRICS 4
#define LONGEST_NAME 48
/* In lines of text: the heading, the noise and the metrics. */
#define USUAL_HEIGHT 7

#define COMPARE_TYPE_DETAILS (compare_details_get_type ())
G_DECLARE_FINAL_TYPE (CompareDetails, compare_details, COMPARE, DETAILS, AdwBin)

struct _CompareDetails {
  AdwBin parent_instance;

  RdgBus *bus;
  GCancellable *working;
  GtkScrolledWindow *scroller;
  AdwBin *content;
};

G_DEFINE_FINAL_TYPE (CompareDetails, compare_details, ADW_TYPE_BIN)

typedef struct {
  RdgSubject *current;
  RdgSubject *baseline;
  RdgPairing *pairing;
  RdgComparisonRow row;
  char *conditions;
  GArray *changes;
  gboolean is_group;
} Job;

static void
add_warning (GtkBox *box, const char *text)
{
  if (!text)
    return;
  gtk_box_append (box, warning_new ());
  warning_set_text (gtk_widget_get_last_child (GTK_WIDGET (box)), text);
}

static void
work (gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  if (job->current)
    rdg_comparison_row_init (&job->row, job->pairing, job->current, job->baseline);
  else
    job->row.baseline = g_object_ref (job->baseline);
  job->is_group = job->pairing && rdg_pairing_get_group_by (job->pairing);
  /* A subject keeps its kernels, so the main thread need not wait for them. */
  if (job->is_group && job->row.current)
    rdg_subject_get_kernels (job->row.current);
  if (job->is_group && job->row.baseline)
    rdg_subject_get_kernels (job->row.baseline);
  if (!job->row.current || !job->row.baseline)
    return;

  g_autofree char *of_all = job->pairing
                                ? rdg_subject_dup_conditions_warning (rdg_pairing_get_current (job->pairing),
                                                                      rdg_pairing_get_baseline (job->pairing))
                                : NULL;
  job->conditions = of_all ? NULL : rdg_subject_dup_conditions_warning (job->row.current, job->row.baseline);
  job->changes = rdg_subject_list_changed_metrics (job->row.current, job->row.baseline, MOST_METRICS);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  rdg_comparison_row_clear (&job->row);
  g_clear_object (&job->current);
  g_clear_object (&job->baseline);
  g_clear_object (&job->pairing);
  g_clear_pointer (&job->changes, g_array_unref);
  g_free (job->conditions);
  g_free (job);
}

static char *
dup_heading (const RdgComparisonRow *row, RdgFormatter *formatter)
{
  g_autofree char *name = rdg_text_elide (rdg_comparison_row_get_label (row), LONGEST_NAME);

  if (!row->baseline || !row->current)
    return g_strdup_printf (
        row->current ? _ ("%s has no partner in the baseline") : _ ("%s ran only in the baseline"), name);

  g_autofree char *other = rdg_text_elide (rdg_subject_get_label (row->baseline), LONGEST_NAME);
  g_autofree char *from = rdg_formatter_dup_number (formatter, row->time.baseline, "ns");
  g_autofree char *to = rdg_formatter_dup_number (formatter, row->time.current, "ns");
  g_autofree char *outcome = rdg_time_change_dup_outcome (&row->time);
  if (g_str_equal (name, other))
    return g_strdup_printf ("%s: %s → %s, %s", name, from, to, outcome);
  return g_strdup_printf (_ ("%s against %s: %s → %s, %s"), name, other, from, to, outcome);
}

static char *
dup_spread (RdgSubject *side, RdgFormatter *formatter)
{
  const RdgTiming *timing = rdg_subject_get_timing (side);
  g_autofree char *min = rdg_formatter_dup_number (formatter, timing->min, "ns");
  g_autofree char *max = rdg_formatter_dup_number (formatter, timing->max, "ns");

  if (timing->timed < 2 || isnan (timing->min))
    return g_strdup_printf (ngettext ("%'lu timed launch", "%'lu timed launches", timing->timed),
                            (gulong) timing->timed);
  return g_strdup_printf (_ ("%'lu launches of %s to %s"), (gulong) timing->timed, min, max);
}

static char *
dup_noise (const RdgComparisonRow *row, RdgFormatter *formatter)
{
  if (row->time.outcome == RDG_OUTCOME_UNMATCHED)
    return g_strdup (_ ("Nothing tells which of the baseline’s launches did the same work as these."));
  if (!row->baseline || !row->current)
    return g_strdup (row->current ? _ ("If it had another name there, pair it by hand.")
                                  : _ ("If it has another name now, pair it by hand."));
  if (rdg_subject_get_timing (row->current)->timed == 1 && rdg_subject_get_timing (row->baseline)->timed == 1)
    return g_strdup (_ ("With only one launch in each run, noise is unknown."));
  if (isnan (row->time.noise))
    return g_strdup (_ ("Too few launches repeat at one size, so noise is unknown."));

  g_autofree char *before = dup_spread (row->baseline, formatter);
  g_autofree char *now = dup_spread (row->current, formatter);
  g_autofree char *noise = rdg_formatter_dup_number (formatter, row->time.noise, "%");
  return g_strdup_printf (row->time.is_within_noise ? _ ("%s → %s. The change lies within the noise of ±%s.")
                                                    : _ ("%s → %s. Noise is ±%s."),
                          before, now, noise);
}

static GtkWidget *
attach_figure (GtkGrid *grid, const char *text, int column, int row)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  gtk_widget_add_css_class (label, "numeric");
  gtk_grid_attach (grid, label, column, row, 1, 1);
  return label;
}

static void
attach_caveat (GtkGrid *grid, RdgSubject *side, const char *caveat, RdgFormatter *formatter, int *row)
{
  if (!caveat)
    return;

  g_autofree char *words = rdg_formatter_dup_text (formatter, caveat);
  g_autofree char *text =
      g_strdup_printf (_ ("In %s: %s"), rdg_profile_get_name (rdg_subject_get_profile (side)), words);
  GtkWidget *label = rdg_label_new (text, "caption");
  gtk_widget_add_css_class (label, "rdg-quiet");
  gtk_widget_set_margin_start (label, 12);
  gtk_grid_attach (grid, label, 0, (*row)++, 5, 1);
}

static void
on_link_clicked (GtkWidget *button, const char *id)
{
  CompareDetails *self = COMPARE_DETAILS (gtk_widget_get_ancestor (button, COMPARE_TYPE_DETAILS));

  rdg_bus_reveal (self->bus, "metric", id);
}

/* A button, since GTK 4.8 complains if a label's link is the first in its window to get the focus. */
static GtkWidget *
create_link (RdgMetric *metric, RdgFormatter *formatter)
{
  g_autofree char *name = rdg_formatter_dup_text (formatter, rdg_metric_get_label (metric));
  g_autofree char *description = rdg_formatter_dup_text (formatter, rdg_metric_get_description (metric));
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", name, "has-frame", FALSE, "halign",
                                    GTK_ALIGN_START, "hexpand", TRUE, NULL);

  gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))), PANGO_ELLIPSIZE_END);
  gtk_widget_add_css_class (button, "rdg-link");
  gtk_widget_set_cursor_from_name (button, "pointer");
  rdg_widget_set_tooltip (button, description);
  g_signal_connect (button, "clicked", G_CALLBACK (on_link_clicked),
                    (gpointer) g_intern_string (rdg_metric_get_id (metric)));
  return button;
}

static void
attach_change (CompareDetails *self, GtkGrid *grid, const RdgChangedMetric *change, int row)
{
  RdgFormatter *formatter = rdg_bus_get_formatter (self->bus);
  g_autofree char *from = rdg_formatter_dup_value (formatter, &change->difference.baseline);
  g_autofree char *to = rdg_formatter_dup_value (formatter, &change->current);
  g_autofree char *percent = rdg_difference_dup_percent (&change->difference);

  gtk_grid_attach (grid, create_link (change->metric, formatter), 0, row, 1, 1);
  attach_figure (grid, from, 1, row);
  attach_figure (grid, "→", 2, row);
  attach_figure (grid, to, 3, row);
  rdg_widget_set_verdict (attach_figure (grid, percent, 4, row), change->difference.verdict);
}

static GtkWidget *
create_changes (CompareDetails *self, const Job *job)
{
  if (job->changes->len == 0)
    return rdg_label_new (_ ("No metric that both sides have changed by much."), "rdg-quiet");

  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 10, "row-spacing", 2, NULL);
  int row = 0;

  for (guint i = 0; i < job->changes->len; i++) {
    const RdgChangedMetric *change = &g_array_index (job->changes, RdgChangedMetric, i);

    attach_change (self, grid, change, row++);
    attach_caveat (grid, job->row.current, change->caveat, rdg_bus_get_formatter (self->bus), &row);
    attach_caveat (grid, job->row.baseline, change->baseline_caveat, rdg_bus_get_formatter (self->bus), &row);
  }
  return GTK_WIDGET (grid);
}

static void
on_done (gpointer details, gpointer data)
{
  CompareDetails *self = details;
  const Job *job = data;
  g_autofree char *heading = dup_heading (&job->row, rdg_bus_get_formatter (self->bus));
  g_autofree char *noise = dup_noise (&job->row, rdg_bus_get_formatter (self->bus));
  GtkBox *box =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3, "margin-top", 6,
                    "margin-bottom", 6, "margin-start", 10, "margin-end", 10, NULL);

  gtk_box_append (box, rdg_label_new (heading, "heading"));
  if (job->is_group)
    gtk_box_append (
        box, kernel_lists_new (job->row.baseline, job->row.current, rdg_bus_get_formatter (self->bus)));
  gtk_box_append (box, rdg_label_new (noise, "rdg-quiet"));
  add_warning (box, job->conditions);
  if (job->changes)
    gtk_box_append (box, create_changes (self, job));
  /* With a list of pairs, this stands above the list. */
  if (!job->pairing && job->changes && job->changes->len > 0)
    add_warning (box, rdg_subject_get_vendors_warning (job->row.current, job->row.baseline));
  adw_bin_set_child (self->content, GTK_WIDGET (box));
}

void
details_show (GtkWidget *details, RdgSubject *current, RdgSubject *baseline, RdgPairing *pairing)
{
  static const RdgJob kind = { work, on_done, job_free };
  CompareDetails *self = COMPARE_DETAILS (details);
  g_autoptr (PangoLayout) line = gtk_widget_create_pango_layout (details, " ");
  Job job = { 0 };
  int height = 0;

  /* The height stays the same from pair to pair, so that the list does not jump. */
  pango_layout_get_pixel_size (line, NULL, &height);
  gtk_scrolled_window_set_max_content_height (self->scroller, USUAL_HEIGHT * height + 16);
  gtk_widget_set_size_request (GTK_WIDGET (self->content), -1, USUAL_HEIGHT * height + 16);
  rdg_job_cancel (&self->working);
  if (current || baseline) {
    g_set_object (&job.current, current);
    g_set_object (&job.baseline, baseline);
    g_set_object (&job.pairing, pairing);
    rdg_job_start (&kind, &self->working, self, g_memdup2 (&job, sizeof job));
  }
  if (self->working || (!current && !baseline))
    adw_bin_set_child (self->content, NULL);
}

static void
compare_details_dispose (GObject *object)
{
  rdg_job_cancel (&COMPARE_DETAILS (object)->working);
  G_OBJECT_CLASS (compare_details_parent_class)->dispose (object);
}

static void
compare_details_class_init (CompareDetailsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = compare_details_dispose;
}

static void
compare_details_init (CompareDetails *self)
{
  self->content = ADW_BIN (adw_bin_new ());
  self->scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->content, "propagate-natural-height", TRUE,
                    "overlay-scrolling", FALSE, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->scroller));
}

GtkWidget *
details_new (RdgBus *bus)
{
  CompareDetails *self = g_object_new (COMPARE_TYPE_DETAILS, NULL);

  self->bus = bus;
  return GTK_WIDGET (self);
}
