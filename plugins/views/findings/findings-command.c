#include "findings-command.h"

#include <base/rdg-parallel.h>
#include <base/rdg-text.h>
#include <command/rdg-invocation-private.h>
#include <command/rdg-run-options.h>
#include <findings/rdg-advice-private.h>
#include <findings/rdg-collect.h>
#include <findings/rdg-finding-private.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <model/rdg-part.h>

#include <findings/rdg-review.h>
#include <findings/rdg-run-review.h>

#include "findings-table.h"

#define DEFAULT_WIDTH 100

typedef struct {
  RdgFormatter *formatter;
  guint width;
  FindingRows *rows;
  GString *text;
  gboolean has_asked_for_data;
  gboolean tells_lack_once;
  gboolean was_bare; /* the last kernel got only its heading */
  gboolean is_quiet; /* rows get no text for people */
} Output;

typedef struct {
  RdgRegistry *registry;
  RdgSubject *scope;
  RdgPairing *pairing;
  RdgStretch within;
  GPtrArray *kernels; /* of RdgReview */
  RdgRunReview *run;
} Reviewing;

static void
add_paragraph (Output *out, const char *text, guint indent)
{
  if (text)
    rdg_text_append_wrapped (out->text, text, indent, out->width);
}

/* A command is never wrapped, so that it can be pasted. */
static void
add_command (Output *out, const char *command, guint indent)
{
  if (!command)
    return;
  g_string_append_printf (out->text, "%*s", (int) indent, "");
  rdg_text_append_printable (out->text, command);
  g_string_append_c (out->text, '\n');
}

static void
add_explanation (Output *out, RdgFinding *finding, guint indent)
{
  g_autofree char *summary = rdg_finding_dup_summary (finding, out->formatter);
  g_autofree char *advice = rdg_finding_dup_advice (finding, out->formatter);

  add_paragraph (out, summary, indent);
  add_paragraph (out, advice, indent);
  add_command (out, rdg_finding_get_command (finding), indent + 2);
}

/* A minor cause gets one line, and how to collect more is told once. */
static void
add_prose (Output *out, const RdgRemark *remark, guint rank, const char *gain, GArray *lines)
{
  RdgFinding *finding = remark->finding;
  gboolean is_mended = remark->status == RDG_REMARK_MENDED;
  gboolean asks_for_data =
      rdg_finding_get_command (finding) && rdg_finding_get_kind (finding) == RDG_FINDING_NO_DATA;
  g_autofree char *title = rdg_finding_dup_title (finding, out->formatter);
  g_autoptr (GString) headline = g_string_new (is_mended ? "✓  " : NULL);

  if (rdg_finding_is_minor (finding))
    g_string_printf (headline, "%s: ", _ ("Minor"));
  else if (!is_mended)
    g_string_printf (headline, "%u. ", rank);
  if (remark->status != RDG_REMARK_NONE)
    g_string_append_printf (headline, "%s: ", rdg_remark_status_get_label (remark->status));
  else if (rdg_finding_get_kind (finding) == RDG_FINDING_VENDOR)
    g_string_append_printf (headline, "%s: ", rdg_finding_kind_get_label (RDG_FINDING_VENDOR));
  g_string_append (headline, title);
  if (gain)
    g_string_append_printf (headline, " · %s", gain);
  for (guint i = 0; lines && i < lines->len; i++) {
    g_autofree char *name = rdg_finding_line_dup_name (&g_array_index (lines, RdgFindingLine, i));

    g_string_append_printf (headline, "%s%s", i ? ", " : " · ", name);
  }
  add_paragraph (out, headline->str, 2);
  if (!is_mended && !rdg_finding_is_minor (finding) && !(asks_for_data && out->has_asked_for_data))
    add_explanation (out, finding, 5);
  out->has_asked_for_data |= asks_for_data;
}

