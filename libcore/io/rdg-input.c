/* Input is read with pread and never mapped: a profiler that truncates its output would raise SIGBUS. */

#include "io/input-state.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <stdint.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/rdg-error.h"
#include "base/rdg-huge-pages.h"
#include "base/rdg-limits.h"
#include "base/rdg-thread.h"
#include "io/rdg-input-private.h"
#include "io/rdg-text-start.h"

#define HEAD_SIZE (64U << 10)
#define COPY_STEP (4U << 20)
#define STREAM_STEP (256U << 10)
#define MAX_PACKING_LAYERS 2
/* Copying more than this takes long enough to keep the user waiting. */
#define LARGEST_COPIED_AT_ONCE (32U << 20)
/* A larger file is unlikely to fit into a pool's memory. */
#define LARGEST_UNPACKED_IN_MEMORY (POOL_MEMORY_BYTES / 16)
/* A file that is in no pool may keep its memory for long. */
#define LARGEST_UNPACKED_ALONE (1U << 20)

G_DEFINE_FINAL_TYPE (RdgInput, rdg_input, G_TYPE_OBJECT)

typedef struct {
  RdgInput *input;
  GCancellable *cancellable;
} Copy;

void
input_drop_content (RdgInput *self)
{
  if (self->fd >= 0)
    close (g_steal_fd (&self->fd));
  if (self->memory && self->pool)
    input_pool_return_memory (self->pool, g_steal_pointer (&self->memory));
  g_clear_pointer (&self->memory, g_free);
}

static void
rdg_input_finalize (GObject *object)
{
  RdgInput *self = RDG_INPUT (object);

  g_cancellable_cancel (self->copying);
  g_clear_pointer (&self->copier, g_thread_join);
  g_clear_object (&self->copying);
  if (self->pool)
    input_pool_forget (self);
  /* The pool may just be putting it to sleep. */
  g_rw_lock_writer_lock (&self->lock);
  input_drop_content (self);
  g_rw_lock_writer_unlock (&self->lock);
  g_rw_lock_clear (&self->lock);
  g_clear_pointer (&self->shelved, shelved_free);
  g_clear_pointer (&self->flow, flow_free);
  g_clear_pointer (&self->pool, input_pool_unref);
  g_free (self->path);
  g_free (self->name);
  g_free (self->stamp);
  g_free (self->head);
  g_free (self->damage);
  G_OBJECT_CLASS (rdg_input_parent_class)->finalize (object);
}

static void
rdg_input_class_init (RdgInputClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rdg_input_finalize;
}

static void
rdg_input_init (RdgInput *self)
{
  self->fd = -1;
  g_rw_lock_init (&self->lock);
  self->head = g_malloc0 (HEAD_SIZE + 1);
}

gboolean
fail_as_changed (GError **error)
{
  return rdg_fail (error, RDG_ERROR_CHANGED,
                   _ ("it changed while it was being read; try again when the profiler has finished"));
}

static gboolean
read_head (RdgInput *self, GError **error)
{
  self->head_length = MIN (HEAD_SIZE, rdg_input_get_size (self));
  self->head[self->head_length] = '\0';
  return rdg_input_read (self, 0, self->head, self->head_length, error);
}

/* Reads from @scratch from now on. It is negative if making it failed. */
static gboolean
switch_to_scratch (RdgInput *self, int scratch, GError **error)
{
  if (scratch < 0)
    return FALSE;
  if (!rdg_input_check_unchanged (self, error)) {
    close (scratch);
    return FALSE;
  }
  input_drop_content (self);
  self->fd = scratch;
  self->is_private = TRUE;
  return (fstat (scratch, &self->status) == 0 || fail_with_errno (error)) && read_head (self, error);
}

/* Takes over @memory. */
static gboolean
switch_to_memory (RdgInput *self, char *memory, gsize size, GError **error)
{
  gboolean is_unchanged = rdg_input_check_unchanged (self, error);

  input_drop_content (self);
  self->memory = memory;
  self->is_private = TRUE;
  self->status.st_size = (off_t) size;
  return is_unchanged && read_head (self, error);
}

static gboolean
copy_stream (int fd, gpointer data, GError **error)
{
  const Copy *copy = data;
  g_autofree char *buffer = g_malloc (STREAM_STEP);

  for (guint64 total = 0; total <= RDG_MAX_UNPACKED_BYTES;) {
    gssize length = TEMP_FAILURE_RETRY (read (copy->input->fd, buffer, STREAM_STEP));

    if (length <= 0)
      return length == 0 || fail_with_errno (error);
    if (g_cancellable_set_error_if_cancelled (copy->cancellable, error) ||
        !scratch_file_write (fd, buffer, length, error))
      return FALSE;
    total += length;
  }
  return rdg_fail (error, RDG_ERROR_LIMIT, _ ("it is longer than the limit of %u GiB"),
                   (guint) (RDG_MAX_UNPACKED_BYTES >> 30));
}

