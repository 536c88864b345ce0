/* Judges each launch by itself, so that a mean over unlike launches never makes up a verdict. */

#include <glib/gi18n-lib.h>
#include <io/rdg-json.h>
#include <math.h>
#include <model/rdg-subject-private.h>

#include "rulebook.h"

/* A stretch of time can be lost altogether, but a finding's gain stays below 100%. */
#define MOST_RUN_GAIN 99.99
#define IMPOSSIBLE_GAIN 101

typedef struct {
  const Rule *rule;
  double share;         /* of the time, in percent */
  RdgSubject *launches; /* those in which it holds */
  double gain;          /* in percent of the whole subject's time, or NaN */
} Match;

static void
match_clear (gpointer match)
{
  g_object_unref (((Match *) match)->launches);
}

/* A minor cause neither explains nor silences another finding. */
static gboolean
is_minor (const Match *match)
{
  return match->rule->kind == RDG_FINDING_CAUSE &&
         match->gain < (match->rule->is_about_run ? RDG_WORTHWHILE_RUN_GAIN : RDG_WORTHWHILE_GAIN);
}

static gboolean
is_verdict (const Match *match)
{
  return match->rule->kind <= RDG_FINDING_SYMPTOM && !is_minor (match);
}

static RdgSubject *
select_launches (RdgSubject *subject, const Match *match)
{
  g_autoptr (GArray) launches = g_array_new (FALSE, FALSE, sizeof (guint));
  const RdgColumn *holds = match->share < 100 ? rdg_subject_get_column (subject, match->rule->share) : NULL;

  for (guint i = 0; holds && i < rdg_subject_get_n_launches (subject); i++) {
    guint launch = rdg_subject_get_launch (subject, i);

    if (rdg_column_get_number (holds, i) > 0)
      g_array_append_val (launches, launch);
  }
  if (launches->len == 0)
    return g_object_ref (subject);
  return rdg_subject_new_for_launches (rdg_subject_get_profile (subject), (const guint *) launches->data,
                                       launches->len, NULL);
}

static gboolean
try_rule (const Rule *rule, RdgSubject *subject, GArray *matches)
{
  Match match = { rule, rule->share ? rdg_subject_get_value (subject, rule->share).number : 100 };

  if (!(match.share > 0 && match.share >= rule->min_share))
    return FALSE;
  match.launches = select_launches (subject, &match);
  match.gain =
      rule->gain ? rdg_subject_get_value (match.launches, rule->gain).number * match.share / 100 : NAN;
  g_array_append_val (matches, match);
  return TRUE;
}

static gboolean
may_explain (const Rule *cause, const Rule *rule)
{
  g_autoptr (GPtrArray) ids = rdg_json_dup_strings (cause->keys, "explains");

  return ids->len == 0 || g_ptr_array_find_with_equal_func (ids, rule->finding, g_str_equal, NULL);
}

/* Returns the first rule that holds among those whose findings @rule lists under @key. */
static const Rule *
find_listed (const Rule *rule, const char *key, GArray *matches)
{
  for (guint i = 0; i < rdg_json_count (rule->keys, key); i++) {
    const char *id = rdg_json_as_string (rdg_json_get_item (rule->keys, key, i));

    for (guint m = 0; m < matches->len; m++) {
      const Match *match = &g_array_index (matches, Match, m);

      if (!is_minor (match) && g_strcmp0 (match->rule->finding, id) == 0 && may_explain (match->rule, rule))
        return match->rule;
    }
  }
  return NULL;
}

static GArray *
find_matches (const Rulebook *book, RdgSubject *subject)
{
  GArray *matches = g_array_new (FALSE, FALSE, sizeof (Match));
  const Rule *rules = (const Rule *) book->rules->data;
  gboolean is_void = FALSE;
  gboolean has_verdict = FALSE;

  g_array_set_clear_func (matches, match_clear);
  for (guint i = 0; i < book->rules->len && !is_void; i++)
    is_void = rules[i].voids && try_rule (&rules[i], subject, matches);
  for (guint i = 0; i < book->rules->len && !is_void; i++)
    if (!rules[i].is_last_resort && !rules[i].voids)
      try_rule (&rules[i], subject, matches);

  for (guint i = matches->len; i-- > 0;) {
    const Match *match = &g_array_index (matches, Match, i);

    if (find_listed (match->rule, "unless", matches))
      g_array_remove_index (matches, i);
    else
      has_verdict |= is_verdict (match);
  }
  for (guint i = 0; i < book->rules->len && !has_verdict && !is_void; i++)
    has_verdict = rules[i].is_last_resort && try_rule (&rules[i], subject, matches);
  return matches;
}

static void
note_share (RdgFinding *finding, RdgSubject *subject, RdgSubject *launches, double share)
{
  guint64 n_all = rdg_subject_get_timing (subject)->launches;
  guint64 n_some = rdg_subject_get_timing (launches)->launches;

  if (n_some == n_all)
    return;

  g_autofree char *sentence =
      g_strdup_printf (_ ("These are the figures of %lu of its %lu {launches}, with %.0f%% of its time."),
                       (gulong) n_some, (gulong) n_all, share);
  rdg_finding_add_summary (finding, sentence);
}

static RdgFinding *
describe (const Rulebook *book, const Match *match, GArray *matches, RdgSubject *subject)
{
  const Rule *rule = match->rule;
  const Rule *cause = find_listed (rule, "follows", matches);
  RdgSubject *launches = match->launches;
  RdgFinding *finding = rule_create_finding (book, rule, cause != NULL, launches);
  const char *cause_label = cause ? rdg_pack_entry_get_text (cause->entry, NULL, "label") : NULL;

  if (launches != subject)
    note_share (finding, subject, launches, match->share);
  if (cause_label) {
    g_autofree char *sentence =
        g_strdup_printf (_ ("This follows from a cause above (%s), so mend that first."), cause_label);

    rdg_finding_add_advice (finding, sentence);
  }
  if (rule->is_about_run && match->gain > IMPOSSIBLE_GAIN)
    rdg_pack_entry_report (rule->entry, _ (".gain: expected a percentage of the time, but it is over 100"));
  else if (!cause)
    rdg_finding_set_gain (finding,
                          rule->is_about_run && match->gain > MOST_RUN_GAIN ? MOST_RUN_GAIN : match->gain);
  if (rule->weight)
    rdg_finding_set_weight (finding,
                            rdg_subject_get_value (launches, rule->weight).number * match->share / 100);
  return finding;
}

static GPtrArray *
apply (const Rulebook *book, RdgSubject *subject)
{
  g_autoptr (RdgSubject) scratch = rdg_subject_dup_scratch (subject);
  g_autoptr (GArray) matches = find_matches (book, scratch);
  GPtrArray *findings = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < matches->len; i++)
    g_ptr_array_add (findings, describe (book, &g_array_index (matches, Match, i), matches, scratch));
  return findings;
}

GPtrArray *
rules_analyze (RdgAnalyzer *analyzer, RdgSubject *subject)
{
  return apply (rulebook_get (rdg_subject_get_profile (subject)), subject);
}

GPtrArray *
rules_analyze_run (RdgAnalyzer *analyzer, RdgProfile *profile, RdgSubject *figures)
{
  Rulebook *book = rulebook_new_for_run (profile, rdg_subject_get_profile (figures));
  GPtrArray *findings = apply (book, figures);

  rulebook_free (book);
  return findings;
}
