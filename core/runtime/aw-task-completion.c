/* A task's one change of state, and those who wait for it. */

#include "aw-task-private.h"

#include "aw-chain-private.h"
#include "aw-trace-private.h"

typedef struct
{
  AwTask *task;
  AwTaskFunc func;
  gpointer data;
  GDestroyNotify destroy;
  AwBindings *bindings;
} Then;

/* Returns FALSE, with no lock taken, if the task is complete. */
static inline gboolean
lock_pending (AwTask *self, AwContinuation **waiters)
{
  for (guint attempt = 0;; attempt++)
    {
      guintptr status = aw_load_acquire (&self->status);

      if (G_UNLIKELY (status & AW_TASK_LOCKED))
        aw_back_off (attempt);
      else if (status != 0 && status <= AW_TASK_LAST_STATUS)
        return FALSE;
      else if (atomic_compare_exchange_weak (&self->status, &status, status | AW_TASK_LOCKED))
        {
          *waiters = GSIZE_TO_POINTER (status);
          return TRUE;
        }
    }
}

static void
unlock (AwTask *self, AwContinuation *waiters)
{
  aw_store_release (&self->status, (guintptr) waiters);
}

static AwObserver *
as_observer (AwContinuation *waiter)
{
  return waiter != NULL && aw_continuation_get_context (waiter) == NULL ? (AwObserver *) waiter
                                                                        : NULL;
}

gboolean
aw_task_try_subscribe (AwTask *self, AwContinuation *continuation)
{
  if (!lock_pending (self, &continuation->next))
    return FALSE;

  if (as_observer (continuation->next) != NULL)
    as_observer (continuation->next)->newer = continuation;
  unlock (self, continuation);
  return TRUE;
}

void
aw_task_subscribe (AwTask *self, AwContinuation *continuation)
{
  if (!aw_task_try_subscribe (self, continuation))
    aw_continuation_post (continuation, aw_thread_get ());
}

void
aw_task_observe (AwTask *self, AwObserver *observer, AwWait *wait, gsize outcome)
{
  *observer = (AwObserver){ .wait = wait, .outcome = outcome };
  if (!aw_task_try_subscribe (self, &observer->continuation))
    aw_wait_fire (wait, outcome);
}

void
aw_task_unobserve (AwTask *self, AwObserver *observer)
{
  AwContinuation *waiters;
  AwContinuation *older;

  if (!lock_pending (self, &waiters))
    return;

  older = observer->continuation.next;
  if (as_observer (older) != NULL)
    as_observer (older)->newer = observer->newer;
  if (observer->newer != NULL)
    observer->newer->next = older;
  else
    waiters = older;
  unlock (self, waiters);
}

static inline void
store_value (AwTask *self, gconstpointer value)
{
  gsize size = aw_task_get_origin (self)->type.size;

  if (size <= sizeof self->word)
    aw_copy_value (&self->word, value, size);
  else
    self->boxed = memcpy (aw_memory_alloc (size, MIN (size & -size, 4096)), value, size);
}

G_GNUC_NO_INLINE static AwTaskState
record_outcome (AwTask *self, gboolean has_result, GError *error)
{
  AwTaskExtra *extra = aw_task_ensure_extra (self);
  AwTaskState state = AW_TASK_SUCCEEDED;

  extra->has_result = has_result;
  extra->error = error;
  if (error != NULL)
    state = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? AW_TASK_CANCELLED
                                                                      : AW_TASK_FAILED;
  if (extra->tracer != NULL)
    aw_trace_task_end (self, state);
  return state;
}

/* Observers are claimed under the lock, so that one that has left is never touched. */
G_GNUC_NO_INLINE static void
unlock_and_wake (AwTask *self, AwContinuation *stack, AwTaskState state)
{
  AwQueue waiters = aw_queue_from_stack (stack);
  AwQueue woken = { 0 };

  while (waiters.head != NULL)
    {
      AwContinuation *waiter = aw_queue_pop (&waiters);
      const AwObserver *observer = as_observer (waiter);

      if (observer != NULL)
        aw_wait_claim (observer->wait, observer->outcome, &woken);
      else
        aw_queue_push (&woken, waiter);
    }
  aw_store_release (&self->status, (guintptr) 2 * state);
  aw_queue_post_all (&woken);
}

gboolean
aw_task_complete (AwTask *self, gconstpointer value, GError *error)
{
  AwTaskState state = AW_TASK_SUCCEEDED;
  AwContinuation *waiters;

  if (!lock_pending (self, &waiters))
    {
      g_clear_error (&error);
      return FALSE;
    }

  if (value != NULL)
    store_value (self, value);
  if (error != NULL || aw_task_get_extra (self) != NULL)
    state = record_outcome (self, value != NULL, error);

  if (waiters != NULL)
    unlock_and_wake (self, waiters, state);
  else
    aw_store_release (&self->status, (guintptr) 2 * state);
  return TRUE;
}

static void
then_run (gpointer data)
{
  Then *then = data;

  aw_thread_get ()->bindings = g_steal_pointer (&then->bindings);
  then->func (then->task, then->data);
}

static void
then_free (gpointer data)
{
  Then *then = data;

  if (then->destroy != NULL)
    then->destroy (then->data);
  aw_bindings_unref (then->bindings);
  aw_task_unref (then->task);
  aw_memory_delete (then);
}

void
aw_task_then (AwTask *self, AwTaskFunc func, gpointer data, GDestroyNotify destroy)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();
  Then *then;

  g_return_if_fail (self != NULL);
  g_return_if_fail (func != NULL);

  then = aw_memory_new (Then);
  *then = (Then){ aw_task_ref (self), func, data, destroy,
                  aw_bindings_ref (aw_thread_get_bindings (aw_thread_get ())) };
  aw_task_subscribe (self, aw_call_new (context, then_run, then, then_free));
}
