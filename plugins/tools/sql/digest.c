/* The digest, by which a history reads an export without loading it. */

#include <base/rdg-thread.h>
#include <command/rdg-invocation-private.h>
#include <history/rdg-digest.h>
#include <math.h>
#include <model/rdg-profile-build-private.h>

#include "contents.h"

static void
write_item (Export *self, const RdgDigestItem *item, guint kernel)
{
  for (RdgDigestFigure figure = 0; figure < RDG_N_DIGEST_FIGURES; figure++)
    if (!isnan (item->figures[figure]))
      WRITER_INSERT (self->writer, "digest", optional_index (kernel),
                     rdg_value_text (rdg_digest_figure_get_id (figure)), raw_number (item->figures[figure]));
  for (guint i = 0; i < item->findings->len; i++) {
    const RdgDigestFinding *finding = &g_array_index (item->findings, RdgDigestFinding, i);

    WRITER_INSERT (self->writer, "digest_findings", optional_index (kernel), rdg_value_text (finding->id),
                   rdg_value_text (finding->kind), rdg_value_text (finding->label),
                   rdg_value_text (finding->metric), raw_number (finding->gain),
                   rdg_value_integer (finding->is_minor));
  }
}

static void
write_sizes (Export *self, RdgProfile *times)
{
  RdgMetric *grids = rdg_profile_find_metric (times, "grid_blocks");
  RdgMetric *blocks = rdg_profile_find_metric (times, "block_size");

  for (guint i = 0; grids && i < rdg_profile_get_n_launches (times); i++) {
    double grid = rdg_metric_get_own_number (grids, i);
    double block = rdg_metric_get_own_number (blocks, i);

    if (!isnan (grid) || !isnan (block))
      WRITER_INSERT (self->writer, "digest_sizes", rdg_value_integer (i), raw_number (grid),
                     raw_number (block));
  }
}

static gpointer
make_digest (gpointer export)
{
  const Export *self = export;

  return rdg_digest_new_for_subject (rdg_invocation_get_registry (self->invocation), self->subject);
}

void
start_digest (Export *self)
{
  self->digesting = rdg_thread_start ("rdg-digest", make_digest, self);
}

static void
write_digest (Export *self)
{
  g_autoptr (RdgDigest) digest = self->digesting ? g_thread_join (self->digesting) : make_digest (self);

  for (RdgDigestText text = 0; text < RDG_N_DIGEST_TEXTS; text++)
    if (digest->texts[text] && text != RDG_DIGEST_FILTER && text != RDG_DIGEST_EXCERPT)
      WRITER_INSERT (self->writer, "digest", optional_index (RDG_NO_INDEX),
                     rdg_value_text (rdg_digest_text_get_id (text)), rdg_value_text (digest->texts[text]));
  write_item (self, &digest->whole, RDG_NO_INDEX);
  for (guint i = 0; i < digest->kernels->len; i++)
    write_item (self, &g_array_index (digest->kernels, RdgDigestItem, i), i);
  write_sizes (self, digest->times);
}

const Content digest_content = {
  2,
  "CREATE TABLE digest (kernel_id INTEGER, key TEXT, value);\n"
  "CREATE TABLE digest_findings (kernel_id INTEGER, finding TEXT, kind TEXT, label TEXT, metric TEXT,\n"
  "  gain_pct REAL, is_minor INTEGER);\n"
  "CREATE TABLE digest_sizes (launch INTEGER PRIMARY KEY, grid_blocks INTEGER, block_size INTEGER);\n",
  write_digest,
};

static void
read_notes (RdgDigest *digest, RdgDatabase *database)
{
  g_autoptr (RdgQuery) fact =
      rdg_database_query (database, "SELECT key, value FROM facts WHERE key NOT NULL");
  g_autoptr (RdgQuery) trait = rdg_database_query (
      database, "SELECT key, value FROM traits WHERE key IN ('launches', 'filter', 'kernels', 'choice')");

  while (rdg_query_next (fact)) {
    const char *key = rdg_query_get_text (fact, 0);

    if (g_str_equal (key, "date") || g_str_has_prefix (key, RDG_LABEL_PREFIX))
      rdg_profile_add_fact (digest->times, key, key, rdg_query_get_text (fact, 1));
  }

  /* The digest's own profile has no metrics to apply a filter to. */
  g_autoptr (RdgProfile) excerpt = NULL;
  while (rdg_query_next (trait)) {
    gboolean is_filter = !g_str_equal (rdg_query_get_text (trait, 0), "launches");

    if (is_filter && !excerpt)
      excerpt = rdg_profile_new ("");
    rdg_profile_add_trait (is_filter ? excerpt : digest->times, rdg_query_get_text (trait, 0),
                           rdg_query_get_text (trait, 1));
  }
  if (excerpt)
    rdg_digest_set_filter (digest, excerpt);
}

