#pragma once

#include "aw-task-private.h"

/* Fails a task whose context is closed. Takes the error. */
void aw_runner_strand (AwRunner *self, GError *error);

/* Decides where the chain's new frames resume. They are linked, and end at `callers`. */
void aw_chain_route (AwChain *chain, AwFrame *callers);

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
