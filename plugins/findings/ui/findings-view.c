/* The selection's findings, and below them the ranking of the whole profile. */

#include <glib/gi18n-lib.h>
#include <io/rdg-json.h>
#include <plugin/rdg-module.h>
#include <ui/rdg-empty-state.h>
#include <ui/rdg-page-bin.h>
#include <ui/rdg-view.h>

#include "ranking.h"

static const char style[] =
    ".findings-card { padding: 6px 10px; }"
    ".findings-card > image { margin-top: 1px; }"
    ".findings-advice { font-style: italic; }"
    ".findings-evidence, .findings-caption { font-size: 0.92em; }"
    ".findings-caption { font-weight: bold; margin-bottom: 2px; opacity: 0.75; }"
    ".findings-ranking { padding: 6px 10px; border-top: 1px solid alpha(currentColor, 0.13); }"
    ".findings-vendor { padding: 0 10px 4px; }"
    ".findings-badge { padding: 0 7px; border-radius: 9px; font-size: 0.88em; font-weight: bold;"
    "  background: alpha(currentColor, 0.13); }"
    "button.findings-line, button.findings-kernel { min-height: 0; padding: 1px 4px; font-weight: normal; }"
    "button.findings-line { color: @accent_color; }"
    "button.findings-line > label { text-decoration: underline; }";

#define FINDINGS_TYPE_VIEW (findings_view_get_type ())
G_DECLARE_FINAL_TYPE (FindingsView, findings_view, FINDINGS, VIEW, GObject)

/* One of the two parts of the view. */
typedef struct {
  GtkWidget *bin;
  GCancellable *loading;
  Reading *reading;
} Part;

struct _FindingsView {
  GObject parent_instance;

  RdgBus *bus;
  GtkWidget *root;
  GtkWidget *scroller;
  Part selected;
  Part ranked;
  gboolean has_selection;
  gboolean shows_vendor_advice;
};

static void findings_view_iface_init (RdgViewInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (FindingsView, findings_view, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (RDG_TYPE_VIEW, findings_view_iface_init))

static void
part_stop (Part *part)
{
  g_cancellable_cancel (part->loading);
  g_clear_object (&part->loading);
}

static void
part_clear (Part *part)
{
  part_stop (part);
  g_clear_pointer (&part->reading, reading_free);
  adw_bin_set_child (ADW_BIN (part->bin), NULL);
}

static GCancellable *
part_restart (Part *part)
{
  part_stop (part);
  return part->loading = g_cancellable_new ();
}

/* Returns FALSE if a newer request has replaced this one. */
static gboolean
part_finish (Part *part, GAsyncResult *result)
{
  Reading *reading = g_task_propagate_pointer (G_TASK (result), NULL);

  if (reading) {
    part_clear (part);
    part->reading = reading;
  }
  return reading != NULL;
}

static void
on_vendor_advice_toggled (GtkExpander *expander, GParamSpec *property, FindingsView *self)
{
  const Reading *reading = self->selected.reading;
  const Review *review = reading->reviews->pdata[0];

  self->shows_vendor_advice = gtk_expander_get_expanded (expander);
  if (gtk_expander_get_child (expander))
    return;

  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  for (guint i = 0; i < reading->vendor_advice->len; i++)
    gtk_box_append (GTK_BOX (box), card_new (self->bus, review->subject,
                                             &(Remark){ reading->vendor_advice->pdata[i] }, NULL));
  gtk_expander_set_child (expander, box);
}

static GtkWidget *
create_vendor_advice (FindingsView *self, guint n_items)
{
  g_autofree char *title =
      g_strdup_printf (_ ("The vendor’s own advice, as stored in the file (%u)"), n_items);
  GtkWidget *expander = gtk_expander_new (title);

  gtk_widget_add_css_class (gtk_expander_get_label_widget (GTK_EXPANDER (expander)), "findings-evidence");
  gtk_label_set_ellipsize (GTK_LABEL (gtk_expander_get_label_widget (GTK_EXPANDER (expander))),
                           PANGO_ELLIPSIZE_END);
  gtk_widget_add_css_class (expander, "findings-vendor");
  g_signal_connect_object (expander, "notify::expanded", G_CALLBACK (on_vendor_advice_toggled), self, 0);
  gtk_expander_set_expanded (GTK_EXPANDER (expander), self->shows_vendor_advice);
  return expander;
}

static void
show_selected (FindingsView *self)
{
  const Reading *reading = self->selected.reading;
  const Review *review = reading->reviews->pdata[0];
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  for (guint i = 0; i < review->remarks->len; i++) {
    const Remark *remark = &g_array_index (review->remarks, Remark, i);

    gtk_box_append (GTK_BOX (box), card_new (self->bus, review->subject, remark,
                                             reading_get_lines (reading, remark->finding)));
  }
  if (reading->vendor_advice->len > 0)
    gtk_box_append (GTK_BOX (box), create_vendor_advice (self, reading->vendor_advice->len));
  adw_bin_set_child (ADW_BIN (self->selected.bin), box);
}

/* Where no kernel has counters, one card says more than a list of them all. */
static void
show_ranked (FindingsView *self)
{
  const Reading *reading = self->ranked.reading;
  gboolean lacks_data = reviews_lack_data (reading->reviews);
  GtkWidget *child = NULL;

  if (lacks_data && !self->has_selection) {
    const Review *first = reading->reviews->pdata[0];

    child = card_new (self->bus, first->subject, &g_array_index (first->remarks, Remark, 0), NULL);
  } else if (!lacks_data && (!self->has_selection || reading->reviews->len > 1)) {
    child = ranking_new (self->bus, reading);
  }
  adw_bin_set_child (ADW_BIN (self->ranked.bin), child);
}

static void
on_selection_read (GObject *source, GAsyncResult *result, gpointer data)
{
  FindingsView *self = FINDINGS_VIEW (source);

  if (!part_finish (&self->selected, result))
    return;
  show_selected (self);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller)), 0);
}

