/* aw_gio. The operation starts before any frame exists, and may finish on another thread at once.
 * So its callback and the root meet in one atomic word, and the second to come posts the task. */

#include "aw-chain-private.h"
#include "aw-service-private.h"

#include <errno.h>

struct AwGioCall
{
  GAsyncResult *result;
  AwContinuation *waiter;
  atomic_bool one_has_come;
  gboolean uses_service;
};

/* Whether the thread-default main context is one that runs, or that the awaiter needs anyway. */
static gboolean
thread_default_will_run (const AwThread *thread)
{
  GMainContext *thread_default;

  if (thread->current == NULL)
    return TRUE;

  thread_default = g_main_context_get_thread_default ();
  if (thread_default == NULL)
    thread_default = g_main_context_default ();
  return thread_default == thread->current->main_context ||
         g_main_context_is_owner (thread_default);
}

AwGioCall *
aw_gio_begin (AwChain *chain)
{
  AwGioCall *self = aw_chain_new (chain, AwGioCall);

  *self = (AwGioCall){ .uses_service = !thread_default_will_run (chain->thread) };
  if (self->uses_service)
    aw_service_enter ();
  return self;
}

static void
meet (AwGioCall *self, AwThread *thread)
{
  if (atomic_exchange (&self->one_has_come, TRUE))
    aw_continuation_post (self->waiter, thread);
}

void
aw_gio_ready (GObject *source, GAsyncResult *result, gpointer call)
{
  AwGioCall *self = call;

  self->result = result != NULL ? g_object_ref (result) : NULL;
  meet (self, aw_thread_get ());
}

static void
subscribe_to_call (AwChain *chain, gpointer call)
{
  AwGioCall *self = call;

  self->waiter = aw_chain_get_continuation (chain);
  meet (self, chain->thread);
}

/* Only a callback from within `start` spares the suspension. On the service one that is merely
 * quick does not, or the same program would keep or leave its thread by chance. */
void
aw_gio_wait (AwChain *chain, AwGioCall *call)
{
  if (!aw_load_acquire (&call->one_has_come))
    aw_chain_suspend (chain, subscribe_to_call, call);
  if (call->uses_service)
    aw_service_leave ();
}

GAsyncResult *
aw_gio_get_result (AwGioCall *call)
{
  return call->result;
}

void
aw_gio_end (AwGioCall *call)
{
  int saved_errno = errno;

  g_clear_object (&call->result);
  aw_memory_delete (call);
  errno = saved_errno;
}
