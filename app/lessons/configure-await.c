/* await returns to its context. await_anywhere, C#'s ConfigureAwait(false), does not. */
#include "lab-lesson.h"

static int
measure (const char *side, int length, guint ms, GCancellable *cancellable)
{
  aw_log ("measuring %s", side);
  lab_sleep (ms, cancellable);
  return length;
}

async static void
area_on_ui (guint ms, GCancellable *cancellable)
{
  int area = await (aw_run (measure ("x", 6, ms, cancellable))) *
             await (aw_run (measure ("y", 7, ms, cancellable)));

  aw_log ("area = %d, and widgets may be touched here", area);
}

async static void
area_anywhere (guint ms, GCancellable *cancellable)
{
  int area = await_anywhere (aw_run (measure ("x", 6, ms, cancellable))) *
             await_anywhere (aw_run (measure ("y", 7, ms, cancellable)));

  aw_log ("area = %d, and no widget may be touched here", area);
}

async static gboolean
configure_await (guint ms, GCancellable *cancellable, GError **error)
{
  aw_log ("== await");
  await (area_on_ui (ms, cancellable));

  aw_log ("== await_anywhere");
  await (area_anywhere (ms, cancellable));

  /* The choice is each function's own: this one used a plain await. */
  aw_log ("the caller is back on the UI thread");
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static AwTask *
start (LabRun *run, GCancellable *cancellable)
{
  return aw_start (configure_await (lab_run_get_input (run, "work"), cancellable, AW_ERROR));
}

const LabLesson lab_lesson_configure_await = {
  .id = "configure-await",
  .group = LAB_GROUP_THREADS,
  .title = N_ ("Not coming back"),
  .watch = N_ ("An area is the product of two awaits. With await, the Timeline shows two posts "
               "back to the UI thread. With await_anywhere there is none until the function has "
               "returned, and the area is logged on the pool."),
  .inputs = { { "work", N_ ("Work (ms)"), LAB_INPUT_NUMBER, 300, 0, 10000 } },
  .start = start,
};
