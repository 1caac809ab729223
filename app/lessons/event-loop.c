/* The sample again, unchanged, on an event loop of our own. */
#include "lab-lesson.h"

extern const LabLesson lab_lesson_sample;

typedef struct
{
  AwLoop *loop;
  LabRun *run;
  GCancellable *cancellable;
} Program;

/* Runs on the loop's thread, so the loop is the context that every await returns to. */
static AwTask *
loop_main (gpointer data)
{
  Program *program = data;

  return lab_lesson_sample.start (program->run, program->cancellable);
}

static void
loop_ended (AwTask *task, gpointer data)
{
  Program *program = data;

  aw_loop_join (program->loop);
  aw_loop_free (program->loop);
}

static AwTask *
start (LabRun *run, GCancellable *cancellable)
{
  Program *program = g_new (Program, 1);
  AwTask *task;

  *program = (Program){ aw_loop_new ("event-loop"), run, cancellable };
  task = aw_loop_run (program->loop, loop_main, program);
  aw_task_then (task, loop_ended, program, g_free);
  return task;
}

const LabLesson lab_lesson_event_loop = {
  .id = "event-loop",
  .group = LAB_GROUP_FIRST_STEPS,
  .title = N_ ("Our own event loop"),
  .watch = N_ ("The same program runs on a plain blocking queue with a thread of its own. The "
               "context has another name, and every await now returns to that thread. Await needs "
               "a loop, not GTK."),
  .inputs = { { "delay", N_ ("Delay (ms)"), LAB_INPUT_NUMBER, 500, 0, 10000 } },
  .start = start,
};
