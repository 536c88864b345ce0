#include "findings-table.h"

#include <base/rdg-parallel.h>
#include <findings/rdg-finding-private.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#define ROWS_PER_SHARE 1024
#define DETAIL RDG_TABLE_COLUMN_DETAIL
#define WRAPS RDG_TABLE_COLUMN_WRAPS

static const RdgTableHeading columns[] = {
  { "kernel", NULL, DETAIL, RDG_VALUE_TEXT },
  { "short_name", N_ ("{Kernel}"), WRAPS, RDG_VALUE_TEXT },
  { "rank", NULL, DETAIL, RDG_VALUE_INTEGER },
  { "finding", NULL, DETAIL, RDG_VALUE_TEXT },
  { "kind", NULL, DETAIL, RDG_VALUE_TEXT },
  { "status", NULL, DETAIL, RDG_VALUE_TEXT },
  { "label", NULL, DETAIL, RDG_VALUE_TEXT },
  { "title", N_ ("Finding"), WRAPS, RDG_VALUE_TEXT },
  { "summary", N_ ("Evidence"), WRAPS, RDG_VALUE_TEXT },
  { "advice", N_ ("What to try"), WRAPS, RDG_VALUE_TEXT },
  { "gain_pct", NULL, DETAIL, RDG_VALUE_NUMBER, "%" },
  { "gain_ns", N_ ("Gain, at most"), WRAPS, RDG_VALUE_NUMBER, "ns" },
  { "section", NULL, DETAIL, RDG_VALUE_TEXT },
  { "file", NULL, DETAIL, RDG_VALUE_TEXT },
  { "line", NULL, DETAIL, RDG_VALUE_INTEGER },
  { "command", NULL, DETAIL, RDG_VALUE_TEXT },
  { "minor", NULL, DETAIL, RDG_VALUE_INTEGER },
};

typedef struct {
  RdgSubject *subject;
  double total;
  RdgRemark remark;
  guint rank;

  /* Kept here, since the objects lie all over the memory. */
  guint line;
  gboolean is_minor;
  double gain;
  const char *kernel, *short_name, *id, *kind, *command, *label, *title, *summary, *advice, *section, *file;
} Row;

struct _FindingRows {
  RdgFormatter *formatter;
  GArray *rows;
  GPtrArray *texts; /* a GStringChunk for each worker */
};

typedef struct {
  GArray *rows;
  guint next;
} Cursor;

static void
row_clear (gpointer data)
{
  Row *self = data;

  g_clear_object (&self->subject);
  g_object_unref (self->remark.finding);
}

FindingRows *
finding_rows_new (RdgFormatter *formatter)
{
  FindingRows *self = g_new (FindingRows, 1);

  *self = (FindingRows) { g_object_ref (formatter), g_array_new (FALSE, FALSE, sizeof (Row)),
                          g_ptr_array_new_with_free_func ((GDestroyNotify) g_string_chunk_free) };
  g_array_set_clear_func (self->rows, row_clear);
  return self;
}

static void
finding_rows_free (gpointer data)
{
  FindingRows *self = data;

  g_object_unref (self->formatter);
  g_array_unref (self->rows);
  g_ptr_array_unref (self->texts);
  g_free (self);
}

void
finding_rows_add (FindingRows *self, RdgSubject *subject, double total, const RdgRemark *remark, guint rank)
{
  Row row = {
    subject ? g_object_ref (subject) : NULL, total, { g_object_ref (remark->finding), remark->status }, rank
  };

  g_array_append_val (self->rows, row);
}

/* Takes over @text. */
static const char *
keep (GStringChunk *texts, char *text)
{
  g_autofree char *taken = text;

  return taken ? g_string_chunk_insert_const (texts, taken) : NULL;
}

