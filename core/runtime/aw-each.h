#pragma once

#include "aw-language.h"

G_BEGIN_DECLS

/**
 * AwEach:
 *
 * A set of tasks, handed out as they complete. It may be used from any thread.
 */
typedef struct AwEach AwEach;

/**
 * aw_when_each:
 * @tasks: (array length=n_tasks) (transfer none): tasks; the array is copied
 * @n_tasks: how many
 *
 * Lines up the tasks, failed ones too: those that are complete already in argument order, then the
 * others in the order in which they complete.
 *
 * Returns: (transfer full): the set, for aw_each_next()
 */
AW_API AwEach *aw_when_each (AwTask *const *tasks, gsize n_tasks);

/**
 * aw_each_next:
 * @self: a set
 * @task: (out) (transfer none): set to a complete task, which @self holds, or to %NULL
 * @cancellable: (nullable): ends the wait early, from any thread
 * @error: set to %G_IO_ERROR_CANCELLED
 *
 * Waits for the next task to complete.
 *
 * Returns: %FALSE after the last task, with no error, or if the wait was cancelled
 */
AW_API aw_async gboolean aw_each_next (AwEach *self,
                                       AwTask **task,
                                       GCancellable *cancellable,
                                       GError **error);

/**
 * aw_each_free:
 * @self: (transfer full): a set
 *
 * Stops watching the tasks. Those that are pending run on.
 */
AW_API void aw_each_free (AwEach *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AwEach, aw_each_free)

G_END_DECLS
