#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "io/input-private.h"

#define SHORTEST_HOLE (64U << 10)

gboolean
fail_with_errno (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

static gboolean
fail_to_write (GError **error)
{
  if (errno == EDQUOT || errno == EFBIG)
    errno = ENOSPC;
  return fail_with_errno (error);
}

static gboolean
is_all_zeros (const char *bytes, gsize length)
{
  return bytes[0] == 0 && memcmp (bytes, bytes + 1, length - 1) == 0;
}

gboolean
scratch_file_write (int fd, const void *bytes, gsize length, GError **error)
{
  /* Zeros are what packs best, and as a hole they cannot fill the disk. */
  if (length >= SHORTEST_HOLE && is_all_zeros (bytes, length)) {
    off_t end = lseek (fd, (off_t) length, SEEK_CUR);

    return (end >= 0 && ftruncate (fd, end) == 0) || fail_to_write (error);
  }
  for (const char *at = bytes; length > 0;) {
    gssize written = TEMP_FAILURE_RETRY (write (fd, at, length));

    if (written < 0)
      return fail_to_write (error);
    at += written;
    length -= written;
  }
  return TRUE;
}

int
scratch_file_new_in_memory (ScratchFiller fill, gpointer data, GError **error)
{
  int fd = memfd_create ("ridgeline", MFD_CLOEXEC);

  if (fd < 0) {
    fail_with_errno (error);
  } else if (!fill (fd, data, error)) {
    close (fd);
    fd = -1;
  }
  return fd;
}

int
scratch_file_new (ScratchFiller fill, gpointer data, GError **error)
{
  g_autoptr (GError) cache_error = NULL;

  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  int fd = open (g_get_user_cache_dir (), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
  if (fd >= 0) {
    if (fill (fd, data, &cache_error))
      return fd;
    close (fd);
    if (!g_error_matches (cache_error, G_IO_ERROR, G_IO_ERROR_NO_SPACE)) {
      g_propagate_error (error, g_steal_pointer (&cache_error));
      return -1;
    }
  }
  return scratch_file_new_in_memory (fill, data, error);
}
