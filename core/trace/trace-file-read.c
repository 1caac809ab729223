#include "trace-file.h"
#include "trace-model-private.h"
#include "trace-reader-private.h"

#include <glib/gi18n.h>

#define CHUNK_SIZE 65536
#define PROGRESS_INTERVAL_MS 50

typedef struct
{
  GFileProgressCallback progress;
  gpointer data;
  GCancellable *cancellable;
  GSource *timer;
  _Atomic goffset n_read;
  _Atomic goffset size;
} Load;

/* Returns: the bytes read: 0 at the end, or -1 on error */
static gssize
read_chunk (TraceReader *reader, GInputStream *stream, GCancellable *cancellable, GError **error)
{
  char bytes[CHUNK_SIZE];
  gssize length = g_input_stream_read (stream, bytes, sizeof bytes, cancellable, error);

  if (length > 0)
    return trace_reader_feed (reader, bytes, length, error) ? length : -1;
  return length == 0 && trace_reader_end (reader, error) ? 0 : -1;
}

/* A pipe has no size, and a file may grow. */
static gboolean
check_size (Load *load, GError **error)
{
  if (MAX (load->size, load->n_read) <= TRACE_MAX_FILE_SIZE)
    return TRUE;

  g_set_error (error, TRACE_ERROR, TRACE_ERROR_TOO_LARGE,
               _ ("The trace is larger than the limit of %d GiB"), TRACE_MAX_FILE_SIZE >> 30);
  return FALSE;
}

static TraceModel *
load_file (Load *load, GFile *file, GError **error)
{
  g_autoptr (TraceModel) model = trace_model_new_with_limit (G_MAXSIZE);
  g_autoptr (TraceReader) reader = trace_reader_new (trace_model_get_recorder (model));
  g_autoptr (GFileInputStream) stream = g_file_read (file, load->cancellable, error);
  g_autoptr (GFileInfo) info = NULL;
  gssize length;

  if (stream == NULL)
    return NULL;

  info = g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_SIZE, G_FILE_QUERY_INFO_NONE,
                            load->cancellable, NULL);
  if (info != NULL)
    load->size = (goffset) g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_STANDARD_SIZE);

  do
    {
      if (!check_size (load, error))
        return NULL;
      length = read_chunk (reader, G_INPUT_STREAM (stream), load->cancellable, error);
      if (length < 0)
        return NULL;
      load->n_read += length;
      trace_model_absorb (model);
    }
  while (length > 0);

  trace_model_flush (model);
  return g_steal_pointer (&model);
}

static void
load_thread (GTask *task, gpointer file, gpointer data, GCancellable *cancellable)
{
  Load *load = data;
  GError *error = NULL;
  TraceModel *model = load_file (load, file, &error);

  g_source_destroy (load->timer);
  g_source_unref (load->timer);

  if (model != NULL)
    g_task_return_pointer (task, model, g_object_unref);
  else
    g_task_return_error (task, error);
}

static gboolean
report_progress (gpointer data)
{
  Load *load = data;

  if (load->progress != NULL && !g_cancellable_is_cancelled (load->cancellable))
    load->progress (load->n_read, load->size, load->data);
  return G_SOURCE_CONTINUE;
}

void
trace_file_load_async (GFile *file,
                       GCancellable *cancellable,
                       GFileProgressCallback progress,
                       GAsyncReadyCallback callback,
                       gpointer data)
{
  g_autoptr (GTask) task = g_task_new (file, cancellable, callback, data);
  Load *load = g_new0 (Load, 1);

  load->progress = progress;
  load->data = data;
  load->cancellable = cancellable;
  load->timer = g_timeout_source_new (PROGRESS_INTERVAL_MS);
  g_source_set_static_name (load->timer, "[trace] progress");
  g_source_set_callback (load->timer, report_progress, load, NULL);
  g_source_attach (load->timer, g_task_get_context (task));

  g_task_set_task_data (task, load, g_free);
  g_task_run_in_thread (task, load_thread);
}

TraceModel *
trace_file_load_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
follow_thread (GTask *task, gpointer stream, gpointer recorder, GCancellable *cancellable)
{
  g_autoptr (TraceReader) reader = trace_reader_new (recorder);
  GError *error = NULL;

  while (read_chunk (reader, stream, cancellable, &error) > 0)
    continue;
  g_input_stream_close (stream, NULL, NULL);

  if (error == NULL)
    g_task_return_boolean (task, TRUE);
  else
    {
      trace_reader_end (reader, NULL);
      g_task_return_error (task, error);
    }
}

void
trace_file_follow_async (TraceModel *model,
                         GInputStream *stream,
                         GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer data)
{
  g_autoptr (GTask) task = g_task_new (stream, cancellable, callback, data);

  g_task_set_task_data (task, trace_recorder_ref (trace_model_get_recorder (model)),
                        (GDestroyNotify) trace_recorder_unref);
  g_task_run_in_thread (task, follow_thread);
}

gboolean
trace_file_follow_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
