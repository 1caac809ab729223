/* Starting and resuming. */

#include "harness.h"

async static int
hot_child (Gate *gate)
{
  int value;

  note ("child starts");
  value = await (aw_join (task_of (gate), int, NULL));
  note ("child resumes");
  return value + 1;
}

static void
open_with_41 (gpointer gate)
{
  gate_open (gate, 41);
}

async static void
hot_start (void)
{
  Gate *gate = gate_new ();
  AwTask *child;

  note ("before call");
  child = keep (aw_start (hot_child (gate)));
  note ("after call, child %s", state (child));
  later (open_with_41, gate);
  await (report_int ("child", child));
}

async static int
await_seven (void)
{
  return await (aw_join (from_result (7), int, NULL));
}

async static void
completed_await (void)
{
  AwTask *child;

  later (note_cb, "queued earlier");
  child = keep (aw_start (await_seven ()));
  note ("child %s", state (child));
  note ("got %d", await (aw_join (child, int, NULL)));
  note ("posts %u", count_posts ());
}

static void
complete_with_5 (gpointer gate)
{
  note ("completing");
  gate_open (gate, 5);
}

async static void
resume_on_context (void)
{
  Gate *gate = gate_new ();

  later_on_pool (complete_with_5, gate);
  note ("got %d", await (aw_join (task_of (gate), int, NULL)));
  note ("posts %u", count_posts ());
}

static void
send_ping (gpointer ping)
{
  note ("sending ping");
  gate_open (ping, 1);
}

async static void
answer_ping (Gate *ping, Gate *pong)
{
  await (aw_switch_to (ui2));
  note ("waiting for ping");
  later (send_ping, ping);
  note ("got ping %d", await (aw_join (task_of (ping), int, NULL)));
  gate_open (pong, 2);
}

async static void
two_loops (void)
{
  Gate *ping = gate_new (), *pong = gate_new ();
  AwTask *other = keep (aw_start (answer_ping (ping, pong)));

  note ("got pong %d", await (aw_join (task_of (pong), int, NULL)));
  await (aw_join (other, void, NULL));
}

async static void
child_without_context (Gate *gate)
{
  note ("context %s", has_context ());
  await (aw_join (task_of (gate), void, NULL));
  note ("resumed");
}

static void
set_between_notes (gpointer gate)
{
  note ("before set");
  gate_open (gate, 0);
  note ("after set");
}

async static void
no_context_resume (void)
{
  Gate *gate = gate_new ();
  AwTask *child = keep (aw_start (child_without_context (gate)));

  on_thread (set_between_notes, gate);
  await (aw_join (child, void, NULL));
}

async static void
captured_per_await (void)
{
  Gate *gate = gate_new ();

  later_on_pool (gate_open_cb, gate);
  await_anywhere (aw_join (task_of (gate), void, NULL));
  note ("after first await, context %s", has_context ());
  await (aw_delay (5, NULL, NULL));
  note ("after plain await");
  note ("posts %u", count_posts ());
}

async static void
configure_false_completed (void)
{
  Gate *gate = gate_new ();

  await_anywhere (aw_join (from_result (0), void, NULL));
  note ("after first await, context %s", has_context ());
  later_on_pool (gate_open_cb, gate);
  await (aw_join (task_of (gate), void, NULL));
  note ("after plain await");
}

async static void
free_callee (Gate *gate)
{
  note ("callee starts");
  await_anywhere (aw_join (task_of (gate), void, NULL));
  note ("callee resumes");
}

async static void
configure_false_callee (void)
{
  Gate *gate = gate_new ();

  later_on_pool (gate_open_cb, gate);
  await (free_callee (gate));
  note ("caller resumes");
}

async static void
configure_false_by_ui (void)
{
  Gate *gate = gate_new ();

  later (complete_with_5, gate);
  await_anywhere (aw_join (task_of (gate), void, NULL));
  note ("resumed");
}

async static void
inline_same_context (void)
{
  Gate *gate = gate_new ();
  AwTask *waiter = keep (aw_start (report_int ("waiter", task_of (gate))));

  note ("before set");
  gate_open (gate, 1);
  note ("after set, posts %u", count_posts ());
  await (aw_join (waiter, void, NULL));
}

