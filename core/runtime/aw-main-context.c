/* The context that posts into a GMainContext: one queue, run in slices by one idle source that
 * lives as long as work keeps coming. No single priority is fair both ways. The idle yields to
 * input and painting, and a second source at default priority steps in when it is starved. */

#include "aw-context-private.h"

#include "aw-chain-private.h"
#include "aw-slice-clock-private.h"
#include "aw-spin-private.h"

#include <pthread.h>

/* Starved work gets a slice this often, which leaves most of each frame to painting. */
#define PATIENCE_US 4000

/* Turning a million posts round would take a whole frame, so it is done in steps of this many. */
#define SORTING_STEP 2048

/* Stands in the inbox while there is no idle source. */
#define ASLEEP ((AwContinuation *) &asleep)

typedef struct
{
  /* The memory is the source's, which GLib may still be preparing after our last reference. */
  GSource deadline;
  AwContext context;

  /* The dispatching thread's own. */
  char padding_for_posters[AW_CACHE_LINE];
  AwQueue queue;
  /* What was last taken from the inbox, while it is being turned round. */
  AwContinuation *unsorted;
  AwQueue sorted;
  gint64 waiting_since;
  AwSpin spin;

  /* Posts from elsewhere, newest first. They come after all that `queue` holds. */
  char padding_for_dispatcher[AW_CACHE_LINE];
  AwContinuation *_Atomic inbox;
  /* Keeps a post from arriving after a close has returned. The default context never closes. */
  AwSpinLock closing;
  char padding_for_neighbours[AW_CACHE_LINE];
} MainContext;

static AwContinuation asleep;

static GHashTable *by_main_context;
static pthread_mutex_t by_main_context_lock = PTHREAD_MUTEX_INITIALIZER;

static gboolean
inbox_has_work (MainContext *self)
{
  AwContinuation *inbox = aw_load_relaxed (&self->inbox);

  return inbox != NULL && inbox != ASLEEP;
}

static gboolean
has_work (MainContext *self)
{
  return self->queue.head != NULL || self->unsorted != NULL || inbox_has_work (self);
}

/* Whether nothing comes after the queue, so that a post may go straight into it. */
static inline gboolean
is_caught_up (MainContext *self)
{
  return aw_load_relaxed (&self->inbox) == NULL && self->unsorted == NULL;
}

G_GNUC_NO_INLINE static gboolean
refill (MainContext *self, AwThread *thread, gint64 slice_end)
{
  if (self->unsorted == NULL)
    {
      if (thread->reply_due && !inbox_has_work (self))
        aw_spin_until_posted (&self->spin, &self->inbox);
      thread->reply_due = FALSE;

      if (!inbox_has_work (self))
        return FALSE;
      self->unsorted = atomic_exchange (&self->inbox, NULL);
    }

  do
    aw_queue_take_from_stack (&self->sorted, &self->unsorted, SORTING_STEP);
  while (self->unsorted != NULL && g_get_monotonic_time () < slice_end);
  if (self->unsorted != NULL)
    return FALSE;

  self->queue = self->sorted;
  self->sorted.head = NULL;
  return TRUE;
}

static inline const AwSite *
get_site (AwContinuation *item)
{
  const AwFrame *top = aw_continuation_is_runner (item) ? ((AwRunner *) item)->task.top : NULL;

  return top != NULL ? top->site : NULL;
}

static inline void
queue_again (MainContext *self, AwContinuation *item, AwThread *thread)
{
  if (is_caught_up (self) && !aw_load_relaxed (&self->context.closed))
    aw_queue_push (&self->queue, item);
  else
    aw_continuation_post (item, thread);
}

/* Items leave the queue one at a time, so that a nested loop can run the rest. */
static void
run_slice (MainContext *self)
{
  AwContext *context = &self->context;
  AwThread *thread = aw_thread_get ();
  AwDispatch hidden = aw_dispatch_begin (thread, aw_context_hold (context));
  AwSliceClock clock = aw_slice_clock_start ();
  gboolean pushed = !context->immortal || g_main_context_get_thread_default () != NULL;
  AwChain chain;

  if (pushed)
    g_main_context_push_thread_default (context->main_context);

  aw_chain_reset (&chain, thread);
  while (self->queue.head != NULL || refill (self, thread, clock.end))
    {
      AwContinuation *item = aw_queue_pop (&self->queue);
      const AwSite *site = get_site (item);

      if (aw_chain_run_item (&chain, item, context))
        queue_again (self, item, thread);
      if (aw_slice_clock_is_over (&clock, site))
        break;
    }
  self->waiting_since = 0;

  if (pushed)
    g_main_context_pop_thread_default (context->main_context);
  aw_dispatch_end (thread, hidden);
  aw_context_release (context);
}

/* The sources may outlive the context. Queued work holds it, so with some there it is alive. */
static void
run_waiting_work (MainContext *self)
{
  if (has_work (self))
    run_slice (self);
}

static gboolean
idle_cb (gpointer data)
{
  MainContext *self = data;
  GSource *idle = g_main_current_source ();
  AwContinuation *empty = NULL;

  /* For nested loops. It takes effect from the next dispatch, and a thread that posts from
   * outside has no safe way to set it sooner. */
  if (!g_source_get_can_recurse (idle))
    {
      g_source_set_can_recurse (idle, TRUE);
      return G_SOURCE_CONTINUE;
    }

  run_waiting_work (self);

  /* A nested loop may have put this idle to sleep already, and a later post armed another. */
  if (g_source_is_destroyed (idle))
    return G_SOURCE_REMOVE;
  return has_work (self) || !atomic_compare_exchange_strong (&self->inbox, &empty, ASLEEP);
}

/* The idle holds only the memory. Holding the context would keep its GMainContext alive, and so the
 * idle itself, if the deadline did the work and the loop never ran again. */
