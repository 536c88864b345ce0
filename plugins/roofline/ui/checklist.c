/* The list that shows or hides any single roof, level or kernel. It makes rows only for what is in sight. */

#include <glib/gi18n-lib.h>

#include "view.h"

#define TALLEST 420

typedef struct {
  Facet facet;
  char *key; /* NULL for a heading */
} Entry;

typedef struct {
  RooflineView *view;
  GArray *entries;
  gboolean is_binding;
} Checklist;

static void
clear_entry (gpointer entry)
{
  g_free (((Entry *) entry)->key);
}

static void
checklist_free (gpointer data, GClosure *closure)
{
  Checklist *self = data;

  g_array_unref (self->entries);
  g_free (self);
}

static void
on_toggled (GtkCheckButton *check, Checklist *self)
{
  const Entry *entry = g_object_get_data (G_OBJECT (check), "entry");

  if (self->is_binding || !entry || !entry->key)
    return;
  visibility_set (&self->view->plot->visibility, entry->facet, entry->key,
                  gtk_check_button_get_active (check));
  view_redraw (self->view);
}

static void
set_up_row (GtkListItemFactory *factory, GtkListItem *item, Checklist *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                   "width-chars", 24, "max-width-chars", 44, NULL);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", label, NULL);

  g_signal_connect (check, "toggled", G_CALLBACK (on_toggled), self);
  gtk_box_append (GTK_BOX (box), rdg_label_new (NULL, "heading"));
  gtk_box_append (GTK_BOX (box), check);
  gtk_list_item_set_child (item, box);
}

static void
bind_row (GtkListItemFactory *factory, GtkListItem *item, Checklist *self)
{
  Entry *entry = &g_array_index (self->entries, Entry, gtk_list_item_get_position (item));
  const char *text = gtk_string_object_get_string (gtk_list_item_get_item (item));
  GtkWidget *heading = gtk_widget_get_first_child (gtk_list_item_get_child (item));
  GtkWidget *check = gtk_widget_get_next_sibling (heading);

  self->is_binding = TRUE;
  gtk_widget_set_visible (heading, !entry->key);
  gtk_widget_set_visible (check, entry->key != NULL);
  gtk_label_set_text (
      GTK_LABEL (entry->key ? gtk_check_button_get_child (GTK_CHECK_BUTTON (check)) : heading), text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (check), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
  g_object_set_data (G_OBJECT (check), "entry", entry);
  gtk_check_button_set_active (
      GTK_CHECK_BUTTON (check),
      entry->key && visibility_shows (&self->view->plot->visibility, entry->facet, entry->key));
  self->is_binding = FALSE;
}

static void
add_facet (Checklist *self, GtkStringList *texts, Facet facet, const char *title)
{
  g_autoptr (GArray) items = view_list_items (self->view, facet);

  if (items->len == 0)
    return;
  g_array_append_vals (self->entries, &(Entry){ facet, NULL }, 1);
  gtk_string_list_take (texts, rdg_formatter_dup_text (self->view->plot->scene->content.formatter, title));
  for (guint i = 0; i < items->len; i++) {
    const Item *item = &g_array_index (items, Item, i);

    g_array_append_vals (self->entries, &(Entry){ facet, g_strdup (item->key) }, 1);
    gtk_string_list_take (texts, view_dup_item_label (self->view, facet, item->label));
  }
}

GtkWidget *
view_create_checklist (RooflineView *view)
{
  Checklist *self = g_new0 (Checklist, 1);
  GtkStringList *texts = gtk_string_list_new (NULL);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  self->view = view;
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_array_set_clear_func (self->entries, clear_entry);
  add_facet (self, texts, FACET_COMPUTE, _ ("Compute peaks"));
  add_facet (self, texts, FACET_BANDWIDTH, _ ("Bandwidth peaks"));
  add_facet (self, texts, FACET_LEVEL, _ ("{Kernel} bandwidth"));
  add_facet (self, texts, FACET_KERNEL, _ ("{Kernels}"));
  g_signal_connect_data (factory, "setup", G_CALLBACK (set_up_row), self, checklist_free, 0);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_row), self);

  GtkWidget *list =
      gtk_list_view_new (GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (texts))), factory);
  gtk_accessible_update_property (GTK_ACCESSIBLE (list), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("What is shown"),
                                  -1);
  gtk_widget_add_css_class (list, "background");
  gtk_widget_remove_css_class (list, "view");
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy", GTK_POLICY_NEVER,
                       "overlay-scrolling", FALSE, "propagate-natural-height", TRUE,
                       "propagate-natural-width", TRUE, "max-content-height", TALLEST, NULL);
}
