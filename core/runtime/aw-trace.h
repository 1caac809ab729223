#pragma once

#include "aw-task.h"

G_BEGIN_DECLS

/**
 * AwEventKind:
 * @AW_EVENT_TASK_START: a task or promise was made at `place`, while the task `id` was running
 * @AW_EVENT_TASK_END: it completed with `state`; `text` is its error's message
 * @AW_EVENT_ENTER: the async function or pool job at `place` was called
 * @AW_EVENT_LEAVE: it returned
 * @AW_EVENT_SUSPEND: the function at `place` saved a frame, with the locals in `text`, to wait for
 *   `detail`. Newly saved frames come outermost first, so each is a push on the task's async stack
 * @AW_EVENT_RESUME: the frame at `place`, the innermost one, was popped and runs again
 * @AW_EVENT_POST: work was queued on the context `detail`; `id` names the post
 * @AW_EVENT_BEGIN: a slice began on the context `detail`: the dispatch of the post `id`, or with 0
 *   code that was called directly. A pool job is a slice on "pool". Slices on a thread nest
 * @AW_EVENT_END: the innermost slice of the thread ended
 * @AW_EVENT_LOG: aw_log() was called at `place` with `text`
 * @AW_EVENT_UNREAD_ERROR: the task made at `place` was freed, and no one read its error `text`
 *
 * What the runtime reports.
 */
typedef enum
{
  AW_EVENT_TASK_START,
  AW_EVENT_TASK_END,
  AW_EVENT_ENTER,
  AW_EVENT_LEAVE,
  AW_EVENT_SUSPEND,
  AW_EVENT_RESUME,
  AW_EVENT_POST,
  AW_EVENT_BEGIN,
  AW_EVENT_END,
  AW_EVENT_LOG,
  AW_EVENT_UNREAD_ERROR,
} AwEventKind;

/**
 * AwEvent:
 * @kind: what happened, which says what the other fields mean
 * @thread: aw_thread_get_number() of the thread it happened on
 * @time: nanoseconds on the clock of g_get_monotonic_time()
 * @thread_name: "main", "pool", "timer", a loop's name, or "thread"
 * @task: the task concerned, or 0. Tasks and posts are numbered from 1 within a process
 * @id: a post or a parent task, or 0
 * @state: a task's outcome
 * @place: a name, with a file and line where they are known
 * @detail: (nullable): a context's name, or that of the awaited function
 * @text: (nullable): a message, or locals as "n = 3, ratio = 0.5"
 *
 * One event. Its strings last only as long as the call that reports it.
 */
typedef struct
{
  AwEventKind kind;
  guint thread;
  gint64 time;
  const char *thread_name;
  guint64 task;
  guint64 id;
  AwTaskState state;
  AwPlace place;
  const char *detail;
  const char *text;
} AwEvent;

/**
 * AwTracer:
 *
 * Receives the events of the code that runs while it is pushed, and of every task, job and post
 * that descends from that code, on whatever thread.
 */
typedef struct AwTracer AwTracer;

/**
 * AwTraceFunc:
 * @event: what happened
 * @data: what was given to aw_tracer_new()
 *
 * Called on the thread of the event, so from several at once. What it does is not traced.
 */
typedef void (*AwTraceFunc) (const AwEvent *event, gpointer data);

/**
 * aw_tracer_new:
 * @func: receives events
 * @data: for @func
 * @destroy: (nullable): frees @data, on any thread, once nothing traced is left
 *
 * Makes a tracer.
 *
 * Returns: (transfer full): the tracer
 */
AW_API AwTracer *aw_tracer_new (AwTraceFunc func, gpointer data, GDestroyNotify destroy);

/**
 * aw_tracer_unref:
 * @self: (transfer full): a tracer
 *
 * Drops the maker's reference, from any thread. Traced work holds its own.
 */
AW_API void aw_tracer_unref (AwTracer *self);

/**
 * aw_tracer_push:
 * @self: (nullable): a tracer, or %NULL to hide work from the current one
 *
 * Traces this thread until aw_tracer_pop(). Do not await in between.
 */
AW_API void aw_tracer_push (AwTracer *self);

/**
 * aw_tracer_pop:
 *
 * Undoes this thread's last aw_tracer_push().
 */
AW_API void aw_tracer_pop (void);

/**
 * aw_thread_get_number:
 *
 * Names this thread: 1 is the main thread, and others are numbered as they first ask.
 *
 * Returns: a number that never changes and is never reused
 */
AW_API guint aw_thread_get_number (void);

/**
 * aw_log:
 * @...: a printf format and its arguments
 *
 * Prints a line such as `[tid:01] I'm main`, from any thread. Under aw_tracer_push() the line goes
 * to the tracer instead.
 */
#define aw_log(...) aw_log_at (__func__, __FILE__, __LINE__, __VA_ARGS__)

AW_API void aw_log_at (const char *function, const char *file, guint line, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AwTracer, aw_tracer_unref)

G_END_DECLS
