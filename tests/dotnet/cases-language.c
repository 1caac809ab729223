/* The awaiter pattern, and the order of evaluation. */

#include "harness.h"

typedef struct
{
  gboolean completed;
  int result;
  gboolean blocks;
  AwContinuation *resume;
} Probe;

static gboolean
probe_is_completed (gpointer probe)
{
  note ("IsCompleted");
  return ((Probe *) probe)->completed;
}

static void
probe_on_completed (gpointer probe, AwContinuation *resume)
{
  note ("OnCompleted");
  ((Probe *) probe)->resume = resume;
}

static void
probe_get_result (gpointer data, gpointer result, GError **error)
{
  const Probe *probe = data;

  note ("GetResult");
  if (probe->blocks)
    on_thread (note_cb, "working");
  *(int *) result = probe->result;
}

static AwAwaiter
probe_get_awaiter (Probe *probe)
{
  static const AwAwaiterFuncs funcs = { probe_is_completed, probe_on_completed, probe_get_result };

  note ("GetAwaiter");
  return (AwAwaiter){ &funcs, probe };
}

async static void
await_probe (Probe *probe)
{
  note ("got %d", await (aw_awaiter (probe_get_awaiter (probe), int, NULL)));
}

async static void
awaiter_completed (void)
{
  Probe probe = { .completed = TRUE, .result = 1 };
  AwTask *child = keep (aw_start (await_probe (aw_borrow (&probe))));

  note ("child %s", state (child));
  await (aw_join (child, void, NULL));
}

static void
resume_cb (gpointer continuation)
{
  aw_continuation_run (continuation);
}

async static void
awaiter_pending (void)
{
  Probe probe = { .result = 2 };
  AwTask *child = keep (aw_start (await_probe (aw_borrow (&probe))));

  note ("child %s", state (child));
  on_thread (resume_cb, probe.resume);
  note ("child %s", state (child));
  await (aw_join (child, void, NULL));
}

async static void
awaiter_blocking (void)
{
  Probe probe = { .completed = TRUE, .result = 3, .blocks = TRUE };

  later (note_cb, "queued earlier");
  await (await_probe (&probe));
  note ("posts %u", count_posts ());
}

static int
now (int n)
{
  note ("now %d", n);
  return n;
}

async static int
slow (int n)
{
  note ("slow %d starts", n);
  await (aw_yield ());
  note ("slow %d ends", n);
  return n;
}

static void
call (int a, int b, int c, int d, int e, int f)
{
  note ("call %d,%d,%d,%d,%d,%d", a, b, c, d, e, f);
}

static void
change_x (gpointer x)
{
  *(int *) x = 6;
  note ("x changed");
}

async static void
order_arguments (void)
{
  int x = 1;

  later (change_x, &x);
  call (x, now (2), await (slow (3)), now (4), await (slow (5)), x);
}

async static void
order_short_circuit (void)
{
  note ("and %s", yes_no (now (0) != 0 && await (slow (1)) != 0));
  note ("or %s", yes_no (await (slow (2)) != 0 || await (slow (3)) != 0));
  note ("conditional %d", now (0) != 0 ? await (slow (4)) : await (slow (5)));
}

typedef struct
{
  int slots[2];
  int i;
} Table;

static void
change_slot_and_index (gpointer data)
{
  Table *table = data;

  table->slots[0] = 100;
  table->i = 1;
  note ("slot and index changed");
}

async static void
order_compound (void)
{
  Table table = { { 10, 20 }, 0 };

  later (change_slot_and_index, &table);
  table.slots[table.i] += await (slow (1));
  note ("slots %d,%d", table.slots[0], table.slots[1]);
}

async static void
order_loop (void)
{
  for (int i = 0; i < await (slow (2)); i += await (slow (1)))
    {
      if (i == 0)
        {
          note ("continue");
          continue;
        }
      note ("body %d", i);
    }
  note ("after loop");
}

const Case language_cases[] = {
  { .name = "awaiter-completed", awaiter_completed },
  { .name = "awaiter-pending", awaiter_pending },
  { .name = "awaiter-blocking", awaiter_blocking },
  { .name = "order-arguments", order_arguments },
  { .name = "order-short-circuit", order_short_circuit },
  { .name = "order-compound-assignment", order_compound },
  { .name = "order-loop-condition", order_loop },
  { .name = NULL },
};
