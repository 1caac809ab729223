#include "helpers.h"

typedef struct
{
  atomic_int running;
  atomic_int most;
  atomic_int done;
} Census;

async static void
be_counted (Census *census)
{
  int running = ++census->running;

  if (running > census->most)
    census->most = running;
  await (aw_yield ());
  census->running--;
  census->done++;
}

async static void
feed (AwGroup *group, Census *census, int n_tasks)
{
  for (int i = 0; i < n_tasks && await (aw_group_reserve (group)); i++)
    aw_group_add (group, aw_start (be_counted (census)));
}

async static void
test_serves_without_growing (void)
{
  g_autoptr (AwGroup) group = aw_group_new (3, NULL);
  gssize before = measure_memory ();
  Census census = { 0 };

  await (feed (group, &census, 100000));
  g_assert_cmpint (measure_memory () - before, <, GROWTH_LIMIT);
  g_assert_true (await (aw_group_join (group, NULL)));
  g_assert_cmpint (census.done, ==, 100000);
  g_assert_cmpint (census.most, ==, 3);
}

async static void
test_limit_across_threads (void)
{
  g_autoptr (AwGroup) group = aw_group_new (2, NULL);
  g_autoptr (AwGroup) feeders = aw_group_new (AW_UNLIMITED, NULL);
  Census census = { 0 };

  for (int i = 0; i < 4; i++)
    aw_group_add (feeders, aw_start (aw_run (feed (aw_borrow (group), aw_borrow (&census), 5000))));
  g_assert_true (await (aw_group_join (feeders, NULL)));
  g_assert_true (await (aw_group_join (group, NULL)));
  g_assert_cmpint (census.done, ==, 20000);
  g_assert_cmpint (census.most, <=, 2);
}

async static gboolean
stop_slowly (GCancellable *cancellable, Census *census, GError **error)
{
  await (aw_delay (AW_FOREVER, cancellable, NULL));
  await (be_counted (census));
  g_propagate_error (error, oops ("second"));
  return FALSE;
}

async static void
test_first_error_cancels_the_rest (void)
{
  g_autoptr (GCancellable) parent = g_cancellable_new ();
  g_autoptr (AwGroup) group = aw_group_new (3, parent);
  GCancellable *cancellable = aw_group_get_cancellable (group);
  g_autoptr (AwPromise) gate = aw_promise_new (int);
  g_autoptr (AwTask) fourth = NULL;
  g_autoptr (GError) error = NULL;
  Census census = { 0 };

  aw_group_add (group, aw_task_delay (AW_FOREVER, cancellable));
  aw_group_add (group, aw_start (stop_slowly (cancellable, aw_borrow (&census), AW_ERROR)));
  aw_group_add (group, aw_start (pass_gate (aw_borrow (gate), cancellable, AW_ERROR)));
  fourth = aw_start (aw_group_reserve (aw_borrow (group)));
  aw_promise_fail (gate, oops ("first"));

  g_assert_false (await (aw_group_join (group, &error)));
  g_assert_cmpstr (error->message, ==, "first");
  g_assert_cmpint (census.done, ==, 1);
  g_assert_false (aw_task_get (fourth, gboolean, NULL));
  g_assert_false (await (aw_group_reserve (group)));
  g_assert_false (g_cancellable_is_cancelled (parent));
}

async static void
test_cancellations (void)
{
  g_autoptr (GCancellable) parent = g_cancellable_new ();
  g_autoptr (GCancellable) own = g_cancellable_new ();
  g_autoptr (AwGroup) group = aw_group_new (AW_UNLIMITED, parent);
  g_autoptr (AwGroup) empty = aw_group_new (1, parent);
  GCancellable *cancellable = aw_group_get_cancellable (group);
  g_autoptr (GError) error = NULL;
  Census census = { 0 };

  g_assert_true (await (aw_group_join (empty, NULL)));
  aw_group_add (group, aw_task_delay (AW_FOREVER, own));
  g_cancellable_cancel (own);
  g_assert_false (g_cancellable_is_cancelled (cancellable));
  g_assert_false (await (aw_group_join (group, &error)));
  assert_cancelled (&error);

  aw_group_add (group, aw_start (stop_slowly (cancellable, aw_borrow (&census), AW_ERROR)));
  g_cancellable_cancel (parent);
  g_assert_false (await (aw_group_join (empty, &error)));
  assert_cancelled (&error);
  g_assert_false (await (aw_group_join (group, &error)));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);
}

