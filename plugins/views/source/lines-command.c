#include <command/rdg-invocation-private.h>
#include <glib/gi18n-lib.h>
#include <plugin/rdg-module.h>
#include <table/rdg-table-private.h>

#include "awaited.h"
#include "changes-command.h"
#include "lines-text.h"

/* These two measures are columns whatever the packs define. */
static const char *const promised[] = { "instructions", "samples" };

static GPtrArray *
list_measure_ids (RdgProfile *profile)
{
  GPtrArray *entries = rdg_profile_get_entries (profile, "line_measures");
  GPtrArray *ids = g_ptr_array_new ();

  for (guint i = 0; i < G_N_ELEMENTS (promised); i++)
    g_ptr_array_add (ids, (gpointer) promised[i]);
  for (guint i = 0; i < entries->len; i++)
    if (!g_ptr_array_find_with_equal_func (ids, rdg_pack_entry_get_id (entries->pdata[i]), g_str_equal, NULL))
      g_ptr_array_add (ids, (gpointer) rdg_pack_entry_get_id (entries->pdata[i]));
  return ids;
}

static RdgTable *
create_table (RdgProfile *profile, GPtrArray *measure_ids)
{
  RdgTable *table = rdg_table_new ();

  rdg_table_add_column (table, "launch", _ ("{Launch}"), RDG_TABLE_COLUMN_PLAIN);
  rdg_table_add_column (table, "kernel", NULL, RDG_TABLE_COLUMN_DETAIL);
  rdg_table_add_column (table, "short_name", _ ("{Kernel}"), RDG_TABLE_COLUMN_PLAIN);
  rdg_table_add_column (table, "file", _ ("File"), RDG_TABLE_COLUMN_OPTIONAL);
  rdg_table_add_column (table, "line", _ ("Line"), RDG_TABLE_COLUMN_OPTIONAL);
  rdg_table_add_column (table, "function", NULL, RDG_TABLE_COLUMN_DETAIL);
  rdg_table_add_column (table, "address", _ ("Address"), RDG_TABLE_COLUMN_OPTIONAL);
  rdg_table_add_column (table, "code", _ ("Code"), RDG_TABLE_COLUMN_OPTIONAL);
  rdg_table_add_column (table, "target", NULL, RDG_TABLE_COLUMN_DETAIL);
  rdg_table_add_column (table, "waits_for", NULL, RDG_TABLE_COLUMN_DETAIL);
  rdg_table_add_column (table, "live_registers", NULL, RDG_TABLE_COLUMN_DETAIL);
  for (guint i = 0; i < measure_ids->len; i++) {
    RdgPackEntry *entry = rdg_profile_find_entry (profile, "line_measures", measure_ids->pdata[i]);
    const char *heading = entry ? rdg_pack_entry_get_text (entry, NULL, "heading") : NULL;

    rdg_table_add_column (table, measure_ids->pdata[i], heading,
                          heading ? RDG_TABLE_COLUMN_OPTIONAL : RDG_TABLE_COLUMN_DETAIL);
  }
  return table;
}

static void
append_address (GString *out, const RdgCodePlace *place)
{
  g_autofree char *address = rdg_code_place_dup_address (place);

  if (address)
    g_string_append_printf (out, "%s%s", out->len ? " " : "", address + (*address == '+'));
}

/* Fills in where the instruction at @place leads and what it awaits, and returns its live registers. */
static RdgValue
describe_flow (Texts *texts, RdgListing *listing, const RdgCodePlace *place, GString *target,
               GString *awaited)
{
  guint index = 0;
  const RdgMachineCode *code = texts_find_code (texts, listing, place, &index);

  if (!code)
    return rdg_value_missing (NULL);

  const RdgInstruction *instruction = rdg_machine_code_get (code, index);
  g_autoptr (GArray) indexes = list_awaited (listing, code, index);
  if (instruction->target != RDG_NO_INDEX)
    append_address (target, &rdg_machine_code_get (code, instruction->target)->place);
  for (guint i = 0; i < indexes->len; i++)
    append_address (awaited, &rdg_machine_code_get (code, g_array_index (indexes, guint, i))->place);
  return instruction->live_registers == RDG_NO_INDEX ? rdg_value_missing (NULL)
                                                     : rdg_value_integer (instruction->live_registers);
}

static RdgValue
make_cell (const GString *text)
{
  return rdg_value_text (text->len ? text->str : NULL);
}

