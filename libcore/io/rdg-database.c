#include "io/rdg-database.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>
#include <time.h>

#include "base/rdg-error.h"
#include "base/rdg-limits.h"
#include "io/database-file.h"
#include "io/database-private.h"
#include "io/rdg-input-private.h"

#define STEPS_PER_TICK 1000
#define LEAST_ROW_BYTES 6
/* Room for the texts of our own queries. */
#define FREE_VALUE_BYTES (64U << 10)

struct _RdgDatabase {
  GObject parent_instance;

  RdgInput *input;
  GCancellable *cancellable;
  sqlite3 *connection;
  guint64 size; /* with its log */
  guint64 steps;
  double seconds; /* of CPU time that its queries have taken */
  RdgQuery *running;
  GHashTable *columns; /* the names of a table's, once a reader has asked for one */
  GError *error;
  char *damage;
  gboolean is_cut_short;
};

struct _RdgQuery {
  GObject parent_instance;

  RdgDatabase *database;
  sqlite3_stmt *statement;
  double charged_until; /* on its thread's clock of CPU time; 0 before its first step */
  gboolean is_done;
  gboolean is_cut_short;
};

G_DEFINE_FINAL_TYPE (RdgDatabase, rdg_database, G_TYPE_OBJECT)
G_DEFINE_FINAL_TYPE (RdgQuery, rdg_query, G_TYPE_OBJECT)

static void
rdg_database_finalize (GObject *object)
{
  RdgDatabase *self = RDG_DATABASE (object);

  sqlite3_close (self->connection);
  g_object_unref (self->input);
  g_clear_object (&self->cancellable);
  g_clear_error (&self->error);
  g_free (self->damage);
  g_hash_table_unref (self->columns);
  G_OBJECT_CLASS (rdg_database_parent_class)->finalize (object);
}

static void
rdg_database_class_init (RdgDatabaseClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rdg_database_finalize;
}

static void
rdg_database_init (RdgDatabase *self)
{
  self->columns = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_strfreev);
}

static void
rdg_query_finalize (GObject *object)
{
  RdgQuery *self = RDG_QUERY (object);

  sqlite3_finalize (self->statement);
  g_object_unref (self->database);
  G_OBJECT_CLASS (rdg_query_parent_class)->finalize (object);
}

static void
rdg_query_class_init (RdgQueryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rdg_query_finalize;
}

static void
rdg_query_init (RdgQuery *self)
{
}

static gboolean
check_size (RdgInput *input, GError **error)
{
  guint64 size = rdg_input_get_size (input);
  guint64 expected = database_file_get_whole_size (input);

  return size >= expected ||
         rdg_fail (error, RDG_ERROR_DAMAGED, _ ("the database is cut short: it has %'lu of its %'lu bytes"),
                   (gulong) size, (gulong) expected);
}

static void
note_failure (RdgDatabase *self)
{
  if (self->error || !rdg_input_check_unchanged (self->input, &self->error) ||
      !check_size (self->input, &self->error))
    return;
  if (sqlite3_errcode (self->connection) == SQLITE_TOOBIG) {
    g_set_error (&self->error, RDG_ERROR, RDG_ERROR_LIMIT,
                 _ ("a value is larger than the limit of %u MiB, or than the whole database"),
                 RDG_MAX_ROW_BYTES >> 20);
    return;
  }

  g_autofree char *cause = g_utf8_make_valid (sqlite3_errmsg (self->connection), -1);
  g_set_error (&self->error, RDG_ERROR, RDG_ERROR_DAMAGED, _ ("the database cannot be read: %s"), cause);
}

static double
read_cpu_clock (void)
{
  struct timespec clock = { 0 };

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &clock);
  return (double) clock.tv_sec + 1e-9 * (double) clock.tv_nsec;
}

/* Steps alone would not do, since one step can call a slow function. All queries share one budget, since the
 * file can make a reader ask many. */
