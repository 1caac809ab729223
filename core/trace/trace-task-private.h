#pragma once

#include "trace-task.h"

G_BEGIN_DECLS

/* @event is the first that is known of the task, which need not be its start. */
TraceTask *trace_task_new (const TraceEvent *event, guint number);
void trace_task_free (gpointer task);

void trace_task_apply (TraceTask *self, const TraceEvent *event);

/* Forgets the steps that were over by @time. */
void trace_task_trim (TraceTask *self, gint64 time);

G_END_DECLS
