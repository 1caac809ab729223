#pragma once

#include "aw-types.h"

G_BEGIN_DECLS

/**
 * AwLocal:
 * @free_func: (nullable): frees a value, on the thread that last sees it
 *
 * The key of a task-local value, like AsyncLocal: `static AwLocal user = { g_free };`. A value
 * flows down into the async functions, tasks and pool jobs started while it is set, and what they
 * set never comes back up.
 */
typedef struct
{
  GDestroyNotify free_func;
} AwLocal;

/**
 * aw_local_get:
 * @self: a key
 *
 * Reads the value that the running code sees.
 *
 * Returns: (transfer none) (nullable): the value
 */
AW_API gpointer aw_local_get (const AwLocal *self);

/**
 * aw_local_set:
 * @self: a key
 * @value: (transfer full) (nullable): the value
 *
 * Sets the value until the innermost async function or posted callback returns. Outside any, it is
 * set for this thread.
 */
AW_API void aw_local_set (const AwLocal *self, gpointer value);

G_END_DECLS