static gboolean
read_launches (RdgDigest *digest, RdgDatabase *database)
{
  g_autoptr (RdgQuery) kernel = rdg_database_query (
      database, "SELECT kernel_id, coalesce (kernel, ''), coalesce (short_name, '') FROM kernels");
  g_autoptr (RdgQuery) launch =
      rdg_database_query (database, "SELECT kernel_id, duration_ns, count FROM launch_records");
  g_autoptr (RdgQuery) size = rdg_database_query (database, "SELECT * FROM digest_sizes");
  guint n_launches = 0;

  while (rdg_query_next (kernel)) {
    rdg_digest_add_kernel (digest, rdg_query_get_text (kernel, 1), rdg_query_get_text (kernel, 2));
    if (rdg_query_get_integer (kernel, 0, -1) + 1 != digest->kernels->len)
      return FALSE;
  }
  while (rdg_query_next (launch)) {
    guint64 index = rdg_query_get_integer (launch, 0, -1);
    gint64 count = rdg_query_get_integer (launch, 2, 1);

    if (index >= digest->kernels->len || count < 1 || count > G_MAXUINT || n_launches == RDG_MAX_LAUNCHES)
      return FALSE;
    rdg_profile_add_launch (digest->times, index, RDG_NO_TIME, rdg_query_get_number (launch, 1));
    rdg_profile_set_launch_count (digest->times, n_launches++, count);
  }
  while (rdg_query_next (size)) {
    guint64 index = rdg_query_get_integer (size, 0, -1);

    if (index >= n_launches)
      return FALSE;
    rdg_digest_set_size (digest, index, rdg_query_get_number (size, 1), rdg_query_get_number (size, 2));
  }
  return n_launches > 0;
}

static RdgDigestItem *
find_item (RdgDigest *digest, RdgQuery *row)
{
  gint64 kernel = rdg_query_get_integer (row, 0, -1);

  if (kernel < 0)
    return &digest->whole;
  return kernel < digest->kernels->len ? &g_array_index (digest->kernels, RdgDigestItem, kernel) : NULL;
}

static void
read_items (RdgDigest *digest, RdgDatabase *database)
{
  g_autoptr (RdgQuery) row =
      rdg_database_query (database, "SELECT kernel_id, key, value FROM digest WHERE key NOT NULL");
  g_autoptr (RdgQuery) finding = rdg_database_query (
      database, "SELECT kernel_id, finding, kind, label, metric, gain_pct, is_minor FROM digest_findings "
                "WHERE finding NOT NULL AND kind NOT NULL AND label NOT NULL");

  while (rdg_query_next (row)) {
    const char *key = rdg_query_get_text (row, 1);
    RdgDigestItem *item = find_item (digest, row);

    for (RdgDigestFigure figure = 0; item && figure < RDG_N_DIGEST_FIGURES; figure++)
      if (g_str_equal (key, rdg_digest_figure_get_id (figure)))
        item->figures[figure] = rdg_value_number (rdg_query_get_number (row, 2), NULL).number;
    for (RdgDigestText text = 0; item == &digest->whole && text < RDG_N_DIGEST_TEXTS; text++)
      if (g_str_equal (key, rdg_digest_text_get_id (text)))
        rdg_digest_set_text (digest, text, rdg_query_get_text (row, 2));
  }
  while (rdg_query_next (finding))
    if (find_item (digest, finding))
      rdg_digest_add_finding (
          digest, find_item (digest, finding),
          &(RdgDigestFinding) { rdg_query_get_text (finding, 1), rdg_query_get_text (finding, 2),
                                rdg_query_get_text (finding, 3), rdg_query_get_text (finding, 4),
                                rdg_query_get_number (finding, 5),
                                rdg_query_get_integer (finding, 6, 0) != 0 });
}

gboolean
probe_digest (RdgDigester *digester, RdgInput *input)
{
  return export_read_version (input) > 0;
}

RdgDigest *
read_digest (RdgDigester *digester, RdgInput *input)
{
  g_autoptr (RdgDatabase) database =
      export_read_version (input) <= EXPORT_VERSION && !rdg_input_get_damage (input)
          ? rdg_database_open (input, NULL, NULL)
          : NULL;
  g_autoptr (RdgDigest) digest = rdg_digest_new ();

  if (!database || rdg_database_get_damage (database) || !read_launches (digest, database))
    return NULL;
  read_notes (digest, database);
  read_items (digest, database);
  return rdg_database_check (database, NULL) && rdg_digest_seal (digest) ? g_steal_pointer (&digest) : NULL;
}
