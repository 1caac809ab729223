/* The workloads that .NET, tokio, Vala and GLib are compared on, and their near relatives. */

#include "workload.h"

#define YIELDS_EACH 1000
#define CHAIN_DEPTH 100

/* Waits for the tasks, adds up their results and frees them. */
async static gint64
join_and_sum (AwTask **tasks, int n)
{
  gint64 sum = 0;

  await (aw_when_all (tasks, n, NULL));
  for (int i = 0; i < n; i++)
    {
      sum += aw_task_get (tasks[i], int, NULL);
      aw_task_unref (tasks[i]);
    }
  return sum * on_main_thread;
}

async static int
yielder (int n)
{
  int count = 0;

  for (int i = 0; i < n; i++)
    {
      await (aw_yield ());
      count += on_main_thread;
    }
  return count;
}

static Outcome
run_yield (int n)
{
  return (Outcome){ .checksum = aw_block_on (yielder (n)), .operations = n };
}

static void
ignore_event (const AwEvent *event, gpointer data)
{
}

static Outcome
run_yield_traced (int n)
{
  g_autoptr (AwTracer) tracer = aw_tracer_new (ignore_event, NULL, NULL);
  Outcome outcome;

  aw_tracer_push (tracer);
  outcome = run_yield (n);
  aw_tracer_pop ();
  return outcome;
}

async static gint64
yield_many (int n)
{
  g_autofree AwTask **tasks = g_new (AwTask *, n);

  for (int i = 0; i < n; i++)
    tasks[i] = aw_start (yielder (YIELDS_EACH));
  return await (join_and_sum (tasks, n));
}

static Outcome
run_yield_many (int n)
{
  return (Outcome){ .checksum = aw_block_on (yield_many (n)),
                    .operations = (double) n * YIELDS_EACH };
}

static int
add_one (int value)
{
  return value + 1;
}

async static gint64
hop (int n)
{
  gint64 sum = 0;

  for (int i = 0; i < n; i++)
    {
      gint64 value = await (aw_run (add_one (i)));

      sum += value * on_main_thread;
    }
  return sum;
}

static Outcome
run_hop (int n)
{
  return (Outcome){ .checksum = aw_block_on (hop (n)), .operations = n };
}

async static gint64
fanout (int n)
{
  g_autofree AwTask **jobs = g_new (AwTask *, n);

  for (int i = 0; i < n; i++)
    jobs[i] = aw_start (aw_run (add_one (i)));
  return await (join_and_sum (jobs, n));
}

static Outcome
run_fanout (int n)
{
  return (Outcome){ .checksum = aw_block_on (fanout (n)), .operations = n };
}

static void
add_to_sum (gpointer value, gpointer sum)
{
  g_atomic_pointer_add ((gssize *) sum, add_one (GPOINTER_TO_INT (value) - 1));
}

/* The least that a pool built on GThreadPool could cost: no task, and no result each. */
static Outcome
run_fanout_gthreadpool (int n)
{
  gssize sum = 0;
  GThreadPool *pool =
      g_thread_pool_new (add_to_sum, &sum, (int) g_get_num_processors (), FALSE, NULL);

  for (int i = 0; i < n; i++)
    g_thread_pool_push (pool, GINT_TO_POINTER (i + 1), NULL);
  g_thread_pool_free (pool, FALSE, TRUE);
  return (Outcome){ .checksum = sum, .operations = n };
}

async static int
park (AwTask *task)
{
  return await (aw_join (task, int, NULL)) * on_main_thread;
}

async static Outcome
parked (int n)
{
  g_autofree AwPromise **promises = g_new (AwPromise *, n);
  g_autofree AwTask **waiters = g_new (AwTask *, n);
  Outcome outcome = { .operations = n };

  /* The arrays are resident before the baseline.
   * NOLINTBEGIN(clang-analyzer-unix.Malloc): it does not know g_autofree */
  memset (promises, 1, n * sizeof (AwPromise *));
  memset (waiters, 1, n * sizeof (AwTask *));

  outcome.bytes = -get_resident_bytes ();
  for (int i = 0; i < n; i++)
    {
      promises[i] = aw_promise_new (int);
      waiters[i] = aw_start (park (aw_promise_get_task (promises[i])));
    }
  outcome.bytes += get_resident_bytes ();

  for (int i = 0; i < n; i++)
    {
      aw_promise_return (promises[i], int, 1);
      aw_promise_unref (promises[i]);
    }
  outcome.checksum = await (join_and_sum (waiters, n));
  return outcome;
  /* NOLINTEND(clang-analyzer-unix.Malloc) */
}

static Outcome
run_parked (int n)
{
  return aw_block_on (parked (n));
}

async static int
sleeper (guint ms)
{
  await (aw_delay (ms, NULL, NULL));
  return on_main_thread;
}

async static gint64
timers (int n)
{
  g_autofree AwTask **tasks = g_new (AwTask *, n);

  for (int i = 0; i < n; i++)
    tasks[i] = aw_start (sleeper (i % 101));
  return await (join_and_sum (tasks, n));
}

static Outcome
run_timers (int n)
{
  return (Outcome){ .checksum = aw_block_on (timers (n)), .operations = n };
}

async static int
level (int depth)
{
  if (depth > 1)
    return await (level (depth - 1)) + 1;
  await (aw_yield ());
  return on_main_thread;
}

async static gint64
chain (int n)
{
  gint64 sum = 0;

  for (int i = 0; i < n; i++)
    sum += await (level (CHAIN_DEPTH));
  return sum * on_main_thread;
}

static Outcome
run_chain (int n)
{
  return (Outcome){ .checksum = aw_block_on (chain (n)), .operations = (double) n * CHAIN_DEPTH };
}

/* Taking the address of `error` pins it, so this allocates even though it never suspends. */
async static int
call_with_error (void)
{
  g_autoptr (GError) error = NULL;

  return await (aw_delay (0, NULL, &error)) && error == NULL;
}

async static gint64
pinned (int n)
{
  gint64 sum = 0;

  for (int i = 0; i < n; i++)
    sum += await (call_with_error ());
  return sum;
}

static Outcome
run_pinned (int n)
{
  return (Outcome){ .checksum = aw_block_on (pinned (n)), .operations = n };
}

const Workload core_workloads[] = {
  { "yield", "yield", run_yield, 10000, 1000000, UNIT_WALL_NS, 0 },
  { "yield-traced", "yield", run_yield_traced, 10000, 1000000, UNIT_WALL_NS, 0 },
  { "yield-many", "yield", run_yield_many, 10, 1000, UNIT_WALL_NS, 0 },
  { "hop", "round trip", run_hop, 500, 50000, UNIT_WALL_NS, 0 },
  { "fanout", "job", run_fanout, 1000, 100000, UNIT_WALL_NS, 0 },
  { "fanout-gthreadpool", "job", run_fanout_gthreadpool, 1000, 100000, UNIT_WALL_NS, 0 },
  { "parked", "suspended call", run_parked, 10000, 1000000, UNIT_BYTES, 10 },
  { "timers", "timer", run_timers, 10000, 1000000, UNIT_CPU_NS, 0 },
  { "chain", "level", run_chain, 100, 10000, UNIT_WALL_NS, 0 },
  { "pinned", "call", run_pinned, 10000, 1000000, UNIT_WALL_NS, 0 },
  { 0 },
};
