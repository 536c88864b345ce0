/* Opens a folder with a report or trace for each rank: as one profile of them all, and as a profile for each.
 */

#include <base/rdg-error.h>
#include <base/rdg-parallel.h>
#include <glib/gi18n-lib.h>
#include <model/rdg-profile-build.h>
#include <plugin/rdg-module.h>
#include <stdatomic.h>

#include "ranks-command.h"

#define MAX_FILES 10000
#define DIGITS "0123456789"

typedef struct {
  char *path;
  char *name;
  char *sort_key;
  GPtrArray *profiles; /* empty if it is no profile; NULL if it failed */
  GError *error;
} Member;

typedef struct {
  RdgLoad *load;
  GArray *members;
  atomic_uint n_done;
} Folder;

static void
member_clear (gpointer data)
{
  Member *self = data;

  g_free (self->path);
  g_free (self->name);
  g_free (self->sort_key);
  g_clear_pointer (&self->profiles, g_ptr_array_unref);
  g_clear_error (&self->error);
}

/* Any other importer that takes the folder knows more about it, and is asked first. */
static RdgMatch
probe (RdgImporter *importer, RdgInput *input)
{
  return rdg_input_is_folder (input) ? RDG_MATCH_MAYBE : RDG_MATCH_NO;
}

/* Pads each run of digits, so that rank2 comes before rank10 in every locale. */
static char *
dup_sort_key (const char *name)
{
  GString *key = g_string_new (NULL);

  while (*name) {
    int digits = (int) strspn (name, DIGITS);

    g_string_append_printf (key, "%*.*s", digits ? 20 : 1, MAX (digits, 1), name);
    name += MAX (digits, 1);
  }
  return g_string_free (key, FALSE);
}

static int
compare_members (gconstpointer first, gconstpointer second)
{
  return strcmp (((const Member *) first)->sort_key, ((const Member *) second)->sort_key);
}

static gboolean
list_members (const char *folder, GArray *members, GError **error)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, error);

  for (const char *name; entries && (name = g_dir_read_name (entries));) {
    g_autofree char *path = g_build_filename (folder, name, NULL);

    if (*name == '.' || !g_file_test (path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
      continue;
    if (members->len == MAX_FILES)
      return rdg_fail (error, RDG_ERROR_LIMIT, _ ("the folder holds more than the limit of %'u files"),
                       MAX_FILES);

    Member member = { g_steal_pointer (&path), g_filename_display_name (name), dup_sort_key (name) };
    g_array_append_val (members, member);
  }
  g_array_sort (members, compare_members);
  return entries != NULL;
}

static gboolean
load_member (guint item, guint worker, gpointer data, GError **error)
{
  Folder *folder = data;
  Member *member = &g_array_index (folder->members, Member, item);

  member->profiles = rdg_load_run_member (folder->load, member->path, &member->error);
  return rdg_load_report_progress (folder->load, (double) ++folder->n_done / folder->members->len, error);
}

/* Whether it is a report in a format that we only name, and its export lies beside it. */
static gboolean
is_exported (const GArray *members, const Member *member)
{
  const char *dot = strrchr (member->name, '.');

  for (guint i = 0;
       dot && g_error_matches (member->error, RDG_ERROR, RDG_ERROR_UNKNOWN_FORMAT) && i < members->len; i++) {
    const Member *other = &g_array_index (members, Member, i);

    if (other->profiles && other->profiles->len > 0 &&
        strncmp (other->name, member->name, dot + 1 - member->name) == 0)
      return TRUE;
  }
  return FALSE;
}

static gboolean
differ_only_in_numbers (const char *a, const char *b)
{
  for (; *a && (*a == *b || (g_ascii_isdigit (*a) && g_ascii_isdigit (*b))); a++, b++) {
    if (g_ascii_isdigit (*a)) {
      a += strspn (a, DIGITS) - 1;
      b += strspn (b, DIGITS) - 1;
    }
  }
  return *a == *b;
}

/* Logs and the like are passed over in silence, but not what a rank that crashed left of its file. */
static void
add_warnings (RdgProfile *whole, const GArray *members, const char *first_file)
{
  for (guint i = 0; i < members->len; i++) {
    const Member *member = &g_array_index (members, Member, i);

    if (member->error && !is_exported (members, member))
      rdg_profile_warn (whole, _ ("%s is left out: %s"), member->name, member->error->message);
    else if (member->profiles && member->profiles->len == 0 &&
             differ_only_in_numbers (member->name, first_file))
      rdg_profile_warn (whole, _ ("%s is left out: %s"), member->name, _ ("it is empty, or not a profile"));
  }
}

static gboolean
pass_on_first_error (const GArray *members, GError **error)
{
  for (guint i = 0; i < members->len; i++) {
    const Member *member = &g_array_index (members, Member, i);

    if (member->error) {
      g_propagate_prefixed_error (error, g_error_copy (member->error), "%s: ", member->name);
      break;
    }
  }
  return FALSE;
}

static gboolean
load (RdgImporter *importer, RdgInput *input, RdgLoad *loading, GError **error)
{
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (Member));
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  g_autoptr (GPtrArray) files = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  Folder folder = { loading, members };

  g_array_set_clear_func (members, member_clear);
  if (!list_members (rdg_input_get_path (input), members, error) ||
      !rdg_parallel_for (members->len, load_member, &folder, error))
    return FALSE;

  /* A member's further profiles may be parts of its first, so only that joins the whole. */
  for (guint i = 0; i < members->len; i++) {
    const Member *member = &g_array_index (members, Member, i);

    if (member->profiles && member->profiles->len > 0) {
      g_ptr_array_add (parts, member->profiles->pdata[0]);
      g_ptr_array_add (files, member->name);
    }
  }
  if (parts->len == 0)
    return pass_on_first_error (members, error);

  RdgProfile *whole = rdg_load_add_profile (loading, NULL);
  rdg_profile_merge (whole, parts, (const char *const *) files->pdata);
  add_warnings (whole, members, files->pdata[0]);
  for (guint i = 0; i < members->len; i++) {
    GPtrArray *profiles = g_array_index (members, Member, i).profiles;

    for (guint p = 0; profiles && p < profiles->len; p++)
      rdg_load_add_member_profile (loading, profiles->pdata[p]);
  }
  return TRUE;
}

RDG_MODULE (module)
{
  rdg_module_add_importer (module, probe, load);
  rdg_module_add_command (module, ranks_command_run);
}