static void
charge (RdgQuery *query, guint steps)
{
  RdgDatabase *self = query->database;
  guint64 most_steps = RDG_FREE_QUERY_STEPS + RDG_QUERY_STEPS_PER_BYTE * self->size;
  double most_seconds = RDG_FREE_QUERY_SECONDS + RDG_QUERY_SECONDS_PER_BYTE * (double) self->size;
  double now = read_cpu_clock ();

  self->seconds += now - query->charged_until;
  self->steps += steps;
  query->charged_until = now;
  if (!self->error && (self->steps > most_steps || self->seconds > most_seconds))
    g_set_error (
        &self->error, RDG_ERROR, RDG_ERROR_LIMIT,
        _ ("a view or table of the database takes far longer to read than its size explains: it passes "
           "the limit of %'lu steps or %.1f s"),
        (gulong) most_steps, most_seconds);
}

static int
on_tick (void *data)
{
  RdgDatabase *self = data;

  if (self->running)
    charge (self->running, STEPS_PER_TICK);
  return self->error || g_cancellable_set_error_if_cancelled (self->cancellable, &self->error);
}

static char *
describe_journal (RdgInput *input)
{
  static const char *const suffixes[] = { "-wal", "-journal" };

  if (database_file_get_log (input))
    return g_strdup (_ ("its writer has not closed it, so it may be incomplete"));
  for (guint i = 0; rdg_input_get_path (input) && i < G_N_ELEMENTS (suffixes); i++) {
    g_autofree char *path = g_strconcat (rdg_input_get_path (input), suffixes[i], NULL);
    g_autofree char *name = g_filename_display_basename (path);
    GStatBuf status;

    if (g_stat (path, &status) == 0 && status.st_size > 0)
      return g_strdup_printf (_ ("its writer has not finished, and what is still in %s is left out"), name);
  }
  return NULL;
}

static void
refuse_search (sqlite3_context *context, int n_arguments, sqlite3_value **arguments)
{
  sqlite3_result_error (context, _ ("a view or column searches texts, which could take minutes"), -1);
}

