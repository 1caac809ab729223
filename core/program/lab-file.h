#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Returns: (transfer full): the last part of the file's path, as valid UTF-8 */
char *lab_file_dup_name (GFile *file);

/* As g_file_replace_contents(), but a write that fails leaves an existing file as it was, unless
 * that has to be written in place, as one with hard links has. */
gboolean lab_file_write (GFile *file, const char *text, char **etag, GError **error);

/* The same on the pool, with a copy of @text. */
void
lab_file_write_async (GFile *file, const char *text, GAsyncReadyCallback callback, gpointer data);
gboolean lab_file_write_finish (GAsyncResult *result, GError **error);

G_END_DECLS
