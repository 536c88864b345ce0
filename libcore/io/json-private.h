#pragma once

#include "io/rdg-json.h"

gboolean check_json_size (guint64 size, GError **error);

/* Like json_to_string(), but a strict parser accepts the result. */
char *print_json (JsonNode *node, gboolean pretty);