static gboolean
copy_file (int fd, gpointer data, GError **error)
{
  const Copy *copy = data;
  off_t offset = 0;

  /* The kernel makes a reflink where it can. Between file systems it refuses, and the rest is streamed. */
  while (copy_file_range (copy->input->fd, &offset, fd, NULL, COPY_STEP, 0) > 0)
    if (g_cancellable_set_error_if_cancelled (copy->cancellable, error))
      return FALSE;
  lseek (copy->input->fd, offset, SEEK_SET);
  return copy_stream (fd, data, error);
}

/* Returns memory into which it probably unpacks, or NULL. It always has a pool's size, since the input may
 * yet join one, which then inherits it. */
static char *
find_room (RdgInput *self)
{
  guint64 packed = rdg_input_get_size (self);

  if (self->pool)
    return packed <= LARGEST_UNPACKED_IN_MEMORY ? input_pool_take_memory (self->pool) : NULL;

  char *memory = self->stamp && packed <= LARGEST_UNPACKED_ALONE ? g_try_malloc (POOL_MEMORY_BYTES) : NULL;
  rdg_prefer_huge_pages (memory, POOL_MEMORY_BYTES);
  return memory;
}

static gboolean
undo_layer (RdgInput *self, GCancellable *cancellable, GError **error)
{
  char *memory = find_room (self);
  gsize size = POOL_MEMORY_BYTES;

  if (memory && unpack_in_memory (self, memory, &size, &self->damage, cancellable))
    return switch_to_memory (self, memory, size, error);
  g_free (memory);
  return switch_to_scratch (self, unpack (self, &self->damage, cancellable, error), error);
}

static gboolean
undo_packing (RdgInput *self, GCancellable *cancellable, GError **error)
{
  self->stored_size = rdg_input_get_size (self);
  for (guint layer = 0; is_packed (self->head, self->head_length); layer++) {
    if (layer == MAX_PACKING_LAYERS)
      return rdg_fail (error, RDG_ERROR_LIMIT, _ ("it passes the limit of %d layers of compression"),
                       MAX_PACKING_LAYERS);
    if (!undo_layer (self, cancellable, error))
      return FALSE;
  }
  return !is_fenced (self->head) || switch_to_scratch (self, unfence (self, error), error);
}

char *
dup_file_stamp (const struct stat *status)
{
  return g_strdup_printf ("%ju %jd %jd.%ld", (uintmax_t) status->st_ino, (intmax_t) status->st_size,
                          (intmax_t) status->st_mtim.tv_sec, status->st_mtim.tv_nsec);
}

static gboolean
open_path (RdgInput *self, const char *path, GCancellable *cancellable, GError **error)
{
  gboolean is_stdin = g_str_equal (path, "-");
  Copy copy = { self, cancellable };

  self->name = is_stdin ? g_strdup (_ ("standard input")) : g_filename_display_name (path);
  /* Opening a pipe that has no writer would otherwise wait for ever. */
  self->fd = is_stdin ? dup (STDIN_FILENO) : open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  if (self->fd < 0 || fstat (self->fd, &self->status) != 0)
    return fail_with_errno (error);

  if (is_stdin || S_ISFIFO (self->status.st_mode)) {
    self->is_private = TRUE;
    fcntl (self->fd, F_SETFL, fcntl (self->fd, F_GETFL) & ~O_NONBLOCK);
    /* A stream cannot be read a second time, as a full cache folder would need. */
    return switch_to_scratch (self, scratch_file_new_in_memory (copy_stream, &copy, error), error);
  }

  self->path = g_canonicalize_filename (path, NULL);
  if (rdg_input_is_folder (self))
    return TRUE;
  if (!S_ISREG (self->status.st_mode))
    return rdg_fail (error, RDG_ERROR_UNKNOWN_FORMAT, _ ("it is neither a file nor a folder"));
  self->stamp = dup_file_stamp (&self->status);
  return read_head (self, error);
}

RdgInput *
input_open_in_pool (const char *path, InputPool *pool, GCancellable *cancellable, GError **error)
{
  g_autoptr (RdgInput) self = g_object_new (RDG_TYPE_INPUT, NULL);

  self->pool = pool ? input_pool_ref (pool) : NULL;
  if (!open_path (self, path, cancellable, error) || !undo_packing (self, cancellable, error))
    return NULL;
  return g_steal_pointer (&self);
}

