#include "lab-run.h"

struct _LabRun
{
  GObject parent_instance;

  /* Fixed once the run has started. */
  LabInputs inputs;
  GCancellable *cancellable;
  AwTraceFunc observer;
  gpointer observer_data;
  GDestroyNotify observer_destroy;
  GWeakRef window;

  /* The main thread's. */
  AwTaskState state;
  GError *error;
  char *warning;

  GMutex lock;
  double progress;
  GPtrArray *bars;
};

G_DEFINE_FINAL_TYPE (LabRun, lab_run, G_TYPE_OBJECT)

enum
{
  LOGGED,
  WARNED,
  FINISHED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

/* The run's own lines stand nowhere in the lesson's source. */
#define log_without_place(...) aw_log_at (NULL, NULL, 0, __VA_ARGS__)

static void
trace_cb (const AwEvent *event, gpointer data)
{
  LabRun *self = data;

  if (self->observer != NULL)
    self->observer (event, self->observer_data);

  if (event->kind == AW_EVENT_LOG)
    {
      g_autofree char *line = g_strdup_printf ("[tid:%02u] %s", event->thread, event->text);

      g_signal_emit (self, signals[LOGGED], 0, line);
    }
}

static void
lesson_ended_cb (AwTask *task, gpointer data)
{
  LabRun *self = data;
  const GError *error = aw_task_get_error (task);

  self->state = aw_task_get_state (task);
  self->error = error != NULL ? g_error_copy (error) : NULL;
  g_clear_pointer (&self->warning, g_free);

  if (error == NULL)
    log_without_place ("Done.");
  else if (self->state == AW_TASK_CANCELLED)
    log_without_place ("Cancelled.");
  else
    log_without_place ("Failed: %s", error->message);

  aw_tracer_push (NULL);
  g_signal_emit (self, signals[FINISHED], 0);
  aw_tracer_pop ();
}

static void
start_lesson (gpointer data)
{
  LabRun *self = data;
  g_autoptr (AwTask) task = self->inputs.lesson->start (self, self->cancellable);

  aw_task_then (task, lesson_ended_cb, g_object_ref (self), g_object_unref);
}

void
lab_run_start (LabRun *self, LabGate *gate)
{
  g_autoptr (AwContext) context = lab_gate_new_context (gate, "UI");
  g_autoptr (AwTracer) tracer = aw_tracer_new (trace_cb, g_object_ref (self), g_object_unref);

  aw_tracer_push (tracer);
  aw_context_post (context, start_lesson, g_object_ref (self), g_object_unref, NULL);
  aw_tracer_pop ();
}

void
lab_run_cancel (LabRun *self)
{
  g_cancellable_cancel (self->cancellable);
}

void
lab_run_set_observer (LabRun *self, AwTraceFunc func, gpointer data, GDestroyNotify destroy)
{
  g_return_if_fail (self->observer == NULL);

  self->observer = func;
  self->observer_data = data;
  self->observer_destroy = destroy;
}

void
lab_run_set_window (LabRun *self, gpointer window)
{
  g_weak_ref_set (&self->window, window);
}

gpointer
lab_run_get_window (LabRun *self)
{
  g_autoptr (GObject) window = g_weak_ref_get (&self->window);

  return window;
}

const LabLesson *
lab_run_get_lesson (LabRun *self)
{
  return self->inputs.lesson;
}

AwTaskState
lab_run_get_state (LabRun *self)
{
  return self->state;
}

const GError *
lab_run_get_error (LabRun *self)
{
  return self->error;
}

int
lab_run_get_input (LabRun *self, const char *id)
{
  int index = lab_inputs_find (&self->inputs, id);

  if (index >= 0)
    return self->inputs.values[index];

  g_critical ("The lesson has no input “%s”", id);
  return 0;
}

/* The Lab's plumbing is no part of the lesson's trace. */
static AwPromise *
create_untraced_promise (void)
{
  AwPromise *promise;

  aw_tracer_push (NULL);
  promise = aw_promise_new (void);
  aw_tracer_pop ();
  return promise;
}

AwTask *
lab_run_warn (LabRun *self, const char *warning)
{
  g_autoptr (AwPromise) painted = create_untraced_promise ();
  gboolean will_paint = FALSE;

  g_free (self->warning);
  self->warning = g_strdup (warning);

  g_signal_emit (self, signals[WARNED], 0, painted, &will_paint);
  if (!will_paint)
    aw_promise_return_void (painted);
  return aw_task_ref (aw_promise_get_task (painted));
}

AwAwaiter
lab_run_warn_of_block (LabRun *self)
{
  g_autoptr (AwTask) painted = lab_run_warn (self, _ ("The UI thread is blocked on purpose"));

  return aw_task_get_awaiter (painted);
}

void
lab_end_block (LabRun *run)
{
  aw_task_unref (lab_run_warn (run, NULL));
}

const char *
lab_run_get_warning (LabRun *self)
{
  return self->warning;
}

void
lab_run_set_progress (LabRun *self, double fraction)
{
  g_mutex_lock (&self->lock);
  self->progress = CLAMP (fraction, 0, 1);
  g_mutex_unlock (&self->lock);
}

double
lab_run_get_progress (LabRun *self)
{
  double progress;

  g_mutex_lock (&self->lock);
  progress = self->progress;
  g_mutex_unlock (&self->lock);
  return progress;
}

void
lab_run_add_bar (LabRun *self, const char *label, double value, const char *unit)
{
  LabBar *bar = g_new (LabBar, 1);
  int decimals = value >= 100 ? 0 : value >= 1 ? 1 : 3;

  *bar = (LabBar){ g_strdup (label), value, g_strdup_printf ("%.*f %s", decimals, value, unit) };
  log_without_place ("%s: %s", bar->label, bar->text);

  g_mutex_lock (&self->lock);
  g_ptr_array_add (self->bars, bar);
  g_mutex_unlock (&self->lock);
}

const LabBar *
lab_run_get_bar (LabRun *self, guint index)
{
  const LabBar *bar;

  g_mutex_lock (&self->lock);
  bar = index < self->bars->len ? self->bars->pdata[index] : NULL;
  g_mutex_unlock (&self->lock);
  return bar;
}

static void
bar_free (gpointer data)
{
  LabBar *bar = data;

  g_free (bar->label);
  g_free (bar->text);
  g_free (bar);
}

static void
lab_run_finalize (GObject *object)
{
  LabRun *self = LAB_RUN (object);

  if (self->observer_destroy != NULL)
    self->observer_destroy (self->observer_data);
  g_object_unref (self->cancellable);
  g_weak_ref_clear (&self->window);
  g_clear_error (&self->error);
  g_free (self->warning);
  g_mutex_clear (&self->lock);
  g_ptr_array_unref (self->bars);
  G_OBJECT_CLASS (lab_run_parent_class)->finalize (object);
}

static void
lab_run_class_init (LabRunClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lab_run_finalize;

  signals[LOGGED] = g_signal_new ("logged", LAB_TYPE_RUN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[WARNED] =
      g_signal_new ("warned", LAB_TYPE_RUN, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled,
                    NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_POINTER);
  signals[FINISHED] = g_signal_new ("finished", LAB_TYPE_RUN, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 0);
}

static void
lab_run_init (LabRun *self)
{
  self->cancellable = g_cancellable_new ();
  self->progress = -1;
  self->bars = g_ptr_array_new_with_free_func (bar_free);
  g_mutex_init (&self->lock);
  g_weak_ref_init (&self->window, NULL);
}

LabRun *
lab_run_new (const LabInputs *inputs)
{
  LabRun *self = g_object_new (LAB_TYPE_RUN, NULL);

  self->inputs = *inputs;
  return self;
}
