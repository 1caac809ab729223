/* What happens when the system, or the program, pulls the ground away. */

#include "helpers.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <sys/eventfd.h>
#include <unistd.h>

#define CHAIN_LENGTH 100000

static atomic_bool out_of_threads;
static atomic_uint refused_threads;
static atomic_uint warnings;

/* Stands before the C library's, and before a sanitizer's if there is one. */
int
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): those are reserved */
pthread_create (pthread_t *thread, const pthread_attr_t *attr, GThreadFunc func, void *data)
{
  __typeof__ (pthread_create) *create = dlsym (RTLD_DEFAULT, "__interceptor_pthread_create");

  if (out_of_threads)
    {
      refused_threads++;
      return EAGAIN;
    }
  if (create == NULL)
    create = dlsym (RTLD_NEXT, "pthread_create");
  return create (thread, attr, func, data);
}

static void
count_warning (const char *domain, GLogLevelFlags level, const char *message, gpointer pattern)
{
  g_assert_true (g_pattern_match_simple (pattern, message));
  warnings++;
}

static guint
allow_warnings (const char *pattern)
{
  warnings = 0;
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL);
  return g_log_set_handler ("Await", G_LOG_LEVEL_WARNING, count_warning, (gpointer) pattern);
}

static void
forbid_warnings (guint handler)
{
  g_log_remove_handler ("Await", handler);
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
}

static void
test_no_thread_for_timers (void)
{
  g_autoptr (AwTask) failed = NULL;
  g_autoptr (AwTask) later = NULL;

  if (passed_in_new_process ())
    return;

  out_of_threads = TRUE;
  failed = aw_task_delay (1, NULL);
  g_assert_error (aw_task_get_error (failed), G_IO_ERROR, G_IO_ERROR_FAILED);
  g_assert_nonnull (strstr (aw_task_get_error (failed)->message, "timer thread"));

  out_of_threads = FALSE;
  later = aw_task_delay (1, NULL);
  g_assert_true (aw_task_block (later, AW_FOREVER, NULL));
}

static AwTask *
start_fd_wait (int fd)
{
  return aw_start (aw_fd_wait (fd, G_IO_IN, NULL, AW_ERROR));
}

static void
test_no_thread_for_the_service (void)
{
  g_autoptr (AwTask) delayed = NULL;
  g_autoptr (AwTask) later = NULL;
  int fd;

  if (passed_in_new_process ())
    return;

  fd = eventfd (1, 0);
  allow_warnings ("I/O waits until a later call can start the service thread*");
  out_of_threads = TRUE;
  delayed = start_fd_wait (fd);
  g_assert_cmpuint (warnings, ==, 1);

  out_of_threads = FALSE;
  later = start_fd_wait (fd);
  g_assert_true (aw_task_block (delayed, AW_FOREVER, NULL));
  g_assert_true (aw_task_block (later, AW_FOREVER, NULL));
  close (fd);
}

static void
test_no_thread_for_a_loop (void)
{
  AwLoop *loop = aw_loop_new ("stillborn");
  g_autoptr (AwTask) finished = NULL;
  atomic_int ran = 0;

  aw_context_post (aw_loop_get_context (loop), count_up, &ran, NULL, NULL);
  out_of_threads = TRUE;
  finished = aw_loop_run (loop, NULL, NULL);
  out_of_threads = FALSE;
  g_assert_error (aw_task_get_error (finished), G_THREAD_ERROR, G_THREAD_ERROR_AGAIN);

  aw_loop_join (loop);
  aw_loop_free (loop);
  g_assert_cmpuint (ran, ==, 1);
}

static void
test_no_thread_for_the_pool (void)
{
  if (g_test_subprocess ())
    {
      out_of_threads = TRUE;
      aw_task_unref (aw_task_run (g_free, NULL));
      return;
    }
  g_test_trap_subprocess (NULL, 0, 0);
  g_test_trap_assert_failed ();
  g_test_trap_assert_stderr ("*The pool cannot start its first thread*");
}

static void
open_gate (gpointer gate)
{
  sem_post (gate);
}

static void
block_on_run (AwFunc func, gpointer data)
{
  g_autoptr (AwTask) job = aw_task_run (func, data);

  g_assert_true (aw_task_block (job, AW_FOREVER, NULL));
}

