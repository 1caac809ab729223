/* Timers live in heaps, since a GSource each would slow every loop iteration. A thread keeps time
 * for most. The default main context keeps it for its own waiters, which could not run sooner
 * anyway: that saves waking one thread only to wake another. Whichever of the two is awake fires
 * all that is due in both heaps, so timers always fire in the order of their deadlines. */

#include "aw-timer-heap-private.h"

#include <pthread.h>

/* Both wake on whole milliseconds, so that timers due close together cost one wake-up. */
#define TICK_US 1000

/* Timers are fired this many at a time, so that the lock never keeps a UI thread waiting. */
#define BATCH 256

static struct
{
  pthread_mutex_t lock;
  guint64 serial;

  AwTimerHeap thread_heap;
  pthread_cond_t changed;
  gboolean has_thread;
  gint64 wake_time;

  AwTimerHeap main_heap;
  GSource *source;
  /* The main heap's first deadline, for the source to read without the lock. */
  _Atomic gint64 main_deadline;
  /* Due timers are fired from the context's queue, which is fair to input and painting. */
  AwCallback firing;
  gboolean firing_is_posted;
} timers = { .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER };

static void
unlock (void)
{
  aw_store_relaxed (&timers.main_deadline, aw_timer_heap_peek (&timers.main_heap).deadline);
  pthread_mutex_unlock (&timers.lock);
}

static AwTimerHeap *
earlier_heap (void)
{
  return aw_timer_entry_is_before (aw_timer_heap_peek (&timers.main_heap),
                                   aw_timer_heap_peek (&timers.thread_heap))
             ? &timers.main_heap
             : &timers.thread_heap;
}

/* Returns whether more may be due. */
static gboolean
fire_and_unlock (void)
{
  gint64 now = g_get_monotonic_time ();
  AwQueue woken = { 0 };
  guint count = 0;

  for (; count < BATCH; count++)
    {
      AwTimerHeap *heap = earlier_heap ();
      AwTimerEntry first = aw_timer_heap_peek (heap);

      if (first.timer == NULL || first.deadline > now)
        break;
      aw_prefetch_to_write (&first.timer->wait->state);
      aw_timer_heap_remove (heap, 1);
      aw_wait_claim (first.timer->wait, AW_OUTCOME_TIMED_OUT, &woken);

      /* The last touch: from here on, stopping the timer takes no lock. */
      aw_store_release (&first.timer->position, 0);
    }
  unlock ();

  aw_queue_post_all (&woken);
  return count == BATCH;
}

/* ---- The thread ---- */

static gint64
round_to_tick (gint64 time)
{
  return (time + TICK_US - 1) / TICK_US * TICK_US;
}

static void
sleep_until_due (void)
{
  gint64 deadline = aw_timer_heap_peek (&timers.thread_heap).deadline;

  if (deadline == G_MAXINT64)
    {
      timers.wake_time = deadline;
      pthread_cond_wait (&timers.changed, &timers.lock);
    }
  else if (deadline > g_get_monotonic_time ())
    {
      timers.wake_time = round_to_tick (deadline);
      pthread_cond_clockwait (&timers.changed, &timers.lock, CLOCK_MONOTONIC,
                              &(struct timespec){ timers.wake_time / G_USEC_PER_SEC,
                                                  timers.wake_time % G_USEC_PER_SEC * 1000 });
    }
  timers.wake_time = 0;
}

static gpointer
timer_thread (gpointer data)
{
  aw_thread_get ()->name = "timer";

  for (;;)
    {
      pthread_mutex_lock (&timers.lock);
      sleep_until_due ();
      fire_and_unlock ();
    }
  return NULL;
}

static gboolean
add_for_thread (AwTimerEntry entry)
{
  if (!timers.has_thread)
    timers.has_thread = aw_thread_spawn ("aw-timer", timer_thread, NULL, NULL);
  if (!timers.has_thread)
    return FALSE;

  aw_timer_heap_add (&timers.thread_heap, entry);
  if (round_to_tick (entry.deadline) < timers.wake_time)
    {
      timers.wake_time = 0;
      pthread_cond_signal (&timers.changed);
    }
  return TRUE;
}

