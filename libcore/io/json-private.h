#pragma once

#include "io/rdg-json.h"

gboolean check_json_size (guint64 size, GError **error);
