#include "findings/rdg-review.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/rdg-order.h"
#include "base/rdg-parallel.h"
#include "findings/analyzer-private.h"
#include "findings/rdg-analyzer-private.h"
#include "findings/rdg-finding-private.h"
#include "model/rdg-track.h"
#include "source/rdg-code-place.h"

#define NEVER_TRIFLES 3
#define KERNELS_PER_SHARE 1024

typedef struct {
  RdgRegistry *registry;
  RdgPairing *pairing;
  GCancellable *cancellable;
  GPtrArray *kernels;
  GPtrArray *reviews; /* in the same order, and NULL until they are made */
} Reviewing;

static RdgFinding *
find_cause (GPtrArray *findings, const char *id)
{
  for (guint i = 0; i < findings->len; i++)
    if (rdg_finding_get_kind (findings->pdata[i]) == RDG_FINDING_CAUSE &&
        g_str_equal (rdg_finding_get_id (findings->pdata[i]), id))
      return findings->pdata[i];
  return NULL;
}

/* That a cause was not found means something only if @subject has the counters that showed it, and
 * was judged by them. */
static gboolean
could_show (RdgSubject *subject, GPtrArray *findings, RdgFinding *cause)
{
  const char *metric =
      rdg_finding_get_n_evidence (cause) ? rdg_finding_get_evidence (cause, 0)->metric : NULL;

  return findings->len > 0 && rdg_finding_get_kind (findings->pdata[0]) < RDG_FINDING_NO_DATA &&
         !find_cause (findings, "debug-build") &&
         (!metric ||
          rdg_metric_is_available (rdg_profile_resolve (rdg_subject_get_profile (subject), metric, NULL)));
}

/* A cause that only slips across the fold is neither new nor mended. */
static RdgRemarkStatus
compare_with (RdgFinding *finding, RdgSubject *other, GPtrArray *others, RdgRemarkStatus if_absent)
{
  if (!other || rdg_finding_get_kind (finding) != RDG_FINDING_CAUSE || rdg_finding_is_minor (finding))
    return RDG_REMARK_NONE;

  RdgFinding *same = find_cause (others, rdg_finding_get_id (finding));
  if (same &&
      !(rdg_finding_is_minor (same) && rdg_finding_get_gain (same) < rdg_finding_get_gain (finding) / 2))
    return RDG_REMARK_REMAINS;
  return could_show (other, others, finding) ? if_absent : RDG_REMARK_NONE;
}

static void
add_remark (RdgReview *self, RdgFinding *finding, RdgRemarkStatus status)
{
  RdgRemark remark = { g_object_ref (finding), status };

  g_array_append_val (self->remarks, remark);
}

static void
remark_clear (gpointer data)
{
  g_object_unref (((RdgRemark *) data)->finding);
}

RdgReview *
rdg_review_new (RdgRegistry *registry, RdgSubject *subject, RdgSubject *baseline)
{
  g_autoptr (GPtrArray) now = rdg_subject_list_findings (subject, registry);
  g_autoptr (GPtrArray) before = baseline ? rdg_subject_list_findings (baseline, registry) : NULL;
  RdgReview *self = g_new (RdgReview, 1);
  guint next = 0;

  *self = (RdgReview) { g_object_ref (subject), g_array_new (FALSE, FALSE, sizeof (RdgRemark)), NAN };
  g_array_set_clear_func (self->remarks, remark_clear);
  for (; next < now->len && !rdg_finding_is_minor (now->pdata[next]); next++) {
    double gain = rdg_finding_get_gain (now->pdata[next]);

    add_remark (self, now->pdata[next], compare_with (now->pdata[next], baseline, before, RDG_REMARK_NEW));
    self->gain_ns = fmax (self->gain_ns, gain / 100 * rdg_subject_get_timing (subject)->total);
  }
  for (guint i = 0; before && i < before->len; i++)
    if (compare_with (before->pdata[i], subject, now, RDG_REMARK_MENDED) == RDG_REMARK_MENDED)
      add_remark (self, before->pdata[i], RDG_REMARK_MENDED);
  self->fold = self->remarks->len;
  for (; next < now->len; next++)
    add_remark (self, now->pdata[next], RDG_REMARK_NONE);
  /* Without a known gain a kernel counts by its time, as if it had the least gain that is worth having. */
  self->stake_ns =
      fmax (fmax (self->gain_ns, rdg_subject_get_timing (subject)->total * RDG_WORTHWHILE_GAIN / 100), 0);
  return self;
}

