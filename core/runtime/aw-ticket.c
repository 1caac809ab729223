#include "aw-ticket-private.h"

AwTicket *
aw_ticket_take (
    AwChain *chain, const AwSite *site, GQueue *line, GCancellable *cancellable, GError **error)
{
  AwTicket *self = aw_chain_new (chain, AwTicket);

  self->item = NULL;
  self->destination = NULL;
  self->error = error;
  aw_wait_suspend (&self->wait, chain, site, cancellable);
  aw_ticket_enqueue (self, line);
  return self;
}

void
aw_ticket_enqueue (AwTicket *self, GQueue *line)
{
  self->node = (GList){ .data = self };
  self->line = line;
  g_queue_push_tail_link (line, &self->node);
}

void
aw_ticket_leave (AwTicket *self)
{
  if (self->line != NULL)
    g_queue_unlink (g_steal_pointer (&self->line), &self->node);
}

/* A served ticket resumes without the lock, so nothing touches it after the claim. */
gboolean
aw_ticket_serve (AwTicket *self, gsize outcome, gpointer *item, AwQueue *woken)
{
  gpointer brought = self->item;

  aw_ticket_leave (self);
  if (item != NULL)
    self->item = *item;

  if (!aw_wait_claim (&self->wait, outcome, woken))
    {
      self->item = brought;
      return FALSE;
    }
  if (item != NULL)
    *item = brought;
  return TRUE;
}

gboolean
aw_ticket_serve_first (GQueue *line, gsize outcome, gpointer *item, AwQueue *woken)
{
  while (line->head != NULL)
    if (aw_ticket_serve (line->head->data, outcome, item, woken))
      return TRUE;
  return FALSE;
}

void
aw_ticket_serve_all (GQueue *line, gsize outcome, AwQueue *woken)
{
  while (line->head != NULL)
    aw_ticket_serve (line->head->data, outcome, NULL, woken);
}

gsize
aw_ticket_finish (AwTicket *self, AwSpinLock *lock)
{
  if (aw_wait_get_outcome (&self->wait) < AW_OUTCOME_READY)
    {
      aw_spin_lock (lock);
      aw_ticket_leave (self);
      aw_spin_unlock (lock);
    }
  return aw_wait_finish (&self->wait, self->error);
}
