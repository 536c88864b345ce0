/* Paths are taken from where this library lies, so a build tree runs as it is and a prefix can move. */

#include "base/rdg-paths.h"

#include <dlfcn.h>
#include <libintl.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
  char *plugins;
  char *data;
  char *locale;
  char *typelibs;
  gboolean in_build_tree;
} Paths;

static gpointer
find_paths (gpointer unused)
{
  static Paths paths;
  Dl_info library = { .dli_fname = "." };

  dladdr (&paths, &library);
  /* The loader may have come through a link, such as /lib for /usr/lib, beside which there is no data. */
  g_autofree char *file = realpath (library.dli_fname, NULL);
  g_autofree char *folder = g_path_get_dirname (file ? file : library.dli_fname);
  g_autofree char *marker = g_build_filename (folder, "uninstalled", NULL);
  gboolean in_build_tree = g_file_test (marker, G_FILE_TEST_EXISTS);

  paths.in_build_tree = in_build_tree;
  paths.plugins = g_canonicalize_filename (in_build_tree ? "../plugins" : "ridgeline/plugins", folder);
  paths.data = g_canonicalize_filename (in_build_tree ? "../data" : LIBDIR_TO_DATADIR "/ridgeline", folder);
  paths.locale = g_canonicalize_filename (in_build_tree ? "../po" : LIBDIR_TO_DATADIR "/locale", folder);
  paths.typelibs = g_canonicalize_filename (in_build_tree ? "." : "girepository-1.0", folder);
  return &paths;
}

static const Paths *
get_paths (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, find_paths, NULL);
}

/* Plugins in other languages must find the typelibs of this very copy, whichever loader runs them. */
static void
offer_typelibs (void)
{
  const char *others = g_getenv ("GI_TYPELIB_PATH");
  g_autofree char *path = g_strjoin (":", get_paths ()->typelibs, others && *others ? others : NULL, NULL);

  g_setenv ("GI_TYPELIB_PATH", path, TRUE);
}

void
rdg_init (void)
{
  offer_typelibs ();
  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, get_paths ()->locale);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

gboolean
rdg_is_in_build_tree (void)
{
  return get_paths ()->in_build_tree;
}

const char *
rdg_get_plugin_dir (void)
{
  return get_paths ()->plugins;
}

const char *
rdg_get_data_dir (void)
{
  return get_paths ()->data;
}

char *
rdg_dup_user_dir (const char *name)
{
  return g_build_filename (g_get_user_data_dir (), "ridgeline", name, NULL);
}

gboolean
rdg_is_same_file (const char *a, const char *b)
{
  struct stat first;
  struct stat second;

  return a && stat (a, &first) == 0 && stat (b, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strverscmp (*(char *const *) a, *(char *const *) b);
}

GPtrArray *
rdg_list_folder (const char *folder, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, error);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  for (const char *name; dir && (name = g_dir_read_name (dir));)
    if (*name != '.')
      g_ptr_array_add (names, g_strdup (name));
  g_ptr_array_sort (names, compare_names);
  return names;
}
