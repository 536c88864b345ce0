#include "model/rdg-value.h"

static RdgValue *
copy_value (const RdgValue *value)
{
  return g_memdup2 (value, sizeof *value);
}

G_DEFINE_BOXED_TYPE (RdgValue, rdg_value, copy_value, g_free)
