#include "findings/kernel-pattern.h"

#include <stdlib.h>
#include <string.h>

#include "model/kernel-name-private.h"

#define SHORTEST_WORD 4
/* A pattern that also finds others only makes profiling slower, so the search may stop early. */
#define MOST_WORDS 64
#define MOST_RIVALS 256
#define MOST_KERNELS_SEARCHED 2048

/* The kernels whose names contain a function's. All its instances ask about the same ones. */
typedef struct {
  GHashTable *names; /* interned */
  GMutex lock;
  GHashTable *counts; /* how many of them have each word that was asked for, plus one */
} Family;

/* What a demangler writes for something that the symbol spells otherwise, in order. */
static const char *const unspelt[] = {
  "allocator", "anonymous", "auto",     "basic_string", "bool",     "char",    "char16_t",  "char32_t",
  "char8_t",   "const",     "decltype", "default",      "double",   "false",   "float",     "half",
  "instance",  "lambda",    "long",     "namespace",    "noexcept", "nullptr", "nullptr_t", "operator",
  "restrict",  "short",     "signed",   "sizeof",       "string",   "true",    "type",      "unnamed",
  "unsigned",  "void",      "volatile", "wchar_t",
};

static GMutex families_lock;

char *
kernel_dup_function_name (const char *normal)
{
  g_autofree char *stripped = strip_template_arguments (normal);
  const char *scope = g_strrstr (stripped, "::");

  return g_strdup (scope ? scope + 2 : stripped);
}

gboolean
kernel_is_instance (const char *normal)
{
  return g_str_has_suffix (normal, ">");
}

static void
family_free (gpointer data)
{
  g_hash_table_unref (((Family *) data)->names);
  g_hash_table_unref (((Family *) data)->counts);
  g_mutex_clear (&((Family *) data)->lock);
  g_free (data);
}

static Family *
ensure_family (RdgProfile *profile, const char *function)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&families_lock);
  GQuark quark = g_quark_from_static_string ("rdg-kernel-families");
  GHashTable *families = g_object_get_qdata (G_OBJECT (profile), quark);

  if (!families) {
    families = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, family_free);
    g_object_set_qdata_full (G_OBJECT (profile), quark, families, (GDestroyNotify) g_hash_table_unref);
  }

  Family *family = g_hash_table_lookup (families, function);
  if (family)
    return family;

  family = g_new (Family, 1);
  *family = (Family) { g_hash_table_new (NULL, NULL),
                       .counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  g_mutex_init (&family->lock);
  g_hash_table_insert (families, g_strdup (function), family);
  for (guint i = 0; i < MIN (rdg_profile_get_n_kernels (profile), MOST_KERNELS_SEARCHED) &&
                    g_hash_table_size (family->names) < MOST_RIVALS;
       i++)
    if (strstr (rdg_profile_get_kernel_name (profile, i), function))
      g_hash_table_add (family->names, (gpointer) rdg_profile_get_kernel_name (profile, i));
  return family;
}

static guint
count_having (Family *family, const char *word)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&family->lock);
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (family->counts, word));
  GHashTableIter iter;
  gpointer name = NULL;

  if (count > 0)
    return count - 1;
  for (g_hash_table_iter_init (&iter, family->names); g_hash_table_iter_next (&iter, &name, NULL);)
    count += strstr (name, word) != NULL;
  g_hash_table_insert (family->counts, g_strdup (word), GUINT_TO_POINTER (count + 1));
  return count;
}

static int
compare_words (const void *word, const void *listed)
{
  return strcmp (word, *(const char *const *) listed);
}

/* Ends the next word of @rest with a NUL, and moves on past it. Returns NULL after the last. */
static const char *
cut_word (char **rest)
{
  char *word = *rest;

  while (*word && !g_ascii_isalnum (*word) && *word != '_')
    word++;
  for (*rest = word; g_ascii_isalnum (**rest) || **rest == '_';)
    (*rest)++;
  if (**rest)
    *(*rest)++ = '\0';
  return *word ? word : NULL;
}

/* A symbol spells each identifier out where it first occurs, and refers back to it from then on. Returns the
 * one of the template arguments that the fewest others of @family have, or NULL if all have all. */
static char *
dup_rarest_word (const char *name, const char *normal, const char *arguments, Family *family)
{
  gboolean is_listed = g_hash_table_contains (family->names, name);
  guint fewest = g_hash_table_size (family->names) - is_listed;
  guint n_words = 0;
  g_autofree char *words = g_strdup (arguments);
  char *rest = words;
  const char *rarest = NULL;

  for (const char *word; fewest > 0 && n_words < MOST_WORDS && (word = cut_word (&rest));) {
    if (strlen (word) < SHORTEST_WORD || !g_ascii_isalpha (*word) ||
        bsearch (word, unspelt, G_N_ELEMENTS (unspelt), sizeof *unspelt, compare_words))
      continue;
    n_words++;

    guint count = strstr (normal, word) >= arguments
                      ? count_having (family, word) - (is_listed && strstr (name, word))
                      : fewest;
    if (count < fewest) {
      fewest = count;
      rarest = word;
    }
  }
  return g_strdup (rarest);
}

char *
kernel_dup_pattern (RdgProfile *profile, const char *name, const char *normal, const char *function)
{
  g_autofree char *escaped = g_regex_escape_string (function, -1);
  g_autofree char *opening = g_strconcat (function, "<", NULL);
  const char *arguments = strstr (normal, opening);
  g_autofree char *word = arguments ? dup_rarest_word (name, normal, arguments + strlen (opening),
                                                       ensure_family (profile, function))
                                    : NULL;

  return g_strconcat (escaped, word ? ".*" : NULL, word, NULL);
}
