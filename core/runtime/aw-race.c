/* Waits for the first of several tasks. It leaves the others, so no waiter stays behind. */

#include "aw-race.h"

#include "aw-cancellable-private.h"
#include "aw-chain-private.h"

AW_API gboolean aw_when_all__aw (AwChain *, AwTask *const *, gsize, GError **);

typedef struct
{
  AwWait wait;
  AwTask **tasks;
  AwObserver *observers;
  gsize n_tasks;
  gssize winner;
  /* What a race cancels, or NULL. */
  GCancellable *work;
  GError **error;
} AnyWait;

static gssize
find_complete (AwTask *const *tasks, gsize n_tasks)
{
  for (gsize i = 0; i < n_tasks; i++)
    if (aw_task_is_complete (tasks[i]))
      return i;
  return -1;
}

static AnyWait *
any_wait_new (AwChain *chain, AwTask *const *tasks, gsize n_tasks, GError **error)
{
  AnyWait *self = aw_chain_new (chain, AnyWait);

  *self = (AnyWait){ .tasks = g_new (AwTask *, n_tasks), .n_tasks = n_tasks, .error = error };
  for (gsize i = 0; i < n_tasks; i++)
    self->tasks[i] = aw_task_ref (tasks[i]);
  return self;
}

/* Frees all but the frame. */
static void
any_wait_clear (AnyWait *self)
{
  for (gsize i = 0; i < self->n_tasks; i++)
    aw_task_unref (self->tasks[i]);
  g_free (self->tasks);
  g_clear_object (&self->work);
}

static void
watch_tasks (AnyWait *self)
{
  self->observers = g_new (AwObserver, self->n_tasks);
  for (gsize i = 0; i < self->n_tasks; i++)
    aw_task_observe (self->tasks[i], &self->observers[i], &self->wait, AW_OUTCOME_READY + i);
}

static void
unwatch_tasks (AnyWait *self)
{
  gsize outcome;

  for (gsize i = 0; i < self->n_tasks; i++)
    aw_task_unobserve (self->tasks[i], &self->observers[i]);
  g_free (self->observers);

  outcome = aw_wait_finish (&self->wait, self->error);
  self->winner = outcome >= AW_OUTCOME_READY ? (gssize) (outcome - AW_OUTCOME_READY) : -1;
}

static void
resume_when_any (AwChain *chain, AwFrame *frame)
{
  AnyWait *self = (AnyWait *) frame;

  unwatch_tasks (self);
  any_wait_clear (self);
  aw_wait_return (chain, self, gssize, self->winner);
}

AW_ENTRY (gssize,
          aw_when_any,
          AwTask *const *tasks,
          gsize n_tasks,
          GCancellable *cancellable,
          GError **error)
{
  static const AwSite site = AW_LIBRARY_SITE ("aw_when_any", AnyWait, resume_when_any);
  gssize winner;
  AnyWait *self;

  g_return_val_if_fail (tasks != NULL && n_tasks > 0, -1);

  winner = find_complete (tasks, n_tasks);
  if (winner >= 0 || aw_is_cancelled (cancellable, error))
    return winner;

  self = any_wait_new (chain, tasks, n_tasks, error);
  aw_wait_suspend (&self->wait, chain, &site, cancellable);
  watch_tasks (self);
  return -1;
}

static gssize
finish_race (AwChain *chain, AnyWait *self)
{
  gssize winner = aw_task_check (self->tasks[self->winner], self->error) ? self->winner : -1;

  any_wait_clear (self);
  aw_chain_delete (chain, self);
  return winner;
}

static void
resume_losers_stopped (AwChain *chain, AwFrame *frame)
{
  gssize winner = finish_race (chain, (AnyWait *) frame);

  aw_chain_return (chain, &winner, sizeof winner);
}

/* Returns whether they have stopped already. Otherwise the chain is suspended. */
static gboolean
stop_losers (AwChain *chain, AnyWait *self)
{
  static const AwSite site = AW_LIBRARY_SITE ("aw_race", AnyWait, resume_losers_stopped);

  g_cancellable_cancel (self->work);
  aw_when_all__aw (chain, self->tasks, self->n_tasks, NULL);
  if (chain->suspended)
    aw_chain_push (chain, &self->wait.frame, &site);
  return !chain->suspended;
}

static void
resume_race (AwChain *chain, AwFrame *frame)
{
  AnyWait *self = (AnyWait *) frame;

  unwatch_tasks (self);
  if (stop_losers (chain, self))
    resume_losers_stopped (chain, frame);
}

AW_ENTRY (gssize, aw_race, AwTask *const *tasks, gsize n_tasks, GCancellable *work, GError **error)
{
  static const AwSite site = AW_LIBRARY_SITE ("aw_race", AnyWait, resume_race);
  AnyWait *self;

  g_return_val_if_fail (tasks != NULL && n_tasks > 0, -1);
  g_return_val_if_fail (G_IS_CANCELLABLE (work), -1);

  self = any_wait_new (chain, tasks, n_tasks, error);
  self->work = g_object_ref (work);
  self->winner = find_complete (tasks, n_tasks);
  if (self->winner >= 0)
    return stop_losers (chain, self) ? finish_race (chain, self) : -1;

  aw_wait_suspend (&self->wait, chain, &site, NULL);
  watch_tasks (self);
  return -1;
}
