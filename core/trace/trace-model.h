/* One run or one file, with the cursor and the selection that all panes share. It belongs to one
 * thread; only its recorder may be used from others.
 *
 * Signals, all without arguments:
 *   changed            the history grew, or lost its oldest part
 *   cursor-changed     trace_model_get_cursor() or trace_model_is_live() changed; so, while the
 *                      model is live, it follows each "changed"
 *   selection-changed
 */
#pragma once

#include "trace-history.h"
#include "trace-log.h"
#include "trace-recorder.h"

G_BEGIN_DECLS

/* A recording keeps this many events, and a fifth as many log lines. */
#define TRACE_DEFAULT_LIMIT 1250000

#define TRACE_TYPE_MODEL (trace_model_get_type ())
G_DECLARE_FINAL_TYPE (TraceModel, trace_model, TRACE, MODEL, GObject)

TraceModel *trace_model_new (void);
TraceModel *trace_model_new_with_limit (gsize n_events);

const TraceHistory *trace_model_get_history (TraceModel *self);
/* Returns: (transfer none) */
TraceLog *trace_model_get_log (TraceModel *self);

/* Recording. Events wait in a bounded queue until an update takes them. */

/* Returns: (transfer none) */
TraceRecorder *trace_model_get_recorder (TraceModel *self);

/* The heartbeat beat just now; or it has stood still for @duration nanoseconds until now. These are
 * for runs in this process only: a child's events arrive late, and its UI thread is not ours. */
void trace_model_record_tick (TraceModel *self);
void trace_model_record_stall (TraceModel *self, gint64 duration);

/* The run is over, so a task that has not ended is trouble, unless it still does. */
void trace_model_record_finish (TraceModel *self);

/* Takes queued events for about 4 ms, and emits the signals. Call it once per frame.
 * Returns: whether more are waiting */
gboolean trace_model_update (TraceModel *self);

/* Takes them all. */
void trace_model_flush (TraceModel *self);

/* The cursor: the moment that the panes show. While live it is the history's end. */

gint64 trace_model_get_cursor (TraceModel *self);
gboolean trace_model_is_live (TraceModel *self);
/* Clamps @time to the history, and leaves live. */
void trace_model_set_cursor (TraceModel *self, gint64 time);
void trace_model_go_live (TraceModel *self);

/* The selection. */

typedef enum
{
  TRACE_SELECTED_NOTHING,
  TRACE_SELECTED_EVENT,
  TRACE_SELECTED_SLICE,
  TRACE_SELECTED_TASK,
} TraceSelectionKind;

typedef struct
{
  TraceSelectionKind kind;
  gint64 time;   /* of the event or log line, or the start of the slice or task */
  gint64 end;    /* of the slice or task, as it was when selected; else `time` */
  guint thread;  /* of the event or slice, else 0 */
  guint64 task;  /* or 0 */
  AwPlace place; /* the source to show; its file may be NULL */
} TraceSelection;

const TraceSelection *trace_model_get_selection (TraceModel *self);

/* Selecting an event, such as a log line, or a slice also moves the cursor to it. */
void trace_model_select_event (TraceModel *self, gint64 time);
void trace_model_select_slice (TraceModel *self, guint thread, gint64 time);
/* Its place is where the task stands at the cursor, or else where it was started. */
void trace_model_select_task (TraceModel *self, guint64 task);
/* One function on the task's stack. */
void trace_model_select_frame (TraceModel *self, guint64 task, const AwPlace *place);
void trace_model_select_trouble (TraceModel *self, const TraceTrouble *trouble);
void trace_model_select_nothing (TraceModel *self);

G_END_DECLS
