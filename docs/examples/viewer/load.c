#include "load.h"

#include "text.h"

async GBytes *
load (GFile *file, AwProgress *progress, GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GFileInputStream) stream = NULL;
  g_autoptr (GFileInfo) info =
      await (aw_call (g_file_query_info, file, error, G_FILE_ATTRIBUTE_STANDARD_SIZE,
                      G_FILE_QUERY_INFO_NONE, G_PRIORITY_DEFAULT, cancellable));
  goffset size = info != NULL ? text_get_size (info) : 0;
  char chunk[LOAD_CHUNK];
  gssize length;

  if (info == NULL || !text_check_size (size, error))
    return NULL;

  stream = await (aw_call (g_file_read, file, error, G_PRIORITY_DEFAULT, cancellable));
  if (stream == NULL)
    return NULL;

  while ((length = await (aw_call (g_input_stream_read, G_INPUT_STREAM (stream), error, chunk,
                                   sizeof chunk, G_PRIORITY_DEFAULT, cancellable))) > 0)
    {
      g_string_append_len (text, chunk, length);
      if (!text_check_size (text->len, error))
        return NULL;
      aw_progress_report (progress, text->len / MAX ((double) size, text->len));
    }

  if (length < 0 || !await (aw_run (text_check (text, error))))
    return NULL;
  return g_string_free_to_bytes (g_steal_pointer (&text));
}
