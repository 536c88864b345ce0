#include "timeline/operator-models.h"

#include <glib/gi18n-lib.h>

#include "formula/rdg-formula-check.h"
#include "io/rdg-json.h"
#include "model/rdg-traits.h"

#define PART "operators"
#define MAX_INHERITANCE 16

static void
report (RdgPackEntry *entry, const char *key, const char *cause)
{
  g_autofree char *problem = g_strdup_printf (".%s: %s", key, cause);

  rdg_pack_entry_report (entry, problem);
}

static void
add_formula (Model *self, RdgPackEntry *entry, JsonObject *object, const char *name)
{
  const char *text = rdg_json_get_string (object, name);
  g_autoptr (GError) error = NULL;

  if (!text || g_hash_table_contains (self->formulas, name))
    return;

  RdgFormula *formula = rdg_formula_parse_with_lists (text, &error);
  if (formula)
    g_hash_table_insert (self->formulas, (gpointer) name, formula);
  else
    report (entry, name, error->message);
}

/* Takes from @entry what the model does not have yet. */
static void
inherit (Model *self, RdgPackEntry *entry)
{
  JsonObject *object = rdg_pack_entry_get_object (entry);
  JsonObject *let = rdg_json_get_object (object, "let");
  g_autoptr (GList) names = let ? json_object_get_members (let) : NULL;

  for (const char *const *key = (const char *const[]) { "flops", "bytes", "written", "work", NULL }; *key;
       key++)
    add_formula (self, entry, object, *key);
  for (GList *name = names; name; name = name->next)
    add_formula (self, entry, let, name->data);
}

/* Only the models that a profile needs have their formulas parsed. */
static void
complete (Model *self, RdgProfile *profile)
{
  RdgPackEntry *entry = self->entry;
  int is_whole = -1;

  self->formulas = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) rdg_formula_unref);
  for (guint depth = 0; entry && depth < MAX_INHERITANCE; depth++) {
    JsonObject *object = rdg_pack_entry_get_object (entry);
    const char *like = rdg_json_get_string (object, "like");
    RdgPackEntry *base = like ? rdg_profile_find_entry (profile, PART, like) : NULL;

    inherit (self, entry);
    self->kind = self->kind ? self->kind : rdg_json_get_string (object, "kind");
    is_whole = is_whole >= 0 ? is_whole : rdg_json_get_boolean (object, "whole", -1);
    if (like && !base)
      rdg_pack_entry_report (entry, _ (".like: there is no such entry"));
    entry = base;
  }
  self->is_whole = is_whole > 0;
}

static void
model_clear (gpointer data)
{
  g_clear_pointer (&((Model *) data)->pattern, g_regex_unref);
  g_clear_pointer (&((Model *) data)->formulas, g_hash_table_unref);
}

gboolean
profile_has_whole_calls (RdgProfile *profile)
{
  return rdg_profile_has_timeline (profile) && !rdg_profile_get_trait (profile, RDG_TRAIT_FILTER) &&
         !rdg_profile_get_trait (profile, RDG_TRAIT_KERNELS) &&
         !rdg_profile_get_trait (profile, RDG_TRAIT_CHOICE);
}

Models *
models_new (RdgProfile *profile)
{
  GPtrArray *entries = rdg_profile_get_entries (profile, PART);
  GPtrArray *types = rdg_profile_get_entries (profile, "element_types");
  Models *self = g_new (Models, 1);

  *self = (Models) { profile, g_array_new (FALSE, FALSE, sizeof (Model)), g_hash_table_new (NULL, NULL),
                     g_hash_table_new (g_str_hash, g_str_equal), profile_has_whole_calls (profile) };
  g_array_set_clear_func (self->models, model_clear);
  for (guint i = 0; i < entries->len; i++) {
    const char *pattern = rdg_json_get_string (rdg_pack_entry_get_object (entries->pdata[i]), "pattern");
    g_autoptr (GError) error = NULL;
    Model model = { entries->pdata[i], pattern ? g_regex_new (pattern, G_REGEX_RAW, 0, &error) : NULL };

    if (error)
      report (model.entry, "pattern", error->message);
    g_array_append_val (self->models, model);
  }
  for (guint i = 0; i < types->len; i++)
    g_hash_table_insert (self->types, (gpointer) rdg_pack_entry_get_id (types->pdata[i]),
                         rdg_pack_entry_get_object (types->pdata[i]));
  return self;
}

void
models_free (Models *self)
{
  g_array_unref (self->models);
  g_hash_table_unref (self->by_name);
  g_hash_table_unref (self->types);
  g_free (self);
}

const Model *
models_find (Models *self, const char *name)
{
  Model *found = NULL;

  if (g_hash_table_lookup_extended (self->by_name, name, NULL, (gpointer *) &found))
    return found;

  /* Later entries override earlier ones. */
  for (guint i = self->models->len; name && !found && i-- > 0;) {
    Model *model = &g_array_index (self->models, Model, i);

    found = model->pattern && g_regex_match (model->pattern, name, 0, NULL) ? model : NULL;
  }
  if (found && !found->formulas)
    complete (found, self->profile);
  g_hash_table_insert (self->by_name, (gpointer) name, found);
  return found;
}

JsonObject *
models_find_type (const Models *self, RdgJsonToken type)
{
  g_autofree char *id = g_strndup (type.text, type.length);

  return id ? g_hash_table_lookup (self->types, id) : NULL;
}
