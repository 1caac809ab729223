/* A parent has one handler for all its children, which is never disconnected. A child that goes
 * away within that handler would otherwise deadlock: GLib waits for handlers, or holds a lock. */

#include "aw-cancellable-private.h"

#include "aw-lock-private.h"
#include "aw-thread-private.h"

#include <pthread.h>

struct AwCancelLink
{
  GCancellable *parent;
  GWeakRef child;
  /* The parent's queue of links, or NULL once the cancellation is passed on. */
  GQueue *siblings;
  GList node;
};

static pthread_mutex_t links_lock = PTHREAD_MUTEX_INITIALIZER;

static AW_DEFINE_QUARK (aw_cancel_children, children);
static AW_DEFINE_QUARK (aw_cancel_parent, parent);

static void
detach (AwCancelLink *self)
{
  if (self->siblings != NULL)
    g_queue_unlink (g_steal_pointer (&self->siblings), &self->node);
}

static GCancellable *
pop_living_child (GQueue *links)
{
  GCancellable *child = NULL;

  pthread_mutex_lock (&links_lock);
  while (child == NULL && links->head != NULL)
    {
      AwCancelLink *link = links->head->data;

      detach (link);
      child = g_weak_ref_get (&link->child);
    }
  pthread_mutex_unlock (&links_lock);
  return child;
}

static void
cancel_and_unref (gpointer child)
{
  g_cancellable_cancel (child);
  g_object_unref (child);
}

static void
parent_cancelled_cb (GCancellable *parent, gpointer links)
{
  for (GCancellable *child; (child = pop_living_child (links)) != NULL;)
    aw_thread_call_bounded (cancel_and_unref, child);
}

static GQueue *
ensure_links (GCancellable *parent)
{
  GQueue *links = g_object_get_qdata (G_OBJECT (parent), children_quark ());

  if (links == NULL)
    {
      links = g_new0 (GQueue, 1);
      g_object_set_qdata_full (G_OBJECT (parent), children_quark (), links, g_free);
      g_signal_connect (parent, "cancelled", G_CALLBACK (parent_cancelled_cb), links);
    }
  return links;
}

AwCancelLink *
aw_cancel_link_new (GCancellable *parent, GCancellable *child)
{
  AwCancelLink *self = aw_memory_new (AwCancelLink);

  *self = (AwCancelLink){ .parent = g_object_ref (parent), .node.data = self };
  g_weak_ref_init (&self->child, child);

  pthread_mutex_lock (&links_lock);
  self->siblings = ensure_links (parent);
  g_queue_push_tail_link (self->siblings, &self->node);
  pthread_mutex_unlock (&links_lock);

  if (g_cancellable_is_cancelled (parent))
    g_cancellable_cancel (child);
  return self;
}

void
aw_cancel_link_free (AwCancelLink *self)
{
  pthread_mutex_lock (&links_lock);
  detach (self);
  pthread_mutex_unlock (&links_lock);

  g_weak_ref_clear (&self->child);
  aw_thread_call_bounded (g_object_unref, self->parent);
  aw_memory_delete (self);
}

GCancellable *
aw_cancellable_new_child (GCancellable *parent)
{
  GCancellable *child;

  g_return_val_if_fail (parent == NULL || G_IS_CANCELLABLE (parent), NULL);

  child = g_cancellable_new ();
  if (parent != NULL)
    g_object_set_qdata_full (G_OBJECT (child), parent_quark (), aw_cancel_link_new (parent, child),
                             (GDestroyNotify) aw_cancel_link_free);
  return child;
}

GCancellable *
aw_cancel_previous (GCancellable **latest, GCancellable *parent)
{
  g_autoptr (GCancellable) previous = NULL;
  GCancellable *next;

  g_return_val_if_fail (latest != NULL, NULL);

  /* Replaced first: a handler of the previous one may come here again. */
  previous = *latest;
  next = aw_cancellable_new_child (parent);
  *latest = g_object_ref (next);
  g_cancellable_cancel (previous);
  return next;
}
