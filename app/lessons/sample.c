/* An await gives the thread back, and the function goes on later, on that same thread. */
#include "lab-fibonacci.h"
#include "lab-lesson.h"

static void
sub (GCancellable *cancellable)
{
  aw_log ("I'm sub");
  if (lab_sleep (1000, cancellable))
    aw_log ("bye!");
}

async static gboolean
await_and_return (guint ms, GCancellable *cancellable, GError **error)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();
  g_autoptr (AwTask) job = aw_start (aw_run (sub (cancellable)));

  aw_log ("I'm main");
  aw_log ("Ctx=%s", aw_context_get_name (context));

  aw_log ("await %ums", ms);
  if (await (aw_delay (ms, cancellable, NULL)))
    aw_log ("end await. await sub thread...");

  await (aw_when_all (&job, 1, NULL));
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  aw_log ("bye!");
  return TRUE;
}

/* Meanwhile, events arrive from the pool. Only a thread that is free can handle them. */

static void
log_fibonacci (gpointer number)
{
  aw_log ("fibonacci %u", GPOINTER_TO_UINT (number));
}

static void
produce_events (AwContext *context, GCancellable *stop)
{
  LabFibonacci fibonacci = { 0 };

  aw_log ("PeriodicEvents started.");
  while (lab_sleep (200, stop))
    aw_context_post (context, log_fibonacci, GUINT_TO_POINTER (lab_fibonacci_next (&fibonacci)),
                     NULL, NULL);
}

async static gboolean
sample (guint ms, GCancellable *cancellable, GError **error)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();
  g_autoptr (GCancellable) stop = g_cancellable_new ();
  g_autoptr (AwTask) producer =
      aw_start (aw_run (produce_events (aw_borrow (context), aw_borrow (stop))));
  gboolean finished = await (await_and_return (ms, cancellable, error));

  g_cancellable_cancel (stop);
  await (aw_join (producer, void, NULL));
  return finished;
}

/* Plain C cannot await. aw_start runs an async function up to its first wait, and gives a task. */
static AwTask *
start (LabRun *run, GCancellable *cancellable)
{
  return aw_start (sample (lab_run_get_input (run, "delay"), cancellable, AW_ERROR));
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
