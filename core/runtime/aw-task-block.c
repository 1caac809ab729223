/* aw_task_block: sleeps until a task is complete, and names the deadlock if it never can be. */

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

  if (context == &aw_context_pool ||
      (!aw_context_is_here (context) && !aw_context_can_iterate (context)))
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
