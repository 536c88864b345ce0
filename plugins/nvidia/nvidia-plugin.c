#include <plugin/rdg-module.h>

#include "report/report.h"

static RdgMatch
probe (RdgImporter *importer, RdgInput *input)
{
  return report_recognise (input) ? RDG_MATCH_CERTAIN : RDG_MATCH_NO;
}

static gboolean
load (RdgImporter *importer, RdgInput *input, RdgLoad *load, GError **error)
{
  return report_load (input, load, error);
}

RDG_MODULE (module)
{
  rdg_module_add_importer (module, probe, load);
}
