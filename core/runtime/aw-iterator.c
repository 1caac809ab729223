/* The body is a task of its own, which takes turns with its consumer. The consumer runs it on its
 * own stack, so an item that needs no wait costs no post. A body that has really suspended posts
 * the consumer when its turn ends. */

#include "aw-iterator.h"

#include "aw-cancellable-private.h"
#include "aw-chain-private.h"
#include "aw-ticket-private.h"

/* What a pointer to an async function really holds. */
typedef gboolean (*BodyEntry) (AwChain *, AwEmitter *, gpointer, GError **);

/* An emitter is its iterator under another type. */
struct AwIterator
{
  AwCallback body_ended;
  BodyEntry entry;
  gpointer data;
  GDestroyNotify destroy;
  GDestroyNotify free_item;
  /* The user and a consumer that waits. The last of them to leave closes the iterator. */
  atomic_uint n_users;
  /* One for all users, and one while the body has not ended. */
  atomic_uint references;

  /* These belong to whoever's turn it is. */
  AwTask *body;
  /* The body, while it waits in aw_emit. */
  AwContinuation *parked;
  gpointer item;
  GCancellable *cancellable;
  gboolean is_closed;

  AwSpinLock lock;
  atomic_bool is_bodys_turn;
  GQueue consumer;
};

typedef struct
{
  AwFrame frame;
  AwIterator *iterator;
} Emit;

static AwIterator *
iterator_ref (AwIterator *self)
{
  atomic_fetch_add_explicit (&self->references, 1, memory_order_relaxed);
  return self;
}

static void
iterator_unref (AwIterator *self)
{
  if (atomic_fetch_sub (&self->references, 1) != 1)
    return;

  if (self->body != NULL)
    aw_task_unref (self->body);
  else if (self->destroy != NULL)
    self->destroy (self->data);
  g_clear_object (&self->cancellable);
  g_free (self);
}

static void
end_bodys_turn (AwIterator *self)
{
  AwQueue woken = { 0 };

  aw_spin_lock (&self->lock);
  aw_store_release (&self->is_bodys_turn, FALSE);
  aw_ticket_serve_all (&self->consumer, AW_OUTCOME_READY, &woken);
  aw_spin_unlock (&self->lock);
  aw_queue_post_all (&woken);
}

static void
body_ended_cb (AwCallback *callback)
{
  AwIterator *self = (AwIterator *) callback;

  end_bodys_turn (self);
  iterator_unref (self);
}

AwIterator *
aw_iterator_new (AwIteratorFunc func,
                 gpointer data,
                 GDestroyNotify destroy,
                 GDestroyNotify free_item)
{
  AwIterator *self;

  g_return_val_if_fail (func != NULL, NULL);

  self = g_new (AwIterator, 1);
  *self = (AwIterator){
    .entry = (BodyEntry) (GCallback) func,
    .data = data,
    .destroy = destroy,
    .free_item = free_item,
    .n_users = 1,
    .references = 1,
  };
  aw_callback_init (&self->body_ended, body_ended_cb);
  return self;
}

static void
enter_body (AwChain *chain, AwIterator *self)
{
  if (self->destroy != NULL)
    aw_chain_own (chain, self->data, self->destroy);
  self->entry (chain, (AwEmitter *) self, self->data, aw_chain_get_error (chain));
}

/* Gives the body a turn, if it can use one. That may be over when this returns. */
static void
run_body (AwIterator *self, GCancellable *cancellable)
{
  if (self->parked == NULL && (self->body != NULL || self->is_closed))
    return;

  g_set_object (&self->cancellable, cancellable);
  aw_store_relaxed (&self->is_bodys_turn, TRUE);
  if (self->parked != NULL)
    aw_continuation_run (g_steal_pointer (&self->parked));
  else
    {
      self->body = AW_START_LIBRARY ("iterator", enter_body (chain, iterator_ref (self)));
      aw_task_subscribe (self->body, &self->body_ended.continuation);
    }
}

