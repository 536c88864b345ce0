#include "card.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <ui/rdg-page-bin.h>

#define LONGEST_NAME 44
#define LONGEST_PLACE 20
#define SHORTEST_PLACE 10

/* Without it, GTK finds a text's least width by giving each letter a line. */
#define SHORTEST_LINE 20

typedef struct {
  RdgBus *bus;
  RdgSubject *subject;
  char *place; /* "FILE:LINE", or NULL */
} Link;

static void
link_free (gpointer data, GClosure *closure)
{
  Link *link = data;

  g_object_unref (link->subject);
  g_free (link->place);
  g_free (link);
}

/* The signal's emission keeps @link alive, though the new selection replaces the button. */
static void
on_link_clicked (GtkButton *button, Link *link)
{
  if (!rdg_bus_get_profile (link->bus) ||
      rdg_bus_get_profile (link->bus) != rdg_subject_get_profile (link->subject))
    return;
  rdg_bus_set_selection (link->bus, link->subject);
  if (link->place)
    rdg_bus_reveal (link->bus, "source", link->place);
}

GtkWidget *
card_link_new (RdgBus *bus, RdgSubject *subject, const RdgFindingLine *line)
{
  g_autofree char *name = line ? line_dup_name (line) : g_strdup (rdg_subject_get_label (subject));
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", name, "has-frame", FALSE, "halign",
                                    GTK_ALIGN_START, "valign", GTK_ALIGN_START, NULL);
  g_autofree char *tooltip = line ? g_strdup_printf (_ ("Show the source: %.0f%% of it is on line %u of %s"),
                                                     line->percent, line->line, line->file)
                                  : g_strdup_printf (_ ("Select %s"), name);
  Link link = { bus, g_object_ref (subject),
                line ? g_strdup_printf ("%s:%u", line->file, line->line) : NULL };

  g_object_set (gtk_button_get_child (GTK_BUTTON (button)), "ellipsize",
                line ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_MIDDLE, "max-width-chars",
                line ? LONGEST_PLACE : LONGEST_NAME, "width-chars",
                line ? MIN ((int) strlen (name) - 2, SHORTEST_PLACE) : -1, "xalign", 0.0, NULL);
  gtk_widget_add_css_class (button, line ? "findings-line" : "findings-kernel");
  rdg_widget_update_tooltip (button, tooltip);
  g_signal_connect_data (button, "clicked", G_CALLBACK (on_link_clicked), g_memdup2 (&link, sizeof link),
                         link_free, 0);
  return button;
}

GtkWidget *
card_icon_new (const Remark *remark)
{
  static const char *const looks[][2] = {
    [RDG_FINDING_CAUSE] = { "dialog-warning-symbolic", "rdg-worse" },
    [RDG_FINDING_LIMIT] = { "go-top-symbolic", "accent" },
    [RDG_FINDING_SYMPTOM] = { "dialog-information-symbolic", "dim-label" },
    [RDG_FINDING_NO_DATA] = { "dialog-question-symbolic", "dim-label" },
    [RDG_FINDING_SUSPECT] = { "dialog-error-symbolic", "warning" },
    [RDG_FINDING_VENDOR] = { "text-x-generic-symbolic", "dim-label" },
  };
  RdgFindingKind kind = rdg_finding_get_kind (remark->finding);
  gboolean is_mended = remark->status == STATUS_MENDED;
  GtkWidget *icon = gtk_image_new_from_icon_name (is_mended ? "object-select-symbolic" : looks[kind][0]);

  gtk_widget_add_css_class (icon, is_mended ? "rdg-better" : looks[kind][1]);
  rdg_widget_set_name_for_all (icon, is_mended ? status_describe (STATUS_MENDED)
                                               : rdg_finding_kind_get_label (kind));
  return icon;
}

