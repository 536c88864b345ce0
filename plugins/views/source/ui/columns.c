#include "columns.h"

#include <format/rdg-formatter-private.h>
#include <glib/gi18n-lib.h>
#include <math.h>

/* If no line holds this much, shares would tell next to nothing, and the column has counts. */
#define MIN_TOP_PERCENT 3
/* Of the longer run's time. */
#define MIN_SHOWN_TIME 0.001

gboolean
column_choice_shows (const ColumnChoice *self, RdgListing *listing, guint measure)
{
  const RdgMeasure *found = rdg_listing_get_measure (listing, measure);
  gpointer is_shown = NULL;

  if (g_hash_table_lookup_extended (self->shown, found->id, NULL, &is_shown))
    return is_shown || measure == rdg_listing_find_leading_measure (listing);
  return rdg_listing_is_usual_measure (listing, measure);
}

static void
column_free (gpointer data)
{
  Column *self = data;

  g_free (self->heading);
  g_free (self->tooltip);
  g_free (self->values);
  g_free (self);
}

static Column *
add_column (GPtrArray *columns, const Code *code, const Page *page, Column column)
{
  column.values = g_new0 (double, page->lines->len + 1);
  column.formatter = code->formatter;
  g_ptr_array_add (columns, g_memdup2 (&column, sizeof column));
  return columns->pdata[columns->len - 1];
}

static void
set_value (Column *self, guint line, double value)
{
  self->values[line] = value;
  self->most = MAX (self->most, fabs (value));
}

static void
add_measure (GPtrArray *columns, const Code *code, const Page *page, const ColumnChoice *choice,
             guint measure, gboolean ranks)
{
  const RdgMeasure *found = rdg_listing_get_measure (code->listing, measure);
  Column *self =
      add_column (columns, code, page,
                  (Column) { heat_dup_heading (code->listing, measure, code->formatter),
                             heat_dup_label (code->listing, measure, code->formatter),
                             found->color ? found->color : "accent",
                             .total = rdg_listing_get_total (code->listing, measure),
                             .is_chosen = g_hash_table_contains (choice->shown, found->id), .ranks = ranks });

  for (guint i = 0; i < page->lines->len; i++)
    if (page_get_line (page, i)->row)
      set_value (self, i, MAX (page_get_line (page, i)->row->values[measure], 0));
  self->style = choice->wants_counts || 100 * self->most < MIN_TOP_PERCENT * self->total ? COLUMN_COUNTS
                                                                                         : COLUMN_SHARES;
  if (self->most == 0 && !ranks && !self->is_chosen)
    g_ptr_array_remove (columns, self);
}

static void
add_registers (GPtrArray *columns, const Code *code, const Page *page)
{
  Column *self = add_column (columns, code, page,
                             (Column) { g_strdup (_ ("Regs")), g_strdup (_ ("Live registers")), "dim",
                                        COLUMN_COUNTS, .is_chosen = TRUE });

  for (guint i = 0; i < page->lines->len; i++) {
    const RdgInstruction *instruction = page_line_get_instruction (page_get_line (page, i));

    if (instruction && instruction->live_registers != RDG_NO_INDEX)
      set_value (self, i, instruction->live_registers);
  }
  if (self->most == 0)
    g_ptr_array_remove (columns, self);
}

/* The bars of both sides have one scale. */
static void
add_times (GPtrArray *columns, const Code *code, const Page *page, ColumnStyle style)
{
  const Changes *changes = code->changes;
  gboolean is_change = style == COLUMN_CHANGES;
  Column *self =
      add_column (columns, code, page,
                  (Column) { NULL, rdg_formatter_dup_text (code->formatter, changes->label), "stall", style,
                             .total = MAX (changes->totals[SIDE_BASELINE], changes->totals[SIDE_CURRENT]),
                             .is_chosen = TRUE, .ranks = is_change || page->side == SIDE_BASELINE });

  for (guint i = 0; i < page->lines->len; i++) {
    const LineChange *change = page_get_line (page, i)->change;

    set_value (self, i, is_change ? line_change_get_change (change) : change->times[page->side]);
    self->most = MAX (self->most, MAX (change->times[SIDE_BASELINE], change->times[SIDE_CURRENT]));
  }
  rdg_formatter_choose_scale (code->formatter, self->total / 10, changes->unit, &self->scale);
  self->heading = is_change ? g_strdup (_ ("Change"))
                            : g_strconcat (changes_are_estimated (changes) ? "≈ " : "",
                                           *self->scale.unit ? self->scale.unit : self->tooltip, NULL);
}

GPtrArray *
columns_new (const Code *code, const Page *page, const ColumnChoice *choice, guint ranking)
{
  GPtrArray *columns = g_ptr_array_new_with_free_func (column_free);

  if (page->pair) {
    add_times (columns, code, page, COLUMN_TIMES);
    if (page->side == SIDE_CURRENT)
      add_times (columns, code, page, COLUMN_CHANGES);
    return columns;
  }
  for (guint measure = 0; measure < rdg_listing_get_n_measures (code->listing); measure++)
    if (measure == ranking || column_choice_shows (choice, code->listing, measure))
      add_measure (columns, code, page, choice, measure, measure == ranking);
  add_registers (columns, code, page);
  return columns;
}

char *
column_dup_text (const Column *self, double value)
{
  if (self->style == COLUMN_SHARES)
    return heat_dup_percent (100 * value / self->total);
  if (self->style == COLUMN_COUNTS)
    return value < 0.5 ? g_strdup ("") : rdg_formatter_dup_number (self->formatter, round (value), NULL);
  if (fabs (value) < MIN_SHOWN_TIME * self->total)
    return g_strdup ("");

  g_autofree char *digits = rdg_formatter_dup_digits (self->formatter, fabs (value), &self->scale);
  return g_strconcat (self->style == COLUMN_TIMES ? "" : value < 0 ? "−" : "+", digits, NULL);
}
