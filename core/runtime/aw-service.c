/* To push a main context, a thread must own it. So the service's thread gives up its ownership
 * while it polls, and whoever holds the lock may take it meanwhile. */

#include "aw-service-private.h"

#include "aw-lock-private.h"
#include "aw-thread-private.h"

#include <pthread.h>

static pthread_mutex_t ownership = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static GMainContext *main_context;
static atomic_bool has_thread;

static void
take_ownership (void)
{
  pthread_mutex_lock (&ownership);
  g_main_context_push_thread_default (main_context);
}

static void
give_up_ownership (void)
{
  g_main_context_pop_thread_default (main_context);
  pthread_mutex_unlock (&ownership);
}

static gpointer
service_thread (gpointer data)
{
  GPollFD *fds = NULL;
  int room = 0;

  aw_thread_get ()->name = "service";
  take_ownership ();

  for (;;)
    {
      int priority, timeout, n_fds;

      g_main_context_prepare (main_context, &priority);
      while ((n_fds = g_main_context_query (main_context, priority, &timeout, fds, room)) > room)
        {
          room = 2 * n_fds;
          fds = g_renew (GPollFD, fds, room);
        }

      give_up_ownership ();
      g_poll (fds, n_fds, timeout);
      take_ownership ();

      if (g_main_context_check (main_context, priority, fds, n_fds))
        g_main_context_dispatch (main_context);
    }
  return NULL;
}

GMainContext *
aw_service_get_main_context (void)
{
  g_autoptr (GError) error = NULL;

  if (G_LIKELY (aw_load_acquire (&has_thread)))
    return main_context;

  pthread_mutex_lock (&ownership);
  /* Without this flag, attaching a source wakes no one while the context has no owner. */
  if (main_context == NULL)
    main_context = g_main_context_new_with_flags (G_MAIN_CONTEXT_FLAGS_OWNERLESS_POLLING);
  if (!has_thread)
    has_thread = aw_thread_spawn ("aw-service", service_thread, NULL, &error);
  pthread_mutex_unlock (&ownership);

  if (error != NULL)
    g_warning ("I/O waits until a later call can start the service thread: %s", error->message);
  return main_context;
}

void
aw_service_enter (void)
{
  aw_service_get_main_context ();
  take_ownership ();
}

/* What ran here took itself for the loop's own thread, and may have woken no one. */
void
aw_service_leave (void)
{
  give_up_ownership ();
  g_main_context_wakeup (main_context);
}
