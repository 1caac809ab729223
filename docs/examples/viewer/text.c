#include "text.h"

goffset
text_get_size (GFileInfo *info)
{
  return (goffset) g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_STANDARD_SIZE);
}

gboolean
text_check_size (goffset size, GError **error)
{
  if (size <= TEXT_MAX_MIB << 20)
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, "The file is larger than %d MiB",
               TEXT_MAX_MIB);
  return FALSE;
}

gboolean
text_check (const GString *text, GError **error)
{
  if (!g_utf8_validate_len (text->str, text->len, NULL))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                           "The file is not UTF-8 text");
      return FALSE;
    }

  for (gsize at = 0, length; at < text->len; at += length + 1)
    {
      const char *newline = memchr (text->str + at, '\n', text->len - at);

      length = newline != NULL ? (gsize) (newline - text->str) - at : text->len - at;
      if (length > TEXT_MAX_LINE)
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, "A line is longer than %d bytes",
                       TEXT_MAX_LINE);
          return FALSE;
        }
    }
  return TRUE;
}

/* After a failed write, g_file_replace_contents() would put the half in place of the old file. Only
 * a close that is cancelled does not. */
gboolean
text_save (GBytes *text, GFile *file, GError **error)
{
  g_autoptr (GCancellable) failed = g_cancellable_new ();
  g_autoptr (GOutputStream) stream =
      G_OUTPUT_STREAM (g_file_replace (file, NULL, FALSE, G_FILE_CREATE_NONE, NULL, error));

  if (stream == NULL)
    return FALSE;
  if (g_output_stream_write_all (stream, g_bytes_get_data (text, NULL), g_bytes_get_size (text),
                                 NULL, NULL, error))
    return g_output_stream_close (stream, NULL, error);

  g_cancellable_cancel (failed);
  g_output_stream_close (stream, failed, NULL);
  return FALSE;
}

GArray *
text_find (GBytes *text, const char *needle, GCancellable *cancellable)
{
  GArray *offsets = g_array_new (FALSE, FALSE, sizeof (int));
  gsize size, length = strlen (needle);
  const char *counted = g_bytes_get_data (text, &size);
  const char *end = counted + size;
  int offset = 0;

  for (const char *match = counted; match != end && !g_cancellable_is_cancelled (cancellable) &&
                                    (match = memmem (match, end - match, needle, length)) != NULL;
       match += length)
    {
      offset += g_utf8_strlen (counted, match - counted);
      counted = match;
      g_array_append_val (offsets, offset);
    }
  return offsets;
}
