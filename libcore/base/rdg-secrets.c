/* Finds secrets in any text in one pass. It is no shell's parser: profilers record command lines quoted, as
 * lists, or merely joined with spaces. */

#include "base/rdg-secrets.h"

#include <string.h>

#include "base/secret-names.h"

#define MASK "***"
#define QUOTES "'\""
#define SPACES " \t\r\n"
#define LONGEST_PLAIN_NUMBER 6
/* Of an address, only so much is searched for a password. */
#define LONGEST_AUTHORITY 1024

typedef struct {
  const char *start;
  const char *end;
} Span;

static gboolean
is_one_of (char c, const char *set)
{
  return c && strchr (set, c);
}

static const char *
skip_name (const char *at)
{
  while (g_ascii_isalnum (*at) || *at == '_' || *at == '-' || *at == '.')
    at++;
  return at;
}

static gboolean
is_word (Span span, const char *word)
{
  return (gsize) (span.end - span.start) == strlen (word) &&
         g_ascii_strncasecmp (span.start, word, strlen (word)) == 0;
}

static gboolean
is_plain (const char *value)
{
  Span word = { value, skip_name (value) };
  gsize n_digits = strspn (value, G_CSET_DIGITS);

  if (*word.end && !is_one_of (*word.end, SPACES QUOTES ",;&)]}"))
    return FALSE;
  return (value + n_digits == word.end && n_digits <= LONGEST_PLAIN_NUMBER) || is_word (word, "true") ||
         is_word (word, "false") || is_word (word, "none");
}

static const char *
find_end (const char *at, const char *stops)
{
  while (*at && !strchr (stops, *at))
    at += at[0] == '\\' && at[1] ? 2 : 1;
  return at;
}

/* @quote opened the word that the value is in, or is NUL. */
static Span
measure_value (const char *start, char quote, gboolean is_in_query)
{
  if (is_one_of (*start, QUOTES))
    quote = *start++;

  const char *end = find_end (start, quote         ? (const char[]) { quote, '\0' }
                                     : is_in_query ? SPACES "&"
                                                   : SPACES);
  while (!quote && end > start && is_one_of (end[-1], QUOTES))
    end--;
  return (Span) { start, end };
}

/* Returns where the value of @name begins, or NULL if it is given none. @before stands before it. */
static const char *
find_value (Span name, char before)
{
  gboolean is_quoted = is_one_of (before, QUOTES) && *name.end == before;
  const char *sign = name.end + is_quoted;
  const char *next = sign + is_one_of (*sign, ":,");

  if (*sign == '=')
    return sign[1] == '=' ? NULL : sign + 1;
  next += strspn (next, " \t");
  if (*sign == ':')
    return is_quoted || (next > sign + 1 && (is_one_of (before, QUOTES) || g_ascii_isupper (*name.start)))
               ? next
               : NULL;

  gboolean takes_next = *name.start == '-' || is_word (name, "bearer");
  return takes_next && (*sign == ' ' || (is_quoted && *sign == ',')) &&
                 strncmp (next + is_one_of (*next, QUOTES), "--", 2) != 0
             ? next
             : NULL;
}

/* @user is as "me:password@host/path". A password may hold any of these signs itself. */
static Span
find_password (const char *user)
{
  const char *colon = NULL;
  const char *slash = NULL;
  const char *host = NULL;

  for (const char *at = user; *at && at < user + LONGEST_AUTHORITY && !is_one_of (*at, SPACES); at++) {
    if (*at == ':' && !colon && !slash && !host)
      colon = at;
    else if (*at == '@')
      host = at;
    else if (*at == '/' && (host || !colon || strncmp (at - 1, "://", 3) == 0 ||
                            at == colon + 1 + strspn (colon + 1, G_CSET_DIGITS)))
      break;
    else if (*at == '/')
      slash = at;
  }
  if (host && colon && *user != '[')
    return (Span) { colon + 1, host };
  return host && looks_random (user, host - user) ? (Span) { user, host } : (Span) { 0 };
}

/* As curl takes it: --user me:password. */
static Span
find_login (const char *value)
{
  char quote = is_one_of (*value, QUOTES) ? *value++ : '\0';
  const char *colon = value + strcspn (value, ":=" SPACES);

  return *colon == ':' && colon[1] != '/' && !is_plain (colon + 1) ? measure_value (colon + 1, quote, FALSE)
                                                                   : (Span) { 0 };
}

/* As in "Render Pass: shadow.map". A header or a variable is quoted, or has a hyphen or an underscore. */
static gboolean
is_caption (Span name, char before)
{
  return *name.end == ':' && !is_one_of (before, QUOTES) &&
         name.start + strcspn (name.start, "-_:") == name.end && !is_word (name, "cookie");
}

/* Returns the secret that @name is or introduces, or an empty span. */
static Span
find_secret (Span name, char before, gboolean has_options)
{
  if (has_token_shape (name.start, name.end - name.start))
    return name;
  if (g_str_has_prefix (name.end, "://"))
    return find_password (name.end + strlen ("://"));

  const char *value = find_value (name, before);
  if (!value)
    return (Span) { 0 };
  if (is_word (name, "-u") || is_word (name, "--user"))
    return find_login (value);

  const char *bare = value + is_one_of (*value, QUOTES);
  Secrecy secrecy = judge_name (name.start, name.end - name.start);
  /* Within brackets it is a parameter in the name of a kernel or an operator, and any JSON may have a "key".
   */
  if (secrecy == SECRECY_LIKELY &&
      (is_one_of (before, "(<[") || is_plain (bare) || (!has_options && is_caption (name, before)) ||
       (*name.end == '"' && is_word (name, "key"))))
    secrecy = SECRECY_IF_RANDOM;
  if (secrecy == SECRECY_NONE ||
      (secrecy == SECRECY_IF_RANDOM && !looks_random (bare, skip_name (bare) - bare)))
    return (Span) { 0 };

  Span scheme = { value, skip_name (value) };
  if (*scheme.end == ' ' &&
      (is_word (scheme, "bearer") || is_word (scheme, "basic") || is_word (scheme, "token")))
    value = scheme.end + 1;

  gboolean fills_quotes =
      is_one_of (before, QUOTES) && (*name.end == ':' || (*name.end == '=' && *name.start == '-'));
  return measure_value (value, fills_quotes ? before : '\0', is_one_of (before, "?&"));
}

char *
rdg_mask_secrets (const char *text)
{
  GString *masked = NULL;
  const char *copied = text;
  /* Such as the name of a kernel or a range. Among several words, one with a dot may be a script. */
  gboolean is_mere_words = !strpbrk (text, strchr (text, ' ') ? "=-/\"." : "=-/\"");
  gboolean has_options = strstr (text, " -") != NULL;

  for (const char *at = text; *at;) {
    Span name = { at, skip_name (at) };
    Span secret = name.end > at ? find_secret (name, at > text ? at[-1] : '\0', has_options) : (Span) { 0 };

    at = MAX (name.end, at + 1);
    if (secret.end == secret.start || is_word (secret, MASK) ||
        (is_mere_words && !is_surely_random (secret.start, secret.end - secret.start)))
      continue;
    masked = masked ? masked : g_string_new (NULL);
    g_string_append (g_string_append_len (masked, copied, secret.start - copied), MASK);
    at = copied = secret.end;
  }
  return masked ? g_string_free (g_string_append (masked, copied), FALSE) : NULL;
}

void
rdg_error_mask (GError *error)
{
  char *masked = error ? rdg_mask_secrets (error->message) : NULL;

  if (masked) {
    g_free (error->message);
    error->message = masked;
  }
}
