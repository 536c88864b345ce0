#include "timeline/rdg-purposes.h"

#include <glib/gi18n-lib.h>

#include "io/rdg-json.h"
#include "pack/pack-private.h"

typedef struct {
  GRegex *pattern;
  RdgPurpose purpose;
} Sign;

struct _RdgPurposes {
  GArray *signs;
  guint wanted;      /* a bit for each purpose */
  GHashTable *known; /* by interned name */
};

static const char *const purpose_names[] = {
  "none", "launch", "begin-capture", "end-capture", "synchronise", "set-up", "data", "profiler", NULL,
};

/* Each rank of a job asks, and compiling takes longer than reading a small one. */
static GRegex *
compile (const char *pattern, GError **error)
{
  static GMutex lock;
  static GHashTable *compiled;
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&lock);

  if (!compiled)
    compiled = g_hash_table_new (g_str_hash, g_str_equal);

  GRegex *regex = g_hash_table_lookup (compiled, pattern);
  if (!regex && (regex = g_regex_new (pattern, G_REGEX_RAW, 0, error)))
    g_hash_table_insert (compiled, (gpointer) g_regex_get_pattern (regex), regex);
  return regex;
}

RdgPurposes *
rdg_purposes_new_for (RdgProfile *profile, guint wanted)
{
  GPtrArray *entries = rdg_profile_get_entries (profile, "purposes");
  RdgPurposes *self = g_new (RdgPurposes, 1);

  *self = (RdgPurposes) { g_array_new (FALSE, FALSE, sizeof (Sign)), wanted, g_hash_table_new (NULL, NULL) };
  for (guint i = 0; i < entries->len; i++) {
    JsonObject *object = rdg_pack_entry_get_object (entries->pdata[i]);
    const char *pattern = rdg_json_get_string (object, "pattern");
    g_autoptr (GError) error = NULL;
    Sign sign = { pattern ? compile (pattern, &error) : NULL,
                  pack_find_choice (purpose_names, rdg_json_get_string (object, "purpose")) };
    g_autofree char *problem =
        sign.pattern ? NULL : g_strconcat (": ", error ? error->message : _ ("expected a “pattern”"), NULL);

    if (problem)
      rdg_pack_entry_report (entries->pdata[i], problem);
    else
      g_array_append_val (self->signs, sign);
  }
  return self;
}

RdgPurposes *
rdg_purposes_new (RdgProfile *profile)
{
  return rdg_purposes_new_for (profile, G_MAXUINT);
}

void
rdg_purposes_free (RdgPurposes *self)
{
  g_array_unref (self->signs);
  g_hash_table_unref (self->known);
  g_free (self);
}

static RdgPurpose
find_by_name (RdgPurposes *self, const RdgSpanLabel *label)
{
  gpointer purpose = NULL;

  if (g_hash_table_lookup_extended (self->known, label->name, NULL, &purpose))
    return GPOINTER_TO_UINT (purpose);

  /* Later packs override earlier ones. */
  for (guint i = 0; i < self->signs->len; i++) {
    const Sign *sign = &g_array_index (self->signs, Sign, i);

    if ((purpose || self->wanted & 1U << sign->purpose) &&
        g_regex_match (sign->pattern, label->name, 0, NULL))
      purpose = GUINT_TO_POINTER (sign->purpose);
  }
  g_hash_table_insert (self->known, (gpointer) label->name, purpose);
  return GPOINTER_TO_UINT (purpose);
}

/* A profiler's overhead also lists what the driver would do without it, such as loading a module. */
RdgPurpose
rdg_purposes_find (RdgPurposes *self, const RdgSpanLabel *label)
{
  RdgPurpose purpose = find_by_name (self, label);

  return label->kind == RDG_SPAN_OVERHEAD && purpose != RDG_PURPOSE_SET_UP ? RDG_PURPOSE_PROFILER : purpose;
}
