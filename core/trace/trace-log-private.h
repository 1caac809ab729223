#pragma once

#include "trace-log.h"
#include "trace-recorder.h"

G_BEGIN_DECLS

/* @recorder owns the sites of the events to come. */
TraceLog *trace_log_new (TraceRecorder *recorder, gsize limit);

/* Lines are added unseen, until they are published together. */
void trace_log_add (TraceLog *self, const TraceEvent *event, guint task_number);
void trace_log_publish (TraceLog *self);

/* The event of the line at exactly @time, or NULL. */
const TraceEvent *trace_log_get_event (TraceLog *self, gint64 time);

G_END_DECLS