/* ---- The default main context ---- */

/* A full batch goes on from the back of the queue, behind the waiters that it woke. */
static void
fire_cb (AwCallback *callback)
{
  pthread_mutex_lock (&timers.lock);
  timers.firing_is_posted = fire_and_unlock ();
  if (timers.firing_is_posted)
    aw_continuation_post (&callback->continuation, aw_thread_get ());
}

static gboolean
source_prepare (GSource *source, int *timeout)
{
  gint64 deadline = aw_load_relaxed (&timers.main_deadline);
  gint64 remaining;

  if (deadline == G_MAXINT64 || timers.firing_is_posted)
    return FALSE;

  remaining = deadline - g_source_get_time (source);
  *timeout = (int) CLAMP (round_to_tick (remaining) / 1000, 0, G_MAXINT);
  return remaining <= 0;
}

static gboolean
source_check (GSource *source)
{
  int timeout;

  return source_prepare (source, &timeout);
}

static gboolean
source_dispatch (GSource *source, GSourceFunc callback, gpointer data)
{
  timers.firing_is_posted = TRUE;
  aw_callback_init (&timers.firing, fire_cb);
  aw_context_post_continuation (aw_context_ref_for_main_context (NULL),
                                &timers.firing.continuation);
  return G_SOURCE_CONTINUE;
}

/* Returns whether the timer is now the first. */
static gboolean
add_for_main_context (AwTimerEntry entry)
{
  static GSourceFuncs funcs = {
    .prepare = source_prepare,
    .check = source_check,
    .dispatch = source_dispatch,
  };

  if (timers.source == NULL)
    {
      aw_store_relaxed (&timers.main_deadline, G_MAXINT64);
      timers.source = g_source_new (&funcs, sizeof (GSource));
      g_source_set_static_name (timers.source, "[await] timers");
      g_source_attach (timers.source, NULL);
    }

  aw_timer_heap_add (&timers.main_heap, entry);
  return aw_load_relaxed (&entry.timer->position) == 1;
}

/* ---- Starting and stopping ---- */

static AwTimerEntry
prepare_and_lock (AwTimer *self, AwWait *wait, gint64 delay_us)
{
  gint64 deadline = g_get_monotonic_time () + delay_us;

  *self = (AwTimer){ .wait = wait };
  pthread_mutex_lock (&timers.lock);
  return (AwTimerEntry){ deadline, timers.serial++, self };
}

gboolean
aw_timer_start (AwTimer *self, AwWait *wait, gint64 delay_us)
{
  gboolean started = add_for_thread (prepare_and_lock (self, wait, delay_us));

  unlock ();
  return started;
}

void
aw_timer_start_ms (AwTimer *self, AwWait *wait, guint ms)
{
  if (ms == AW_FOREVER)
    *self = (AwTimer){ 0 };
  else if (!aw_timer_start (self, wait, (gint64) ms * 1000))
    aw_wait_fire (wait, AW_OUTCOME_NO_TIMER);
}

void
aw_timer_start_routed (AwTimer *self, AwWait *wait, guint ms)
{
  AwContext *context = aw_continuation_get_context (wait->waiter);
  gboolean is_first;

  if (ms == AW_FOREVER || context->main_context == NULL || !context->immortal)
    {
      aw_timer_start_ms (self, wait, ms);
      return;
    }

  is_first = add_for_main_context (prepare_and_lock (self, wait, (gint64) ms * 1000));
  unlock ();
  if (is_first && !aw_context_is_here (context))
    g_main_context_wakeup (NULL);
}

void
aw_timer_stop (AwTimer *self)
{
  if (aw_load_acquire (&self->position) == 0)
    return;

  pthread_mutex_lock (&timers.lock);
  if (aw_load_relaxed (&self->position) != 0)
    aw_timer_heap_remove (self->heap, aw_load_relaxed (&self->position));
  aw_store_relaxed (&self->position, 0);
  unlock ();
}
