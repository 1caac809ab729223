#pragma once

#include "aw-types.h"

G_BEGIN_DECLS

/**
 * AwPromise:
 *
 * The writing end of a task. The first completion wins. Awaiters are posted, never run from the
 * call that completes, so completing is safe under a lock and from any thread.
 */

/**
 * aw_promise_new:
 * @Type: the type of the result: void, or anything but a pointer
 *
 * Makes a promise and its task.
 *
 * Returns: (transfer full): the promise
 */
#define aw_promise_new(Type)                                                                       \
  ({                                                                                               \
    _Static_assert(!AW_IS_POINTER (Type), "a pointer result needs aw_promise_new_full ()");        \
    aw_promise_new_full (Type, NULL);                                                              \
  })

/**
 * aw_promise_new_full:
 * @Type: the type of the result
 * @free_func: frees a pointer result, or clears a struct given its address; or %AW_BORROWED
 *
 * Makes a promise whose task owns its result.
 *
 * Returns: (transfer full): the promise
 */
#define aw_promise_new_full(Type, free_func)                                                       \
  aw_promise_new_from (AW_ORIGIN ("promise", Type), (GDestroyNotify) (void (*) (void)) (free_func))

/**
 * aw_promise_ref:
 * @self: a promise
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
AW_API AwPromise *aw_promise_ref (AwPromise *self);

/**
 * aw_promise_unref:
 * @self: (transfer full): a promise
 *
 * Drops a reference. Dropping the last one unfinished fails the task with
 * %G_IO_ERROR_BROKEN_PIPE.
 */
AW_API void aw_promise_unref (AwPromise *self);

/**
 * aw_promise_get_task:
 * @self: a promise
 *
 * Gives the reading end.
 *
 * Returns: (transfer none): the task
 */
AW_API AwTask *aw_promise_get_task (AwPromise *self);

/**
 * aw_promise_return:
 * @self: a promise
 * @Type: the type of its result, which is checked
 * @...: (transfer full): the result; freed at once if it comes too late
 *
 * Completes the promise's task.
 *
 * Returns: %FALSE if the task was already complete
 */
#define aw_promise_return(self, Type, ...)                                                         \
  ({                                                                                               \
    __typeof__ (Type) aw_value_ = __VA_ARGS__;                                                     \
    aw_promise_return_value (self, AW_TYPE (Type), &aw_value_);                                    \
  })

/**
 * aw_promise_return_void:
 * @self: a promise of void
 *
 * Completes the promise's task.
 *
 * Returns: %FALSE if the task was already complete
 */
AW_API gboolean aw_promise_return_void (AwPromise *self);

/**
 * aw_promise_fail:
 * @self: a promise
 * @error: (transfer full): why it failed
 *
 * Fails the promise's task.
 *
 * Returns: %FALSE if the task was already complete
 */
AW_API gboolean aw_promise_fail (AwPromise *self, GError *error);

/**
 * aw_promise_cancel:
 * @self: a promise
 *
 * Fails the promise's task with %G_IO_ERROR_CANCELLED.
 *
 * Returns: %FALSE if the task was already complete
 */
AW_API gboolean aw_promise_cancel (AwPromise *self);

AW_API AwPromise *aw_promise_new_from (const AwOrigin *origin, GDestroyNotify free_func);
AW_API gboolean aw_promise_return_value (AwPromise *self, const AwType *type, gconstpointer value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AwPromise, aw_promise_unref)

G_END_DECLS
