#include "findings/rdg-collect.h"

#include <string.h>

#include "findings/kernel-pattern.h"
#include "io/rdg-json.h"
#include "model/rdg-kernel-name-private.h"
#include "model/rdg-subject-kernel.h"
#include "pack/rdg-pack.h"

#define PLAIN_SIGNS "_-+./:=,@%"
/* Some profilers refuse a longer name for their output. */
#define MAX_STEM_LENGTH 35
#define MOST_KERNELS_NAMED 5
#define FEW_LAUNCHES 64

/* How to collect what a profile lacks: the keys for one need, and those for all. Either may be NULL. */
typedef struct {
  RdgProfile *profile;
  JsonObject *own;
  JsonObject *all;
} Recipe;

static char *
quote (const char *word)
{
  const char *at = word;

  while (g_ascii_isalnum (*at) || (*at && strchr (PLAIN_SIGNS, *at)))
    at++;
  return *word && !*at ? g_strdup (word) : g_shell_quote (word);
}

/* The command line is the file's text, so each of its words is quoted again before anyone pastes it. */
static char *
dup_program (RdgProfile *profile)
{
  for (guint i = 0; i < rdg_profile_get_n_facts (profile); i++) {
    const RdgFact *fact = rdg_profile_get_fact (profile, i);
    g_auto (GStrv) words = NULL;

    if (fact->is_private || !g_str_equal (fact->key, "command") ||
        !g_shell_parse_argv (fact->text, NULL, &words, NULL))
      continue;
    for (char **word = words; *word; word++) {
      g_autofree char *bare = *word;

      *word = quote (bare);
    }
    return g_strjoinv (" ", words);
  }
  return g_strdup ("./your-program");
}

/* A profile must not be able to suggest a command of its own. */
static JsonObject *
find_keys (GPtrArray *entries, const char *id)
{
  for (guint i = 0; i < entries->len; i++)
    if (g_str_equal (rdg_pack_entry_get_id (entries->pdata[i]), id))
      return rdg_pack_entry_is_embedded (entries->pdata[i]) ? NULL
                                                            : rdg_pack_entry_get_object (entries->pdata[i]);
  return NULL;
}

static Recipe
find_recipe (RdgProfile *profile, const char *need)
{
  GPtrArray *entries = rdg_profile_get_entries (profile, "collect");

  return (Recipe) { profile, find_keys (entries, need), find_keys (entries, "all") };
}

static const char *
get_key (const Recipe *recipe, const char *key)
{
  const char *text = rdg_json_get_string (recipe->own, key);

  return text ? text : rdg_json_get_string (recipe->all, key);
}

/* What is filled in is not searched for marks again. */
static char *
fill_in (const char *text, const char *const words[][2], guint n_words)
{
  GString *out = g_string_sized_new (2 * strlen (text));

  for (const char *mark; (mark = strchr (text, '{'));) {
    guint i = 0;

    while (i < n_words && !g_str_has_prefix (mark, words[i][0]))
      i++;
    g_string_append_len (out, text, mark - text);
    g_string_append (out, i < n_words ? words[i][1] : "{");
    text = mark + (i < n_words ? strlen (words[i][0]) : 1);
  }
  return g_string_free (g_string_append (out, text), FALSE);
}

static char *
dup_command (const Recipe *recipe, const char *only_key, const char *name, const char *pattern,
             const char *title)
{
  const char *command = get_key (recipe, "command");
  if (!command)
    return NULL;

  const char *only = only_key ? get_key (recipe, only_key) : NULL;
  g_autofree char *stem = g_strndup (title, MAX_STEM_LENGTH);
  g_autofree char *spaced_only = only ? g_strconcat (" ", only, NULL) : g_strdup ("");
  g_autoptr (GString) text = g_string_new (command);
  g_autofree char *program = dup_program (recipe->profile);
  g_autofree char *quoted_pattern = quote (pattern);
  const char *const words[][2] = {
    { "{name}", name },
    { "{pattern}", quoted_pattern },
    { "{stem}", stem },
    { "{program}", program },
  };

  for (char *at = stem; *at; at++)
    *at = g_ascii_isalnum (*at) ? *at : '_';
  g_string_replace (text, " {only}", spaced_only, 0);
  return fill_in (text->str, words, G_N_ELEMENTS (words));
}

