#include "registry/rdg-options.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/rdg-error.h"
#include "registry/rdg-option-use.h"
#include "registry/rdg-options-private.h"

#define MOST_NAMES_LISTED 2

typedef struct {
  GPtrArray *values; /* NULL-terminated */
  int was_read;      /* a folder's files are read side by side */
} Option;

struct _RdgOptions {
  GObject parent_instance;

  GHashTable *options; /* by id */
};

G_DEFINE_FINAL_TYPE (RdgOptions, rdg_options, G_TYPE_OBJECT)

static void
rdg_options_finalize (GObject *object)
{
  g_hash_table_unref (RDG_OPTIONS (object)->options);
  G_OBJECT_CLASS (rdg_options_parent_class)->finalize (object);
}

static void
rdg_options_class_init (RdgOptionsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rdg_options_finalize;
}

static void
option_free (gpointer data)
{
  g_ptr_array_unref (((Option *) data)->values);
  g_free (data);
}

static void
rdg_options_init (RdgOptions *self)
{
  self->options = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, option_free);
}

RdgOptions *
rdg_options_new (void)
{
  return g_object_new (RDG_TYPE_OPTIONS, NULL);
}

void
rdg_options_add (RdgOptions *self, const char *id, const char *value)
{
  g_return_if_fail (RDG_IS_OPTIONS (self) && id != NULL && value != NULL);

  Option *option = g_hash_table_lookup (self->options, id);

  if (!option) {
    option = g_memdup2 (&(Option) { g_ptr_array_new_null_terminated (1, g_free, TRUE) }, sizeof (Option));
    g_hash_table_insert (self->options, g_strdup (id), option);
  }
  g_ptr_array_add (option->values, g_strdup (value));
}

static GPtrArray *
read_values (RdgOptions *self, const char *id)
{
  Option *option = self ? g_hash_table_lookup (self->options, id) : NULL;

  if (option)
    g_atomic_int_set (&option->was_read, TRUE);
  return option ? option->values : NULL;
}

const char *const *
rdg_options_get_all (RdgOptions *self, const char *id)
{
  static const char *const none[] = { NULL };
  GPtrArray *values = read_values (self, id);

  return values ? (const char *const *) values->pdata : none;
}

const char *
rdg_options_get (RdgOptions *self, const char *id)
{
  GPtrArray *values = read_values (self, id);

  return values ? values->pdata[values->len - 1] : NULL;
}

gboolean
rdg_options_get_number (RdgOptions *self, const char *id, double *number, GError **error)
{
  const char *text = rdg_options_get (self, id);
  char *end = NULL;

  if (!text)
    return TRUE;
  *number = g_ascii_strtod (text, &end);
  if (end == text || *end != '\0' || !isfinite (*number))
    return rdg_fail (error, RDG_ERROR_USAGE, _ ("--%s needs a number, not “%s”"), id, text);
  return TRUE;
}

gboolean
rdg_options_is_unread (RdgOptions *self, const char *id)
{
  Option *option = self ? g_hash_table_lookup (self->options, id) : NULL;

  return option && !g_atomic_int_get (&option->was_read);
}

gboolean
rdg_options_check_use_on (RdgOptions *self, RdgFeature *option, const char *inputs, GError **error)
{
  const char *id = rdg_feature_get_id (option);
  const char *summary = rdg_feature_get_text (option, "Summary");

  return rdg_feature_get_string (option, "Commands") || !rdg_options_is_unread (self, id) ||
         rdg_fail (error, RDG_ERROR_USAGE,
                   _ ("%s: --%s does not apply to this input; it is meant for this: %s"), inputs, id,
                   summary ? summary : rdg_plugin_get_name (rdg_feature_get_plugin (option)));
}

gboolean
rdg_options_check_use (RdgOptions *self, RdgFeature *option, GPtrArray *profiles, GError **error)
{
  if (!rdg_options_is_unread (self, rdg_feature_get_id (option)))
    return TRUE;

  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = 0; i < MIN (profiles->len, MOST_NAMES_LISTED); i++) {
    const char *path = rdg_profile_get_path (profiles->pdata[i]);
    g_autofree char *name = g_filename_display_name (path ? path : rdg_profile_get_name (profiles->pdata[i]));

    g_string_append_printf (names, "%s%s", i ? ", " : "", name);
  }
  if (profiles->len > MOST_NAMES_LISTED)
    g_string_append (names, ", …");
  return rdg_options_check_use_on (self, option, names->str, error);
}
