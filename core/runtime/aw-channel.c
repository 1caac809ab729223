/* Items go straight to a waiting reader, and a read moves a waiting writer's item in at once. So
 * whoever is woken is done, and no newcomer gets ahead of it. */

#include "aw-channel.h"

#include "aw-cancellable-private.h"
#include "aw-promise.h"
#include "aw-ring-private.h"
#include "aw-ticket-private.h"

enum
{
  OUTCOME_SERVED = AW_OUTCOME_READY,
  OUTCOME_CLOSED,
};

struct AwChannel
{
  AwSpinLock lock;
  gboolean closed;
  AwRing items;
  /* Readers wait only while there is no item, and writers only while there is no room. */
  GQueue readers;
  GQueue writers;
  /* Set with `closed`, and constant from then on. */
  GError *reason;
  /* Made on first need. */
  AwPromise *completion;

  gsize capacity;
  GDestroyNotify free_item;
  atomic_uint references;
};

AwChannel *
aw_channel_new (gsize capacity, GDestroyNotify free_item)
{
  AwChannel *self = g_new (AwChannel, 1);

  *self = (AwChannel){ .capacity = capacity, .free_item = free_item, .references = 1 };
  return self;
}

AwChannel *
aw_channel_ref (AwChannel *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  atomic_fetch_add_explicit (&self->references, 1, memory_order_relaxed);
  return self;
}

void
aw_channel_unref (AwChannel *self)
{
  g_return_if_fail (self != NULL);

  if (atomic_fetch_sub (&self->references, 1) != 1)
    return;

  aw_ring_clear (&self->items, self->free_item);
  g_clear_pointer (&self->completion, aw_promise_unref);
  g_clear_error (&self->reason);
  g_free (self);
}

/* Ends every operation but the two quick ones: wakes whom it served, and completes the completion
 * if that is due. A woken reader may drop the channel, so it is not touched after the lock. */
static void
unlock_and_wake (AwChannel *self, AwQueue *woken)
{
  g_autoptr (AwPromise) completion = NULL;
  GError *reason = NULL;

  if (self->completion != NULL && self->closed && self->items.length == 0)
    {
      completion = aw_promise_ref (self->completion);
      reason = self->reason != NULL ? g_error_copy (self->reason) : NULL;
    }
  aw_spin_unlock (&self->lock);

  if (reason != NULL)
    aw_promise_fail (completion, reason);
  else if (completion != NULL)
    aw_promise_return_void (completion);
  aw_queue_post_all (woken);
}

static void
set_closed_error (AwChannel *self, gboolean end_is_error, GError **error)
{
  if (self->reason != NULL)
    g_propagate_error (error, g_error_copy (self->reason));
  else if (end_is_error)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CLOSED, "The channel is closed");
}

/* The four ways to move an item. Each needs the lock, and releases it only if it succeeds. */

static inline gboolean
put_quickly (AwChannel *self, gpointer item)
{
  if (G_UNLIKELY (self->closed || self->readers.head != NULL ||
                  self->items.length == self->capacity || !aw_ring_has_room (&self->items)))
    return FALSE;

  aw_ring_push (&self->items, item);
  aw_spin_unlock (&self->lock);
  return TRUE;
}

static gboolean
put (AwChannel *self, gpointer item)
{
  AwQueue woken = { 0 };

  if (self->closed)
    return FALSE;

  if (!aw_ticket_serve_first (&self->readers, OUTCOME_SERVED, &item, &woken))
    {
      if (self->items.length == self->capacity)
        return FALSE;
      aw_ring_make_room (&self->items);
      aw_ring_push (&self->items, item);
    }
  unlock_and_wake (self, &woken);
  return TRUE;
}

static inline gboolean
take_quickly (AwChannel *self, gpointer *item)
{
  if (G_UNLIKELY (self->items.length <= 1 || self->writers.head != NULL))
    return FALSE;

  *item = aw_ring_pop (&self->items);
  aw_spin_unlock (&self->lock);
  return TRUE;
}

