#include "helpers.h"

async static void
test_wait_only_stops_waiting (void)
{
  g_autoptr (AwPromise) gate = aw_promise_new (int);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  AwTask *inner = aw_promise_get_task (gate);
  g_autoptr (AwTask) instant = aw_start (aw_wait (inner, 0, NULL, AW_ERROR));
  g_autoptr (AwTask) cancelled =
      aw_start (aw_wait (inner, LONG_MS, aw_borrow (cancellable), AW_ERROR));
  g_autoptr (AwTask) timed = aw_start (aw_wait (inner, 1, NULL, AW_ERROR));
  g_autoptr (AwTask) patient = aw_start (aw_wait (inner, LONG_MS, NULL, AW_ERROR));

  /* None of these needs this thread's context. */
  assert_failed (instant, G_IO_ERROR_TIMED_OUT);
  g_cancellable_cancel (cancellable);
  assert_failed (cancelled, G_IO_ERROR_CANCELLED);
  g_assert_false (aw_task_block (timed, AW_FOREVER, NULL));
  assert_failed (timed, G_IO_ERROR_TIMED_OUT);
  g_assert_cmpint (aw_task_get_state (inner), ==, AW_TASK_PENDING);

  aw_promise_fail (gate, oops ("inner"));
  assert_failed (patient, G_IO_ERROR_INVALID_DATA);
}

async static void
test_complete_beats_cancelled (void)
{
  g_autoptr (AwPromise) gate = aw_promise_new (int);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  AwTask *task = aw_promise_get_task (gate);
  GError *error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_false (await (aw_wait (task, AW_FOREVER, cancellable, &error)));
  assert_cancelled (&error);
  g_assert_cmpint (await (aw_when_any (AW_TASKS (task), cancellable, &error)), ==, -1);
  assert_cancelled (&error);

  aw_promise_return (gate, int, 1);
  g_assert_true (await (aw_wait (task, 0, cancellable, NULL)));
  g_assert_cmpint (await (aw_when_any (AW_TASKS (task), cancellable, NULL)), ==, 0);
}

async static void
test_cancel_races_completion (void)
{
  for (int round = 0; round < 3000; round++)
    {
      g_autoptr (AwPromise) gate = aw_promise_new (void);
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      g_autoptr (AwTask) one = aw_start (aw_run (aw_promise_return_void (aw_borrow (gate))));
      g_autoptr (AwTask) other = aw_start (aw_run (g_cancellable_cancel (aw_borrow (cancellable))));
      g_autoptr (GError) error = NULL;
      gboolean succeeded =
          await (aw_wait (aw_promise_get_task (gate), LONG_MS, cancellable, &error));

      g_assert_cmpint (succeeded, ==, error == NULL);
      g_assert_true (await (aw_when_all (AW_TASKS (one, other), NULL)));
    }
}

async static void
test_nothing_left_behind (void)
{
  g_autoptr (AwPromise) never = aw_promise_new (int);
  g_autoptr (GCancellable) work = g_cancellable_new ();
  AwTask *endless = aw_promise_get_task (never);
  gssize before = measure_memory ();

  for (int i = 0; i < 100000; i++)
    {
      g_autoptr (AwTask) quick = aw_task_yield ();
      g_autoptr (AwTask) waited = aw_start (aw_wait (aw_borrow (quick), LONG_MS, NULL, AW_ERROR));
      g_autoptr (AwTask) limited =
          aw_start (aw_timeout (aw_borrow (quick), LONG_MS, aw_borrow (work), AW_ERROR));

      aw_each_free (aw_when_each (AW_TASKS (endless, quick)));
      g_assert_cmpint (await (aw_when_any (AW_TASKS (endless, quick), work, NULL)), ==, 1);
      g_assert_cmpint (aw_task_get_state (waited), ==, AW_TASK_SUCCEEDED);
      g_assert_cmpint (aw_task_get_state (limited), ==, AW_TASK_SUCCEEDED);
    }
  g_assert_cmpint (measure_memory () - before, <, GROWTH_LIMIT);
  g_assert_false (g_cancellable_is_cancelled (work));
  aw_promise_return (never, int, 0);
}