static void
add_remark (Output *out, RdgSubject *subject, const RdgRemark *remark, guint rank)
{
  finding_rows_add (out->rows, subject, rdg_subject_get_timing (subject)->total, remark, rank);
  if (out->is_quiet ||
      (out->tells_lack_once && rdg_finding_get_kind (remark->finding) == RDG_FINDING_NO_DATA))
    return;

  g_autoptr (GArray) lines =
      remark->status == RDG_REMARK_MENDED ? NULL : rdg_finding_list_lines (remark->finding, subject);
  g_autofree char *gain = remark->status == RDG_REMARK_MENDED ? NULL : rdg_finding_dup_gain (remark->finding);
  add_prose (out, remark, rank, gain, lines);
}

static void
add_heading (Output *out, const RdgReview *review)
{
  double total = rdg_subject_get_timing (review->subject)->total;
  g_autofree char *time = rdg_formatter_dup_number (out->formatter, total, "ns");
  g_autofree char *gain = rdg_formatter_dup_number (out->formatter, review->gain_ns, "ns");
  gboolean is_bare = out->tells_lack_once && rdg_review_lacks_data (review) && review->remarks->len == 1;
  g_autoptr (GString) heading = g_string_new (rdg_subject_get_label (review->subject));

  if (!isnan (total))
    g_string_append_printf (heading, " · %s", time);
  if (!isnan (review->gain_ns))
    g_string_append_printf (heading, _ (", of which up to %s can be gained"), gain);
  if (is_bare)
    g_string_append_printf (heading, " · %s", _ ("too little data"));
  if (out->text->len && !(is_bare && out->was_bare))
    g_string_append_c (out->text, '\n');
  out->was_bare = is_bare;
  add_paragraph (out, heading->str, 0);
}

static void
add_review (Output *out, const RdgReview *review, gboolean with_vendor_advice)
{
  g_autoptr (GPtrArray) stored = with_vendor_advice ? rdg_subject_list_stored_advice (review->subject) : NULL;
  guint rank = 0;

  if (!out->is_quiet)
    add_heading (out, review);
  for (guint i = 0; i < review->remarks->len; i++) {
    const RdgRemark *remark = &g_array_index (review->remarks, RdgRemark, i);

    rank += remark->status != RDG_REMARK_MENDED;
    add_remark (out, review->subject, remark, rank);
  }
  for (guint i = 0; stored && i < stored->len; i++)
    add_remark (out, review->subject, &(RdgRemark) { stored->pdata[i] }, ++rank);
}

/* People are told once, and not for each of a trace's hundred kernels. */
static void
say_that_data_lacks (Output *out, const RdgReview *costliest, gboolean is_listed)
{
  g_autofree char *title = rdg_finding_dup_title (rdg_review_get_lead (costliest), out->formatter);
  gboolean is_timed = rdg_subject_get_timing (costliest->subject)->total > 0;
  g_autofree char *lead = rdg_formatter_dup_text (out->formatter, is_timed ? _ ("The costliest {kernel} is")
                                                                           : _ ("The first {kernel} is"));
  g_autofree char *name = g_strdup_printf ("%s %s.", lead, rdg_subject_get_label (costliest->subject));

  if (out->text->len)
    g_string_append_c (out->text, '\n');
  add_paragraph (out, title, 0);
  add_paragraph (out, is_listed ? NULL : name, 2);
  add_explanation (out, rdg_review_get_lead (costliest), 2);
}

static void
add_kernels (Output *out, GPtrArray *reviews, RdgSubject *scope, gboolean with_vendor_advice)
{
  const RdgReview *lack =
      reviews->len > 1 && !with_vendor_advice ? rdg_reviews_find_common_lack (reviews) : NULL;
  gboolean is_trace = rdg_profile_has_timeline (rdg_subject_get_profile (scope));
  guint n_trifles = 0;

  out->tells_lack_once = lack != NULL;
  for (guint i = 0; i < reviews->len; i++) {
    gboolean is_trifle = rdg_review_is_trifle (reviews->pdata[i], scope);

    n_trifles += is_trifle;
    out->is_quiet = is_trifle || (lack && !is_trace);
    add_review (out, reviews->pdata[i], with_vendor_advice);
  }
  if (n_trifles > 0) {
    g_autofree char *more =
        g_strdup_printf (_ ("Left out, each with under %d%% of the time: %u. Choose one with --kernel."),
                         RDG_TRIFLE_PERCENT, n_trifles);

    g_string_append_c (out->text, '\n');
    add_paragraph (out, more, 0);
  }
  if (lack)
    say_that_data_lacks (out, lack, is_trace);
}

