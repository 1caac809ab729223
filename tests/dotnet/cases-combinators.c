/* WhenAll, WhenAny, WhenEach and WaitAsync. Results and errors stay in the tasks they came from. */

#include "harness.h"

static AwTask *
when_all (AwTask *const *tasks, gsize n_tasks)
{
  return keep (aw_start (aw_when_all (tasks, n_tasks, AW_ERROR)));
}

static AwTask *
when_any (AwTask *const *tasks, gsize n_tasks)
{
  return keep (aw_start (aw_when_any (tasks, n_tasks, NULL, AW_ERROR)));
}

static void
note_errors (AwTask *const *tasks, gsize n_tasks)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (gsize i = 0; i < n_tasks; i++)
    if (aw_task_get_error (tasks[i]) != NULL)
      g_string_append_printf (list, ",%s", aw_task_get_error (tasks[i])->message);
  note ("errors %s", list->str + 1);
}

static void
open_with_2 (gpointer gate)
{
  gate_open (gate, 2);
}

async static void
when_all_results (void)
{
  g_autoptr (GPtrArray) none = g_ptr_array_new ();
  Gate *a = gate_new (), *b = gate_new (), *c = gate_new ();
  AwTask *tasks[] = { task_of (a), task_of (b), task_of (c) };
  AwTask *all;

  note ("empty %s, %u results", state (when_all ((AwTask **) none->pdata, none->len)), none->len);
  all = when_all (tasks, 3);
  gate_open (c, 3);
  gate_open (a, 1);
  note ("two of three, all %s", state (all));
  later (open_with_2, b);
  await (aw_join (all, void, NULL));
  note ("results %d,%d,%d", aw_task_get (tasks[0], int, NULL), aw_task_get (tasks[1], int, NULL),
        aw_task_get (tasks[2], int, NULL));
}

async static void
when_all_errors (void)
{
  Gate *a = gate_new (), *b = gate_new (), *c = gate_new ();
  AwTask *tasks[] = { task_of (a), task_of (b), task_of (c) };
  AwTask *all = when_all (tasks, 3);

  gate_fail (b, "b");
  gate_fail (a, "a");
  note ("two failed, all %s", state (all));
  gate_open (c, 0);
  await (report ("all", all));
  note_errors (tasks, 3);
}

async static void
when_all_untyped_errors (void)
{
  Gate *a = gate_new (), *b = gate_new ();
  AwTask *tasks[] = { task_of (a), task_of (b) };
  AwTask *all = when_all (tasks, 2);

  gate_fail (b, "b");
  gate_fail (a, "a");
  await (report ("all", all));
  note_errors (tasks, 2);
}

async static void
when_all_error_beats_cancel (void)
{
  Gate *canceled = gate_new (), *failed = gate_new ();
  AwTask *mixed = when_all (AW_TASKS (task_of (canceled), task_of (failed)));
  AwTask *no_error = when_all (AW_TASKS (from_result (1), task_of (canceled)));

  aw_promise_cancel (canceled);
  gate_fail (failed, "x");
  await (report ("cancel and error", mixed));
  await (report ("ok and cancel", no_error));
  note ("states %s, %s", state (mixed), state (no_error));
}

async static void
when_any_completed (void)
{
  Gate *a = gate_new (), *b = gate_new (), *c = gate_new ();
  AwTask *tasks[] = { task_of (a), task_of (b), task_of (c) };
  AwTask *any;

  gate_open (c, 3);
  gate_open (b, 2);
  any = when_any (tasks, 3);
  note ("any %s", state (any));
  await (report_int ("winner", tasks[await (aw_join (any, gssize, NULL))]));
}

async static int
lose (Gate *gate)
{
  int value = await (aw_join (task_of (gate), int, NULL));

  note ("loser still runs");
  return value;
}

static void
fail_with_b (gpointer gate)
{
  gate_fail (gate, "b");
}

async static void
when_any_faulted (void)
{
  Gate *a = gate_new (), *b = gate_new ();
  AwTask *loser = keep (aw_start (lose (a)));
  AwTask *tasks[] = { loser, task_of (b) };
  AwTask *any = when_any (tasks, 2);
  AwTask *winner;

  later (fail_with_b, b);
  winner = tasks[await (aw_join (any, gssize, NULL))];
  note ("any %s, winner %s, loser %s", state (any), state (winner), state (loser));
  await (report_int ("winner", winner));
  gate_open (a, 1);
  await (report_int ("loser", loser));
}

static void
fail_c_and_open_a (gpointer data)
{
  Gate **gates = data;

  gate_fail (gates[2], "c");
  gate_open (gates[0], 1);
}

async static void
when_each_order (void)
{
  Gate *a = gate_new (), *b = gate_new (), *c = gate_new (), *d = gate_new ();
  Gate *gates[] = { a, b, c, d };
  g_autoptr (AwEach) each = NULL;
  AwTask *task;

  gate_open (d, 4);
  gate_open (b, 2);
  later (fail_c_and_open_a, gates);
  each = aw_when_each (AW_TASKS (task_of (a), task_of (b), task_of (c), task_of (d)));
  while (await (aw_each_next (each, &task, NULL, NULL)))
    await (report_int ("next", task));
  note ("end");
}

async static int
wait_for_int (AwTask *task, guint timeout_ms, GCancellable *cancellable, GError **error)
{
  return await (aw_wait (task, timeout_ms, cancellable, error)) ? aw_task_get (task, int, NULL) : 0;
}

static AwTask *
wait_async (Gate *gate, guint timeout_ms, GCancellable *cancellable)
{
  return keep (aw_start (wait_for_int (task_of (gate), timeout_ms, cancellable, AW_ERROR)));
}

async static void
wait_async_inner (void)
{
  Gate *gate = gate_new ();
  GCancellable *cancellable = cancellable_new ();
  AwTask *timed = wait_async (gate, 10, NULL);

  await (report_int ("timed", timed));
  later (cancel_cb, cancellable);
  await (report_int ("cancellable", wait_async (gate, AW_FOREVER, cancellable)));
  note ("timed %s, inner %s", state (timed), state (task_of (gate)));
  gate_open (gate, 1);
  await (report_int ("complete task, canceled token", wait_async (gate, AW_FOREVER, cancellable)));
}

const Case combinator_cases[] = {
  { .name = "when-all-results", when_all_results },
  { .name = "when-all-several-errors", when_all_errors },
  { .name = "when-all-untyped-errors", when_all_untyped_errors },
  { .name = "when-all-error-beats-cancel", when_all_error_beats_cancel },
  { .name = "when-any-completed-inputs", when_any_completed },
  { .name = "when-any-faulted-winner", when_any_faulted },
  { .name = "when-each-order", when_each_order },
  { .name = "wait-async-leaves-inner-running", wait_async_inner },
  { .name = NULL },
};
