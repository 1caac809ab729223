#pragma once

#include "aw-types.h"

G_BEGIN_DECLS

/**
 * AwContinuation:
 *
 * The rest of a suspended function, or a callback that stands for it. Run it exactly once.
 */

/**
 * aw_continuation_new:
 * @func: the step to take, such as a state machine's "move next"
 * @data: for @func
 *
 * Wraps a callback, so that plain C can hand it to an awaiter.
 *
 * Returns: (transfer full): the continuation
 */
AW_API AwContinuation *aw_continuation_new (AwFunc func, gpointer data);

/**
 * aw_continuation_run:
 * @self: (transfer full): a continuation
 *
 * Runs it now, on this thread, whichever that is.
 */
AW_API void aw_continuation_run (AwContinuation *self);

/**
 * AwAwaiterFuncs:
 * @is_completed: whether the result is there; if so, @on_completed is never called
 * @on_completed: takes the continuation, to run or post it once the result is there
 * @get_result: (nullable): stores the result, which is %NULL for void, or sets the error. It is
 *   called exactly once, last, on the thread that resumes, so it may free the awaiter's data
 *
 * The awaiter protocol.
 */
typedef struct
{
  gboolean (*is_completed) (gpointer data);
  void (*on_completed) (gpointer data, AwContinuation *continuation);
  void (*get_result) (gpointer data, gpointer result, GError **error);
} AwAwaiterFuncs;

/**
 * AwAwaiter:
 * @funcs: the protocol
 * @data: for @funcs
 *
 * One wait for one result, passed by value. Whatever can hand one out is awaitable.
 */
typedef struct
{
  const AwAwaiterFuncs *funcs;
  gpointer data;
} AwAwaiter;

/**
 * aw_awaiter_is_completed:
 * @self: an awaiter
 *
 * The first step of an await.
 *
 * Returns: whether aw_awaiter_get_result() may follow at once
 */
AW_API gboolean aw_awaiter_is_completed (AwAwaiter self);

/**
 * aw_awaiter_on_completed:
 * @self: an awaiter that is not completed
 * @continuation: (transfer full): what to run when it is
 *
 * The second step of an await. Another thread may run @continuation before this returns.
 */
AW_API void aw_awaiter_on_completed (AwAwaiter self, AwContinuation *continuation);

/**
 * aw_awaiter_get_result:
 * @self: (transfer full): a completed awaiter
 * @result: (nullable): where to store the result
 * @error: set if the operation failed
 *
 * The last step of an await.
 */
AW_API void aw_awaiter_get_result (AwAwaiter self, gpointer result, GError **error);

G_END_DECLS
