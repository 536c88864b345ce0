#include "support.h"

void
test_init (int *argc, char ***argv)
{
  g_test_init (argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  rdg_init ();
}

guint
test_add_launch (RdgProfile *profile, const char *name, double duration_ns)
{
  return rdg_profile_add_launch (profile, rdg_profile_add_kernel (profile, name, -1), RDG_NO_TIME,
                                 duration_ns);
}

RdgMetric *
test_add_column (RdgProfile *profile, const char *id, const char *unit, const double *numbers)
{
  RdgMetric *metric = rdg_profile_add_metric (profile, id, unit);

  memcpy (rdg_metric_edit_numbers (metric), numbers, rdg_profile_get_n_launches (profile) * sizeof *numbers);
  return metric;
}

JsonNode *
test_parse_json (const char *text)
{
  g_autofree char *json = g_strdelimit (g_strdelimit (g_strdup (text), "'", '"'), "~", '\'');
  g_autoptr (GError) error = NULL;
  JsonNode *root = rdg_json_parse (json, -1, &error);

  g_assert_no_error (error);
  return root;
}

RdgSubject *
test_seal (RdgProfile *profile, const char *pack)
{
  g_autoptr (RdgProfile) owned = profile;
  g_autoptr (GPtrArray) packs = rdg_registry_list_packs (rdg_registry_get_default ());
  g_autoptr (JsonNode) root = pack ? test_parse_json (pack) : NULL;
  g_autoptr (GError) error = NULL;

  if (root)
    g_ptr_array_add (packs, rdg_pack_new ("test.json", json_node_get_object (root)));
  rdg_profile_seal (owned, packs, &error);
  g_assert_no_error (error);
  return rdg_subject_new (owned);
}

RdgSubject *
test_load_sample (const char *name)
{
  g_autofree char *path = g_build_filename (rdg_get_data_dir (), "samples", name, NULL);
  g_autoptr (RdgLoad) load = rdg_load_new (rdg_registry_get_default (), NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) profiles = rdg_load_run (load, path, NULL, &error);

  g_assert_no_error (error);
  return rdg_subject_new (profiles->pdata[0]);
}
