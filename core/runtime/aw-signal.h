#pragma once

#include "aw-language.h"

G_BEGIN_DECLS

/**
 * aw_signal_wait:
 * @object: (type GObject) (transfer none): an object, which is not kept alive
 * @detailed_signal: a signal's name, such as "clicked" or "notify::title"
 * @cancellable: (nullable): ends the wait early, from any thread
 * @error: set to %G_IO_ERROR_BROKEN_PIPE if @object is disposed first, to
 *   %G_IO_ERROR_INVALID_ARGUMENT if it has no such signal or property, or to %G_IO_ERROR_CANCELLED
 *
 * Waits for the next emission, on any thread. The awaiter resumes after it, so the wait counts as a
 * handler that returns zero, and what a plain pointer among the arguments pointed to may be gone.
 *
 * Returns: (transfer full) (element-type GValue) (nullable): copies of the arguments, without
 *   @object, for reading only; or %NULL on failure
 */
AW_API aw_async GArray *aw_signal_wait (gpointer object,
                                        const char *detailed_signal,
                                        GCancellable *cancellable,
                                        GError **error);

/**
 * aw_signal_unpack:
 * @arguments: (element-type GValue): what aw_signal_wait() gave
 * @...: (out) (transfer none): for each argument the address of a variable of its type, or %NULL
 *
 * Reads the arguments, on any thread. Strings, objects and boxed values stay those of @arguments.
 */
AW_API void aw_signal_unpack (GArray *arguments, ...);

G_END_DECLS
