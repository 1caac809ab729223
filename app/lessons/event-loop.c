/* The first lesson again, unchanged, on an event loop of our own. */
#include "lab-lesson.h"

extern const LabLesson lab_lesson_sample;

typedef struct
{
  LabRun *run;
  GCancellable *cancellable;
} Arguments;

/* Runs on the loop's thread, so the loop is the context that every await returns to. */
static AwTask *
loop_main (gpointer data)
{
  Arguments *arguments = data;

  return lab_lesson_sample.start (arguments->run, arguments->cancellable);
}

async static void
event_loop (LabRun *run, GCancellable *cancellable, GError **error)
{
  /* A queue, and a thread that sleeps until it can take the next item from it and run that. */
  g_autoptr (AwLoop) loop = aw_loop_new ("event-loop");
  Arguments arguments = { run, cancellable };
  g_autoptr (AwTask) drained = aw_loop_run (loop, loop_main, &arguments);

  await (aw_join (drained, void, error));
  aw_loop_join (loop);
  aw_log ("the loop has ended");
}

static AwTask *
start (LabRun *run, GCancellable *cancellable)
{
  return aw_start (event_loop (run, cancellable, AW_ERROR));
}

const LabLesson lab_lesson_event_loop = {
  .id = "event-loop",
  .group = LAB_GROUP_THREADS,
  .title = N_ ("Our own event loop"),
  .watch = N_ ("The first lesson runs on a plain blocking queue with a thread of its own. The "
               "context has another name, and every await now returns to that thread. Await needs "
               "a loop, not GTK."),
  .inputs = { { "delay", N_ ("Delay (ms)"), LAB_INPUT_NUMBER, 500, 0, 10000 } },
  .start = start,
};