async static char *
outlive_cancellation (GCancellable *cancellable, GError *failure, GError **error)
{
  await (aw_delay (AW_FOREVER, cancellable, NULL));
  await (settle ());
  if (failure == NULL)
    return g_strdup ("late");
  g_propagate_error (error, failure);
  return NULL;
}

async static void
test_timeout_cancels_and_waits (void)
{
  g_autoptr (AwPromise) gate = aw_promise_new (int);
  g_autoptr (GCancellable) work = g_cancellable_new ();
  g_autoptr (AwTask) task = aw_start (pass_gate (aw_borrow (gate), aw_borrow (work), AW_ERROR));
  g_autoptr (GError) error = NULL;

  g_assert_false (await (aw_timeout (task, 1, work, &error)));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT);
  g_assert_cmpint (aw_task_get_state (task), ==, AW_TASK_CANCELLED);
}

async static void
test_timeout_keeps_a_late_outcome (void)
{
  for (int fails = 0; fails <= 1; fails++)
    {
      g_autoptr (GCancellable) work = g_cancellable_new ();
      g_autoptr (AwTask) task = aw_start (
          outlive_cancellation (aw_borrow (work), fails ? oops ("late") : NULL, AW_ERROR), g_free);
      g_autoptr (GError) error = NULL;

      g_assert_cmpint (await (aw_timeout (task, 0, work, &error)), ==, !fails);
      if (fails)
        g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);
      else
        g_assert_cmpstr (aw_task_get (task, char *, NULL), ==, "late");
    }
}

async static void
test_timeout_tells_a_cancellation (void)
{
  g_autoptr (AwPromise) gate = aw_promise_new (int);
  g_autoptr (GCancellable) work = g_cancellable_new ();
  g_autoptr (AwTask) task = aw_start (pass_gate (aw_borrow (gate), aw_borrow (work), AW_ERROR));
  g_autoptr (AwTask) limited = NULL;

  g_cancellable_cancel (work);
  limited = aw_start (aw_timeout (aw_borrow (task), 0, aw_borrow (work), AW_ERROR));
  await (aw_join (limited, void, NULL));
  assert_failed (limited, G_IO_ERROR_CANCELLED);
}

async static void
test_any_takes_the_first (void)
{
  g_autoptr (AwPromise) a = aw_promise_new (int);
  g_autoptr (AwPromise) b = aw_promise_new (int);
  g_autoptr (AwPromise) c = aw_promise_new (int);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  AwTask *tasks[] = { aw_promise_get_task (a), aw_promise_get_task (b), aw_promise_get_task (c) };
  g_autoptr (AwTask) any = aw_start (aw_when_any (aw_borrow (tasks), 3, NULL, AW_ERROR));
  g_autoptr (AwTask) cancelled =
      aw_start (aw_when_any (aw_borrow (tasks), 3, aw_borrow (cancellable), AW_ERROR));

  g_cancellable_cancel (cancellable);
  assert_failed (cancelled, G_IO_ERROR_CANCELLED);

  aw_promise_cancel (c);
  aw_promise_return (b, int, 2);
  g_assert_cmpint (aw_task_get (any, gssize, NULL), ==, 2);
  g_assert_cmpint (await (aw_when_any (tasks, 3, NULL, NULL)), ==, 1);
  g_assert_cmpint (aw_task_get_state (tasks[0]), ==, AW_TASK_PENDING);
  aw_promise_return (a, int, 1);
}

