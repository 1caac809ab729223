/* The thread pool. It keeps one running worker per core. While jobs wait, a watch looks at which
 * workers the kernel has put to sleep inside a job, and adds one for each. */

#include "aw-context-private.h"

#include "aw-spin-private.h"
#include "aw-timer-private.h"

#include <errno.h>
#include <pthread.h>
#include <unistd.h>

#define WATCH_US 2000

/* Looking at a worker takes some microseconds, so a large pool is looked at less often. */
#define WATCH_US_PER_WORKER 50

/* Workers that are busy for this long may be spinning on a queued job, so one more is added. */
#define STARVATION_US ((gint64) 500 * 1000)

#define RETIREMENT_SECONDS 10

/* Jobs of under half a microsecond are done sooner by one worker than by several, which would spend
 * longer passing the lock between them. They are tiny if so many take less than so long. */
#define PACE_JOBS 128
#define TINY_PACE_US ((gint64) 64)

/* Who will look at the inbox without being told to. */
typedef enum
{
  LOOKOUT_SPINNER = 1 << 0,
  /* All the workers that may be awake are, and the watch is set. */
  LOOKOUT_WATCH = 1 << 1,
} Lookout;

typedef struct
{
  GList link;
  pid_t id;
  atomic_bool in_job;
} Worker;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): posters keep off the workers' lines */
static struct
{
  /* New jobs, newest first. Posting takes no lock while there is a lookout. */
  _Alignas(AW_CACHE_LINE) AwContinuation *_Atomic inbox;
  _Alignas(AW_CACHE_LINE) atomic_uint lookouts;

  _Alignas(AW_CACHE_LINE) pthread_mutex_t lock;
  pthread_cond_t wake_up;
  AwQueue queue;
  GQueue workers;
  guint awake;
  guint asleep;
  guint wake_ups;
  /* How many more than one per core may be awake. */
  guint blocked;
  guint starved;
  AwSpin spin;

  gboolean jobs_are_tiny;
  gboolean jobs_come_in_batches;
  guint jobs_taken;
  gint64 pace_start;

  gboolean watching;
  gboolean progressed;
  gint64 progress_time;
  AwTimer watch_timer;
  AwWait watch_wait;
  AwCallback watch;
} pool = { .lock = PTHREAD_MUTEX_INITIALIZER, .wake_up = PTHREAD_COND_INITIALIZER };

static void recruit (void);
static gpointer worker_thread (gpointer data);

static gboolean
has_jobs (void)
{
  return pool.queue.head != NULL || atomic_load (&pool.inbox) != NULL;
}

/* Only called with the lock held. Whoever clears a lookout must look at the inbox afterwards. */
static void
set_lookout (Lookout lookout, gboolean present)
{
  guint old = aw_load_relaxed (&pool.lookouts);
  guint new = present ? old | lookout : old & ~lookout;

  if (new != old)
    atomic_store (&pool.lookouts, new);
}

static guint
awake_limit (void)
{
  return (pool.jobs_are_tiny ? 1 : aw_get_core_count ()) + pool.blocked + pool.starved;
}

/* CPU time would not tell a blocked thread from one that waits for a core. */
static gboolean
is_blocked (const Worker *worker)
{
  g_autofree char *path = NULL;
  g_autofree char *stat = NULL;

  if (!aw_load_relaxed (&worker->in_job))
    return FALSE;

  path = g_strdup_printf ("/proc/self/task/%d/stat", worker->id);
  g_file_get_contents (path, &stat, NULL, NULL);
  return (stat == NULL || strstr (stat, ") R ") == NULL) && aw_load_relaxed (&worker->in_job);
}

static void
measure_workers (void)
{
  gint64 now = g_get_monotonic_time ();

  pool.blocked = 0;
  for (const GList *link = pool.workers.head; link != NULL; link = link->next)
    pool.blocked += is_blocked (link->data);

  if (now - pool.pace_start > 2 * TINY_PACE_US)
    pool.jobs_are_tiny = FALSE;

  if (pool.progressed)
    pool.progress_time = now;
  else if (now - pool.progress_time > STARVATION_US)
    pool.starved++;
  pool.progressed = FALSE;
}

static void
watch_cb (AwCallback *callback)
{
  pthread_mutex_lock (&pool.lock);
  pool.watching = FALSE;
  set_lookout (LOOKOUT_WATCH, FALSE);
  if (has_jobs ())
    {
      measure_workers ();
      recruit ();
    }
  else
    pool.starved = 0;
  pthread_mutex_unlock (&pool.lock);
}

/* The workers carry on, but if they all wait for queued jobs that would look like a hang. */
static void
warn_of_no_threads (void)
{
  static gboolean warned;

  if (!warned)
    g_warning ("The pool cannot grow, so jobs may have to wait: no thread can be made");
  warned = TRUE;
}

static void
start_watch (void)
{
  gint64 delay = WATCH_US + (gint64) pool.workers.length * WATCH_US_PER_WORKER;

  aw_callback_init (&pool.watch, watch_cb);
  aw_wait_init_armed (&pool.watch_wait, &pool.watch.continuation);
  pool.watching = aw_timer_start (&pool.watch_timer, &pool.watch_wait, delay);
  if (!pool.watching)
    warn_of_no_threads ();
}