GtkWidget *
card_badge_new (Status status)
{
  if (status == STATUS_NONE)
    return NULL;

  GtkWidget *badge =
      g_object_new (GTK_TYPE_LABEL, "label", status_describe (status), "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class (badge, "findings-badge");
  rdg_widget_set_css_class (badge, "rdg-worse", status == STATUS_NEW);
  rdg_widget_set_css_class (badge, "rdg-better", status == STATUS_MENDED);
  return badge;
}

static GtkWidget *
create_headline (RdgBus *bus, RdgSubject *subject, const Remark *remark, GArray *lines)
{
  GtkWidget *box = rdg_wrap_box_new ();
  g_autofree char *title = rdg_finding_dup_title (remark->finding, rdg_bus_get_formatter (bus));
  g_autofree char *gain = remark->status == STATUS_MENDED ? NULL : rdg_finding_dup_gain (remark->finding);
  GtkWidget *badge = card_badge_new (remark->status);

  gtk_box_append (GTK_BOX (box), rdg_label_new (title, "heading"));
  if (badge)
    gtk_box_append (GTK_BOX (box), badge);

  if (gain) {
    GtkWidget *estimate = rdg_label_new (gain, "rdg-quiet");

    rdg_widget_update_tooltip (estimate, _ ("An estimate of the most that mending this alone would gain"));
    gtk_box_append (GTK_BOX (box), estimate);
  }
  for (guint i = 0; lines && i < lines->len; i++)
    gtk_box_append (GTK_BOX (box), card_link_new (bus, subject, &g_array_index (lines, RdgFindingLine, i)));
  return box;
}

static GtkWidget *
create_prose (const char *text, const char *css_class)
{
  GtkWidget *label = rdg_label_new (text, css_class);

  /* To be copied with the pointer, without being a stop for the Tab key. */
  g_object_set (label, "selectable", TRUE, "focusable", FALSE, "width-chars", SHORTEST_LINE, NULL);
  return label;
}

static gboolean
on_evidence_activated (GtkLabel *label, const char *metric, RdgBus *bus)
{
  rdg_bus_reveal (bus, "metric", metric);
  return TRUE;
}

static void
add_evidence (GtkWidget *box, RdgBus *bus, RdgFinding *finding)
{
  RdgFormatter *formatter = rdg_bus_get_formatter (bus);
  g_autoptr (GString) markup = g_string_new (NULL);

  for (guint i = 0; i < rdg_finding_get_n_evidence (finding); i++) {
    const RdgEvidence *evidence = rdg_finding_get_evidence (finding, i);
    g_autofree char *name = rdg_formatter_dup_text (formatter, evidence->label);
    g_autofree char *value = rdg_formatter_dup_value (formatter, &evidence->value);
    g_autofree char *item = evidence->metric ? g_markup_printf_escaped ("%s\u00a0<a href=\"%s\">%s</a>", name,
                                                                        evidence->metric, value)
                                             : g_markup_printf_escaped ("%s\u00a0%s", name, value);

    g_string_append_printf (markup, "%s%s", i ? "\u00a0· " : "", item);
  }
  if (markup->len == 0)
    return;

  GtkWidget *label = rdg_label_new (NULL, "findings-evidence");
  gtk_label_set_width_chars (GTK_LABEL (label), SHORTEST_LINE);
  gtk_label_set_markup (GTK_LABEL (label), markup->str);
  g_signal_connect (label, "activate-link", G_CALLBACK (on_evidence_activated), bus);
  gtk_box_append (GTK_BOX (box), label);
}

static void
on_copy_clicked (GtkLabel *command)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (command)), gtk_label_get_text (command));
}

static void
add_command (GtkWidget *box, const char *command)
{
  if (!command)
    return;

  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *copy = rdg_icon_button_new ("edit-copy-symbolic", _ ("Copy the command"), NULL);
  GtkWidget *label = create_prose (command, "rdg-command");

  gtk_box_append (GTK_BOX (row), rdg_page_bin_new (label));
  g_signal_connect_swapped (copy, "clicked", G_CALLBACK (on_copy_clicked), label);
  gtk_box_append (GTK_BOX (row), copy);
  gtk_box_append (GTK_BOX (box), row);
}

static void
add_explanation (GtkWidget *box, RdgBus *bus, RdgFinding *finding)
{
  g_autofree char *summary = rdg_finding_dup_summary (finding, rdg_bus_get_formatter (bus));
  g_autofree char *advice = rdg_finding_dup_advice (finding, rdg_bus_get_formatter (bus));

  if (summary)
    gtk_box_append (GTK_BOX (box), create_prose (summary, NULL));
  if (advice)
    gtk_box_append (GTK_BOX (box), create_prose (advice, "findings-advice"));
  add_command (box, rdg_finding_get_command (finding));
  add_evidence (box, bus, finding);
}

GtkWidget *
card_new (RdgBus *bus, RdgSubject *subject, const Remark *remark, GArray *lines)
{
  GtkWidget *card = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *text = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2,
                                  "hexpand", TRUE, NULL);
  GtkWidget *icon = card_icon_new (remark);

  gtk_widget_add_css_class (card, "findings-card");
  gtk_widget_set_valign (icon, GTK_ALIGN_START);
  gtk_box_append (GTK_BOX (card), icon);
  gtk_box_append (GTK_BOX (card), rdg_page_bin_new (text));
  gtk_box_append (GTK_BOX (text), create_headline (bus, subject, remark, lines));
  if (remark->status != STATUS_MENDED)
    add_explanation (text, bus, remark->finding);
  return card;
}
