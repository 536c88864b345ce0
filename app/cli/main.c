/* The command line's host: it finds the command among the plugins, runs it, and prints what it returns. */

#include <base/rdg-paths.h>
#include <base/rdg-secrets.h>
#include <base/rdg-text.h>
#include <command/rdg-flags.h>
#include <command/rdg-invocation-private.h>
#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <table/rdg-table-private.h>
#include <unistd.h>

#include "arguments.h"
#include "completion.h"
#include "heap.h"
#include "help.h"

enum {
  STATUS_DONE,
  STATUS_CHECK_FAILED,
  STATUS_ERROR,
};

/* Left to the system, since freeing a large profile piece by piece takes a tenth of a run. */
static __attribute__ ((used)) gpointer left_at_exit[2];

static void
say (const char *kind, const char *message)
{
  g_autoptr (GString) line = g_string_new ("ridgeline-cli: ");

  g_string_append (line, kind);
  rdg_text_append_printable (line, message);
  fprintf (stderr, "%s\n", line->str);
}

static void
say_each (const char *kind, GPtrArray *messages)
{
  for (guint i = 0; i < messages->len; i++)
    say (kind, messages->pdata[i]);
}

/* A pipe has no width, and then nothing is cut. */
static guint
measure_terminal (void)
{
  const char *columns = g_getenv ("COLUMNS");
  struct winsize size = { 0 };
  guint64 width = 0;

  if (columns && g_ascii_string_to_unsigned (columns, 10, 1, G_MAXUINT16, &width, NULL))
    return width;
  return ioctl (STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

/* A reader that has seen enough, such as head, is no error. */
static gboolean
forgive_closed_pipe (GError **error)
{
  if (g_error_matches (*error, G_FILE_ERROR, G_FILE_ERROR_PIPE))
    g_clear_error (error);
  g_prefix_error (error, "%s: ", _ ("standard output"));
  return *error == NULL;
}

static int
print_text (const char *text, GError **error)
{
  if (fputs (text, stdout) == EOF || fflush (stdout) != 0)
    g_set_error_literal (error, G_FILE_ERROR, g_file_error_from_errno (errno), g_strerror (errno));
  return forgive_closed_pipe (error) ? STATUS_DONE : STATUS_ERROR;
}

static int
run_command (RdgRegistry *registry, RdgFeature *command, char **argv, GError **error)
{
  g_auto (Arguments) arguments = { 0 };

  if (!arguments_parse (&arguments, registry, command, argv, error))
    return STATUS_ERROR;
  if (arguments.help)
    return print_text (arguments.help, error);

  RdgInvocation *invocation = rdg_invocation_new (
      registry, rdg_feature_get_id (command), (const char *const *) arguments.operands, arguments.options);
  RdgTable *table = NULL;
  guint width = measure_terminal ();

  rdg_invocation_take_as_flags (invocation);
  rdg_invocation_set_output (invocation, arguments.format, width);
  gboolean done = rdg_invocation_run (invocation, &table, error);
  left_at_exit[0] = invocation;
  left_at_exit[1] = table;

  say_each (_ ("note: "), rdg_invocation_get_notes (invocation));
  say_each (_ ("warning: "), rdg_invocation_get_warnings (invocation));

  if (done && table &&
      !rdg_table_write (table, stdout, arguments.format, rdg_invocation_get_formatter (invocation), width,
                        error))
    done = forgive_closed_pipe (error);
  if (!done)
    return STATUS_ERROR;
  return rdg_invocation_get_check_failed (invocation) ? STATUS_CHECK_FAILED : STATUS_DONE;
}

static gboolean
is_help (const char *word)
{
  return word && g_strv_contains ((const char *const[]) { "help", "--help", "-h", NULL }, word);
}

static int
print_help (RdgRegistry *registry, GError **error)
{
  g_autofree char *help = dup_help (registry);

  return print_text (help, error);
}

/* @words begin with the command's name. */
static int
dispatch (RdgRegistry *registry, char **words, gboolean wants_help, GError **error)
{
  guint n_words = 0;
  RdgFeature *command = find_command (registry, words, &n_words);
  char *only_help[] = { words[0], "--help", NULL };

  /* The parser skips its first word, as it would a program's name. */
  if (command)
    return run_command (registry, command, wants_help ? only_help : words + n_words - 1, error);

  g_autofree char *group_help = dup_group_help (registry, words[0]);
  if (group_help && (wants_help || is_help (words[1])))
    return print_text (group_help, error);
  if (group_help)
    fputs (group_help, stderr);
  else
    fail_with_unknown_command (registry, words[0], error);
  return STATUS_ERROR;
}

static int
run (RdgRegistry *registry, char **argv, GError **error)
{
  if (!add_plugin_folders (argv, registry, error))
    return STATUS_ERROR;

  char **words = skip_plugin_folders (argv + 1);
  if (!words[0]) {
    g_autofree char *help = dup_help (registry);

    fputs (help, stderr);
    return STATUS_ERROR;
  }
  if (g_str_equal (words[0], "--complete")) {
    g_autofree char *completions = dup_completions (registry, words + 1);

    return print_text (completions, error);
  }
  if (g_str_equal (words[0], "--version"))
    return print_text ("ridgeline-cli " RDG_VERSION "\n", error);
  if (!is_help (words[0]))
    return dispatch (registry, words, FALSE, error);
  if (!words[1] || words[1][0] == '-')
    return print_help (registry, error);
  return dispatch (registry, words + 1, TRUE, error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  tune_heap ();
  rdg_init ();
  g_set_prgname ("ridgeline-cli");
  signal (SIGPIPE, SIG_IGN);
  signal (SIGXFSZ, SIG_IGN);

  RdgRegistry *registry = rdg_registry_get_default ();
  int status = run (registry, argv, &error);

  g_auto (GStrv) problems = rdg_registry_dup_problems (registry);
  for (char **problem = problems; *problem; problem++)
    say (_ ("warning: "), *problem);

  /* A reader's complaint may quote its file. */
  if (!g_error_matches (error, RDG_ERROR, RDG_ERROR_USAGE))
    rdg_error_mask (error);
  if (error)
    say ("", error->message);
  return status;
}
