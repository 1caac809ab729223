/* A waiting task is a small frame on the heap, so there can be very many. */
#include "lab-lesson.h"

#define BATCH 200

typedef struct
{
  LabRun *run;
  int size;
  int waiting;
} Crowd;

async static void
runner (Crowd *crowd, AwTask *starting_gun)
{
  /* All of them run on the UI thread, so the count needs no lock. */
  lab_run_set_progress (crowd->run, (double) ++crowd->waiting / crowd->size);
  await (aw_join (starting_gun, void, NULL));
  lab_run_set_progress (crowd->run, (double) --crowd->waiting / crowd->size);
}

async static gboolean
flood (LabRun *run, GCancellable *cancellable, GError **error)
{
  Crowd crowd = { run, lab_run_get_input (run, "tasks"), 0 };
  g_autoptr (AwPromise) gun = aw_promise_new (void);
  g_autoptr (AwGroup) group = aw_group_new (AW_UNLIMITED, NULL);

  aw_log ("starting %d tasks", crowd.size);
  for (int i = 1; i <= crowd.size && !g_cancellable_is_cancelled (cancellable); i++)
    {
      aw_group_add (group, aw_start (runner (aw_borrow (&crowd), aw_promise_get_task (gun))));

      /* This loop is one piece of work like any other, so it must not run for long. */
      if (i % BATCH == 0)
        await (aw_yield ());
    }
  aw_log ("%d tasks are waiting", crowd.waiting);

  /* Now another thread posts them all. The context runs its queue a millisecond at a time, and
   * lets the window paint in between. */
  await (aw_run (aw_promise_return_void (gun)));
  await (aw_group_join (group, NULL));

  aw_log ("%d tasks are waiting", crowd.waiting);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static AwTask *
start (LabRun *run, GCancellable *cancellable)
{
  return aw_start (flood (run, cancellable, AW_ERROR));
}

const LabLesson lab_lesson_flood = {
  .id = "flood",
  .group = LAB_GROUP_SPEED,
  .title = N_ ("A flood of tasks"),
  .watch = N_ ("The bar fills as tasks start and wait, all at once and with no thread of their "
               "own. Then all are posted to the UI thread together, and the bar empties as they "
               "run. The heartbeat holds throughout."),
  .inputs = { { "tasks", N_ ("Tasks"), LAB_INPUT_NUMBER, 100000, 1, 200000 } },
  .start = start,
};