/* Every promise behaves as with RunContinuationsAsynchronously. */
async static void
run_asynchronously (void)
{
  Gate *gate = gate_new ();
  AwTask *waiter = keep (aw_start (report_int ("waiter", task_of (gate))));

  note ("before set");
  gate_open (gate, 1);
  note ("after set, task %s, posts %u", state (task_of (gate)), count_posts ());
  await (aw_join (waiter, void, NULL));
}

static void
open_with_1 (gpointer gate)
{
  gate_open (gate, 1);
}

async static void
several_awaiters (gboolean from_other_thread)
{
  Gate *gate = gate_new ();
  AwTask *a = keep (aw_start (report_int ("a", task_of (gate))));
  AwTask *b = keep (aw_start (report_int ("b", task_of (gate))));
  AwTask *c = keep (aw_start (report_int ("c", task_of (gate))));

  if (from_other_thread)
    on_thread (open_with_1, gate);
  else
    gate_open (gate, 1);
  note ("after set");
  await (aw_when_all (AW_TASKS (a, b, c), NULL));
}

async static void
several_awaiters_same (void)
{
  await (several_awaiters (FALSE));
}

async static void
several_awaiters_other (void)
{
  await (several_awaiters (TRUE));
}

async static int
good_child (void)
{
  note ("good runs");
  await (aw_yield ());
  return 3;
}

async static int
bad_child (GError **error)
{
  note ("bad runs");
  await (aw_yield ());
  return oops (error, "x");
}

async static void
await_twice (void)
{
  AwTask *good = keep (aw_start (good_child ()));
  AwTask *bad = keep (aw_start (bad_child (AW_ERROR)));

  await (report_int ("good", good));
  await (report_int ("good again", good));
  await (report_int ("bad", bad));
  await (report_int ("bad again", bad));
}

/* C cannot throw, so the refusal that SetResult throws is a return value too. */
async static void
second_set_result (void)
{
  Gate *source = gate_new ();
  GError *error = NULL;

  oops (&error, "x");
  note ("try result 1 %s", yes_no (aw_promise_return (source, int, 1)));
  note ("try result 2 %s", yes_no (aw_promise_return (source, int, 2)));
  note ("try error %s", yes_no (aw_promise_fail (source, error)));
  note ("try cancel %s", yes_no (aw_promise_cancel (source)));
  if (!aw_promise_return (source, int, 3))
    note ("set result 3 -> invalid operation");
  await (report_int ("task", task_of (source)));
}

async static int
chain_link (AwTask *previous)
{
  return await (aw_join (previous, int, NULL)) + 1;
}

async static void
deep_chain (void)
{
  Gate *gate = gate_new ();
  AwTask *last = task_of (gate);

  for (int i = 0; i < 100000; i++)
    last = keep (aw_start (chain_link (last)));
  note ("last %s", state (last));
  gate_open (gate, 0);
  await (report_int ("last", last));
}

const Case starting_cases[] = {
  { .name = "hot-start", hot_start },
  { .name = "completed-await-does-not-yield", completed_await },
  { .name = "resume-on-captured-context", resume_on_context },
  { .name = "two-loops", two_loops },
  { .name = "no-context-resumes-on-completer", no_context_resume, .no_context = TRUE },
  { .name = "context-captured-per-await", captured_per_await },
  { .name = "configure-false-on-completed-task", configure_false_completed },
  { .name = "configure-false-in-callee", configure_false_callee },
  { .name = "configure-false-completed-by-ui", configure_false_by_ui },
  { .name = "inline-on-same-context", inline_same_context },
  { .name = "run-continuations-asynchronously", run_asynchronously },
  { .name = "several-awaiters-same-context", several_awaiters_same },
  { .name = "several-awaiters-other-thread", several_awaiters_other },
  { .name = "await-twice", await_twice },
  { .name = "second-set-result", second_set_result },
  { .name = "deep-chain", deep_chain },
  { .name = NULL },
};
