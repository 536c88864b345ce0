/* Reads the profiles of Kite, an imaginary accelerator: the line "KITE 1", a line that names the columns, and
 * a line for each launch with its kernel, nanoseconds and counters. What the counters mean is in pack.json.
 */

#include <math.h>
#include <plugin/rdg-module.h>
#include <ridgeline.h>

#define MAGIC "KITE 1\n"
#define LARGEST_FILE (64 << 20)

static RdgMatch
probe (RdgImporter *importer, RdgInput *input)
{
  return g_str_has_prefix (rdg_input_get_head (input, NULL), MAGIC) ? RDG_MATCH_CERTAIN : RDG_MATCH_NO;
}

/* What is not a number is missing, and never 0. */
static double
parse_number (const char *text)
{
  char *end = NULL;
  double number = g_ascii_strtod (text, &end);

  return end != text && *end == '\0' ? number : NAN;
}

static void
add_launch (RdgProfile *profile, GStrv columns, GStrv fields)
{
  guint kernel = rdg_profile_add_kernel (profile, fields[0], -1);
  guint launch = rdg_profile_add_launch (profile, kernel, RDG_NO_TIME, parse_number (fields[1]));

  for (guint i = 2; columns[i]; i++)
    rdg_metric_set_number (rdg_profile_add_metric (profile, columns[i], NULL), launch,
                           parse_number (fields[i]));
}

static gboolean
load (RdgImporter *importer, RdgInput *input, RdgLoad *load, GError **error)
{
  g_autoptr (GBytes) content = rdg_input_read_all (input, LARGEST_FILE, error);

  if (!content)
    return FALSE;

  g_auto (GStrv) lines = g_strsplit (g_bytes_get_data (content, NULL), "\n", -1);
  guint n_lines = g_strv_length (lines);
  g_auto (GStrv) columns = g_strsplit (n_lines > 1 ? lines[1] : "", " ", -1);
  RdgProfile *profile = rdg_load_add_profile (load, NULL);

  if (g_strv_length (columns) < 2)
    return rdg_fail (error, RDG_ERROR_DAMAGED, "line 2: expected the names of the columns");
  rdg_profile_add_device (profile, 0, "Kite K1", "kite", "k1");
  for (guint i = 2; i < n_lines; i++) {
    g_auto (GStrv) fields = g_strsplit (lines[i], " ", -1);

    if (g_strv_length (fields) == g_strv_length (columns))
      add_launch (profile, columns, fields);
    else if (*lines[i])
      return rdg_fail (error, RDG_ERROR_DAMAGED, "line %u: expected %u fields", i + 1,
                       g_strv_length (columns));
    if (!rdg_load_report_progress (load, (double) i / n_lines, error))
      return FALSE;
  }
  return TRUE;
}

RDG_MODULE (module)
{
  rdg_module_add_importer (module, probe, load);
}
