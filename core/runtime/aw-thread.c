#include "aw-thread-private.h"

#include "aw-local-private.h"
#include "aw-lock-private.h"
#include "aw-trace-private.h"

#include <unistd.h>

#define MAX_NESTED_CALLS 16

typedef struct
{
  AwFunc func;
  gpointer data;
} Call;

AW_THREAD_LOCAL AwThread *aw_thread_self;

static void
thread_free (gpointer data)
{
  AwThread *self = data;

  aw_bindings_unref (g_steal_pointer (&self->bindings));
  aw_bins_clear (self->bins);
  aw_thread_self = NULL;
  g_free (self);
}

gboolean
aw_thread_is_main (void)
{
  return gettid () == getpid ();
}

AwThread *
aw_thread_create (void)
{
  static GPrivate owner = G_PRIVATE_INIT (thread_free);
  AwThread *self = g_new0 (AwThread, 1);

  self->name = aw_thread_is_main () ? "main" : "thread";
  self->tracer = aw_tracer_get_default ();
  aw_bins_init (self->bins);
  g_private_set (&owner, self);
  return aw_thread_self = self;
}

guint
aw_thread_get_number (void)
{
  static atomic_uint next = 2;
  AwThread *self = aw_thread_get ();

  if (self->number == 0)
    self->number = aw_thread_is_main () ? 1 : atomic_fetch_add (&next, 1);
  return self->number;
}

gboolean
aw_thread_spawn (const char *name, GThreadFunc func, gpointer data, GError **error)
{
  g_autoptr (GThread) thread = g_thread_try_new (name, func, data, error);

  return thread != NULL;
}

void
aw_thread_call_bounded (AwFunc func, gpointer data)
{
  static AW_THREAD_LOCAL guint depth;
  static AW_THREAD_LOCAL GQueue put_off;

  if (depth == MAX_NESTED_CALLS)
    {
      g_queue_push_tail (&put_off, g_memdup2 (&(Call){ func, data }, sizeof (Call)));
      return;
    }

  depth++;
  func (data);
  while (put_off.length > 0)
    {
      g_autofree Call *call = g_queue_pop_head (&put_off);

      call->func (call->data);
    }
  depth--;
}
