/* A promise is its task under another type, with a count of its own. */

#include "aw-promise.h"

#include "aw-task-private.h"

AwPromise *
aw_promise_new_from (const AwOrigin *origin, GDestroyNotify free_func)
{
  AwThread *thread = aw_thread_get ();
  AwTask *task = aw_bins_alloc (thread->bins, sizeof *task, __alignof__(AwTask));

  aw_task_init (task, origin, 1, AW_TASK_FLAG_WRITER);
  if (free_func != NULL || thread->tracer != NULL)
    aw_task_init_extra (task, free_func);
  return (AwPromise *) task;
}

AwTask *
aw_promise_get_task (AwPromise *self)
{
  return (AwTask *) self;
}

AwPromise *
aw_promise_ref (AwPromise *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  atomic_fetch_add (&((AwTask *) self)->flags, AW_TASK_FLAG_WRITER);
  return self;
}

static void
break_promise (AwTask *task)
{
  const AwPlace *place = &aw_task_get_origin (task)->place;

  /* With no reader left, nothing is lost. */
  if (aw_load_relaxed (&task->references) == 1)
    atomic_fetch_or (&task->flags, AW_TASK_FLAG_ERROR_READ);

  aw_task_complete (task, NULL,
                    g_error_new (G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE,
                                 "The promise made at %s:%u was dropped unfinished", place->file,
                                 place->line));
}

void
aw_promise_unref (AwPromise *self)
{
  AwTask *task = (AwTask *) self;

  g_return_if_fail (self != NULL);

  if (aw_load_acquire (&task->flags) / AW_TASK_FLAG_WRITER > 1 &&
      atomic_fetch_sub (&task->flags, AW_TASK_FLAG_WRITER) / AW_TASK_FLAG_WRITER > 1)
    return;

  if (!aw_task_is_complete (task))
    break_promise (task);
  aw_task_unref (task);
}

gboolean
aw_promise_return_value (AwPromise *self, const AwType *type, gconstpointer value)
{
  AwTask *task = (AwTask *) self;

  g_return_val_if_fail (self != NULL, FALSE);

  if (!aw_task_has_type (task, type))
    return FALSE;
  if (aw_task_complete (task, value, NULL))
    return TRUE;

  aw_task_free_value (task, value);
  return FALSE;
}

gboolean
aw_promise_return_void (AwPromise *self)
{
  return aw_promise_return_value (self, AW_TYPE (void), NULL);
}

gboolean
aw_promise_fail (AwPromise *self, GError *error)
{
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (error != NULL, FALSE);

  return aw_task_complete ((AwTask *) self, NULL, error);
}

gboolean
aw_promise_cancel (AwPromise *self)
{
  GError *error = NULL;

  aw_outcome_set_error (AW_OUTCOME_CANCELLED, &error);
  return aw_promise_fail (self, error);
}
