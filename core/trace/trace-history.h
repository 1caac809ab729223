/* What a run's events add up to: threads, slices, posts, tasks and trouble. All of it is read-only,
 * and pointers into it last until the next trace_model_update(): keep ids and times instead.
 *
 * Times are nanoseconds since the first event. No two events share one, so a time names an event.
 * Strings are valid UTF-8, and any string of a place may be NULL. */
#pragma once

#include "trace-event.h"
#include "trace-series.h"
#include "trace-task.h"

G_BEGIN_DECLS

#define TRACE_UI_THREAD 1

/* One frame at 60 Hz. */
#define TRACE_SLOW_SLICE (16 * TRACE_MILLISECOND)

/* Slices nested deeper than this are left out. */
#define TRACE_SLICE_DEPTHS 4

/* One uninterrupted piece of work on a thread. */
typedef struct
{
  gint64 time;
  gint64 end; /* TRACE_NEVER while it runs */
  guint64 task;
  const AwPlace *place;
  const char *context;
  gint64 post_time; /* TRACE_NEVER for a direct call */
  guint post_thread;
} TraceSlice;

typedef struct
{
  guint number;
  const char *name;
  TraceSeries slices[TRACE_SLICE_DEPTHS]; /* of TraceSlice, by depth */
} TraceThread;

typedef struct
{
  gint64 time;
  gint64 dispatched; /* TRACE_NEVER while it is queued */
  guint64 task;
  const AwPlace *place;
  guint context; /* index in TraceHistory.contexts */
  guint thread;
} TracePost;

typedef struct
{
  gint64 time;
  gint64 end;
} TraceStall;

typedef enum
{
  TRACE_TROUBLE_SLOW_SLICE,
  TRACE_TROUBLE_UNFINISHED_TASK,
  TRACE_TROUBLE_UNREAD_ERROR,
} TraceTroubleKind;

/* Trouble of one kind at one place, told by its first case or its slowest slice. */
typedef struct
{
  TraceTroubleKind kind;
  guint count;
  const AwPlace *place;
  gint64 time;
  gint64 duration;
  guint64 task;
  guint thread;
  char *message; /* the unread error */
} TraceTrouble;

typedef struct
{
  /* The oldest and newest events that are kept, and how many others were dropped. */
  gint64 start;
  gint64 end;
  guint64 n_dropped;

  /* Neither, while the run goes on or if it was saved meanwhile. */
  gboolean finished;
  gboolean cut_short; /* as by a crash */

  TraceSeries events; /* of TraceEvent */
  TraceSeries posts;  /* of TracePost */
  TraceSeries ticks;  /* of gint64 */
  TraceSeries stalls; /* of TraceStall: the heartbeat stood still */
  TraceSeries holds;  /* of TraceStall: a slice held the UI thread too long */

  GPtrArray *threads;  /* of TraceThread, by number */
  GPtrArray *tasks;    /* of TraceTask, by start */
  GPtrArray *contexts; /* of names */
  GPtrArray *troubles; /* of TraceTrouble */

  GHashTable *threads_by_number;
  GHashTable *tasks_by_id;
} TraceHistory;

/* A context's queue at one moment. */
typedef struct
{
  const char *context;
  guint length;
  const TracePost *head[8]; /* its first posts, as far as `length` */
} TraceQueue;

/* Each of these gives NULL if there is none, or if it was dropped. */
const TraceTask *trace_history_get_task (const TraceHistory *self, guint64 id);
const TraceThread *trace_history_get_thread (const TraceHistory *self, guint number);
/* The innermost slice that runs at @time. */
const TraceSlice *trace_thread_get_slice (const TraceThread *self, gint64 time);

/* Returns: (transfer full): a TraceQueue for each context */
GArray *trace_history_list_queues (const TraceHistory *self, gint64 time);

/* An await at which tasks are suspended. */
typedef struct
{
  const AwPlace *place;
  const TraceTask *task; /* the first of them */
  const TraceTask *last_task;
  guint n_tasks;
  gboolean innermost; /* some task will resume here next */
} TraceAwait;

/* Returns: (transfer full): a TraceAwait for each await that holds a frame at @time */
GArray *trace_history_list_awaits (const TraceHistory *self, gint64 time);

/* The time of the next event after @time, or the last before it, that is not the heartbeat's.
 * With none they give `end` and `start`. */
gint64 trace_history_get_next_time (const TraceHistory *self, gint64 time);
gint64 trace_history_get_previous_time (const TraceHistory *self, gint64 time);

G_END_DECLS
