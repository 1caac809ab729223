#pragma once

#include "aw-language.h"

G_BEGIN_DECLS

/**
 * aw_wait:
 * @task: (transfer none): a task, of any thread
 * @timeout_ms: how long to wait, or %AW_FOREVER
 * @cancellable: (nullable): ends the wait early, from any thread
 * @error: set to a copy of the task's error, to %G_IO_ERROR_TIMED_OUT or to %G_IO_ERROR_CANCELLED
 *
 * Waits for @task, like WaitAsync. A timeout or a cancellation ends only the wait: the task runs
 * on. A task that is complete already beats both. Its result stays in it, for aw_task_get().
 *
 * Returns: whether the task succeeded in time
 */
AW_API aw_async gboolean aw_wait (AwTask *task,
                                  guint timeout_ms,
                                  GCancellable *cancellable,
                                  GError **error);

/**
 * aw_timeout:
 * @task: (transfer none): a task, of any thread
 * @timeout_ms: how long it may take, or %AW_FOREVER
 * @work: (transfer none): the cancellable that @task obeys; see aw_cancellable_new_child()
 * @error: set to %G_IO_ERROR_TIMED_OUT if the timeout stopped the task, or to a copy of its error
 *
 * Waits for @task, and cancels @work if that takes too long. It never returns before the task is
 * complete, so the task may borrow from the caller. One that succeeds all the same is a success.
 *
 * Returns: whether the task succeeded
 */
AW_API aw_async gboolean aw_timeout (AwTask *task,
                                     guint timeout_ms,
                                     GCancellable *work,
                                     GError **error);

G_END_DECLS
