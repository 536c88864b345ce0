#include "history/rdg-digest.h"

#include <math.h>

#include "compare/rdg-excerpt.h"
#include "compare/rdg-run-change.h"
#include "findings/rdg-analyzer-private.h"
#include "findings/rdg-analyzer.h"
#include "findings/rdg-finding-private.h"
#include "findings/rdg-run-review.h"
#include "format/rdg-formatter-private.h"
#include "model/rdg-profile-build-private.h"
#include "model/rdg-profile-build.h"
#include "model/rdg-subject-private.h"
#include "pack/rdg-pack.h"

/* The others get only their times, since a trace may have thousands. */
#define MOST_KERNELS_JUDGED 50

G_DEFINE_INTERFACE (RdgDigester, rdg_digester, G_TYPE_OBJECT)

static void
rdg_digester_default_init (RdgDigesterInterface *iface)
{
}

const char *
rdg_digest_figure_get_id (RdgDigestFigure figure)
{
  /* Up to the clock, they are the ids of metrics. */
  static const char *const ids[RDG_N_DIGEST_FIGURES] = {
    "work_rate",    "integer_work_rate", "work_intensity", "work_peak",       "roof_pct",
    "clock_hz",     "start_s",           "wall_ns",        "compute_ns",      "communication_ns",
    "copy_ns",      "idle_ns",           "step_ns",        "step_compute_ns", "step_communication_ns",
    "step_copy_ns", "step_idle_ns",
  };

  return ids[figure];
}

const char *
rdg_digest_text_get_id (RdgDigestText text)
{
  return (const char *[]) { "device", "filter", "excerpt", "loss", "metrics" }[text];
}

static void
item_init (RdgDigestItem *self, const char *label)
{
  self->label = label;
  self->findings = g_array_new (FALSE, FALSE, sizeof (RdgDigestFinding));
  for (RdgDigestFigure figure = 0; figure < RDG_N_DIGEST_FIGURES; figure++)
    self->figures[figure] = NAN;
}

static void
item_clear (gpointer data)
{
  g_array_unref (((RdgDigestItem *) data)->findings);
}

RdgDigest *
rdg_digest_new (void)
{
  RdgDigest *self = g_new0 (RdgDigest, 1);

  self->times = rdg_profile_new ("");
  self->kernels = g_array_new (FALSE, FALSE, sizeof (RdgDigestItem));
  g_array_set_clear_func (self->kernels, item_clear);
  item_init (&self->whole, NULL);
  return self;
}

void
rdg_digest_free (RdgDigest *self)
{
  item_clear (&self->whole);
  g_array_unref (self->kernels);
  g_object_unref (self->times);
  g_free (self);
}

static const char *
keep (RdgDigest *self, const char *text)
{
  return text ? rdg_profile_intern (self->times, text, -1) : NULL;
}

RdgDigestItem *
rdg_digest_add_kernel (RdgDigest *self, const char *name, const char *label)
{
  guint kernel = rdg_profile_add_kernel (self->times, name, -1);
  RdgDigestItem item;

  if (kernel == self->kernels->len) {
    item_init (&item, keep (self, label));
    g_array_append_val (self->kernels, item);
  }
  return &g_array_index (self->kernels, RdgDigestItem, kernel);
}

void
rdg_digest_add_finding (RdgDigest *self, RdgDigestItem *item, const RdgDigestFinding *finding)
{
  RdgDigestFinding kept = { keep (self, finding->id),
                            keep (self, finding->kind),
                            keep (self, finding->label),
                            keep (self, finding->metric),
                            finding->gain,
                            finding->is_minor };

  g_array_append_val (item->findings, kept);
}

void
rdg_digest_set_text (RdgDigest *self, RdgDigestText which, const char *text)
{
  self->texts[which] = keep (self, text);
}

void
rdg_digest_set_filter (RdgDigest *self, RdgProfile *excerpt)
{
  g_autofree char *filter = rdg_profile_dup_excerpt_filter (excerpt);

  rdg_digest_set_text (self, RDG_DIGEST_EXCERPT, filter);
  if (rdg_profile_get_trait (excerpt, RDG_TRAIT_FILTER) || rdg_profile_get_trait (excerpt, RDG_TRAIT_CHOICE))
    rdg_digest_set_text (self, RDG_DIGEST_FILTER, filter);
}

