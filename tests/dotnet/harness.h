/* What the cases are written with: the C form of the harness that recorded traces.ini. */
#pragma once

#include <await.h>
#include <semaphore.h>

typedef struct
{
  const char *name;
  async void (*body) (void);
  /* Starts on a plain thread, and not on "ui". */
  gboolean no_context;
} Case;

/* Each list ends with a null name. */
extern const Case starting_cases[];
extern const Case scheduling_cases[];
extern const Case error_cases[];
extern const Case combinator_cases[];
extern const Case cancellation_cases[];
extern const Case flow_cases[];
extern const Case language_cases[];

/* ---- The loops ---- */

/* Every case runs on each kind of context. */
typedef enum
{
  UI_OWN,
  UI_LOOP,
  UI_GLIB,
} UiKind;

extern AwContext *ui;
extern AwContext *ui2;

/* Runs a case, and gives its trace. Only a context of our own can count posts without a tracer. */
char *run_case (const Case *self, UiKind kind, gboolean counts_posts);

/* How often a task has been posted to "ui". */
guint count_posts (void);

/* Adds a line to the trace. */
void note (const char *format, ...) G_GNUC_PRINTF (1, 2);
void note_cb (gpointer text);

/* Runs the function on "ui", or on the pool, once the present dispatch of "ui" has returned. */
void later (AwFunc func, gpointer data);
void later_on_pool (AwFunc func, gpointer data);

/* Runs the function on a new plain thread, and blocks until it is done. */
void on_thread (AwFunc func, gpointer data);

/* Stands in for the garbage collector: the value lives until the case is over. */
gpointer keep_full (gpointer value, GDestroyNotify free_func);

/* Stops the clock until the present dispatch of "ui" has returned, so that no load on the machine
 * can put time between two statements. */
void hold_clock (void);

/* ---- Tasks ---- */

AwTask *keep (AwTask *task);
GCancellable *cancellable_new (void);
void cancel_cb (gpointer cancellable);

/* A promise of an int. */
typedef AwPromise Gate;

Gate *gate_new (void);
AwTask *task_of (Gate *gate);
AwTask *from_result (int value);
void gate_open (Gate *gate, int value);
void gate_open_cb (gpointer gate);
void gate_fail (Gate *gate, const char *message);

/* A ManualResetEventSlim. */
sem_t *event_new (void);
void event_wait (sem_t *event);

/* Sets the error that the cases throw, and returns 0. */
int oops (GError **error, const char *message);

/* A local whose function runs as a `finally` block does. */
#define FINALLY(func) __attribute__ ((cleanup (func), unused))

const char *yes_no (gboolean value);
const char *has_context (void);
const char *state (AwTask *task);
const char *describe (const GError *error);

/* Lets everything that is merely queued happen. */
async void settle (void);

/* Awaits the task, and notes "label -> ok", its int result, or its error. */
async void report (const char *label, AwTask *task);
async void report_int (const char *label, AwTask *task);
