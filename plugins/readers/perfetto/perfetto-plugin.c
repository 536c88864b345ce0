/* Reads the compute launches of a Perfetto trace, with their arguments and counters. */

#include <glib/gi18n-lib.h>
#include <io/rdg-json.h>
#include <load/rdg-deferral.h>
#include <math.h>
#include <model/rdg-traits.h>
#include <plugin/rdg-module.h>

#include "trace.h"

static const char *plugin_folder;

static RdgMatch
probe (RdgImporter *importer, RdgInput *input)
{
  gsize length = 0;
  const char *head = rdg_input_get_head (input, &length);
  gboolean is_certain = FALSE;

  if (!framing_looks_right (head, length, &is_certain))
    return RDG_MATCH_NO;
  return is_certain ? RDG_MATCH_CERTAIN : RDG_MATCH_MAYBE;
}

/* The event of a launch that was replayed spans all its passes. */
static void
prefer_measured_durations (Trace *trace)
{
  RdgProfile *profile = trace->profile;

  for (guint m = 0; m < rdg_profile_get_n_metrics (profile); m++) {
    RdgMetric *metric = rdg_profile_get_metric (profile, m);
    const double *durations = writers_list (trace, "durations", rdg_metric_get_id (metric))
                                  ? rdg_metric_edit_numbers (metric)
                                  : NULL;

    for (guint i = 0; durations && i < rdg_profile_get_n_launches (profile); i++)
      if (isfinite (durations[i]))
        rdg_profile_set_launch_duration (profile, i, durations[i]);
    trace->is_serialised |= durations != NULL;
  }
}

/* rocprofv3 writes PREFIX_results.pftrace beside its other files, and moves launches that overlap. */
static void
note_rocprof (Trace *trace, RdgInput *input)
{
  g_autofree char *file = g_path_get_basename (rdg_input_get_name (input));
  char *kind = g_strrstr (file, "_results.pftrace");

  rdg_profile_add_fact (trace->profile, "writer", _ ("Written by"), "rocprofv3");
  rdg_profile_add_trait (trace->profile, RDG_TRAIT_ADJUSTED, "times");
  if (kind &&
      g_strv_contains ((const char *[]) { "", ".gz", ".zst", NULL }, kind + strlen ("_results.pftrace"))) {
    kind[1] = '\0';
    rdg_load_name_capture (trace->load, file);
  }
}

static gboolean
load (RdgImporter *importer, RdgInput *input, RdgLoad *loading, GError **error)
{
  g_autofree char *writers = g_build_filename (plugin_folder, "writers.json", NULL);
  g_auto (Trace) trace;

  trace_init (&trace, rdg_load_add_profile (loading, NULL), input,
              rdg_load_defers_calls (loading, rdg_input_get_size (input)) ? WANTED_ALL_BUT_CALLS
                                                                          : WANTED_ALL);
  trace.load = loading;
  trace.writers = rdg_json_load (writers, error);
  rdg_profile_add_trait (trace.profile, "format", "perfetto");
  rdg_profile_add_fact (trace.profile, "format", _ ("Format"), _ ("Perfetto trace"));
  if (!trace.writers || !framing_read (&trace, input, error))
    return FALSE;
  if (trace.is_from_rocprof)
    note_rocprof (&trace, input);

  launches_finish (&trace);
  dispatches_finish (&trace);
  if (!counters_attach (&trace, error))
    return FALSE;
  prefer_measured_durations (&trace);
  if (!calls_catch_up (&trace, input, error))
    return FALSE;
  tracks_finish (&trace);
  g_free (rdg_profile_sort_by_start (trace.profile));
  return TRUE;
}

RDG_MODULE (module)
{
  plugin_folder = g_intern_string (peas_object_module_get_path (module));
  rdg_module_add_importer (module, probe, load);
}
