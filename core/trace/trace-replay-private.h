/* Builds a history from events, and keeps it within a limit. */
#pragma once

#include "trace-history.h"

G_BEGIN_DECLS

typedef struct TraceReplay TraceReplay;

TraceReplay *trace_replay_new (gsize limit);
/* On any thread, and even once the events' recorder has gone. */
void trace_replay_free (gpointer replay);

const TraceHistory *trace_replay_get_history (TraceReplay *self);

/* @event: (transfer full): later than all before it */
void trace_replay_apply (TraceReplay *self, const TraceEvent *event);

/* Makes the history fit to read, after a batch of events. */
void trace_replay_settle (TraceReplay *self);

G_END_DECLS