static void
arm_idle (MainContext *self)
{
  const AwContext *context = &self->context;
  g_autoptr (GSource) idle = NULL;

  if (context->immortal)
    {
      guint id = g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, idle_cb, self, NULL);

      if (g_main_context_is_owner (context->main_context))
        g_source_set_can_recurse (g_main_context_find_source_by_id (NULL, id), TRUE);
      return;
    }

  idle = g_idle_source_new ();
  g_source_set_static_name (idle, "[await] queue");
  g_source_set_can_recurse (idle, TRUE);
  g_source_set_callback (idle, idle_cb, g_source_ref (&self->deadline),
                         (GDestroyNotify) g_source_unref);
  g_source_attach (idle, context->main_context);
}

G_GNUC_NO_INLINE static void
post_to_inbox (MainContext *self, AwContinuation *continuation)
{
  AwContinuation *inbox;

  aw_prefetch_to_write (&self->inbox);
  inbox = aw_load_relaxed (&self->inbox);
  do
    continuation->next = inbox == ASLEEP ? NULL : inbox;
  while (!atomic_compare_exchange_weak (&self->inbox, &inbox, continuation));

  if (inbox == ASLEEP)
    arm_idle (self);
}

G_GNUC_NO_INLINE static gboolean
post_unless_closed (MainContext *self, AwContinuation *continuation)
{
  gboolean open;

  aw_spin_lock (&self->closing);
  open = !self->context.closed;
  if (open)
    post_to_inbox (self, continuation);
  aw_spin_unlock (&self->closing);
  return open;
}

static void
main_context_close (AwContext *context)
{
  MainContext *self = AW_CONTAINER_OF (context, MainContext, context);

  aw_spin_lock (&self->closing);
  aw_spin_unlock (&self->closing);
}

static gboolean
main_context_post (AwContext *context, AwContinuation *continuation, AwThread *thread)
{
  MainContext *self = AW_CONTAINER_OF (context, MainContext, context);

  if (thread->dispatching == context && is_caught_up (self))
    aw_queue_push (&self->queue, continuation);
  else if (context->immortal)
    post_to_inbox (self, continuation);
  else
    return post_unless_closed (self, continuation);
  return TRUE;
}

/* It needs no timeout: while work waits the idle is ready, so the loop does not sleep. */
static gboolean
deadline_prepare (GSource *source, int *timeout)
{
  MainContext *self = (MainContext *) source;

  if (!has_work (self))
    return FALSE;
  if (self->waiting_since == 0)
    self->waiting_since = g_source_get_time (source);
  return g_source_get_time (source) - self->waiting_since >= PATIENCE_US;
}

static gboolean
deadline_dispatch (GSource *source, GSourceFunc callback, gpointer data)
{
  run_waiting_work ((MainContext *) source);
  return G_SOURCE_CONTINUE;
}

static gboolean
main_context_has_work (AwContext *context)
{
  MainContext *self = AW_CONTAINER_OF (context, MainContext, context);

  return aw_context_is_here (context) ? has_work (self) : inbox_has_work (self);
}

static void
main_context_finalize (AwContext *context)
{
  MainContext *self = AW_CONTAINER_OF (context, MainContext, context);
  g_autoptr (GMainContext) main_context = context->main_context;

  pthread_mutex_lock (&by_main_context_lock);
  if (g_hash_table_lookup (by_main_context, main_context) == context)
    g_hash_table_remove (by_main_context, main_context);
  pthread_mutex_unlock (&by_main_context_lock);

  g_source_destroy (&self->deadline);
  g_source_unref (&self->deadline);
}

static AwContext *
main_context_new (GMainContext *main_context)
{
  static GSourceFuncs funcs = { .prepare = deadline_prepare, .dispatch = deadline_dispatch };
  static const AwContextClass klass = {
    .post = main_context_post,
    .close = main_context_close,
    .has_work = main_context_has_work,
    .finalize = main_context_finalize,
  };
  MainContext *self = (MainContext *) g_source_new (&funcs, sizeof *self);
  gboolean is_default = main_context == g_main_context_default ();

  aw_context_init (&self->context, &klass, is_default ? "GLib" : "GLib (private)");
  self->context.main_context = g_main_context_ref (main_context);
  self->context.immortal = is_default;
  atomic_init (&self->inbox, ASLEEP);

  g_source_set_static_name (&self->deadline, "[await] deadline");
  g_source_set_can_recurse (&self->deadline, TRUE);
  g_source_attach (&self->deadline, main_context);
  return &self->context;
}

/* Fails for a context that another thread is about to finalize. */
static gboolean
try_hold (AwContext *context)
{
  guint references = aw_load_relaxed (&context->references);

  while (references > 0)
    if (atomic_compare_exchange_weak (&context->references, &references, references + 1))
      return TRUE;
  return FALSE;
}

AwContext *
aw_context_ref_for_main_context (GMainContext *main_context)
{
  static AwContext *_Atomic default_context;
  AwContext *context = main_context == NULL ? aw_load_acquire (&default_context) : NULL;

  if (G_LIKELY (context != NULL))
    return context;
  if (main_context == NULL)
    main_context = g_main_context_default ();

  pthread_mutex_lock (&by_main_context_lock);
  if (by_main_context == NULL)
    by_main_context = g_hash_table_new (NULL, NULL);
  context = g_hash_table_lookup (by_main_context, main_context);
  if (context == NULL || (!context->immortal && !try_hold (context)))
    {
      context = main_context_new (main_context);
      g_hash_table_insert (by_main_context, main_context, context);
    }
  pthread_mutex_unlock (&by_main_context_lock);

  if (context->immortal)
    aw_store_release (&default_context, context);
  return context;
}
