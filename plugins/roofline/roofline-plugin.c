#include <glib/gi18n-lib.h>

#include "chart/roofline-chart.h"
#include "commands.h"

static RdgTable *
run (RdgCommand *command, RdgInvocation *invocation, GError **error)
{
  RdgSubject *subject = rdg_invocation_load (invocation, 0, error);

  if (!subject)
    return NULL;
  if (g_str_equal (rdg_invocation_get_command (invocation), "ceilings"))
    return list_ceilings (invocation, subject, error);
  return list_points (invocation, subject, error);
}

static RdgFinding *
flag_point (const Quantity *roof, const Gauge *gauge, const Point *point)
{
  RdgFinding *finding =
      rdg_finding_new ("above-roof", RDG_FINDING_SUSPECT, _ ("Above its roof on the roofline"));
  RdgValue reached = rdg_value_number (100 * point->reached, "%");
  RdgValue peak = rdg_value_number (gauge->peak, quantity_get_unit (roof));
  g_autofree char *summary = g_strdup_printf (_ ("It reaches {0} of the %s peak of {1}, which is %s."),
                                              roof->label, peak_source_describe (gauge->source));

  rdg_finding_set_label (finding, _ ("above the roof"));
  rdg_finding_add_evidence (finding, _ ("Share of the roof reached"), NULL, &reached);
  rdg_finding_add_evidence (finding, _ ("Peak"), NULL, &peak);
  rdg_finding_add_summary (finding, summary);
  rdg_finding_add_advice (finding,
                          _ ("Either the peak is too low for this {device}, or the counters overstate the "
                             "work. If you know the true peak, enter it in the roofline."));
  return finding;
}

static GPtrArray *
analyze (RdgAnalyzer *analyzer, RdgSubject *subject)
{
  g_autoptr (Reader) reader = reader_new (subject);
  Reading reading;

  reader_read_all (reader, &reading);

  Point highest = reader_find_highest (reader, &reading);
  if (highest.roof == RDG_NO_INDEX ||
      highest.reached <=
          (reading.gauges[highest.roof].source == SOURCE_MEASURED ? FAR_ABOVE_ROOF : ABOVE_ROOF))
    return NULL;

  GPtrArray *findings = g_ptr_array_new_with_free_func (g_object_unref);
  g_ptr_array_add (findings, flag_point (&reader->scheme->quantities[highest.roof],
                                         &reading.gauges[highest.roof], &highest));
  return findings;
}

RDG_MODULE (module)
{
  rdg_module_add_command (module, run);
  rdg_module_add_analyzer (module, analyze);
  peas_object_module_register_extension_type (module, RDG_TYPE_CHART, ROOFLINE_TYPE_CHART);
}
