/* Ways in which other async systems have lost a wake-up, a thread or their stack. */
#include "helpers.h"

#include <pthread.h>

#define MILLION 1000000
#define CHAIN_LENGTH 100000

/* ---- Fairness ---- */

async static void
yield_until (const gboolean *stop)
{
  while (!*stop)
    await (aw_yield ());
}

static gboolean
return_promise_cb (gpointer promise)
{
  aw_promise_return_void (promise);
  return G_SOURCE_REMOVE;
}

async static void
wait_for_source (int priority)
{
  g_autoptr (AwPromise) promise = aw_promise_new (void);

  g_timeout_add_full (priority, 1, return_promise_cb, promise, NULL);
  await (aw_join (aw_promise_get_task (promise), void, NULL));
}

async static void
endless_yield (void)
{
  gboolean stop = FALSE;
  g_autoptr (AwTask) spinner = aw_start (yield_until (aw_borrow (&stop)));

  await (wait_for_source (G_PRIORITY_DEFAULT));
  await (wait_for_source (G_PRIORITY_HIGH_IDLE + 20));
  await (aw_delay (1, NULL, NULL));
  await (aw_run (g_free (NULL)));
  g_assert_cmpint (aw_task_get_state (spinner), ==, AW_TASK_PENDING);
  stop = TRUE;
  await (aw_join (spinner, void, NULL));
}

/* ---- Threads ---- */

async static guint
thread_after (AwTask *task)
{
  await (aw_join (task, void, NULL));
  return aw_thread_get_number ();
}

static gpointer
return_promise (gpointer promise)
{
  aw_promise_return_void (promise);
  return NULL;
}

/* No thread owns the main context then, so g_main_context_invoke() would run it on the worker. */
static void
test_completed_while_no_loop_runs (void)
{
  for (int i = 0; i < 3; i++)
    {
      g_autoptr (AwPromise) promise = aw_promise_new (void);
      g_autoptr (AwTask) awaiter = aw_start (thread_after (aw_promise_get_task (promise)));

      on_other_thread (return_promise, promise);
      g_assert_cmpint (aw_task_get_state (awaiter), ==, AW_TASK_PENDING);
      run_until_complete (awaiter);
      g_assert_cmpuint (aw_task_get (awaiter, guint, NULL), ==, 1);
    }
}

#define N_LANES 4000

typedef struct
{
  AwPromise *_Atomic offered[N_LANES];
  atomic_bool done;
  guint resumed;
} Track;

/* It never sleeps, so that on a second core it settles a promise just as that is offered. */
static gpointer
settle_offers (gpointer data)
{
  Track *track = data;
  guint counts[N_LANES] = { 0 };

  while (!track->done)
    {
      gboolean found = FALSE;

      for (int lane = 0; lane < N_LANES; lane++)
        while (track->offered[lane] != NULL)
          {
            g_autoptr (AwPromise) promise = atomic_exchange (&track->offered[lane], NULL);

            found = aw_promise_return (promise, guint, counts[lane]++ * N_LANES + lane);
          }
      if (!found)
        g_thread_yield ();
    }
  return NULL;
}

async static void
run_lane (Track *track, guint lane)
{
  for (guint expected = lane; expected < MILLION; expected += N_LANES)
    {
      AwPromise *promise = aw_promise_new (guint);
      g_autoptr (AwTask) task = aw_task_ref (aw_promise_get_task (promise));

      track->offered[lane] = promise;
      g_assert_cmpuint (await (aw_join (task, guint, NULL)), ==, expected);
      g_assert_cmpuint (aw_thread_get_number (), ==, 1);
      track->resumed++;
    }
}

async static void
settled_while_suspending (void)
{
  g_autofree Track *track = g_new0 (Track, 1);
  g_autoptr (AwGroup) lanes = aw_group_new (AW_UNLIMITED, NULL);
  GThread *settler = g_thread_new ("settler", settle_offers, track);

  for (guint lane = 0; lane < N_LANES; lane++)
    aw_group_add (lanes, aw_start (run_lane (aw_borrow (track), lane)));
  await (aw_group_join (lanes, NULL));
  track->done = TRUE;
  g_thread_join (settler);
  g_assert_cmpuint (track->resumed, ==, MILLION);
}