RdgInput *
rdg_input_open (const char *path, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (path != NULL, NULL);

  return input_open_in_pool (path, NULL, cancellable, error);
}

RdgInput *
input_open_flowing (const char *path, GCancellable *cancellable)
{
  g_autoptr (RdgInput) packed = g_object_new (RDG_TYPE_INPUT, NULL);
  g_autoptr (RdgInput) self = g_object_new (RDG_TYPE_INPUT, NULL);

  /* A pipe could not be opened a second time. */
  if (g_str_equal (path, "-") || !g_file_test (path, G_FILE_TEST_IS_REGULAR) ||
      !open_path (packed, path, cancellable, NULL) || !packed->stamp)
    return NULL;
  self->stored_size = packed->stored_size = rdg_input_get_size (packed);
  self->flow = flow_new (packed, cancellable);
  if (!self->flow)
    return NULL;
  self->path = g_strdup (packed->path);
  self->name = g_strdup (packed->name);
  self->stamp = g_strdup (packed->stamp);
  self->is_private = TRUE;
  self->status = packed->status;
  self->status.st_size = (off_t) flow_get_size (self->flow);
  /* Other formats are read here and there. */
  return read_head (self, NULL) && strspn (rdg_skip_to_content (self->head), "{[") > 0
             ? g_steal_pointer (&self)
             : NULL;
}

gboolean
input_end_flow (RdgInput *self)
{
  return flow_end (self->flow, self->is_kept);
}

RdgInput *
input_open_again (RdgInput *other, GError **error)
{
  struct stat status;
  g_autofree char *before = stat (other->path, &status) == 0 ? dup_file_stamp (&status) : NULL;
  gboolean seems_same = g_strcmp0 (before, other->stamp) == 0;
  g_autoptr (RdgInput) self = seems_same ? input_open_in_pool (other->path, other->pool, NULL, error) : NULL;

  if (seems_same && !self)
    return NULL;
  if (self && g_strcmp0 (self->stamp, other->stamp) == 0 &&
      rdg_input_get_size (self) == rdg_input_get_size (other))
    return g_steal_pointer (&self);
  other->has_changed = TRUE;
  fail_as_changed (error);
  return NULL;
}

RdgInput *
rdg_input_new_for_bytes (const char *name, GBytes *bytes, GError **error)
{
  g_autoptr (RdgInput) self = g_object_new (RDG_TYPE_INPUT, NULL);
  gsize size = 0;
  gconstpointer content = g_bytes_get_data (bytes, &size);

  self->name = g_utf8_make_valid (name, -1);
  self->is_private = TRUE;
  if (!switch_to_memory (self, g_memdup2 (content, size), size, error) || !undo_packing (self, NULL, error))
    return NULL;
  return g_steal_pointer (&self);
}

const char *
rdg_input_get_path (RdgInput *self)
{
  return self->path;
}

const char *
rdg_input_get_name (RdgInput *self)
{
  return self->name;
}

gboolean
rdg_input_is_folder (RdgInput *self)
{
  return S_ISDIR (self->status.st_mode);
}

guint64
rdg_input_get_size (RdgInput *self)
{
  return rdg_input_is_folder (self) ? 0 : self->status.st_size;
}

guint64
rdg_input_get_stored_size (RdgInput *self)
{
  return self->stored_size;
}

const char *
rdg_input_get_damage (RdgInput *self)
{
  return self->damage;
}

const char *
rdg_input_get_head (RdgInput *self, gsize *length)
{
  /* It was dropped when the input was put to sleep. If it cannot be read again, nor can anything else. */
  if (g_once_init_enter (&self->head)) {
    char *head = g_malloc0 (HEAD_SIZE + 1);

    rdg_input_read (self, 0, head, self->head_length, NULL);
    g_once_init_leave (&self->head, head);
  }
  if (length)
    *length = self->head_length;
  return self->head;
}

gboolean
input_check_unchanged_locked (RdgInput *self, GError **error)
{
  struct stat now;

  if (self->has_changed)
    return fail_as_changed (error);
  if (self->is_private || self->fd < 0 || rdg_input_is_folder (self))
    return TRUE;
  if (fstat (self->fd, &now) != 0)
    return fail_with_errno (error);
  if (now.st_size != self->status.st_size || now.st_mtim.tv_sec != self->status.st_mtim.tv_sec ||
      now.st_mtim.tv_nsec != self->status.st_mtim.tv_nsec)
    return fail_as_changed (error);
  return TRUE;
}

