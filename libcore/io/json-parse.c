/* Builds json-glib's tree with yajl. json-glib's own parser recurses without a bound, leaks when it fails,
 * and takes much that is not JSON. */

#include <glib/gi18n-lib.h>
#include <string.h>
#include <yajl/yajl_parse.h>

#include "base/rdg-error.h"
#include "base/rdg-limits.h"
#include "io/json-private.h"

typedef struct {
  JsonNode *root;
  JsonNode *open[RDG_MAX_JSON_DEPTH];
  guint depth;
  char *key;
} Builder;

static int
add (Builder *self, JsonNode *node)
{
  JsonNode *parent = self->depth ? self->open[self->depth - 1] : NULL;

  if (!parent)
    self->root = node;
  else if (JSON_NODE_HOLDS_ARRAY (parent))
    json_array_add_element (json_node_get_array (parent), node);
  else
    json_object_set_member (json_node_get_object (parent), self->key, node);
  return TRUE;
}

static int
on_null (void *self)
{
  return add (self, json_node_new (JSON_NODE_NULL));
}

static int
on_boolean (void *self, int value)
{
  return add (self, json_node_init_boolean (json_node_alloc (), value));
}

static int
on_number (void *self, const char *digits, size_t length)
{
  g_autofree char *text = g_strndup (digits, length);
  gint64 integer = 0;

  if (g_ascii_string_to_signed (text, 10, G_MININT64, G_MAXINT64, &integer, NULL))
    return add (self, json_node_init_int (json_node_alloc (), integer));
  return add (self, json_node_init_double (json_node_alloc (), g_ascii_strtod (text, NULL)));
}

static int
on_string (void *self, const unsigned char *bytes, size_t length)
{
  g_autofree char *text = g_utf8_make_valid ((const char *) bytes, (gssize) length);

  return add (self, json_node_init_string (json_node_alloc (), text));
}

static int
on_key (void *data, const unsigned char *bytes, size_t length)
{
  Builder *self = data;

  g_free (self->key);
  self->key = g_utf8_make_valid ((const char *) bytes, (gssize) length);
  return TRUE;
}

static int
open_node (Builder *self, JsonNodeType type)
{
  if (self->depth == RDG_MAX_JSON_DEPTH)
    return FALSE;

  JsonNode *node = json_node_new (type);
  if (type == JSON_NODE_ARRAY)
    json_node_take_array (node, json_array_new ());
  else
    json_node_take_object (node, json_object_new ());
  add (self, node);
  self->open[self->depth++] = node;
  return TRUE;
}

static int
on_object (void *self)
{
  return open_node (self, JSON_NODE_OBJECT);
}

static int
on_array (void *self)
{
  return open_node (self, JSON_NODE_ARRAY);
}

static int
on_end (void *self)
{
  ((Builder *) self)->depth--;
  return TRUE;
}

static void
explain (yajl_handle parser, yajl_status status, const char *text, gsize offset, GError **error)
{
  unsigned char *cause = yajl_get_error (parser, FALSE, NULL, 0);
  guint line = 1;

  for (gsize i = 0; i + 1 < offset; i++)
    line += text[i] == '\n';
  if (status == yajl_status_client_canceled)
    g_set_error (error, RDG_ERROR, RDG_ERROR_LIMIT,
                 _ ("line %u: the JSON nests deeper than the limit of %u levels"), line, RDG_MAX_JSON_DEPTH);
  else
    g_set_error (error, RDG_ERROR, RDG_ERROR_DAMAGED, _ ("not valid JSON: line %u: %s"), line,
                 g_strchomp ((char *) cause));
  yajl_free_error (parser, cause);
}

JsonNode *
rdg_json_parse (const char *text, gssize length, GError **error)
{
  static const yajl_callbacks callbacks = {
    on_null, on_boolean, NULL, NULL, on_number, on_string, on_object, on_key, on_end, on_array, on_end,
  };
  gsize size = length < 0 ? strlen (text) : (gsize) length;
  Builder builder = { 0 };

  if (size >= 3 && memcmp (text, "\xef\xbb\xbf", 3) == 0) {
    text += 3;
    size -= 3;
  }
  if (!check_json_size (size, error))
    return NULL;

  yajl_handle parser = yajl_alloc (&callbacks, NULL, &builder);
  yajl_status status = yajl_parse (parser, (const unsigned char *) text, size);
  gsize offset = status == yajl_status_ok ? size : yajl_get_bytes_consumed (parser);
  if (status == yajl_status_ok)
    status = yajl_complete_parse (parser);
  if (status != yajl_status_ok) {
    explain (parser, status, text, offset, error);
    g_clear_pointer (&builder.root, json_node_unref);
  }
  yajl_free (parser);
  g_free (builder.key);
  return builder.root;
}
