#include <chart/rdg-chart-private.h>
#include <chart/rdg-chart.h>
#include <chart/rdg-theme-private.h>
#include <command/rdg-invocation-private.h>
#include <glib/gi18n-lib.h>
#include <plugin/rdg-module.h>
#include <registry/rdg-option-use.h>
#include <ridgeline.h>

static RdgFeature *
find_chart (RdgRegistry *registry, const char *name, GError **error)
{
  g_autoptr (GPtrArray) charts = rdg_registry_list_features (registry, "Chart");
  RdgFeature *chart = rdg_registry_find_feature (registry, "Chart", name);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < charts->len; i++)
    g_string_append_printf (names, "%s%s", i ? ", " : "", rdg_feature_get_id (charts->pdata[i]));
  if (!chart)
    g_set_error (error, RDG_ERROR, RDG_ERROR_USAGE, _ ("there is no chart “%s”; choose from: %s"), name,
                 names->str);
  return chart;
}

static gboolean
have_one_owner (RdgFeature *a, RdgFeature *b)
{
  return g_str_equal (rdg_plugin_get_owner_id (rdg_feature_get_plugin (a)),
                      rdg_plugin_get_owner_id (rdg_feature_get_plugin (b)));
}

/* A plugin's options for this command are meant for its own charts. */
static gboolean
check_options (RdgInvocation *invocation, RdgFeature *chart, GError **error)
{
  RdgRegistry *registry = rdg_invocation_get_registry (invocation);
  g_autoptr (GPtrArray) charts = rdg_registry_list_features (registry, "Chart");
  g_autoptr (GPtrArray) options = rdg_registry_list_features (registry, "Option");

  for (guint i = 0; i < options->len; i++) {
    const char *id = rdg_feature_get_id (options->pdata[i]);

    if (!rdg_feature_lists (options->pdata[i], "Commands", "chart") ||
        !rdg_options_is_unread (rdg_invocation_get_options (invocation), id))
      continue;
    for (guint c = 0; c < charts->len && !have_one_owner (options->pdata[i], chart); c++)
      if (have_one_owner (options->pdata[i], charts->pdata[c]))
        return rdg_fail (error, RDG_ERROR_USAGE,
                         _ ("--%s does not apply to the chart “%s”; it is an option of “%s”"), id,
                         rdg_feature_get_id (chart), rdg_feature_get_id (charts->pdata[c]));
  }
  return TRUE;
}

static gboolean
read_size (const char *text, double *width, double *height, GError **error)
{
  g_auto (GStrv) sides = g_strsplit (text, "x", 2);
  guint64 across = 0;
  guint64 down = 0;

  if (g_strv_length (sides) != 2 || !g_ascii_string_to_unsigned (sides[0], 10, 1, G_MAXINT, &across, NULL) ||
      !g_ascii_string_to_unsigned (sides[1], 10, 1, G_MAXINT, &down, NULL))
    return rdg_fail (error, RDG_ERROR_USAGE, _ ("--size takes a width and a height, as in 960x600, not “%s”"),
                     text);
  *width = (double) across;
  *height = (double) down;
  return TRUE;
}

/* A chart of one kernel gets the costliest. In a chart of all, one stands out only if it is the only one. */
static RdgSubject *
choose_selection (RdgInvocation *invocation, RdgFeature *feature, RdgSubject *scope)
{
  GPtrArray *kernels = rdg_subject_get_kernels (scope);

  if (kernels->len <= 1)
    return kernels->len ? scope : NULL;
  if (!rdg_feature_lists (feature, "Shows", "selection"))
    return NULL;

  g_autofree char *note =
      g_strdup_printf (_ ("drawing the costliest kernel, %s; choose another with --kernel or --launch"),
                       rdg_subject_get_label (kernels->pdata[0]));
  rdg_invocation_add_warning (invocation, note);
  return kernels->pdata[0];
}

static gboolean
draw (RdgInvocation *invocation, RdgFeature *feature, RdgSubject *scope, const char *path, GError **error)
{
  RdgOptions *options = rdg_invocation_get_options (invocation);
  g_autoptr (RdgChart) chart = rdg_feature_create (feature, RDG_TYPE_CHART, error);
  g_autoptr (RdgPairing) pairing = rdg_invocation_dup_pairing (invocation, scope);
  RdgSubject *selection = choose_selection (invocation, feature, scope);
  g_autoptr (RdgSubject) partner = pairing && selection ? rdg_pairing_dup_partner (pairing, selection) : NULL;
  double width = 0;
  double height = 0;
  RdgTheme theme;

  if (!chart)
    return FALSE;
  rdg_theme_init_for_print (&theme);
  theme.is_dark = g_strcmp0 (rdg_options_get (options, "theme"), "dark") == 0;
  rdg_chart_set_theme (chart, &theme);
  rdg_chart_set_content (chart, &(RdgChartContent) { scope, selection, partner, pairing,
                                                     rdg_invocation_get_formatter (invocation) });
  if (!rdg_chart_configure (chart, options, error) || !check_options (invocation, feature, error))
    return FALSE;

  g_auto (GStrv) warnings = rdg_chart_dup_warnings (chart);
  for (char **warning = warnings; *warning; warning++)
    rdg_invocation_add_warning (invocation, *warning);

  rdg_chart_get_size (chart, &width, &height);
  if (rdg_options_get (options, "size") &&
      !read_size (rdg_options_get (options, "size"), &width, &height, error))
    return FALSE;
  return rdg_invocation_check_output (invocation, path, error) &&
         rdg_chart_save (chart, path, width, height, error);
}

static RdgTable *
run (RdgCommand *command, RdgInvocation *invocation, GError **error)
{
  const char *path = rdg_options_get (rdg_invocation_get_options (invocation), "output");
  RdgFeature *feature = find_chart (rdg_invocation_get_registry (invocation),
                                    rdg_invocation_get_argument (invocation, 0), error);
  RdgSubject *baseline = NULL;

  if (!feature)
    return NULL;
  if (!path) {
    g_set_error_literal (error, RDG_ERROR, RDG_ERROR_USAGE,
                         _ ("say where to write the picture, as in -o chart.svg"));
    return NULL;
  }

  if (rdg_feature_lists (feature, "Excludes", "baseline") &&
      rdg_options_get (rdg_invocation_get_options (invocation), "baseline")) {
    g_set_error (error, RDG_ERROR, RDG_ERROR_USAGE,
                 _ ("--baseline does not apply to the chart “%s”, which shows one run"),
                 rdg_feature_get_id (feature));
    return NULL;
  }

  RdgSubject *scope = rdg_invocation_load (invocation, 1, error);
  if (scope && rdg_invocation_load_baseline (invocation, &baseline, error))
    draw (invocation, feature, scope, path, error);
  return NULL;
}

RDG_MODULE (module)
{
  rdg_module_add_command (module, run);
}
