#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "base/rdg-error.h"
#include "pack/rdg-pack.h"
#include "plugin/narrow.h"
#include "plugin/rdg-command.h"
#include "plugin/rdg-load.h"

struct _RdgInvocation {
  GObject parent_instance;

  RdgRegistry *registry;
  char *command;
  GStrv arguments;
  RdgOptions *options;
  RdgTableFormat format;
  guint width;

  GHashTable *subjects; /* by the index of their argument */
  RdgSubject *baseline;
  RdgPairing *pairing;
  GHashTable *opened; /* a profile to the name of its file */
  RdgProfile *first_profile;
  RdgFormatter *formatter;
  GPtrArray *warnings;
  gboolean check_failed;
};

G_DEFINE_FINAL_TYPE (RdgInvocation, rdg_invocation, G_TYPE_OBJECT)

static void
rdg_invocation_finalize (GObject *object)
{
  RdgInvocation *self = RDG_INVOCATION (object);

  g_clear_object (&self->registry);
  g_free (self->command);
  g_strfreev (self->arguments);
  g_clear_object (&self->options);
  g_hash_table_unref (self->subjects);
  g_clear_object (&self->baseline);
  g_clear_object (&self->pairing);
  g_hash_table_unref (self->opened);
  g_clear_object (&self->first_profile);
  g_clear_object (&self->formatter);
  g_ptr_array_unref (self->warnings);
  G_OBJECT_CLASS (rdg_invocation_parent_class)->finalize (object);
}

static void
rdg_invocation_class_init (RdgInvocationClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rdg_invocation_finalize;
}

static void
rdg_invocation_init (RdgInvocation *self)
{
  self->subjects = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);
  self->opened = g_hash_table_new_full (NULL, NULL, g_object_unref, g_free);
  self->warnings = g_ptr_array_new_with_free_func (g_free);
}

RdgInvocation *
rdg_invocation_new (RdgRegistry *registry, const char *command, const char *const *arguments,
                    RdgOptions *options)
{
  g_return_val_if_fail (RDG_IS_REGISTRY (registry) && command != NULL, NULL);

  RdgInvocation *self = g_object_new (RDG_TYPE_INVOCATION, NULL);
  self->registry = g_object_ref (registry);
  self->command = g_strdup (command);
  self->arguments = arguments ? g_strdupv ((GStrv) arguments) : g_new0 (char *, 1);
  g_set_object (&self->options, options);
  return self;
}

void
rdg_invocation_set_subject (RdgInvocation *self, guint index, RdgSubject *subject)
{
  g_return_if_fail (RDG_IS_INVOCATION (self) && RDG_IS_SUBJECT (subject));

  g_hash_table_insert (self->subjects, GUINT_TO_POINTER (index), g_object_ref (subject));
  if (!self->first_profile)
    self->first_profile = g_object_ref (rdg_subject_get_profile (subject));
}

void
rdg_invocation_set_baseline (RdgInvocation *self, RdgSubject *baseline)
{
  g_set_object (&self->baseline, baseline);
}

void
rdg_invocation_set_pairing (RdgInvocation *self, RdgPairing *pairing)
{
  g_set_object (&self->pairing, pairing);
  rdg_invocation_set_baseline (self, pairing ? rdg_pairing_get_baseline (pairing) : NULL);
}

RdgPairing *
rdg_invocation_get_pairing (RdgInvocation *self)
{
  return self->pairing;
}

RdgPairing *
rdg_invocation_dup_pairing (RdgInvocation *self, RdgSubject *current)
{
  if (self->pairing)
    return g_object_ref (self->pairing);
  if (!self->baseline)
    return NULL;

  g_autoptr (RdgSubject) whole = rdg_subject_new (rdg_subject_get_profile (current));
  return rdg_pairing_new (whole, self->baseline, NULL, NULL);
}

void
rdg_invocation_set_output (RdgInvocation *self, RdgTableFormat format, guint width)
{
  self->format = format;
  self->width = width;
}

const char *
rdg_invocation_get_command (RdgInvocation *self)
{
  return self->command;
}

const char *
rdg_invocation_get_argument (RdgInvocation *self, guint index)
{
  return index < g_strv_length (self->arguments) ? self->arguments[index] : NULL;
}

RdgOptions *
rdg_invocation_get_options (RdgInvocation *self)
{
  return self->options;
}

RdgRegistry *
rdg_invocation_get_registry (RdgInvocation *self)
{
  return self->registry;
}

RdgTableFormat
rdg_invocation_get_format (RdgInvocation *self)
{
  return self->format;
}

guint
rdg_invocation_get_width (RdgInvocation *self)
{
  return self->width;
}

RdgFormatter *
rdg_invocation_get_formatter (RdgInvocation *self)
{
  if (!self->formatter)
    self->formatter = rdg_formatter_new (self->first_profile, rdg_options_get (self->options, "terminology"),
                                         g_strcmp0 (rdg_options_get (self->options, "units"), "raw") == 0);
  return self->formatter;
}

GPtrArray *
rdg_invocation_get_warnings (RdgInvocation *self)
{
  return self->warnings;
}

void
rdg_invocation_add_warning (RdgInvocation *self, const char *warning)
{
  if (!g_ptr_array_find_with_equal_func (self->warnings, warning, g_str_equal, NULL))
    g_ptr_array_add (self->warnings, g_strdup (warning));
}

void
rdg_invocation_fail_check (RdgInvocation *self)
{
  self->check_failed = TRUE;
}

gboolean
rdg_invocation_get_check_failed (RdgInvocation *self)
{
  return self->check_failed;
}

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