/* To count, a profiler runs a kernel again and again by itself, and one that waits for its peers then hangs.
 */
static gboolean
can_replay (RdgSubject *kernel, const char *need)
{
  g_autoptr (RdgSubject) few = rdg_subject_get_n_launches (kernel) > FEW_LAUNCHES
                                   ? rdg_subject_slice (kernel, 0, 1)
                                   : g_object_ref (kernel);

  return g_str_equal (need, "trace") || !(rdg_subject_get_number (few, "communicates") > 0);
}

static void
add_once (GPtrArray *texts, char *text)
{
  if (g_ptr_array_find_with_equal_func (texts, text, g_str_equal, NULL))
    g_free (text);
  else
    g_ptr_array_add (texts, text);
}

char *
rdg_dup_collect_command_for_kernels (GPtrArray *kernels, const char *need, const char *title)
{
  g_return_val_if_fail (kernels->len > 0 && need != NULL, NULL);

  RdgProfile *profile = rdg_subject_get_profile (kernels->pdata[0]);
  Recipe recipe = find_recipe (profile, need);
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (kernels->len, g_free, TRUE);
  g_autoptr (GPtrArray) patterns = g_ptr_array_new_null_terminated (kernels->len, g_free, TRUE);

  for (guint i = 0, n_named = 0; i < kernels->len && n_named < MOST_KERNELS_NAMED; i++) {
    if (!can_replay (kernels->pdata[i], need))
      continue;
    n_named++;

    g_autofree char *normal = rdg_kernel_name_normalise (rdg_subject_get_kernel_name (kernels->pdata[i]));
    g_autofree char *name = kernel_dup_function_name (normal);

    add_once (names, quote (name));
    add_once (patterns,
              kernel_dup_pattern (profile, rdg_subject_get_kernel_name (kernels->pdata[i]), normal, name));
  }

  g_autofree char *list = g_strjoinv (" ", (GStrv) names->pdata);
  g_autofree char *pattern = g_strjoinv ("|", (GStrv) patterns->pdata);
  return names->len > 0 ? dup_command (&recipe, "several", list, pattern, title) : NULL;
}

char *
rdg_subject_dup_collect_command (RdgSubject *self, const char *need)
{
  g_return_val_if_fail (RDG_IS_SUBJECT (self) && need != NULL, NULL);

  RdgProfile *profile = rdg_subject_get_profile (self);
  Recipe recipe = find_recipe (profile, need);
  if (rdg_subject_get_kernel (self) == RDG_NO_INDEX) {
    GPtrArray *kernels = rdg_subject_get_kernels (self);

    return kernels->len > 0 && kernels->len <= MOST_KERNELS_NAMED &&
                   kernels->len < rdg_profile_get_n_kernels (profile)
               ? rdg_dup_collect_command_for_kernels (kernels, need, "chosen")
               : dup_command (&recipe, NULL, "all", "all", "all");
  }
  if (!can_replay (self, need))
    return NULL;

  g_autofree char *normal = rdg_kernel_name_normalise (rdg_subject_get_kernel_name (self));
  g_autofree char *name = kernel_dup_function_name (normal);
  g_autofree char *quoted = quote (name);
  gboolean is_instance = kernel_is_instance (normal) && get_key (&recipe, "instance");
  g_autofree char *pattern =
      is_instance ? kernel_dup_pattern (profile, rdg_subject_get_kernel_name (self), normal, name) : NULL;

  return dup_command (&recipe, is_instance ? "instance" : "only", quoted, pattern ? pattern : name, name);
}
