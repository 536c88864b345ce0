#include "ranking.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
  COLUMN_ICON,
  COLUMN_KERNEL,
  COLUMN_FINDING,
  COLUMN_GAIN,
  COLUMN_LINE,
  N_COLUMNS
};

/* A new or mended fault is the news; otherwise what ranks first. */
static const Remark *
choose_remark (const Review *review)
{
  const Remark *remarks = (const Remark *) review->remarks->data;

  if (review->remarks->len == 0 || rdg_finding_get_kind (remarks[0].finding) == RDG_FINDING_CAUSE)
    return review->remarks->len ? remarks : NULL;
  for (guint i = 0; i < review->remarks->len; i++)
    if (remarks[i].status == STATUS_MENDED)
      return &remarks[i];
  return remarks;
}

static GtkWidget *
create_finding_cell (RdgBus *bus, const Remark *remark)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 8, "hexpand", TRUE, NULL);
  g_autofree char *title = rdg_finding_dup_title (remark->finding, rdg_bus_get_formatter (bus));
  g_autofree char *summary = rdg_finding_dup_summary (remark->finding, rdg_bus_get_formatter (bus));
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", title, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  GtkWidget *badge = card_badge_new (remark->status);

  rdg_widget_update_tooltip (label, remark->status == STATUS_MENDED ? NULL : summary);
  gtk_box_append (GTK_BOX (box), label);
  if (badge)
    gtk_box_append (GTK_BOX (box), badge);
  return box;
}

static GtkWidget *
create_gain_cell (RdgBus *bus, const Review *review)
{
  RdgFormatter *formatter = rdg_bus_get_formatter (bus);
  g_autofree char *gain = rdg_formatter_dup_number (formatter, review->gain_ns, "ns");
  g_autofree char *total =
      rdg_formatter_dup_number (formatter, rdg_subject_get_timing (review->subject)->total, "ns");
  g_autofree char *text = g_strdup_printf (_ ("up to %s"), gain);
  g_autofree char *tooltip =
      g_strdup_printf (_ ("Of its %s, an estimated %s at most can be gained"), total, gain);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 1.0, NULL);

  rdg_widget_update_tooltip (label, tooltip);
  gtk_widget_add_css_class (label, "numeric");
  return label;
}

static void
add_row (GtkGrid *grid, int row, RdgBus *bus, const Reading *reading, const Review *review)
{
  const Remark *remark = choose_remark (review);
  GArray *lines = reading_get_lines (reading, remark->finding);

  gtk_grid_attach (grid, card_icon_new (remark), COLUMN_ICON, row, 1, 1);
  gtk_grid_attach (grid, card_link_new (bus, review->subject, NULL), COLUMN_KERNEL, row, 1, 1);
  gtk_grid_attach (grid, create_finding_cell (bus, remark), COLUMN_FINDING, row, 1, 1);
  if (!isnan (review->gain_ns))
    gtk_grid_attach (grid, create_gain_cell (bus, review), COLUMN_GAIN, row, 1, 1);
  if (lines && lines->len > 0)
    gtk_grid_attach (grid, card_link_new (bus, review->subject, &g_array_index (lines, RdgFindingLine, 0)),
                     COLUMN_LINE, row, 1, 1);
}

static void
attach_text (GtkGrid *grid, int row, RdgBus *bus, const char *text, const char *css_class)
{
  g_autofree char *in_terms = rdg_formatter_dup_text (rdg_bus_get_formatter (bus), text);

  gtk_grid_attach (grid, rdg_label_new (in_terms, css_class), 0, row, N_COLUMNS, 1);
}

GtkWidget *
ranking_new (RdgBus *bus, const Reading *reading)
{
  g_autoptr (GPtrArray) listed = g_ptr_array_new ();

  for (guint i = 0; i < reading->reviews->len; i++)
    if (choose_remark (reading->reviews->pdata[i]))
      g_ptr_array_add (listed, reading->reviews->pdata[i]);
  if (listed->len == 0)
    return NULL;

  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 8, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (grid), "findings-ranking");
  attach_text (grid, 0, bus, _ ("All {kernels}, by the time to be gained"), "findings-caption");
  for (guint i = 0; i < MIN (listed->len, MAX_RANKED); i++)
    add_row (grid, (int) i + 1, bus, reading, listed->pdata[i]);
  if (listed->len > MAX_RANKED) {
    g_autofree char *more = g_strdup_printf (_ ("%u more have less to gain. Narrow the filter to see them."),
                                             listed->len - MAX_RANKED);

    attach_text (grid, MAX_RANKED + 1, bus, more, "rdg-quiet");
  }
  return GTK_WIDGET (grid);
}
