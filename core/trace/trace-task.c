#include "trace-task-private.h"

/* Steps share the outer frames of their stacks, so a step costs the same at any depth. */

static TraceFrame *
frame_ref (TraceFrame *frame)
{
  if (frame != NULL)
    frame->n_references++;
  return frame;
}

static void
frame_unref (TraceFrame *frame)
{
  while (frame != NULL && --frame->n_references == 0)
    {
      TraceFrame *caller = frame->caller;

      g_clear_pointer (&frame->locals, g_ref_string_release);
      g_free (frame);
      frame = caller;
    }
}

static TraceFrame *
push_frame (TraceFrame *caller, const TraceEvent *event)
{
  TraceFrame *frame = g_new0 (TraceFrame, 1);

  frame->caller = frame_ref (caller);
  frame->site = event->site;
  frame->suspended = event->kind == AW_EVENT_SUSPEND;
  if (event->text != NULL && event->text[0] != '\0')
    frame->locals = g_ref_string_acquire (event->text);
  return frame;
}

static TraceFrame *
pop_frame (TraceFrame *stack)
{
  return stack != NULL ? stack->caller : NULL;
}

static TraceFrame *
skip_running (TraceFrame *stack)
{
  while (stack != NULL && !stack->suspended)
    stack = stack->caller;
  return stack;
}

/* Of the frames in the user's source, only a job's awaits nothing. */
static TraceFrame *
resume_frame (TraceFrame *stack, const TraceEvent *event)
{
  TraceFrame *saved = skip_running (stack);
  TraceFrame *frame = push_frame (pop_frame (saved), event);

  frame->is_job = saved != NULL && saved->site->detail == NULL && saved->site->place.file != NULL;
  return frame;
}

static void
clear_step (gpointer step)
{
  frame_unref (((TraceStep *) step)->stack);
}

static void
add_step (TraceTask *self, const TraceEvent *event, TraceActivity activity, TraceFrame *stack)
{
  TraceStep *step = trace_series_append (&self->steps);

  *step = (TraceStep){ event->time, frame_ref (stack), activity, event->thread };
}

static void
end (TraceTask *self, const TraceEvent *event)
{
  TraceActivity outcome = event->state == AW_TASK_FAILED      ? TRACE_FAILED
                          : event->state == AW_TASK_CANCELLED ? TRACE_CANCELLED
                                                              : TRACE_SUCCEEDED;

  self->end = event->time;
  if (event->text != NULL)
    self->error = g_ref_string_acquire (event->text);
  add_step (self, event, outcome, NULL);
}

TraceTask *
trace_task_new (const TraceEvent *event, guint number)
{
  TraceTask *self = g_new0 (TraceTask, 1);

  self->id = event->task;
  self->number = number;
  self->place = &event->site->place;
  self->start = event->time;
  self->end = TRACE_NEVER;
  self->steps = TRACE_SERIES_INIT (TraceStep);
  return self;
}

void
trace_task_free (gpointer task)
{
  TraceTask *self = task;

  trace_series_clear (&self->steps, clear_step);
  g_clear_pointer (&self->error, g_ref_string_release);
  g_free (self);
}

const TraceStep *
trace_task_get_step (const TraceTask *self, gint64 time)
{
  static const TraceStep not_started = { .activity = TRACE_NOT_STARTED };
  const TraceStep *step = trace_series_lookup (&self->steps, time);

  return step != NULL ? step : &not_started;
}

const TraceFrame *
trace_step_get_user_frame (const TraceStep *self)
{
  const TraceFrame *frame = self->stack;

  while (frame != NULL && frame->site->place.file == NULL)
    frame = frame->caller;
  return frame;
}

const AwPlace *
trace_task_get_place (const TraceTask *self, gint64 time)
{
  const TraceFrame *frame = trace_step_get_user_frame (trace_task_get_step (self, time));

  return frame != NULL ? &frame->site->place : self->place;
}

void
trace_task_apply (TraceTask *self, const TraceEvent *event)
{
  TraceFrame *stack = trace_task_get_step (self, event->time)->stack;

  if (self->end != TRACE_NEVER)
    return;

  switch (event->kind)
    {
    case AW_EVENT_TASK_START:
      add_step (self, event, TRACE_WAITING, NULL);
      break;
    case AW_EVENT_TASK_END:
      end (self, event);
      break;
    case AW_EVENT_BEGIN:
      add_step (self, event, TRACE_RUNNING, stack);
      break;
    case AW_EVENT_ENTER:
      add_step (self, event, TRACE_RUNNING,
                push_frame (stack != NULL && stack->is_job ? stack->caller : stack, event));
      break;
    case AW_EVENT_LEAVE:
      add_step (self, event, TRACE_RUNNING,
                stack != NULL && !stack->suspended ? stack->caller : stack);
      break;
    case AW_EVENT_SUSPEND:
      add_step (self, event, TRACE_WAITING, push_frame (skip_running (stack), event));
      break;
    case AW_EVENT_RESUME:
      add_step (self, event, TRACE_RUNNING, resume_frame (stack, event));
      break;
    case AW_EVENT_POST:
      add_step (self, event, TRACE_QUEUED, stack);
      break;
    default:
      break;
    }
}

void
trace_task_trim (TraceTask *self, gint64 time)
{
  trace_series_trim (&self->steps, time, clear_step);
}
