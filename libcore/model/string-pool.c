#include "model/string-pool.h"

#include <string.h>

#define GOLDEN_RATIO G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)

/* The bytes as the file has them, which need not end in NUL. */
typedef struct {
  const char *bytes;
  gsize length;
} Key;

struct _StringPool {
  GMutex lock;
  GHashTable *texts; /* Key to its valid text */
  GStringChunk *storage;
};

/* Takes eight bytes a step: a million launches each look up a name of hundreds. */
static guint
hash_key (gconstpointer data)
{
  const Key *key = data;
  guint64 hash = key->length;
  guint64 word = 0;
  gsize at = 0;

  for (; at + sizeof word <= key->length; at += sizeof word) {
    memcpy (&word, key->bytes + at, sizeof word);
    hash = (hash ^ word) * GOLDEN_RATIO;
    hash ^= hash >> 32;
  }
  for (; at < key->length; at++)
    hash = hash * 31 + (guchar) key->bytes[at];
  /* Only the upper half of a product depends on every byte. */
  return (guint) (hash * GOLDEN_RATIO >> 32);
}

static gboolean
keys_equal (gconstpointer first, gconstpointer second)
{
  const Key *a = first;
  const Key *b = second;

  return a->length == b->length && memcmp (a->bytes, b->bytes, a->length) == 0;
}

StringPool *
string_pool_new (void)
{
  StringPool *self = g_new0 (StringPool, 1);

  g_mutex_init (&self->lock);
  self->texts = g_hash_table_new_full (hash_key, keys_equal, g_free, NULL);
  self->storage = g_string_chunk_new (16384);
  return self;
}

void
string_pool_free (StringPool *self)
{
  g_mutex_clear (&self->lock);
  g_hash_table_unref (self->texts);
  g_string_chunk_free (self->storage);
  g_free (self);
}

static const char *
intern_locked (StringPool *self, const char *text, gsize length)
{
  Key key = { text, length };
  const char *found = g_hash_table_lookup (self->texts, &key);

  if (found)
    return found;

  found = key.bytes = g_string_chunk_insert_len (self->storage, text, length);
  if (!g_utf8_validate_len (text, length, NULL)) {
    g_autofree char *valid = g_utf8_make_valid (text, length);

    found = intern_locked (self, valid, strlen (valid));
  }
  g_hash_table_insert (self->texts, g_memdup2 (&key, sizeof key), (gpointer) found);
  return found;
}

const char *
string_pool_intern (StringPool *self, const char *text, gsize length)
{
  g_mutex_lock (&self->lock);
  const char *found = intern_locked (self, length ? text : "", length);
  g_mutex_unlock (&self->lock);
  return found;
}