/* The window between the two steps of an await, held open. */
static void
test_settled_between_check_and_subscription (void)
{
  g_autoptr (AwPromise) promise = aw_promise_new (void);
  AwAwaiter awaiter = aw_task_get_awaiter (aw_promise_get_task (promise));
  g_autoptr (AwPromise) resumed = aw_promise_new (void);

  g_assert_false (aw_awaiter_is_completed (awaiter));
  on_other_thread (return_promise, promise);
  aw_awaiter_on_completed (awaiter,
                           aw_continuation_new ((AwFunc) (GCallback) return_promise, resumed));
  g_assert_cmpint (aw_task_get_state (aw_promise_get_task (resumed)), ==, AW_TASK_PENDING);
  run_until_complete (aw_promise_get_task (resumed));
  aw_awaiter_get_result (awaiter, NULL, NULL);
}

static void
note_thread (gpointer promise)
{
  aw_promise_return (promise, guint, aw_thread_get_number ());
}

static AwPromise *
pass_through_gate (sem_t *gate, AwPromise *argument, AwPromise *result)
{
  wait_for_gate (gate);
  return result;
}

async static void
worker_holds_last_reference (void)
{
  g_autoptr (AwPromise) argument = aw_promise_new (guint);
  g_autoptr (AwPromise) result = aw_promise_new (guint);
  static sem_t gate;

  sem_init (&gate, FALSE, 0);
  aw_task_unref (aw_start (
      aw_run (pass_through_gate (&gate, aw_own (argument, note_thread), aw_borrow (result))),
      note_thread));
  sem_post (&gate);
  g_assert_cmpuint (await (aw_join (aw_promise_get_task (argument), guint, NULL)), ==, 1);
  g_assert_cmpuint (await (aw_join (aw_promise_get_task (result), guint, NULL)), ==, 1);
}

async static void
count_on_the_pool (atomic_int *count, _Atomic (guint64) *seen)
{
  int before = atomic_fetch_add (count, await (aw_run (abs (-1))));

  await_anywhere (aw_yield ());
  atomic_fetch_or (seen, (guint64) 1 << before);
}

async static void
standard_atomics (void)
{
  g_autoptr (AwGroup) group = aw_group_new (AW_UNLIMITED, NULL);
  _Atomic guint64 seen = 0;
  atomic_int count = 0;
  int expected = 64;

  for (int i = 0; i < 64; i++)
    aw_group_add (group, aw_start (count_on_the_pool (aw_borrow (&count), aw_borrow (&seen))));
  await (aw_group_join (group, NULL));
  g_assert_true (atomic_compare_exchange_strong (&count, &expected, 0));
  g_assert_cmphex (atomic_load (&seen), ==, G_MAXUINT64);
  atomic_store (&count, await (aw_run (abs (-2))));
  g_assert_cmpint (atomic_exchange (&count, 0), ==, 2);
}

async static guint
leave_at_second_wait (void)
{
  await (aw_yield ());
  await_anywhere (aw_yield ());
  return aw_thread_get_number ();
}

async static void
caller_returns_after_second_wait (void)
{
  g_assert_cmpuint (await (leave_at_second_wait ()), >, 1);
  g_assert_cmpuint (aw_thread_get_number (), ==, 1);
}

typedef struct
{
  int numbers[200];
} Large;

async static Large
make_large (int last)
{
  await_anywhere (aw_yield ());
  return (Large){ .numbers[199] = last };
}

async static void
large_results (void)
{
  g_autoptr (AwTask) task = aw_start (make_large (2));

  g_assert_cmpint (await (make_large (1)).numbers[199], ==, 1);
  g_assert_cmpint (await (aw_awaiter (aw_task_get_awaiter (task), Large, NULL)).numbers[199], ==,
                   2);
}

