/* The same load twice: as an async function, and on GTask. It reads a UTF-8 file, and reports the
 * fraction that it has read. */
#pragma once

#include <await.h>

#define LOAD_CHUNK (256 * 1024)

async GBytes *load (GFile *file, AwProgress *progress, GCancellable *cancellable, GError **error);

void load_async (GFile *file,
                 AwProgress *progress,
                 GCancellable *cancellable,
                 GAsyncReadyCallback callback,
                 gpointer data);
GBytes *load_finish (GFile *file, GAsyncResult *result, GError **error);
