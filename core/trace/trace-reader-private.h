/* Reads a trace into a recorder, in whatever pieces its bytes arrive. */
#pragma once

#include "trace-error.h"
#include "trace-recorder.h"

G_BEGIN_DECLS

typedef struct TraceReader TraceReader;

TraceReader *trace_reader_new (TraceRecorder *recorder);
void trace_reader_free (TraceReader *self);

/* Records each event that these bytes complete. After an error, feed it no more. */
gboolean trace_reader_feed (TraceReader *self, const char *bytes, gsize length, GError **error);

/* No more bytes will come. If the trace was cut short, it records that. */
gboolean trace_reader_end (TraceReader *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TraceReader, trace_reader_free)

G_END_DECLS