/* ---- Nested loops ---- */

static void
iterate_until (AwTask *task)
{
  while (aw_task_get_state (task) == AW_TASK_PENDING)
    g_main_context_iteration (NULL, TRUE);
}

/* Each runs a loop until the next has ended, and that needs several turns of the loop. */
async static void
nest (GString *story, int level)
{
  g_autoptr (AwTask) inner = NULL;

  await (aw_yield ());
  await (aw_delay (1, NULL, NULL));
  await (aw_run (g_free (NULL)));
  g_string_append_printf (story, "(%d", level);
  if (level < 3)
    {
      inner = aw_start (nest (story, level + 1));
      iterate_until (inner);
    }
  await (aw_yield ());
  g_string_append_printf (story, "%d)", level);
}

async static void
nested_loops (void)
{
  g_autoptr (GString) story = g_string_new (NULL);

  await (nest (story, 1));
  g_assert_cmpstr (story->str, ==, "(1(2(33)2)1)");
}

/* ---- The stack. This file is compiled at -O0, and these run on a small one. ---- */

async static int
at_once (int value)
{
  return value;
}

async static void
million_completed_awaits (void)
{
  g_autoptr (AwTask) one = aw_start (at_once (1));
  int sum = 0;

  for (int i = 0; i < MILLION; i++)
    sum += await (at_once (1)) + await (aw_join (one, int, NULL));
  g_assert_cmpint (sum, ==, 2 * MILLION);
}

static gboolean
never_completed (gpointer data)
{
  return FALSE;
}

static void
resume_at_once (gpointer count, AwContinuation *continuation)
{
  ++*(int *) count;
  aw_continuation_run (continuation);
}

async static void
million_inline_resumptions (void)
{
  static const AwAwaiterFuncs funcs = { never_completed, resume_at_once, NULL };
  int count = 0;
  AwAwaiter awaiter = { &funcs, &count };

  for (int i = 0; i < MILLION; i++)
    await (aw_awaiter (awaiter, void, NULL));
  g_assert_cmpint (count, ==, MILLION);
}

async static gboolean
emit_for_ever (AwEmitter *emitter, gpointer data, GError **error)
{
  while (await (aw_emit (emitter, NULL)))
    continue;
  return TRUE;
}

/* The iterator runs a continuation of its own within each of the awaiter's. */
async static void
inline_resumptions_of_two_tasks (void)
{
  static const AwAwaiterFuncs funcs = { never_completed, resume_at_once, NULL };
  g_autoptr (AwIterator) iterator = aw_iterator_new (emit_for_ever, NULL, NULL, NULL);
  int count = 0;
  AwAwaiter awaiter = { &funcs, &count };
  gpointer item;

  while (count < CHAIN_LENGTH && await (aw_iterator_next (iterator, &item, NULL, NULL)))
    await (aw_awaiter (awaiter, void, NULL));
  g_assert_cmpint (count, ==, CHAIN_LENGTH);
}

async static int
add_one (AwTask *previous, GError **error)
{
  return await (aw_join (previous, int, error)) + 1;
}

/* Each task owns the one before it. */
static AwTask *
start_chain (AwPromise *first)
{
  AwTask *last = aw_task_ref (aw_promise_get_task (first));

  for (int i = 0; i < CHAIN_LENGTH; i++)
    last = aw_start (add_one (aw_own (last, aw_task_unref), AW_ERROR));
  return last;
}

async static void
long_chain_completes (void)
{
  g_autoptr (AwPromise) first = aw_promise_new (int);
  g_autoptr (AwTask) last = start_chain (first);

  aw_promise_return (first, int, 0);
  g_assert_cmpint (await (aw_join (last, int, NULL)), ==, CHAIN_LENGTH);
}