static void
add_run (Output *out, const RdgRunReview *review)
{
  const RdgBreakdown *split = &review->figures->breakdown;
  g_autofree char *heading = rdg_breakdown_describe (split, out->formatter);

  add_paragraph (out, heading, 0);
  for (guint i = 0; i < review->findings->len; i++) {
    RdgRemark remark = { review->findings->pdata[i] };
    g_autofree char *gain = rdg_run_review_dup_gain (review, remark.finding, out->formatter);

    finding_rows_add (out->rows, NULL, split->wall, &remark, i + 1);
    add_prose (out, &remark, i + 1, gain, NULL);
  }
}

static gboolean
check_has_vendor_advice (RdgProfile *profile, GError **error)
{
  for (guint i = 0; i < rdg_profile_get_n_launches (profile); i++)
    if (rdg_profile_find_decoding_part (profile, RDG_TYPE_ADVICE_DECODER, &(guint) { i }))
      return TRUE;
  return rdg_fail (error, RDG_ERROR_USAGE,
                   _ ("%s: --vendor-advice does not apply, since this kind of profile stores none"),
                   rdg_profile_get_name (profile));
}

static gboolean
review_kernels_or_run (guint item, guint worker, gpointer data, GError **error)
{
  Reviewing *self = data;

  if (item == 0)
    self->kernels = rdg_review_all (self->registry, self->scope, self->pairing, NULL);
  else
    self->run = rdg_run_review_new (self->registry, rdg_subject_get_profile (self->scope), self->within);
  return TRUE;
}

RdgTable *
findings_command_run (RdgCommand *command, RdgInvocation *invocation, GError **error)
{
  RdgSubject *scope = rdg_invocation_load (invocation, 0, error);
  RdgSubject *baseline = NULL;
  RdgOptions *options = rdg_invocation_get_options (invocation);
  RdgStretch within;

  if (!scope || !rdg_invocation_load_baseline (invocation, &baseline, error) ||
      !rdg_stretch_read (&within, rdg_subject_get_profile (scope), options, error))
    return NULL;
  if (rdg_options_get (options, "vendor-advice") &&
      !check_has_vendor_advice (rdg_subject_get_profile (scope), error))
    return NULL;

  g_autoptr (RdgPairing) pairing = rdg_invocation_dup_pairing (invocation, scope);
  Reviewing reviewing = { rdg_invocation_get_registry (invocation), scope, pairing, within };
  rdg_parallel_for (rdg_options_find_picker (options) ? 1 : 2, review_kernels_or_run, &reviewing, NULL);

  g_autoptr (RdgRunReview) run = reviewing.run;
  g_autoptr (GPtrArray) reviews = reviewing.kernels;
  gboolean with_vendor_advice = rdg_options_get (options, "vendor-advice") != NULL;

  guint width = rdg_invocation_get_width (invocation);
  g_autoptr (GString) text = g_string_new (NULL);
  Output out = { rdg_invocation_get_formatter (invocation),
                 width ? MIN (width, DEFAULT_WIDTH) : DEFAULT_WIDTH,
                 finding_rows_new (rdg_invocation_get_formatter (invocation)), text };

  if (run)
    add_run (&out, run);
  add_kernels (&out, reviews, scope, with_vendor_advice);

  RdgTable *table = finding_rows_free_to_table (out.rows);
  rdg_table_set_text (table, RDG_TABLE_FORMAT_TEXT, text->str);
  return table;
}
