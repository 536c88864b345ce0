/* Some mistakes show only when a pack is used: a loop of formulas, or of a memory chart's blocks. So the
 * commands that read packs are run on the file that was given, or else on a made-up profile that the pack
 * applies to, and what they report of the pack is kept. */

#include <command/rdg-invocation-private.h>
#include <glib/gi18n-lib.h>
#include <io/rdg-json.h>
#include <math.h>
#include <model/rdg-metric-private.h>
#include <model/rdg-profile-build-private.h>
#include <timeline/rdg-operators.h>

#include "check.h"

static const char *const readers[] = { "sections", "findings", "roofline", "memory" };

/* A pattern matches itself, and so serves as the trait. */
static void
pass_test (RdgProfile *profile, RdgPack *pack)
{
  JsonObject *test = rdg_json_as_object (rdg_json_get_item (rdg_pack_get_root (pack), "applies", 0));
  g_autoptr (GList) keys = test ? json_object_get_members (test) : NULL;

  for (GList *key = keys; key; key = key->next) {
    const char *value = rdg_json_as_string (rdg_json_get_item (test, key->data, 0));

    if (value && g_str_equal (key->data, "metrics"))
      rdg_metric_set_number (rdg_profile_add_metric (profile, value, NULL), 0, 1);
    else if (value)
      rdg_profile_add_trait (profile, key->data, value);
  }
}

/* A plugin's first pack usually says what the others take for granted, such as the vendor. */
static RdgSubject *
make_up_subject (Check *self, RdgPack *pack)
{
  GPtrArray *siblings = rdg_plugin_get_packs (self->plugin);
  g_autoptr (GPtrArray) packs = rdg_registry_list_packs (self->registry);
  g_autoptr (RdgProfile) profile = rdg_profile_new ("trial");

  rdg_profile_add_launch (profile, rdg_profile_add_kernel (profile, "trial", -1), 0, 1);
  pass_test (profile, pack);
  pass_test (profile, siblings->pdata[0]);
  rdg_profile_seal (profile, packs, NULL);
  return rdg_subject_new (profile);
}

static void
report_loops (RdgProfile *profile, const char *part)
{
  GPtrArray *entries = rdg_profile_get_entries (profile, part);

  for (guint i = 0; i < entries->len; i++) {
    RdgMetric *metric = rdg_profile_find_metric (profile, rdg_pack_entry_get_id (entries->pdata[i]));
    const char *cause = metric && !rdg_metric_is_available (metric) ? rdg_metric_get_error (metric) : NULL;
    g_autofree char *problem = cause ? g_strconcat (".formula: ", cause, NULL) : NULL;

    if (problem)
      rdg_pack_entry_report (entries->pdata[i], problem);
  }
}

/* A model that reaches for an input that the operator lacks gives nothing, and so takes its work away. */
static void
try_model (Check *self, RdgPack *pack, guint index)
{
  JsonObject *model =
      rdg_json_as_object (json_array_get_element (rdg_pack_get_part (pack, "operators"), index));
  const char *text = rdg_json_get_string (model, "pattern");
  g_autoptr (GRegex) pattern = text ? g_regex_new (text, G_REGEX_RAW, 0, NULL) : NULL;
  GArray *operators = rdg_profile_get_operators (check_get_profile (self))->operators;
  g_autofree char *path = g_strdup_printf ("$.operators[%u]", index);
  const RdgOperator *left_out = NULL;

  for (guint i = 0; pattern && i < operators->len; i++) {
    const RdgOperator *op = &g_array_index (operators, RdgOperator, i);

    if (!op->name || !op->shapes || !g_regex_match (pattern, op->name, 0, NULL))
      continue;
    if (!isnan (rdg_json_get_node (model, "flops") ? op->flops : op->bytes))
      return;
    left_out = op;
  }
  self->file = rdg_pack_get_origin (pack);
  if (left_out && (rdg_json_get_node (model, "flops") || rdg_json_get_node (model, "bytes")))
    check_remark (self, REMARK_NOTE, path,
                  _ ("this model gives no value for any call of %s, as for the shapes %s"), left_out->name,
                  left_out->shapes);
}

void
check_by_trial (Check *self, RdgPack *pack)
{
  gboolean suits = self->subject && rdg_pack_applies_to (pack, check_get_profile (self));
  g_autoptr (RdgSubject) whole = suits ? g_object_ref (self->subject) : make_up_subject (self, pack);
  g_autoptr (RdgSubject) subject = rdg_subject_slice (whole, 0, 1);

  report_loops (rdg_subject_get_profile (subject), "roles");
  report_loops (rdg_subject_get_profile (subject), "metrics");
  JsonArray *models = suits ? rdg_pack_get_part (pack, "operators") : NULL;
  for (guint i = 0; models && i < json_array_get_length (models); i++)
    try_model (self, pack, i);
  for (guint i = 0; i < G_N_ELEMENTS (readers); i++) {
    g_autoptr (RdgInvocation) reader = rdg_invocation_new (self->registry, readers[i], NULL, NULL);
    g_autoptr (RdgTable) table = NULL;

    rdg_invocation_set_subject (reader, 0, subject);
    rdg_invocation_run (reader, &table, NULL);
    for (guint w = 0; w < rdg_invocation_get_warnings (reader)->len; w++)
      check_take_problem (self, rdg_invocation_get_warnings (reader)->pdata[w]);
  }
}
