#pragma once

#include "aw-types.h"

G_BEGIN_DECLS

/**
 * aw_task_to_async:
 * @self: (transfer full): a task
 * @source_object: (type GObject) (nullable): held until @callback has returned, and passed to it
 * @callback: (nullable): called once @self is complete
 * @data: for @callback
 *
 * The body of an `_async` function. As with #GTask, @callback runs in a later iteration of the main
 * context that is this thread's default now.
 */
AW_API void aw_task_to_async (AwTask *self,
                              gpointer source_object,
                              GAsyncReadyCallback callback,
                              gpointer data);

/**
 * aw_task_from_async_result:
 * @result: what the callback of aw_task_to_async() was given
 *
 * The first step of a `_finish` function, on any thread; aw_task_take() is the second.
 *
 * Returns: (transfer none): the complete task
 */
AW_API AwTask *aw_task_from_async_result (GAsyncResult *result);

G_END_DECLS
