#include "trace-fields-private.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <json-glib/json-glib.h>

/* Real traces need a few kilobytes of outlines. */
#define MAX_CACHED_BYTES (1 << 20)

/* A century, in microseconds: far from overflow in nanoseconds. */
#define MAX_TIME 3.2e15

enum
{
  ABSENT = -1,
  UNFIT = -2,
};

/* For each field, the index of its value. */
typedef struct
{
  int indexes[TRACE_N_FIELDS];
} Layout;

struct TraceFields
{
  GHashTable *layouts; /* by outline */
  gsize cached_bytes;

  const TraceScanner *scanner;
  const Layout *layout;
  const char *rejected;
};

static const char *const keys[TRACE_N_FIELDS] = {
  [TRACE_FIELD_PHASE] = "ph",         [TRACE_FIELD_NAME] = "name",
  [TRACE_FIELD_CATEGORY] = "cat",     [TRACE_FIELD_THREAD] = "tid",
  [TRACE_FIELD_TIME] = "ts",          [TRACE_FIELD_VERSION] = "version",
  [TRACE_FIELD_THREAD_NAME] = "name", [TRACE_FIELD_TASK] = "task",
  [TRACE_FIELD_REF] = "ref",          [TRACE_FIELD_STATE] = "state",
  [TRACE_FIELD_FILE] = "file",        [TRACE_FIELD_LINE] = "line",
  [TRACE_FIELD_DETAIL] = "detail",    [TRACE_FIELD_TEXT] = "text",
};

static JsonNode *
get_member (JsonNode *object, const char *key)
{
  return object != NULL && JSON_NODE_HOLDS_OBJECT (object)
             ? json_object_get_member (json_node_get_object (object), key)
             : NULL;
}

static int
find_index (JsonNode *node, const TraceScanner *scanner)
{
  gint64 index;

  if (node == NULL || JSON_NODE_HOLDS_NULL (node))
    return ABSENT;
  index = json_node_get_value_type (node) == G_TYPE_INT64 ? json_node_get_int (node) : UNFIT;
  return index >= 0 && index < scanner->n_values ? (int) index : UNFIT;
}

static Layout *
parse_layout (const TraceScanner *scanner)
{
  g_autoptr (JsonNode) event = json_from_string (scanner->outline->str, NULL);
  JsonNode *arguments = get_member (event, "args");
  Layout *layout;

  if (event == NULL)
    return NULL;

  layout = g_new (Layout, 1);
  for (guint field = 0; field < TRACE_N_FIELDS; field++)
    layout->indexes[field] = find_index (
        get_member (field < TRACE_FIELD_VERSION ? event : arguments, keys[field]), scanner);
  return layout;
}

gboolean
trace_fields_load (TraceFields *self, const TraceScanner *scanner, GError **error)
{
  Layout *layout = g_hash_table_lookup (self->layouts, scanner->outline->str);

  if (layout == NULL)
    {
      layout = parse_layout (scanner);
      if (layout == NULL)
        {
          g_set_error_literal (error, TRACE_ERROR, TRACE_ERROR_DAMAGED,
                               _ ("An event is not valid JSON"));
          return FALSE;
        }

      self->cached_bytes += scanner->outline->len;
      if (self->cached_bytes > MAX_CACHED_BYTES)
        {
          g_hash_table_remove_all (self->layouts);
          self->cached_bytes = 0;
        }
      g_hash_table_insert (self->layouts, g_strdup (scanner->outline->str), layout);
    }

  self->scanner = scanner;
  self->layout = layout;
  self->rejected = NULL;
  return TRUE;
}

void
trace_fields_reject (TraceFields *self, TraceField field)
{
  if (self->rejected == NULL)
    self->rejected = keys[field];
}

gboolean
trace_fields_has (TraceFields *self, TraceField field)
{
  return self->layout->indexes[field] != ABSENT;
}

void
trace_fields_require (TraceFields *self, TraceField field)
{
  if (!trace_fields_has (self, field))
    trace_fields_reject (self, field);
}

static const char *
get_text (TraceFields *self, TraceField field, gboolean is_string)
{
  int index = self->layout->indexes[field];

  if (index >= 0 && self->scanner->values[index].is_string == is_string)
    return self->scanner->texts->str + self->scanner->values[index].offset;
  if (index != ABSENT)
    trace_fields_reject (self, field);
  return NULL;
}

const char *
trace_fields_get_string (TraceFields *self, TraceField field)
{
  return get_text (self, field, TRUE);
}

/* Some tools write every number with a point, as 12.0. */
guint64
trace_fields_get_integer (TraceFields *self, TraceField field, guint64 max)
{
  const char *text = get_text (self, field, FALSE);
  guint64 number;
  char *end;

  if (text == NULL)
    return 0;

  errno = 0;
  number = g_ascii_strtoull (text, &end, 10);
  if (errno == 0 && text[0] != '-' && number <= max && (*end == '\0' || g_str_equal (end, ".0")))
    return number;

  trace_fields_reject (self, field);
  return 0;
}

gint64
trace_fields_get_time (TraceFields *self)
{
  const char *text = get_text (self, TRACE_FIELD_TIME, FALSE);
  char *end = NULL;
  double microseconds = text != NULL ? g_ascii_strtod (text, &end) : 0;

  if (end != NULL && *end == '\0' && microseconds >= 0 && microseconds < MAX_TIME)
    return (gint64) (microseconds * 1000 + 0.5);

  trace_fields_reject (self, TRACE_FIELD_TIME);
  return 0;
}

gboolean
trace_fields_check (TraceFields *self, GError **error)
{
  if (self->rejected != NULL)
    g_set_error (error, TRACE_ERROR, TRACE_ERROR_DAMAGED, _ ("An event has no valid “%s”"),
                 self->rejected);
  return self->rejected == NULL;
}

TraceFields *
trace_fields_new (void)
{
  TraceFields *self = g_new0 (TraceFields, 1);

  self->layouts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

void
trace_fields_free (TraceFields *self)
{
  g_hash_table_unref (self->layouts);
  g_free (self);
}
