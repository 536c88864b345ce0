/* The files that a command reads. */

#include <glib/gi18n-lib.h>

#include "base/rdg-error.h"
#include "command/invocation-private.h"
#include "command/narrow.h"
#include "command/rdg-invocation-private.h"
#include "load/rdg-deferral.h"
#include "load/rdg-join.h"
#include "load/rdg-load-private.h"
#include "model/rdg-part.h"
#include "model/rdg-profile-private.h"
#include "pack/rdg-pack.h"

static void
warn_about (RdgInvocation *self, RdgProfile *profile, const char *warning)
{
  g_autofree char *named = g_strconcat (g_hash_table_lookup (self->opened, profile), ": ", warning, NULL);

  rdg_invocation_add_warning (self, named);
}

/* The option "profile" names one for each file in turn. Its last value serves for the rest too, where there
 * is a choice. */
static const char *
get_wanted_profile (RdgInvocation *self, guint n_profiles)
{
  const char *const *names = rdg_options_get_all (self->options, "profile");
  guint turn = g_hash_table_size (self->subjects);

  if (turn < g_strv_length ((GStrv) names))
    return names[turn];
  return n_profiles > 1 ? rdg_options_get (self->options, "profile") : NULL;
}

gboolean
invocation_check_terminology (RdgInvocation *self, RdgProfile *profile, GError **error)
{
  const char *wanted = rdg_options_get (self->options, "terminology");

  if (!wanted || rdg_profile_find_entry (profile, "terminologies", wanted))
    return TRUE;

  GPtrArray *entries = rdg_profile_get_entries (profile, "terminologies");
  g_autoptr (GString) ids = g_string_new (NULL);
  for (guint i = 0; i < entries->len; i++)
    g_string_append_printf (ids, "%s%s", i ? ", " : "", rdg_pack_entry_get_id (entries->pdata[i]));
  return rdg_fail (error, RDG_ERROR_USAGE, _ ("there is no terminology “%s”; choose from: %s"), wanted,
                   ids->str);
}

static void
say_how_combined (RdgInvocation *self, RdgProfile *profile, gboolean was_chosen)
{
  gboolean is_join = rdg_profile_get_combination (profile) == RDG_COMBINATION_JOIN;

  for (guint i = 0; i < rdg_profile_get_n_facts (profile); i++) {
    const RdgFact *fact = rdg_profile_get_fact (profile, i);
    g_autofree char *note = NULL;

    if (was_chosen && g_str_equal (fact->key, "combination"))
      note = g_strdup_printf (_ ("opened %s; --combine chooses otherwise"), fact->text);
    else if (is_join && (g_str_equal (fact->key, "coverage") || g_str_equal (fact->key, "collect") ||
                         g_str_equal (fact->key, "combination")))
      note = g_strdup_printf ("%s: %s", fact->label, fact->text);
    if (note)
      g_ptr_array_add (self->notes,
                       g_strconcat (g_hash_table_lookup (self->opened, profile), ": ", note, NULL));
  }
}

static RdgLoad *
create_load (RdgInvocation *self)
{
  RdgFeature *command = rdg_registry_find_feature (self->registry, "Command", self->command);
  RdgLoad *load = rdg_load_new (self->registry, self->options);

  if (command && rdg_feature_lists (command, "Defers", "calls") &&
      !rdg_options_get (self->options, "stretch"))
    rdg_load_defer_calls (load);
  return load;
}

static RdgProfile *
open_profile (RdgInvocation *self, const char *path, gboolean joins, GError **error)
{
  gboolean is_loaded = self->early_profiles && path == rdg_invocation_get_argument (self, 0);
  g_autoptr (RdgLoad) load = is_loaded ? g_steal_pointer (&self->early_load) : create_load (self);
  g_autoptr (GPtrArray) profiles =
      is_loaded ? g_steal_pointer (&self->early_profiles) : rdg_load_run (load, path, NULL, error);
  g_autofree char *name =
      g_str_equal (path, "-") ? g_strdup (_ ("standard input")) : g_filename_display_name (path);

  if (!profiles)
    return NULL;

  const char *wanted = get_wanted_profile (self, profiles->len);
  RdgProfile *chosen = choose_profile (profiles, wanted, error);
  g_autoptr (RdgProfile) profile =
      chosen ? rdg_load_join_files (load, chosen, joins ? rdg_options_get_all (self->options, "with") : NULL,
                                    error)
             : NULL;
  if (!profile) {
    g_prefix_error (error, "%s: ", name);
    return NULL;
  }

  gboolean is_guess = rdg_load_get_n_runs (load) > 1 && !wanted;
  g_autofree char *names = is_guess ? dup_profile_names (profiles) : NULL;
  if (is_guess && self->needs_choice) {
    g_set_error (error, RDG_ERROR, RDG_ERROR_USAGE,
                 _ ("%s: it has %u profiles; choose with --profile from: %s"), name, profiles->len, names);
    return NULL;
  }

  g_hash_table_insert (self->opened, g_object_ref (profile), g_steal_pointer (&name));
  invocation_tell_apart (self);
  if (is_guess) {
    g_autofree char *warning = g_strdup_printf (
        _ ("showing the first of its %u profiles; choose with --profile from: %s"), profiles->len, names);

    warn_about (self, profile, warning);
  }
  say_how_combined (self, profile,
                    chosen == profile && rdg_load_has_combined (load) &&
                        !rdg_options_get (self->options, "combine"));
  for (guint i = 0; i < rdg_profile_get_n_warnings (profile); i++)
    warn_about (self, profile, rdg_profile_get_warning (profile, i));
  return profile;
}

