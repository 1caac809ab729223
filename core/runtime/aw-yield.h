#pragma once

#include "aw-language.h"

G_BEGIN_DECLS

/**
 * aw_yield:
 *
 * Always suspends, and resumes behind everything that the current context has queued.
 */
AW_API aw_async void aw_yield (void);

/**
 * aw_switch_to:
 * @context: where to go on; aw_context_get_pool() for the pool
 *
 * Moves the rest of the awaiting function to @context. Its callers stay on theirs.
 */
AW_API aw_async void aw_switch_to (AwContext *context);

/**
 * aw_task_yield:
 *
 * aw_start (aw_yield ()) for plain C.
 *
 * Returns: (transfer full): a task with no result
 */
AW_API AwTask *aw_task_yield (void);

G_END_DECLS
