/* Traces as files and streams: see docs/trace-format.md. The work is done on another thread.
 * Errors have messages for the user, which do not name the file. */
#pragma once

#include "trace-error.h"
#include "trace-model.h"

G_BEGIN_DECLS

/* Opens a trace as a new model, which drops nothing. @progress, if not NULL, is called in the
 * caller's main context with bytes read and total bytes (0 if unknown), and @data; never after
 * @callback or a cancellation. */
void trace_file_load_async (GFile *file,
                            GCancellable *cancellable,
                            GFileProgressCallback progress,
                            GAsyncReadyCallback callback,
                            gpointer data);
TraceModel *trace_file_load_finish (GAsyncResult *result, GError **error);

/* Records into @model what a program writes to @stream, as it arrives, until the stream ends, and
 * then closes it. A stream with no bytes at all is TRACE_ERROR_EMPTY. Keep updating the model. */
void trace_file_follow_async (TraceModel *model,
                              GInputStream *stream,
                              GCancellable *cancellable,
                              GAsyncReadyCallback callback,
                              gpointer data);
gboolean trace_file_follow_finish (GAsyncResult *result, GError **error);

/* Saves the events that @model holds now. A failure leaves an existing file as it was. */
void trace_file_save_async (TraceModel *model,
                            GFile *file,
                            GCancellable *cancellable,
                            GAsyncReadyCallback callback,
                            gpointer data);
gboolean trace_file_save_finish (GAsyncResult *result, GError **error);

/* Closes a stream from g_file_replace() and keeps the old file. Any close that is not cancelled
 * would put the half that was written in its place. */
void trace_file_abandon (GOutputStream *stream);

G_END_DECLS
