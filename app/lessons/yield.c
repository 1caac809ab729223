/* The word await does not free the thread. Only a suspension does. */
#include "lab-lesson.h"

#define STEP_MS 4

static void
other_work (gpointer data)
{
  aw_log ("other work gets its turn");
}

async static void
long_loop (LabRun *run, gboolean yields, GCancellable *cancellable)
{
  g_autoptr (AwContext) ui = aw_context_ref_current ();
  int steps = lab_run_get_input (run, "steps");

  aw_context_post (ui, other_work, NULL, NULL, NULL);
  aw_log ("other work is queued, and the loop begins");

  for (int step = 1; step <= steps && lab_sleep (STEP_MS, cancellable); step++)
    {
      lab_run_set_progress (run, (double) step / steps);
      if (yields)
        await (aw_yield ()); /* Always suspends, and goes to the back of the queue. */
      else
        await (aw_delay (0, NULL, NULL)); /* Complete already, so the loop runs straight on. */
    }
  aw_log ("the loop has ended");
}

async static gboolean
yield (LabRun *run, GCancellable *cancellable, GError **error)
{
  await (lab_announce_block (run));
  aw_log ("== awaiting what is complete");
  await (long_loop (run, FALSE, cancellable));
  lab_end_block (run);
  await (aw_yield ());

  aw_log ("== awaiting a yield");
  await (long_loop (run, TRUE, cancellable));
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static AwTask *
start (LabRun *run, GCancellable *cancellable)
{
  return aw_start (yield (run, cancellable, AW_ERROR));
}

const LabLesson lab_lesson_yield = {
  .id = "yield",
  .group = LAB_GROUP_UNDER_THE_HOOD,
  .title = N_ ("Suspending, or not"),
  .watch = N_ ("The first loop awaits something that is complete, so it never suspends: the "
               "heartbeat stops and queued work must wait. The second yields at each step. Now "
               "that work runs at once, and the progress bar moves."),
  .inputs = { { "steps", N_ ("Steps"), LAB_INPUT_NUMBER, 200, 1, 800 } },
  .start = start,
};