async static void
long_chain_breaks (void)
{
  AwPromise *first = aw_promise_new (int);
  g_autoptr (AwTask) last = start_chain (first);
  g_autoptr (GError) error = NULL;

  aw_promise_unref (first);
  await (aw_join (last, int, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE);
}

async static int
descend (int depth)
{
  await (aw_yield ());
  return depth == 0 ? 0 : await (descend (depth - 1)) + 1;
}

async static void
deep_calls_return (void)
{
  g_assert_cmpint (await (descend (CHAIN_LENGTH)), ==, CHAIN_LENGTH);
}

typedef struct
{
  const char *path;
  AsyncTest body;
} Test;

static gpointer
run_test_thread (gpointer data)
{
  const Test *test = data;

  aw_block_on (test->body ());
  return NULL;
}

static void
run_on_small_stack (gconstpointer test)
{
  pthread_attr_t attributes;
  pthread_t thread;

  pthread_attr_init (&attributes);
  pthread_attr_setstacksize (&attributes, 256 * 1024);
  g_assert_cmpint (pthread_create (&thread, &attributes, run_test_thread, (gpointer) test), ==, 0);
  pthread_join (thread, NULL);
  pthread_attr_destroy (&attributes);
}

/* ---- Awaiters ---- */

static void
resume_on (gpointer context, AwContinuation *continuation)
{
  aw_context_post_continuation (context, continuation);
}

static void
fail_without_result (gpointer data, gpointer result, GError **error)
{
  g_propagate_error (error, oops ("no result"));
}

async static void
awaiter_chooses_the_context (void)
{
  static const AwAwaiterFuncs funcs = { never_completed, resume_on, fail_without_result };
  AwAwaiter awaiter = { &funcs, aw_context_get_pool () };
  g_autoptr (GError) error = NULL;
  Large result = await (aw_awaiter (awaiter, Large, &error));

  g_assert_cmpuint (aw_thread_get_number (), >, 1);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);
  g_assert_cmpmem (&result, sizeof result, &(Large){ 0 }, sizeof (Large));
}

async static void
awaiter_of_a_task_checks_the_type (void)
{
  g_autoptr (AwTask) task = aw_start (at_once (1));

  g_test_expect_message ("Await", G_LOG_LEVEL_CRITICAL, "*at_once is 'int', not 'double'");
  g_assert_cmpfloat (await (aw_awaiter (aw_task_get_awaiter (task), double, NULL)), ==, 0);
  g_test_assert_expected_messages ();
}

int
main (int argc, char **argv)
{
  static const Test stack_tests[] = {
    { "/await/stack/million-completed-awaits", million_completed_awaits },
    { "/await/stack/million-inline-resumptions", million_inline_resumptions },
    { "/await/stack/inline-resumptions-of-two-tasks", inline_resumptions_of_two_tasks },
    { "/await/stack/long-chain-completes", long_chain_completes },
    { "/await/stack/long-chain-breaks", long_chain_breaks },
    { "/await/stack/deep-calls-return", deep_calls_return },
  };

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/await/completed-while-no-loop-runs", test_completed_while_no_loop_runs);
  g_test_add_func ("/await/settled-between-check-and-subscription",
                   test_settled_between_check_and_subscription);
  add_async_test ("/await/endless-yield-starves-nothing", endless_yield);
  add_async_test ("/await/settled-while-suspending", settled_while_suspending);
  add_async_test ("/await/worker-holds-last-reference", worker_holds_last_reference);
  add_async_test ("/await/standard-atomics", standard_atomics);
  add_async_test ("/await/nested-loops", nested_loops);
  add_async_test ("/await/caller-returns-after-second-wait", caller_returns_after_second_wait);
  add_async_test ("/await/large-results", large_results);
  for (gsize i = 0; i < G_N_ELEMENTS (stack_tests); i++)
    g_test_add_data_func (stack_tests[i].path, &stack_tests[i], run_on_small_stack);
  add_async_test ("/await/awaiter-chooses-the-context", awaiter_chooses_the_context);
  add_async_test ("/await/awaiter-of-a-task-checks-the-type", awaiter_of_a_task_checks_the_type);
  return g_test_run ();
}
