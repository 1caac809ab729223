#include "lab-session.h"

struct _LabSession
{
  GObject parent_instance;

  LabGate *gate;
  TraceModel *model;

  /* What fills the model: runs or a feed, never both. */
  GPtrArray *runs;
  GCancellable *feed;

  /* A run can end before the heartbeat has had a turn to report the stall that it caused. */
  gboolean owed_beat;
};

G_DEFINE_FINAL_TYPE (LabSession, lab_session, G_TYPE_OBJECT)

enum
{
  MODEL_CHANGED,
  BUSY_CHANGED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

LabGate *
lab_session_get_gate (LabSession *self)
{
  return self->gate;
}

TraceModel *
lab_session_get_model (LabSession *self)
{
  return self->model;
}

gboolean
lab_session_has_runs (LabSession *self)
{
  return self->runs->len > 0;
}

gboolean
lab_session_is_busy (LabSession *self)
{
  return lab_session_has_runs (self) || self->feed != NULL;
}

void
lab_session_stop (LabSession *self)
{
  for (guint i = 0; i < self->runs->len; i++)
    lab_run_cancel (self->runs->pdata[i]);
  g_cancellable_cancel (self->feed);
}

static void
replace_model (LabSession *self, TraceModel *model, GCancellable *feed)
{
  lab_session_stop (self);
  g_ptr_array_set_size (self->runs, 0);
  self->owed_beat = FALSE;

  g_set_object (&self->feed, feed);
  g_set_object (&self->model, model);
  g_signal_emit (self, signals[MODEL_CHANGED], 0);
}

void
lab_session_show (LabSession *self, TraceModel *model, GCancellable *feed)
{
  replace_model (self, model, feed);
  lab_gate_set_paused (self->gate, FALSE);
  g_signal_emit (self, signals[BUSY_CHANGED], 0);
}

void
lab_session_release (LabSession *self, GCancellable *feed)
{
  if (self->feed != feed)
    return;

  g_clear_object (&self->feed);
  g_signal_emit (self, signals[BUSY_CHANGED], 0);
}

void
lab_session_beat (LabSession *self, gint64 stall)
{
  if (!lab_session_has_runs (self) && !self->owed_beat)
    return;

  self->owed_beat = FALSE;
  if (stall > 0)
    trace_model_record_stall (self->model, stall * 1000);
  trace_model_record_tick (self->model);
}

static void
record_cb (const AwEvent *event, gpointer recorder)
{
  trace_recorder_add (recorder, event);
}

static void
run_finished_cb (LabRun *run, LabSession *self)
{
  g_signal_handlers_disconnect_by_data (run, self);
  if (!g_ptr_array_remove (self->runs, run) || lab_session_has_runs (self))
    return;

  self->owed_beat = TRUE;
  trace_model_record_finish (self->model);
  g_signal_emit (self, signals[BUSY_CHANGED], 0);
}

void
lab_session_start (LabSession *self, LabRun *run)
{
  if (!lab_session_has_runs (self))
    {
      g_autoptr (TraceModel) model = trace_model_new ();

      replace_model (self, model, NULL);
    }

  g_ptr_array_add (self->runs, g_object_ref (run));
  g_signal_connect_object (run, "finished", G_CALLBACK (run_finished_cb), self, G_CONNECT_DEFAULT);
  lab_run_set_observer (run, record_cb, trace_recorder_ref (trace_model_get_recorder (self->model)),
                        (GDestroyNotify) trace_recorder_unref);
  lab_run_start (run, self->gate);

  trace_model_go_live (self->model);
  g_signal_emit (self, signals[BUSY_CHANGED], 0);
}

static void
lab_session_finalize (GObject *object)
{
  LabSession *self = LAB_SESSION (object);

  lab_session_stop (self);
  lab_gate_set_paused (self->gate, FALSE);

  g_object_unref (self->gate);
  g_ptr_array_unref (self->runs);
  g_clear_object (&self->model);
  g_clear_object (&self->feed);
  G_OBJECT_CLASS (lab_session_parent_class)->finalize (object);
}

static void
lab_session_class_init (LabSessionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lab_session_finalize;

  signals[MODEL_CHANGED] = g_signal_new ("model-changed", LAB_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0,
                                         NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[BUSY_CHANGED] = g_signal_new ("busy-changed", LAB_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
lab_session_init (LabSession *self)
{
  self->gate = lab_gate_new ();
  self->runs = g_ptr_array_new_with_free_func (g_object_unref);
}

LabSession *
lab_session_new (void)
{
  return g_object_new (LAB_TYPE_SESSION, NULL);
}