static gboolean
take (AwChannel *self, gpointer *item)
{
  AwQueue woken = { 0 };
  gpointer waiting = NULL;
  gboolean was_waiting = aw_ticket_serve_first (&self->writers, OUTCOME_SERVED, &waiting, &woken);

  *item = waiting;
  if (self->items.length > 0)
    {
      *item = aw_ring_pop (&self->items);
      if (was_waiting)
        aw_ring_push (&self->items, waiting);
      aw_ring_trim (&self->items);
    }
  else if (!was_waiting)
    return FALSE;

  unlock_and_wake (self, &woken);
  return TRUE;
}

gboolean
aw_channel_try_write (AwChannel *self, gpointer item)
{
  g_return_val_if_fail (self != NULL, FALSE);

  aw_spin_lock (&self->lock);
  if (put_quickly (self, item) || put (self, item))
    return TRUE;
  aw_spin_unlock (&self->lock);
  return FALSE;
}

gboolean
aw_channel_try_read (AwChannel *self, gpointer *item)
{
  g_return_val_if_fail (self != NULL && item != NULL, FALSE);

  aw_spin_lock (&self->lock);
  if (take_quickly (self, item) || take (self, item))
    return TRUE;
  aw_spin_unlock (&self->lock);
  return FALSE;
}

static void
drop_item (AwChannel *self, gpointer item)
{
  if (self->free_item != NULL && item != NULL)
    self->free_item (item);
}

/* An item that the ticket still has goes to its destination, if there is one. */
static gboolean
finish_ticket (AwTicket *ticket, gboolean is_write)
{
  g_autoptr (AwChannel) self = ticket->source;
  gsize outcome = aw_ticket_finish (ticket, &self->lock);

  if (outcome == OUTCOME_CLOSED)
    set_closed_error (self, ticket->destination == NULL, ticket->error);
  if (ticket->destination != NULL)
    *ticket->destination = ticket->item;
  if (is_write)
    drop_item (self, ticket->item);
  return outcome == OUTCOME_SERVED;
}

static void
resume_write (AwChain *chain, AwFrame *frame)
{
  AwTicket *ticket = (AwTicket *) frame;

  aw_wait_return (chain, ticket, gboolean, finish_ticket (ticket, TRUE));
}

static void
resume_read (AwChain *chain, AwFrame *frame)
{
  AwTicket *ticket = (AwTicket *) frame;

  finish_ticket (ticket, FALSE);
  aw_wait_return (chain, ticket, gpointer, ticket->item);
}

static void
resume_next (AwChain *chain, AwFrame *frame)
{
  AwTicket *ticket = (AwTicket *) frame;

  aw_wait_return (chain, ticket, gboolean, finish_ticket (ticket, FALSE));
}

G_GNUC_NO_INLINE static gboolean
write_or_wait (
    AwChain *chain, AwChannel *self, gpointer item, GCancellable *cancellable, GError **error)
{
  static const AwSite site = AW_TICKET_SITE ("aw_channel_write", resume_write);
  AwTicket *ticket;

  if (put (self, item))
    return TRUE;
  if (self->closed)
    {
      aw_spin_unlock (&self->lock);
      set_closed_error (self, TRUE, error);
      drop_item (self, item);
      return FALSE;
    }

  ticket = aw_ticket_take (chain, &site, &self->writers, cancellable, error);
  ticket->source = aw_channel_ref (self);
  ticket->item = item;
  aw_spin_unlock (&self->lock);
  return FALSE;
}

AW_ENTRY (gboolean,
          aw_channel_write,
          AwChannel *self,
          gpointer item,
          GCancellable *cancellable,
          GError **error)
{
  g_return_val_if_fail (self != NULL, FALSE);

  if (aw_is_cancelled (cancellable, error))
    {
      drop_item (self, item);
      return FALSE;
    }

  aw_spin_lock (&self->lock);
  return put_quickly (self, item) || write_or_wait (chain, self, item, cancellable, error);
}

