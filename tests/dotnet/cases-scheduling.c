/* Post, Yield, Delay and Run, and two whole programs. */

#include "harness.h"

static void
note_and_post (gpointer context)
{
  note ("1");
  aw_context_post (context, note_cb, "4, posted by 1", NULL, NULL);
}

static void
post_2 (gpointer context)
{
  aw_context_post (context, note_cb, "2", NULL, NULL);
}

async static void
post_fifo (void)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();

  aw_context_post (context, note_and_post, context, NULL, NULL);
  on_thread (post_2, context);
  aw_context_post (context, note_cb, "3", NULL, NULL);
  note ("posted");
  await (settle ());
}

async static void
yielding_child (void)
{
  note ("yielding");
  await (aw_yield ());
  note ("resumed");
}

async static void
yield_order (void)
{
  AwTask *child;

  later (note_cb, "posted before");
  child = keep (aw_start (yielding_child ()));
  later (note_cb, "posted after");
  await (aw_join (child, void, NULL));
}

async static void
yield_no_context (void)
{
  note ("before");
  await (aw_yield ());
  note ("after, context %s", has_context ());
}

static AwTask *
start_delay (guint ms)
{
  return keep (aw_start (aw_delay (ms, NULL, AW_ERROR)));
}

async static void
delay_zero (void)
{
  AwTask *delay;

  later (note_cb, "queued earlier");
  delay = start_delay (0);
  note ("delay %s", state (delay));
  await (aw_join (delay, void, NULL));
  note ("after delay");
}

async static void
delay_ordering (void)
{
  AwTask *a, *b, *c, *all;

  hold_clock ();
  a = keep (aw_start (report ("150 ms", start_delay (150))));
  b = keep (aw_start (report ("30 ms", start_delay (30))));
  c = keep (aw_start (report ("90 ms", start_delay (90))));
  all = keep (aw_start (aw_when_all (AW_TASKS (a, b, c), AW_ERROR)));
  note ("started");
  await (aw_join (all, void, NULL));
}

async static int
inner_job (void)
{
  await (aw_delay (5, NULL, NULL));
  note ("inner resumes");
  return 20;
}

async static int
outer_job (void)
{
  int value;

  note ("outer starts, context %s", has_context ());
  value = await (aw_run (inner_job ()));
  note ("outer resumes");
  return value + 1;
}

async static void
failing_job (GError **error)
{
  await (aw_yield ());
  oops (error, "x");
}

async static void
run_nested (void)
{
  await (report_int ("outer", keep (aw_start (aw_run (outer_job ())))));
  await (report ("failing", keep (aw_start (aw_run (failing_job (AW_ERROR))))));
}

async static void
gated_child (const char *name, Gate *gate, gboolean capture)
{
  if (capture)
    await (aw_join (task_of (gate), void, NULL));
  else
    await_anywhere (aw_join (task_of (gate), void, NULL));
  note ("%s resumes", name);
}

async static void
deadlock (void)
{
  Gate *a = gate_new (), *b = gate_new ();
  AwTask *captured = keep (aw_start (gated_child ("captured", a, TRUE)));
  AwTask *unbound = keep (aw_start (gated_child ("free", b, FALSE)));
  AwTask *opener;

  on_thread (gate_open_cb, a);
  note ("blocking wait finished %s", yes_no (aw_task_block (captured, 50, NULL)));
  opener = keep (aw_start (aw_run (gate_open (b, 0))));
  note ("blocking wait finished %s", yes_no (aw_task_block (unbound, 100000, NULL)));
  await (aw_when_all (AW_TASKS (captured, opener), NULL));
}

static void
work_until_told (sem_t *started, sem_t *finish)
{
  note ("worker starts");
  sem_post (started);
  event_wait (finish);
  note ("worker ends");
}

async static void
main_and_worker (void)
{
  sem_t *started = event_new (), *finish = event_new ();
  AwTask *worker = keep (aw_start (aw_run (work_until_told (started, finish))));

  event_wait (started);
  note ("main starts, context %s", has_context ());
  await (aw_delay (10, NULL, NULL));
  note ("delay over, worker %s", state (worker));
  sem_post (finish);
  await (aw_when_all (AW_TASKS (worker), NULL));
  note ("main ends");
}

typedef struct
{
  GCancellable *cancellable;
  Gate *enough;
  AwSemaphore *handled;
  int a, b;
} Ticker;

static void
tick (gpointer data)
{
  Ticker *self = data;

  self->b += self->a;
  self->a = self->b - self->a;
  note ("fibonacci %d", self->b);
  if (self->b == 13)
    {
      g_cancellable_cancel (self->cancellable);
      gate_open (self->enough, 0);
    }
  aw_semaphore_release (self->handled);
}

async static void
run_ticker (Ticker *self)
{
  while (!g_cancellable_is_cancelled (self->cancellable))
    {
      later (tick, self);
      await (aw_semaphore_acquire (self->handled, NULL, NULL));
      await (aw_delay (1, NULL, NULL));
    }
}

async static void
events_while_awaiting (void)
{
  g_autoptr (AwSemaphore) handled = aw_semaphore_new (0);
  Ticker self = { cancellable_new (), gate_new (), handled, 1, 1 };
  AwTask *ticker = keep (aw_start (aw_run (run_ticker (aw_borrow (&self)))));

  note ("main waits");
  await (aw_join (task_of (self.enough), void, NULL));
  note ("main resumes");
  await (report ("ticker", ticker));
}

const Case scheduling_cases[] = {
  { .name = "post-fifo", post_fifo },
  { .name = "yield-goes-to-back-of-queue", yield_order },
  { .name = "yield-no-context", yield_no_context, .no_context = TRUE },
  { .name = "delay-zero", delay_zero },
  { .name = "delay-ordering", delay_ordering },
  { .name = "run-async-lambda-nested", run_nested },
  { .name = "sync-over-async-deadlock", deadlock },
  { .name = "program-main-and-worker", main_and_worker },
  { .name = "program-events-while-awaiting", events_while_awaiting },
  { .name = NULL },
};
