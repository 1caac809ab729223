/* The Lab's side of a run; the lesson's side is in lab-lesson.h. */
#pragma once

#include "lab-gate.h"
#include "lab-inputs.h"

G_BEGIN_DECLS

/* Signals:
 *   logged (const char *line)   "[tid:01] text", on the thread that logged it
 *   warned (AwPromise *painted) the warning changed; return TRUE to keep a reference to the promise
 *                               and complete it after the next paint
 *   finished ()                 the lesson's task completed
 *
 * Traced work holds a reference, so the last one may be dropped on any thread. That is not safe for
 * a handler of g_signal_connect_object(), so disconnect those when it has finished. */
#define LAB_TYPE_RUN (lab_run_get_type ())
G_DECLARE_FINAL_TYPE (LabRun, lab_run, LAB, RUN, GObject)

typedef struct
{
  char *label;
  double value;
  /* The value with its unit. */
  char *text;
} LabBar;

LabRun *lab_run_new (const LabInputs *inputs);

/* Hands every event to func, on the event's thread. Call it before the start. */
void lab_run_set_observer (LabRun *self, AwTraceFunc func, gpointer data, GDestroyNotify destroy);
void lab_run_set_window (LabRun *self, gpointer window);

/* Posts the lesson's start through the gate. */
void lab_run_start (LabRun *self, LabGate *gate);
void lab_run_cancel (LabRun *self);

const LabLesson *lab_run_get_lesson (LabRun *self);
AwTaskState lab_run_get_state (LabRun *self);
const GError *lab_run_get_error (LabRun *self);
const char *lab_run_get_warning (LabRun *self);

/* Negative until the lesson reports any. */
double lab_run_get_progress (LabRun *self);

/* NULL past the last bar. A bar lasts as long as the run. */
const LabBar *lab_run_get_bar (LabRun *self, guint index);

G_END_DECLS