static void
on_ranking_read (GObject *source, GAsyncResult *result, gpointer data)
{
  FindingsView *self = FINDINGS_VIEW (source);

  if (part_finish (&self->ranked, result))
    show_ranked (self);
}

static void
findings_view_update (RdgView *view, RdgChange changes)
{
  FindingsView *self = FINDINGS_VIEW (view);
  RdgSubject *selection = rdg_bus_get_selection (self->bus);
  gboolean had_selection = self->has_selection;
  gboolean has_content = rdg_empty_state_check (RDG_EMPTY_STATE (self->root), self->bus, FALSE);

  self->has_selection = selection && rdg_subject_get_kernel (selection) != RDG_NO_INDEX;
  if (!has_content || !self->has_selection || changes & RDG_CHANGE_PROFILE)
    part_clear (&self->selected);
  if (!has_content || changes & RDG_CHANGE_SCOPE)
    part_clear (&self->ranked);
  if (!has_content)
    return;

  if (self->has_selection && changes & (RDG_CHANGE_SCOPE | RDG_CHANGE_SELECTION | RDG_CHANGE_BASELINE))
    read_selection_async (self, self->bus, part_restart (&self->selected), on_selection_read);
  else if (self->selected.reading && changes & RDG_CHANGE_FORMATTER)
    show_selected (self);

  if (changes & (RDG_CHANGE_SCOPE | RDG_CHANGE_BASELINES))
    read_ranking_async (self, self->bus, part_restart (&self->ranked), on_ranking_read);
  else if (self->ranked.reading && (changes & RDG_CHANGE_FORMATTER || had_selection != self->has_selection))
    show_ranked (self);
}

static void
stop_reading (FindingsView *self)
{
  part_stop (&self->selected);
  part_stop (&self->ranked);
}

static void
load_style (void)
{
  static GtkCssProvider *provider;

  if (provider)
    return;
  provider = gtk_css_provider_new ();
  gtk_css_provider_load_from_data (provider, style, -1);
  gtk_style_context_add_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static GtkWidget *
findings_view_build (RdgView *view, RdgBus *bus)
{
  FindingsView *self = FINDINGS_VIEW (view);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  load_style ();
  self->bus = g_object_ref (bus);
  self->selected.bin = adw_bin_new ();
  self->ranked.bin = adw_bin_new ();
  gtk_box_append (GTK_BOX (box), self->selected.bin);
  gtk_box_append (GTK_BOX (box), self->ranked.bin);
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", rdg_page_bin_new (box), NULL);
  gtk_viewport_set_scroll_to_focus (GTK_VIEWPORT (gtk_widget_get_ancestor (box, GTK_TYPE_VIEWPORT)), TRUE);
  self->root = g_object_ref_sink (rdg_empty_state_new (self->scroller, "dialog-information-symbolic"));
  return self->root;
}

static void
findings_view_save_state (RdgView *view, JsonObject *state)
{
  json_object_set_boolean_member (state, "vendor_advice", FINDINGS_VIEW (view)->shows_vendor_advice);
}

static void
findings_view_restore_state (RdgView *view, JsonObject *state)
{
  FINDINGS_VIEW (view)->shows_vendor_advice = rdg_json_get_boolean (state, "vendor_advice", FALSE);
}

static void
findings_view_dispose (GObject *object)
{
  FindingsView *self = FINDINGS_VIEW (object);

  stop_reading (self);
  g_clear_object (&self->root);
  g_clear_pointer (&self->selected.reading, reading_free);
  g_clear_pointer (&self->ranked.reading, reading_free);
  g_clear_object (&self->bus);
  G_OBJECT_CLASS (findings_view_parent_class)->dispose (object);
}

static void
findings_view_iface_init (RdgViewInterface *iface)
{
  iface->build = findings_view_build;
  iface->update = findings_view_update;
  iface->save_state = findings_view_save_state;
  iface->restore_state = findings_view_restore_state;
}

static void
findings_view_class_init (FindingsViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = findings_view_dispose;
}

static void
findings_view_init (FindingsView *self)
{
}

RDG_MODULE (module)
{
  peas_object_module_register_extension_type (module, RDG_TYPE_VIEW, FINDINGS_TYPE_VIEW);
}
