#include "aw-chain-private.h"

/* An awaiter may run its continuation from within on_completed. Past this many such runs inside
 * one another, the next is put off until on_completed returns, so that the stack stays bounded. */
#define MAX_NESTING 16

static AW_THREAD_LOCAL guint nesting;
static AW_THREAD_LOCAL AwContinuation *subscribing;
static AW_THREAD_LOCAL AwQueue *put_off;

gboolean
aw_awaiter_is_completed (AwAwaiter self)
{
  g_return_val_if_fail (self.funcs != NULL, TRUE);

  return self.funcs->is_completed (self.data);
}

void
aw_awaiter_on_completed (AwAwaiter self, AwContinuation *continuation)
{
  g_return_if_fail (self.funcs != NULL);
  g_return_if_fail (continuation != NULL);

  self.funcs->on_completed (self.data, continuation);
}

void
aw_awaiter_get_result (AwAwaiter self, gpointer result, GError **error)
{
  g_return_if_fail (self.funcs != NULL);

  if (self.funcs->get_result != NULL)
    self.funcs->get_result (self.data, result, error);
}

static void
run_here (AwContinuation *continuation)
{
  aw_continuation_set_context (continuation, aw_context_ref_current ());
  aw_continuation_invoke (continuation, aw_thread_get ());
}

void
aw_continuation_run (AwContinuation *self)
{
  g_return_if_fail (self != NULL);

  if (self == subscribing && nesting > MAX_NESTING)
    aw_queue_push (put_off, g_steal_pointer (&subscribing));
  else
    run_here (self);
}

static void
subscribe_to_awaiter (AwChain *chain, gpointer subject)
{
  AwContinuation *outer = subscribing;
  AwQueue *outer_put_off = put_off;
  AwQueue queue = { 0 };

  /* Runs that are put off return to the loop below, at the last level that is allowed. */
  if (nesting == MAX_NESTING)
    put_off = &queue;

  nesting++;
  subscribing = aw_chain_get_continuation (chain);
  aw_awaiter_on_completed (chain->awaiter, subscribing);
  subscribing = outer;

  while (queue.head != NULL)
    run_here (aw_queue_pop (&queue));
  nesting--;
  put_off = outer_put_off;
}

void
aw_awaiter_wait (AwChain *chain, AwAwaiter awaiter)
{
  if (aw_awaiter_is_completed (awaiter))
    return;

  chain->awaiter = awaiter;
  chain->destination = &aw_context_undecided;
  aw_chain_suspend (chain, subscribe_to_awaiter, NULL);
}

void
aw_awaiter_finish (
    AwChain *chain, AwAwaiter awaiter, const AwType *type, gpointer value, GError **error)
{
  g_autoptr (AwTask) task = aw_awaiter_get_task (awaiter);

  /* Of all awaiters only a task's knows its type, and so can have it checked. */
  if (task != NULL)
    {
      aw_task_get_value (task, type, value, error);
      return;
    }

  if (value != NULL)
    memset (value, 0, type->size);
  aw_awaiter_get_result (awaiter, value, error);
}
