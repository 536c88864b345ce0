/* What a profile says of itself: facts, traits, warnings and the packs that came with it. */

#include <base/rdg-secrets.h>
#include <command/rdg-invocation-private.h>
#include <compare/rdg-excerpt.h>
#include <glib/gi18n-lib.h>
#include <io/rdg-json.h>
#include <pack/rdg-pack.h>

#include "contents.h"

void
export_pairs (const Export *self, const char *table, GStrv words)
{
  for (char **word = words; *word; word += 2)
    WRITER_INSERT (self->writer, table, rdg_value_text (word[0]), rdg_value_text (word[1]));
  g_strfreev (words);
}

static gboolean
is_relabelled (const char *const *labels, const char *key)
{
  g_autofree char *prefix = g_strconcat (key, "=", NULL);

  for (; *labels; labels++)
    if (g_str_has_prefix (*labels, prefix))
      return TRUE;
  return FALSE;
}

void
export_labels (RdgOptions *options, FactFunc func, gpointer data)
{
  for (const char *const *label = rdg_options_get_all (options, "label"); *label; label++) {
    g_autofree char *valid = g_utf8_make_valid (*label, -1);
    g_autofree char *masked = rdg_mask_secrets (valid);
    g_auto (GStrv) words = g_strsplit (masked ? masked : valid, "=", 2);
    g_autofree char *key = g_strconcat (RDG_LABEL_PREFIX, words[0], NULL);

    if (!is_relabelled (label + 1, words[0]))
      func (data, key, words[0], words[1]);
  }
}

/* By whoever reads the export, or by a new label. */
static gboolean
is_said_again (RdgProfile *profile, RdgOptions *options, const RdgFact *fact)
{
  if (g_str_has_prefix (fact->key, RDG_LABEL_PREFIX))
    return is_relabelled (rdg_options_get_all (options, "label"), fact->key + strlen (RDG_LABEL_PREFIX));
  return g_str_equal (fact->key, "container") || g_str_equal (fact->key, "filter") ||
         (g_str_equal (fact->key, "combination") &&
          rdg_profile_get_combination (profile) == RDG_COMBINATION_RANKS);
}

void
export_own_facts (RdgProfile *profile, RdgOptions *options, FactFunc func, gpointer data)
{
  for (guint i = 0; i < rdg_profile_get_n_facts (profile); i++) {
    const RdgFact *fact = rdg_profile_get_fact (profile, i);

    if (!fact->is_private && !is_said_again (profile, options, fact))
      func (data, fact->key, fact->label, fact->text);
  }
}

static void
insert_fact (gpointer writer, const char *key, const char *label, const char *text)
{
  WRITER_INSERT (writer, "facts", rdg_value_text (key), rdg_value_text (label), rdg_value_text (text));
}

static void
export_notes (const Export *self)
{
  export_own_facts (self->profile, rdg_invocation_get_options (self->invocation), insert_fact, self->writer);
  if (!rdg_subject_is_whole (self->subject)) {
    g_autofree char *note =
        g_strdup_printf (_ ("%'u of the %'u launches of %s"), rdg_subject_get_n_launches (self->subject),
                         rdg_profile_get_n_launches (self->profile), rdg_profile_get_name (self->profile));

    insert_fact (self->writer, "excerpt", _ ("Excerpt"), note);
  }
  for (guint i = 0; i < rdg_profile_get_n_warnings (self->profile); i++)
    WRITER_INSERT (self->writer, "warnings", rdg_value_text (rdg_profile_get_warning (self->profile, i)));
  export_pairs (self, "traits", rdg_profile_dup_traits (self->profile));
}

static void
add_trait (const Export *self, const char *key, const char *value)
{
  g_autofree char *valid = g_utf8_make_valid (value, -1);

  WRITER_INSERT (self->writer, "traits", rdg_value_text (key), rdg_value_text (valid));
}

static void
add_filter (const Export *self, const char *filter)
{
  if (rdg_filter_is_renumbered (filter, self->profile))
    add_trait (self, RDG_TRAIT_CHOICE, "selection");
  else
    add_trait (self, RDG_TRAIT_FILTER, filter);
}