void
rdg_digest_set_size (RdgDigest *self, guint launch, double grid_blocks, double block_size)
{
  if (!self->grid_blocks) {
    self->grid_blocks = rdg_profile_add_metric (self->times, "grid_blocks", NULL);
    self->block_size = rdg_profile_add_metric (self->times, "block_size", NULL);
  }
  rdg_metric_set_number (self->grid_blocks, launch, grid_blocks);
  rdg_metric_set_number (self->block_size, launch, block_size);
}

gboolean
rdg_digest_seal (RdgDigest *self)
{
  return rdg_profile_seal (self->times, NULL, NULL) &&
         rdg_profile_get_n_kernels (self->times) == self->kernels->len;
}

const char *
rdg_digest_find_fact (const RdgDigest *self, const char *key)
{
  for (guint i = 0; i < rdg_profile_get_n_facts (self->times); i++)
    if (g_str_equal (rdg_profile_get_fact (self->times, i)->key, key))
      return rdg_profile_get_fact (self->times, i)->text;
  return NULL;
}

static void
add_findings (RdgDigest *self, RdgDigestItem *item, GPtrArray *findings, RdgFormatter *formatter)
{
  for (guint i = 0; i < findings->len; i++) {
    RdgFinding *finding = findings->pdata[i];
    g_autofree char *label = rdg_finding_dup_label (finding, formatter);

    if (i == 0 || rdg_finding_get_kind (finding) == RDG_FINDING_CAUSE)
      rdg_digest_add_finding (
          self, item,
          &(RdgDigestFinding) {
              rdg_finding_get_id (finding), rdg_finding_kind_get_id (rdg_finding_get_kind (finding)), label,
              rdg_finding_get_n_evidence (finding) ? rdg_finding_get_evidence (finding, 0)->metric : NULL,
              rdg_finding_get_gain (finding), rdg_finding_is_minor (finding) });
  }
}

static void
add_sizes (RdgDigest *self, RdgSubject *subject, RdgSubject *kernel)
{
  RdgProfile *profile = rdg_subject_get_profile (kernel);
  const RdgColumn *grids =
      rdg_subject_get_column (kernel, rdg_profile_resolve (profile, "grid_blocks", NULL));
  const RdgColumn *blocks =
      rdg_subject_get_column (kernel, rdg_profile_resolve (profile, "block_size", NULL));
  gboolean varies = FALSE;

  for (guint i = 1; !varies && i < rdg_subject_get_n_launches (kernel); i++)
    varies = islessgreater (rdg_column_get_number (grids, i), rdg_column_get_number (grids, 0)) ||
             islessgreater (rdg_column_get_number (blocks, i), rdg_column_get_number (blocks, 0));
  for (guint i = 0; varies && i < rdg_subject_get_n_launches (kernel); i++)
    rdg_digest_set_size (self, rdg_subject_find_launch (subject, rdg_subject_get_launch (kernel, i)),
                         rdg_column_get_number (grids, i), rdg_column_get_number (blocks, i));
}

static void
add_kernels (RdgDigest *self, RdgRegistry *registry, RdgSubject *subject, RdgFormatter *formatter)
{
  RdgProfile *profile = rdg_subject_get_profile (subject);
  GPtrArray *kernels = rdg_subject_get_kernels (subject);
  g_autofree guint *indexes = g_new0 (guint, rdg_profile_get_n_kernels (profile) + 1);

  for (guint i = 0; i < rdg_profile_get_n_kernels (profile); i++) {
    indexes[i] = self->kernels->len;
    if (rdg_subject_find_kernel (subject, i))
      rdg_digest_add_kernel (self, rdg_profile_get_kernel_name (profile, i),
                             rdg_profile_get_short_name (profile, i));
  }
  for (guint i = 0; i < rdg_subject_get_n_launches (subject); i++) {
    guint launch = rdg_subject_get_launch (subject, i);

    rdg_profile_add_launch (self->times, indexes[rdg_profile_get_launch_kernel (profile, launch)],
                            RDG_NO_TIME, rdg_profile_get_launch_duration (profile, launch));
    rdg_profile_set_launch_count (self->times, i, rdg_profile_get_launch_count (profile, launch));
  }

  g_auto (RdgSubjectWalk) walk = { (RdgSubject **) kernels->pdata, kernels->len };
  for (guint i = 0; i < walk.length; i++) {
    RdgSubject *kernel = rdg_subject_walk_next (&walk);
    RdgDigestItem *item =
        &g_array_index (self->kernels, RdgDigestItem, indexes[rdg_subject_get_kernel (kernel)]);

    add_sizes (self, subject, kernel);
    if (i >= MOST_KERNELS_JUDGED)
      continue;

    g_autoptr (GPtrArray) findings = rdg_subject_list_findings (kernel, registry);
    add_findings (self, item, findings, formatter);
    for (RdgDigestFigure figure = 0; figure < RDG_DIGEST_CLOCK; figure++)
      item->figures[figure] = rdg_subject_get_number (kernel, rdg_digest_figure_get_id (figure));
  }
}