/* Its only worker waits for a job that is still queued. It says so, once, and keeps trying. */
static void
test_no_thread_to_grow_with (void)
{
  g_autoptr (AwTask) timer = NULL;
  g_autoptr (AwTask) blocked = NULL;
  static sem_t gate;

  if (passed_in_new_process ())
    return;

  sem_init (&gate, FALSE, 0);
  allow_warnings ("The pool cannot grow*");
  timer = aw_task_delay (1, NULL);
  blocked = aw_task_run (wait_for_gate, &gate);

  out_of_threads = TRUE;
  aw_task_unref (aw_task_run (open_gate, &gate));
  while (refused_threads < 5)
    g_usleep (1000);
  g_assert_cmpint (aw_task_get_state (blocked), ==, AW_TASK_PENDING);

  out_of_threads = FALSE;
  g_assert_true (aw_task_block (blocked, AW_FOREVER, NULL));
  g_assert_cmpuint (warnings, ==, 1);
}

static void
test_one_worker_is_enough (void)
{
  g_autoptr (AwTask) first = NULL;
  static atomic_int ran;

  if (passed_in_new_process ())
    return;

  allow_warnings ("The pool cannot grow*");
  first = aw_task_run (count_up, &ran);
  out_of_threads = TRUE;
  for (int i = 1; i < 1000; i++)
    aw_task_unref (aw_task_run (count_up, &ran));
  block_on_run (g_free, NULL);
  g_assert_cmpuint (ran, ==, 1000);
}

static void
arrive_and_block (gpointer arrived)
{
  sem_post (arrived);
  for (;;)
    pause ();
}

static void
test_exit_with_every_thread_blocked (void)
{
  guint n_jobs = g_get_num_processors () + 4;
  static AwLoop *loop;
  static sem_t arrived;

  if (passed_in_new_process ())
    return;

  sem_init (&arrived, FALSE, 0);
  loop = aw_loop_new ("blocked");
  aw_task_unref (aw_loop_run (loop, NULL, NULL));
  aw_context_post (aw_loop_get_context (loop), arrive_and_block, &arrived, NULL, NULL);
  for (guint i = 0; i < n_jobs; i++)
    aw_task_unref (aw_task_run (arrive_and_block, &arrived));
  aw_task_unref (aw_task_delay (60 * 60 * 1000, NULL));

  for (guint i = 0; i < n_jobs + 1; i++)
    wait_for_gate (&arrived);
  aw_loop_free (loop);
}

static void
test_main_context_dropped_with_work_queued (void)
{
  GMainContext *main_context = g_main_context_new ();
  AwContext *context = aw_context_ref_for_main_context (main_context);
  atomic_int calls = 0;

  for (int i = 0; i < 3; i++)
    aw_context_post (context, count_up, &calls, count_up, NULL);
  aw_context_close (context);
  aw_context_unref (context);

  while (g_main_context_iteration (main_context, FALSE))
    continue;
  g_main_context_unref (main_context);
  g_assert_cmpuint (calls, ==, 6);
}

/* The busy source starves the idle, which is thus still attached when the work is done. */
static void
test_main_context_dropped_while_busy (void)
{
  GMainContext *main_context = g_main_context_new ();
  AwContext *context = aw_context_ref_for_main_context (main_context);
  GSource *busy = g_idle_source_new ();
  atomic_int calls = 0;
  atomic_int destroyed = 0;

  g_source_set_priority (busy, G_PRIORITY_DEFAULT);
  g_source_set_callback (busy, stay_ready_cb, &destroyed, count_up);
  g_source_attach (busy, main_context);
  g_source_unref (busy);

  aw_context_post (context, count_up, &calls, NULL, NULL);
  aw_context_unref (context);
  while (calls == 0)
    g_main_context_iteration (main_context, TRUE);
  g_main_context_unref (main_context);
  g_assert_cmpuint (destroyed, ==, 1);
}

static void
note_destroyed (gpointer queue)
{
  g_queue_push_tail (queue, "destroyed");
}

static void
test_own_context_dropped_with_work_queued (void)
{
  GQueue queue = G_QUEUE_INIT;
  AwContext *context = aw_context_new ("mine", post_to_queue, &queue, note_destroyed);
  atomic_int calls = 0;

  aw_context_post (context, count_up, &calls, NULL, NULL);
  aw_context_unref (context);
  g_assert_cmpuint (queue.length, ==, 1);

  aw_context_dispatch (context, g_queue_pop_head (&queue));
  g_assert_cmpuint (calls, ==, 1);
  g_assert_cmpstr (g_queue_pop_head (&queue), ==, "destroyed");
}

/* A post is traced after it has found its context open, and before it is queued. */
static void
close_during_post (const AwEvent *event, gpointer context)
{
  if (event->kind == AW_EVENT_POST)
    aw_context_close (context);
}

