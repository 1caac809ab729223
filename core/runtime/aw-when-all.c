#include "aw-when-all.h"

#include "aw-chain-private.h"

typedef struct
{
  AwFrame frame;
  AwCallback step;
  AwContinuation *waiter;
  /* Those that had not succeeded when the wait began, held. The rest need no second look. */
  GPtrArray *tasks;
  guint n_unseen;
  GError **error;
} WhenAll;

/* Reads every error: the caller hears that the set failed, and has the tasks to ask for more. */
static gboolean
check_all (AwTask *const *tasks, gsize n_tasks, GError **error)
{
  AwTask *culprit = NULL;

  for (gsize i = 0; i < n_tasks; i++)
    if (aw_task_peek_state (tasks[i]) != AW_TASK_SUCCEEDED)
      {
        aw_task_get_error (tasks[i]);
        if (culprit == NULL || aw_task_peek_state (tasks[i]) < aw_task_peek_state (culprit))
          culprit = tasks[i];
      }
  return culprit == NULL || aw_task_check (culprit, error);
}

/* Waits for one task at a time, the last first: by then the others are mostly complete. */
static void
step (AwCallback *callback)
{
  WhenAll *self = AW_CONTAINER_OF (callback, WhenAll, step);

  while (self->n_unseen > 0)
    if (aw_task_try_subscribe (self->tasks->pdata[--self->n_unseen], &callback->continuation))
      return;
  aw_continuation_post (self->waiter, aw_thread_get ());
}

static void
subscribe_to_all (AwChain *chain, gpointer subject)
{
  WhenAll *self = subject;

  step (&self->step);
}

static void
resume_when_all (AwChain *chain, AwFrame *frame)
{
  WhenAll *self = (WhenAll *) frame;
  gboolean succeeded = check_all ((AwTask **) self->tasks->pdata, self->tasks->len, self->error);

  g_ptr_array_unref (self->tasks);
  aw_wait_return (chain, self, gboolean, succeeded);
}

AW_ENTRY (gboolean, aw_when_all, AwTask *const *tasks, gsize n_tasks, GError **error)
{
  static const AwSite site = AW_LIBRARY_SITE ("aw_when_all", WhenAll, resume_when_all);
  g_autoptr (GPtrArray) open = g_ptr_array_new_with_free_func ((GDestroyNotify) aw_task_unref);
  gboolean pending = FALSE;
  WhenAll *self;

  g_return_val_if_fail (tasks != NULL || n_tasks == 0, FALSE);

  for (gsize i = 0; i < n_tasks; i++)
    {
      AwTaskState state = aw_task_peek_state (tasks[i]);

      pending |= state == AW_TASK_PENDING;
      if (state != AW_TASK_SUCCEEDED)
        g_ptr_array_add (open, aw_task_ref (tasks[i]));
    }
  if (!pending)
    return check_all ((AwTask **) open->pdata, open->len, error);

  self = aw_chain_new (chain, WhenAll);
  self->waiter = aw_chain_get_continuation (chain);
  self->n_unseen = open->len;
  self->tasks = g_steal_pointer (&open);
  self->error = error;

  aw_callback_init (&self->step, step);
  aw_chain_suspend (chain, subscribe_to_all, self);
  aw_chain_push (chain, &self->frame, &site);
  return FALSE;
}

AwTask *
aw_task_when_all (AwTask *const *tasks, gsize n_tasks)
{
  return AW_START_LIBRARY ("aw_when_all",
                           aw_when_all__aw (chain, tasks, n_tasks, aw_chain_get_error (chain)));
}
