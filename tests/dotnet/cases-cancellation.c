/* Cancellation, progress and task-local values. */

#include "harness.h"

static AwLocal local;

async static void
check_late (GCancellable *cancellable, GError **error)
{
  note ("child runs");
  await (aw_yield ());
  note ("child checks");
  g_cancellable_set_error_if_cancelled (cancellable, error);
}

async static void
cancel_before_start (void)
{
  GCancellable *token = cancellable_new ();
  AwTask *child;

  g_cancellable_cancel (token);
  await (report ("run",
                 keep (aw_start (aw_run_cancellable (note_cb ("not reached"), token, AW_ERROR)))));
  note ("delay 0 %s", state (keep (aw_start (aw_delay (0, token, AW_ERROR)))));
  child = keep (aw_start (check_late (token, AW_ERROR)));
  await (report ("child", child));
  note ("child %s", state (child));
}

static void
note_finally (const int *unused)
{
  note ("finally");
}

async static void
await_delay (AwTask *delay, GError **error)
{
  FINALLY (note_finally) int block = 0;

  if (await (aw_join (delay, gboolean, error)))
    note ("not reached");
}

async static void
cancel_during_delay (void)
{
  GCancellable *token = cancellable_new ();
  AwTask *delay = keep (aw_start (aw_delay (60000, token, AW_ERROR)));
  AwTask *child = keep (aw_start (await_delay (delay, AW_ERROR)));

  g_cancellable_cancel (token);
  note ("cancel returned, delay %s, child %s", state (delay), state (child));
  await (report ("child", child));
  note ("child %s", state (child));
}

static int
cancel_while_running (GCancellable *token)
{
  g_cancellable_cancel (token);
  note ("canceled while running");
  return 7;
}

async static void
cancel_after_completion (void)
{
  GCancellable *token = cancellable_new ();
  AwTask *delay = keep (aw_start (aw_delay (1, token, AW_ERROR)));

  await (aw_join (delay, void, NULL));
  await (report_int (
      "run", keep (aw_start (aw_run_cancellable (cancel_while_running (token), token, AW_ERROR)))));
  await (report ("delay", delay));
}

static void
cancelled_cb (GCancellable *token, gpointer text)
{
  note_cb (text);
}

static gulong
register_note (GCancellable *token, const char *text)
{
  return g_cancellable_connect (token, G_CALLBACK (cancelled_cb), (gpointer) text, NULL);
}

static void
cancel_twice (gpointer token)
{
  g_cancellable_cancel (token);
  g_cancellable_cancel (token);
  note ("cancel returned");
}

async static void
cancel_callbacks (void)
{
  GCancellable *token = cancellable_new ();

  register_note (token, "first");
  g_cancellable_disconnect (token, register_note (token, "not reached"));
  register_note (token, "second");
  on_thread (cancel_twice, token);
  register_note (token, "late");
  note ("register returned");
}

typedef struct
{
  AwProgress *progress;
  Gate *gate;
} Work;

static void
progress_cb (double n, gpointer data)
{
  note ("progress %g", n);
}

static void
report_three (gpointer data)
{
  const Work *work = data;

  for (int n = 1; n <= 3; n++)
    aw_progress_report (work->progress, n);
  gate_open (work->gate, 0);
}

async static void
progress_order (void)
{
  g_autoptr (AwProgress) progress = aw_progress_new (progress_cb, NULL, NULL, NULL);
  Work work = { progress, gate_new () };

  aw_progress_report (progress, 0);
  note ("report returned");
  later_on_pool (report_three, &work);
  await (aw_join (task_of (work.gate), void, NULL));
  note ("work done");
}

static int
get_local (void)
{
  return GPOINTER_TO_INT (aw_local_get (&local));
}

static void
set_local (int value)
{
  aw_local_set (&local, GINT_TO_POINTER (value));
}

async static void
change_local (void)
{
  note ("child sees %d", get_local ());
  set_local (2);
  await (aw_yield ());
  note ("child sees %d", get_local ());
}

async static void
async_local_down (void)
{
  AwTask *child;

  set_local (1);
  child = keep (aw_start (change_local ()));
  note ("after call %d", get_local ());
  set_local (3);
  await (aw_join (child, void, NULL));
  note ("after await %d", get_local ());
}

static void
look_from_job (sem_t *go, Gate *gate)
{
  event_wait (go);
  note ("run sees %d", get_local ());
  set_local (9);
  gate_open (gate, 0);
}

static void
look_from_loop (gpointer go)
{
  note ("unrelated loop work sees %d", get_local ());
  sem_post (go);
}

async static void
async_local_run (void)
{
  sem_t *go = event_new ();
  Gate *gate = gate_new ();
  AwTask *job;

  set_local (1);
  job = keep (aw_start (aw_run (look_from_job (go, gate))));
  set_local (2);
  later (look_from_loop, go);
  await_anywhere (aw_join (task_of (gate), void, NULL));
  note ("awaiter sees %d", get_local ());
  await (aw_join (job, void, NULL));
}

const Case cancellation_cases[] = {
  { .name = "cancel-before-start", cancel_before_start },
  { .name = "cancel-during-delay", cancel_during_delay },
  { .name = "cancel-after-completion", cancel_after_completion },
  { .name = "cancel-callback-order", cancel_callbacks },
  { .name = "progress-order-and-thread", progress_order },
  { .name = "async-local-down-not-up", async_local_down },
  { .name = "async-local-across-run", async_local_run },
  { .name = NULL },
};
