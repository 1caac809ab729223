/* The panes' words for what is in a history. All are plain text, never markup. */
#pragma once

#include "trace-history.h"

G_BEGIN_DECLS

/* "1.5 ms" */
char *lab_format_duration (gint64 duration);

/* "sample.c:13", or "" without a file. */
char *lab_format_location (const AwPlace *place);

/* "sample #1" */
char *lab_format_task (const TraceTask *task);

/* "tid:02 pool" */
char *lab_format_thread (const TraceThread *thread);

/* "await aw_delay (500)", or NULL if the frame awaits nothing that is known. */
char *lab_format_await (const TraceFrame *frame);

/* "n = 3, file = 0x…0aa0": the end of an address is enough to tell it from another. Or NULL. */
char *lab_format_locals (const TraceFrame *frame);

const char *lab_name_place (const AwPlace *place);
const char *lab_name_activity (TraceActivity activity);

G_END_DECLS
