/* AW_TRACE=file: records the whole process. */
#pragma once

#include "aw-trace.h"

G_BEGIN_DECLS

/* Call it once, at load. Returns whether the process is being recorded. */
gboolean aw_trace_file_open (void);

/* An AwTraceFunc. */
void aw_trace_file_write (const AwEvent *event, gpointer unused);

G_END_DECLS
