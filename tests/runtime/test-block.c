/* Waiting from plain code. */
#include "helpers.h"

#include <errno.h>

static void
spoil_errno (gpointer data)
{
  errno = 0;
}

async static void
fail_with_errno (void)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();

  await (aw_yield ());
  aw_context_post (context, spoil_errno, NULL, NULL, NULL);
  errno = EDOM;
}

static void
test_keeps_errno (void)
{
  aw_block_on (fail_with_errno ());
  g_assert_cmpint (errno, ==, EDOM);
}

async static AwContext *
leave_work_behind (int *calls, gboolean suspends)
{
  AwContext *context = aw_context_ref_current ();

  if (suspends)
    await (aw_yield ());
  aw_context_post (context, count_up, calls, NULL, NULL);
  return context;
}

static gpointer
block_on_private_context (gpointer data)
{
  for (int suspends = 0; suspends <= 1; suspends++)
    {
      int calls = 0;
      g_autoptr (AwContext) context = aw_block_on (leave_work_behind (&calls, suspends));
      g_autoptr (GError) error = NULL;

      g_assert_cmpint (calls, ==, 1);
      g_assert_null (g_main_context_get_thread_default ());
      g_assert_false (aw_context_post (context, count_up, &calls, NULL, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CLOSED);
    }
  return NULL;
}

static void
test_private_context_is_drained_and_closed (void)
{
  on_other_thread (block_on_private_context, NULL);
}

static void
assert_unset (gpointer local)
{
  g_assert_null (aw_local_get (local));
}

async static void
run_loop_with_a_local (void)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();
  static AwLocal local;

  aw_local_set (&local, "mine");
  aw_context_post (context, assert_unset, &local, NULL, NULL);
  run_queued ();
  g_assert_cmpstr (aw_local_get (&local), ==, "mine");
}

static void
test_deadlock_is_logged_without_an_error (void)
{
  g_autoptr (AwTask) task = aw_task_yield ();

  g_test_expect_message ("Await", G_LOG_LEVEL_WARNING, "Deadlock: the task aw_yield must resume*");
  g_assert_false (aw_task_block (task, AW_FOREVER, NULL));
  g_test_assert_expected_messages ();
  run_until_complete (task);
}

static __thread AwPromise *awaited;

static void
give_way_cb (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  g_assert_true (g_pattern_match_simple ("Possible deadlock*which has work", message));
  g_assert_true (aw_promise_return_void (awaited));
}

/* Only the warning ends this wait. */
static AwTask *
block_with_work_queued (gpointer data)
{
  g_autoptr (AwPromise) promise = awaited = aw_promise_new (void);
  AwTask *held_up = aw_task_yield ();

  g_assert_true (aw_task_block (aw_promise_get_task (promise), AW_FOREVER, NULL));
  return held_up;
}

static void
test_held_up_work_is_reported (void)
{
  guint handler = g_log_set_handler ("Await", G_LOG_LEVEL_WARNING, give_way_cb, NULL);
  GLogLevelFlags fatal = g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL);
  g_autoptr (AwLoop) loop = aw_loop_new ("blocked");
  g_autoptr (AwTask) on_loop = aw_loop_run (loop, block_with_work_queued, NULL);
  g_autoptr (AwTask) on_main = block_with_work_queued (NULL);

  run_until_complete (on_main);
  aw_loop_join (loop);
  g_assert_cmpint (aw_task_get_state (on_loop), ==, AW_TASK_SUCCEEDED);
  g_log_set_always_fatal (fatal);
  g_log_remove_handler ("Await", handler);
}

/* In these two a warning would be fatal. */
static void
test_long_wait_is_no_deadlock (void)
{
  g_autoptr (AwTask) task = aw_task_delay (1400, NULL);

  run_queued ();
  g_assert_true (aw_task_block (task, AW_FOREVER, NULL));
}

static void
test_short_wait_may_hold_up_work (void)
{
  g_autoptr (AwTask) held_up = aw_task_yield ();
  g_autoptr (AwTask) task = aw_task_delay (20, NULL);

  g_assert_true (aw_task_block (task, AW_FOREVER, NULL));
  run_until_complete (held_up);
}

static void
test_runs_the_thread_default_context (void)
{
  g_autoptr (GMainContext) main_context = g_main_context_new ();
  g_autoptr (AwContext) expected = aw_context_ref_for_main_context (main_context);
  g_autoptr (AwContext) used = NULL;
  int calls = 0;

  g_main_context_push_thread_default (main_context);
  used = aw_block_on (leave_work_behind (&calls, TRUE));
  run_queued ();
  g_main_context_pop_thread_default (main_context);
  g_assert_true (used == expected);
  g_assert_cmpint (calls, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/block/keeps-errno", test_keeps_errno);
  g_test_add_func ("/block/private-context-is-drained-and-closed",
                   test_private_context_is_drained_and_closed);
  add_async_test ("/block/nested-loop-sees-no-local", run_loop_with_a_local);
  g_test_add_func ("/block/deadlock-is-logged", test_deadlock_is_logged_without_an_error);
  g_test_add_func ("/block/held-up-work-is-reported", test_held_up_work_is_reported);
  g_test_add_func ("/block/long-wait-is-no-deadlock", test_long_wait_is_no_deadlock);
  g_test_add_func ("/block/short-wait-may-hold-up-work", test_short_wait_may_hold_up_work);
  g_test_add_func ("/block/runs-the-thread-default-context", test_runs_the_thread_default_context);
  return g_test_run ();
}
