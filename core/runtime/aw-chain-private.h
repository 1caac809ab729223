#pragma once

#include "aw-task-private.h"

/* Fails a task whose context is closed. Takes the error. */
void aw_runner_strand (AwRunner *self, GError *error);

/* Decides where the chain's new frames resume. They are linked, and end at `callers`. */
void aw_chain_route (AwChain *chain, AwFrame *callers);

/* Resumes the frame and then its callers, until the chain suspends or its task is complete. */
void aw_chain_run_on (AwChain *chain, AwFrame *frame);

/* Suspends until the task is complete. The caller holds it meanwhile. */
void aw_chain_suspend_for_task (AwChain *chain, AwTask *task);

/* aw_start (entry (…)) for the library's own plain C, where the arguments may name `chain`. */
#define AW_START_LIBRARY(name, call)                                                               \
  ({                                                                                               \
    AwChain aw_chain_;                                                                             \
    AwChain *chain = &aw_chain_;                                                                   \
                                                                                                   \
    aw_chain_begin (chain, AW_ORIGIN (name, void), NULL);                                          \
    call;                                                                                          \
    aw_chain_end (chain);                                                                          \
  })

static inline AwContinuation *
aw_chain_get_continuation (AwChain *chain)
{
  return &aw_task_get_runner (chain->task)->continuation;
}

static inline gboolean
aw_task_is_watched (AwTask *task)
{
  const AwTaskExtra *extra = aw_task_get_extra (task);

  return extra != NULL && (extra->tracer != NULL || extra->locals.undo != NULL);
}

/* Sets all but the task. */
static inline void
aw_chain_reset (AwChain *chain, AwThread *thread)
{
  chain->suspended = FALSE;
  chain->watched = FALSE;
  chain->result.boxed = NULL;
  chain->bins = thread->bins;
  chain->link = &chain->frames;
  chain->site_flags = 0;
  chain->thread = thread;
  chain->outer = thread->chain;
  chain->outer_tracer = thread->tracer;
  chain->subscribe = NULL;
  chain->destination = NULL;
  chain->joined = NULL;
}

static inline gboolean
aw_chain_only_yields (const AwChain *chain)
{
  return chain->suspended && (chain->site_flags | (guintptr) chain->subscribe |
                              (guintptr) chain->destination | (guintptr) chain->joined |
                              (guintptr) chain->thread->tracer | (guint) chain->watched) == 0;
}

/* Runs an item of the context's queue, on a chain that has been reset and is left so. Returns TRUE
 * for a task that has only yielded, which the caller must queue again. That case is the commonest
 * in a flood, and leaves next to nothing to reset. */
static inline gboolean
aw_chain_run_item (AwChain *chain, AwContinuation *item, const AwContext *context)
{
  AwTask *task = &((AwRunner *) item)->task;
  AwThread *thread = chain->thread;
  AwFrame *frame;
  AwFrame *callers;

  if (!aw_continuation_is_runner (item) || aw_task_is_watched (task) || task->top == NULL ||
      thread->tracer != NULL)
    {
      aw_continuation_invoke (item, thread);
      return FALSE;
    }

  frame = g_steal_pointer (&task->top);
  callers = frame->caller;
  chain->task = task;
  thread->chain = chain;
  frame->site->resume (chain, frame);

  if (!aw_chain_only_yields (chain) || aw_continuation_get_context (item) != context)
    {
      aw_chain_run_on (chain, callers);
      aw_chain_reset (chain, thread);
      return FALSE;
    }

  *chain->link = callers;
  task->top = chain->frames;
  thread->chain = chain->outer;
  chain->suspended = FALSE;
  chain->link = &chain->frames;
  return TRUE;
}

/* Has the root call `subscribe` once every frame is linked. That must see to it that the chain's
 * continuation is posted, and from then on another thread may be running the task. */
static inline void
aw_chain_suspend (AwChain *chain, void (*subscribe) (AwChain *, gpointer), gpointer subject)
{
  chain->suspended = TRUE;
  chain->subscribe = subscribe;
  chain->subject = subject;
}

/* The task-local values that the running code sees. */
static inline AwBindings *
aw_thread_get_bindings (const AwThread *thread)
{
  const AwTaskExtra *extra;

  if (thread->chain == NULL)
    return thread->bindings;
  extra = aw_task_get_extra (thread->chain->task);
  return extra != NULL ? extra->locals.bindings : NULL;
}
