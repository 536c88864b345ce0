/* The command line's host: it finds the command among the plugins, runs it, and prints what it returns. */

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "arguments.h"
#include "completion.h"
#include "help.h"

enum {
  STATUS_DONE,
  STATUS_CHECK_FAILED,
  STATUS_ERROR,
};

static void
say (const char *kind, const char *message)
{
  g_autoptr (GString) line = g_string_new ("ridgeline-cli: ");

  g_string_append (line, kind);
  rdg_text_append_printable (line, message);
  fprintf (stderr, "%s\n", line->str);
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

static gboolean
check_terminology (RdgInvocation *invocation, GError **error)
{
  const char *wanted = rdg_options_get (rdg_invocation_get_options (invocation), "terminology");
  const char *used =
      wanted ? rdg_formatter_get_terminology (rdg_invocation_get_formatter (invocation)) : NULL;

  if (used && !g_str_equal (wanted, used))
    return rdg_fail (error, RDG_ERROR_USAGE, _ ("there is no terminology “%s”; this profile’s own is “%s”"),
                     wanted, used);
  return TRUE;
}

static int
run_command (RdgRegistry *registry, RdgFeature *command, char **argv, GError **error)
{
  g_auto (Arguments) arguments = { 0 };

  if (!arguments_parse (&arguments, registry, command, argv, error))
    return STATUS_ERROR;
  if (arguments.help)
    return print_text (arguments.help, error);

  g_autoptr (RdgInvocation) invocation = rdg_invocation_new (
      registry, rdg_feature_get_id (command), (const char *const *) arguments.operands, arguments.options);
  g_autoptr (RdgTable) table = NULL;
  guint width = measure_terminal ();

  rdg_invocation_set_output (invocation, arguments.format, width);
  gboolean done = rdg_invocation_run (invocation, &table, error) && check_terminology (invocation, error);
  GPtrArray *warnings = rdg_invocation_get_warnings (invocation);
  for (guint i = 0; i < warnings->len; i++)
    say (_ ("warning: "), warnings->pdata[i]);

  if (done && table &&
      !rdg_table_write (table, stdout, arguments.format, rdg_invocation_get_formatter (invocation), width,
                        error))
    done = forgive_closed_pipe (error);
  if (!done)
    return STATUS_ERROR;
  return rdg_invocation_get_check_failed (invocation) ? STATUS_CHECK_FAILED : STATUS_DONE;
}

static int
run (RdgRegistry *registry, char **argv, GError **error)
{
  if (!add_plugin_folders (argv, registry, error))
    return STATUS_ERROR;

  /* The only option that may come before the command has been dealt with. */
  while (argv[1] && g_str_has_prefix (argv[1], "--plugins"))
    argv += g_str_equal (argv[1], "--plugins") && argv[2] ? 2 : 1;

  const char *word = argv[1];
  if (g_strcmp0 (word, "--complete") == 0) {
    g_autofree char *completions = dup_completions (registry, argv + 2);

    return print_text (completions, error);
  }
  if (g_strcmp0 (word, "--version") == 0)
    return print_text ("ridgeline-cli " RDG_VERSION "\n", error);
  if (!word || g_str_equal (word, "--help") || g_str_equal (word, "-h") || g_str_equal (word, "help")) {
    g_autofree char *help = dup_help (registry);

    if (word)
      return print_text (help, error);
    fputs (help, stderr);
    return STATUS_ERROR;
  }

  guint n_words = 0;
  RdgFeature *command = find_command (registry, argv + 1, &n_words);
  if (command)
    return run_command (registry, command, argv + n_words, error);

  g_autofree char *group_help = dup_group_help (registry, word);
  if (group_help && g_strcmp0 (argv[2], "--help") == 0)
    return print_text (group_help, error);
  if (group_help)
    fputs (group_help, stderr);
  else
    fail_with_unknown_command (registry, word, error);
  return STATUS_ERROR;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  rdg_init ();
  g_set_prgname ("ridgeline-cli");
  signal (SIGPIPE, SIG_IGN);
  signal (SIGXFSZ, SIG_IGN);

  RdgRegistry *registry = rdg_registry_get_default ();
  int status = run (registry, argv, &error);

  g_auto (GStrv) problems = rdg_registry_dup_problems (registry);
  for (char **problem = problems; *problem; problem++)
    say (_ ("warning: "), *problem);
  if (error)
    say ("", error->message);
  return status;
}
