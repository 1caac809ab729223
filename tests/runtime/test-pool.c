#include "helpers.h"

#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

#define N_BLOCKED 4

static atomic_bool is_impatient;

/* Stands before the C library's, so that a test need not wait for idle workers to retire. */
int
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): those are reserved */
pthread_cond_clockwait (pthread_cond_t *cond,
                        pthread_mutex_t *mutex,
                        clockid_t clock,
                        const struct timespec *until)
{
  __typeof__ (pthread_cond_clockwait) *real = dlsym (RTLD_NEXT, __func__);
  gboolean is_distant = until->tv_sec > g_get_monotonic_time () / G_USEC_PER_SEC + 2;

  return real (cond, mutex, clock, is_impatient && is_distant ? &(struct timespec){ 0 } : until);
}

static void
run_jobs (guint count, AwFunc func, gpointer data)
{
  g_autoptr (GPtrArray) jobs = g_ptr_array_new_with_free_func ((GDestroyNotify) aw_task_unref);
  g_autoptr (AwTask) all = NULL;

  for (guint i = 0; i < count; i++)
    g_ptr_array_add (jobs, aw_task_run (func, data));
  all = aw_task_when_all ((AwTask **) jobs->pdata, jobs->len);

  /* No loop runs, so this also shows that the library's own steps need no context. */
  g_assert_true (aw_task_block (all, AW_FOREVER, NULL));
}

static void
count_on_pool (gpointer counter)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();

  g_assert_true (context == aw_context_get_pool ());
  g_assert_cmpuint (aw_thread_get_number (), >, 1);
  atomic_fetch_add ((atomic_int *) counter, 1);
}

static void
test_runs_each_job_once (void)
{
  atomic_int counter = 0;

  run_jobs (100000, count_on_pool, &counter);
  for (int i = 0; i < 1000; i++)
    run_jobs (1, count_on_pool, &counter);
  g_assert_cmpint (counter, ==, 101000);
}

static void
meet (gpointer barrier)
{
  pthread_barrier_wait (barrier);
}

static void
test_grows_when_workers_block (void)
{
  guint count = g_get_num_processors () + 30;
  pthread_barrier_t barrier;

  pthread_barrier_init (&barrier, NULL, count);
  run_jobs (count, meet, &barrier);
  pthread_barrier_destroy (&barrier);
}

static guint
count_threads (void)
{
  g_autoptr (GDir) threads = g_dir_open ("/proc/self/task", 0, NULL);
  guint count = 0;

  while (g_dir_read_name (threads) != NULL)
    count++;
  return count;
}

static void
test_shrinks_and_grows_again (void)
{
  /* One worker for each core may stay, and the thread for timers. */
  guint limit = count_threads () + g_get_num_processors () + 1;

  if (passed_in_new_process ())
    return;

  is_impatient = TRUE;
  for (int round = 0; round < 2; round++)
    {
      test_grows_when_workers_block ();
      while (count_threads () > limit)
        g_usleep (1000);
    }
}

/* There a thread that waits awake must give way to the one that it waits for. */
static void
test_on_one_core (void)
{
  cpu_set_t core;

  if (passed_in_new_process ())
    return;

  CPU_ZERO (&core);
  CPU_SET (sched_getcpu (), &core);
  g_assert_no_errno (sched_setaffinity (0, sizeof core, &core));
  test_runs_each_job_once ();
}

static void
wait_for_inner_job (gpointer depth)
{
  if (depth != NULL)
    run_jobs (1, wait_for_inner_job, GINT_TO_POINTER (GPOINTER_TO_INT (depth) - 1));
}

static void
test_workers_block_on_queued_jobs (void)
{
  run_jobs (4, wait_for_inner_job, GINT_TO_POINTER (12));
}

static void
spin_until_all_run (gpointer missing)
{
  atomic_fetch_sub ((atomic_uint *) missing, 1);
  while (atomic_load ((atomic_uint *) missing) > 0)
    g_thread_yield ();
}

static void
test_grows_when_workers_spin (void)
{
  atomic_uint missing = g_get_num_processors () + 1;

  run_jobs (missing, spin_until_all_run, &missing);
}