/* With a destination, whether there is an item. Without, whether the body had no error. */
static gboolean
collect (AwIterator *self, gpointer *destination, GError **error)
{
  if (destination != NULL)
    *destination = g_steal_pointer (&self->item);
  if (self->parked != NULL)
    return TRUE;
  return (self->body == NULL || aw_task_check (self->body, error)) && destination == NULL;
}

static void
resume_consumer (AwChain *chain, AwFrame *frame)
{
  AwTicket *ticket = (AwTicket *) frame;
  gboolean result = collect (ticket->source, ticket->destination, ticket->error);

  aw_iterator_free (ticket->source);
  aw_wait_return (chain, ticket, gboolean, result);
}

static gboolean
wait_for_body (
    AwChain *chain, const AwSite *site, AwIterator *self, gpointer *destination, GError **error)
{
  if (aw_load_acquire (&self->is_bodys_turn))
    {
      aw_spin_lock (&self->lock);
      if (aw_load_relaxed (&self->is_bodys_turn))
        {
          AwTicket *ticket = aw_ticket_take (chain, site, &self->consumer, NULL, error);

          atomic_fetch_add (&self->n_users, 1);
          ticket->source = self;
          ticket->destination = destination;
        }
      aw_spin_unlock (&self->lock);
    }
  return !chain->suspended && collect (self, destination, error);
}

static gboolean
refuse_if_busy (AwIterator *self, GError **error)
{
  gboolean is_busy = aw_load_acquire (&self->n_users) > 1 || aw_load_acquire (&self->is_bodys_turn);

  if (is_busy)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PENDING,
                         "The iterator is still working for an earlier call");
  return is_busy;
}

AW_ENTRY (gboolean,
          aw_iterator_next,
          AwIterator *self,
          gpointer *item,
          GCancellable *cancellable,
          GError **error)
{
  static const AwSite site = AW_TICKET_SITE ("aw_iterator_next", resume_consumer);

  g_return_val_if_fail (self != NULL && item != NULL, FALSE);

  *item = NULL;
  if (refuse_if_busy (self, error) || aw_is_cancelled (cancellable, error))
    return FALSE;

  run_body (self, cancellable);
  return wait_for_body (chain, &site, self, item, error);
}

AW_ENTRY (gboolean, aw_iterator_close, AwIterator *self, GError **error)
{
  static const AwSite site = AW_TICKET_SITE ("aw_iterator_close", resume_consumer);

  g_return_val_if_fail (self != NULL, FALSE);

  if (refuse_if_busy (self, error))
    return FALSE;

  self->is_closed = TRUE;
  run_body (self, NULL);
  return wait_for_body (chain, &site, self, NULL, error);
}

void
aw_iterator_free (AwIterator *self)
{
  g_return_if_fail (self != NULL);

  if (atomic_fetch_sub (&self->n_users, 1) != 1)
    return;

  self->is_closed = TRUE;
  run_body (self, NULL);
  iterator_unref (self);
}

static void
park (AwChain *chain, gpointer iterator)
{
  AwIterator *self = iterator;

  self->parked = aw_chain_get_continuation (chain);
  end_bodys_turn (self);
}

static void
resume_emit (AwChain *chain, AwFrame *frame)
{
  Emit *emit = (Emit *) frame;

  aw_wait_return (chain, emit, gboolean, !emit->iterator->is_closed);
}

AW_ENTRY (gboolean, aw_emit, AwEmitter *emitter, gpointer item)
{
  static const AwSite site = AW_LIBRARY_SITE ("aw_emit", Emit, resume_emit);
  AwIterator *self = (AwIterator *) emitter;
  Emit *emit;

  g_return_val_if_fail (self != NULL, FALSE);

  if (self->is_closed)
    {
      if (self->free_item != NULL && item != NULL)
        self->free_item (item);
      return FALSE;
    }

  self->item = item;
  emit = aw_chain_new (chain, Emit);
  emit->iterator = self;
  chain->destination = &aw_context_undecided;
  aw_chain_suspend (chain, park, self);
  aw_chain_push (chain, &emit->frame, &site);
  return FALSE;
}

GCancellable *
aw_emitter_get_cancellable (AwEmitter *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return ((AwIterator *) self)->cancellable;
}
