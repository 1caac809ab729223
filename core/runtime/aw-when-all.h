#pragma once

#include "aw-language.h"

G_BEGIN_DECLS

/**
 * AW_TASKS:
 * @...: tasks
 *
 * Stands for an array of tasks and its length: aw_when_all (AW_TASKS (a, b), error).
 */
#define AW_TASKS(...)                                                                              \
  aw_borrow (((AwTask *[]){ __VA_ARGS__ })), G_N_ELEMENTS (((AwTask *[]){ __VA_ARGS__ }))

/**
 * aw_when_all:
 * @tasks: (array length=n_tasks) (transfer none): tasks; the array is copied
 * @n_tasks: how many
 * @error: set to the first error in argument order, where any other error beats a cancellation
 *
 * Waits until every task is complete, failed or not. Each keeps its own result or error, for
 * aw_task_get() to read.
 *
 * Returns: whether all succeeded
 */
AW_API aw_async gboolean aw_when_all (AwTask *const *tasks, gsize n_tasks, GError **error);

/**
 * aw_task_when_all:
 * @tasks: (array length=n_tasks) (transfer none): tasks; the array is copied
 * @n_tasks: how many
 *
 * aw_start (aw_when_all (…)) for plain C.
 *
 * Returns: (transfer full): a task with no result
 */
AW_API AwTask *aw_task_when_all (AwTask *const *tasks, gsize n_tasks);

G_END_DECLS
