#include "changes-command.h"

#include <base/rdg-order.h>
#include <base/rdg-text.h>
#include <command/rdg-invocation-private.h>
#include <format/rdg-formatter-private.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <model/rdg-subject-kernel.h>

#include "changes.h"
#include "lines-text.h"

#define MAX_ROWS 12
/* People are shown the lines whose change is this much of the longer time. */
#define MIN_CHANGE 0.005
#define NUMBER_CELLS 11

#define DETAIL RDG_TABLE_COLUMN_DETAIL
#define OPTIONAL RDG_TABLE_COLUMN_OPTIONAL

static const RdgTableHeading headings[] = {
  { "kernel", NULL, DETAIL },
  { "short_name", N_ ("{Kernel}") },
  { "baseline_kernel", NULL, DETAIL },
  { "status", N_ ("Status") },
  { "baseline_file", NULL, DETAIL },
  { "baseline_line", N_ ("Baseline’s line"), OPTIONAL },
  { "baseline_address", NULL, DETAIL },
  { "baseline_code", NULL, DETAIL },
  { "file", N_ ("File"), OPTIONAL },
  { "line", N_ ("Line"), OPTIONAL },
  { "address", N_ ("Address"), OPTIONAL },
  { "code", N_ ("Code"), OPTIONAL },
  { "baseline", N_ ("Baseline") },
  { "current", N_ ("Current") },
  { "change", N_ ("Change") },
  { "unit", NULL, DETAIL },
};

static const struct {
  const char *id;
  const char *sign;
} statuses[] = {
  [LINE_SAME] = { "same", " " },
  [LINE_EDITED] = { "edited", "~" },
  [LINE_ADDED] = { "added", "+" },
  [LINE_REMOVED] = { "removed", "-" },
};

typedef struct {
  const SheetChange *pair; /* NULL for the code that is on no line */
  LineChange line;
} Row;

static const char *
get_text (const SheetLine *line)
{
  return line ? line->text + strspn (line->text, " \t") : NULL;
}

static GArray *
list_rows (const Changes *changes)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (Row));
  Row rest = { .line.times = { changes->unplaced[SIDE_BASELINE], changes->unplaced[SIDE_CURRENT] } };

  for (guint p = 0; p < changes->pairs->len; p++) {
    const SheetChange *pair = changes->pairs->pdata[p];

    for (guint i = 0; i < pair->lines->len; i++) {
      Row row = { pair, g_array_index (pair->lines, LineChange, i) };

      if (row.line.times[SIDE_BASELINE] + row.line.times[SIDE_CURRENT] > 0)
        g_array_append_val (rows, row);
    }
  }
  if (rest.line.times[SIDE_BASELINE] + rest.line.times[SIDE_CURRENT] > 0)
    g_array_append_val (rows, rest);
  return rows;
}

static void
add_row (RdgTable *table, RdgSubject *kernel, RdgSubject *partner, const Changes *changes, const Row *row)
{
  g_autoptr (GPtrArray) kept = g_ptr_array_new_with_free_func (g_free);
  RdgValue cells[G_N_ELEMENTS (headings)] = {
    rdg_value_text (rdg_subject_get_kernel_name (kernel)),
    rdg_value_text (
        rdg_profile_get_short_name (rdg_subject_get_profile (kernel), rdg_subject_get_kernel (kernel))),
    rdg_value_text (rdg_subject_get_kernel_name (partner)),
    rdg_value_text (row->pair ? statuses[row->line.status].id : NULL),
  };
  guint n = 4;

  for (Side side = 0; side < N_SIDES; side++) {
    const SheetLine *line = row->pair ? row->line.lines[side] : NULL;
    char *address = line && !line->number ? rdg_code_place_dup_address (&line->place) : NULL;

    g_ptr_array_add (kept, address);
    cells[n++] = rdg_value_text (line && line->number ? row->pair->sheets[side]->name : NULL);
    cells[n++] = line && line->number ? rdg_value_integer (line->number) : rdg_value_missing (NULL);
    cells[n++] = rdg_value_text (address ? address + (*address == '+') : NULL);
    cells[n++] = rdg_value_text (get_text (line));
  }
  for (Side side = 0; side < N_SIDES; side++)
    cells[n++] = row->pair && !row->line.lines[side]
                     ? rdg_value_missing (NULL)
                     : rdg_value_number (row->line.times[side], changes->unit);
  cells[n++] = rdg_value_number (line_change_get_change (&row->line), changes->unit);
  cells[n++] = rdg_value_text (changes->unit);
  rdg_table_add_row (table, cells, n);
}

static int
compare_rows (gconstpointer first, gconstpointer second)
{
  double a = fabs (line_change_get_change (&((const Row *) first)->line));
  double b = fabs (line_change_get_change (&((const Row *) second)->line));

  return RDG_COMPARE (b, a);
}

static void
append_number (GString *out, const char *text)
{
  g_string_append_printf (out, "%*s%s", MAX (NUMBER_CELLS - (int) rdg_text_get_width (text), 1), "", text);
}

