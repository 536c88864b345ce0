#include "sections-command.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "sections.h"

#define PAGE_WIDTH 100

typedef struct {
  Query query;
  RdgTable *table;
  GString *text; /* NULL in the formats for programs */
  RdgTableFormat format;
  guint width;
} Output;

static const char *const column_ids[] = { "kernel",      "short_name", "section", "section_title", "table",
                                          "table_title", "kind",       "caption", "row",           "label",
                                          "column",      "metric",     "unit",    "value",         "baseline",
                                          "difference",  "change_pct", "verdict" };
static const char *const verdict_ids[] = { NULL, "better", "worse" };

static void
add_values (const Output *out, const Section *section, guint index)
{
  const Table *table = section->tables->pdata[index];
  RdgSubject *subject = out->query.subject;

  for (guint r = 0; r < table->rows->len; r++) {
    const Row *row = table->rows->pdata[r];

    for (guint c = 0; c < row->n_readings; c++) {
      const Reading *reading = &row->readings[c];
      gboolean is_compared = reading->difference.kind == RDG_DIFFERENCE_NUMBER;
      g_autofree char *unit = rdg_formatter_dup_base_unit (out->query.formatter, reading->value.unit);
      RdgValue cells[G_N_ELEMENTS (column_ids)] = {
        rdg_value_text (rdg_profile_get_kernel_name (rdg_subject_get_profile (subject),
                                                     rdg_subject_get_kernel (subject))),
        rdg_value_text (rdg_subject_get_label (subject)),
        rdg_value_text (section->id),
        rdg_value_text (section->title),
        rdg_value_integer (index),
        rdg_value_text (table->title),
        rdg_value_text (table_kind_names[table->kind]),
        rdg_value_text (table->caption),
        rdg_value_integer (r),
        rdg_value_text (row->label),
        rdg_value_text (table->kind == TABLE_MATRIX ? table->columns->pdata[c] : NULL),
        rdg_value_text (reading->metric ? rdg_metric_get_id (reading->metric) : NULL),
        rdg_value_text (unit),
        reading->value,
        reading->difference.baseline,
        rdg_value_number (is_compared ? reading->difference.absolute : NAN, reading->value.unit),
        rdg_value_number (is_compared ? reading->difference.percent : NAN, "%"),
        rdg_value_text (verdict_ids[reading->difference.verdict]),
      };

      if (reading->metric)
        rdg_table_add_row (out->table, cells, G_N_ELEMENTS (cells));
    }
  }
}

static void
write_heading (const Output *out, const char *text, int level)
{
  g_string_append (out->text, out->text->len ? "\n" : "");
  if (out->format == RDG_TABLE_FORMAT_MARKDOWN) {
    g_string_append_printf (out->text, "%.*s ", level + 1, "####");
    rdg_text_append_markdown (out->text, text);
  } else {
    rdg_text_append_printable (out->text, text);
    for (guint i = 0; level < 3 && i < MIN (rdg_text_get_width (text), out->width); i++)
      g_string_append_printf (out->text, "%s%s", i ? "" : "\n", level == 1 ? "═" : "─");
  }
  g_string_append_c (out->text, '\n');
}

static void
write_paragraph (const Output *out, const char *text)
{
  if (text && out->format == RDG_TABLE_FORMAT_MARKDOWN) {
    rdg_text_append_markdown (g_string_append_c (out->text, '\n'), text);
    g_string_append_c (out->text, '\n');
  } else if (text) {
    rdg_text_append_wrapped (out->text, text, 0, out->width);
  }
}

static char *
dup_cell (const Output *out, const Table *table, const Reading *reading)
{
  RdgFormatter *formatter = out->query.formatter;
  g_autofree char *value = table->kind == TABLE_MATRIX ? reading_dup_figure (reading, formatter)
                                                       : rdg_formatter_dup_value (formatter, &reading->value);
  g_autofree char *change =
      out->query.baseline && table->kind == TABLE_MATRIX ? reading_dup_change (reading, formatter) : NULL;

  return change && *change ? g_strdup_printf ("%s (%s)", value, change) : g_steal_pointer (&value);
}

