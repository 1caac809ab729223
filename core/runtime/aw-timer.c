/* All timers share one heap and one thread. A GSource each would slow every loop iteration. */

#include "aw-timer-private.h"

#include <pthread.h>

/* The thread wakes on whole milliseconds, so that timers due close together cost one wake-up. */
#define TICK_US 1000

typedef struct
{
  gint64 deadline;
  /* Keeps timers with one deadline in the order of their starts. */
  guint64 serial;
  AwTimer *timer;
} Entry;

static struct
{
  pthread_mutex_t lock;
  pthread_cond_t changed;
  gboolean has_thread;
  gint64 wake_time;
  guint64 serial;
  /* A binary heap, from index 1. */
  Entry *heap;
  gsize length;
  gsize capacity;
} timers = { .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER };

static gboolean
is_before (const Entry *a, const Entry *b)
{
  return a->deadline < b->deadline || (a->deadline == b->deadline && a->serial < b->serial);
}

static void
put (gsize position, Entry entry)
{
  timers.heap[position] = entry;
  aw_store_relaxed (&entry.timer->position, position);
}

/* Moves the hole at `position` to where the entry belongs, and fills it. */
static void
settle (gsize position, Entry entry)
{
  for (; position > 1 && is_before (&entry, &timers.heap[position / 2]); position /= 2)
    put (position, timers.heap[position / 2]);

  for (gsize child = 2 * position; child <= timers.length; child = 2 * position)
    {
      child += child < timers.length && is_before (&timers.heap[child + 1], &timers.heap[child]);
      if (!is_before (&timers.heap[child], &entry))
        break;
      put (position, timers.heap[child]);
      position = child;
    }
  put (position, entry);
}

static void
resize (gsize capacity)
{
  timers.capacity = MAX (capacity, 64);
  timers.heap = g_renew (Entry, timers.heap, timers.capacity + 1);
}

/* The release of `position` is the heap's last touch of the timer. */
static void
remove_at (gsize position)
{
  AwTimer *timer = timers.heap[position].timer;
  Entry last = timers.heap[timers.length--];

  if (position <= timers.length)
    settle (position, last);
  aw_store_release (&timer->position, 0);

  if (timers.capacity > 64 && timers.length < timers.capacity / 8)
    resize (timers.capacity / 4);
}

static gint64
round_to_tick (gint64 time)
{
  return (time + TICK_US - 1) / TICK_US * TICK_US;
}

static void
sleep_until_due (void)
{
  timers.wake_time = timers.length > 0 ? round_to_tick (timers.heap[1].deadline) : G_MAXINT64;

  if (timers.length == 0)
    pthread_cond_wait (&timers.changed, &timers.lock);
  else
    pthread_cond_clockwait (&timers.changed, &timers.lock, CLOCK_MONOTONIC,
                            &(struct timespec){ timers.wake_time / G_USEC_PER_SEC,
                                                timers.wake_time % G_USEC_PER_SEC * 1000 });
  timers.wake_time = 0;
}

static gpointer
timer_thread (gpointer data)
{
  aw_thread_get ()->name = "timer";

  for (;;)
    {
      AwQueue woken = { 0 };
      gint64 now;

      pthread_mutex_lock (&timers.lock);
      if (timers.length == 0 || timers.heap[1].deadline > g_get_monotonic_time ())
        sleep_until_due ();

      /* In batches, so that the lock never keeps a UI thread waiting. */
      now = g_get_monotonic_time ();
      for (guint i = 0; i < 256 && timers.length > 0 && timers.heap[1].deadline <= now; i++)
        {
          aw_wait_claim (timers.heap[1].timer->wait, AW_OUTCOME_TIMED_OUT, &woken);
          remove_at (1);
        }
      pthread_mutex_unlock (&timers.lock);

      aw_queue_post_all (&woken);
    }
  return NULL;
}

gboolean
aw_timer_start (AwTimer *self, AwWait *wait, gint64 delay_us)
{
  gint64 deadline = g_get_monotonic_time () + delay_us;
  gboolean started;

  *self = (AwTimer){ .wait = wait };

  pthread_mutex_lock (&timers.lock);
  if (!timers.has_thread)
    timers.has_thread = aw_thread_spawn ("aw-timer", timer_thread, NULL, NULL);

  started = timers.has_thread;
  if (started)
    {
      if (timers.length == timers.capacity)
        resize (2 * timers.capacity);
      settle (++timers.length, (Entry){ deadline, timers.serial++, self });

      if (round_to_tick (deadline) < timers.wake_time)
        {
          timers.wake_time = 0;
          pthread_cond_signal (&timers.changed);
        }
    }
  pthread_mutex_unlock (&timers.lock);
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
aw_timer_stop (AwTimer *self)
{
  if (aw_load_acquire (&self->position) == 0)
    return;

  pthread_mutex_lock (&timers.lock);
  if (aw_load_relaxed (&self->position) != 0)
    remove_at (aw_load_relaxed (&self->position));
  pthread_mutex_unlock (&timers.lock);
}
