#include <plugin/rdg-module.h>

#include "metrics-table.h"

static RdgTable *
run (RdgCommand *command, RdgInvocation *invocation, GError **error)
{
  RdgSubject *subject = rdg_invocation_load (invocation, 0, error);

  return subject ? list_metrics (invocation, subject, error) : NULL;
}

RDG_MODULE (module)
{
  rdg_module_add_command (module, run);
}
