/* The same work twice: called on the UI thread, and then awaited on the pool. */
#include "lab-lesson.h"

typedef struct
{
  LabRun *run;
  GCancellable *cancellable;
  AwPromise *promise;
} Block;

static void
work (gpointer data)
{
  Block *self = data;
  guint ms = lab_run_get_input (self->run, "work");

  aw_log ("working for %u ms", ms);
  if (lab_sleep (ms, self->cancellable))
    aw_log ("work done");
}

static void
finish (AwTask *job, gpointer data)
{
  Block *self = data;

  aw_log ("back on the UI thread");
  if (g_cancellable_is_cancelled (self->cancellable))
    aw_promise_cancel (self->promise);
  else
    aw_promise_return_void (self->promise);
  aw_promise_unref (self->promise);
}

static void
work_twice (AwTask *painted, gpointer data)
{
  Block *self = data;
  g_autoptr (AwTask) job = NULL;

  aw_log ("calling the work: the heartbeat stops");
  work (self);
  aw_task_unref (lab_run_warn (self->run, NULL));

  aw_log ("awaiting the work: the heartbeat goes on");
  job = aw_task_run (work, self);
  aw_task_then (job, finish, self, g_free);
}

static AwTask *
start (LabRun *run, GCancellable *cancellable)
{
  Block *self = g_new (Block, 1);
  g_autoptr (AwTask) painted = lab_run_warn (run, _ ("The UI thread is blocked on purpose"));

  *self = (Block){ run, cancellable, aw_promise_new (void) };
  aw_task_then (painted, work_twice, self, NULL);
  return aw_task_ref (aw_promise_get_task (self->promise));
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
