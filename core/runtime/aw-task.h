#pragma once

#include "aw-awaiter.h"

G_BEGIN_DECLS

/**
 * AwTask:
 *
 * One result or error, which many may await. A task owns its result, and frees it on the context
 * where the task was made. An error that no one reads is logged. Every function here is
 * thread-safe.
 */

/**
 * AwTaskState:
 * @AW_TASK_PENDING: not complete yet
 * @AW_TASK_SUCCEEDED: it has a result
 * @AW_TASK_FAILED: it has an error
 * @AW_TASK_CANCELLED: it has the error %G_IO_ERROR_CANCELLED
 *
 * A task leaves the first state once, for good.
 */
typedef enum
{
  AW_TASK_PENDING,
  AW_TASK_SUCCEEDED,
  AW_TASK_FAILED,
  AW_TASK_CANCELLED,
} AwTaskState;

/**
 * AwTaskFunc:
 * @task: (transfer none): the task, now complete
 * @data: what was given to aw_task_then()
 *
 * A continuation in plain C.
 */
typedef void (*AwTaskFunc) (AwTask *task, gpointer data);

/**
 * aw_task_ref:
 * @self: a task
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
AW_API AwTask *aw_task_ref (AwTask *self);

/**
 * aw_task_unref:
 * @self: (transfer full): a task
 *
 * Drops a reference. A task that is still running goes on, detached.
 */
AW_API void aw_task_unref (AwTask *self);

/**
 * aw_task_get_state:
 * @self: a task
 *
 * Looks at the state, which does not count as reading the error.
 *
 * Returns: the state
 */
AW_API AwTaskState aw_task_get_state (AwTask *self);

/**
 * aw_task_get_error:
 * @self: a task
 *
 * Reads the error.
 *
 * Returns: (transfer none) (nullable): the error, or %NULL while pending and after success
 */
AW_API const GError *aw_task_get_error (AwTask *self);

/**
 * aw_task_get:
 * @self: a complete task
 * @Type: the type of its result, which is checked
 * @error: set to a copy of its error
 *
 * Reads the result without waiting.
 *
 * Returns: (transfer none): the result, or zero on failure
 */
#define aw_task_get(self, Type, error) AW_TASK_READ (aw_task_get_value, self, Type, error)

/**
 * aw_task_take:
 * @self: a complete task
 * @Type: the type of its result, which is checked
 * @error: set to a copy of its error
 *
 * Moves the result out without waiting. That works once.
 *
 * Returns: (transfer full): the result, or zero on failure
 */
#define aw_task_take(self, Type, error) AW_TASK_READ (aw_task_take_value, self, Type, error)

/**
 * aw_task_then:
 * @self: a task
 * @func: called once @self is complete
 * @data: for @func
 * @destroy: (nullable): frees @data afterwards
 *
 * Attaches a continuation, like ContinueWith. It is posted to the current context, even if @self
 * is complete already, and sees the present task-local values.
 */
AW_API void aw_task_then (AwTask *self, AwTaskFunc func, gpointer data, GDestroyNotify destroy);

/**
 * aw_task_get_awaiter:
 * @self: a task
 *
 * Begins an await by hand. The awaiter holds @self until its result is read, borrows that result,
 * and posts its continuation to the context that is current when it is given one.
 *
 * Returns: (transfer full): the awaiter
 */
AW_API AwAwaiter aw_task_get_awaiter (AwTask *self);

/**
 * aw_task_block:
 * @self: a task
 * @timeout_ms: how long to wait, or %AW_FOREVER
 * @error: set to a copy of the task's error, or to %G_IO_ERROR_TIMED_OUT
 *
 * Blocks this thread, and runs no loop. A task that must resume on this thread's context cannot
 * complete meanwhile. The error then names that deadlock; with %AW_FOREVER it is
 * %G_IO_ERROR_WOULD_BLOCK, in place of a hang.
 *
 * Returns: whether the task succeeded in time
 */
AW_API gboolean aw_task_block (AwTask *self, guint timeout_ms, GError **error);

/**
 * aw_task_run:
 * @func: the job, which may block
 * @data: for @func
 *
 * aw_start (aw_run (func (data))) for plain C.
 *
 * Returns: (transfer full): a task with no result
 */
AW_API AwTask *aw_task_run (AwFunc func, gpointer data);

/**
 * aw_print_tasks:
 *
 * Prints every suspended task with its async stack on standard error. It stops no thread, so call
 * it from a debugger or while the other threads are quiet. AW_DEBUG=tasks calls it at exit.
 */
AW_API void aw_print_tasks (void);

#define AW_TASK_READ(read, self, Type, error)                                                      \
  ({                                                                                               \
    __typeof__ (((void) 0, *(Type *) 0)) aw_value_;                                                \
    read (self, AW_TYPE (Type), &aw_value_, error);                                                \
    aw_value_;                                                                                     \
  })

AW_API void aw_task_get_value (AwTask *self, const AwType *type, gpointer value, GError **error);
AW_API void aw_task_take_value (AwTask *self, const AwType *type, gpointer value, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AwTask, aw_task_unref)

G_END_DECLS
