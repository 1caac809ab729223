/* An await knows nothing of tasks or threads. It makes three calls, and the awaiter decides. */
#include "lab-lesson.h"

/* The spy logs those calls, and passes them on to another awaiter. */

static gboolean
spy_is_completed (gpointer inner)
{
  gboolean completed = aw_awaiter_is_completed (*(AwAwaiter *) inner);

  aw_log ("is_completed: %s", completed ? "yes" : "no");
  return completed;
}

static void
spy_on_completed (gpointer inner, AwContinuation *rest)
{
  aw_log ("on_completed");
  aw_awaiter_on_completed (*(AwAwaiter *) inner, rest);
}

static void
spy_get_result (gpointer inner, gpointer result, GError **error)
{
  aw_log ("get_result");
  aw_awaiter_get_result (*(AwAwaiter *) inner, result, error);
  g_free (inner);
}

static AwAwaiter
spy (AwAwaiter inner)
{
  static const AwAwaiterFuncs funcs = { spy_is_completed, spy_on_completed, spy_get_result };

  return (AwAwaiter){ &funcs, g_memdup2 (&inner, sizeof inner) };
}

/* This one claims to be complete, and then does its waiting in get_result. */

static gboolean
always (gpointer data)
{
  return TRUE;
}

static void
block_until_done (gpointer task, gpointer result, GError **error)
{
  aw_task_block (task, AW_FOREVER, error);
}

static AwAwaiter
blocking (AwTask *task)
{
  static const AwAwaiterFuncs funcs = { .is_completed = always, .get_result = block_until_done };

  return (AwAwaiter){ &funcs, task };
}

/* This one waits for nothing. It hands the rest of the function to another thread. */

static gboolean
never (gpointer data)
{
  return FALSE;
}

static void
post_the_rest (gpointer context, AwContinuation *rest)
{
  aw_context_post_continuation (context, rest);
}

static AwAwaiter
switch_to (AwContext *context)
{
  static const AwAwaiterFuncs funcs = { .is_completed = never, .on_completed = post_the_rest };

  return (AwAwaiter){ &funcs, context };
}

async static gboolean
awaiters (LabRun *run, GCancellable *cancellable, GError **error)
{
  guint ms = lab_run_get_input (run, "delay");
  g_autoptr (AwContext) ui = aw_context_ref_current ();
  g_autoptr (AwTask) first = aw_task_delay (ms, cancellable);
  g_autoptr (AwTask) second = NULL;

  aw_log ("== a task's awaiter");
  await (aw_awaiter (spy (aw_task_get_awaiter (first)), void, NULL));

  await (lab_announce_block (run));
  aw_log ("== one that blocks");
  second = aw_task_delay (ms, cancellable);
  await (aw_awaiter (spy (blocking (second)), void, NULL));
  lab_end_block (run);

  aw_log ("== one that switches thread");
  await (aw_awaiter (spy (switch_to (aw_context_get_pool ())), void, NULL));
  aw_log ("on the pool");
  await (aw_awaiter (switch_to (ui), void, NULL));
  aw_log ("on the UI thread again");

  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static AwTask *
start (LabRun *run, GCancellable *cancellable)
{
  return aw_start (awaiters (run, cancellable, AW_ERROR));
}

const LabLesson lab_lesson_awaiter = {
  .id = "awaiter",
  .group = LAB_GROUP_UNDER_THE_HOOD,
  .title = N_ ("Your own awaiters"),
  .watch = N_ ("Every await calls is_completed, then on_completed if it must wait, and last "
               "get_result. The second awaiter blocks in get_result, so the heartbeat stops in "
               "spite of the await. The third moves the function to another thread."),
  .inputs = { { "delay", N_ ("Delay (ms)"), LAB_INPUT_NUMBER, 500, 1, 4000 } },
  .start = start,
};
