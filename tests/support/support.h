#pragma once

#include <math.h>
#include <ridgeline.h>

/* Gives the program a private home, which is removed at the end. */
void test_make_home (void);
void test_remove_folder (const char *path);

/* Starts GLib's test framework, with such a home. */
void test_init (int *argc, char ***argv);

/* Writes the file @name in that home, over any that is there, and returns its path. @length may be -1. */
char *test_write_file (const char *name, const void *content, gssize length);

/* Adds a launch of the kernel @name. */
guint test_add_launch (RdgProfile *profile, const char *name, double duration_ns);

/* Adds a metric with a number for each launch. */
RdgMetric *test_add_column (RdgProfile *profile, const char *id, const char *unit, const double *numbers);

/* Parses JSON in which ' stands for ", and ~ for '. */
JsonNode *test_parse_json (const char *text);

/* Takes over @profile, seals it with the built-in packs and then @pack (JSON as above, or NULL), and returns
 * all its launches. */
RdgSubject *test_seal (RdgProfile *profile, const char *pack);

/* Returns all launches of a bundled sample, such as "tour-before.ncu-repz". */
RdgSubject *test_load_sample (const char *name);

/* Orders doubles, for qsort(). */
int test_compare_numbers (const void *a, const void *b);

/* A random item of the array @list. */
#define PICK(chance, list) ((list)[g_rand_int (chance) % G_N_ELEMENTS (list)])

#define assert_close(actual, expected)                                                                       \
  g_assert_cmpfloat_with_epsilon ((actual), (expected), 1e-12 + 1e-9 * fabs ((double) (expected)))

#define assert_contains(text, part)                                                                          \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    const char *whole_text = (text);                                                                         \
    if (!whole_text || !strstr (whole_text, (part)))                                                         \
      g_error ("%s: “%s” does not contain “%s”", G_STRLOC, whole_text ? whole_text : "(null)", (part));      \
  }                                                                                                          \
  G_STMT_END
