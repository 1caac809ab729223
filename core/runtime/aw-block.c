/* Waiting from plain code: aw_block_on runs a loop meanwhile, and aw_task_block does not. */

#include "aw-chain-private.h"

#include <errno.h>
#include <semaphore.h>

/* A wait with no timeout looks for a deadlock after this long, and then ever less often. */
#define FIRST_CHECK_US ((gint64) 10 * 1000)

/* Work that a blocked context has held up for this long is reported. */
#define SUSPICION_US ((gint64) G_USEC_PER_SEC)

typedef struct
{
  AwCallback callback;
  sem_t woken;
} Sleeper;

/* The default main context is the main thread's to run, unless another thread is running it. */
static gboolean
can_iterate (const AwContext *context)
{
  if (context->main_context == NULL)
    return FALSE;
  if (g_main_context_is_owner (context->main_context))
    return TRUE;
  if (!context->immortal || !aw_thread_is_main () ||
      !g_main_context_acquire (context->main_context))
    return FALSE;

  g_main_context_release (context->main_context);
  return TRUE;
}

void
aw_chain_begin_blocking (AwChain *chain, const AwOrigin *origin)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();
  gboolean is_private = !can_iterate (context);

  if (is_private)
    {
      g_autoptr (GMainContext) main_context = g_main_context_new ();

      g_main_context_push_thread_default (main_context);
      aw_context_unref (context);
      context = aw_context_ref_for_main_context (main_context);
      aw_context_push (context);
    }

  aw_chain_begin (chain, origin, NULL);
  aw_task_ensure_extra (chain->task)->private_context = is_private ? context : NULL;
}

static void
set_true (AwTask *task, gpointer data)
{
  *(gboolean *) data = TRUE;
}

static void
iterate_until_complete (AwTask *task)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();
  gboolean complete = FALSE;

  aw_tracer_push (NULL);
  aw_task_then (task, set_true, &complete, NULL);
  aw_tracer_pop ();

  while (!complete)
    g_main_context_iteration (context->main_context, TRUE);
}

/* Nothing will run this context again, so tasks that were left on it must hear of that. */
static void
close_private_context (AwContext *context)
{
  g_autoptr (GMainContext) main_context = g_main_context_ref (context->main_context);

  aw_context_close (context);
  while (context->klass->has_work (context))
    g_main_context_iteration (main_context, FALSE);
  g_main_context_iteration (main_context, FALSE);

  aw_context_pop (context);
  g_main_context_pop_thread_default (main_context);
}

void
aw_chain_end_blocking (AwChain *chain, gpointer value)
{
  AwTask *task = aw_chain_end (chain);
  const AwTaskExtra *extra = aw_task_get_extra (task);
  int saved_errno;

  if (!aw_task_is_complete (task))
    iterate_until_complete (task);
  if (extra->private_context != NULL)
    close_private_context (extra->private_context);

  aw_task_get_value (task, &extra->origin.type, value, NULL);
  saved_errno = extra->saved_errno;
  aw_task_unref (task);
  errno = saved_errno;
}

static void
wake_sleeper (AwCallback *callback)
{
  sem_post (&((Sleeper *) callback)->woken);
}

static void
sleep_until_complete (AwTask *task, gint64 deadline)
{
  struct timespec until = { deadline / G_USEC_PER_SEC, deadline % G_USEC_PER_SEC * 1000 };
  AwQueue unwoken = { 0 };
  AwObserver observer;
  Sleeper sleeper;
  AwWait wait;
  int result;

  sem_init (&sleeper.woken, FALSE, 0);
  aw_callback_init (&sleeper.callback, wake_sleeper);
  aw_wait_init_armed (&wait, &sleeper.callback.continuation);
  aw_task_observe (task, &observer, &wait, AW_OUTCOME_READY);

  do
    result = sem_clockwait (&sleeper.woken, CLOCK_MONOTONIC, &until);
  while (result != 0 && errno == EINTR);

  /* If the task got there first after all, its wake-up is on the way to this stack frame. */
  if (result != 0 && !aw_wait_claim (&wait, AW_OUTCOME_TIMED_OUT, &unwoken))
    while (sem_wait (&sleeper.woken) != 0)
      continue;

  aw_task_unobserve (task, &observer);
  sem_destroy (&sleeper.woken);
}

/* The context that cannot run while this thread is blocked, if any. */
static AwContext *
ref_blocked_context (void)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();

  if (context == &aw_context_pool || (!aw_context_is_here (context) && !can_iterate (context)))
    return NULL;
  return g_steal_pointer (&context);
}

static gboolean
must_resume_on (AwTask *task, const AwContext *context)
{
  return context != NULL && (aw_load_relaxed (&task->flags) & AW_TASK_FLAG_RUNNER) &&
         aw_continuation_get_context (&aw_task_get_runner (task)->continuation) == context;
}

static gboolean
holds_up_work (AwContext *context)
{
  return context != NULL && context->klass->has_work != NULL && context->klass->has_work (context);
}

static GError *
deadlock_error (AwTask *task, const AwContext *context, GIOErrorEnum code)
{
  return g_error_new (G_IO_ERROR, code,
                      "Deadlock: the task %s must resume on \"%s\", which this wait blocks",
                      aw_task_get_origin (task)->place.name, context->name);
}

static GError *
block_for (AwTask *task, AwContext *context, guint timeout_ms)
{
  sleep_until_complete (task, g_get_monotonic_time () + (gint64) timeout_ms * 1000);

  if (aw_task_is_complete (task))
    return NULL;
  if (must_resume_on (task, context))
    return deadlock_error (task, context, G_IO_ERROR_TIMED_OUT);
  return g_error_new (G_IO_ERROR, G_IO_ERROR_TIMED_OUT, "The task %s did not complete in %u ms",
                      aw_task_get_origin (task)->place.name, timeout_ms);
}

static GError *
block_forever (AwTask *task, AwContext *context)
{
  gboolean warned = FALSE;

  for (gint64 pause = FIRST_CHECK_US; !aw_task_is_complete (task); pause *= 2)
    {
      if (must_resume_on (task, context))
        return deadlock_error (task, context, G_IO_ERROR_WOULD_BLOCK);

      if (!warned && pause > SUSPICION_US && holds_up_work (context))
        {
          g_warning ("Possible deadlock: a wait for the task %s blocks \"%s\", which has work",
                     aw_task_get_origin (task)->place.name, context->name);
          warned = TRUE;
        }
      sleep_until_complete (task, g_get_monotonic_time () + pause);
    }
  return NULL;
}

gboolean
aw_task_block (AwTask *self, guint timeout_ms, GError **error)
{
  g_autoptr (AwContext) context = ref_blocked_context ();
  GError *failure;

  g_return_val_if_fail (self != NULL, FALSE);

  failure = timeout_ms == AW_FOREVER ? block_forever (self, context)
                                     : block_for (self, context, timeout_ms);
  if (failure == NULL)
    return aw_task_check (self, error);

  if (error == NULL && failure->code == G_IO_ERROR_WOULD_BLOCK)
    g_warning ("%s", failure->message);
  g_propagate_error (error, failure);
  return FALSE;
}
