#include "aw-semaphore.h"

#include "aw-cancellable-private.h"
#include "aw-ticket-private.h"

/* A permit is a reference to its semaphore under another type. */
struct AwSemaphore
{
  AwSpinLock lock;
  /* Zero while anyone waits. */
  gsize count;
  GQueue waiters;
  atomic_uint references;
};

AwSemaphore *
aw_semaphore_new (gsize count)
{
  AwSemaphore *self = g_new (AwSemaphore, 1);

  *self = (AwSemaphore){ .count = count, .references = 1 };
  return self;
}

AwSemaphore *
aw_semaphore_ref (AwSemaphore *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  atomic_fetch_add_explicit (&self->references, 1, memory_order_relaxed);
  return self;
}

void
aw_semaphore_unref (AwSemaphore *self)
{
  g_return_if_fail (self != NULL);

  if (atomic_fetch_sub (&self->references, 1) == 1)
    g_free (self);
}

/* With no site, it does not wait. */
static gboolean
acquire (AwChain *chain,
         const AwSite *site,
         AwSemaphore *self,
         GCancellable *cancellable,
         GError **error)
{
  gboolean acquired;

  if (aw_is_cancelled (cancellable, error))
    return FALSE;

  aw_spin_lock (&self->lock);
  acquired = self->count > 0;
  if (acquired)
    self->count--;
  else if (site != NULL)
    aw_ticket_take (chain, site, &self->waiters, cancellable, error)->source =
        aw_semaphore_ref (self);
  aw_spin_unlock (&self->lock);
  return acquired;
}

static void
resume_acquire (AwChain *chain, AwFrame *frame)
{
  AwTicket *ticket = (AwTicket *) frame;
  g_autoptr (AwSemaphore) self = ticket->source;
  gboolean acquired = aw_ticket_finish (ticket, &self->lock) == AW_OUTCOME_READY;

  aw_wait_return (chain, ticket, gboolean, acquired);
}

AW_ENTRY (
    gboolean, aw_semaphore_acquire, AwSemaphore *self, GCancellable *cancellable, GError **error)
{
  static const AwSite site = AW_TICKET_SITE ("aw_semaphore_acquire", resume_acquire);

  g_return_val_if_fail (self != NULL, FALSE);

  return acquire (chain, &site, self, cancellable, error);
}

static void
resume_hold (AwChain *chain, AwFrame *frame)
{
  AwTicket *ticket = (AwTicket *) frame;
  AwSemaphore *self = ticket->source;

  if (aw_ticket_finish (ticket, &self->lock) != AW_OUTCOME_READY)
    g_clear_pointer (&self, aw_semaphore_unref);
  aw_wait_return (chain, ticket, gpointer, self);
}

AW_ENTRY (
    AwPermit *, aw_semaphore_hold, AwSemaphore *self, GCancellable *cancellable, GError **error)
{
  static const AwSite site = AW_TICKET_SITE ("aw_semaphore_hold", resume_hold);

  g_return_val_if_fail (self != NULL, NULL);

  if (!acquire (chain, &site, self, cancellable, error))
    return NULL;
  return (AwPermit *) aw_semaphore_ref (self);
}

gboolean
aw_semaphore_try_acquire (AwSemaphore *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return acquire (NULL, NULL, self, NULL, NULL);
}

void
aw_semaphore_release (AwSemaphore *self)
{
  AwQueue woken = { 0 };

  g_return_if_fail (self != NULL);

  aw_spin_lock (&self->lock);
  if (!aw_ticket_serve_first (&self->waiters, AW_OUTCOME_READY, NULL, &woken))
    self->count++;
  aw_spin_unlock (&self->lock);
  aw_queue_post_all (&woken);
}

void
aw_permit_release (AwPermit *self)
{
  g_return_if_fail (self != NULL);

  aw_semaphore_release ((AwSemaphore *) self);
  aw_semaphore_unref ((AwSemaphore *) self);
}

gsize
aw_semaphore_get_count (AwSemaphore *self)
{
  gsize count;

  g_return_val_if_fail (self != NULL, 0);

  aw_spin_lock (&self->lock);
  count = self->count;
  aw_spin_unlock (&self->lock);
  return count;
}
