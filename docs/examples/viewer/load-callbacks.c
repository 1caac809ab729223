/* load.c without await, for comparison. The tests hold both to the same behaviour. */

#include "load.h"

#include "text.h"

typedef struct
{
  AwProgress *progress;
  goffset size;
  GInputStream *stream;
  GString *text;
  char chunk[LOAD_CHUNK];
} Load;

static void
load_free (gpointer data)
{
  Load *self = data;

  g_clear_pointer (&self->progress, aw_progress_unref);
  g_clear_object (&self->stream);
  if (self->text != NULL)
    g_string_free (self->text, TRUE);
  g_free (self);
}

static void
check_in_thread (GTask *task, gpointer file, gpointer data, GCancellable *cancellable)
{
  Load *self = data;
  GError *error = NULL;

  if (text_check (self->text, &error))
    g_task_return_pointer (task, g_string_free_to_bytes (g_steal_pointer (&self->text)),
                           (GDestroyNotify) g_bytes_unref);
  else
    g_task_return_error (task, error);
}

static void read_chunk (GTask *task);

static void
chunk_cb (GObject *stream, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Load *self = g_task_get_task_data (task);
  GError *error = NULL;
  gssize length = g_input_stream_read_finish (self->stream, result, &error);

  if (length == 0)
    {
      g_task_run_in_thread (task, check_in_thread);
      return;
    }
  if (length > 0)
    g_string_append_len (self->text, self->chunk, length);
  if (length < 0 || !text_check_size (self->text->len, &error))
    {
      g_task_return_error (task, error);
      return;
    }

  aw_progress_report (self->progress, self->text->len / MAX ((double) self->size, self->text->len));
  read_chunk (g_steal_pointer (&task));
}

static void
read_chunk (GTask *task)
{
  Load *self = g_task_get_task_data (task);

  g_input_stream_read_async (self->stream, self->chunk, sizeof self->chunk, G_PRIORITY_DEFAULT,
                             g_task_get_cancellable (task), chunk_cb, task);
}

static void
opened_cb (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Load *self = g_task_get_task_data (task);
  GError *error = NULL;

  self->stream = G_INPUT_STREAM (g_file_read_finish (G_FILE (file), result, &error));
  if (self->stream == NULL)
    g_task_return_error (task, error);
  else
    read_chunk (g_steal_pointer (&task));
}

static void
queried_cb (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Load *self = g_task_get_task_data (task);
  GError *error = NULL;
  g_autoptr (GFileInfo) info = g_file_query_info_finish (G_FILE (file), result, &error);

  if (info == NULL || !text_check_size (text_get_size (info), &error))
    {
      g_task_return_error (task, error);
      return;
    }

  self->size = text_get_size (info);
  g_file_read_async (G_FILE (file), G_PRIORITY_DEFAULT, g_task_get_cancellable (task), opened_cb,
                     g_object_ref (task));
}

void
load_async (GFile *file,
            AwProgress *progress,
            GCancellable *cancellable,
            GAsyncReadyCallback callback,
            gpointer data)
{
  GTask *task = g_task_new (file, cancellable, callback, data);
  Load *self = g_new0 (Load, 1);

  self->progress = progress != NULL ? aw_progress_ref (progress) : NULL;
  self->text = g_string_new (NULL);
  g_task_set_task_data (task, self, load_free);
  g_file_query_info_async (file, G_FILE_ATTRIBUTE_STANDARD_SIZE, G_FILE_QUERY_INFO_NONE,
                           G_PRIORITY_DEFAULT, cancellable, queried_cb, task);
}

GBytes *
load_finish (GFile *file, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, file), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}
