/* Runs a lesson as the terminal does, and writes its trace down as text to make assertions on. */
#pragma once

#include "lab-run.h"

/* Forces an order that a lesson leaves to its timers. From a line of the trace that begins with
 * `at`, the thread of that line, or else the clock, stands still until the trace has had `until`.
 */
typedef struct
{
  const char *at;
  const char *until;
  gboolean stops_clock;
} Hold;

typedef struct
{
  LabRun *run;

  /* A line is a thread's name ("UI", "pool", "timer", a loop's) and a logged text. */
  GString *log;
  /* The log, and between its lines ":post CONTEXT", ":begin CONTEXT", ":start TASK",
   * ":suspend FUNCTION" and ":resume FUNCTION". */
  GString *trace;

  /* A moment is a logged line or the end of a slice on the UI thread. */
  guint moments;
  guint stop_at;

  Hold hold;
  gboolean has_held;

  GMutex lock;
  GCond written;
  int unfinished_tasks;
  gboolean released;
} Recording;

#define RECORDING_NO_STOP G_MAXUINT

/* The inputs read "delay=1 count=2". Stop is pressed after that many moments. */
Recording *recording_start (const char *id, const char *inputs, guint stop_at);

/* Waits until nothing of the run is left, and asserts that every task ended. */
AwTaskState recording_finish (Recording *self);

/* Both, for a run that must succeed. Its trace also has ":beat" when the main loop has a turn. */
Recording *record_holding (const char *id, const char *inputs, Hold hold);
#define record(id, inputs) record_holding (id, inputs, (Hold){ 0 })

void recording_free (Recording *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Recording, recording_free)

/* What stands between the first `from` and the next `to`, which must both be there. */
char *text_between (const GString *text, const char *from, const char *to);
guint count_between (const GString *text, const char *from, const char *to, const char *wanted);

void assert_in_order (const GString *text, ...) G_GNUC_NULL_TERMINATED;