static gboolean
read_locked (RdgInput *self, guint64 offset, void *buffer, gsize length, GError **error)
{
  if (self->pool)
    input_pool_note_use (self);
  if (self->flow)
    return flow_read (self->flow, offset, buffer, length, error);
  if (self->shelved)
    return shelved_read (self->shelved, offset, buffer, length, error);
  if (self->memory && length > 0) {
    memcpy (buffer, self->memory + offset, length);
    return TRUE;
  }
  for (char *at = buffer; length > 0;) {
    gssize count = TEMP_FAILURE_RETRY (pread (self->fd, at, length, (off_t) offset));

    if (count <= 0)
      return count < 0 ? fail_with_errno (error) : fail_as_changed (error);
    at += count;
    offset += count;
    length -= count;
  }
  /* Nobody checks at the end what the window reads, so until the snapshot is ready each read is checked. */
  return !self->checks_each_read || input_check_unchanged_locked (self, error);
}

gboolean
rdg_input_read (RdgInput *self, guint64 offset, void *buffer, gsize length, GError **error)
{
  guint64 size = rdg_input_get_size (self);

  if (offset > size || length > size - offset)
    return rdg_fail (error, RDG_ERROR_DAMAGED, _ ("it is cut short at byte %'lu"), (gulong) size);

  g_autoptr (GRWLockReaderLocker) reading = g_rw_lock_reader_locker_new (&self->lock);
  if (!self->is_asleep)
    return read_locked (self, offset, buffer, length, error);
  g_clear_pointer (&reading, g_rw_lock_reader_locker_free);

  g_autoptr (GRWLockWriterLocker) waking G_GNUC_UNUSED = g_rw_lock_writer_locker_new (&self->lock);
  return (!self->is_asleep || input_wake (self, error)) && read_locked (self, offset, buffer, length, error);
}

GBytes *
rdg_input_read_all (RdgInput *self, guint64 max_size, GError **error)
{
  guint64 size = rdg_input_get_size (self);

  if (size > max_size) {
    g_autofree char *limit = g_format_size_full (max_size, G_FORMAT_SIZE_IEC_UNITS);

    g_set_error (error, RDG_ERROR, RDG_ERROR_LIMIT, _ ("it is larger than the limit of %s"), limit);
    return NULL;
  }

  g_autofree char *content = g_malloc (size + 1);
  if (!rdg_input_read (self, 0, content, size, error))
    return NULL;
  content[size] = '\0';
  return g_bytes_new_take (g_steal_pointer (&content), size);
}

RdgInput *
rdg_input_keep (RdgInput *self)
{
  self->is_kept = TRUE;
  return g_object_ref (self);
}

void
rdg_input_end_reading (RdgInput *self)
{
  self->is_kept = FALSE;
}

gboolean
rdg_input_check_unchanged (RdgInput *self, GError **error)
{
  g_autoptr (GRWLockReaderLocker) locker G_GNUC_UNUSED = g_rw_lock_reader_locker_new (&self->lock);

  return input_check_unchanged_locked (self, error);
}

/* If there can be no snapshot, reading goes on in place, and fails once the file has changed. */
static gpointer
copy_in_background (gpointer data)
{
  RdgInput *self = data;
  int scratch = scratch_file_new (copy_file, &(Copy) { self, self->copying }, NULL);
  int unused = scratch;

  g_rw_lock_writer_lock (&self->lock);
  if (scratch >= 0 && input_check_unchanged_locked (self, NULL)) {
    unused = self->fd;
    self->fd = scratch;
    self->is_private = TRUE;
  }
  g_rw_lock_writer_unlock (&self->lock);
  if (unused >= 0)
    close (unused);
  return NULL;
}

gboolean
input_snapshot_if_kept (RdgInput *self, GCancellable *cancellable, GError **error)
{
  Copy copy = { self, cancellable };

  if (self->is_kept && self->pool)
    return input_shelve (self, self->pool, cancellable, error);
  if (!self->is_kept || self->copying || self->is_private || rdg_input_is_folder (self))
    return TRUE;
  if (rdg_input_get_size (self) > LARGEST_COPIED_AT_ONCE) {
    self->checks_each_read = TRUE;
    self->copying = g_cancellable_new ();
    self->copier = rdg_thread_start ("rdg-snapshot", copy_in_background, self);
  }
  return self->copier || switch_to_scratch (self, scratch_file_new (copy_file, &copy, error), error);
}

gboolean
input_is_kept (RdgInput *self)
{
  return self->is_kept;
}

const char *
input_get_stamp (RdgInput *self)
{
  return self->stamp;
}