/* An export that has all launches is no excerpt, whatever the options. */
static void
export_filters (const Export *self)
{
  RdgInvocation *invocation = self->invocation;
  RdgOptions *options = rdg_invocation_get_options (invocation);
  g_autofree char *names = g_strjoinv ("\n", (GStrv) rdg_options_get_all (options, "kernel"));
  g_autofree char *numbers = g_strjoinv (" or launch == ", (GStrv) rdg_options_get_all (options, "launch"));
  g_autofree char *by_number = g_strconcat ("launch == ", numbers, NULL);

  if (rdg_subject_is_whole (self->subject))
    return;
  if (*numbers)
    add_filter (self, by_number);
  if (*names)
    add_trait (self, RDG_TRAIT_KERNELS, names);
  for (const char *const *filter = rdg_options_get_all (options, "filter"); *filter; filter++)
    if (**filter)
      add_filter (self, *filter);

  /* The window can narrow in ways that no option tells, and another run has other times. */
  g_autoptr (RdgSubject) passing = rdg_invocation_narrow (invocation, self->subject);
  if (!rdg_subject_equal (passing, self->subject))
    add_trait (self, RDG_TRAIT_CHOICE, "selection");
  if (rdg_options_get (options, "stretch"))
    add_trait (self, RDG_TRAIT_CHOICE, rdg_options_get (options, "stretch"));
}

static void
export_packs (const Export *self)
{
  g_autoptr (GPtrArray) packs = rdg_profile_list_own_packs (self->profile);

  for (guint i = 0; i < packs->len; i++) {
    g_autoptr (JsonNode) root =
        json_node_init_object (json_node_alloc (), rdg_pack_get_root (packs->pdata[i]));
    g_autofree char *json = rdg_json_print (root, FALSE);

    WRITER_INSERT (self->writer, "packs", rdg_value_text (json));
  }
}

static void
import_notes (const Import *self)
{
  g_autoptr (RdgQuery) traits =
      rdg_database_query (self->database, "SELECT key, value FROM traits WHERE key NOT NULL");
  g_autoptr (RdgQuery) facts = rdg_database_query (
      self->database, "SELECT key, label, value FROM facts WHERE key NOT NULL AND label NOT NULL");
  g_autoptr (RdgQuery) warnings =
      rdg_database_query (self->database, "SELECT warning FROM warnings WHERE warning NOT NULL");

  while (rdg_query_next (traits))
    rdg_profile_add_trait (self->profile, rdg_query_get_text (traits, 0), rdg_query_get_text (traits, 1));
  rdg_profile_add_fact (self->profile, "container", _ ("Stored as"), _ ("Ridgeline export"));

  g_autofree char *filter = rdg_profile_dup_excerpt_filter (self->profile);
  while (rdg_query_next (facts)) {
    rdg_profile_add_fact (self->profile, rdg_query_get_text (facts, 0), rdg_query_get_text (facts, 1),
                          rdg_query_get_text (facts, 2));
    /* Version 1 tells that there was a filter, but not which. */
    if (!filter && g_str_equal (rdg_query_get_text (facts, 0), "excerpt"))
      rdg_profile_add_trait (self->profile, RDG_TRAIT_CHOICE, "selection");
  }
  if (filter)
    rdg_profile_add_fact (self->profile, "filter", _ ("Filter"), filter);
  while (rdg_query_next (warnings))
    rdg_profile_add_warning (self->profile, rdg_query_get_text (warnings, 0));
}

static void
import_packs (const Import *self)
{
  g_autoptr (RdgQuery) row =
      rdg_database_query (self->database, "SELECT json FROM packs WHERE json NOT NULL");

  while (rdg_query_next (row)) {
    g_autoptr (GError) error = NULL;
    g_autoptr (JsonNode) root = rdg_json_parse (rdg_query_get_text (row, 0), -1, &error);

    if (rdg_json_as_object (root))
      rdg_profile_add_pack (self->profile, rdg_profile_get_name (self->profile), rdg_json_as_object (root));
    else
      rdg_profile_warn (self->profile, _ ("some stored sections are left out: %s"),
                        error ? error->message : _ ("expected an object"));
  }
}

static void
write_notes (Export *self)
{
  export_notes (self);
  export_labels (rdg_invocation_get_options (self->invocation), insert_fact, self->writer);
  export_filters (self);
  export_packs (self);
}

static gboolean
read_notes (Import *self, GError **error)
{
  import_notes (self);
  import_packs (self);
  return TRUE;
}

const Content notes_content = {
  1,
  "CREATE TABLE facts (key TEXT, label TEXT, value TEXT);\n"
  "CREATE TABLE traits (key TEXT, value TEXT);\n"
  "CREATE TABLE warnings (warning TEXT);\n"
  "CREATE TABLE packs (json TEXT);\n",
  write_notes,
  read_notes,
};
