#include "base/rdg-error.h"

GQuark
rdg_error_quark (void)
{
  return g_quark_from_static_string ("rdg-error");
}
