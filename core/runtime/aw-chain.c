/* The root of a task: starts its function, resumes its frames in a loop, and completes it. */

#include "aw-chain-private.h"

#include "aw-trace-private.h"

#include <errno.h>

static inline void
enter (AwChain *chain, AwTask *task, AwThread *thread)
{
  aw_chain_reset (chain, thread);
  chain->task = task;
  chain->watched = aw_task_is_watched (task);

  thread->chain = chain;
  thread->tracer = chain->watched ? aw_task_get_extra (task)->tracer : NULL;
  if (thread->tracer != NULL)
    aw_trace_slice_begin (chain);
}

static inline void
leave (AwChain *chain)
{
  AwThread *thread = chain->thread;

  if (G_UNLIKELY (thread->tracer != NULL))
    aw_trace_slice_end (chain);
  thread->chain = chain->outer;
  thread->tracer = chain->outer_tracer;

  if (chain->joined != NULL)
    aw_task_unref (chain->joined);
}

static inline void
suspend (AwChain *chain, AwFrame *callers)
{
  AwContinuation *continuation = aw_chain_get_continuation (chain);

  *chain->link = callers;
  if (G_UNLIKELY (chain->thread->tracer != NULL))
    aw_trace_suspend (chain, callers);
  if ((chain->site_flags & AW_SITE_POOL) || chain->destination != NULL ||
      aw_continuation_get_context (continuation) == NULL)
    aw_chain_route (chain, callers);

  chain->task->top = chain->frames;
  leave (chain);

  if (chain->subscribe != NULL)
    chain->subscribe (chain, chain->subject);
  else
    aw_continuation_post (continuation, chain->thread);
}

G_GNUC_NO_INLINE static GError *
finish_extra (AwTask *task, AwTaskExtra *extra)
{
  const AwContext *context = aw_continuation_get_context (&aw_task_get_runner (task)->continuation);

  extra->saved_errno = errno;
  aw_locals_clear (&extra->locals);
  if (extra->owned != NULL)
    aw_task_release_owned (task, context == NULL || (context == extra->home.context &&
                                                     context == aw_thread_get ()->dispatching));
  return extra->error;
}

static inline void
finish (AwChain *chain)
{
  AwTask *task = chain->task;
  AwTaskExtra *extra = aw_task_get_extra (task);
  gsize size = aw_task_get_origin (task)->type.size;
  gboolean boxed = size > sizeof chain->result;
  gconstpointer value = boxed ? chain->result.boxed : &chain->result;
  GError *error = extra != NULL ? finish_extra (task, extra) : NULL;

  aw_continuation_set_context (aw_chain_get_continuation (chain), NULL);
  aw_task_complete (task, value, error);
  if (boxed)
    aw_memory_free (chain->result.boxed, size);
  leave (chain);
}

void
aw_chain_run_on (AwChain *chain, AwFrame *frame)
{
  AwTask *task = chain->task;

  while (!chain->suspended && frame != NULL)
    {
      AwFrame *callers = frame->caller;

      if (G_UNLIKELY (chain->watched))
        aw_trace_resume (chain, frame);
      frame->site->resume (chain, frame);
      frame = callers;
    }

  if (chain->suspended)
    suspend (chain, frame);
  else
    {
      finish (chain);
      aw_task_unref (task);
    }
}

void
aw_runner_resume (AwContinuation *continuation, AwThread *thread)
{
  AwTask *task = &((AwRunner *) continuation)->task;
  AwFrame *frame = g_steal_pointer (&task->top);
  AwChain chain;

  enter (&chain, task, thread);
  aw_chain_run_on (&chain, frame);
}

void
aw_chain_begin (AwChain *chain, const AwOrigin *origin, GDestroyNotify free_func)
{
  AwThread *thread = aw_thread_get ();
  AwRunner *runner = aw_memory_alloc_runner (thread->bins);
  AwBindings *bindings = aw_thread_get_bindings (thread);

  atomic_init (&runner->continuation.context, NULL);
  aw_task_init (&runner->task, origin, 1, AW_TASK_FLAG_RUNNER);
  if (free_func != NULL || thread->tracer != NULL)
    aw_task_init_extra (&runner->task, free_func);
  if (bindings != NULL)
    aw_task_ensure_extra (&runner->task)->locals.bindings = aw_bindings_ref (bindings);

  enter (chain, &runner->task, thread);
}

GError **
aw_chain_get_error (AwChain *chain)
{
  return &aw_task_ensure_extra (chain->task)->error;
}

void
aw_chain_own (AwChain *chain, gpointer value, GDestroyNotify free_func)
{
  aw_task_own (chain->task, value, free_func);
}

/* aw_start (aw_run (…)), which comes in thousands and has no route to work out. */
static inline gboolean
is_lone_job (AwChain *chain)
{
  return chain->site_flags == AW_SITE_POOL && chain->link == &chain->frames->caller &&
         chain->subscribe == NULL && chain->destination == NULL && !aw_is_tracing () &&
         aw_continuation_get_context (aw_chain_get_continuation (chain)) == NULL;
}

static inline void
post_job (AwChain *chain)
{
  AwContinuation *job = aw_chain_get_continuation (chain);

  *chain->link = NULL;
  chain->task->top = chain->frames;
  aw_store_relaxed (&job->context, &aw_context_pool);
  leave (chain);
  aw_context_pool.klass->post (&aw_context_pool, job, chain->thread);
}

AwTask *
aw_chain_end (AwChain *chain)
{
  AwTask *task = chain->task;

  if (!chain->suspended)
    {
      finish (chain);
      return task;
    }

  /* One for the caller, and one for as long as it runs. No other thread knows of it yet. */
  aw_store_relaxed (&task->references, 2);
  if (is_lone_job (chain))
    post_job (chain);
  else
    suspend (chain, NULL);
  return task;
}

void
aw_chain_enter (AwChain *chain, const AwPlace *function)
{
  aw_task_get_extra (chain->task)->locals.depth++;
  aw_trace_function (chain, AW_EVENT_ENTER, function);
}

void
aw_chain_leave (AwChain *chain, const AwPlace *function)
{
  AwTaskExtra *extra = aw_task_get_extra (chain->task);
  int saved_errno = errno;

  aw_trace_function (chain, AW_EVENT_LEAVE, function);
  aw_locals_return (&extra->locals);
  chain->watched = aw_task_is_watched (chain->task);
  errno = saved_errno;
}

/* Its frames cannot be freed: their cleanups belong on the thread that is gone, and timers or
 * operations may still point into them. They are kept for good. */
void
aw_runner_strand (AwRunner *self, GError *error)
{
  static AwSpinLock lock;
  static GSList *stranded;
  AwTask *task = &self->task;
  AwTaskExtra *extra = aw_task_ensure_extra (task);

  g_warning ("%s:%u: the task %s cannot resume: %s", extra->origin.place.file,
             extra->origin.place.line, extra->origin.place.name, error->message);

  aw_spin_lock (&lock);
  stranded = g_slist_prepend (g_slist_prepend (stranded, self), g_steal_pointer (&task->top));
  aw_spin_unlock (&lock);

  g_clear_error (&extra->error);
  atomic_fetch_or (&task->flags, AW_TASK_FLAG_ERROR_READ);
  aw_task_complete (task, NULL, error);
}
