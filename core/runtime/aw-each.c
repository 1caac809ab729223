/* Each task, as it completes, is written to a channel. */

#include "aw-each.h"

#include "aw-channel.h"
#include "aw-task-private.h"

AW_API gboolean aw_channel_next__aw (AwChain *, AwChannel *, gpointer *, GCancellable *, GError **);

typedef struct
{
  AwCallback completed;
  AwWait wait;
  AwObserver observer;
  AwTask *task;
  AwEach *set;
} Member;

struct AwEach
{
  AwChannel *complete;
  /* The members that are neither written nor given up. */
  atomic_size_t n_pending;
  /* One for the user, and one for all pending members. */
  atomic_uint references;
  gsize n_members;
  Member members[];
};

static void
each_unref (AwEach *self)
{
  if (atomic_fetch_sub (&self->references, 1) != 1)
    return;

  for (gsize i = 0; i < self->n_members; i++)
    aw_task_unref (self->members[i].task);
  aw_channel_unref (self->complete);
  g_free (self);
}

static void
count_down (AwEach *self)
{
  if (atomic_fetch_sub (&self->n_pending, 1) == 1)
    {
      aw_channel_close (self->complete, NULL);
      each_unref (self);
    }
}

static void
completed_cb (AwCallback *callback)
{
  const Member *member = (Member *) callback;

  aw_channel_try_write (member->set->complete, member->task);
  count_down (member->set);
}

AwEach *
aw_when_each (AwTask *const *tasks, gsize n_tasks)
{
  AwEach *self;

  g_return_val_if_fail (tasks != NULL || n_tasks == 0, NULL);

  self = g_malloc (sizeof *self + n_tasks * sizeof (Member));
  self->complete = aw_channel_new (AW_UNLIMITED, NULL);
  self->n_members = n_tasks;
  atomic_init (&self->n_pending, n_tasks + 1);
  atomic_init (&self->references, 2);

  for (gsize i = 0; i < n_tasks; i++)
    {
      Member *member = &self->members[i];

      member->task = aw_task_ref (tasks[i]);
      member->set = self;
      aw_callback_init (&member->completed, completed_cb);
      aw_wait_init_armed (&member->wait, &member->completed.continuation);
      aw_task_observe (member->task, &member->observer, &member->wait, AW_OUTCOME_READY);
    }
  count_down (self);
  return self; /* NOLINT(clang-analyzer-unix.Malloc): the caller holds the second reference */
}

AW_ENTRY (
    gboolean, aw_each_next, AwEach *self, AwTask **task, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return aw_channel_next__aw (chain, self->complete, (gpointer *) task, cancellable, error);
}

void
aw_each_free (AwEach *self)
{
  g_return_if_fail (self != NULL);

  for (gsize i = 0; i < self->n_members; i++)
    {
      Member *member = &self->members[i];
      AwQueue unwoken = { 0 };

      if (aw_wait_claim (&member->wait, AW_OUTCOME_CANCELLED, &unwoken))
        {
          aw_task_unobserve (member->task, &member->observer);
          count_down (self);
        }
    }
  each_unref (self);
}
