#pragma once

#include "trace-event.h"

G_BEGIN_DECLS

/* One call of aw_log(). It owns its strings, so it may outlive its model. Read-only. */
#define TRACE_TYPE_LINE (trace_line_get_type ())
G_DECLARE_FINAL_TYPE (TraceLine, trace_line, TRACE, LINE, GObject)

struct _TraceLine
{
  GObject parent_instance;

  gint64 time;
  guint thread;
  guint64 task;      /* or 0 */
  guint task_number; /* or 0 */
  AwPlace place;
  char *text;
};

/* A GListModel of TraceLine. It keeps its lines when the events round them are dropped. */
#define TRACE_TYPE_LOG (trace_log_get_type ())
G_DECLARE_FINAL_TYPE (TraceLog, trace_log, TRACE, LOG, GObject)

guint64 trace_log_get_n_dropped (TraceLog *self);

G_END_DECLS
