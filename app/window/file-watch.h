#pragma once

#include <gio/gio.h>

/* Calls back when a file or folder has been rewritten and its writer seems to have finished. */
typedef struct _FileWatch FileWatch;
typedef void (*RewrittenFunc) (const char *path, gpointer data);

FileWatch *file_watch_new (const char *path, RewrittenFunc rewritten, gpointer data);
void file_watch_free (FileWatch *self);