static gboolean
add_worker (GError **error)
{
  if (pool.asleep > 0)
    {
      pool.asleep--;
      pool.wake_ups++;
      pthread_cond_signal (&pool.wake_up);
    }
  else if (!aw_thread_spawn ("aw-pool", worker_thread, NULL, error))
    return FALSE;

  pool.awake++;
  return TRUE;
}

/* Sees to it that waiting jobs will be taken. Each worker that takes one calls this again. */
static void
recruit (void)
{
  if (pool.awake < awake_limit ())
    {
      if (add_worker (NULL))
        return;
      warn_of_no_threads ();
    }
  if (!pool.watching)
    start_watch ();
  set_lookout (LOOKOUT_WATCH, pool.watching);
}

static void
take_pace (void)
{
  gint64 now = g_get_monotonic_time ();

  pool.jobs_are_tiny = now - pool.pace_start < TINY_PACE_US;
  pool.pace_start = now;
}

static AwContinuation *
take_job (void)
{
  AwContinuation *job;

  if (pool.queue.head == NULL)
    {
      pool.queue = aw_queue_from_stack (atomic_exchange (&pool.inbox, NULL));
      pool.jobs_come_in_batches = pool.queue.head != pool.queue.tail;
    }
  job = aw_queue_pop (&pool.queue);

  pool.progressed = TRUE;
  if (++pool.jobs_taken % PACE_JOBS == 0)
    take_pace ();
  if (has_jobs ())
    recruit ();
  return job;
}

/* Whoever got the last reply may well send another job. One worker waits awake for that. */
static void
spin_for_job (void)
{
  gboolean in_batches = pool.jobs_come_in_batches;

  if (aw_load_relaxed (&pool.lookouts) & LOOKOUT_SPINNER)
    return;

  set_lookout (LOOKOUT_SPINNER, TRUE);
  pthread_mutex_unlock (&pool.lock);
  if (in_batches)
    aw_spin_let_batch_gather (&pool.spin);
  aw_spin_until_posted (&pool.spin, &pool.inbox);
  pthread_mutex_lock (&pool.lock);
  set_lookout (LOOKOUT_SPINNER, FALSE);
}

/* Returns FALSE if this worker is one too many, and has not been needed for a while. */
static gboolean
sleep_until_needed (void)
{
  struct timespec retirement;

  clock_gettime (CLOCK_MONOTONIC, &retirement);
  retirement.tv_sec += RETIREMENT_SECONDS;

  pool.awake--;
  pool.asleep++;
  if (pool.awake == 0)
    pool.jobs_are_tiny = FALSE;
  while (pool.wake_ups == 0)
    if (pool.workers.length <= aw_get_core_count ())
      pthread_cond_wait (&pool.wake_up, &pool.lock);
    else if (pthread_cond_clockwait (&pool.wake_up, &pool.lock, CLOCK_MONOTONIC, &retirement) ==
                 ETIMEDOUT &&
             pool.wake_ups == 0)
      {
        pool.asleep--;
        return FALSE;
      }
  pool.wake_ups--;
  return TRUE;
}

static AwContinuation *
wait_for_job (void)
{
  if (pool.queue.head == NULL)
    spin_for_job ();

  while (!has_jobs () || pool.awake > awake_limit ())
    {
      set_lookout (LOOKOUT_WATCH, FALSE);
      if (has_jobs () && pool.awake <= awake_limit ())
        break;

      /* Those who stay awake may all be blocked by now. */
      if (has_jobs () && !pool.watching)
        start_watch ();
      if (!sleep_until_needed ())
        return NULL;
    }
  return take_job ();
}

static gpointer
worker_thread (gpointer data)
{
  Worker self = { .link.data = &self, .id = gettid () };
  AwThread *thread = aw_thread_get ();

  thread->name = "pool";
  aw_dispatch_begin (thread, &aw_context_pool);

  pthread_mutex_lock (&pool.lock);
  g_queue_push_tail_link (&pool.workers, &self.link);
  for (AwContinuation *job = wait_for_job (); job != NULL; job = wait_for_job ())
    {
      pthread_mutex_unlock (&pool.lock);
      aw_store_relaxed (&self.in_job, TRUE);
      aw_continuation_invoke (job, thread);
      aw_store_relaxed (&self.in_job, FALSE);
      pthread_mutex_lock (&pool.lock);
    }
  g_queue_unlink (&pool.workers, &self.link);
  pthread_mutex_unlock (&pool.lock);
  return NULL;
}

/* With no worker at all, a job would hang and has no error to report through. */
G_GNUC_NO_INLINE static void
announce_job (void)
{
  GError *error = NULL;

  pthread_mutex_lock (&pool.lock);
  if (pool.awake > 0)
    recruit ();
  else if (!add_worker (&error))
    g_error ("The pool cannot start its first thread: %s", error->message);
  pthread_mutex_unlock (&pool.lock);
}

static gboolean
pool_post (AwContext *context, AwContinuation *job, AwThread *thread)
{
  AwContinuation *inbox;

  aw_prefetch_to_write (&pool.inbox);
  inbox = aw_load_relaxed (&pool.inbox);

  do
    job->next = inbox;
  while (!atomic_compare_exchange_weak (&pool.inbox, &inbox, job));

  thread->reply_due = TRUE;
  if (inbox == NULL && atomic_load (&pool.lookouts) == 0)
    announce_job ();
  return TRUE;
}

static const AwContextClass pool_class = { .post = pool_post };

AwContext aw_context_pool = { .klass = &pool_class, .name = "pool", .immortal = TRUE };
