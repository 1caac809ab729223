/* What a lesson is, and all that it may ask of the Lab. No GTK: lessons run in a terminal too. */
#pragma once

#include <await.h>
#include <glib/gi18n.h>

G_BEGIN_DECLS

#define LAB_MAX_INPUTS 4

/* One run of one lesson. It outlives the lesson's task. */
typedef struct _LabRun LabRun;

/* The chapters of the course. */
typedef enum
{
  LAB_GROUP_FIRST_STEPS,
  LAB_GROUP_UNDER_THE_HOOD,
  LAB_GROUP_THREADS,
  LAB_GROUP_COMPOSING,
  LAB_GROUP_PITFALLS,
  LAB_GROUP_SPEED,
} LabGroup;

typedef enum
{
  LAB_INPUT_NUMBER,
  /* 0 or 1; it needs no range. */
  LAB_INPUT_SWITCH,
} LabInputKind;

typedef struct
{
  const char *id;
  const char *label;
  LabInputKind kind;
  int value;
  int min;
  int max;
} LabInput;

/* app/lessons/ID.c defines `const LabLesson lab_lesson_ID`. Mark title, watch and labels N_(). */
typedef struct
{
  const char *id;
  LabGroup group;
  const char *title;
  /* What to watch for, in about three sentences. */
  const char *watch;
  LabInput inputs[LAB_MAX_INPUTS];
  /* It makes widgets, so it cannot run headless. */
  gboolean needs_display;
  /* Called on the UI thread, traced, with the run's context current. The run ends as the task does,
   * and then logs "Done.", "Cancelled." or "Failed: …". Stop fires the cancellable. */
  AwTask *(*start) (LabRun *run, GCancellable *cancellable);
} LabLesson;

/* These may be called from any thread. */

/* The value of the input with this id. */
int lab_run_get_input (LabRun *self, const char *id);

/* Shows a progress bar, filled to a fraction from 0 to 1. */
void lab_run_set_progress (LabRun *self, double fraction);

/* Adds a bar to the run's chart, and logs it as "label: value unit". */
void lab_run_add_bar (LabRun *self, const char *label, double value, const char *unit);

/* Blocks this thread, as g_usleep() does, but wakes to return FALSE if it is cancelled. */
gboolean lab_sleep (guint ms, GCancellable *cancellable);

/* These belong to the UI thread. */

/* Shows a warning, until the next call or the end of the run; NULL hides it. The task completes
 * once that has been painted, so await it before you block on purpose. */
AwTask *lab_run_warn (LabRun *self, const char *warning);

/* lab_run_warn() for a lesson that is about to block: await the first, block, call the second. */
#define lab_announce_block(run) aw_awaiter (lab_run_warn_of_block (run), void, NULL)
void lab_end_block (LabRun *run);

AwAwaiter lab_run_warn_of_block (LabRun *self);

/* The GtkWindow to be the parent of a lesson's own, or NULL. */
gpointer lab_run_get_window (LabRun *self);

G_END_DECLS
