/* An await, written out by hand: the function is cut in pieces, and move_next() runs one. */
#include "lab-fibonacci.h"
#include "lab-lesson.h"

typedef struct
{
  enum
  {
    STARTING,
    AWAITING_DELAY,
    AWAITING_JOB,
    AWAITING_PRODUCER,
  } state;
  AwPromise *promise;
  AwAwaiter awaiter;

  /* What would be parameters and locals. */
  guint delay;
  GCancellable *cancellable;
  GCancellable *stop_producer;
  AwContext *context;
  AwTask *job;
  AwTask *producer;
  GError *error;
} Sample;

static void move_next (gpointer data);

static void
sub (gpointer cancellable)
{
  aw_log ("I'm sub");
  if (lab_sleep (1000, cancellable))
    aw_log ("bye!");
}

static void
log_fibonacci (gpointer number)
{
  aw_log ("fibonacci %u", GPOINTER_TO_UINT (number));
}

static void
produce_events (gpointer data)
{
  Sample *self = data;
  LabFibonacci fibonacci = { 0 };

  aw_log ("PeriodicEvents started.");
  while (lab_sleep (200, self->stop_producer))
    aw_context_post (self->context, log_fibonacci,
                     GUINT_TO_POINTER (lab_fibonacci_next (&fibonacci)), NULL, NULL);
}

/* Takes the task. Whether or not it is complete, move_next() is called again when it is. */
static void
await_task (Sample *self, AwTask *task)
{
  self->state++;
  self->awaiter = aw_task_get_awaiter (task);
  aw_task_unref (task);

  if (aw_awaiter_is_completed (self->awaiter))
    move_next (self);
  else
    aw_awaiter_on_completed (self->awaiter, aw_continuation_new (move_next, self));
}

static void
finish (Sample *self)
{
  if (self->error != NULL)
    aw_promise_fail (self->promise, self->error);
  else
    aw_promise_return_void (self->promise);

  aw_promise_unref (self->promise);
  aw_task_unref (self->job);
  aw_context_unref (self->context);
  g_object_unref (self->stop_producer);
  g_free (self);
}

static void
move_next (gpointer data)
{
  Sample *self = data;

  if (self->state != STARTING)
    aw_awaiter_get_result (self->awaiter, NULL, self->error == NULL ? &self->error : NULL);

  switch (self->state)
    {
    case STARTING:
      self->producer = aw_task_run (produce_events, self);
      self->job = aw_task_run (sub, self->cancellable);
      aw_log ("I'm main");
      aw_log ("Ctx=%s", aw_context_get_name (self->context));
      aw_log ("await %ums", self->delay);
      await_task (self, aw_task_delay (self->delay, self->cancellable));
      break;

    case AWAITING_DELAY:
      if (self->error == NULL)
        aw_log ("end await. await sub thread...");
      await_task (self, aw_task_when_all (&self->job, 1));
      break;

    case AWAITING_JOB:
      if (self->error == NULL &&
          !g_cancellable_set_error_if_cancelled (self->cancellable, &self->error))
        aw_log ("bye!");
      g_cancellable_cancel (self->stop_producer);
      await_task (self, self->producer);
      break;

    case AWAITING_PRODUCER:
      finish (self);
      break;
    }
}

static AwTask *
start (LabRun *run, GCancellable *cancellable)
{
  Sample *self = g_new0 (Sample, 1);
  AwTask *task;

  self->promise = aw_promise_new (void);
  self->delay = lab_run_get_input (run, "delay");
  self->cancellable = cancellable;
  self->stop_producer = g_cancellable_new ();
  self->context = aw_context_ref_current ();

  task = aw_task_ref (aw_promise_get_task (self->promise));
  move_next (self);
  return task;
}

const LabLesson lab_lesson_sample = {
  .id = "sample",
  .group = LAB_GROUP_FIRST_STEPS,
  .title = N_ ("Await and return"),
  .watch = N_ ("The thread before and after the await is the same, and the job’s is another. "
               "Fibonacci lines arrive on the UI thread during the wait, so that thread was never "
               "blocked."),
  .inputs = { { "delay", N_ ("Delay (ms)"), LAB_INPUT_NUMBER, 500, 0, 10000 } },
  .start = start,
};
