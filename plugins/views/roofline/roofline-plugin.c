#include "analyzer.h"
#include "calculator.h"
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

RDG_MODULE (module)
{
  rdg_module_add_command (module, run);
  rdg_module_add_analyzer (module, judge_by_roofs);
  rdg_module_add_calculator (module, calculate, calculate_each);
}