/* Follows a take that failed. aw_channel_next has a destination, and aw_channel_read has none. */
G_GNUC_NO_INLINE static void
wait_for_item (AwChain *chain,
               AwChannel *self,
               gpointer *destination,
               GCancellable *cancellable,
               GError **error)
{
  static const AwSite read_site = AW_TICKET_SITE ("aw_channel_read", resume_read);
  static const AwSite next_site = AW_TICKET_SITE ("aw_channel_next", resume_next);
  AwTicket *ticket;

  if (self->closed)
    {
      aw_spin_unlock (&self->lock);
      set_closed_error (self, destination == NULL, error);
      return;
    }

  ticket = aw_ticket_take (chain, destination != NULL ? &next_site : &read_site, &self->readers,
                           cancellable, error);
  ticket->source = aw_channel_ref (self);
  ticket->destination = destination;
  aw_spin_unlock (&self->lock);
}

AW_ENTRY (gpointer, aw_channel_read, AwChannel *self, GCancellable *cancellable, GError **error)
{
  gpointer item;

  g_return_val_if_fail (self != NULL, NULL);

  if (aw_is_cancelled (cancellable, error))
    return NULL;

  aw_spin_lock (&self->lock);
  if (!take_quickly (self, &item) && !take (self, &item))
    wait_for_item (chain, self, NULL, cancellable, error);
  return item;
}

AW_ENTRY (gboolean,
          aw_channel_next,
          AwChannel *self,
          gpointer *item,
          GCancellable *cancellable,
          GError **error)
{
  g_return_val_if_fail (self != NULL && item != NULL, FALSE);

  if (aw_is_cancelled (cancellable, error))
    {
      *item = NULL;
      return FALSE;
    }

  aw_spin_lock (&self->lock);
  if (take_quickly (self, item) || take (self, item))
    return TRUE;
  wait_for_item (chain, self, item, cancellable, error);
  return FALSE;
}

gsize
aw_channel_get_count (AwChannel *self)
{
  gsize count;

  g_return_val_if_fail (self != NULL, 0);

  aw_spin_lock (&self->lock);
  count = self->items.length;
  aw_spin_unlock (&self->lock);
  return count;
}

/* Moves the items to `unread`, unless that is NULL. */
static gboolean
close_channel (AwChannel *self, GError *reason, AwRing *unread)
{
  AwQueue woken = { 0 };
  gboolean was_open;

  aw_spin_lock (&self->lock);
  was_open = !self->closed;
  if (was_open)
    {
      self->closed = TRUE;
      self->reason = g_steal_pointer (&reason);
      aw_ticket_serve_all (&self->readers, OUTCOME_CLOSED, &woken);
      aw_ticket_serve_all (&self->writers, OUTCOME_CLOSED, &woken);
    }
  if (unread != NULL)
    {
      *unread = self->items;
      self->items = (AwRing){ 0 };
    }
  unlock_and_wake (self, &woken);

  g_clear_error (&reason);
  return was_open;
}

gboolean
aw_channel_close (AwChannel *self, GError *reason)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return close_channel (self, reason, NULL);
}

void
aw_channel_abandon (AwChannel *self, GError *reason)
{
  GDestroyNotify free_item;
  AwRing unread;

  g_return_if_fail (self != NULL);

  free_item = self->free_item;
  close_channel (self, reason, &unread);
  aw_ring_clear (&unread, free_item);
}

AwTask *
aw_channel_get_completion (AwChannel *self)
{
  g_autoptr (AwPromise) fresh = NULL;
  AwTask *task;

  g_return_val_if_fail (self != NULL, NULL);

  aw_spin_lock (&self->lock);
  if (self->completion == NULL)
    {
      /* A new task is traced, which calls the user's code. */
      aw_spin_unlock (&self->lock);
      fresh = aw_promise_new_from (AW_ORIGIN ("aw_channel_get_completion", void), NULL);
      aw_spin_lock (&self->lock);
    }
  if (self->completion == NULL)
    self->completion = g_steal_pointer (&fresh);
  task = aw_promise_get_task (self->completion);
  unlock_and_wake (self, &(AwQueue){ 0 });
  return task;
}
