/* A main context polls each of its descriptors in every iteration. So it gets just one, an epoll,
 * that stands for all waits which resume there. All other waits use the service's. */

#include "aw-fd.h"

#include "aw-cancellable-private.h"
#include "aw-chain-private.h"
#include "aw-service-private.h"
#include "aw-ticket-private.h"

#include <errno.h>
#include <pthread.h>
#include <sys/epoll.h>
#include <unistd.h>

#define ASKABLE (G_IO_IN | G_IO_OUT | G_IO_PRI)
#define UNASKED (G_IO_ERR | G_IO_HUP)

/* Events that one dispatch handles. The others stay ready for the next. */
#define BATCH 256

G_STATIC_ASSERT ((int) G_IO_IN == EPOLLIN && (int) G_IO_OUT == EPOLLOUT &&
                 (int) G_IO_PRI == EPOLLPRI && (int) G_IO_ERR == EPOLLERR &&
                 (int) G_IO_HUP == EPOLLHUP);

typedef struct
{
  GQueue waits;
  /* What epoll was last told to report, once; 0 after it has. */
  guint armed;
} Descriptor;

/* It lives as long as its main context, which each wait holds. */
typedef struct
{
  GSource source;
  GMainContext *main_context;
  int epoll;
  pthread_mutex_t lock;
  GHashTable *descriptors;
} Poller;

/* The ticket's source is the poller. Its item is what is ready, or else an errno, negated. */
typedef struct
{
  AwTicket ticket;
  int fd;
  GIOCondition condition;
} FdWait;

static pthread_mutex_t pollers_lock = PTHREAD_MUTEX_INITIALIZER;
static GHashTable *pollers;

static void
serve (FdWait *wait, int result, AwQueue *woken)
{
  aw_ticket_serve (&wait->ticket, AW_OUTCOME_READY, &(gpointer){ GINT_TO_POINTER (result) }, woken);
}

/* A descriptor that has reported stays in the epoll, disarmed, until it is closed. That makes a
 * wait one system call. Returns an errno. */
static int
arm (Poller *self, int fd, Descriptor *descriptor, guint condition)
{
  struct epoll_event event = { condition | EPOLLONESHOT, { .fd = fd } };

  if (epoll_ctl (self->epoll, EPOLL_CTL_MOD, fd, &event) != 0 &&
      (errno != ENOENT || epoll_ctl (self->epoll, EPOLL_CTL_ADD, fd, &event) != 0))
    return errno;

  descriptor->armed = condition;
  return 0;
}

static void
forget_if_idle (Poller *self, int fd, Descriptor *descriptor)
{
  if (descriptor == NULL || descriptor->waits.head != NULL)
    return;

  if (descriptor->armed != 0)
    epoll_ctl (self->epoll, EPOLL_CTL_DEL, fd, NULL);
  g_hash_table_remove (self->descriptors, GINT_TO_POINTER (fd));
}

static void
report (Poller *self, int fd, guint ready, AwQueue *woken)
{
  Descriptor *descriptor = g_hash_table_lookup (self->descriptors, GINT_TO_POINTER (fd));
  guint still_wanted = 0;
  int failure;

  if (descriptor == NULL)
    return;

  descriptor->armed = 0;
  for (GList *node = descriptor->waits.head, *next; node != NULL; node = next)
    {
      FdWait *wait = node->data;
      guint wanted = wait->condition | UNASKED;

      next = node->next;
      if (ready & wanted)
        serve (wait, ready & wanted, woken);
      else
        still_wanted |= wanted;
    }

  failure = still_wanted != 0 ? arm (self, fd, descriptor, still_wanted) : 0;
  while (failure != 0 && descriptor->waits.head != NULL)
    serve (descriptor->waits.head->data, -failure, woken);
  forget_if_idle (self, fd, descriptor);
}

/* Under the lock, so that no event is taken for that of a later descriptor with its number. */
static gboolean
poller_dispatch (GSource *source, GSourceFunc callback, gpointer data)
{
  Poller *self = (Poller *) source;
  struct epoll_event events[BATCH];
  AwQueue woken = { 0 };
  int n_events;

  pthread_mutex_lock (&self->lock);
  n_events = epoll_wait (self->epoll, events, BATCH, 0);
  for (int i = 0; i < n_events; i++)
    report (self, events[i].data.fd, events[i].events, &woken);
  pthread_mutex_unlock (&self->lock);

  aw_queue_post_all (&woken);
  return G_SOURCE_CONTINUE;
}

static void
poller_finalize (GSource *source)
{
  Poller *self = (Poller *) source;

  pthread_mutex_lock (&pollers_lock);
  g_hash_table_remove (pollers, self->main_context);
  pthread_mutex_unlock (&pollers_lock);

  g_hash_table_unref (self->descriptors);
  pthread_mutex_destroy (&self->lock);
  close (self->epoll);
}

