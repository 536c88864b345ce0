/* Gives an input to the importer that knows it, or says why none does. */

#include <glib/gi18n-lib.h>

#include "base/rdg-error.h"
#include "io/input-private.h"
#include "io/rdg-database.h"
#include "io/rdg-input-private.h"
#include "io/rdg-text-start.h"
#include "load/load-private.h"
#include "load/rdg-importer.h"

#define LONGEST_CHARACTER 4
#define SAMPLED_BYTES 1024
#define LEAST_TEXT_BYTES 16
#define TERMINAL_CODES "\a\b\t\n\v\f\r\016\017\033"

/* Counts the bytes before the first that no program would print. */
static gsize
measure_text (const char *head, gsize length)
{
  gsize i = 0;

  while (i < length && head[i] && (!g_ascii_iscntrl (head[i]) || strchr (TERMINAL_CODES, head[i])))
    i++;
  return i;
}

static gboolean
reads (RdgFeature *importer, const char *kind)
{
  return rdg_feature_lists (importer, "Reads", kind);
}

/* A file that may be of two kinds counts as both, like a log whose lines begin with a square bracket. */
static gboolean
reads_kind_of (RdgFeature *importer, RdgInput *input)
{
  if (rdg_input_is_folder (input))
    return reads (importer, "folder");
  if (rdg_database_probe (input, NULL))
    return reads (importer, "database");

  gsize length = 0;
  const char *head = rdg_input_get_head (input, &length);
  char first = *rdg_skip_to_content (head);
  gsize n_text = measure_text (head, MIN (length, SAMPLED_BYTES));
  return ((first == '{' || first == '[') && reads (importer, "json")) ||
         (first != '{' && n_text >= MIN (length, LEAST_TEXT_BYTES) && reads (importer, "text")) ||
         (n_text < MIN (length, SAMPLED_BYTES) && reads (importer, "binary"));
}

/* Spares loading the code of an importer that would only say no. */
static gboolean
may_read (RdgFeature *importer, RdgInput *input)
{
  const char *list = rdg_feature_get_string (importer, "Marks");

  if ((!list && !rdg_feature_get_string (importer, "Reads")) || reads_kind_of (importer, input))
    return TRUE;

  g_auto (GStrv) marks = g_strsplit (list ? list : "", ";", -1);
  for (char **mark = marks; *mark; mark++)
    if (**mark && strstr (rdg_input_get_head (input, NULL), *mark))
      return TRUE;
  return FALSE;
}

static RdgImporter *
find_importer (RdgLoad *self, RdgInput *input)
{
  GPtrArray *features = self->importers;
  RdgImporter *best = NULL;
  RdgMatch best_match = RDG_MATCH_NO;

  for (guint i = 0; i < features->len && best_match != RDG_MATCH_CERTAIN; i++) {
    g_autoptr (RdgImporter) importer = may_read (features->pdata[i], input)
                                           ? rdg_feature_create (features->pdata[i], RDG_TYPE_IMPORTER, NULL)
                                           : NULL;
    RdgMatch match = importer ? rdg_importer_probe (importer, input) : RDG_MATCH_NO;

    if (match == RDG_MATCH_MAYBE && self->is_member && rdg_input_is_folder (input))
      continue;
    if (match > best_match) {
      g_set_object (&best, importer);
      best_match = match;
    }
  }
  return best;
}

/* Whether it begins as text does, with hardly a control byte, and yet is not UTF-8. Wide text has many NULs.
 */
static gboolean
is_other_text (RdgInput *input)
{
  gsize length = 0;
  const char *head = rdg_input_get_head (input, &length);
  const char *end = NULL;
  gsize n_printable = 0;
  gsize n_controls = 0;

  for (gsize i = 0; i < length; i++) {
    n_printable += g_ascii_isprint (head[i]);
    n_controls += head[i] && g_ascii_iscntrl (head[i]) && !g_ascii_isspace (head[i]);
  }
  /* The head may end within a character. */
  return !g_utf8_validate_len (head, length, &end) && n_controls <= length / 100 &&
         n_printable >= length / 5 &&
         !(length < rdg_input_get_size (input) && head + length - end < LONGEST_CHARACTER);
}

static gboolean
fail_as_unknown (RdgInput *input, GError **error)
{
  if (rdg_input_get_damage (input))
    return rdg_fail (error, RDG_ERROR_DAMAGED, "%s", rdg_input_get_damage (input));
  if (rdg_input_is_folder (input))
    return rdg_fail (error, RDG_ERROR_UNKNOWN_FORMAT,
                     _ ("this folder holds no profile that Ridgeline reads"));
  if (rdg_input_get_size (input) == 0)
    return rdg_fail (error, RDG_ERROR_UNKNOWN_FORMAT, _ ("the file is empty"));
  return rdg_fail (error, RDG_ERROR_UNKNOWN_FORMAT, "%s",
                   is_other_text (input)
                       ? _ ("this is not a profile in any format that Ridgeline reads (text must be UTF-8)")
                       : _ ("this is not a profile in any format that Ridgeline reads"));
}

gboolean
load_import (RdgLoad *self, RdgInput *input, GError **error)
{
  g_autoptr (RdgImporter) importer = find_importer (self, input);
  g_autoptr (GError) failure = NULL;

  if (importer && rdg_importer_load (importer, input, self, &failure) && self->profiles->len > 0)
    return TRUE;
  if (!importer && rdg_input_is_folder (input) && !self->is_member && load_folder (self, input, &failure))
    return TRUE;
  /* A file that was being overwritten looks damaged, and that would be the wrong thing to say. */
  if (!rdg_input_check_unchanged (input, error))
    return FALSE;
  if (!failure && self->is_member && !rdg_input_get_damage (input)) {
    g_ptr_array_set_size (self->profiles, 0);
    return TRUE;
  }
  if (!failure)
    return fail_as_unknown (input, error);
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}
