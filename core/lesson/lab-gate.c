#include "lab-gate.h"

typedef struct
{
  AwContext *context;
  AwContinuation *continuation;
} Work;

/* Each piece of queued work has one turn, either posted to the main context or counted as held. So
 * lessons get the scheduling, and the fairness, of the library's own GLib context. */
struct _LabGate
{
  GObject parent_instance;

  AwContext *main_context;
  GAsyncQueue *work;

  /* The main thread's. */
  gboolean paused;
  guint held;
  guint steps;
};

G_DEFINE_FINAL_TYPE (LabGate, lab_gate, G_TYPE_OBJECT)

static guint toggled_signal;

static void
take_turn (gpointer data)
{
  LabGate *self = data;
  g_autofree Work *work = NULL;

  if (self->paused && self->steps == 0)
    {
      self->held++;
      return;
    }
  if (self->paused)
    self->steps--;

  work = g_async_queue_pop (self->work);
  aw_context_dispatch (work->context, work->continuation);
}

static void
post_turn (LabGate *self)
{
  /* The gate is the Lab's plumbing, and no part of the lesson's trace. */
  aw_tracer_push (NULL);
  aw_context_post (self->main_context, take_turn, g_object_ref (self), g_object_unref, NULL);
  aw_tracer_pop ();
}

static gboolean
post (AwContext *context, AwContinuation *continuation, gpointer data)
{
  /* Once the work is queued, another turn may run it and drop the context. */
  g_autoptr (LabGate) self = g_object_ref (data);
  Work work = { context, continuation };

  g_async_queue_push (self->work, g_memdup2 (&work, sizeof work));
  post_turn (self);
  return TRUE;
}

AwContext *
lab_gate_new_context (LabGate *self, const char *name)
{
  return aw_context_new (name, post, g_object_ref (self), g_object_unref);
}

gboolean
lab_gate_get_paused (LabGate *self)
{
  return self->paused;
}

void
lab_gate_set_paused (LabGate *self, gboolean paused)
{
  if (self->paused == paused)
    return;

  self->paused = paused;
  self->steps = 0;
  for (; self->held > 0; self->held--)
    post_turn (self);
  g_signal_emit (self, toggled_signal, 0);
}

void
lab_gate_step (LabGate *self)
{
  if (self->held == 0)
    {
      self->steps = MAX (self->steps, 1);
      return;
    }

  self->held--;
  self->steps++;
  post_turn (self);
}

guint
lab_gate_count_held (LabGate *self)
{
  return self->held;
}

static void
lab_gate_finalize (GObject *object)
{
  LabGate *self = LAB_GATE (object);

  aw_context_unref (self->main_context);
  g_async_queue_unref (self->work);
  G_OBJECT_CLASS (lab_gate_parent_class)->finalize (object);
}

static void
lab_gate_class_init (LabGateClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lab_gate_finalize;
  toggled_signal = g_signal_new ("toggled", LAB_TYPE_GATE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
lab_gate_init (LabGate *self)
{
  self->main_context = aw_context_ref_for_main_context (NULL);
  self->work = g_async_queue_new ();
}

LabGate *
lab_gate_new (void)
{
  return g_object_new (LAB_TYPE_GATE, NULL);
}
