/* The classic mistake: the UI thread blocks on a task that needs the UI thread to finish. */
#include "lab-lesson.h"

#define WORK_MS 100

async static void
load (GCancellable *cancellable)
{
  /* The rest of this function will be posted to the UI thread. */
  await (aw_run (lab_sleep (WORK_MS, cancellable)));
  aw_log ("load goes on after its await");
}

async static void
load_anywhere (GCancellable *cancellable)
{
  await_anywhere (aw_run (lab_sleep (WORK_MS, cancellable)));
  aw_log ("load goes on after its await");
}

async static gboolean
deadlock (LabRun *run, GCancellable *cancellable, GError **error)
{
  g_autoptr (AwTask) task = NULL;
  g_autoptr (GError) failure = NULL;

  await (lab_announce_block (run));
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  if (lab_run_get_input (run, "anywhere"))
    task = aw_start (load_anywhere (cancellable));
  else
    task = aw_start (load (cancellable));

  /* C#'s task.Wait(). Only the timeout gets this thread out again. */
  aw_log ("blocking on the task");
  if (aw_task_block (task, lab_run_get_input (run, "timeout"), &failure))
    aw_log ("the task did not need this thread");
  else
    aw_log ("%s", failure->message);
  lab_end_block (run);

  aw_log ("awaiting the task");
  await (aw_join (task, void, NULL));
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static AwTask *
start (LabRun *run, GCancellable *cancellable)
{
  return aw_start (deadlock (run, cancellable, AW_ERROR));
}

const LabLesson lab_lesson_deadlock = {
  .id = "deadlock",
  .group = LAB_GROUP_PITFALLS,
  .title = N_ ("Deadlock"),
  .watch = N_ ("The UI thread blocks on a task, and the rest of that task is queued for the UI "
               "thread. The Timeline shows it stranded there until the wait times out. Awaiting "
               "the task mends this, and so does await_anywhere inside it."),
  .inputs = { { "timeout", N_ ("Timeout (ms)"), LAB_INPUT_NUMBER, 1500, 200, 4000 },
              { "anywhere", N_ ("Use await_anywhere"), LAB_INPUT_SWITCH, .value = FALSE } },
  .start = start,
};