static Poller *
poller_new (GMainContext *main_context, int epoll)
{
  static GSourceFuncs funcs = { .dispatch = poller_dispatch, .finalize = poller_finalize };
  g_autoptr (GSource) source = g_source_new (&funcs, sizeof (Poller));
  Poller *self = (Poller *) source;

  self->main_context = main_context;
  self->epoll = epoll;
  self->descriptors = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  pthread_mutex_init (&self->lock, NULL);
  g_hash_table_insert (pollers, main_context, self);

  g_source_set_static_name (source, "[await] descriptors");
  g_source_add_unix_fd (source, epoll, G_IO_IN);
  g_source_attach (source, main_context);
  return self;
}

/* Returns an errno. */
static int
ensure_poller (GMainContext *main_context, Poller **poller)
{
  int failure = 0;

  pthread_mutex_lock (&pollers_lock);
  if (pollers == NULL)
    pollers = g_hash_table_new (NULL, NULL);
  *poller = g_hash_table_lookup (pollers, main_context);
  if (*poller == NULL)
    {
      int epoll = epoll_create1 (EPOLL_CLOEXEC);

      if (epoll >= 0)
        *poller = poller_new (main_context, epoll);
      else
        failure = errno;
    }
  pthread_mutex_unlock (&pollers_lock);
  return failure;
}

/* Returns an errno. */
static int
add_wait (Poller *self, FdWait *wait)
{
  Descriptor *descriptor;
  int failure;

  wait->ticket.source = self;
  g_main_context_ref (self->main_context);

  pthread_mutex_lock (&self->lock);
  descriptor = g_hash_table_lookup (self->descriptors, GINT_TO_POINTER (wait->fd));
  if (descriptor == NULL)
    {
      descriptor = g_new0 (Descriptor, 1);
      g_hash_table_insert (self->descriptors, GINT_TO_POINTER (wait->fd), descriptor);
    }

  failure = arm (self, wait->fd, descriptor, descriptor->armed | wait->condition | UNASKED);
  if (failure == 0)
    aw_ticket_enqueue (&wait->ticket, &descriptor->waits);
  forget_if_idle (self, wait->fd, descriptor);
  pthread_mutex_unlock (&self->lock);
  return failure;
}

/* Only now that the frames are linked is it known where they resume. */
static void
subscribe_to_fd (AwChain *chain, gpointer subject)
{
  FdWait *wait = subject;
  GMainContext *home = aw_continuation_get_context (wait->ticket.wait.waiter)->main_context;
  AwQueue not_armed_yet = { 0 };
  Poller *poller;
  int failure = ensure_poller (home != NULL ? home : aw_service_get_main_context (), &poller);

  if (poller != NULL)
    failure = add_wait (poller, wait);

  /* What epoll refuses, poll() calls ready: regular files and directories. */
  if (failure == EPERM && (wait->condition & (G_IO_IN | G_IO_OUT)))
    serve (wait, wait->condition & (G_IO_IN | G_IO_OUT), &not_armed_yet);
  else if (failure != 0)
    serve (wait, -failure, &not_armed_yet);
  aw_wait_arm (chain, &wait->ticket.wait);
}

static void
remove_wait (Poller *self, FdWait *wait)
{
  if (aw_wait_get_outcome (&wait->ticket.wait) != AW_OUTCOME_READY)
    {
      pthread_mutex_lock (&self->lock);
      aw_ticket_leave (&wait->ticket);
      forget_if_idle (self, wait->fd,
                      g_hash_table_lookup (self->descriptors, GINT_TO_POINTER (wait->fd)));
      pthread_mutex_unlock (&self->lock);
    }
  g_main_context_unref (self->main_context);
}

/* Nothing is consumed yet, so a cancellation that came while the news was queued still counts. */
static void
resume_fd_wait (AwChain *chain, AwFrame *frame)
{
  FdWait *wait = (FdWait *) frame;
  GError **error = wait->ticket.error;
  int result;

  if (wait->ticket.source != NULL)
    remove_wait (wait->ticket.source, wait);

  result = GPOINTER_TO_INT (wait->ticket.item);
  if (result > 0 && aw_is_cancelled (wait->ticket.wait.cancellable, error))
    result = 0;
  else if (result < 0)
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (-result),
                 "Cannot wait for file descriptor %d: %s", wait->fd, g_strerror (-result));
  aw_wait_finish (&wait->ticket.wait, error);
  aw_wait_return (chain, wait, GIOCondition, MAX (result, 0));
}

AW_ENTRY (GIOCondition,
          aw_fd_wait,
          int fd,
          GIOCondition condition,
          GCancellable *cancellable,
          GError **error)
{
  static const AwSite site = AW_LIBRARY_SITE ("aw_fd_wait", FdWait, resume_fd_wait);
  FdWait *wait;

  if (aw_is_cancelled (cancellable, error))
    return 0;

  wait = aw_chain_new (chain, FdWait);
  *wait = (FdWait){ .ticket.error = error, .fd = fd, .condition = condition & ASKABLE };
  aw_wait_suspend (&wait->ticket.wait, chain, &site, cancellable);
  aw_chain_suspend (chain, subscribe_to_fd, wait);
  return 0;
}
