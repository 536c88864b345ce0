/* The files that the user joined to an open one. They are read again with it, and it with them. */

#include "file-watch.h"
#include "opener-private.h"

typedef struct {
  AppOpener *opener;
  char *path;
  GPtrArray *lenders; /* their paths */
  GPtrArray *watches;
} Join;

static void
join_free (gpointer data)
{
  Join *self = data;

  g_ptr_array_unref (self->watches);
  g_ptr_array_unref (self->lenders);
  g_free (self->path);
  g_free (self);
}

GHashTable *
opener_joins_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, NULL, join_free);
}

GStrv
opener_dup_lenders (AppOpener *self, const Request *request)
{
  const Join *join = g_hash_table_lookup (self->joins, request->path);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (guint i = 0; join && request->mode != OPEN_AS_CURRENT && i < join->lenders->len; i++)
    if (g_strcmp0 (join->lenders->pdata[i], request->lender) != 0)
      g_strv_builder_add (paths, join->lenders->pdata[i]);
  if (request->lender)
    g_strv_builder_add (paths, request->lender);
  return g_strv_builder_end (paths);
}

static void
on_lender_rewritten (const char *path, gpointer data)
{
  app_opener_open (((Join *) data)->opener, ((Join *) data)->path, OPEN_AGAIN);
}

void
opener_note_lenders (AppOpener *self, const char *path, GStrv lenders)
{
  g_hash_table_remove (self->joins, path);
  if (!*lenders)
    return;

  Join *join = g_new (Join, 1);
  *join = (Join) { self, g_strdup (path), g_ptr_array_new_with_free_func (g_free),
                   g_ptr_array_new_with_free_func ((GDestroyNotify) file_watch_free) };
  for (; *lenders; lenders++) {
    g_ptr_array_add (join->lenders, g_strdup (*lenders));
    g_ptr_array_add (join->watches, file_watch_new (*lenders, on_lender_rewritten, join));
  }
  g_hash_table_insert (self->joins, join->path, join);
}
