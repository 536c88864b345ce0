#include "base/secret-names.h"

#include <string.h>

#define LONGEST_NAME 128
#define SHORTEST_RANDOM 16
#define SHORTEST_TOKEN 20
#define SHORTEST_SURE_TOKEN 36

static const char *const certain[] = { "password", "passwd",    "passphrase", "secret",        "credential",
                                       "apikey",   "accesskey", "privatekey", "authorization", NULL };
static const char *const likely[] = { "auth", "bearer", "cookie", "creds", "dsn",       "jwt", "pass",
                                      "pat",  "pw",     "pwd",    "sig",   "signature", NULL };
/* After these, the value says where a secret is, which is none itself. */
static const char *const places[] = { "dir", "file", "path", "stdin", NULL };
/* Language models have tokens and keys of another kind. */
static const char *const harmless[] = { "backward", "bos",    "cache", "cls",  "eod",    "eos",  "first",
                                        "forward",  "image",  "input", "json", "label",  "mask", "next",
                                        "no",       "output", "pad",   "per",  "prompt", "sep",  "sort",
                                        "stop",     "text",   "unk",   NULL };
static const char *const token_prefixes[] = { "AIza",   "AKIA",  "ASIA",  "eyJ",         "ghp_",   "gho_",
                                              "ghs_",   "ghu_",  "hf_",   "github_pat_", "glpat-", "sk-",
                                              "nvapi-", "xoxb-", "xoxp-", NULL };

/* The words of "--hf-token", "HF_TOKEN2" and "hfToken" are the same. */
static GStrv
split_name (const char *name, gsize length)
{
  g_autoptr (GString) spaced = g_string_new (NULL);

  for (gsize i = 0; i < length; i++) {
    if (!g_ascii_isalpha (name[i]))
      continue;
    if (spaced->len &&
        (!g_ascii_isalpha (name[i - 1]) || (g_ascii_isupper (name[i]) && g_ascii_islower (name[i - 1]))))
      g_string_append_c (spaced, ' ');
    g_string_append_c (spaced, g_ascii_tolower (name[i]));
  }
  return g_strsplit (spaced->str, " ", -1);
}

static gboolean
is_likely (const char *word)
{
  return g_str_has_suffix (word, "token") || g_str_has_suffix (word, "key") || g_strv_contains (likely, word);
}

Secrecy
judge_name (const char *name, gsize length)
{
  g_auto (GStrv) words = split_name (name + length - MIN (length, LONGEST_NAME), MIN (length, LONGEST_NAME));
  g_autofree char *joined = g_strjoinv (NULL, words);
  guint count = g_strv_length (words);

  if (count == 0 || g_strv_contains (places, words[count - 1]) ||
      (length == 3 && memcmp (name, "PWD", 3) == 0))
    return SECRECY_NONE;
  for (const char *const *part = certain; *part; part++)
    if (strstr (joined, *part))
      return SECRECY_CERTAIN;
  if (is_likely (words[count - 1]) && !(count > 1 && g_strv_contains (harmless, words[count - 2])))
    return SECRECY_LIKELY;
  for (char **word = words; *word; word++)
    if (is_likely (*word) || g_str_equal (*word, "keys") || g_str_equal (*word, "tokens"))
      return SECRECY_IF_RANDOM;
  return SECRECY_NONE;
}

/* Names such as hf_llama_3_70b_instruct are long too, but in short pieces. */
gboolean
looks_random (const char *word, gsize length)
{
  gsize run = 0;
  guint kinds = 0;

  for (gsize i = 0; i < length; i++) {
    kinds = g_ascii_isalnum (word[i]) ? kinds | (g_ascii_isdigit (word[i])   ? 1U
                                                 : g_ascii_isupper (word[i]) ? 2U
                                                                             : 4U)
                                      : 0;
    run = kinds ? run + 1 : 0;
    if (run >= SHORTEST_RANDOM && (kinds & (kinds - 1)))
      return TRUE;
  }
  return FALSE;
}

gboolean
has_token_shape (const char *word, gsize length)
{
  for (const char *const *prefix = token_prefixes; length >= SHORTEST_TOKEN && *prefix; prefix++)
    if (*word == **prefix && g_str_has_prefix (word, *prefix))
      return looks_random (word, length);
  return FALSE;
}

gboolean
is_surely_random (const char *word, gsize length)
{
  gsize n_high = 0;

  for (gsize i = 0; i < length; i++)
    n_high += g_ascii_isupper (word[i]) || g_ascii_isdigit (word[i]);
  return looks_random (word, length) && (length >= SHORTEST_SURE_TOKEN ? 4 : 2) * n_high >= length;
}
