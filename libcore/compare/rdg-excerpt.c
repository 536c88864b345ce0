#include "compare/rdg-excerpt.h"

#include <glib/gi18n-lib.h>

#include "compare/pairing-private.h"
#include "model/profile-private.h"
#include "model/rdg-subject-private.h"

/* What is left of one side by the filters that only the other side has passed so far. */
typedef struct {
  RdgSubject *passing;      /* NULL if there are none */
  gboolean may_differ;      /* they can pick other launches from another run of the same work */
  gboolean is_unrepeatable; /* so a kernel that the excerpt lacks need not be new */
} Narrowed;

static gboolean
is_choice (const Trait *trait)
{
  return g_str_equal (trait->key, RDG_TRAIT_CHOICE);
}

static gboolean
is_filter (const Trait *trait)
{
  return g_strv_contains (RDG_EXCERPT_TRAITS, trait->key);
}

char *
rdg_profile_dup_excerpt_filter (RdgProfile *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->traits->len; i++) {
    const Trait *trait = &g_array_index (self->traits, Trait, i);

    if (is_filter (trait))
      g_string_append_printf (text, "%s%s", text->len ? "; " : "",
                              is_choice (trait) && g_str_equal (trait->value, "selection") ? _ ("not known")
                                                                                           : trait->value);
  }
  g_string_replace (text, "\n", ", ", 0);
  return g_string_free (text, text->len == 0);
}

static gboolean
has_passed (RdgProfile *profile, const Trait *filter)
{
  for (guint i = 0; i < profile->traits->len; i++)
    if (g_str_equal (g_array_index (profile->traits, Trait, i).key, filter->key) &&
        g_str_equal (g_array_index (profile->traits, Trait, i).value, filter->value))
      return TRUE;
  return FALSE;
}

/* Where a launch ran stays the same from build to build, but not its time, shape or registers. */
gboolean
rdg_filter_tests_measurement (const char *filter, RdgProfile *profile, RdgMetricFlags exempt)
{
  static const char *const places[] = { "launch", "kernel",   "short_name",   "device",
                                        "range",  "operator", "input_shapes", "process",
                                        "stream", "file",     "rank",         NULL };
  g_autoptr (RdgFormula) formula = rdg_formula_parse (filter, NULL);

  for (guint i = 0; formula && i < rdg_formula_get_n_names (formula); i++) {
    RdgMetric *metric = rdg_profile_find_metric (profile, rdg_formula_get_name (formula, i));

    if (metric && !(rdg_metric_get_flags (metric) & exempt) &&
        !g_strv_contains (places, rdg_formula_get_name (formula, i)))
      return TRUE;
  }
  return FALSE;
}

gboolean
rdg_filter_is_renumbered (const char *filter, RdgProfile *profile)
{
  g_autofree char *excerpt = rdg_profile_dup_excerpt_filter (profile);
  g_autoptr (RdgFormula) formula = excerpt ? rdg_formula_parse (filter, NULL) : NULL;

  for (guint i = 0; formula && i < rdg_formula_get_n_names (formula); i++)
    if (g_str_equal (rdg_formula_get_name (formula, i), "launch"))
      return TRUE;
  return FALSE;
}

/* Returns NULL if @filter cannot be repeated there. */
static RdgSubject *
apply (RdgSubject *subject, const Trait *filter)
{
  if (is_choice (filter))
    return NULL;
  if (g_str_equal (filter->key, RDG_TRAIT_FILTER))
    return rdg_filter_is_renumbered (filter->value, rdg_subject_get_profile (subject))
               ? NULL
               : rdg_subject_filter (subject, filter->value, NULL);

  g_auto (GStrv) names = g_strsplit (filter->value, "\n", -1);
  return rdg_subject_filter_by_names (subject, (const char *const *) names);
}

static Narrowed
narrow (RdgSubject *side, RdgProfile *excerpt)
{
  Narrowed self = { 0 };

  for (guint i = 0; excerpt != rdg_subject_get_profile (side) && i < excerpt->traits->len; i++) {
    const Trait *filter = &g_array_index (excerpt->traits, Trait, i);

    if (!is_filter (filter))
      continue;
    self.may_differ |= is_choice (filter) || (g_str_equal (filter->key, RDG_TRAIT_FILTER) &&
                                              rdg_filter_tests_measurement (filter->value, excerpt, 0));
    if (has_passed (rdg_subject_get_profile (side), filter))
      continue;

    g_autoptr (RdgSubject) passing = apply (self.passing ? self.passing : side, filter);
    self.may_differ |= passing == NULL;
    self.is_unrepeatable |= passing == NULL;
    if (passing)
      g_set_object (&self.passing, passing);
  }
  return self;
}

/* The launches that pass "duration > 1ms" after a change need not be those that passed before it. So with
 * such a filter a pair is trusted only if as many launches pass as the excerpt has, or as many ran. */
static void
fit (Entry *entry, RdgSubject **side, RdgSubject *other, const Narrowed *narrowed)
{
  g_autoptr (RdgSubject) passing = subject_dup_common (*side, narrowed->passing);
  guint64 wanted = other ? rdg_subject_get_timing (other)->launches : 0;

  if (!other && narrowed->is_unrepeatable)
    g_clear_object (side);
  else if (*side && other && narrowed->may_differ &&
           !(passing && rdg_subject_get_timing (passing)->launches == wanted))
    entry->is_unmatched |= rdg_subject_get_timing (*side)->launches != wanted;
  else
    g_set_object (side, passing);
}

void
pairing_fit_to_excerpts (RdgPairing *self)
{
  Narrowed now = narrow (self->current, rdg_subject_get_profile (self->baseline));
  Narrowed before = narrow (self->baseline, rdg_subject_get_profile (self->current));
  guint kept = 0;

  for (guint i = 0; i < self->entries->len; i++) {
    Entry entry = g_array_index (self->entries, Entry, i);

    fit (&entry, &entry.pair.current, entry.pair.baseline, &now);
    fit (&entry, &entry.pair.baseline, entry.pair.current, &before);
    if (!entry.pair.current || !entry.pair.baseline)
      entry.pair.kind = entry.pair.current ? RDG_PAIR_ADDED : RDG_PAIR_REMOVED;
    g_array_index (self->entries, Entry, i) = (Entry) { 0 };
    if (entry.pair.current || entry.pair.baseline)
      g_array_index (self->entries, Entry, kept++) = entry;
  }
  g_array_set_size (self->entries, kept);
  g_clear_object (&now.passing);
  g_clear_object (&before.passing);
}
