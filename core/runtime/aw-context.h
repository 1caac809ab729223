#pragma once

#include "aw-types.h"

G_BEGIN_DECLS

/**
 * AwContext:
 *
 * A synchronization context: a name, and a way to post work to the thread behind it. A function
 * resumes on the context that was current at its await. Every function here is thread-safe.
 */

/**
 * AwPostFunc:
 * @context: the context that is posted to
 * @continuation: (transfer full): the work
 * @data: what was given to aw_context_new()
 *
 * Queues @continuation, for aw_context_dispatch() to run later, first in, first out. It is called
 * from any thread, and must not run the work itself.
 *
 * Returns: %FALSE to refuse the work, which then stays the caller's
 */
typedef gboolean (*AwPostFunc) (AwContext *context, AwContinuation *continuation, gpointer data);

/**
 * aw_context_new:
 * @name: what traces and messages call it
 * @post: queues work
 * @data: for @post
 * @destroy: (nullable): frees @data, on the thread that drops the last reference
 *
 * Makes a context of your own. Queued work keeps it alive.
 *
 * Returns: (transfer full): the context
 */
AW_API AwContext *
aw_context_new (const char *name, AwPostFunc post, gpointer data, GDestroyNotify destroy);

/**
 * aw_context_ref_current:
 *
 * Finds where an await on this thread would resume: the context that is pushed or dispatching, or
 * else that of the thread-default #GMainContext. On a pool thread it is aw_context_get_pool().
 *
 * Returns: (transfer full): the context
 */
AW_API AwContext *aw_context_ref_current (void);

/**
 * aw_context_ref_for_main_context:
 * @main_context: (nullable): a main context, or %NULL for the default one
 *
 * Finds the one context that posts into @main_context through an idle source. Like a #GTask, it
 * keeps @main_context alive while a task must resume there. So before a thread stops running
 * @main_context for good, call aw_context_close() and run what is queued: tasks that come later
 * then fail.
 *
 * Returns: (transfer full): the context
 */
AW_API AwContext *aw_context_ref_for_main_context (GMainContext *main_context);

/**
 * aw_context_get_pool:
 *
 * The thread pool, which stands for "no context". Its jobs may block: it grows when they do.
 *
 * Returns: (transfer none): the pool
 */
AW_API AwContext *aw_context_get_pool (void);

/**
 * aw_context_ref:
 * @self: a context
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
AW_API AwContext *aw_context_ref (AwContext *self);

/**
 * aw_context_unref:
 * @self: (transfer full): a context
 *
 * Drops a reference.
 */
AW_API void aw_context_unref (AwContext *self);

/**
 * aw_context_get_name:
 * @self: a context
 *
 * Gives the name that traces and messages use.
 *
 * Returns: (transfer none): the name
 */
AW_API const char *aw_context_get_name (AwContext *self);

/**
 * aw_context_post:
 * @self: a context
 * @func: the work
 * @data: for @func
 * @destroy: (nullable): frees @data after @func, or at once if the post fails
 * @error: set to %G_IO_ERROR_CLOSED if @self is closed; with %NULL that is logged instead
 *
 * Queues a call, and never makes it from here. Calls run first in, first out.
 *
 * Returns: whether the call was queued
 */
AW_API gboolean aw_context_post (
    AwContext *self, AwFunc func, gpointer data, GDestroyNotify destroy, GError **error);

/**
 * aw_context_post_continuation:
 * @self: a context
 * @continuation: (transfer full): the work
 *
 * Queues a continuation: the way for an awaiter to resume a function on @self. If @self is closed,
 * that is logged and the function's task fails.
 */
AW_API void aw_context_post_continuation (AwContext *self, AwContinuation *continuation);

/**
 * aw_context_dispatch:
 * @self: a context made by aw_context_new()
 * @continuation: (transfer full): work that its #AwPostFunc queued
 *
 * Runs the work on this thread, with @self current.
 */
AW_API void aw_context_dispatch (AwContext *self, AwContinuation *continuation);

/**
 * aw_context_push:
 * @self: a context
 *
 * Makes @self current on this thread until aw_context_pop(). Do not await in between.
 */
AW_API void aw_context_push (AwContext *self);

/**
 * aw_context_pop:
 * @self: the context that this thread pushed last
 *
 * Undoes aw_context_push().
 */
AW_API void aw_context_pop (AwContext *self);

/**
 * aw_context_close:
 * @self: any context but the pool and that of the default #GMainContext
 *
 * Refuses all later posts. What is queued already still runs.
 */
AW_API void aw_context_close (AwContext *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AwContext, aw_context_unref)

G_END_DECLS
