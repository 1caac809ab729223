#include "aw-continuation-private.h"

#include "aw-context-private.h"
#include "aw-local-private.h"
#include "aw-trace-private.h"

void
aw_callback_init (AwCallback *self, void (*run) (AwCallback *self))
{
  *self = (AwCallback){ .continuation.context = &aw_context_inline, .run = run };
}

void
aw_continuation_set_context (AwContinuation *self, AwContext *context)
{
  AwContext *old = aw_continuation_get_context (self);

  aw_store_relaxed (&self->context, context);
  if (old != NULL)
    aw_context_release (old);
}

void
aw_call_free (AwCall *self)
{
  if (self->destroy != NULL)
    self->destroy (self->data);
  aw_continuation_set_context (&self->callback.continuation, NULL);
  g_clear_pointer (&self->tracer, aw_tracer_unref);
  aw_memory_delete (self);
}

/* A nested loop may run a call from within a task, whose values and tracer it must not see. */
static void
run_call (AwCallback *callback)
{
  AwCall *self = (AwCall *) callback;
  AwThread *thread = aw_thread_get ();
  AwChain *chain = g_steal_pointer (&thread->chain);
  AwBindings *bindings = g_steal_pointer (&thread->bindings);
  AwTracer *tracer = thread->tracer;

  thread->tracer = self->tracer;
  if (G_UNLIKELY (self->tracer != NULL))
    aw_trace_call_begin (self);
  self->func (self->data);
  if (G_UNLIKELY (self->tracer != NULL))
    aw_trace_call_end (self);

  aw_bindings_unref (thread->bindings);
  thread->bindings = bindings;
  thread->tracer = tracer;
  thread->chain = chain;
  aw_call_free (self);
}

AwContinuation *
aw_call_new (AwContext *context, AwFunc func, gpointer data, GDestroyNotify destroy)
{
  AwCall *self = aw_memory_new (AwCall);
  AwTracer *tracer = aw_thread_get ()->tracer;

  *self = (AwCall){
    .callback = { .continuation.context = aw_context_hold (context), .run = run_call },
    .func = func,
    .data = data,
    .destroy = destroy,
    .tracer = tracer != NULL ? aw_tracer_ref (tracer) : NULL,
  };
  return &self->callback.continuation;
}

AwCall *
aw_continuation_as_call (AwContinuation *self)
{
  if (aw_continuation_is_runner (self) || ((AwCallback *) self)->run != run_call)
    return NULL;
  return (AwCall *) self;
}

AwContinuation *
aw_continuation_new (AwFunc func, gpointer data)
{
  g_return_val_if_fail (func != NULL, NULL);

  return aw_call_new (&aw_context_undecided, func, data, NULL);
}