void
rdg_invocation_require_choice (RdgInvocation *self)
{
  self->needs_choice = TRUE;
}

/* Counters are of one build, so of two runs only the new one gets them. */
static gboolean
is_base (RdgInvocation *self, guint index)
{
  RdgFeature *command = rdg_registry_find_feature (self->registry, "Command", self->command);
  const char *arguments = command ? rdg_feature_get_string (command, "Arguments") : NULL;

  return index == 0 && arguments && g_str_has_prefix (arguments, "BASE ");
}

static RdgSubject *
load (RdgInvocation *self, guint index, gboolean narrows, GError **error)
{
  g_return_val_if_fail (RDG_IS_INVOCATION (self), NULL);

  const char *path = rdg_invocation_get_argument (self, index);
  if (g_hash_table_contains (self->subjects, GUINT_TO_POINTER (index)))
    return g_hash_table_lookup (self->subjects, GUINT_TO_POINTER (index));
  if (!path) {
    g_set_error (error, RDG_ERROR, RDG_ERROR_USAGE, _ ("%s needs a file"), self->command);
    return NULL;
  }

  RdgProfile *profile = open_profile (self, path, !is_base (self, index), error);
  if (!profile || (!self->first_profile && !invocation_check_terminology (self, profile, error)))
    return NULL;

  g_autoptr (RdgSubject) subject =
      narrows ? narrow_by_options (profile, self->options, error) : rdg_subject_new (profile);
  if (!subject) {
    g_prefix_error (error, "%s: ", (const char *) g_hash_table_lookup (self->opened, profile));
    return NULL;
  }
  if (rdg_subject_get_n_launches (subject) == 0 && rdg_profile_get_n_launches (profile) > 0)
    warn_about (self, profile, _ ("no launch passes the filter"));
  rdg_invocation_set_subject (self, index, subject);
  return subject;
}

RdgSubject *
rdg_invocation_load (RdgInvocation *self, guint index, GError **error)
{
  return load (self, index, TRUE, error);
}

RdgSubject *
rdg_invocation_load_whole (RdgInvocation *self, guint index, GError **error)
{
  return load (self, index, FALSE, error);
}

RdgSubject *
rdg_invocation_try_to_narrow (RdgInvocation *self, RdgSubject *whole)
{
  return narrow_by_options (rdg_subject_get_profile (whole), self->options, NULL);
}

RdgSubject *
rdg_invocation_narrow (RdgInvocation *self, RdgSubject *whole)
{
  RdgSubject *passing = rdg_invocation_try_to_narrow (self, whole);

  return passing ? passing : g_object_ref (whole);
}

gboolean
rdg_invocation_load_baseline (RdgInvocation *self, RdgSubject **baseline, GError **error)
{
  const char *path = rdg_options_get (self->options, "baseline");

  if (path && !self->baseline) {
    RdgProfile *profile = open_profile (self, path, FALSE, error);

    if (!profile)
      return FALSE;
    self->baseline = rdg_subject_new (profile);
  }
  *baseline = self->baseline;
  return TRUE;
}

gboolean
invocation_verify_profiles (RdgInvocation *self, GError **error)
{
  GHashTableIter iter;
  gpointer profile = NULL;
  gpointer name = NULL;

  g_hash_table_iter_init (&iter, self->opened);
  while (g_hash_table_iter_next (&iter, &profile, &name)) {
    if (!rdg_profile_verify (profile, error)) {
      g_prefix_error (error, "%s: ", (const char *) name);
      return FALSE;
    }
  }
  return TRUE;
}