static void
add_text_row (const Output *out, RdgTable *text, const Table *table, const Row *row)
{
  RdgFormatter *formatter = out->query.formatter;
  g_autoptr (GPtrArray) words = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *unit = table->kind == TABLE_MATRIX ? row_dup_unit (row, formatter) : NULL;
  g_autofree RdgValue *cells = g_new (RdgValue, rdg_table_get_n_columns (text));

  g_ptr_array_add (words, unit ? g_strdup_printf ("%s [%s]", row->label, unit) : g_strdup (row->label));
  for (guint c = 0; c < row->n_readings; c++)
    g_ptr_array_add (words, dup_cell (out, table, &row->readings[c]));
  if (out->query.baseline && table->kind != TABLE_MATRIX) {
    const RdgDifference *difference = &row->readings[0].difference;
    /* A difference of percentages is in points, and must not read as a change in percent. */
    gboolean is_percent = g_strcmp0 (row->readings[0].value.unit, "%") == 0;
    RdgScale points = { 1 };
    g_autofree char *absolute =
        difference->kind == RDG_DIFFERENCE_NUMBER
            ? rdg_difference_dup_absolute (difference, formatter, is_percent ? &points : NULL)
            : NULL;

    g_ptr_array_add (words, absolute && is_percent ? g_strdup_printf (_ ("%s pp"), absolute)
                                                   : g_strdup (absolute ? absolute : ""));
    g_ptr_array_add (words, reading_dup_change (row->readings, formatter));
  }
  for (guint i = 0; i < words->len; i++)
    cells[i] = rdg_value_text (words->pdata[i]);
  rdg_table_add_row (text, cells, words->len);
}

static void
write_table (const Output *out, const Table *table)
{
  g_autoptr (RdgTable) text = rdg_table_new ();

  rdg_table_add_column (text, "label", table->title ? table->title : _ ("Metric"), RDG_TABLE_COLUMN_PLAIN);
  for (guint c = 0; c < table->columns->len; c++)
    rdg_table_add_column (text, "value", table->columns->pdata[c], RDG_TABLE_COLUMN_FIGURES);
  if (table->kind != TABLE_MATRIX)
    rdg_table_add_column (text, "value", _ ("Value"), RDG_TABLE_COLUMN_FIGURES);
  if (table->kind != TABLE_MATRIX && out->query.baseline) {
    rdg_table_add_column (text, "difference", _ ("Difference"), RDG_TABLE_COLUMN_FIGURES);
    rdg_table_add_column (text, "change", _ ("Change"), RDG_TABLE_COLUMN_FIGURES);
  }
  for (guint r = 0; r < table->rows->len; r++)
    add_text_row (out, text, table, table->rows->pdata[r]);

  g_autofree char *written = rdg_table_to_string (text, out->format, out->query.formatter, out->width);
  write_paragraph (out, table->caption);
  g_string_append_printf (out->text, "%s%s", out->format == RDG_TABLE_FORMAT_MARKDOWN ? "\n" : "", written);
}

static void
write_section (const Output *out, const Section *section)
{
  write_heading (out, section->title, 2);
  write_paragraph (out, section->problem);
  for (guint t = 0; t < section->tables->len; t++) {
    g_string_append (out->text, t && out->format == RDG_TABLE_FORMAT_TEXT ? "\n" : "");
    write_table (out, section->tables->pdata[t]);
  }
  for (guint f = 0; f < section->findings->len; f++) {
    g_autofree char *title = rdg_finding_dup_title (section->findings->pdata[f], out->query.formatter);
    g_autofree char *summary = rdg_finding_dup_summary (section->findings->pdata[f], out->query.formatter);
    g_autofree char *line = g_strconcat ("▶ ", title, ". ", summary, NULL);

    g_string_append (out->text, out->format == RDG_TABLE_FORMAT_TEXT ? "\n" : "");
    write_paragraph (out, line);
  }
}