void
rdg_review_free (RdgReview *self)
{
  if (!self)
    return;
  g_object_unref (self->subject);
  g_array_unref (self->remarks);
  g_free (self);
}

RdgFinding *
rdg_review_get_lead (const RdgReview *self)
{
  return self->remarks->len ? g_array_index (self->remarks, RdgRemark, 0).finding : NULL;
}

static int
compare_stake (gconstpointer first, gconstpointer second)
{
  return RDG_COMPARE ((*(RdgReview *const *) second)->stake_ns, (*(RdgReview *const *) first)->stake_ns);
}

static gboolean
review_share (guint share, guint worker, gpointer data, GError **error)
{
  const Reviewing *self = data;

  for (guint i = share * KERNELS_PER_SHARE; i < MIN ((share + 1) * KERNELS_PER_SHARE, self->kernels->len);
       i++) {
    if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
      return FALSE;

    g_autoptr (RdgSubject) baseline =
        self->pairing ? rdg_pairing_dup_partner (self->pairing, self->kernels->pdata[i]) : NULL;
    self->reviews->pdata[i] = rdg_review_new (self->registry, self->kernels->pdata[i], baseline);
  }
  return TRUE;
}

GPtrArray *
rdg_review_all (RdgRegistry *registry, RdgSubject *scope, RdgPairing *pairing, GCancellable *cancellable)
{
  GPtrArray *kernels = rdg_subject_get_kernels (scope);
  g_autoptr (GPtrArray) reviews = g_ptr_array_new_full (kernels->len, (GDestroyNotify) rdg_review_free);

  analyze_many (registry, kernels, cancellable);
  g_ptr_array_set_size (reviews, (int) kernels->len);
  if (!rdg_parallel_for ((kernels->len + KERNELS_PER_SHARE - 1) / KERNELS_PER_SHARE, review_share,
                         &(Reviewing) { registry, pairing, cancellable, kernels, reviews }, NULL))
    return NULL;
  g_ptr_array_sort (reviews, compare_stake);
  return g_steal_pointer (&reviews);
}

gboolean
rdg_review_lacks_data (const RdgReview *self)
{
  return self->fold == 1 && rdg_finding_get_kind (rdg_review_get_lead (self)) == RDG_FINDING_NO_DATA;
}

gboolean
rdg_review_is_trifle (const RdgReview *self, RdgSubject *scope)
{
  /* Where the time is spread thinly, the costliest still lead. */
  GPtrArray *kernels = rdg_subject_get_kernels (scope);
  double total = rdg_subject_get_timing (self->subject)->total;

  return rdg_profile_has_timeline (rdg_subject_get_profile (scope)) && kernels->len > NEVER_TRIFLES &&
         100 * total < RDG_TRIFLE_PERCENT * rdg_subject_get_timing (scope)->total &&
         total < rdg_subject_get_timing (kernels->pdata[NEVER_TRIFLES - 1])->total;
}

const RdgReview *
rdg_reviews_find_common_lack (GPtrArray *reviews)
{
  const RdgReview *first = NULL;

  for (guint i = 0; i < reviews->len; i++) {
    const RdgReview *review = reviews->pdata[i];

    if (rdg_review_lacks_data (review))
      first = first ? first : review;
    else if (!rdg_profile_has_timeline (rdg_subject_get_profile (review->subject)))
      return NULL;
  }
  return first;
}

const char *
rdg_remark_status_get_id (RdgRemarkStatus status)
{
  return (const char *[]) { NULL, "new", "remains", "mended" }[status];
}

const char *
rdg_remark_status_get_label (RdgRemarkStatus status)
{
  return (const char *[]) { NULL, _ ("New"), _ ("Still there"), _ ("Mended") }[status];
}

char *
rdg_finding_line_dup_name (const RdgFindingLine *line)
{
  if (!line->file)
    return rdg_code_place_dup_address (&(RdgCodePlace) { line->function, line->offset });

  g_autofree char *name = g_path_get_basename (line->file);
  return g_strdup_printf ("%s:%u", name, line->line);
}
