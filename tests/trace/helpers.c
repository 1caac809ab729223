#include "helpers.h"

#include "trace-reader-private.h"

#include <glib/gstdio.h>

void
play (TraceModel *model, const AwEvent *events, gsize n_events)
{
  for (gsize i = 0; i < n_events; i++)
    trace_recorder_add (trace_model_get_recorder (model), &events[i]);
  trace_model_flush (model);
}

void
keep_result_cb (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}

GAsyncResult *
wait_for_result (GAsyncResult *const *slot)
{
  while (*slot == NULL)
    g_main_context_iteration (NULL, TRUE);
  return *slot;
}

TraceModel *
load_path (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GAsyncResult) result = NULL;

  trace_file_load_async (file, NULL, NULL, keep_result_cb, &result);
  return trace_file_load_finish (wait_for_result (&result), error);
}

gboolean
save_path (TraceModel *model, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GAsyncResult) result = NULL;

  trace_file_save_async (model, file, NULL, keep_result_cb, &result);
  return trace_file_save_finish (wait_for_result (&result), error);
}

TraceModel *
read_pieces (const char *bytes, gsize length, gsize piece, GError **error)
{
  g_autoptr (TraceModel) model = trace_model_new ();
  g_autoptr (TraceReader) reader = trace_reader_new (trace_model_get_recorder (model));

  for (gsize done = 0; done < length; done += piece)
    if (!trace_reader_feed (reader, bytes + done, MIN (piece, length - done), error))
      return NULL;
  if (!trace_reader_end (reader, error))
    return NULL;

  trace_model_flush (model);
  return g_steal_pointer (&model);
}

TraceModel *
read_text (const char *text, GError **error)
{
  return read_pieces (text, strlen (text), 65536, error);
}

char *
read_file (const char *path)
{
  g_autoptr (GError) error = NULL;
  char *text = NULL;

  g_file_get_contents (path, &text, NULL, &error);
  g_assert_no_error (error);
  return text;
}

static void
remove_path (gpointer path)
{
  g_remove (path);
  g_free (path);
}

char *
scratch_path (const char *name)
{
  char *folder = g_dir_make_tmp ("await-XXXXXX", NULL);
  char *path = g_build_filename (folder, name, NULL);

  g_test_queue_destroy (remove_path, folder);
  g_test_queue_destroy (remove_path, g_strdup (path));
  return path;
}

static const char *
or_dash (const char *text)
{
  return text != NULL ? text : "-";
}

char *
describe_events (TraceModel *model)
{
  const TraceSeries *events = &trace_model_get_history (model)->events;
  GString *text = g_string_new (NULL);

  for (gsize i = events->first; i < events->end; i++)
    {
      const TraceEvent *event = trace_series_at (events, i);
      const TraceSite *site = event->site;

      g_string_append_printf (text,
                              "%" G_GINT64_FORMAT " %s/%c tid %u %s task %" G_GUINT64_FORMAT
                              " ref %" G_GUINT64_FORMAT " %s %s %s:%u %s %s\n",
                              event->time, aw_trace_spellings[event->kind].category,
                              aw_trace_spellings[event->kind].phase, event->thread,
                              or_dash (site->thread_name), event->task, event->id,
                              or_dash (aw_trace_spell_state (event->state)),
                              or_dash (site->place.name), or_dash (site->place.file),
                              site->place.line, or_dash (site->detail), or_dash (event->text));
    }
  return g_string_free (text, FALSE);
}

char *
describe_stack (const TraceFrame *stack)
{
  GString *text = g_string_new (NULL);

  for (const TraceFrame *frame = stack; frame != NULL; frame = frame->caller)
    {
      g_string_append_printf (text, "%s%s:%u", frame != stack ? " < " : "", frame->site->place.name,
                              frame->site->place.line);
      if (frame->locals != NULL)
        g_string_append_printf (text, " (%s)", frame->locals);
    }
  return g_string_free (text, FALSE);
}

char *
describe_troubles (TraceModel *model)
{
  static const char *const kinds[] = { "slow", "unfinished", "unread" };
  const GPtrArray *troubles = trace_model_get_history (model)->troubles;
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < troubles->len; i++)
    {
      const TraceTrouble *trouble = troubles->pdata[i];

      g_string_append_printf (text, "%s %s %s:%u ×%u\n", kinds[trouble->kind],
                              or_dash (trouble->place->name), or_dash (trouble->place->file),
                              trouble->place->line, trouble->count);
    }
  return g_string_free (text, FALSE);
}