/* Returns whether the launch has values by address. */
static gboolean
add_launch (RdgTable *table, Texts *texts, GPtrArray *measure_ids, RdgProfile *profile, guint launch,
            char **hint)
{
  g_autoptr (RdgSubject) subject = rdg_subject_new_for_launches (profile, &launch, 1, NULL);
  g_autoptr (RdgListing) listing = rdg_listing_new (subject, NULL);
  g_autofree RdgValue *cells = g_new (RdgValue, rdg_table_get_n_columns (table));
  RdgListingBy by = texts_choose_rows (texts, listing);
  GArray *rows = rdg_listing_get_rows (listing, by);
  guint kernel = rdg_profile_get_launch_kernel (profile, launch);

  for (guint i = 0; i < rows->len; i++) {
    const RdgListingRow *row = &g_array_index (rows, RdgListingRow, i);
    RdgSourceLine line = by == RDG_LISTING_BY_INSTRUCTION ? row->place.innermost : row->line;
    g_autoptr (GString) address = g_string_new (NULL);
    g_autoptr (GString) target = g_string_new (NULL);
    g_autoptr (GString) awaited = g_string_new (NULL);
    RdgValue registers = rdg_value_missing (NULL);
    guint n = 0;

    if (by == RDG_LISTING_BY_INSTRUCTION) {
      append_address (address, &row->place);
      registers = describe_flow (texts, listing, &row->place, target, awaited);
    }
    cells[n++] = rdg_value_integer (launch);
    cells[n++] = rdg_value_text (rdg_profile_get_kernel_name (profile, kernel));
    cells[n++] = rdg_value_text (rdg_profile_get_short_name (profile, kernel));
    cells[n++] = rdg_value_text (line.file);
    cells[n++] = line.file ? rdg_value_integer (line.line) : rdg_value_missing (NULL);
    cells[n++] = rdg_value_text (address->len ? row->place.function : NULL);
    cells[n++] = make_cell (address);
    cells[n++] = rdg_value_text (texts_find (texts, listing, by, row));
    cells[n++] = make_cell (target);
    cells[n++] = make_cell (awaited);
    cells[n++] = registers;
    for (guint m = 0; m < measure_ids->len; m++) {
      guint measure = rdg_listing_find_measure (listing, measure_ids->pdata[m]);

      cells[n++] =
          measure == RDG_NO_INDEX ? rdg_value_missing (NULL) : rdg_value_number (row->values[measure], NULL);
    }
    rdg_table_add_row (table, cells, n);
  }
  if (!*hint && rows->len > 0 && rdg_listing_get_rows (listing, RDG_LISTING_BY_LINE)->len == 0) {
    g_autofree char *why = heat_dup_no_lines_hint (listing);

    *hint = g_strdup_printf ("%s: %s", rdg_subject_get_label (subject), why);
  }
  return rows->len > 0;
}

static void
warn_of_no_values (RdgInvocation *invocation, RdgSubject *scope)
{
  /* The filter is to blame then, and that has been said. */
  if (rdg_subject_get_n_launches (scope) == 0 && !rdg_subject_is_whole (scope))
    return;

  g_autofree char *command = heat_dup_collect_command (scope);
  g_autofree char *text =
      command ? g_strdup_printf (_ ("it has no values by address; collect them with: %s"), command)
              : g_strdup (_ ("this kind of profile has no values by address"));

  rdg_invocation_add_profile_warning (invocation, rdg_subject_get_profile (scope), text);
}

/* Most profiles have no such metrics at all, and a trace may have millions of launches. A table has no place
 * for a caveat. */
static gboolean
check_measures (RdgInvocation *invocation, RdgSubject *scope)
{
  g_autoptr (RdgListing) listing = rdg_listing_new (scope, NULL);
  g_autofree char *caveat = heat_dup_caveat (listing, rdg_invocation_get_formatter (invocation));

  if (caveat)
    rdg_invocation_add_profile_warning (invocation, rdg_subject_get_profile (scope), caveat);
  return rdg_listing_get_n_measures (listing) > 0;
}

static gboolean
check_folder (RdgInvocation *invocation, GError **error)
{
  const char *folder = rdg_options_get (rdg_invocation_get_options (invocation), "source-folder");
  g_autofree char *name = folder ? g_filename_display_name (folder) : NULL;

  return !folder || g_file_test (folder, G_FILE_TEST_IS_DIR) ||
         rdg_fail (error, RDG_ERROR_USAGE, _ ("--source-folder: %s is not a folder"), name);
}

static RdgTable *
tabulate_lines (Texts *texts, RdgSubject *scope)
{
  RdgInvocation *invocation = texts->invocation;
  RdgProfile *profile = rdg_subject_get_profile (scope);
  g_autoptr (GPtrArray) measure_ids = list_measure_ids (profile);
  RdgTable *table = create_table (profile, measure_ids);
  g_autofree char *hint = NULL;
  gboolean has_values = FALSE;

  if (rdg_invocation_get_format (invocation) == RDG_TABLE_FORMAT_TEXT) {
    GPtrArray *kernels = rdg_subject_get_kernels (scope);
    g_autoptr (GString) text = g_string_new (NULL);

    for (guint i = 0; i < kernels->len; i++)
      has_values |= texts_append_kernel (texts, text, kernels->pdata[i]);
    rdg_table_set_text (table, RDG_TABLE_FORMAT_TEXT, text->str);
  } else if (check_measures (invocation, scope)) {
    for (guint i = 0; i < rdg_subject_get_n_launches (scope); i++)
      has_values |= add_launch (table, texts, measure_ids, profile, rdg_subject_get_launch (scope, i), &hint);
  }
  if (hint)
    rdg_invocation_add_profile_warning (invocation, profile, hint);
  if (!has_values)
    warn_of_no_values (invocation, scope);
  return table;
}

static RdgTable *
run (RdgCommand *command, RdgInvocation *invocation, GError **error)
{
  RdgSubject *scope = check_folder (invocation, error) ? rdg_invocation_load (invocation, 0, error) : NULL;
  RdgSubject *baseline = NULL;
  g_auto (Texts) texts;

  texts_init (&texts, invocation);
  if (!scope || !rdg_invocation_load_baseline (invocation, &baseline, error))
    return NULL;
  if (!baseline)
    return tabulate_lines (&texts, scope);

  g_autoptr (RdgListing) listing = rdg_listing_new (scope, NULL);
  if (rdg_listing_find_leading_measure (listing) == RDG_NO_INDEX)
    warn_of_no_values (invocation, scope);
  return tabulate_changes (&texts, scope);
}

RDG_MODULE (module)
{
  rdg_module_add_command (module, run);
}
