#include "aw-chain-private.h"

#include "aw-trace.h"

/* An awaiter may run a continuation from within on_completed, and that may await the same way. Past
 * this many such runs inside one another, the next is put off until on_completed returns, so that
 * the stack stays bounded. */
#define MAX_NESTING 16

/* A call of on_completed that is under way. */
typedef struct
{
  guint nesting;
  AwQueue *put_off;
  /* What it is running, if anything. */
  AwContinuation *running;
} Subscription;

static AW_THREAD_LOCAL Subscription *innermost;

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

static void
run_within (Subscription *subscription, AwContinuation *continuation)
{
  subscription->running = continuation;
  run_here (continuation);
  subscription->running = NULL;
}

void
aw_continuation_run (AwContinuation *self)
{
  g_return_if_fail (self != NULL);

  if (innermost == NULL || innermost->running != NULL)
    run_here (self);
  else if (innermost->nesting > MAX_NESTING)
    aw_queue_push (innermost->put_off, self);
  else
    run_within (innermost, self);
}

/* The task's slice is over, but what its awaiter logs and posts still belongs in its trace. */
static void
call_on_completed (AwChain *chain, AwContinuation *continuation)
{
  const AwTaskExtra *extra = aw_task_get_extra (chain->task);
  AwTracer *tracer = extra != NULL ? extra->tracer : NULL;

  if (tracer != NULL)
    aw_tracer_push (tracer);
  aw_awaiter_on_completed (chain->awaiter, continuation);
  if (tracer != NULL)
    aw_tracer_pop ();
}

static void
subscribe_to_awaiter (AwChain *chain, gpointer subject)
{
  AwContinuation *continuation = aw_chain_get_continuation (chain);
  Subscription *outer = innermost;
  AwQueue put_off = { 0 };
  Subscription self = { .put_off = &put_off };

  /* Only the task that the outer one is running returns straight to it. Any other was started by
   * that task, which may go on to wait for it. */
  if (outer != NULL && outer->running == continuation)
    self.nesting = outer->nesting + 1;
  if (self.nesting > MAX_NESTING)
    self.put_off = outer->put_off;

  innermost = &self;
  call_on_completed (chain, continuation);
  while (put_off.head != NULL)
    run_within (&self, aw_queue_pop (&put_off));
  innermost = outer;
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
