#include "io/shelf.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <zstd.h>

#include "io/input-private.h"

/* A read of a few bytes unpacks a whole block, and smaller ones would pack much worse. */
#define BLOCK_SIZE (64U << 10)
#define PACKING_LEVEL 1
/* A reader may go over one launch several times, and that may take megabytes. */
#define N_RECENT_BLOCKS 64

struct _Shelf {
  GMutex lock;
  int fd; /* negative until it is needed */
  guint64 end;
};

/* One that is as long as its content is not packed. */
typedef struct {
  guint64 offset;
  guint32 length;
} Block;

struct _Shelved {
  Shelf *shelf;
  guint id; /* unlike its address, never that of an earlier one */
  guint64 size;
  Block blocks[];
};

typedef struct {
  guint id;
  guint64 index;
} BlockName;

/* The blocks that a thread has unpacked last. */
typedef struct {
  ZSTD_DCtx *zstd;
  BlockName names[N_RECENT_BLOCKS];
  char packed[BLOCK_SIZE];
  char plain[N_RECENT_BLOCKS][BLOCK_SIZE];
} Recent;

static void
recent_free (gpointer data)
{
  ZSTD_freeDCtx (((Recent *) data)->zstd);
  g_free (data);
}

static GPrivate recent_blocks = G_PRIVATE_INIT (recent_free);

Shelf *
shelf_new (void)
{
  Shelf *self = g_new0 (Shelf, 1);

  g_mutex_init (&self->lock);
  self->fd = -1;
  return self;
}

void
shelf_free (Shelf *self)
{
  if (self->fd >= 0)
    close (self->fd);
  g_mutex_clear (&self->lock);
  g_free (self);
}

static gboolean
leave_empty (int fd, gpointer data, GError **error)
{
  return TRUE;
}

static gboolean
reserve (Shelf *self, Block *block, GError **error)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);

  if (self->fd < 0)
    self->fd = scratch_file_new (leave_empty, NULL, error);
  block->offset = self->end;
  self->end += block->length;
  return self->fd >= 0;
}

static gboolean
write_block (Shelf *self, Block *block, const char *bytes, GError **error)
{
  return reserve (self, block, error) &&
         (write_all_at (self->fd, bytes, block->length, block->offset) || fail_with_errno (error));
}

static gsize
get_plain_length (const Shelved *self, guint64 block)
{
  return MIN (BLOCK_SIZE, self->size - block * BLOCK_SIZE);
}

Shelved *
shelf_add (Shelf *self, RdgInput *input, gboolean packs, GCancellable *cancellable, GError **error)
{
  static int last_id;
  guint64 n_blocks = (rdg_input_get_size (input) + BLOCK_SIZE - 1) / BLOCK_SIZE;
  g_autofree Shelved *copy = g_malloc (sizeof *copy + n_blocks * sizeof (Block));
  g_autofree char *plain = g_malloc (BLOCK_SIZE);
  g_autofree char *packed = g_malloc (BLOCK_SIZE);
  ZSTD_CCtx *zstd = packs ? ZSTD_createCCtx () : NULL;
  gboolean is_fine = TRUE;

  *copy = (Shelved) { self, g_atomic_int_add (&last_id, 1) + 1, rdg_input_get_size (input) };
  for (guint64 i = 0; is_fine && i < n_blocks; i++) {
    gsize length = get_plain_length (copy, i);

    is_fine = !g_cancellable_set_error_if_cancelled (cancellable, error) &&
              rdg_input_read (input, i * BLOCK_SIZE, plain, length, error);

    gsize packed_length =
        is_fine && zstd ? ZSTD_compressCCtx (zstd, packed, length - 1, plain, length, PACKING_LEVEL) : length;
    copy->blocks[i].length = ZSTD_isError (packed_length) ? length : packed_length;
    is_fine = is_fine &&
              write_block (self, &copy->blocks[i], copy->blocks[i].length < length ? packed : plain, error);
  }
  ZSTD_freeCCtx (zstd);
  return is_fine ? g_steal_pointer (&copy) : NULL;
}

static gboolean
fail_as_lost (GError **error)
{
  errno = EIO;
  return fail_with_errno (error);
}

static gboolean
read_stored (const Shelved *self, guint64 offset, char *buffer, gsize length, GError **error)
{
  gssize count = TEMP_FAILURE_RETRY (pread (self->shelf->fd, buffer, length, (off_t) offset));

  return count < 0 ? fail_with_errno (error) : (gsize) count == length || fail_as_lost (error);
}

static const char *
unpack_block (const Shelved *self, guint64 index, GError **error)
{
  const Block *block = &self->blocks[index];
  Recent *recent = g_private_get (&recent_blocks);

  if (!recent) {
    recent = g_new0 (Recent, 1);
    recent->zstd = ZSTD_createDCtx ();
    g_private_set (&recent_blocks, recent);
  }

  BlockName *name = &recent->names[index % N_RECENT_BLOCKS];
  char *plain = recent->plain[index % N_RECENT_BLOCKS];
  if (name->id == self->id && name->index == index)
    return plain;
  name->id = 0;
  if (!read_stored (self, block->offset, recent->packed, block->length, error))
    return NULL;
  if (ZSTD_decompressDCtx (recent->zstd, plain, BLOCK_SIZE, recent->packed, block->length) !=
      get_plain_length (self, index)) {
    fail_as_lost (error);
    return NULL;
  }
  *name = (BlockName) { self->id, index };
  return plain;
}

gboolean
shelved_read (Shelved *self, guint64 offset, char *buffer, gsize length, GError **error)
{
  while (length > 0) {
    guint64 index = offset / BLOCK_SIZE;
    gsize within = offset % BLOCK_SIZE;
    gsize count = MIN (length, BLOCK_SIZE - within);
    gboolean is_packed = self->blocks[index].length < get_plain_length (self, index);
    const char *plain = is_packed ? unpack_block (self, index, error) : NULL;

    if (is_packed ? !plain : !read_stored (self, self->blocks[index].offset + within, buffer, count, error))
      return FALSE;
    if (plain)
      memcpy (buffer, plain + within, count);
    buffer += count;
    offset += count;
    length -= count;
  }
  return TRUE;
}

void
shelved_free (Shelved *self)
{
  g_free (self);
}
