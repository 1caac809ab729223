#include "lab-file.h"

#include "trace-file.h"

#include <await.h>

char *
lab_file_dup_name (GFile *file)
{
  g_autofree char *path = g_file_get_parse_name (file);

  return g_filename_display_basename (path);
}

/* GIO would write through a symbolic link in place. */
static GFile *
follow_links (GFile *file)
{
  g_autofree char *path = g_file_is_native (file) ? realpath (g_file_peek_path (file), NULL) : NULL;

  return path != NULL ? g_file_new_for_path (path) : g_object_ref (file);
}

gboolean
lab_file_write (GFile *file, const char *text, char **etag, GError **error)
{
  g_autoptr (GFile) target = follow_links (file);
  g_autoptr (GOutputStream) stream =
      G_OUTPUT_STREAM (g_file_replace (target, NULL, FALSE, G_FILE_CREATE_NONE, NULL, error));

  if (stream == NULL)
    return FALSE;

  if (!g_output_stream_write_all (stream, text, strlen (text), NULL, NULL, error))
    {
      trace_file_abandon (stream);
      return FALSE;
    }
  if (!g_output_stream_close (stream, NULL, error))
    return FALSE;

  if (etag != NULL)
    *etag = g_file_output_stream_get_etag (G_FILE_OUTPUT_STREAM (stream));
  return TRUE;
}

void
lab_file_write_async (GFile *file, const char *text, GAsyncReadyCallback callback, gpointer data)
{
  AwTask *task =
      aw_start (aw_run (lab_file_write (aw_own (g_object_ref (file), g_object_unref),
                                        aw_own (g_strdup (text), g_free), NULL, AW_ERROR)));

  aw_task_to_async (task, file, callback, data);
}

gboolean
lab_file_write_finish (GAsyncResult *result, GError **error)
{
  return aw_task_get (aw_task_from_async_result (result), gboolean, error);
}