static void
add_kernel (const Output *out, const char *const *wanted)
{
  g_autoptr (GPtrArray) sections = sections_read (&out->query, NULL);
  g_autofree char *command = NULL;
  g_autofree char *absence = out->text ? sections_explain_absence (&out->query, &command) : NULL;

  if (out->text) {
    write_heading (out, rdg_subject_get_label (out->query.subject), 1);
    write_paragraph (out, absence);
    write_paragraph (out, command);
  }
  for (guint s = 0; s < sections->len; s++) {
    const Section *section = sections->pdata[s];

    if (!section->is_open || (*wanted && !g_strv_contains (wanted, section->id)))
      continue;
    if (out->text)
      write_section (out, section);
    for (guint t = 0; t < section->tables->len; t++)
      add_values (out, section, t);
  }
}

static gboolean
check_wanted (RdgProfile *profile, const char *const *wanted, GError **error)
{
  GPtrArray *entries = rdg_profile_get_entries (profile, "sections");
  g_autoptr (GString) known = g_string_new (NULL);

  for (guint i = 0; i < entries->len; i++)
    g_string_append_printf (known, "%s, ", rdg_pack_entry_get_id (entries->pdata[i]));
  for (; *wanted; wanted++)
    if (!g_str_equal (*wanted, SECTION_ALL) && !rdg_profile_find_entry (profile, "sections", *wanted))
      return rdg_fail (error, RDG_ERROR_USAGE, _ ("--section: there is no section “%s”, only %s"), *wanted,
                       g_string_append (known, SECTION_ALL)->str);
  return TRUE;
}

RdgTable *
list_sections (RdgInvocation *invocation, RdgSubject *subject, GError **error)
{
  RdgOptions *options = rdg_invocation_get_options (invocation);
  const char *const *wanted = rdg_options_get_all (options, "section");
  RdgSubject *baseline = NULL;

  if (!check_wanted (rdg_subject_get_profile (subject), wanted, error) ||
      !rdg_invocation_load_baseline (invocation, &baseline, error))
    return NULL;
  if (rdg_options_get (options, "changed") && !baseline) {
    g_set_error_literal (error, RDG_ERROR, RDG_ERROR_USAGE, _ ("--changed needs --baseline"));
    return NULL;
  }

  RdgTableFormat format = rdg_invocation_get_format (invocation);
  g_autoptr (RdgPairing) pairing = rdg_invocation_dup_pairing (invocation, subject);
  g_autoptr (GHashTable) open = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) text =
      format == RDG_TABLE_FORMAT_TEXT || format == RDG_TABLE_FORMAT_MARKDOWN ? g_string_new (NULL) : NULL;
  guint width = rdg_invocation_get_width (invocation);
  Output out = { { .formatter = rdg_invocation_get_formatter (invocation),
                   .registry = rdg_invocation_get_registry (invocation),
                   .search = (char *) rdg_options_get (options, "search"),
                   .open = open,
                   .opens_all = *wanted || !rdg_options_get (options, "brief") },
                 rdg_table_new (),
                 text,
                 format,
                 width ? width : PAGE_WIDTH };
  GPtrArray *kernels = rdg_subject_get_kernels (subject);

  if (g_strv_contains (wanted, SECTION_ALL))
    g_hash_table_insert (open, (gpointer) SECTION_ALL, GINT_TO_POINTER (TRUE));
  for (guint i = 0; i < G_N_ELEMENTS (column_ids); i++)
    rdg_table_add_column (out.table, column_ids[i], NULL, RDG_TABLE_COLUMN_PLAIN);
  for (guint i = 0; i < kernels->len; i++) {
    g_autoptr (RdgSubject) partner = pairing ? rdg_pairing_dup_partner (pairing, kernels->pdata[i]) : NULL;

    out.query.subject = kernels->pdata[i];
    out.query.baseline = partner;
    out.query.only_changed = partner && rdg_options_get (options, "changed");
    add_kernel (&out, wanted);
  }
  if (text)
    rdg_table_set_text (out.table, format, text->str);
  return out.table;
}
