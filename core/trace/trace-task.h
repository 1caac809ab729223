#pragma once

#include "trace-event.h"
#include "trace-series.h"

G_BEGIN_DECLS

typedef enum
{
  TRACE_NOT_STARTED,
  TRACE_RUNNING,
  TRACE_WAITING,
  TRACE_QUEUED,
  TRACE_SUCCEEDED,
  TRACE_FAILED,
  TRACE_CANCELLED,
} TraceActivity;

/* One function on an async stack. */
typedef struct TraceFrame TraceFrame;

struct TraceFrame
{
  TraceFrame *caller;
  const TraceSite *site; /* if suspended, its detail names what it awaits */
  char *locals;          /* "n = 3, ratio = 0.5", or NULL */
  guint suspended : 1;
  guint is_job : 1; /* it stands for a call on the pool that has not been entered yet */
  guint n_references;
};

/* What a task does from `time` until its next step. */
typedef struct
{
  gint64 time;
  TraceFrame *stack; /* innermost first; NULL for a promise, or once it has ended */
  TraceActivity activity;
  guint thread;
} TraceStep;

#define TRACE_NO_PARENT G_MAXUINT

typedef struct
{
  guint64 id;
  guint position; /* in TraceHistory.tasks */
  guint parent;   /* the position of the task that started it, or TRACE_NO_PARENT */
  guint number;   /* from 1 within the run: what the user sees, and what picks its colour */
  const AwPlace *place;
  gint64 start;
  gint64 end; /* TRACE_NEVER until it ends */
  char *error;
  TraceSeries steps; /* of TraceStep */
} TraceTask;

/* Never NULL. */
const TraceStep *trace_task_get_step (const TraceTask *self, gint64 time);

/* The innermost frame that is not the library's own, or NULL. */
const TraceFrame *trace_step_get_user_frame (const TraceStep *self);

/* Where the task stands in the user's source at @time, or else where it was started. */
const AwPlace *trace_task_get_place (const TraceTask *self, gint64 time);

#define TRACE_N_COLORS 8

/* The colour of the task with this `number`, from 0 to TRACE_N_COLORS - 1. */
static inline guint
trace_color_for_number (guint number)
{
  return (number - 1) % TRACE_N_COLORS;
}

G_END_DECLS
