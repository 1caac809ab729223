#include "trace-reader-private.h"

#include "trace-fields-private.h"

#include <glib/gi18n.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef enum
{
  EXPECT_ARRAY,
  EXPECT_EVENT,
  EXPECT_COMMA,
  EXPECT_NOTHING,
} Expectation;

struct TraceReader
{
  TraceRecorder *recorder;
  GString *unread;
  TraceScanner scanner;
  TraceFields *fields;
  GHashTable *thread_names;
  Expectation expectation;
  guint64 line;
  gboolean has_header;
  gboolean has_finish;
};

G_DEFINE_QUARK (trace_error, trace_error)

static gboolean
read_header (TraceReader *self, GError **error)
{
  const char *name = trace_fields_get_string (self->fields, TRACE_FIELD_NAME);
  guint version = trace_fields_get_integer (self->fields, TRACE_FIELD_VERSION, G_MAXUINT);

  if (g_strcmp0 (name, AW_TRACE_HEADER_NAME) != 0)
    g_set_error_literal (error, TRACE_ERROR, TRACE_ERROR_FOREIGN,
                         _ ("This is JSON, but not a trace that Await recorded"));
  else if (version == 0)
    {
      trace_fields_reject (self->fields, TRACE_FIELD_VERSION);
      trace_fields_check (self->fields, error);
    }
  else if (version > AW_TRACE_VERSION)
    g_set_error (error, TRACE_ERROR, TRACE_ERROR_NEWER,
                 _ ("This trace is of version %u, and this Await Lab reads only up to version %u"),
                 version, AW_TRACE_VERSION);
  else
    self->has_header = TRUE;
  return self->has_header;
}

static gpointer
get_thread_key (TraceReader *self)
{
  trace_fields_require (self->fields, TRACE_FIELD_THREAD);
  return GUINT_TO_POINTER (trace_fields_get_integer (self->fields, TRACE_FIELD_THREAD, G_MAXUINT));
}

static guint
find_kind (const char *phase, const char *category)
{
  guint kind = 0;

  if (phase == NULL || category == NULL)
    return AW_N_TRACE_KINDS;

  while (kind < AW_N_TRACE_KINDS && (aw_trace_spellings[kind].phase != phase[0] ||
                                     g_strcmp0 (aw_trace_spellings[kind].category, category) != 0))
    kind++;
  return kind;
}

static AwTaskState
read_state (TraceFields *fields)
{
  const char *name = trace_fields_get_string (fields, TRACE_FIELD_STATE);

  for (AwTaskState state = AW_TASK_PENDING; state <= AW_TASK_CANCELLED; state++)
    if (g_strcmp0 (name, aw_trace_spell_state (state)) == 0)
      return state;

  trace_fields_reject (fields, TRACE_FIELD_STATE);
  return AW_TASK_PENDING;
}

static gboolean
read_event (TraceReader *self, guint kind, GError **error)
{
  TraceFields *fields = self->fields;
  gpointer thread = get_thread_key (self);
  AwEvent event = {
    .kind = kind,
    .time = trace_fields_get_time (fields),
    .thread = GPOINTER_TO_UINT (thread),
    .thread_name = g_hash_table_lookup (self->thread_names, thread),
    .task = trace_fields_get_integer (fields, TRACE_FIELD_TASK, G_MAXUINT64),
    .id = trace_fields_get_integer (fields, TRACE_FIELD_REF, G_MAXUINT64),
    .state = read_state (fields),
    .place.name = trace_fields_get_string (fields, TRACE_FIELD_NAME),
    .place.file = trace_fields_get_string (fields, TRACE_FIELD_FILE),
    .place.line = trace_fields_get_integer (fields, TRACE_FIELD_LINE, G_MAXINT),
    .detail = trace_fields_get_string (fields, TRACE_FIELD_DETAIL),
    .text = trace_fields_get_string (fields, TRACE_FIELD_TEXT),
  };

  if (!trace_fields_check (fields, error))
    return FALSE;

  /* The format wants a name, so an event without one was given its category. */
  if (event.place.file == NULL &&
      g_strcmp0 (event.place.name, aw_trace_spellings[kind].category) == 0)
    event.place.name = NULL;

  self->has_finish |= kind == AW_MARK_FINISH;
  trace_recorder_add (self->recorder, &event);
  return TRUE;
}

