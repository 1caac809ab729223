#include "trace-file.h"

#define CHUNK_SIZE 65536

/* A history does not know which process it came from. */
#define PROCESS 1
#define PROGRAM "Await Lab"

/* The model goes on changing while its events are written. */
typedef struct
{
  TraceRecorder *recorder; /* owns the events' sites */
  TraceSeries events;
  guint64 n_dropped_before;
} Snapshot;

static Snapshot *
snapshot_new (TraceModel *model)
{
  const TraceHistory *history = trace_model_get_history (model);
  Snapshot *self = g_new0 (Snapshot, 1);

  self->recorder = trace_recorder_ref (trace_model_get_recorder (model));
  self->events = TRACE_SERIES_INIT (TraceEvent);
  self->n_dropped_before = history->n_dropped;

  for (gsize i = history->events.first; i < history->events.end; i++)
    {
      TraceEvent *event = trace_series_append (&self->events);

      *event = *(TraceEvent *) trace_series_at (&history->events, i);
      if (event->text != NULL)
        g_ref_string_acquire (event->text);
      if (event->kind == AW_MARK_DROPPED)
        self->n_dropped_before -= event->id;
    }
  return self;
}

static void
snapshot_free (gpointer data)
{
  Snapshot *self = data;

  trace_series_clear (&self->events, trace_event_clear);
  trace_recorder_unref (self->recorder);
  g_free (self);
}

static void
format_event (AwTraceFormatter *formatter, const TraceEvent *event)
{
  aw_trace_formatter_add (formatter, &(AwEvent){ .kind = event->kind,
                                                 .time = event->time,
                                                 .thread = event->thread,
                                                 .thread_name = event->site->thread_name,
                                                 .task = event->task,
                                                 .id = event->id,
                                                 .state = event->state,
                                                 .place = event->site->place,
                                                 .detail = event->site->detail,
                                                 .text = event->text });
}

static gboolean
flush (GString *text, GOutputStream *stream, GCancellable *cancellable, GError **error)
{
  gboolean written =
      g_output_stream_write_all (stream, text->str, text->len, NULL, cancellable, error);

  g_string_truncate (text, 0);
  return written;
}

static gboolean
write_snapshot (Snapshot *self, GOutputStream *stream, GCancellable *cancellable, GError **error)
{
  AwTraceFormatter formatter;
  gboolean written = TRUE;

  aw_trace_formatter_begin (&formatter, PROCESS, PROGRAM);
  if (self->n_dropped_before > 0)
    aw_trace_formatter_add (&formatter,
                            &(AwEvent){ .kind = (AwEventKind) AW_MARK_DROPPED,
                                        .time = trace_series_time_at (&self->events, 0) - 1,
                                        .id = self->n_dropped_before });

  for (gsize i = 0; written && i < self->events.end; i++)
    {
      format_event (&formatter, trace_series_at (&self->events, i));
      if (formatter.text->len >= CHUNK_SIZE)
        written = flush (formatter.text, stream, cancellable, error);
    }

  aw_trace_formatter_end (&formatter);
  written = written && flush (formatter.text, stream, cancellable, error);
  aw_trace_formatter_clear (&formatter);
  return written;
}

void
trace_file_abandon (GOutputStream *stream)
{
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();

  g_cancellable_cancel (cancelled);
  g_output_stream_close (stream, cancelled, NULL);
}

static void
save_thread (GTask *task, gpointer file, gpointer snapshot, GCancellable *cancellable)
{
  GError *error = NULL;
  g_autoptr (GOutputStream) stream =
      G_OUTPUT_STREAM (g_file_replace (file, NULL, FALSE, G_FILE_CREATE_NONE, cancellable, &error));

  if (stream != NULL && write_snapshot (snapshot, stream, cancellable, &error))
    g_output_stream_close (stream, cancellable, &error);
  else if (stream != NULL)
    trace_file_abandon (stream);

  if (error == NULL)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
trace_file_save_async (TraceModel *model,
                       GFile *file,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer data)
{
  g_autoptr (GTask) task = g_task_new (file, cancellable, callback, data);

  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, snapshot_new (model), snapshot_free);
  g_task_run_in_thread (task, save_thread);
}

gboolean
trace_file_save_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
