/* A usual GIO pair. Its callers need neither <await.h> nor awaitc. */
#pragma once

#include <gio/gio.h>

void line_count_async (GFile *file,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer data);
gboolean line_count_finish (GFile *file, GAsyncResult *result, guint64 *n_lines, GError **error);
