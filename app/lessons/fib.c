/* What does an await cost when it need not wait? Three ways to compute fib(n), timed now. */
#include "lab-lesson.h"

#include <time.h>

#define ROUNDS 3

/* Never set. But another file could, so the optimiser must keep the code that suspends. */
gboolean fib_must_wait;

static int
fib_plain (int n)
{
  if (n < 2)
    return n;
  return fib_plain (n - 1) + fib_plain (n - 2);
}

/* A call that is awaited directly makes no task, and no frame unless it suspends. */
async static int
fib_awaited (int n)
{
  if (n < 2)
    {
      if (fib_must_wait)
        await (aw_yield ());
      return n;
    }
  return await (fib_awaited (n - 1)) + await (fib_awaited (n - 2));
}

async static int
fib_tasks (int n)
{
  if (n < 2)
    {
      if (fib_must_wait)
        await (aw_yield ());
      return n;
    }

  g_autoptr (AwTask) a = aw_start (fib_tasks (n - 1));
  g_autoptr (AwTask) b = aw_start (fib_tasks (n - 2));

  return await (aw_join (a, int, NULL)) + await (aw_join (b, int, NULL));
}

typedef enum
{
  PLAIN,
  TASKS,
  AWAITED,
  N_WAYS,
} Way;

static const char *const names[N_WAYS] = {
  [PLAIN] = N_ ("Plain C"),
  [TASKS] = N_ ("A task per call"),
  [AWAITED] = N_ ("Awaited directly"),
};

/* This thread's CPU time, which other programs do not add to. */
static double
cpu_ms (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

/* The best of a few rounds, with tracing off: recording a call costs far more than making it. */
static double
measure (Way way, int n, GCancellable *cancellable)
{
  double best = G_MAXDOUBLE;
  int result = 0;

  aw_tracer_push (NULL);
  for (int round = 0; round < ROUNDS && !g_cancellable_is_cancelled (cancellable); round++)
    {
      double begin = cpu_ms ();
      double took;

      if (way == PLAIN)
        result = fib_plain (n);
      else if (way == TASKS)
        result = aw_block_on (fib_tasks (n));
      else
        result = aw_block_on (fib_awaited (n));
      took = cpu_ms () - begin;
      best = MIN (best, took);
    }
  aw_tracer_pop ();

  if (!g_cancellable_is_cancelled (cancellable))
    aw_log ("fib(%d) = %d", n, result);
  return best;
}

async static gboolean
fib (LabRun *run, GCancellable *cancellable, GError **error)
{
  for (Way way = PLAIN; way < N_WAYS; way++)
    {
      double ms = await (aw_run (measure (way, lab_run_get_input (run, "n"), cancellable)));

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      lab_run_add_bar (run, _ (names[way]), ms, "ms");
    }
  return TRUE;
}

static AwTask *
start (LabRun *run, GCancellable *cancellable)
{
  return aw_start (fib (run, cancellable, AW_ERROR));
}

const LabLesson lab_lesson_fib = {
  .id = "fib",
  .group = LAB_GROUP_SPEED,
  .title = N_ ("What an await costs"),
  .watch = N_ ("The same recursion is timed three ways, now, on this machine. With a task for "
               "every call, making tasks is nearly all the work. A call that is awaited directly "
               "makes no task, and comes close to plain C."),
  .inputs = { { "n", N_ ("Fibonacci of"), LAB_INPUT_NUMBER, 31, 20, 35 } },
  .start = start,
};
