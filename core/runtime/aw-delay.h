#pragma once

#include "aw-language.h"

G_BEGIN_DECLS

/**
 * aw_delay:
 * @ms: the least time to wait, or %AW_FOREVER; 0 does not suspend
 * @cancellable: (nullable): ends the wait early, from any thread
 * @error: set to %G_IO_ERROR_CANCELLED
 *
 * Waits without holding a thread.
 *
 * Returns: %FALSE if it was cancelled
 */
AW_API aw_async gboolean aw_delay (guint ms, GCancellable *cancellable, GError **error);

/**
 * aw_task_delay:
 * @ms: the least time to wait
 * @cancellable: (nullable): ends the wait early
 *
 * aw_start (aw_delay (…)) for plain C.
 *
 * Returns: (transfer full): a task with no result
 */
AW_API AwTask *aw_task_delay (guint ms, GCancellable *cancellable);

G_END_DECLS
