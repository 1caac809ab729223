#include "line-count.h"

#include <await.h>

async static guint64
line_count (GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GInputStream) stream =
      G_INPUT_STREAM (await (aw_call (g_file_read, file, error, G_PRIORITY_DEFAULT, cancellable)));
  char buffer[64 * 1024];
  guint64 n_lines = 0;
  gssize length;

  while (stream != NULL &&
         (length = await (aw_call (g_input_stream_read, stream, error, buffer, sizeof buffer,
                                   G_PRIORITY_DEFAULT, cancellable))) > 0)
    for (gssize i = 0; i < length; i++)
      n_lines += buffer[i] == '\n';
  return n_lines;
}

/* The caller may drop its arguments at once. The file is held as the source object, and a child
 * holds the cancellable, which may be NULL. */
void
line_count_async (GFile *file,
                  GCancellable *cancellable,
                  GAsyncReadyCallback callback,
                  gpointer data)
{
  AwTask *task = aw_start (
      line_count (file, aw_own (aw_cancellable_new_child (cancellable), g_object_unref), AW_ERROR));

  aw_task_to_async (task, file, callback, data);
}

gboolean
line_count_finish (GFile *file, GAsyncResult *result, guint64 *n_lines, GError **error)
{
  AwTask *task = aw_task_from_async_result (result);

  *n_lines = aw_task_take (task, guint64, error);
  return aw_task_get_state (task) == AW_TASK_SUCCEEDED;
}