async static void
test_free_cancels_and_logs (void)
{
  AwGroup *group = aw_group_new (AW_UNLIMITED, NULL);
  GCancellable *cancellable = aw_group_get_cancellable (group);
  Census census = { 0 };

  watch_object (&cancellable);
  aw_group_add (group, aw_start (stop_slowly (cancellable, aw_borrow (&census), AW_ERROR)));
  aw_group_free (group);
  g_assert_nonnull (cancellable);

  g_test_expect_message ("Await", G_LOG_LEVEL_WARNING, "*no one read*second*");
  await (settle ());
  g_test_assert_expected_messages ();
  g_assert_null (cancellable);
}

async static void
wait_for_a_set (void)
{
  g_autoptr (AwTask) task = aw_task_yield ();

  g_assert_true (await (aw_when_all (AW_TASKS (task), NULL)));
}

/* As a handler that shows a modal dialog would. */
static void
run_nested_loop_cb (GCancellable *cancellable, gboolean *ended)
{
  aw_block_on (wait_for_a_set ());
  *ended = TRUE;
}

async static void
test_cancel_handler_runs_a_loop (void)
{
  g_autoptr (AwGroup) group = aw_group_new (AW_UNLIMITED, NULL);
  g_autoptr (AwPromise) promise = aw_promise_new (void);
  gboolean ended = FALSE;

  g_signal_connect (aw_group_get_cancellable (group), "cancelled", G_CALLBACK (run_nested_loop_cb),
                    &ended);
  aw_group_add (group, aw_task_ref (aw_promise_get_task (promise)));
  aw_promise_fail (promise, oops ("first"));
  g_assert_true (ended);
  g_assert_false (await (aw_group_join (group, NULL)));
}

async static void
test_places (void)
{
  g_autoptr (AwGroup) group = aw_group_new (1, NULL);
  g_autoptr (AwTask) second = NULL;

  g_assert_true (await (aw_group_reserve (group)));
  second = aw_start (aw_group_reserve (aw_borrow (group)));
  g_assert_cmpint (aw_task_get_state (second), ==, AW_TASK_PENDING);
  aw_group_add (group, NULL);
  g_assert_true (aw_task_get (second, gboolean, NULL));
  aw_group_add (group, aw_task_yield ());

  g_test_expect_message ("Await", G_LOG_LEVEL_CRITICAL, "*limit of 1*aw_group_reserve*");
  aw_group_add (group, aw_task_yield ());
  g_test_assert_expected_messages ();
  g_assert_true (await (aw_group_join (group, NULL)));
}

async static gboolean
reserve_here (AwGroup *group)
{
  return await (aw_group_reserve (group));
}

async static void
test_cancellation_overtakes_a_place (void)
{
  g_autoptr (AwGroup) group = aw_group_new (1, NULL);
  g_autoptr (AwTask) second = NULL;

  g_assert_true (await (aw_group_reserve (group)));
  second = aw_start (reserve_here (aw_borrow (group)));
  aw_group_add (group, NULL);
  g_cancellable_cancel (aw_group_get_cancellable (group));
  g_assert_false (await (aw_join (second, gboolean, NULL)));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_async_test ("/group/serves-without-growing", test_serves_without_growing);
  add_async_test ("/group/limit-across-threads", test_limit_across_threads);
  add_async_test ("/group/first-error-cancels-the-rest", test_first_error_cancels_the_rest);
  add_async_test ("/group/cancellations", test_cancellations);
  add_async_test ("/group/free-cancels-and-logs", test_free_cancels_and_logs);
  add_async_test ("/group/cancel-handler-runs-a-loop", test_cancel_handler_runs_a_loop);
  add_async_test ("/group/places", test_places);
  add_async_test ("/group/cancellation-overtakes-a-place", test_cancellation_overtakes_a_place);
  return g_test_run ();
}
