#pragma once

#include "aw-continuation-private.h"
#include "aw-trace.h"

extern atomic_uint aw_tracer_count;

/* The tracer of AW_TRACE, or NULL. */
AwTracer *aw_tracer_get_default (void);
AwTracer *aw_tracer_ref (AwTracer *self);

/* Stamps the event with its time and thread, and reports it. Keeps errno. */
void aw_tracer_emit (AwTracer *self, AwEvent *event);

/* The events. Those that take a chain do nothing when its task is not traced. */
void aw_trace_task_start (AwTask *task);
void aw_trace_task_end (AwTask *task, AwTaskState state);
void aw_trace_unread_error (AwTask *task);
void aw_trace_slice_begin (AwChain *chain);
void aw_trace_slice_end (AwChain *chain);
void aw_trace_function (AwChain *chain, AwEventKind kind, const AwPlace *function);
void aw_trace_suspend (AwChain *chain, const AwFrame *callers);
void aw_trace_resume (AwChain *chain, const AwFrame *frame);
void aw_trace_post (AwContinuation *continuation);
void aw_trace_call_begin (AwCall *call);
void aw_trace_call_end (AwCall *call);

/* The number of the task that this thread is running, or 0. */
guint64 aw_trace_get_running_task (void);

static inline gboolean
aw_is_tracing (void)
{
  return G_UNLIKELY (aw_load_relaxed (&aw_tracer_count) > 0);
}
