/* The bounded queue between the threads that report events and the model. When it is full it drops
 * the oldest, and says so with an event. Every function is thread-safe. */
#pragma once

#include "trace-event.h"

G_BEGIN_DECLS

typedef struct TraceRecorder TraceRecorder;

TraceRecorder *trace_recorder_new (gsize limit);
TraceRecorder *trace_recorder_ref (TraceRecorder *self);
void trace_recorder_unref (TraceRecorder *self);

void trace_recorder_add (TraceRecorder *self, const AwEvent *event);

/* Moves up to @room of the oldest events to @events. Their sites last as long as the recorder.
 * Returns: how many */
gsize trace_recorder_take (TraceRecorder *self, TraceEvent *events, gsize room);

/* Drops what is queued and all that comes later, once no one is left to take it. */
void trace_recorder_close (TraceRecorder *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TraceRecorder, trace_recorder_unref)

G_END_DECLS