static void
add_wall_times (RdgDigest *self, RdgRegistry *registry, RdgProfile *profile, RdgFormatter *formatter)
{
  const RdgRun *run = rdg_profile_has_timeline (profile) ? rdg_profile_get_run (profile) : NULL;
  g_autoptr (RdgRunReview) review = run ? rdg_run_review_new (registry, profile, RDG_ALL_TIME) : NULL;
  RdgWallTime time;

  for (guint per_step = 0; run && per_step <= 1; per_step++) {
    double *figures = &self->whole.figures[per_step ? RDG_DIGEST_STEP : RDG_DIGEST_WALL];

    if (rdg_run_measure_wall_time (run, per_step != 0, &time)) {
      figures[0] = time.wall;
      memcpy (figures + 1, time.parts, sizeof time.parts);
    }
  }
  if (review)
    add_findings (self, &self->whole, review->findings, formatter);
}

RdgDigest *
rdg_digest_new_for_conditions (RdgSubject *subject)
{
  RdgDigest *self = rdg_digest_new ();
  RdgProfile *profile = rdg_subject_get_profile (subject);
  const RdgDevice *device = rdg_subject_get_device (subject);
  g_autoptr (GString) metrics = g_string_new (" ");

  for (guint i = 0; i < rdg_profile_get_n_metrics (profile); i++) {
    RdgMetric *metric = rdg_profile_get_metric (profile, i);

    if ((rdg_metric_get_flags (metric) & RDG_METRIC_ROLE) && rdg_metric_is_available (metric))
      g_string_append_printf (metrics, "%s ", rdg_metric_get_id (metric));
  }
  rdg_digest_set_text (self, RDG_DIGEST_METRICS, metrics->str);
  rdg_digest_set_text (self, RDG_DIGEST_DEVICE, !device ? NULL : device->name ? device->name : device->arch);
  rdg_digest_set_text (self, RDG_DIGEST_LOSS, rdg_profile_get_loss (profile));
  rdg_digest_set_filter (self, profile);
  self->whole.figures[RDG_DIGEST_CLOCK] = rdg_subject_get_number (subject, "clock_hz");
  if (rdg_profile_get_clock_base (profile) != RDG_NO_TIME && rdg_subject_get_n_launches (subject) > 0)
    self->whole.figures[RDG_DIGEST_START] = ((double) rdg_profile_get_clock_base (profile) +
                                             fmax ((double) rdg_profile_get_launch_start (profile, 0), 0)) /
                                            1e9;
  return self;
}

RdgDigest *
rdg_digest_new_for_subject (RdgRegistry *registry, RdgSubject *subject)
{
  RdgProfile *profile = rdg_subject_get_profile (subject);
  g_autoptr (RdgFormatter) formatter = rdg_formatter_new (profile, NULL, FALSE);
  RdgDigest *self = rdg_digest_new_for_conditions (subject);

  for (guint i = 0; i < rdg_profile_get_n_facts (profile); i++) {
    const RdgFact *fact = rdg_profile_get_fact (profile, i);

    if (g_str_equal (fact->key, "date") || g_str_has_prefix (fact->key, RDG_LABEL_PREFIX))
      rdg_profile_add_fact (self->times, fact->key, fact->label, fact->text);
  }
  if (rdg_profile_has_trait (profile, "launches", "samples"))
    rdg_profile_add_trait (self->times, "launches", "samples");
  add_kernels (self, registry, subject, formatter);
  if (rdg_subject_is_whole (subject))
    add_wall_times (self, registry, profile, formatter);
  rdg_digest_seal (self);
  return self;
}
