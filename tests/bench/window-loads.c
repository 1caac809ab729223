/* Four floods, each written with await, with plain GLib sources and with GTask. */

#include "window-loads.h"

#define YIELDERS 10000
#define COMPLETIONS 1000000
#define TIMERS 100000
#define JOBS 64
#define JOB_US 5000

_Atomic gint64 steps_done;

static gpointer pending[COMPLETIONS];

static void
do_nothing (void)
{
}

/* ---- Endless yielders ---- */

async static void
yield_for_ever (void)
{
  for (;;)
    {
      await (aw_yield ());
      steps_done++;
    }
}

static gboolean
idle_again_cb (gpointer data)
{
  steps_done++;
  g_idle_add (idle_again_cb, NULL);
  return G_SOURCE_REMOVE;
}

static void
task_again_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, task_again_cb, NULL);

  steps_done += result != NULL;
  g_task_return_boolean (task, TRUE);
}

static void
start_yielders (void)
{
  for (int i = 0; i < YIELDERS; i++)
    aw_task_unref (aw_start (yield_for_ever ()));
}

static void
start_idle_yielders (void)
{
  for (int i = 0; i < YIELDERS; i++)
    g_idle_add (idle_again_cb, NULL);
}

static void
start_task_yielders (void)
{
  for (int i = 0; i < YIELDERS; i++)
    task_again_cb (NULL, NULL, NULL);
}

/* ---- Completions, all at once from another thread ---- */

async static void
await_completion (AwTask *task)
{
  await (aw_join (task, void, NULL));
  steps_done++;
}

static gboolean
step_cb (gpointer data)
{
  steps_done++;
  return G_SOURCE_REMOVE;
}

static void
task_step_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  steps_done++;
}

static void
prepare_promises (void)
{
  for (int i = 0; i < COMPLETIONS; i++)
    {
      pending[i] = aw_promise_new (void);
      aw_task_unref (aw_start (await_completion (aw_promise_get_task (pending[i]))));
    }
}

static void
prepare_tasks (void)
{
  for (int i = 0; i < COMPLETIONS; i++)
    pending[i] = g_task_new (NULL, NULL, task_step_cb, NULL);
}

static void
complete_promise (gpointer promise)
{
  aw_promise_return_void (promise);
  aw_promise_unref (promise);
}

static void
complete_with_idle (gpointer nothing)
{
  g_idle_add (step_cb, NULL);
}

static void
complete_task (gpointer task)
{
  g_task_return_boolean (task, TRUE);
  g_object_unref (task);
}

static gpointer
complete_all (gpointer complete)
{
  for (int i = 0; i < COMPLETIONS; i++)
    ((AwFunc) complete) (pending[i]);
  return NULL;
}

static void
start_promise_completions (void)
{
  g_thread_unref (g_thread_new ("completer", complete_all, complete_promise));
}

static void
start_idle_completions (void)
{
  g_thread_unref (g_thread_new ("completer", complete_all, complete_with_idle));
}

static void
start_task_completions (void)
{
  g_thread_unref (g_thread_new ("completer", complete_all, complete_task));
}

/* ---- Timers that repeat, every 100 to 1,099 ms ---- */

static guint
period_of (int timer)
{
  return 100 + timer % 1000;
}

async static void
tick_for_ever (guint ms)
{
  while (await (aw_delay (ms, NULL, NULL)))
    steps_done++;
}

static gboolean
tick_cb (gpointer data)
{
  steps_done++;
  return G_SOURCE_CONTINUE;
}

static gboolean
return_task_cb (gpointer task)
{
  g_task_return_boolean (task, TRUE);
  return G_SOURCE_REMOVE;
}

static void
task_tick_cb (GObject *source, GAsyncResult *result, gpointer ms)
{
  steps_done += result != NULL;
  g_timeout_add_full (G_PRIORITY_DEFAULT, GPOINTER_TO_UINT (ms), return_task_cb,
                      g_task_new (NULL, NULL, task_tick_cb, ms), g_object_unref);
}

static void
start_timers (void)
{
  for (int i = 0; i < TIMERS; i++)
    aw_task_unref (aw_start (tick_for_ever (period_of (i))));
}

static void
start_timeouts (void)
{
  for (int i = 0; i < TIMERS; i++)
    g_timeout_add (period_of (i), tick_cb, NULL);
}

static void
start_task_timers (void)
{
  for (int i = 0; i < TIMERS; i++)
    task_tick_cb (NULL, NULL, GUINT_TO_POINTER (period_of (i)));
}

/* ---- A pool that always has more computing to do than there are cores ---- */

static gint64
get_thread_cpu_us (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000;
}

static void
compute (void)
{
  static const guchar data[4096];

  for (gint64 end = get_thread_cpu_us () + JOB_US; get_thread_cpu_us () < end;)
    g_free (g_compute_checksum_for_data (G_CHECKSUM_SHA256, data, sizeof data));
}

async static void
compute_for_ever (void)
{
  for (;;)
    {
      await (aw_run (compute ()));
      steps_done++;
    }
}

static gboolean
push_job_cb (gpointer pool)
{
  steps_done++;
  g_thread_pool_push (pool, pool, NULL);
  return G_SOURCE_REMOVE;
}

static void
compute_then_idle (gpointer pool, gpointer data)
{
  compute ();
  g_idle_add (push_job_cb, pool);
}

static void
compute_in_task (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  compute ();
  g_task_return_boolean (task, TRUE);
}

static void
task_job_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, task_job_cb, NULL);

  steps_done += result != NULL;
  g_task_run_in_thread (task, compute_in_task);
}

static void
start_jobs (void)
{
  for (int i = 0; i < JOBS; i++)
    aw_task_unref (aw_start (compute_for_ever ()));
}

static void
start_idle_jobs (void)
{
  int cores = (int) g_get_num_processors ();
  GThreadPool *pool = g_thread_pool_new (compute_then_idle, NULL, cores, FALSE, NULL);

  for (int i = 0; i < JOBS; i++)
    g_thread_pool_push (pool, pool, NULL);
}

static void
start_task_jobs (void)
{
  for (int i = 0; i < JOBS; i++)
    task_job_cb (NULL, NULL, NULL);
}

/* Starting 100,000 timers is the caller's own loop, so that is done before the measurement. */
const Load loads[] = {
  { "idle", "-", NULL, do_nothing },
  { "yielders", "await", NULL, start_yielders },
  { "yielders", "sources", NULL, start_idle_yielders },
  { "yielders", "GTask", NULL, start_task_yielders },
  { "completions", "await", prepare_promises, start_promise_completions },
  { "completions", "sources", NULL, start_idle_completions },
  { "completions", "GTask", prepare_tasks, start_task_completions },
  { "timers", "await", start_timers, do_nothing },
  { "timers", "sources", start_timeouts, do_nothing },
  { "timers", "GTask", start_task_timers, do_nothing },
  { "pool", "await", NULL, start_jobs },
  { "pool", "sources", NULL, start_idle_jobs },
  { "pool", "GTask", NULL, start_task_jobs },
  { 0 },
};
