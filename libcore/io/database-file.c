/* An SQLite file system whose one database is an RdgInput. Temporary files for sorting stay SQLite's own. */

#include "io/database-file.h"

#include <string.h>

#define VFS_NAME "ridgeline-input"
#define HEADER_SIZE 100

typedef struct {
  sqlite3_file base;
  RdgInput *input;
} File;

static sqlite3_vfs *system_vfs;
/* SQLite passes only a name on to the file system, and opens the file before it returns. */
static _Thread_local RdgInput *input_to_open;

static guint32
get_header_field (RdgInput *input, gsize offset)
{
  guint32 field;

  memcpy (&field, rdg_input_get_head (input, NULL) + offset, sizeof field);
  return GUINT32_FROM_BE (field);
}

/* The offsets are those of SQLite's file format. */
guint64
database_file_get_whole_size (RdgInput *input)
{
  guint64 size = rdg_input_get_size (input);

  if (size < HEADER_SIZE || get_header_field (input, 24) != get_header_field (input, 92))
    return MAX (size, HEADER_SIZE);

  guint64 page_size = get_header_field (input, 16) >> 16;
  return MAX (size, (page_size == 1 ? 1U << 16 : page_size) * get_header_field (input, 28));
}

static int
file_close (sqlite3_file *file)
{
  return SQLITE_OK;
}

static int
file_read (sqlite3_file *file, void *buffer, int length, sqlite3_int64 offset)
{
  /* After a short read SQLite would take the rest of the page for zeros, and give rows that were never
   * written. */
  return rdg_input_read (((File *) file)->input, offset, buffer, length, NULL) ? SQLITE_OK
                                                                               : SQLITE_IOERR_READ;
}

static int
file_write (sqlite3_file *file, const void *buffer, int length, sqlite3_int64 offset)
{
  return SQLITE_READONLY;
}

static int
file_get_size (sqlite3_file *file, sqlite3_int64 *size)
{
  *size = (sqlite3_int64) database_file_get_whole_size (((File *) file)->input);
  return SQLITE_OK;
}

static int
file_lock (sqlite3_file *file, int level)
{
  return SQLITE_OK;
}

static int
file_control (sqlite3_file *file, int operation, void *argument)
{
  return SQLITE_NOTFOUND;
}

/* For an immutable file SQLite takes no locks and looks for no journal. */
static int
file_get_characteristics (sqlite3_file *file)
{
  return SQLITE_IOCAP_IMMUTABLE;
}

static int
vfs_open (sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *out_flags)
{
  static const sqlite3_io_methods methods = {
    .iVersion = 1,
    .xClose = file_close,
    .xRead = file_read,
    .xWrite = file_write,
    .xFileSize = file_get_size,
    .xLock = file_lock,
    .xUnlock = file_lock,
    .xFileControl = file_control,
    .xDeviceCharacteristics = file_get_characteristics,
  };

  if (!name)
    return system_vfs->xOpen (system_vfs, name, file, flags, out_flags);
  file->pMethods = NULL;
  if (!input_to_open)
    return SQLITE_CANTOPEN;
  *(File *) file = (File){ { &methods }, g_steal_pointer (&input_to_open) };
  if (out_flags)
    *out_flags = flags;
  return SQLITE_OK;
}

static gpointer
register_vfs (gpointer data)
{
  static sqlite3_vfs vfs;

  system_vfs = sqlite3_vfs_find (NULL);
  vfs = *system_vfs;
  vfs.zName = VFS_NAME;
  vfs.szOsFile = MAX (vfs.szOsFile, (int) sizeof (File));
  vfs.xOpen = vfs_open;
  sqlite3_vfs_register (&vfs, FALSE);
  return NULL;
}

int
database_file_open (RdgInput *input, sqlite3 **connection)
{
  static GOnce once = G_ONCE_INIT;

  g_once (&once, register_vfs, NULL);
  input_to_open = input;
  int status =
      sqlite3_open_v2 ("/" VFS_NAME, connection, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, VFS_NAME);
  input_to_open = NULL;
  return status;
}
