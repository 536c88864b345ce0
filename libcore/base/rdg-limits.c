#include "base/rdg-limits.h"

#include <glib/gi18n-lib.h>

#include "base/rdg-error.h"

gboolean
rdg_check_launch_count (guint64 n_launches, GError **error)
{
  return n_launches <= RDG_MAX_LAUNCHES ||
         rdg_fail (error, RDG_ERROR_LIMIT, _ ("it passes the limit of %'u %s"), RDG_MAX_LAUNCHES,
                   _ ("launches"));
}

gboolean
rdg_check_value_count (guint64 n_values, guint64 input_bytes, GError **error)
{
  return n_values <= RDG_FREE_VALUES || n_values / RDG_MAX_VALUES_PER_BYTE <= input_bytes ||
         rdg_fail (error, RDG_ERROR_LIMIT, _ ("it passes the limit of %'u %s"), RDG_MAX_VALUES_PER_BYTE,
                   _ ("values (launches times metrics) for each byte of the file"));
}
