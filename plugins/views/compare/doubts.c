/* What keeps a gate from saying that a run has passed. */

#include <base/rdg-text.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <model/rdg-traits.h>

#include "gate.h"

/* Of a run's time, and of a kernel's launches. */
#define MOST_UNKNOWN_PERCENT 10
#define LONGEST_NAME 100

G_GNUC_PRINTF (2, 3)
static void
doubt (Gate *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (self->doubts, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

static void
doubt_loss (Gate *self, RdgProfile *profile)
{
  if (rdg_profile_get_loss (profile))
    doubt (self, _ ("%s is incomplete: %s"), rdg_profile_get_name (profile), rdg_profile_get_loss (profile));
}

/* A launch that failed may have spoilt those after it, so it counts whatever the filter. */
static void
doubt_failures (Gate *self, RdgProfile *profile)
{
  for (guint launch = 0; launch < rdg_profile_get_n_launches (profile); launch++) {
    if (rdg_profile_get_launch_failure (profile, launch)) {
      doubt (self, _ ("launch %u of %s failed: %s"), launch, rdg_profile_get_name (profile),
             rdg_profile_get_launch_failure (profile, launch));
      return;
    }
  }
}

/* Returns a subject for each rank, or none if the launches have no ranks. */
static GPtrArray *
list_ranks (RdgSubject *side)
{
  if (!rdg_pairing_can_group (side, "rank"))
    return g_ptr_array_new ();
  return rdg_subject_group_by (side, rdg_profile_resolve (rdg_subject_get_profile (side), "rank", NULL));
}

/* A folder cannot tell by itself that its last rank is missing. */
static void
doubt_ranks (Gate *self, RdgPairing *pairing)
{
  g_autoptr (GPtrArray) before = list_ranks (rdg_pairing_get_baseline (pairing));
  g_autoptr (GPtrArray) now = before->len > 1 ? list_ranks (rdg_pairing_get_current (pairing)) : NULL;
  g_autoptr (GHashTable) present = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; now && i < now->len; i++)
    g_hash_table_add (present, (gpointer) rdg_subject_get_label (now->pdata[i]));
  for (guint i = 0; now && i < before->len; i++) {
    if (!g_hash_table_contains (present, rdg_subject_get_label (before->pdata[i]))) {
      doubt (self, _ ("%s lacks rank %s, which the baseline has"),
             rdg_profile_get_name (rdg_subject_get_profile (rdg_pairing_get_current (pairing))),
             rdg_subject_get_label (before->pdata[i]));
      return;
    }
  }
}

/* A mean can do without a few launches, but a total needs them all. */
static gboolean
lacks_time (const Gate *self, const RdgComparisonRow *row)
{
  if (!isnan (self->max_total_slowdown) && row->time.timed_percent < 100)
    return TRUE;
  return !isnan (self->max_slowdown) && row->current && row->baseline &&
         (row->time.outcome == RDG_OUTCOME_UNTIMED || row->time.timed_percent < 100 - MOST_UNKNOWN_PERCENT);
}

static gboolean
is_unmatched (const Gate *self, const RdgComparisonRow *row)
{
  return row->time.outcome == RDG_OUTCOME_UNMATCHED && !gate_ignores (self, row);
}

static void
doubt_rows (Gate *self, const RdgComparison *comparison,
            gboolean (*is_doubtful) (const Gate *, const RdgComparisonRow *), const char *cause)
{
  g_autofree char *first = NULL;
  guint count = 0;

  for (guint i = 0; i < comparison->rows->len; i++) {
    const RdgComparisonRow *row = rdg_comparison_get_row (comparison, i);

    if (is_doubtful (self, row) && count++ == 0)
      first = rdg_text_elide (rdg_comparison_row_get_label (row), LONGEST_NAME);
  }
  if (count > 0)
    doubt (self, _ ("%s (rows: %'u, first %s)"), cause, count, first);
}

static void
doubt_choice (Gate *self, RdgProfile *current, RdgProfile *baseline)
{
  const char *choice = rdg_profile_get_trait (baseline, RDG_TRAIT_CHOICE);

  if (choice && g_strcmp0 (choice, rdg_profile_get_trait (current, RDG_TRAIT_CHOICE)) != 0 &&
      (!isnan (self->max_total_slowdown) || rdg_options_get (self->options, "fail-on-added")))
    doubt (self, _ ("%s holds only a part of its run, so nothing tells which kernels are new"),
           rdg_profile_get_name (baseline));
}

static void
doubt_unpaired (Gate *self, RdgSubject *side, double paired_percent)
{
  g_autofree char *share =
      rdg_formatter_dup_number (rdg_invocation_get_formatter (self->invocation), 100 - paired_percent, "%");

  if (100 - paired_percent > MOST_UNKNOWN_PERCENT + 1e-9)
    doubt (self, _ ("%s of the time of %s has no partner, which --pair or --by may mend"), share,
           rdg_profile_get_name (rdg_subject_get_profile (side)));
}

void
gate_find_doubts (Gate *self, const RdgComparison *comparison)
{
  RdgSubject *current = rdg_pairing_get_current (comparison->pairing);
  RdgSubject *baseline = rdg_pairing_get_baseline (comparison->pairing);

  doubt_loss (self, rdg_subject_get_profile (current));
  if (!isnan (self->max_total_slowdown))
    doubt_loss (self, rdg_subject_get_profile (baseline));
  doubt_failures (self, rdg_subject_get_profile (current));
  doubt_ranks (self, comparison->pairing);
  doubt_choice (self, rdg_subject_get_profile (current), rdg_subject_get_profile (baseline));
  doubt_rows (self, comparison, lacks_time, _ ("launches have lost their times"));
  doubt_rows (self, comparison, is_unmatched,
              _ ("nothing tells which of the baseline’s launches go with those that pass the filter"));
  doubt_unpaired (self, current, comparison->paired_percent);
  doubt_unpaired (self, baseline, comparison->baseline_paired_percent);
}