/* Records that other tools added are passed over. One with a task is ours, and must not be. */
static gboolean
read_record (TraceReader *self, GError **error)
{
  const char *phase;
  guint kind;

  if (!trace_fields_load (self->fields, &self->scanner, error))
    return FALSE;
  if (!self->has_header)
    return read_header (self, error);

  trace_fields_require (self->fields, TRACE_FIELD_PHASE);
  phase = trace_fields_get_string (self->fields, TRACE_FIELD_PHASE);
  kind = find_kind (phase, trace_fields_get_string (self->fields, TRACE_FIELD_CATEGORY));
  if (kind < AW_N_TRACE_KINDS)
    return read_event (self, kind, error);

  if (trace_fields_has (self->fields, TRACE_FIELD_TASK))
    trace_fields_reject (self->fields, TRACE_FIELD_CATEGORY);
  else if (g_strcmp0 (phase, "M") == 0 &&
           g_strcmp0 (trace_fields_get_string (self->fields, TRACE_FIELD_NAME), "thread_name") == 0)
    g_hash_table_insert (
        self->thread_names, get_thread_key (self),
        g_strdup (trace_fields_get_string (self->fields, TRACE_FIELD_THREAD_NAME)));
  return trace_fields_check (self->fields, error);
}

/* Like the next, it returns the bytes taken: 0 if more are needed, or -1 on error. */
static gssize
take_record (TraceReader *self, const char *bytes, gsize length, GError **error)
{
  gssize taken = trace_scanner_scan (&self->scanner, bytes, length, error);

  if (taken <= 0)
    return taken;
  if (!read_record (self, error))
    return -1;

  self->line += self->scanner.n_newlines;
  self->expectation = EXPECT_COMMA;
  return taken;
}

static gssize
take (TraceReader *self, const char *bytes, gsize length, GError **error)
{
  Expectation expected = self->expectation;
  gsize mark_length = strlen (BYTE_ORDER_MARK);

  if (expected == EXPECT_EVENT && *bytes == '{')
    return take_record (self, bytes, length, error);
  if (expected == EXPECT_ARRAY && memcmp (bytes, BYTE_ORDER_MARK, MIN (length, mark_length)) == 0)
    return length < mark_length ? 0 : (gssize) mark_length;

  if ((expected == EXPECT_ARRAY && *bytes == '[') || (expected == EXPECT_COMMA && *bytes == ','))
    self->expectation = EXPECT_EVENT;
  else if ((expected == EXPECT_EVENT || expected == EXPECT_COMMA) && *bytes == ']')
    self->expectation = EXPECT_NOTHING;
  else if (g_ascii_isspace (*bytes))
    self->line += *bytes == '\n';
  else
    {
      if (self->has_header)
        g_set_error_literal (error, TRACE_ERROR, TRACE_ERROR_DAMAGED,
                             _ ("There is stray text outside the events"));
      else
        g_set_error_literal (error, TRACE_ERROR, TRACE_ERROR_FOREIGN,
                             _ ("This is not an Await trace, which is a JSON array of events in "
                                "UTF-8"));
      return -1;
    }
  return 1;
}

gboolean
trace_reader_feed (TraceReader *self, const char *bytes, gsize length, GError **error)
{
  GString *unread = g_string_append_len (self->unread, bytes, (gssize) length);
  g_autoptr (GError) failure = NULL;
  gsize position = 0;
  gssize taken;

  while (position < unread->len &&
         (taken = take (self, unread->str + position, unread->len - position, &failure)) > 0)
    position += taken;
  g_string_erase (unread, 0, (gssize) position);

  if (failure == NULL)
    return TRUE;

  if (failure->code == TRACE_ERROR_DAMAGED || failure->code == TRACE_ERROR_TOO_LARGE)
    g_prefix_error (&failure, _ ("Line %lu: "), (gulong) self->line);
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

gboolean
trace_reader_end (TraceReader *self, GError **error)
{
  AwEvent cut = { .kind = (AwEventKind) AW_MARK_FINISH, .state = AW_TASK_FAILED };

  if (!self->has_header)
    {
      g_set_error_literal (error, TRACE_ERROR, TRACE_ERROR_EMPTY,
                           _ ("The trace is empty: it has no whole event"));
      return FALSE;
    }

  /* The recorder moves its time up to that of the last event. */
  if (self->expectation != EXPECT_NOTHING && !self->has_finish)
    trace_recorder_add (self->recorder, &cut);
  return TRUE;
}

TraceReader *
trace_reader_new (TraceRecorder *recorder)
{
  TraceReader *self = g_new0 (TraceReader, 1);

  self->recorder = trace_recorder_ref (recorder);
  self->unread = g_string_new (NULL);
  trace_scanner_init (&self->scanner);
  self->fields = trace_fields_new ();
  self->thread_names = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->line = 1;
  return self;
}

void
trace_reader_free (TraceReader *self)
{
  trace_recorder_unref (self->recorder);
  g_string_free (self->unread, TRUE);
  trace_scanner_clear (&self->scanner);
  trace_fields_free (self->fields);
  g_hash_table_unref (self->thread_names);
  g_free (self);
}
