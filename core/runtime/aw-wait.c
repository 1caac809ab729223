#include "aw-wait-private.h"

#include "aw-chain-private.h"

#include <pthread.h>

#define ARMED 1U

/* The waits on one cancellable. One handler serves them all and is never disconnected: doing so
 * is slow, and deadlocks within a handler. */
typedef struct
{
  AwSpinLock lock;
  GQueue waits;
} CancelList;

static AW_DEFINE_QUARK (aw_cancel_list, cancel_list);

static void
cancelled_cb (GCancellable *cancellable, gpointer data)
{
  CancelList *list = data;
  AwQueue woken = { 0 };

  aw_spin_lock (&list->lock);
  for (const GList *link = list->waits.head; link != NULL; link = link->next)
    aw_wait_claim (link->data, AW_OUTCOME_CANCELLED, &woken);
  aw_spin_unlock (&list->lock);

  aw_queue_post_all (&woken);
}

static CancelList *
get_cancel_list (GCancellable *cancellable)
{
  static pthread_mutex_t creation = PTHREAD_MUTEX_INITIALIZER;
  CancelList *list = g_object_get_qdata (G_OBJECT (cancellable), cancel_list_quark ());

  if (G_LIKELY (list != NULL))
    return list;

  pthread_mutex_lock (&creation);
  list = g_object_get_qdata (G_OBJECT (cancellable), cancel_list_quark ());
  if (list == NULL)
    {
      list = g_new0 (CancelList, 1);
      g_signal_connect (cancellable, "cancelled", G_CALLBACK (cancelled_cb), list);
      g_object_set_qdata_full (G_OBJECT (cancellable), cancel_list_quark (), list, g_free);
    }
  pthread_mutex_unlock (&creation);
  return list;
}

static void
watch_cancellable (AwWait *self, GCancellable *cancellable)
{
  CancelList *list = get_cancel_list (cancellable);

  self->cancellable = g_object_ref (cancellable);
  self->cancel_link = (GList){ .data = self };

  aw_spin_lock (&list->lock);
  g_queue_push_tail_link (&list->waits, &self->cancel_link);
  aw_spin_unlock (&list->lock);

  if (g_cancellable_is_cancelled (cancellable))
    aw_wait_fire (self, AW_OUTCOME_CANCELLED);
}

/* Whichever comes second, this or the claim, wakes the waiter. */
void
aw_wait_arm (AwChain *chain, gpointer subject)
{
  AwWait *self = subject;
  gsize unclaimed = 0;

  if (!atomic_compare_exchange_strong (&self->state, &unclaimed, ARMED))
    aw_continuation_post (self->waiter, chain->thread);
}

void
aw_wait_suspend (AwWait *self, AwChain *chain, const AwSite *site, GCancellable *cancellable)
{
  self->waiter = aw_chain_get_continuation (chain);
  self->cancellable = NULL;
  atomic_init (&self->state, 0);

  aw_chain_suspend (chain, aw_wait_arm, self);
  aw_chain_push (chain, &self->frame, site);

  if (cancellable != NULL)
    watch_cancellable (self, cancellable);
}

void
aw_wait_init_armed (AwWait *self, AwContinuation *waiter)
{
  *self = (AwWait){ .waiter = waiter, .state = ARMED };
}

gboolean
aw_wait_claim (AwWait *self, gsize outcome, AwQueue *woken)
{
  gsize state = aw_load_relaxed (&self->state);

  do
    if (state > ARMED)
      return FALSE;
  while (!atomic_compare_exchange_weak (&self->state, &state, state | outcome << 1));

  if (state == ARMED)
    aw_queue_push (woken, self->waiter);
  return TRUE;
}

gboolean
aw_wait_fire (AwWait *self, gsize outcome)
{
  AwQueue woken = { 0 };
  gboolean claimed = aw_wait_claim (self, outcome, &woken);

  aw_queue_post_all (&woken);
  return claimed;
}

void
aw_outcome_set_error (gsize outcome, GError **error)
{
  if (outcome == AW_OUTCOME_CANCELLED)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Operation was cancelled");
  else if (outcome == AW_OUTCOME_TIMED_OUT)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT, "Operation timed out");
  else if (outcome == AW_OUTCOME_NO_TIMER)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, "Cannot start the timer thread");
}

gsize
aw_wait_finish (AwWait *self, GError **error)
{
  gsize outcome = aw_wait_get_outcome (self);

  if (self->cancellable != NULL)
    {
      CancelList *list = get_cancel_list (self->cancellable);

      aw_spin_lock (&list->lock);
      g_queue_unlink (&list->waits, &self->cancel_link);
      aw_spin_unlock (&list->lock);
      g_clear_object (&self->cancellable);
    }

  aw_outcome_set_error (outcome, error);
  return outcome;
}
