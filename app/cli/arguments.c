#include "arguments.h"

#include <glib/gi18n.h>
#include <registry/rdg-options-private.h>
#include <registry/rdg-plugin-faults.h>
#include <string.h>

static const Flag common_flags[] = {
  { "format", N_ ("How to print the result"), "table|csv|json|markdown" },
  { "kernel", N_ ("Only kernels whose name contains TEXT; may be repeated"), "TEXT" },
  { "launch", N_ ("Only this launch, counted from 0; may be repeated"), "N" },
  { "filter", N_ ("Only launches that pass, as in “duration > 1ms”"), "EXPR" },
  { "stretch", N_ ("Only this stretch of a trace’s time, as in “12ms..15.5ms”"), "FROM..TO" },
  { "profile", N_ ("Which profile, in a file that holds several; again for a second file"), "NAME" },
  { "with", N_ ("Borrow counters from this other capture of the same program; may be repeated"), "FILE" },
  { "terminology", N_ ("Whose words to use in labels"), "NAME" },
  { "units", N_ ("Scaled units, or base units with all digits"), "human|raw" },
  { "plugins", N_ ("Also load the plugins in this folder"), "DIR" },
  { "no-added-plugins", N_ ("Leave out the plugins in your own folder") },
};

static const char *const format_names[] = { "table", "csv", "json", "markdown" };

typedef struct {
  GArray *flags;
  RdgOptions *options;
  RdgTableFormat format;
} Parser;

gboolean
add_plugin_folders (char **argv, RdgRegistry *registry, GError **error)
{
  for (char **word = argv + 1; *word && !g_str_equal (*word, "--"); word++)
    if (g_str_equal (*word, "--no-added-plugins"))
      rdg_registry_forget_added (registry);
  for (char **word = argv + 1; *word && !g_str_equal (*word, "--"); word++) {
    const char *folder = g_str_has_prefix (*word, "--plugins=") ? *word + strlen ("--plugins=") : NULL;

    if (g_str_equal (*word, "--plugins") && word[1])
      folder = *++word;
    if (folder && !rdg_registry_add_folder (registry, folder, error))
      return FALSE;
  }
  return TRUE;
}

char **
skip_plugin_folders (char **words)
{
  while (words[0]) {
    if (g_str_equal (words[0], "--plugins") && words[1])
      words += 2;
    else if (g_str_has_prefix (words[0], "--plugins=") || g_str_equal (words[0], "--no-added-plugins"))
      words++;
    else
      break;
  }
  return words;
}

RdgFeature *
find_command (RdgRegistry *registry, char **words, guint *n_words)
{
  g_autofree char *pair = words[0] && words[1] ? g_strjoin (" ", words[0], words[1], NULL) : NULL;
  RdgFeature *command = pair ? rdg_registry_find_feature (registry, "Command", pair) : NULL;

  *n_words = command ? 2 : 1;
  return command ? command : rdg_registry_find_feature (registry, "Command", words[0]);
}

const Flag *
find_flag (GArray *flags, const char *spelling)
{
  for (guint i = 0; i < flags->len; i++) {
    const Flag *flag = &g_array_index (flags, Flag, i);

    if (spelling[1] == '-' ? g_str_equal (spelling + 2, flag->id) : spelling[1] == flag->letter)
      return flag;
  }
  return NULL;
}

/* An option that names no commands belongs to an importer, and so to every command. A command's own come
 * first. */
GArray *
collect_flags (RdgRegistry *registry, const char *command)
{
  g_autoptr (GPtrArray) declared = rdg_registry_list_features (registry, "Option");
  GArray *flags = g_array_new (FALSE, FALSE, sizeof (Flag));
  guint n_own = 0;

  for (guint i = 0; i < G_N_ELEMENTS (common_flags); i++)
    g_array_append_vals (
        flags, &(Flag) { common_flags[i].id, _ (common_flags[i].summary), common_flags[i].argument }, 1);

  for (guint i = 0; i < declared->len; i++) {
    RdgFeature *option = declared->pdata[i];
    gboolean is_own = rdg_feature_lists (option, "Commands", command);

    if (!is_own && rdg_feature_get_string (option, "Commands"))
      continue;

    const char *letter = rdg_feature_get_string (option, "Letter");
    g_autofree char *spelling = g_strconcat ("--", rdg_feature_get_id (option), NULL);
    Flag flag = { rdg_feature_get_id (option), rdg_feature_get_text (option, "Summary"),
                  rdg_feature_get_string (option, "Argument"), letter ? *letter : '\0' };
    if (!find_flag (flags, spelling))
      g_array_insert_val (flags, is_own ? n_own++ : flags->len, flag);
  }
  return flags;
}

static gboolean
take_flag (const char *spelling, const char *value, gpointer data, GError **error)
{
  Parser *parser = data;
  const Flag *flag = find_flag (parser->flags, spelling);

  g_assert (flag != NULL);
  g_auto (GStrv) choices = g_strsplit (flag->argument ? flag->argument : "", "|", -1);
  if (g_strv_length (choices) > 1 && !g_strv_contains ((const char *const *) choices, value))
    return rdg_fail (error, RDG_ERROR_USAGE, _ ("--%s takes %s, not “%s”"), flag->id, flag->argument, value);
  for (guint i = 0; i < G_N_ELEMENTS (format_names) && g_str_equal (flag->id, "format"); i++)
    if (g_strcmp0 (value, format_names[i]) == 0)
      parser->format = i;
  rdg_options_add (parser->options, flag->id, value ? value : "true");
  return TRUE;
}

