/* An await in the middle of an expression: what is evaluated before it, and what after? */
#include "lab-lesson.h"

static int
now (int value)
{
  aw_log ("evaluating %d", value);
  return value;
}

/* Gives the value after a wait, during which *counter goes up by 100. */
async static int
later (int value, int *counter, guint ms, GCancellable *cancellable)
{
  aw_log ("awaiting %d", value);
  await (aw_delay (ms, cancellable, NULL));
  if (counter != NULL)
    {
      *counter += 100;
      aw_log ("meanwhile, n becomes %d", *counter);
    }
  return value;
}

async static gboolean
order (guint ms, GCancellable *cancellable, GError **error)
{
  int n = 1;
  int sum;

  aw_log ("== left to right, across the await");
  sum = now (1) + await (later (2, NULL, ms, cancellable)) + now (3);
  aw_log ("sum = %d", sum);

  aw_log ("== n + await reads n before the wait");
  sum = n + await (later (10, &n, ms, cancellable));
  aw_log ("sum = %d", sum);

  aw_log ("== n += await reads n after the wait");
  n = 1;
  n += await (later (10, &n, ms, cancellable));
  aw_log ("n = %d", n);

  aw_log ("== && skips an await that it does not need");
  sum = now (0) && await (later (5, NULL, ms, cancellable));
  aw_log ("result = %d", sum);

  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static AwTask *
start (LabRun *run, GCancellable *cancellable)
{
  return aw_start (order (lab_run_get_input (run, "delay"), cancellable, AW_ERROR));
}

const LabLesson lab_lesson_order = {
  .id = "order",
  .group = LAB_GROUP_UNDER_THE_HOOD,
  .title = N_ ("Order of evaluation"),
  .watch = N_ ("Operands are evaluated from left to right, and those before an await are saved "
               "across it. So n + await uses the old n, though n changes during the wait. An "
               "assignment evaluates its right side first, so n += await loses no update."),
  .inputs = { { "delay", N_ ("Delay (ms)"), LAB_INPUT_NUMBER, 300, 0, 10000 } },
  .start = start,
};