static void
block_for_good (gpointer barrier)
{
  pthread_barrier_wait (barrier);
  for (;;)
    pause ();
}

static void
test_exit_does_not_wait (void)
{
  static pthread_barrier_t barrier;

  if (g_test_subprocess ())
    {
      pthread_barrier_init (&barrier, NULL, 2);
      aw_task_unref (aw_task_run (block_for_good, &barrier));
      pthread_barrier_wait (&barrier);
      return;
    }
  g_test_trap_subprocess (NULL, 0, 0);
  g_test_trap_assert_passed ();
}

static void
compute_briefly (gpointer data)
{
  for (gint64 end = g_get_monotonic_time () + 200; g_get_monotonic_time () < end;)
    continue;
}

/* The limit leaves room for workers that the kernel holds up for a moment. */
static void
test_grows_no_further_than_needed (void)
{
  guint limit = count_threads () + N_BLOCKED + 3 * g_get_num_processors () + 8;
  static sem_t gate;

  if (passed_in_new_process ())
    return;

  sem_init (&gate, FALSE, 0);
  for (int i = 0; i < N_BLOCKED; i++)
    aw_task_unref (aw_task_run (wait_for_gate, &gate));
  run_jobs (500, compute_briefly, NULL);
  g_assert_cmpuint (count_threads (), <=, limit);

  for (int i = 0; i < 100; i++)
    {
      g_autoptr (AwTask) pause = aw_task_delay (1, NULL);

      aw_task_block (pause, AW_FOREVER, NULL);
      run_jobs (2, compute_briefly, NULL);
    }
  g_assert_cmpuint (count_threads (), <=, limit);
}

typedef struct
{
  atomic_bool is_over;
  sem_t has_begun;
} Spinner;

static void
spin_until_over (gpointer data)
{
  Spinner *self = data;

  sem_post (&self->has_begun);
  while (!self->is_over)
    g_thread_yield ();
}

/* The watch is set for a job that waits, finds none by the time it looks, and must then stop saying
 * that it will look again. No worker goes to sleep meanwhile, which would say so for it. */
static void
test_job_after_an_idle_watch (void)
{
  static Spinner brief, lasting;
  static pthread_barrier_t taken;
  g_autoptr (AwTask) after_the_watch = NULL;

  if (passed_in_new_process ())
    return;

  sem_init (&brief.has_begun, FALSE, 0);
  sem_init (&lasting.has_begun, FALSE, 0);
  for (guint i = 0; i < g_get_num_processors (); i++)
    {
      Spinner *spinner = i == 0 ? &brief : &lasting;

      aw_task_unref (aw_task_run (spin_until_over, spinner));
      wait_for_gate (&spinner->has_begun);
    }
  pthread_barrier_init (&taken, NULL, 2);
  aw_task_unref (aw_task_run (block_for_good, &taken));
  brief.is_over = TRUE;
  pthread_barrier_wait (&taken);

  /* Timers fire in order, and the watch is one. */
  after_the_watch = aw_task_delay (20, NULL);
  aw_task_block (after_the_watch, AW_FOREVER, NULL);
  run_jobs (1, g_free, NULL);
  lasting.is_over = TRUE;
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pool/runs-each-job-once", test_runs_each_job_once);
  g_test_add_func ("/pool/on-one-core", test_on_one_core);
  g_test_add_func ("/pool/grows-when-workers-spin", test_grows_when_workers_spin);
  g_test_add_func ("/pool/grows-when-workers-block", test_grows_when_workers_block);
  g_test_add_func ("/pool/shrinks-and-grows-again", test_shrinks_and_grows_again);
  g_test_add_func ("/pool/workers-block-on-queued-jobs", test_workers_block_on_queued_jobs);
  g_test_add_func ("/pool/exit-does-not-wait", test_exit_does_not_wait);
  g_test_add_func ("/pool/grows-no-further-than-needed", test_grows_no_further_than_needed);
  g_test_add_func ("/pool/job-after-an-idle-watch", test_job_after_an_idle_watch);
  return g_test_run ();
}
