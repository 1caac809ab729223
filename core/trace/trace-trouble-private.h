/* Finds trouble as events are replayed, and lists it in the history. */
#pragma once

#include "trace-history.h"

G_BEGIN_DECLS

typedef struct TraceFinder TraceFinder;

TraceFinder *trace_finder_new (TraceHistory *history);
void trace_finder_free (TraceFinder *self);

/* Call it once the event's task has taken @event. */
void trace_finder_apply (TraceFinder *self, const TraceEvent *event);

/* Brings the unfinished tasks up to date, after a batch of events. */
void trace_finder_settle (TraceFinder *self);

G_END_DECLS