static void
word_row (Row *self, RdgFormatter *formatter, GStringChunk *texts)
{
  RdgFinding *finding = self->remark.finding;
  RdgProfile *profile = self->subject ? rdg_subject_get_profile (self->subject) : NULL;

  if (profile) {
    self->kernel = rdg_profile_get_kernel_name (profile, rdg_subject_get_kernel (self->subject));
    self->short_name = rdg_profile_get_short_name (profile, rdg_subject_get_kernel (self->subject));
    self->section = rdg_finding_find_section (finding, profile);
  }
  self->id = rdg_finding_get_id (finding);
  self->kind = rdg_finding_kind_get_id (rdg_finding_get_kind (finding));
  self->command = rdg_finding_get_command (finding);
  self->is_minor = rdg_finding_is_minor (finding);
  self->gain = self->remark.status == RDG_REMARK_MENDED ? NAN : rdg_finding_get_gain (finding);
  self->label = keep (texts, rdg_finding_dup_label (finding, formatter));
  self->title = keep (texts, rdg_finding_dup_title (finding, formatter));
  if (self->remark.status == RDG_REMARK_MENDED) {
    self->summary = rdg_remark_status_get_label (RDG_REMARK_MENDED);
    return;
  }
  self->summary = keep (texts, rdg_finding_dup_summary (finding, formatter));
  self->advice = keep (texts, rdg_finding_dup_advice (finding, formatter));

  g_autoptr (GArray) lines = self->subject ? rdg_finding_list_lines (finding, self->subject) : NULL;
  if (lines && lines->len > 0) {
    self->file = keep (texts, g_strdup (g_array_index (lines, RdgFindingLine, 0).file));
    self->line = g_array_index (lines, RdgFindingLine, 0).line;
  }
}

static gboolean
word_share (guint share, guint worker, gpointer data, GError **error)
{
  FindingRows *self = data;

  for (guint i = share * ROWS_PER_SHARE; i < MIN ((share + 1) * ROWS_PER_SHARE, self->rows->len); i++)
    word_row (&g_array_index (self->rows, Row, i), self->formatter, self->texts->pdata[worker]);
  return TRUE;
}

static gpointer
open_cursor (gpointer data)
{
  return g_memdup2 (&(Cursor) { ((FindingRows *) data)->rows }, sizeof (Cursor));
}

static gboolean
read_next (gpointer state, RdgValue *cells)
{
  Cursor *self = state;

  if (self->next == self->rows->len)
    return FALSE;

  const Row *row = &g_array_index (self->rows, Row, self->next++);
  RdgValue values[G_N_ELEMENTS (columns)] = {
    rdg_value_text (row->kernel),
    rdg_value_text (row->short_name),
    row->remark.status == RDG_REMARK_MENDED ? rdg_value_missing (NULL) : rdg_value_integer (row->rank),
    rdg_value_text (row->id),
    rdg_value_text (row->kind),
    rdg_value_text (rdg_remark_status_get_id (row->remark.status)),
    rdg_value_text (row->label),
    rdg_value_text (row->title),
    rdg_value_text (row->summary),
    rdg_value_text (row->advice),
    rdg_value_number (row->gain, "%"),
    rdg_value_number (row->gain / 100 * row->total, "ns"),
    rdg_value_text (row->section),
    rdg_value_text (row->file),
    row->file ? rdg_value_integer (row->line) : rdg_value_missing (NULL),
    rdg_value_text (row->command),
    rdg_value_integer (row->is_minor),
  };
  memcpy (cells, values, sizeof values);
  return TRUE;
}

RdgTable *
finding_rows_free_to_table (FindingRows *self)
{
  static const RdgRowSource source = { open_cursor, read_next, g_free };
  RdgTable *table = rdg_table_new ();

  while (self->texts->len < rdg_parallel_get_n_workers ())
    g_ptr_array_add (self->texts, g_string_chunk_new (4096));
  rdg_parallel_for ((self->rows->len + ROWS_PER_SHARE - 1) / ROWS_PER_SHARE, word_share, self, NULL);
  rdg_table_add_columns (table, columns, G_N_ELEMENTS (columns), GETTEXT_PACKAGE);
  rdg_table_set_source (table, &source, self, finding_rows_free);
  return table;
}