async static void
test_race_stops_its_losers (void)
{
  for (int variant = 0; variant < 4; variant++)
    {
      gboolean is_decided = variant & 1, winner_fails = variant >> 1;
      g_autoptr (AwPromise) gate = aw_promise_new (int);
      g_autoptr (GCancellable) work = g_cancellable_new ();
      g_autoptr (AwTask) late =
          aw_start (outlive_cancellation (aw_borrow (work), NULL, AW_ERROR), g_free);
      g_autoptr (AwTask) failing =
          aw_start (outlive_cancellation (aw_borrow (work), oops ("loser"), AW_ERROR), g_free);
      g_autoptr (AwTask) winner = aw_start (pass_gate (aw_borrow (gate), NULL, AW_ERROR));
      g_autoptr (GError) error = NULL;
      gssize index;

      if (winner_fails)
        aw_promise_fail (gate, oops ("winner"));
      else
        aw_promise_return (gate, int, 7);
      if (is_decided)
        await (settle ());

      index = await (aw_race (AW_TASKS (late, failing, winner), work, &error));
      g_assert_cmpint (index, ==, winner_fails ? -1 : 2);
      g_assert_cmpstr (error != NULL ? error->message : NULL, ==, winner_fails ? "winner" : NULL);
      g_assert_cmpint (aw_task_get_state (late), ==, AW_TASK_SUCCEEDED);
      g_assert_cmpint (aw_task_get_state (failing), ==, AW_TASK_FAILED);
    }
}

async static void
test_each_in_order_of_completion (void)
{
  static const int expected[] = { 1, 3, 2, 0 };
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();
  g_autoptr (AwEach) none = aw_when_each (NULL, 0);
  g_autoptr (AwEach) each = NULL;
  AwPromise *gates[4];
  AwTask *tasks[4], *task;
  GError *error = NULL;

  for (int i = 0; i < 4; i++)
    tasks[i] = aw_promise_get_task (gates[i] = aw_promise_new (void));
  aw_promise_return_void (gates[3]);
  aw_promise_return_void (gates[1]);
  each = aw_when_each (tasks, 4);
  aw_promise_cancel (gates[2]);
  aw_promise_return_void (gates[0]);
  for (int i = 0; i < 4; i++)
    aw_promise_unref (gates[i]);

  g_cancellable_cancel (cancelled);
  g_assert_false (await (aw_each_next (each, &task, cancelled, &error)));
  assert_cancelled (&error);

  for (int i = 0; i < 4; i++)
    {
      g_assert_true (await (aw_each_next (each, &task, NULL, NULL)));
      g_assert_true (task == tasks[expected[i]]);
    }
  g_assert_false (await (aw_each_next (each, &task, NULL, &error)));
  g_assert_false (await (aw_each_next (none, &task, NULL, &error)));
  g_assert_no_error (error);
}

static int
identity (int n)
{
  return n;
}

async static void
test_each_across_threads (void)
{
  for (int round = 0; round < 300; round++)
    {
      AwTask *tasks[16], *task;
      g_autoptr (AwEach) each = NULL;
      guint seen = 0;

      for (int i = 0; i < 16; i++)
        tasks[i] = aw_start (aw_run (identity (i)));
      each = aw_when_each (tasks, 16);
      for (int i = 0; i < 16; i++)
        aw_task_unref (tasks[i]);

      /* Every other set is freed while its tasks complete. */
      if (round % 2 == 0)
        continue;
      while (await (aw_each_next (each, &task, NULL, NULL)))
        seen += 1U << aw_task_get (task, int, NULL);
      g_assert_cmphex (seen, ==, 0xffff);
    }
}

async static void
test_all_keeps_every_outcome (void)
{
  g_autoptr (GError) error = NULL;
  AwPromise *gates[4];
  AwTask *tasks[4];

  for (int i = 0; i < 4; i++)
    {
      gates[i] = aw_promise_new (int);
      tasks[i] = aw_start (pass_gate (aw_own (gates[i], aw_promise_unref), NULL, AW_ERROR));
    }
  aw_promise_fail (gates[3], oops ("last"));
  aw_promise_return (gates[2], int, 7);
  aw_promise_fail (gates[1], oops ("first"));
  aw_promise_cancel (gates[0]);

  g_assert_false (await (aw_when_all (tasks, 4, &error)));
  g_assert_cmpstr (error->message, ==, "first");
  assert_failed (tasks[0], G_IO_ERROR_CANCELLED);
  g_assert_cmpint (aw_task_get (tasks[2], int, NULL), ==, 7);
  g_assert_cmpstr (aw_task_get_error (tasks[3])->message, ==, "last");
  g_assert_true (await (aw_when_all (NULL, 0, NULL)));
  for (int i = 0; i < 4; i++)
    aw_task_unref (tasks[i]);
}

