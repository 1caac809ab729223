/* Waits for one task, for a limited time. */

#include "aw-timeout.h"

#include "aw-cancellable-private.h"
#include "aw-chain-private.h"
#include "aw-timer-private.h"

typedef struct
{
  AwWait wait;
  AwObserver observer;
  AwTimer timer;
  AwTask *task;
  /* What a timeout cancels, or NULL. */
  GCancellable *work;
  GError **error;
} TaskWait;

static void
watch_task (TaskWait *self, guint timeout_ms)
{
  aw_task_observe (self->task, &self->observer, &self->wait, AW_OUTCOME_READY);
  if (timeout_ms == 0)
    aw_wait_fire (&self->wait, AW_OUTCOME_TIMED_OUT);
  aw_timer_start_ms (&self->timer, &self->wait, timeout_ms == 0 ? AW_FOREVER : timeout_ms);
}

static void
unwatch_task (TaskWait *self)
{
  aw_timer_stop (&self->timer);
  aw_task_unobserve (self->task, &self->observer);
}

static void
return_from_task_wait (AwChain *chain, TaskWait *self, gboolean task_decides)
{
  gboolean succeeded = task_decides && aw_task_check (self->task, self->error);

  aw_wait_finish (&self->wait, task_decides ? NULL : self->error);
  aw_task_unref (self->task);
  g_clear_object (&self->work);
  aw_wait_return (chain, self, gboolean, succeeded);
}

static void
resume_wait (AwChain *chain, AwFrame *frame)
{
  TaskWait *self = (TaskWait *) frame;

  unwatch_task (self);
  return_from_task_wait (chain, self, aw_wait_get_outcome (&self->wait) == AW_OUTCOME_READY);
}

AW_ENTRY (
    gboolean, aw_wait, AwTask *task, guint timeout_ms, GCancellable *cancellable, GError **error)
{
  static const AwSite site = AW_LIBRARY_SITE ("aw_wait", TaskWait, resume_wait);
  TaskWait *self;

  g_return_val_if_fail (task != NULL, FALSE);

  if (aw_task_is_complete (task))
    return aw_task_check (task, error);
  if (aw_is_cancelled (cancellable, error))
    return FALSE;
  if (timeout_ms == 0)
    {
      aw_outcome_set_error (AW_OUTCOME_TIMED_OUT, error);
      return FALSE;
    }

  self = aw_chain_new (chain, TaskWait);
  *self = (TaskWait){ .task = aw_task_ref (task), .error = error };
  aw_wait_suspend (&self->wait, chain, &site, cancellable);
  watch_task (self, timeout_ms);
  return FALSE;
}

/* The wait still holds the timeout as its outcome. */
static void
resume_stopped (AwChain *chain, AwFrame *frame)
{
  TaskWait *self = (TaskWait *) frame;

  return_from_task_wait (chain, self, aw_task_peek_state (self->task) != AW_TASK_CANCELLED);
}

static void
resume_timeout (AwChain *chain, AwFrame *frame)
{
  static const AwSite site = AW_LIBRARY_SITE ("aw_timeout", TaskWait, resume_stopped);
  TaskWait *self = (TaskWait *) frame;

  /* Work that is cancelled already is not stopped by the timeout, however long it takes. */
  unwatch_task (self);
  if (aw_task_is_complete (self->task))
    {
      return_from_task_wait (chain, self, TRUE);
      return;
    }
  if (g_cancellable_is_cancelled (self->work))
    {
      aw_wait_suspend (&self->wait, chain, frame->site, NULL);
      watch_task (self, AW_FOREVER);
      return;
    }

  g_cancellable_cancel (self->work);
  aw_chain_suspend_for_task (chain, self->task);
  aw_chain_push (chain, frame, &site);
}

AW_ENTRY (gboolean, aw_timeout, AwTask *task, guint timeout_ms, GCancellable *work, GError **error)
{
  static const AwSite site = AW_LIBRARY_SITE ("aw_timeout", TaskWait, resume_timeout);
  TaskWait *self;

  g_return_val_if_fail (task != NULL, FALSE);
  g_return_val_if_fail (G_IS_CANCELLABLE (work), FALSE);

  if (aw_task_is_complete (task))
    return aw_task_check (task, error);

  self = aw_chain_new (chain, TaskWait);
  *self = (TaskWait){ .task = aw_task_ref (task), .work = g_object_ref (work), .error = error };
  aw_wait_suspend (&self->wait, chain, &site, NULL);
  watch_task (self, timeout_ms);
  return FALSE;
}
