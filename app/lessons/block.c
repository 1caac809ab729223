/* The same work twice: called on the UI thread, and then awaited on the pool. */
#include "lab-lesson.h"

static void
work (guint ms, GCancellable *cancellable)
{
  aw_log ("working for %u ms", ms);
  if (lab_sleep (ms, cancellable))
    aw_log ("work done");
}

async static gboolean
block (LabRun *run, GCancellable *cancellable, GError **error)
{
  guint ms = lab_run_get_input (run, "work");

  await (lab_announce_block (run));
  aw_log ("calling the work: the heartbeat stops");
  work (ms, cancellable);
  lab_end_block (run);

  aw_log ("awaiting the work: the heartbeat goes on");
  await (aw_run (work (ms, cancellable)));

  aw_log ("back on the UI thread");
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static AwTask *
start (LabRun *run, GCancellable *cancellable)
{
  return aw_start (block (run, cancellable, AW_ERROR));
}

const LabLesson lab_lesson_block = {
  .id = "block",
  .group = LAB_GROUP_FIRST_STEPS,
  .title = N_ ("Block the UI"),
  .watch = N_ ("The same work is done twice. Called on the UI thread, it stops the heartbeat and "
               "the whole window. Awaited on the pool, it takes just as long and the heartbeat "
               "goes on."),
  .inputs = { { "work", N_ ("Work (ms)"), LAB_INPUT_NUMBER, 2000, 0, 4000 } },
  .start = start,
};