static gboolean
check_terminology (RdgInvocation *self, RdgProfile *profile, GError **error)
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

static RdgProfile *
open_profile (RdgInvocation *self, const char *path, GError **error)
{
  g_autoptr (RdgLoad) load = rdg_load_new (self->registry, self->options);
  g_autoptr (GPtrArray) profiles = rdg_load_run (load, path, NULL, error);
  g_autofree char *name =
      g_str_equal (path, "-") ? g_strdup (_ ("standard input")) : g_filename_display_name (path);

  if (!profiles)
    return NULL;

  const char *wanted = get_wanted_profile (self, profiles->len);
  RdgProfile *profile = choose_profile (profiles, wanted, error);
  if (!profile) {
    g_prefix_error (error, "%s: ", name);
    return NULL;
  }

  g_hash_table_insert (self->opened, g_object_ref (profile), g_steal_pointer (&name));
  /* A merged profile leaves none of the others out. */
  if (profiles->len > 1 && !wanted && !rdg_metric_is_available (rdg_profile_find_metric (profile, "file"))) {
    g_autofree char *names = dup_profile_names (profiles);
    g_autofree char *warning = g_strdup_printf (
        _ ("showing the first of its %u profiles; choose with --profile from: %s"), profiles->len, names);

    warn_about (self, profile, warning);
  }
  for (guint i = 0; i < rdg_profile_get_n_warnings (profile); i++)
    warn_about (self, profile, rdg_profile_get_warning (profile, i));
  return profile;
}

RdgSubject *
rdg_invocation_load (RdgInvocation *self, guint index, GError **error)
{
  g_return_val_if_fail (RDG_IS_INVOCATION (self), NULL);

  const char *path = rdg_invocation_get_argument (self, index);
  if (g_hash_table_contains (self->subjects, GUINT_TO_POINTER (index)))
    return g_hash_table_lookup (self->subjects, GUINT_TO_POINTER (index));
  if (!path) {
    g_set_error (error, RDG_ERROR, RDG_ERROR_USAGE, _ ("%s needs a file"), self->command);
    return NULL;
  }

  RdgProfile *profile = open_profile (self, path, error);
  if (!profile || (!self->first_profile && !check_terminology (self, profile, error)))
    return NULL;

  g_autoptr (RdgSubject) subject = narrow_by_options (profile, self->options, error);
  if (!subject) {
    g_prefix_error (error, "%s: ", (const char *) g_hash_table_lookup (self->opened, profile));
    return NULL;
  }
  if (rdg_subject_get_n_launches (subject) == 0 && rdg_profile_get_n_launches (profile) > 0)
    warn_about (self, profile, _ ("no launch passes the filter"));
  rdg_invocation_set_subject (self, index, subject);
  return subject;
}

gboolean
rdg_invocation_load_baseline (RdgInvocation *self, RdgSubject **baseline, GError **error)
{
  const char *path = rdg_options_get (self->options, "baseline");

  if (path && !self->baseline) {
    RdgProfile *profile = open_profile (self, path, error);

    if (!profile)
      return FALSE;
    self->baseline = rdg_subject_new (profile);
  }
  *baseline = self->baseline;
  return TRUE;
}

static gboolean
verify_profiles (RdgInvocation *self, GError **error)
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

static gboolean
is_read_from (RdgSubject *subject, const GStatBuf *target)
{
  const char *path = subject ? rdg_profile_get_path (rdg_subject_get_profile (subject)) : NULL;
  GStatBuf source;

  return path && g_stat (path, &source) == 0 && source.st_dev == target->st_dev &&
         source.st_ino == target->st_ino;
}

static gboolean
is_input (RdgInvocation *self, const char *path)
{
  g_autoptr (GList) subjects = g_list_prepend (g_hash_table_get_values (self->subjects), self->baseline);
  GStatBuf target;

  for (GList *subject = subjects; subject && g_stat (path, &target) == 0; subject = subject->next)
    if (is_read_from (subject->data, &target))
      return TRUE;
  return FALSE;
}

gboolean
rdg_invocation_check_output (RdgInvocation *self, const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  if (is_input (self, path))
    return rdg_fail (error, RDG_ERROR_USAGE, _ ("%s: this is the input, which is never written to"), name);
  /* Writing is by rename, which would replace a device or a pipe. */
  if (g_file_test (path, G_FILE_TEST_EXISTS) && !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return rdg_fail (error, RDG_ERROR_USAGE, _ ("%s: this is not a plain file"), name);
  return verify_profiles (self, error);
}

gboolean
rdg_invocation_run (RdgInvocation *self, RdgTable **table, GError **error)
{
  g_return_val_if_fail (RDG_IS_INVOCATION (self) && table != NULL, FALSE);

  RdgFeature *feature = rdg_registry_find_feature (self->registry, "Command", self->command);
  *table = NULL;
  if (!feature)
    return rdg_fail (error, RDG_ERROR_PLUGIN, _ ("no plugin provides the command “%s”"), self->command);

  g_autoptr (RdgCommand) command = rdg_feature_create (feature, RDG_TYPE_COMMAND, error);
  if (!command)
    return FALSE;

  g_autoptr (GError) failure = NULL;
  g_autoptr (RdgTable) result = rdg_command_run (command, self, &failure);
  if (!verify_profiles (self, error))
    return FALSE;
  if (failure) {
    g_propagate_error (error, g_steal_pointer (&failure));
    return FALSE;
  }
  *table = g_steal_pointer (&result);
  return TRUE;
}
