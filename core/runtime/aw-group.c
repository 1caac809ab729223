#include "aw-group.h"

#include "aw-cancellable-private.h"
#include "aw-task-private.h"
#include "aw-ticket-private.h"

struct AwGroup
{
  AwSpinLock lock;
  gsize n_running;
  gsize n_reserved;
  GQueue reservers;
  GQueue joiners;
  /* The first task that failed, or else the first that was cancelled. */
  AwTask *culprit;

  gsize limit;
  GCancellable *cancellable;
  /* One for the user, one for each wait, and one for all running tasks. */
  atomic_uint references;
};

typedef struct
{
  AwCallback completed;
  AwGroup *group;
  AwTask *task;
} Member;

AwGroup *
aw_group_new (gsize limit, GCancellable *parent)
{
  AwGroup *self;

  g_return_val_if_fail (limit > 0, NULL);

  self = g_new (AwGroup, 1);
  *self = (AwGroup){
    .limit = limit,
    .cancellable = aw_cancellable_new_child (parent),
    .references = 1,
  };
  return self;
}

static AwGroup *
group_ref (AwGroup *self)
{
  atomic_fetch_add_explicit (&self->references, 1, memory_order_relaxed);
  return self;
}

/* The culprit logs its own error if no join has read it. */
static void
group_unref (AwGroup *self)
{
  if (atomic_fetch_sub (&self->references, 1) != 1)
    return;

  g_clear_pointer (&self->culprit, aw_task_unref);
  g_object_unref (self->cancellable);
  g_free (self);
}

GCancellable *
aw_group_get_cancellable (AwGroup *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->cancellable;
}

static gboolean
has_room (const AwGroup *self)
{
  return self->n_running + self->n_reserved < self->limit;
}

static void
unlock_and_wake (AwGroup *self)
{
  AwQueue woken = { 0 };

  if (has_room (self) && aw_ticket_serve_first (&self->reservers, AW_OUTCOME_READY, NULL, &woken))
    self->n_reserved++;
  if (self->n_running == 0)
    aw_ticket_serve_all (&self->joiners, AW_OUTCOME_READY, &woken);
  aw_spin_unlock (&self->lock);
  aw_queue_post_all (&woken);
}

/* Takes the task. Errors after the first mostly follow from it, so they count as read. */
static void
blame (AwGroup *self, AwTask *task)
{
  AwTaskState state = aw_task_peek_state (task);
  AwTask *spared = task;

  aw_spin_lock (&self->lock);
  if (self->culprit == NULL || state < aw_task_peek_state (self->culprit))
    {
      spared = self->culprit;
      self->culprit = task;
    }
  aw_spin_unlock (&self->lock);

  if (spared != NULL)
    {
      aw_task_get_error (spared);
      aw_task_unref (spared);
    }
  if (state == AW_TASK_FAILED)
    g_cancellable_cancel (self->cancellable);
}

/* Cancels before it makes room, so that no one is let in after an error. */
static void
completed_cb (AwCallback *callback)
{
  Member *member = (Member *) callback;
  AwGroup *self = member->group;
  gboolean was_last;

  if (aw_task_peek_state (member->task) == AW_TASK_SUCCEEDED)
    aw_task_unref (member->task);
  else
    blame (self, member->task);
  aw_memory_delete (member);

  aw_spin_lock (&self->lock);
  was_last = --self->n_running == 0;
  unlock_and_wake (self);
  if (was_last)
    group_unref (self);
}

void
aw_group_add (AwGroup *self, AwTask *task)
{
  gboolean had_place;
  Member *member;

  g_return_if_fail (self != NULL);

  aw_spin_lock (&self->lock);
  had_place = self->n_reserved > 0 || has_room (self);
  self->n_reserved -= self->n_reserved > 0;
  if (task != NULL && self->n_running++ == 0)
    group_ref (self);
  unlock_and_wake (self);

  if (task == NULL)
    return;
  if (!had_place)
    g_critical ("The task %s exceeds its group's limit of %" G_GSIZE_FORMAT
                ": await aw_group_reserve () before starting it",
                aw_task_get_origin (task)->place.name, self->limit);

  member = aw_memory_new (Member);
  member->group = self;
  member->task = task;
  aw_callback_init (&member->completed, completed_cb);
  aw_task_subscribe (task, &member->completed.continuation);
}

/* A cancellation that came while the place was on its way still counts. */
static void
resume_reserve (AwChain *chain, AwFrame *frame)
{
  AwTicket *ticket = (AwTicket *) frame;
  AwGroup *self = ticket->source;
  gboolean reserved = aw_ticket_finish (ticket, &self->lock) == AW_OUTCOME_READY;

  if (reserved && g_cancellable_is_cancelled (self->cancellable))
    {
      aw_group_add (self, NULL);
      reserved = FALSE;
    }
  group_unref (self);
  aw_wait_return (chain, ticket, gboolean, reserved);
}

AW_ENTRY (gboolean, aw_group_reserve, AwGroup *self)
{
  static const AwSite site = AW_TICKET_SITE ("aw_group_reserve", resume_reserve);
  gboolean reserved;

  g_return_val_if_fail (self != NULL, FALSE);

  if (g_cancellable_is_cancelled (self->cancellable))
    return FALSE;

  aw_spin_lock (&self->lock);
  reserved = has_room (self);
  if (reserved)
    self->n_reserved++;
  else
    aw_ticket_take (chain, &site, &self->reservers, self->cancellable, NULL)->source =
        group_ref (self);
  aw_spin_unlock (&self->lock);
  return reserved;
}

static gboolean
check (AwGroup *self, GError **error)
{
  g_autoptr (AwTask) culprit = NULL;

  aw_spin_lock (&self->lock);
  if (self->culprit != NULL)
    culprit = aw_task_ref (self->culprit);
  aw_spin_unlock (&self->lock);

  if (culprit != NULL)
    return aw_task_check (culprit, error);
  return !aw_is_cancelled (self->cancellable, error);
}

static void
resume_join (AwChain *chain, AwFrame *frame)
{
  AwTicket *ticket = (AwTicket *) frame;
  gboolean succeeded = check (ticket->source, ticket->error);

  group_unref (ticket->source);
  aw_wait_return (chain, ticket, gboolean, succeeded);
}

AW_ENTRY (gboolean, aw_group_join, AwGroup *self, GError **error)
{
  static const AwSite site = AW_TICKET_SITE ("aw_group_join", resume_join);

  g_return_val_if_fail (self != NULL, FALSE);

  aw_spin_lock (&self->lock);
  if (self->n_running > 0)
    aw_ticket_take (chain, &site, &self->joiners, NULL, error)->source = group_ref (self);
  aw_spin_unlock (&self->lock);
  return !chain->suspended && check (self, error);
}

void
aw_group_free (AwGroup *self)
{
  gboolean is_busy;

  g_return_if_fail (self != NULL);

  aw_spin_lock (&self->lock);
  is_busy = self->n_running > 0 || self->reservers.head != NULL;
  aw_spin_unlock (&self->lock);

  if (is_busy)
    g_cancellable_cancel (self->cancellable);
  group_unref (self);
}