async static void
test_dropped_promise_ends_each_wait (void)
{
  AwPromise *promise = aw_promise_new (void);
  AwTask *task = aw_promise_get_task (promise);
  g_autoptr (GCancellable) work = g_cancellable_new ();
  g_autoptr (AwTask) wait = aw_start (aw_wait (task, LONG_MS, NULL, AW_ERROR));
  g_autoptr (AwTask) timeout = aw_start (aw_timeout (task, LONG_MS, aw_borrow (work), AW_ERROR));
  g_autoptr (AwTask) race = aw_start (aw_race (AW_TASKS (task), aw_borrow (work), AW_ERROR));
  g_autoptr (AwTask) all = aw_start (aw_when_all (AW_TASKS (task), AW_ERROR));

  aw_promise_unref (promise);
  g_assert_false (await (aw_when_all (AW_TASKS (wait, timeout, race, all), NULL)));
  assert_failed (wait, G_IO_ERROR_BROKEN_PIPE);
  assert_failed (timeout, G_IO_ERROR_BROKEN_PIPE);
  assert_failed (race, G_IO_ERROR_BROKEN_PIPE);
  assert_failed (all, G_IO_ERROR_BROKEN_PIPE);
}

/* Takes the task, and gives one that waits for it. */
static AwTask *
wrap (AwTask *inner, int kind, GCancellable *work)
{
  g_autoptr (AwGroup) group = NULL;
  g_autoptr (AwTask) taken = inner;

  if (kind == 0)
    return aw_start (aw_wait (inner, AW_FOREVER, NULL, AW_ERROR));
  if (kind == 1)
    return aw_start (aw_when_any (AW_TASKS (inner), NULL, AW_ERROR));
  if (kind == 2)
    return aw_start (aw_when_all (AW_TASKS (inner), AW_ERROR));
  if (kind == 3)
    return aw_start (aw_race (AW_TASKS (inner), work, AW_ERROR));

  group = aw_group_new (1, NULL);
  aw_group_add (group, g_steal_pointer (&taken));
  return aw_start (aw_group_join (aw_own (g_steal_pointer (&group), aw_group_free), AW_ERROR));
}

async static void
test_long_chain_needs_no_stack (void)
{
  g_autoptr (GCancellable) work = g_cancellable_new ();
  g_autoptr (AwPromise) gate = aw_promise_new (void);
  g_autoptr (AwTask) last = aw_task_ref (aw_promise_get_task (gate));

  for (int i = 0; i < 100000; i++)
    last = wrap (last, i % 5, work);
  aw_promise_return_void (gate);
  g_assert_true (await (aw_wait (last, AW_FOREVER, NULL, NULL)));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_async_test ("/race/nothing-left-behind", test_nothing_left_behind);
  add_async_test ("/race/wait-only-stops-waiting", test_wait_only_stops_waiting);
  add_async_test ("/race/complete-beats-cancelled", test_complete_beats_cancelled);
  add_async_test ("/race/cancel-races-completion", test_cancel_races_completion);
  add_async_test ("/race/timeout-cancels-and-waits", test_timeout_cancels_and_waits);
  add_async_test ("/race/timeout-keeps-a-late-outcome", test_timeout_keeps_a_late_outcome);
  add_async_test ("/race/timeout-tells-a-cancellation", test_timeout_tells_a_cancellation);
  add_async_test ("/race/any-takes-the-first", test_any_takes_the_first);
  add_async_test ("/race/stops-its-losers", test_race_stops_its_losers);
  add_async_test ("/race/each-in-order-of-completion", test_each_in_order_of_completion);
  add_async_test ("/race/each-across-threads", test_each_across_threads);
  add_async_test ("/race/all-keeps-every-outcome", test_all_keeps_every_outcome);
  add_async_test ("/race/dropped-promise-ends-each-wait", test_dropped_promise_ends_each_wait);
  add_async_test ("/race/long-chain-needs-no-stack", test_long_chain_needs_no_stack);
  return g_test_run ();
}
