#pragma once

#include <sqlite3.h>

#include "io/rdg-input.h"

/* Like sqlite3_open(), read-only, for a database that is read through @input, which must outlive it. */
int database_file_open (RdgInput *input, sqlite3 **connection);