static GOptionGroup *
make_group (Parser *parser)
{
  GOptionGroup *group = g_option_group_new ("", "", "", parser, NULL);

  for (guint i = 0; i < parser->flags->len; i++) {
    const Flag *flag = &g_array_index (parser->flags, Flag, i);
    /* As file names, values pass through byte for byte in any locale. */
    GOptionEntry entries[] = {
      { flag->id, flag->letter, flag->argument ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG,
        G_OPTION_ARG_CALLBACK, take_flag, flag->summary, flag->argument },
      G_OPTION_ENTRY_NULL,
    };

    g_option_group_add_entries (group, entries);
  }
  return group;
}

/* @synopsis is like "FILE [METRIC]", where brackets mark what is optional. */
static gboolean
check_operands (const char *usage, const char *synopsis, GStrv operands, GError **error)
{
  g_auto (GStrv) words = g_strsplit (synopsis, " ", -1);
  guint given = g_strv_length (operands);
  guint needed = 0;

  for (char **word = words; *word; word++)
    needed += **word != '[';
  gboolean has_more = given > g_strv_length (words) && !strstr (synopsis, "…");
  if (has_more && needed > 0 && g_file_test (operands[given - 1], G_FILE_TEST_IS_REGULAR))
    return rdg_fail (
        error, RDG_ERROR_USAGE,
        _ ("usage: ridgeline-cli %s [OPTION…]; to open several files as one profile, give their folder"),
        usage);
  if (given < needed || has_more)
    return rdg_fail (error, RDG_ERROR_USAGE, _ ("usage: ridgeline-cli %s [OPTION…]"), usage);
  return TRUE;
}

/* Returns the commands that take the option @spelling, or NULL. */
static char *
dup_takers (RdgRegistry *registry, const char *spelling)
{
  g_autoptr (GPtrArray) commands = rdg_registry_list_features (registry, "Command");
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < commands->len; i++) {
    g_autoptr (GArray) flags = collect_flags (registry, rdg_feature_get_id (commands->pdata[i]));

    if (find_flag (flags, spelling))
      g_string_append_printf (names, "%s%s", names->len ? ", " : "", rdg_feature_get_id (commands->pdata[i]));
  }
  return g_string_free (names, names->len == 0);
}

/* GOption calls another command's option unknown. */
static gboolean
explain_refusal (RdgRegistry *registry, const char *command, GArray *flags, char **argv, GError **error)
{
  for (; *argv && g_error_matches (*error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION); argv++) {
    g_autofree char *spelling = g_strndup (*argv, strcspn (*argv, "="));
    gboolean is_flag = g_str_has_prefix (spelling, "--") || (*spelling == '-' && strlen (spelling) == 2);
    g_autofree char *takers =
        is_flag && !find_flag (flags, spelling) ? dup_takers (registry, spelling) : NULL;

    if (takers) {
      g_clear_error (error);
      return rdg_fail (error, RDG_ERROR_USAGE, _ ("%s does not apply to “%s”; it is an option of: %s"),
                       spelling, command, takers);
    }
  }
  return FALSE;
}

gboolean
arguments_parse (Arguments *self, RdgRegistry *registry, RdgFeature *command, char **argv, GError **error)
{
  const char *name = rdg_feature_get_id (command);
  const char *synopsis =
      rdg_feature_get_string (command, "Arguments") ? rdg_feature_get_string (command, "Arguments") : "";
  g_autofree char *usage = g_strchomp (g_strjoin (" ", name, synopsis, NULL));
  g_autoptr (GOptionContext) context = g_option_context_new (usage);
  g_autoptr (GArray) flags = collect_flags (registry, name);
  g_auto (GStrv) rest = g_strdupv (argv);
  gboolean wants_help = FALSE;
  GOptionEntry operands[] = { { "help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, _ ("Show this help") },
                              { G_OPTION_REMAINING, 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME_ARRAY,
                                &self->operands },
                              G_OPTION_ENTRY_NULL };
  Parser parser = { flags, self->options = rdg_options_new () };

  /* GOption would print the help itself, and take no notice of a failed write. */
  g_option_context_set_help_enabled (context, FALSE);
  g_option_context_set_summary (context, rdg_feature_get_text (command, "Summary"));
  g_option_context_set_main_group (context, make_group (&parser));
  g_option_context_add_main_entries (context, operands, NULL);
  if (!g_option_context_parse_strv (context, &rest, error))
    return explain_refusal (registry, name, flags, argv, error);

  if (wants_help) {
    self->help = g_option_context_get_help (context, TRUE, NULL);
    return TRUE;
  }

  if (!self->operands)
    self->operands = g_new0 (char *, 1);
  self->format = parser.format;
  return check_operands (usage, synopsis, self->operands, error);
}

void
arguments_clear (Arguments *self)
{
  g_strfreev (self->operands);
  g_free (self->help);
  g_clear_object (&self->options);
}