static void
test_close_overtakes_a_post (void)
{
  g_autoptr (GMainContext) main_context = g_main_context_new ();
  g_autoptr (AwContext) glib = aw_context_ref_for_main_context (main_context);
  g_autoptr (AwLoop) loop = aw_loop_new ("loop");
  AwContext *contexts[] = { glib, aw_loop_get_context (loop) };

  for (gsize i = 0; i < G_N_ELEMENTS (contexts); i++)
    {
      g_autoptr (AwTracer) tracer = aw_tracer_new (close_during_post, contexts[i], NULL);
      g_autoptr (GError) error = NULL;

      aw_tracer_push (tracer);
      g_assert_false (aw_context_post (contexts[i], g_free, NULL, NULL, &error));
      aw_tracer_pop ();
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CLOSED);
    }
}

static void
never_called (AwTask *task, gpointer data)
{
  g_assert_not_reached ();
}

/* Each dropped continuation drops the promise that the next one waits for. */
static void
test_long_chain_on_a_closed_context (void)
{
  g_autoptr (AwContext) context = aw_context_new ("mine", post_to_queue, NULL, NULL);
  g_autoptr (AwPromise) first = aw_promise_new (void);
  g_autoptr (AwTask) last = aw_task_ref (aw_promise_get_task (first));
  guint handler = allow_warnings ("*dropped*");

  aw_context_push (context);
  for (int i = 0; i < CHAIN_LENGTH; i++)
    {
      AwPromise *next = aw_promise_new (void);

      aw_task_then (last, never_called, next, (GDestroyNotify) aw_promise_unref);
      aw_task_unref (last);
      last = aw_task_ref (aw_promise_get_task (next));
    }
  aw_context_pop (context);

  aw_context_close (context);
  aw_promise_return_void (first);
  forbid_warnings (handler);
  g_assert_cmpuint (warnings, >=, CHAIN_LENGTH);
  g_assert_error (aw_task_get_error (last), G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE);
}

static void
test_long_chain_of_results_is_freed (void)
{
  atomic_int freed = 0;
  AwPromise *last = aw_promise_new_full (atomic_int *, count_up);

  aw_promise_return (last, atomic_int *, &freed);
  for (int i = 0; i < 10 * CHAIN_LENGTH; i++)
    {
      AwPromise *next = aw_promise_new_full (AwPromise *, aw_promise_unref);

      aw_promise_return (next, AwPromise *, last);
      last = next;
    }
  aw_promise_unref (last);
  g_assert_cmpuint (freed, ==, 1);
}

async static void
fail_then_yield (GError **error)
{
  g_propagate_error (error, oops ("earlier"));
  await (aw_yield ());
}

static void
test_stranded_with_an_error_set (void)
{
  g_autoptr (AwContext) context = aw_context_new ("mine", post_to_queue, NULL, NULL);
  guint handler = allow_warnings ("*fail_then_yield cannot resume*");
  g_autoptr (AwTask) task = NULL;

  aw_context_close (context);
  aw_context_push (context);
  task = aw_start (fail_then_yield (AW_ERROR));
  aw_context_pop (context);
  forbid_warnings (handler);
  g_assert_cmpuint (warnings, ==, 1);
  assert_failed (task, G_IO_ERROR_CLOSED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/faults/no-thread/for-timers", test_no_thread_for_timers);
  g_test_add_func ("/faults/no-thread/for-the-service", test_no_thread_for_the_service);
  g_test_add_func ("/faults/no-thread/for-a-loop", test_no_thread_for_a_loop);
  g_test_add_func ("/faults/no-thread/for-the-pool", test_no_thread_for_the_pool);
  g_test_add_func ("/faults/no-thread/to-grow-with", test_no_thread_to_grow_with);
  g_test_add_func ("/faults/no-thread/one-worker-is-enough", test_one_worker_is_enough);
  g_test_add_func ("/faults/exit-with-every-thread-blocked", test_exit_with_every_thread_blocked);
  g_test_add_func ("/faults/dropped/main-context", test_main_context_dropped_with_work_queued);
  g_test_add_func ("/faults/dropped/busy-main-context", test_main_context_dropped_while_busy);
  g_test_add_func ("/faults/dropped/own-context", test_own_context_dropped_with_work_queued);
  g_test_add_func ("/faults/close-overtakes-a-post", test_close_overtakes_a_post);
  g_test_add_func ("/faults/long-chain/on-a-closed-context", test_long_chain_on_a_closed_context);
  g_test_add_func ("/faults/long-chain/of-results-is-freed", test_long_chain_of_results_is_freed);
  g_test_add_func ("/faults/stranded-with-an-error-set", test_stranded_with_an_error_set);
  return g_test_run ();
}
