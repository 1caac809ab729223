/* The cost of an await that does not suspend, beside the same function in plain C. */

#include "workload.h"

/* The workload fib-suspending sets this, so the optimiser cannot drop the path that suspends. */
static gboolean leaves_yield;

static int
fib_plain (int n)
{
  return n < 2 ? n : fib_plain (n - 1) + fib_plain (n - 2);
}

async static int
fib (int n)
{
  if (n < 2)
    {
      if (leaves_yield)
        await (aw_yield ());
      return n;
    }
  return await (fib (n - 1)) + await (fib (n - 2));
}

static Outcome
fib_outcome (int n, int result)
{
  double previous = 1;
  double calls = 1;

  for (int i = 1; i < n; i++)
    {
      double next = previous + calls + 1;

      previous = calls;
      calls = next;
    }
  return (Outcome){ .checksum = result, .operations = calls };
}

static Outcome
run_fib_plain (int n)
{
  return fib_outcome (n, fib_plain (n));
}

static Outcome
run_fib (int n)
{
  return fib_outcome (n, aw_block_on (fib (n)));
}

static Outcome
run_fib_suspending (int n)
{
  leaves_yield = TRUE;
  return run_fib (n);
}

const Workload fib_workloads[] = {
  { "fib-plain", "call", run_fib_plain, 30, 40, UNIT_WALL_NS, 30 },
  { "fib", "call", run_fib, 30, 40, UNIT_WALL_NS, 30 },
  { "fib-suspending", "call", run_fib_suspending, 20, 30, UNIT_WALL_NS, 15 },
  { 0 },
};