static void
distrust (sqlite3 *connection, guint64 size)
{
  /* The time of these grows with the square of their texts. */
  static const char *const searches[] = { "glob", "instr", "like", "ltrim", "replace", "rtrim", "trim" };

  for (guint i = 0; i < G_N_ELEMENTS (searches); i++)
    sqlite3_create_function (connection, searches[i], -1,
                             SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS, NULL, refuse_search, NULL,
                             NULL);
  sqlite3_db_config (connection, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
  sqlite3_db_config (connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
  sqlite3_db_config (connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
  /* Otherwise a quoted column that the file lacks would be read as a text. */
  sqlite3_db_config (connection, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
  sqlite3_limit (connection, SQLITE_LIMIT_ATTACHED, 0);
  /* A step cannot be interrupted, and its time grows with the values that it works on. */
  sqlite3_limit (connection, SQLITE_LIMIT_LENGTH, (int) CLAMP (size, FREE_VALUE_BYTES, RDG_MAX_ROW_BYTES));
}

RdgDatabase *
rdg_database_open (RdgInput *input, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (RDG_IS_INPUT (input), NULL);

  if (!rdg_database_probe (input, NULL)) {
    g_set_error_literal (error, RDG_ERROR, RDG_ERROR_UNKNOWN_FORMAT, _ ("it is not an SQLite database"));
    return NULL;
  }

  g_autoptr (GError) cut = NULL;
  g_autoptr (RdgDatabase) self = g_object_new (RDG_TYPE_DATABASE, NULL);
  RdgInput *log = database_file_get_log (input);
  self->input = g_object_ref (input);
  self->size = rdg_input_get_size (input) + (log ? rdg_input_get_size (log) : 0);
  g_set_object (&self->cancellable, cancellable);
  self->is_cut_short = !check_size (input, &cut);
  self->damage =
      cut ? g_strdup_printf (_ ("%s; what came before is shown"), cut->message) : describe_journal (input);
  if (database_file_open (input, &self->connection) == SQLITE_OK) {
    distrust (self->connection, self->size);
    /* This lets SQLite go on with the part of the schema that is left. The file stays read-only. */
    sqlite3_db_config (self->connection, SQLITE_DBCONFIG_WRITABLE_SCHEMA, self->is_cut_short, NULL);
    sqlite3_progress_handler (self->connection, STEPS_PER_TICK, on_tick, self);
    sqlite3_exec (self->connection, "PRAGMA cell_size_check = ON; SELECT 1 FROM sqlite_master LIMIT 1", NULL,
                  NULL, NULL);
  }
  if (sqlite3_errcode (self->connection) != SQLITE_OK)
    note_failure (self);
  return rdg_database_check (self, error) ? g_steal_pointer (&self) : NULL;
}

RdgDatabase *
database_open_again (RdgDatabase *self, GError **error)
{
  return rdg_database_open (self->input, self->cancellable, error);
}

gboolean
database_find_row_ids (RdgDatabase *self, const char *table, gint64 *first, guint64 *spread)
{
  if (self->damage || rdg_database_has_column (self, table, "_rowid_") ||
      sqlite3_table_column_metadata (self->connection, NULL, table, "_rowid_", NULL, NULL, NULL, NULL,
                                     NULL) != SQLITE_OK)
    return FALSE;

  g_autoptr (RdgQuery) ends = rdg_database_query_printf (
      self, "SELECT (SELECT min(_rowid_) FROM %s), (SELECT max(_rowid_) FROM %s)", table, table);
  if (!rdg_query_next (ends))
    return FALSE;
  *first = rdg_query_get_integer (ends, 0, 0);
  *spread = (guint64) rdg_query_get_integer (ends, 1, 0) - (guint64) *first;
  /* Ids that lie far apart tell nothing of the rows. */
  return *spread <= self->size / LEAST_ROW_BYTES && *first < G_MAXINT64 / 2;
}

static void
end_sink (sqlite3_context *context)
{
}

void
database_add_sink (RdgDatabase *self, const char *name, SinkFunc step, gpointer data)
{
  sqlite3_create_function (self->connection, name, -1, SQLITE_UTF8 | SQLITE_DIRECTONLY, data, NULL, step,
                           end_sink);
}

const char *
rdg_database_get_damage (RdgDatabase *self)
{
  return self->damage;
}

gboolean
rdg_database_check (RdgDatabase *self, GError **error)
{
  if (self->error)
    g_propagate_error (error, g_error_copy (self->error));
  return !self->error;
}

gboolean
rdg_database_has_table (RdgDatabase *self, const char *table)
{
  g_autoptr (RdgQuery) query = rdg_database_query (
      self, "SELECT 1 FROM sqlite_master WHERE type IN ('table', 'view') AND name = ? COLLATE NOCASE");

  rdg_query_bind_text (query, 1, table);
  return rdg_query_next (query);
}

gboolean
rdg_database_has_rows (RdgDatabase *self, const char *table)
{
  g_autoptr (RdgQuery) row = rdg_database_has_table (self, table)
                                 ? rdg_database_query_printf (self, "SELECT 1 FROM %s", table)
                                 : NULL;

  return row && rdg_query_next (row);
}

gboolean
rdg_database_check_launch_count (RdgDatabase *self, const char *table, GError **error)
{
  gint64 first = 0;
  guint64 spread = 0;

  if (self->damage || self->size / LEAST_ROW_BYTES <= RDG_MAX_LAUNCHES ||
      (database_find_row_ids (self, table, &first, &spread) && spread < RDG_MAX_LAUNCHES))
    return TRUE;

  g_autoptr (RdgQuery) row = rdg_database_query_printf (self, "SELECT count(*) FROM %s NOT INDEXED", table);
  return !rdg_query_next (row) || rdg_check_launch_count (rdg_query_get_integer (row, 0, 0), error);
}

static GStrv
list_columns (RdgDatabase *self, const char *table)
{
  g_autoptr (RdgQuery) row = rdg_database_query (self, "SELECT name FROM pragma_table_info(?)");
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  rdg_query_bind_text (row, 1, table);
  while (rdg_query_next (row))
    if (rdg_query_get_text (row, 0))
      g_strv_builder_add (names, rdg_query_get_text (row, 0));
  return g_strv_builder_end (names);
}

gboolean
rdg_database_has_column (RdgDatabase *self, const char *table, const char *column)
{
  if (!g_hash_table_contains (self->columns, table))
    g_hash_table_insert (self->columns, g_strdup (table), list_columns (self, table));
  for (char **name = g_hash_table_lookup (self->columns, table); *name; name++)
    if (g_ascii_strcasecmp (*name, column) == 0)
      return TRUE;
  return FALSE;
}

const char *
rdg_database_column_or_null (RdgDatabase *self, const char *table, const char *column)
{
  return rdg_database_has_column (self, table, column) ? column : "NULL";
}

RdgQuery *
rdg_database_query (RdgDatabase *self, const char *sql)
{
  RdgQuery *query = g_object_new (RDG_TYPE_QUERY, NULL);

  query->database = g_object_ref (self);
  if (sqlite3_prepare_v2 (self->connection, sql, -1, &query->statement, NULL) != SQLITE_OK)
    note_failure (self);
  return query;
}

RdgQuery *
rdg_database_query_printf (RdgDatabase *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *sql = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return rdg_database_query (self, sql);
}

static gboolean
restart (RdgQuery *self)
{
  sqlite3_reset (self->statement);
  self->is_done = FALSE;
  self->charged_until = 0;
  return self->statement != NULL;
}

void
rdg_query_bind_integer (RdgQuery *self, guint parameter, gint64 integer)
{
  if (restart (self) && sqlite3_bind_int64 (self->statement, parameter, integer) != SQLITE_OK)
    note_failure (self->database);
}

void
rdg_query_bind_text (RdgQuery *self, guint parameter, const char *text)
{
  if (restart (self) &&
      sqlite3_bind_text (self->statement, parameter, text, -1, SQLITE_TRANSIENT) != SQLITE_OK)
    note_failure (self->database);
}

gboolean
rdg_query_next (RdgQuery *self)
{
  if (self->database->error || self->is_done)
    return FALSE;

  /* Reading the clock for every row would cost too much, so the ticks see to the later ones. */
  gboolean is_first = self->charged_until == 0;
  if (is_first)
    self->charged_until = read_cpu_clock ();
  self->database->running = self;
  int status = sqlite3_step (self->statement);
  self->database->running = NULL;
  if (is_first || status != SQLITE_ROW)
    charge (self, 0);
  self->is_done = status != SQLITE_ROW;
  self->is_cut_short = status == SQLITE_IOERR && self->database->is_cut_short;
  if (status != SQLITE_ROW && status != SQLITE_DONE && !self->is_cut_short)
    note_failure (self->database);
  return !self->is_done;
}

gboolean
rdg_query_is_cut_short (RdgQuery *self)
{
  return self->is_cut_short;
}

/* SQLite itself would read any text as 0. */
static gboolean
is_numeric (sqlite3_value *value)
{
  int type = sqlite3_value_type (value);

  if (type == SQLITE_TEXT)
    type = sqlite3_value_numeric_type (value);
  return type == SQLITE_INTEGER || type == SQLITE_FLOAT;
}

gint64
value_get_integer (sqlite3_value *value, gint64 fallback)
{
  return is_numeric (value) ? sqlite3_value_int64 (value) : fallback;
}

gint64
rdg_query_get_integer (RdgQuery *self, guint column, gint64 fallback)
{
  return value_get_integer (sqlite3_column_value (self->statement, (int) column), fallback);
}

double
rdg_query_get_number (RdgQuery *self, guint column)
{
  sqlite3_value *value = sqlite3_column_value (self->statement, (int) column);

  return is_numeric (value) ? sqlite3_value_double (value) : NAN;
}

gboolean
rdg_query_is_text (RdgQuery *self, guint column)
{
  return sqlite3_column_type (self->statement, (int) column) == SQLITE_TEXT;
}

const char *
rdg_query_get_column_name (RdgQuery *self, guint column)
{
  return self->statement ? sqlite3_column_name (self->statement, (int) column) : NULL;
}

const char *
rdg_query_get_text (RdgQuery *self, guint column)
{
  return (const char *) sqlite3_column_text (self->statement, column);
}

GBytes *
rdg_query_dup_bytes (RdgQuery *self, guint column)
{
  const void *data = sqlite3_column_blob (self->statement, (int) column);

  return data ? g_bytes_new (data, sqlite3_column_bytes (self->statement, (int) column)) : NULL;
}
