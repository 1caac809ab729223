#include "helpers.h"

#include <errno.h>

static AwLocal user = { g_free };
static AwLocal counter = { count_up };

async static void
check_and_replace (const char *expected)
{
  g_assert_cmpstr (aw_local_get (&user), ==, expected);
  aw_local_set (&user, g_strdup ("first"));
  aw_local_set (&user, g_strdup ("inner"));
  await (aw_yield ());
  g_assert_cmpstr (aw_local_get (&user), ==, "inner");
}

async static void
test_locals_flow_down_only (void)
{
  g_autoptr (AwTask) started = NULL;

  await (check_and_replace (NULL));
  g_assert_null (aw_local_get (&user));

  aw_local_set (&user, g_strdup ("outer"));
  await (check_and_replace ("outer"));
  await (aw_run (check_and_replace ("outer")));
  await (aw_run (aw_local_set (&user, g_strdup ("plain job"))));
  started = aw_start (aw_run (check_and_replace ("outer")));
  g_assert_cmpstr (aw_local_get (&user), ==, "outer");

  aw_local_set (&user, NULL);
  await (aw_join (started, void, NULL));
  g_assert_null (aw_local_get (&user));
}

async static AwTask *
start_with_local (atomic_int *n_frees, AwPromise *gate)
{
  aw_local_set (&counter, n_frees);
  aw_local_set (&user, g_strdup ("another key"));
  g_assert_true (aw_local_get (&counter) == n_frees);
  return aw_start (pass_gate (gate, NULL, AW_ERROR));
}

async static void
test_local_lives_while_it_is_seen (void)
{
  g_autoptr (AwPromise) gate = aw_promise_new (int);
  atomic_int n_frees = 0;
  g_autoptr (AwTask) task = await (start_with_local (&n_frees, gate));

  g_assert_null (aw_local_get (&counter));
  g_assert_cmpint (n_frees, ==, 0);
  aw_promise_return (gate, int, 1);
  await (aw_join (task, void, NULL));
  g_assert_cmpint (n_frees, ==, 1);
}

static void
set_counter (gpointer n_frees)
{
  aw_local_set (&counter, n_frees);
}

async static void
test_local_of_a_plain_job (void)
{
  atomic_int n_frees = 0;
  g_autoptr (AwTask) job = aw_task_run (set_counter, &n_frees);

  await (aw_join (job, void, NULL));
  g_assert_cmpint (n_frees, ==, 1);
  g_assert_null (await (aw_run (aw_local_get (&counter))));
}

static void
test_local_of_a_thread (void)
{
  aw_local_set (&user, g_strdup ("thread"));
  aw_block_on (check_and_replace ("thread"));
  g_assert_cmpstr (aw_local_get (&user), ==, "thread");
  aw_local_set (&user, NULL);
}

async static void
visit (AwContext *context)
{
  g_autoptr (AwContext) current = NULL;

  await (aw_switch_to (context));
  await (aw_delay (1, NULL, NULL));
  current = aw_context_ref_current ();
  g_assert_true (current == context);
  g_assert_cmpstr (aw_local_get (&user), ==, "traveller");
}

async static void
test_locals_follow_a_switch (void)
{
  g_autoptr (AwLoop) loop = aw_loop_new ("loop");
  g_autoptr (AwTask) running = aw_loop_run (loop, NULL, NULL);
  g_autoptr (AwContext) home = aw_context_ref_current ();
  GThread *thread = g_thread_self ();

  aw_local_set (&user, g_strdup ("traveller"));
  await (visit (aw_loop_get_context (loop)));
  await (visit (aw_context_get_pool ()));
  await (aw_run (visit (home)));
  g_assert_true (g_thread_self () == thread);

  aw_context_close (aw_loop_get_context (loop));
  await (aw_join (running, void, NULL));
  aw_loop_join (loop);
}

static void
expect_user_cb (AwTask *task, gpointer seen)
{
  g_assert_cmpstr (aw_local_get (&user), ==, "before");
  aw_promise_return_void (seen);
}

async static void
test_local_reaches_a_continuation (void)
{
  g_autoptr (AwTask) task = aw_task_yield ();
  g_autoptr (AwPromise) seen = aw_promise_new (void);

  aw_local_set (&user, g_strdup ("before"));
  aw_task_then (task, expect_user_cb, seen, NULL);
  aw_local_set (&user, g_strdup ("after"));
  await (aw_join (aw_promise_get_task (seen), void, NULL));
}

static void
spoil_errno (gpointer value)
{
  errno = 0;
}

async static void
set_call_and_fail (void)
{
  static AwLocal spoiler = { spoil_errno };

  aw_local_set (&user, g_strdup ("middle"));
  aw_local_set (&spoiler, "any");
  await (check_and_replace ("middle"));
  errno = EDOM;
}

async static void
test_local_ends_with_its_function (void)
{
  await (set_call_and_fail ());
  g_assert_cmpint (errno, ==, EDOM);
  g_assert_null (aw_local_get (&user));
}

static void
test_local_of_a_dropped_continuation (void)
{
  g_autoptr (AwContext) closed = aw_context_new ("closed", post_to_queue, NULL, NULL);
  g_autoptr (AwTask) task = aw_task_delay (0, NULL);
  atomic_int n_frees = 0;

  aw_context_close (closed);
  aw_context_push (closed);
  aw_local_set (&counter, &n_frees);
  g_test_expect_message ("Await", G_LOG_LEVEL_WARNING, "A posted call is dropped*");
  aw_task_then (task, expect_user_cb, NULL, NULL);
  g_test_assert_expected_messages ();
  aw_local_set (&counter, NULL);
  aw_context_pop (closed);
  g_assert_cmpint (n_frees, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_async_test ("/local/flows-down-only", test_locals_flow_down_only);
  add_async_test ("/local/lives-while-it-is-seen", test_local_lives_while_it_is_seen);
  add_async_test ("/local/of-a-plain-job", test_local_of_a_plain_job);
  g_test_add_func ("/local/of-a-thread", test_local_of_a_thread);
  add_async_test ("/local/follows-a-switch", test_locals_follow_a_switch);
  add_async_test ("/local/reaches-a-continuation", test_local_reaches_a_continuation);
  add_async_test ("/local/ends-with-its-function", test_local_ends_with_its_function);
  g_test_add_func ("/local/of-a-dropped-continuation", test_local_of_a_dropped_continuation);
  return g_test_run ();
}
