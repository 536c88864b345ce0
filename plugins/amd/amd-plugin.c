#include <io/rdg-database.h>
#include <plugin/rdg-module.h>

#include "dispatch-file.h"
#include "formats.h"
#include "memory-layout.h"

/* The profiler writes workloads/NAME/MODEL, and people open the folder above that too. */
#define SEARCH_DEPTH 3
/* Keeps the search short in a folder that has nothing to do with profiles. */
#define MAX_SEARCHED_FOLDERS 2000

static const char *const analysis_tables[] = { "compute_workload", NULL };
static const char *const rocpd_tables[] = { "rocpd_kernel_dispatch", NULL };

typedef struct {
  const char *root;
  GPtrArray *workloads; /* paths within @root */
  GPtrArray *traces;
  guint n_folders;
} Search;

static gboolean
is_trace_name (const char *name)
{
  return g_str_has_suffix (name, "kernel_trace.csv") || g_str_has_suffix (name, "counter_collection.csv") ||
         g_str_has_suffix (name, "_results.db");
}

static void
search_folder (Search *self, const char *within, guint depth)
{
  g_autofree char *folder = g_build_filename (self->root, within, NULL);

  if (is_workload (folder)) {
    g_ptr_array_add (self->workloads, g_strdup (within));
    return;
  }

  g_autoptr (GPtrArray) names = list_folder (folder);
  for (guint i = 0; i < names->len && self->n_folders < MAX_SEARCHED_FOLDERS; i++) {
    g_autofree char *inner = g_build_filename (within, names->pdata[i], NULL);
    g_autofree char *path = g_build_filename (self->root, inner, NULL);

    if (is_trace_name (names->pdata[i])) {
      g_ptr_array_add (self->traces, g_steal_pointer (&inner));
    } else if (depth < SEARCH_DEPTH && g_file_test (path, G_FILE_TEST_IS_DIR)) {
      self->n_folders++;
      search_folder (self, inner, depth + 1);
    }
  }
}

/* Returns the workloads in @folder or, if there are none, rocprofv3's files. */
static GPtrArray *
find_profiles (const char *folder)
{
  g_autoptr (GPtrArray) workloads = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) traces = g_ptr_array_new_with_free_func (g_free);

  search_folder (&(Search){ folder, workloads, traces }, "", 0);
  return g_ptr_array_ref (workloads->len ? workloads : traces);
}

/* Returns the workload that @input is or belongs to, or NULL. */
static char *
dup_workload_folder (RdgInput *input)
{
  const char *path = rdg_input_get_path (input);
  g_autofree char *name = path ? g_path_get_basename (path) : NULL;
  g_autofree char *folder = rdg_input_is_folder (input)       ? g_strdup (path)
                            : name && is_workload_file (name) ? g_path_get_dirname (path)
                                                              : NULL;

  return folder && is_workload (folder) ? g_steal_pointer (&folder) : NULL;
}

/* A workload's folder is often named only after its GPU. */
static char *
dup_workload_name (const char *folder)
{
  g_autofree char *parent = g_path_get_dirname (folder);
  g_autofree char *outer = g_filename_display_basename (parent);
  g_autofree char *name = g_filename_display_basename (folder);

  if (g_regex_match_simple ("^(MI[0-9]+[A-Z]?(_A[0-9])?|mi[0-9]+|RDNA\\w+|[0-9]+)$", name, 0, 0))
    return g_strconcat (outer, "/", name, NULL);
  return g_steal_pointer (&name);
}

static gboolean
load_file (RdgLoad *load, RdgInput *input, const char *name, GError **error)
{
  if (rdg_database_probe (input, analysis_tables))
    return load_analysis (load, input, error);
  if (rdg_database_probe (input, NULL))
    return load_rocpd (load, input, name, error);
  return load_trace (load, input, name, error);
}

static gboolean
load_found (RdgLoad *load, const char *root, const char *within, GError **error)
{
  g_autofree char *path = g_build_filename (root, within, NULL);
  g_autofree char *name = g_filename_display_name (within);
  g_autoptr (RdgInput) input = NULL;

  if (!is_workload (path) && !(input = rdg_load_open_file (load, path, error)))
    return FALSE;
  if (input ? load_file (load, input, name, error) : load_workload (load, path, name, error))
    return TRUE;
  g_prefix_error (error, "%s: ", name);
  return FALSE;
}

/* One that cannot be read costs only itself. */
static gboolean
load_all (RdgLoad *load, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) found = find_profiles (folder);
  guint n_failures = 0;

  for (guint i = 0; i < found->len; i++) {
    guint n_before = rdg_load_get_n_profiles (load);
    g_autoptr (GError) failure = NULL;

    if (load_found (load, folder, found->pdata[i], &failure))
      continue;
    if (++n_failures == found->len || g_error_matches (failure, RDG_ERROR, RDG_ERROR_USAGE) ||
        g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
    rdg_load_drop_profiles (load, n_before, failure->message);
  }
  return TRUE;
}

static RdgMatch
probe (RdgImporter *self, RdgInput *input)
{
  g_autofree char *workload = dup_workload_folder (input);

  if (workload)
    return RDG_MATCH_CERTAIN;
  if (rdg_input_is_folder (input)) {
    g_autoptr (GPtrArray) found = find_profiles (rdg_input_get_path (input));

    return found->len ? RDG_MATCH_MAYBE : RDG_MATCH_NO;
  }
  if (rdg_database_probe (input, NULL))
    return rdg_database_probe (input, (const char *[]){ analysis_tables[0], rocpd_tables[0], NULL })
               ? RDG_MATCH_CERTAIN
               : RDG_MATCH_NO;
  return dispatch_file_probe (input) ? RDG_MATCH_CERTAIN : RDG_MATCH_NO;
}

static gboolean
load (RdgImporter *self, RdgInput *input, RdgLoad *load, GError **error)
{
  g_autofree char *workload = dup_workload_folder (input);
  g_autofree char *name = workload ? dup_workload_name (workload) : NULL;

  if (workload)
    return load_workload (load, workload, name, error);
  if (rdg_input_is_folder (input))
    return load_all (load, rdg_input_get_path (input), error);
  return load_file (load, input, NULL, error);
}

RDG_MODULE (module)
{
  rdg_module_add_importer (module, probe, load);
  rdg_module_add_translator (module, translate_memory_layout);
}
