#include "plugin/narrow.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/rdg-error.h"

#define MOST_NAMES_LISTED 12

char *
list_profile_names (GPtrArray *profiles)
{
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < MIN (profiles->len, MOST_NAMES_LISTED); i++)
    g_string_append_printf (names, "%s%s", i ? ", " : "", rdg_profile_get_name (profiles->pdata[i]));
  if (profiles->len > MOST_NAMES_LISTED)
    g_string_append (names, ", …");
  return g_string_free (names, FALSE);
}

RdgProfile *
choose_profile (GPtrArray *profiles, const char *name, GError **error)
{
  RdgProfile *partial = NULL;
  guint n_partial = 0;

  for (guint i = 0; i < profiles->len; i++) {
    const char *candidate = rdg_profile_get_name (profiles->pdata[i]);

    if (!name || g_str_equal (candidate, name))
      return profiles->pdata[i];
    if (strstr (candidate, name) && n_partial++ == 0)
      partial = profiles->pdata[i];
  }
  if (n_partial == 1)
    return partial;

  g_autofree char *names = list_profile_names (profiles);
  g_set_error (error, RDG_ERROR, RDG_ERROR_USAGE, _ ("it has no one profile called “%s”; choose from: %s"),
               name, names);
  return NULL;
}

static RdgSubject *
pick_launch (RdgProfile *profile, const char *text, GError **error)
{
  guint count = rdg_profile_get_n_launches (profile);
  guint64 launch = 0;

  if (count > 0 && g_ascii_string_to_unsigned (text, 10, 0, count - 1, &launch, NULL))
    return rdg_subject_new_for_launch (profile, launch);
  g_set_error (error, RDG_ERROR, RDG_ERROR_USAGE, _ ("there is no launch “%s”; it has %u, numbered from 0"),
               text, count);
  return NULL;
}

RdgSubject *
narrow_by_options (RdgProfile *profile, RdgOptions *options, GError **error)
{
  const char *launch = rdg_options_get (options, "launch");
  RdgSubject *subject = launch ? pick_launch (profile, launch, error) : rdg_subject_new (profile);

  for (const char *const *name = rdg_options_get_all (options, "kernel"); subject && *name; name++) {
    g_autoptr (RdgSubject) wider = subject;

    subject = rdg_subject_filter_by_name (wider, *name);
  }
  for (const char *const *filter = rdg_options_get_all (options, "filter"); subject && *filter; filter++) {
    g_autoptr (RdgSubject) wider = subject;

    if (!(subject = rdg_subject_filter (wider, *filter, error)))
      g_prefix_error (error, "--filter: ");
  }
  return subject;
}
