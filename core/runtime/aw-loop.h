#pragma once

#include "aw-types.h"

G_BEGIN_DECLS

/**
 * AwLoop:
 *
 * The smallest event loop that await needs: a blocking queue on a thread of its own. Post to its
 * context before or during the run, and end the run with aw_context_close().
 */
typedef struct AwLoop AwLoop;

/**
 * AwMainFunc:
 * @data: what was given to aw_loop_run()
 *
 * Starts a loop's work, on the loop's thread.
 *
 * Returns: (transfer full): the task to run to completion
 */
typedef AwTask *(*AwMainFunc) (gpointer data);

/**
 * aw_loop_new:
 * @name: the name of its context and thread
 *
 * Makes a loop that is not running yet.
 *
 * Returns: (transfer full): the loop
 */
AW_API AwLoop *aw_loop_new (const char *name);

/**
 * aw_loop_get_context:
 * @self: a loop
 *
 * Gives the context that posts to the loop, for use from any thread.
 *
 * Returns: (transfer none): the context
 */
AW_API AwContext *aw_loop_get_context (AwLoop *self);

/**
 * aw_loop_run:
 * @self: a loop that has not run
 * @main_func: (nullable): runs after earlier posts; the loop closes when its task completes
 * @data: for @main_func
 *
 * Starts the loop's thread, and returns at once.
 *
 * Returns: (transfer full): a task with no result, complete once the loop is closed and drained. It
 *   fails if the main task did, or if no thread could be made
 */
AW_API AwTask *aw_loop_run (AwLoop *self, AwMainFunc main_func, gpointer data);

/**
 * aw_loop_join:
 * @self: a loop
 *
 * Blocks until the loop's thread has ended. Call it from the thread that owns @self.
 */
AW_API void aw_loop_join (AwLoop *self);

/**
 * aw_loop_free:
 * @self: (transfer full): a loop
 *
 * Closes the loop without waiting for it. What is queued still runs: on the loop's thread, or here
 * if it never had one.
 */
AW_API void aw_loop_free (AwLoop *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AwLoop, aw_loop_free)

G_END_DECLS
