#pragma once

#include <glib.h>

typedef enum {
  SECRECY_NONE,
  SECRECY_IF_RANDOM, /* as in --token-value, but also --token-dispatcher-type */
  SECRECY_LIKELY,    /* as in --hf-token, unless the value is a small number or a truth value */
  SECRECY_CERTAIN,
} Secrecy;

/* What the name of an argument or variable says of its value. */
Secrecy judge_name (const char *name, gsize length);

/* Whether @word is a token of a well-known service, whatever stands before it. */
gboolean has_token_shape (const char *word, gsize length);

/* Whether @word is long, and mixes letters and digits. */
gboolean looks_random (const char *word, gsize length);

/* Stricter than looks_random(): it has more capitals and digits than words in camel case do. */
gboolean is_surely_random (const char *word, gsize length);