static void
append_row (GString *out, RdgFormatter *formatter, const RdgScale *scale, const Row *row, guint width)
{
  Side shown = row->line.lines[SIDE_CURRENT] ? SIDE_CURRENT : SIDE_BASELINE;
  double change = line_change_get_change (&row->line);
  g_autofree char *digits = rdg_formatter_dup_digits (formatter, fabs (change), scale);
  g_autofree char *signed_digits = g_strconcat (change < 0 ? "−" : "+", digits, NULL);
  g_autofree char *place = changes_dup_place (row->pair, &row->line, shown);
  g_autofree char *rest = row->pair ? g_strjoin ("  ", place, get_text (row->line.lines[shown]), NULL)
                                    : g_strdup (_ ("other code"));

  for (Side side = 0; side < N_SIDES; side++) {
    g_autofree char *time = rdg_formatter_dup_digits (formatter, row->line.times[side], scale);

    append_number (out, row->pair && !row->line.lines[side] ? "" : time);
  }
  append_number (out, signed_digits);
  g_string_append_printf (out, "  %s ", statuses[row->line.status].sign);
  append_cut (out, rest, width, 3 * NUMBER_CELLS + 4);
  end_line (out);
}

static void
append_changes (Texts *texts, GString *out, const Changes *changes, GArray *rows)
{
  RdgFormatter *formatter = rdg_invocation_get_formatter (texts->invocation);
  double longer = MAX (changes->totals[SIDE_BASELINE], changes->totals[SIDE_CURRENT]);
  g_autofree char *summary = changes_dup_summary (changes, formatter);
  guint width = texts_get_width (texts);
  Row rest = { NULL };
  guint n_shown = 0;
  RdgScale scale;

  rdg_formatter_choose_scale (formatter, longer / 10, changes->unit, &scale);
  rdg_text_append_wrapped (out, summary, 2, width);
  g_array_sort (rows, compare_rows);
  for (guint i = 0; i < rows->len; i++) {
    const Row *row = &g_array_index (rows, Row, i);

    if (!row->pair || n_shown == MAX_ROWS ||
        fabs (line_change_get_change (&row->line)) < MIN_CHANGE * longer) {
      for (Side side = 0; side < N_SIDES; side++)
        rest.line.times[side] += row->line.times[side];
      continue;
    }
    if (n_shown++ == 0) {
      append_number (out, _ ("Baseline"));
      append_number (out, _ ("Current"));
      append_number (out, _ ("Change"));
      g_string_append_printf (out, *scale.unit ? " [%s]\n" : "%s\n", scale.unit);
    }
    append_row (out, formatter, &scale, row, width);
  }
  if (n_shown > 0 && rest.line.times[SIDE_BASELINE] + rest.line.times[SIDE_CURRENT] > 0)
    append_row (out, formatter, &scale, &rest, width);
}

static void
add_kernel (Texts *texts, RdgTable *table, GString *out, RdgSubject *kernel, RdgSubject *partner)
{
  g_autoptr (RdgListing) current = rdg_listing_new_complete (kernel, NULL, NULL);
  g_autoptr (RdgListing) baseline = partner ? rdg_listing_new_complete (partner, NULL, NULL) : NULL;

  if (rdg_listing_find_leading_measure (current) == RDG_NO_INDEX)
    return;

  g_autoptr (Changes) changes =
      baseline ? changes_new (baseline, current, texts_get_option (texts, "addresses") != NULL,
                              texts_get_option (texts, "source-folder"),
                              rdg_invocation_get_formatter (texts->invocation), NULL)
               : NULL;
  const char *problem = changes ? changes->problem : _ ("It has no partner in the baseline.");
  g_string_append (out, out->len ? "\n" : "");
  rdg_text_append_wrapped (out, rdg_subject_get_label (kernel), 0, texts_get_width (texts));
  if (!changes || problem) {
    g_autofree char *warning = g_strdup_printf ("%s: %s", rdg_subject_get_label (kernel), problem);

    rdg_text_append_wrapped (out, problem, 2, texts_get_width (texts));
    if (rdg_invocation_get_format (texts->invocation) != RDG_TABLE_FORMAT_TEXT)
      rdg_invocation_add_profile_warning (texts->invocation, rdg_subject_get_profile (kernel), warning);
    return;
  }

  g_autoptr (GArray) rows = list_rows (changes);
  for (guint i = 0; i < rows->len; i++)
    add_row (table, kernel, partner, changes, &g_array_index (rows, Row, i));
  append_changes (texts, out, changes, rows);
  for (guint i = 0; i < changes->warnings->len; i++)
    rdg_invocation_add_warning (texts->invocation, changes->warnings->pdata[i]);
}

RdgTable *
tabulate_changes (Texts *texts, RdgSubject *scope)
{
  g_autoptr (RdgPairing) pairing = rdg_invocation_dup_pairing (texts->invocation, scope);
  GPtrArray *kernels = rdg_subject_get_kernels (scope);
  g_autoptr (GString) text = g_string_new (NULL);
  RdgTable *table = rdg_table_new ();

  rdg_table_add_columns (table, headings, G_N_ELEMENTS (headings), GETTEXT_PACKAGE);
  for (guint i = 0; i < kernels->len; i++) {
    g_autoptr (RdgSubject) partner = rdg_pairing_dup_partner (pairing, kernels->pdata[i]);

    add_kernel (texts, table, text, kernels->pdata[i], partner);
  }
  rdg_table_set_text (table, RDG_TABLE_FORMAT_TEXT, text->str);
  return table;
}
