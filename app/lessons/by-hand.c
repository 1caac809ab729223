/* One function twice: with await, and as the state machine that an await stands for. */
#include "lab-lesson.h"

async static int
sum (int n, guint ms, GCancellable *cancellable, GError **error)
{
  int total = 0;

  for (int i = 1; i <= n; i++)
    {
      aw_log ("waiting for %d", i);
      if (!await (aw_delay (ms, cancellable, error)))
        return -1;
      total += i;
      aw_log ("total = %d", total);
    }
  return total;
}

typedef struct
{
  /* Where to go on. */
  enum
  {
    AT_START,
    AFTER_DELAY,
  } state;
  /* The builder: it completes the task that the caller holds. */
  AwPromise *builder;
  AwAwaiter awaiter;

  /* The parameters and locals, which must outlive each call of move_next(). */
  int n;
  guint ms;
  GCancellable *cancellable;
  int total;
  int i;
} Sum;

static void
sum_free (Sum *self)
{
  aw_promise_unref (self->builder);
  g_free (self);
}

/* Runs from one await to the next. */
static void
move_next (gpointer data)
{
  Sum *self = data;
  GError *error = NULL;
  AwTask *delay;

  if (self->state == AFTER_DELAY)
    goto after_delay;

  for (self->i = 1; self->i <= self->n; self->i++)
    {
      aw_log ("waiting for %d", self->i);

      delay = aw_task_delay (self->ms, self->cancellable);
      self->awaiter = aw_task_get_awaiter (delay);
      aw_task_unref (delay);
      if (!aw_awaiter_is_completed (self->awaiter))
        {
          /* To suspend is to note the place, ask to be called again, and return. */
          self->state = AFTER_DELAY;
          aw_awaiter_on_completed (self->awaiter, aw_continuation_new (move_next, self));
          return;
        }

    after_delay:
      aw_awaiter_get_result (self->awaiter, NULL, &error);
      if (error != NULL)
        {
          aw_promise_fail (self->builder, error);
          sum_free (self);
          return;
        }

      self->total += self->i;
      aw_log ("total = %d", self->total);
    }

  aw_promise_return (self->builder, int, self->total);
  sum_free (self);
}

/* What aw_start (sum (…)) does: run up to the first suspension, and give the task. */
static AwTask *
start_sum_by_hand (int n, guint ms, GCancellable *cancellable)
{
  Sum *self = g_new (Sum, 1);
  AwTask *task;

  *self = (Sum){ .builder = aw_promise_new (int), .n = n, .ms = ms, .cancellable = cancellable };
  task = aw_task_ref (aw_promise_get_task (self->builder));
  move_next (self);
  return task;
}

async static gboolean
show_result (AwTask *task, GError **error)
{
  aw_log ("the caller has its task");
  if (!await (aw_wait (task, AW_FOREVER, NULL, error)))
    return FALSE;

  aw_log ("result: %d", aw_task_get (task, int, NULL));
  return TRUE;
}

async static gboolean
by_hand (int n, guint ms, GCancellable *cancellable, GError **error)
{
  g_autoptr (AwTask) compiled = NULL;
  g_autoptr (AwTask) written = NULL;

  aw_log ("== with await");
  compiled = aw_start (sum (n, ms, cancellable, AW_ERROR));
  if (!await (show_result (compiled, error)))
    return FALSE;

  aw_log ("== by hand");
  written = start_sum_by_hand (n, ms, cancellable);
  return await (show_result (written, error));
}

static AwTask *
start (LabRun *run, GCancellable *cancellable)
{
  return aw_start (by_hand (lab_run_get_input (run, "count"), lab_run_get_input (run, "delay"),
                            cancellable, AW_ERROR));
}

const LabLesson lab_lesson_by_hand = {
  .id = "by-hand",
  .group = LAB_GROUP_UNDER_THE_HOOD,
  .title = N_ ("Await by hand"),
  .watch = N_ ("One function runs twice: with await, and written out as a builder, an awaiter and "
               "a state machine. The two logs are equal, line for line. With a delay of 0 neither "
               "suspends, so the caller gets its task only at the end."),
  .inputs = { { "count", N_ ("Numbers"), LAB_INPUT_NUMBER, 2, 1, 20 },
              { "delay", N_ ("Delay (ms)"), LAB_INPUT_NUMBER, 300, 0, 10000 } },
  .start = start,
};
