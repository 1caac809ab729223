#pragma once

#include "aw-language.h"

G_BEGIN_DECLS

/**
 * aw_when_any:
 * @tasks: (array length=n_tasks) (transfer none): tasks, of any thread; the array is copied
 * @n_tasks: how many, at least 1
 * @cancellable: (nullable): ends the wait early, from any thread
 * @error: set to %G_IO_ERROR_CANCELLED
 *
 * Waits until one task is complete, failed or not; the others run on. Of those that are complete
 * already, the first in argument order wins.
 *
 * Returns: the index of that task, or -1 if the wait was cancelled
 */
AW_API aw_async gssize aw_when_any (AwTask *const *tasks,
                                    gsize n_tasks,
                                    GCancellable *cancellable,
                                    GError **error);

/**
 * aw_race:
 * @tasks: (array length=n_tasks) (transfer none): tasks, of any thread; the array is copied
 * @n_tasks: how many, at least 1
 * @work: (transfer none): the cancellable that the tasks obey; see aw_cancellable_new_child()
 * @error: set to a copy of the winner's error
 *
 * Waits until one task is complete, cancels @work, and waits for the others to stop. Each task
 * keeps its own result or error; the losers' errors count as read.
 *
 * Returns: the index of the winner, or -1 if it failed
 */
AW_API aw_async gssize aw_race (AwTask *const *tasks,
                                gsize n_tasks,
                                GCancellable *work,
                                GError **error);

G_END_DECLS
