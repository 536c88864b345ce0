/* Which page each pane shows. */

#include <glib/gi18n-lib.h>

#include "source-view.h"

#define SOURCE_SHARE 0.55
/* For a list of line numbers that stands in for the text. */
#define LIST_SHARE 0.4

guint
source_view_get_measure (SourceView *self)
{
  return g_array_index (self->ranked_measures, guint, gtk_drop_down_get_selected (self->measures));
}

gboolean
source_view_is_comparing (SourceView *self)
{
  return self->wants_baseline && self->code->changes && !self->code->changes->problem;
}

static void
show_page (SourceView *self, SourceCodePane *pane, const Page *page)
{
  if (page == source_code_pane_get_page (pane))
    return;
  source_code_pane_show (pane, self->code, page);
  if (page)
    source_code_pane_set_columns (pane, &self->columns, source_view_get_measure (self));
  else if (self->active_pane == pane)
    self->active_pane = NULL;
}

void
source_view_show_columns (SourceView *self)
{
  if (!self->code || self->code->leading == RDG_NO_INDEX)
    return;
  source_code_pane_set_columns (self->source_pane, &self->columns, source_view_get_measure (self));
  source_code_pane_set_columns (self->machine_pane, &self->columns, source_view_get_measure (self));
}

static void
show_side (SourceView *self, const SheetChange *pair, Side side)
{
  show_page (self, self->side_panes[side], NULL);
  g_clear_pointer (&self->sides[side], page_free);
  if (!pair)
    return;

  const Code *code = self->code;
  g_autofree char *name = pair->sheets[side] && !code->changes->is_machine_code
                              ? g_path_get_basename (pair->sheets[side]->name)
                              : NULL;
  g_autofree char *title = side == SIDE_CURRENT ? changes_dup_summary (code->changes, code->formatter)
                                                : g_strjoin (": ", _ ("Baseline"), name, NULL);
  self->sides[side] = page_new_for_side (pair, side);
  show_page (self, self->side_panes[side], self->sides[side]);
  source_code_pane_set_title (self->side_panes[side], title);
}

void
source_view_show_file (SourceView *self)
{
  gboolean is_comparing = source_view_is_comparing (self);
  guint chosen = gtk_drop_down_get_selected (self->files);

  show_page (self, self->source_pane,
             !is_comparing && self->code->pages->len ? self->code->pages->pdata[chosen] : NULL);
  for (Side side = 0; side < N_SIDES; side++)
    show_side (self, is_comparing ? self->code->changes->pairs->pdata[chosen] : NULL, side);
  source_notice_update (self);
}

void
source_view_show_machine_code (SourceView *self)
{
  const Code *code = self->code;
  const Page *page = self->is_disassembled ? code->disassembly : NULL;

  if (source_view_is_comparing (self) || (code->pages->len > 0 && !self->wants_machine_code))
    page = NULL;
  else if (code->pages->len == 0 && !page)
    page = code->addresses;
  if (page && code->pages->len > 0 && !self->is_divided && gtk_widget_get_width (self->content) > 0) {
    double share = ((const Page *) code->pages->pdata[0])->is_text ? SOURCE_SHARE : LIST_SHARE;

    gtk_paned_set_position (self->paned, (int) (share * gtk_widget_get_width (self->content)));
  }
  self->is_divided |= page && code->pages->len > 0;
  g_array_set_size (self->trail, 0);
  show_page (self, self->machine_pane, page);
  source_code_pane_set_title (self->machine_pane, self->is_disassembled ? code->lack : NULL);
  source_notice_update (self);
}

void
source_view_show_mode (SourceView *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self->paned), !source_view_is_comparing (self));
  gtk_widget_set_visible (self->comparison, source_view_is_comparing (self));
  source_toolbar_fill_files (self);
  source_view_show_file (self);
  source_view_show_machine_code (self);
  if (source_view_is_comparing (self) ||
      !source_view_go_to_origin (self, self->origin, source_view_get_measure (self)))
    source_view_step (self, 0);
}

void
source_view_forget_code (SourceView *self)
{
  if (self->paned) {
    show_page (self, self->source_pane, NULL);
    show_page (self, self->machine_pane, NULL);
    for (Side side = 0; side < N_SIDES; side++)
      show_side (self, NULL, side);
  }
  g_array_set_size (self->ranked_measures, 0);
  self->origin = (RdgSourceLine) { 0 };
  self->is_disassembled = FALSE;
  g_clear_pointer (&self->code, code_unref);
}
