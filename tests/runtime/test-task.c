#include "helpers.h"

typedef struct
{
  double numbers[20];
} Large;

static void
test_first_completion_wins (void)
{
  g_autoptr (AwPromise) promise = aw_promise_new_full (char *, g_free);
  AwTask *task = aw_promise_get_task (promise);
  g_autoptr (GError) error = NULL;
  g_autofree char *taken = NULL;

  g_assert_null (aw_task_get (task, char *, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_PENDING);
  g_clear_error (&error);

  g_assert_true (aw_promise_return (promise, char *, g_strdup ("first")));
  g_assert_false (aw_promise_return (promise, char *, g_strdup ("second")));
  g_assert_false (aw_promise_fail (promise, oops ("late")));
  g_assert_false (aw_promise_cancel (promise));
  g_assert_cmpstr (aw_task_get (task, char *, NULL), ==, "first");

  taken = aw_task_take (task, char *, NULL);
  g_assert_cmpstr (taken, ==, "first");
  g_assert_null (aw_task_take (task, char *, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
}

static void
test_result_types (void)
{
  g_autoptr (AwPromise) large = aw_promise_new (Large);
  g_autoptr (AwPromise) narrow = aw_promise_new (gint8);
  g_autoptr (AwPromise) pending = aw_promise_new (int);

  aw_promise_return (large, Large, { .numbers[19] = 2.5 });
  aw_promise_return (narrow, gint8, -3);
  g_assert_cmpfloat (aw_task_get (aw_promise_get_task (large), Large, NULL).numbers[19], ==, 2.5);
  g_assert_cmpint (aw_task_get (aw_promise_get_task (narrow), gint8, NULL), ==, -3);

  g_test_expect_message ("Await", G_LOG_LEVEL_CRITICAL, "*test-task.c*is 'gint8', not 'int'");
  g_assert_cmpint (aw_task_get (aw_promise_get_task (narrow), int, NULL), ==, 0);
  g_test_expect_message ("Await", G_LOG_LEVEL_CRITICAL, "*is 'int', not 'double'");
  g_assert_false (aw_promise_return (pending, double, 1));
  g_test_expect_message ("Await", G_LOG_LEVEL_CRITICAL, "*is not there yet");
  g_assert_cmpint (aw_task_get (aw_promise_get_task (pending), int, NULL), ==, 0);
  g_test_assert_expected_messages ();
}

static void
test_dropped_promise_fails (void)
{
  AwPromise *promise = aw_promise_new (int);
  g_autoptr (AwTask) task = aw_task_ref (aw_promise_get_task (promise));

  aw_promise_unref (aw_promise_ref (promise));
  g_assert_cmpint (aw_task_get_state (task), ==, AW_TASK_PENDING);
  aw_promise_unref (promise);
  g_assert_error (aw_task_get_error (task), G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE);
}

static void
test_unread_error_is_logged (void)
{
  AwPromise *failed = aw_promise_new (void);
  AwPromise *cancelled = aw_promise_new (void);

  aw_promise_fail (failed, oops ("lost"));
  aw_promise_cancel (cancelled);
  aw_promise_unref (cancelled);

  g_test_expect_message ("Await", G_LOG_LEVEL_WARNING, "*test-task.c:*no one read*lost");
  aw_promise_unref (failed);
  g_test_assert_expected_messages ();
}

static gpointer
complete_promise (gpointer promise)
{
  aw_promise_return (promise, int, 7);
  return NULL;
}

static void
note_thread (gpointer thread)
{
  *(guint *) thread = aw_thread_get_number ();
}

static void
test_awaiter_resumes_on_its_context (void)
{
  g_autoptr (AwPromise) promise = aw_promise_new (int);
  AwAwaiter awaiter = aw_task_get_awaiter (aw_promise_get_task (promise));
  guint thread = 0;
  int result = 0;

  g_assert_false (aw_awaiter_is_completed (awaiter));
  aw_awaiter_on_completed (awaiter, aw_continuation_new (note_thread, &thread));
  on_other_thread (complete_promise, promise);
  g_assert_cmpuint (thread, ==, 0);

  run_queued ();
  g_assert_cmpuint (thread, ==, 1);
  aw_awaiter_get_result (awaiter, &result, NULL);
  g_assert_cmpint (result, ==, 7);
}

static gpointer
drop_promise (gpointer promise)
{
  aw_promise_unref (promise);
  return NULL;
}

static void
test_result_is_freed_at_home (void)
{
  AwPromise *promise = aw_promise_new_full (guint *, note_thread);
  guint thread = 0;

  aw_promise_return (promise, guint *, &thread);
  on_other_thread (drop_promise, promise);
  run_queued ();
  g_assert_cmpuint (thread, ==, 1);
}

static void
test_result_outlives_its_home (void)
{
  g_autoptr (AwLoop) home = aw_loop_new ("home");
  AwPromise *promise;
  guint thread = 0;

  aw_context_push (aw_loop_get_context (home));
  promise = aw_promise_new_full (guint *, note_thread);
  aw_context_pop (aw_loop_get_context (home));
  aw_context_close (aw_loop_get_context (home));

  aw_promise_return (promise, guint *, &thread);
  on_other_thread (drop_promise, promise);
  g_assert_cmpuint (thread, >, 1);
}

static void
test_when_all_prefers_the_first_real_error (void)
{
  g_autoptr (AwPromise) a = aw_promise_new (void);
  g_autoptr (AwPromise) b = aw_promise_new (void);
  g_autoptr (AwPromise) c = aw_promise_new (void);
  g_autoptr (AwTask) none = aw_task_when_all (NULL, 0);
  g_autoptr (AwTask) all = aw_task_when_all (
      AW_TASKS (aw_promise_get_task (a), aw_promise_get_task (b), aw_promise_get_task (c)));

  g_assert_cmpint (aw_task_get_state (none), ==, AW_TASK_SUCCEEDED);
  aw_promise_fail (c, oops ("c"));
  aw_promise_cancel (a);
  g_assert_cmpint (aw_task_get_state (all), ==, AW_TASK_PENDING);
  aw_promise_fail (b, oops ("b"));
  g_assert_cmpstr (aw_task_get_error (all)->message, ==, "b");
}

static void
test_long_chain_needs_no_stack (void)
{
  g_autoptr (AwPromise) promise = aw_promise_new (void);
  g_autoptr (AwTask) last = aw_task_ref (aw_promise_get_task (promise));

  for (int i = 0; i < 100000; i++)
    {
      g_autoptr (AwTask) previous = last;

      last = aw_task_when_all (&previous, 1);
    }
  aw_promise_return_void (promise);
  g_assert_cmpint (aw_task_get_state (last), ==, AW_TASK_SUCCEEDED);
}

static void
test_delay_is_never_early (void)
{
  gint64 start = g_get_monotonic_time ();
  g_autoptr (AwTask) zero = aw_task_delay (0, NULL);
  g_autoptr (AwTask) longer = aw_task_delay (30, NULL);

  g_assert_cmpint (aw_task_get_state (zero), ==, AW_TASK_SUCCEEDED);
  run_until_complete (longer);
  g_assert_cmpint (g_get_monotonic_time () - start, >=, 30000);
}

static void
test_cancelled_delays_leave_the_rest (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  AwTask *tasks[600];

  for (int i = 0; i < 600; i++)
    tasks[i] = i % 3 == 0 ? aw_task_delay (g_test_rand_int_range (1, 20), NULL)
                          : aw_task_delay (g_test_rand_int_range (1000000, 2000000), cancellable);
  g_cancellable_cancel (cancellable);

  for (int i = 0; i < 600; i++)
    {
      if (i % 3 == 0)
        g_assert_true (aw_task_block (tasks[i], AW_FOREVER, NULL));
      else
        g_assert_cmpint (aw_task_get_state (tasks[i]), ==, AW_TASK_CANCELLED);
      aw_task_unref (tasks[i]);
    }
}

static void
test_block_names_a_deadlock (void)
{
  g_autoptr (AwTask) task = aw_task_yield ();
  g_autoptr (GError) timed = NULL;
  g_autoptr (GError) endless = NULL;

  g_assert_false (aw_task_block (task, 1, &timed));
  g_assert_error (timed, G_IO_ERROR, G_IO_ERROR_TIMED_OUT);
  g_assert_true (g_str_has_prefix (timed->message, "Deadlock"));

  g_assert_false (aw_task_block (task, AW_FOREVER, &endless));
  g_assert_error (endless, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK);
  run_until_complete (task);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/task/first-completion-wins", test_first_completion_wins);
  g_test_add_func ("/task/result-types", test_result_types);
  g_test_add_func ("/task/dropped-promise-fails", test_dropped_promise_fails);
  g_test_add_func ("/task/unread-error-is-logged", test_unread_error_is_logged);
  g_test_add_func ("/task/awaiter-resumes-on-its-context", test_awaiter_resumes_on_its_context);
  g_test_add_func ("/task/result-is-freed-at-home", test_result_is_freed_at_home);
  g_test_add_func ("/task/result-outlives-its-home", test_result_outlives_its_home);
  g_test_add_func ("/task/when-all-prefers-real-error", test_when_all_prefers_the_first_real_error);
  g_test_add_func ("/task/long-chain-needs-no-stack", test_long_chain_needs_no_stack);
  g_test_add_func ("/task/delay-is-never-early", test_delay_is_never_early);
  g_test_add_func ("/task/cancelled-delays-leave-the-rest", test_cancelled_delays_leave_the_rest);
  g_test_add_func ("/task/block-names-a-deadlock", test_block_names_a_deadlock);
  return g_test_run ();
}
