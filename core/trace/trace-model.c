#include "trace-model-private.h"

#include "trace-log-private.h"
#include "trace-replay-private.h"

#define UPDATE_BUDGET (4 * G_TIME_SPAN_MILLISECOND)
#define BATCH_SIZE 256
#define EVENTS_PER_LOG_LINE 5

struct _TraceModel
{
  GObject parent_instance;

  TraceRecorder *recorder;
  TraceReplay *replay;
  const TraceHistory *history;
  TraceLog *log;
  gboolean unpublished;

  gint64 cursor; /* TRACE_NEVER while live */
  TraceSelection selection;
};

enum
{
  CHANGED,
  CURSOR_CHANGED,
  SELECTION_CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (TraceModel, trace_model, G_TYPE_OBJECT)

static void
trace_model_finalize (GObject *object)
{
  TraceModel *self = TRACE_MODEL (object);

  trace_series_free_owner (&self->history->events, trace_replay_free, self->replay);
  g_object_unref (self->log);
  trace_recorder_close (self->recorder);
  trace_recorder_unref (self->recorder);

  G_OBJECT_CLASS (trace_model_parent_class)->finalize (object);
}

static void
trace_model_class_init (TraceModelClass *klass)
{
  static const char *const names[] = { "changed", "cursor-changed", "selection-changed" };

  G_OBJECT_CLASS (klass)->finalize = trace_model_finalize;

  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], TRACE_TYPE_MODEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
trace_model_init (TraceModel *self)
{
  self->cursor = TRACE_NEVER;
}

TraceModel *
trace_model_new_with_limit (gsize n_events)
{
  TraceModel *self = g_object_new (TRACE_TYPE_MODEL, NULL);

  self->recorder = trace_recorder_new (n_events);
  self->replay = trace_replay_new (n_events);
  self->history = trace_replay_get_history (self->replay);
  self->log = trace_log_new (self->recorder, n_events / EVENTS_PER_LOG_LINE);
  return self;
}

TraceModel *
trace_model_new (void)
{
  return trace_model_new_with_limit (TRACE_DEFAULT_LIMIT);
}

const TraceHistory *
trace_model_get_history (TraceModel *self)
{
  return self->history;
}

TraceLog *
trace_model_get_log (TraceModel *self)
{
  return self->log;
}

TraceRecorder *
trace_model_get_recorder (TraceModel *self)
{
  return self->recorder;
}

static void
record_mark (TraceModel *self, AwMarkKind kind, guint64 id)
{
  AwEvent event = aw_trace_make_mark (kind);

  event.id = id;
  trace_recorder_add (self->recorder, &event);
}

void
trace_model_record_tick (TraceModel *self)
{
  record_mark (self, AW_MARK_TICK, 0);
}

void
trace_model_record_stall (TraceModel *self, gint64 duration)
{
  g_return_if_fail (duration >= 0);

  record_mark (self, AW_MARK_STALL, duration);
}

void
trace_model_record_finish (TraceModel *self)
{
  record_mark (self, AW_MARK_FINISH, 0);
}

/* Returns: whether more may be waiting */
static gboolean
absorb_batch (TraceModel *self)
{
  TraceEvent events[BATCH_SIZE];
  gsize n_events = trace_recorder_take (self->recorder, events, BATCH_SIZE);

  for (gsize i = 0; i < n_events; i++)
    {
      if (events[i].kind == AW_EVENT_LOG)
        {
          const TraceTask *task = trace_history_get_task (self->history, events[i].task);

          trace_log_add (self->log, &events[i], task != NULL ? task->number : 0);
        }
      trace_replay_apply (self->replay, &events[i]);
    }
  self->unpublished |= n_events > 0;
  return n_events == BATCH_SIZE;
}

static void
publish (TraceModel *self)
{
  if (!self->unpublished)
    return;
  self->unpublished = FALSE;

  trace_replay_settle (self->replay);
  trace_log_publish (self->log);
  g_signal_emit (self, signals[CHANGED], 0);

  if (self->cursor < self->history->start)
    trace_model_set_cursor (self, self->history->start);
  else if (trace_model_is_live (self))
    g_signal_emit (self, signals[CURSOR_CHANGED], 0);
}

gboolean
trace_model_update (TraceModel *self)
{
  gint64 deadline = g_get_monotonic_time () + UPDATE_BUDGET;
  gboolean more;

  do
    more = absorb_batch (self);
  while (more && g_get_monotonic_time () < deadline);

  publish (self);
  return more;
}

void
trace_model_absorb (TraceModel *self)
{
  while (absorb_batch (self))
    continue;
}

void
trace_model_flush (TraceModel *self)
{
  trace_model_absorb (self);
  publish (self);
}

gint64
trace_model_get_cursor (TraceModel *self)
{
  return CLAMP (self->cursor, self->history->start, self->history->end);
}

gboolean
trace_model_is_live (TraceModel *self)
{
  return self->cursor == TRACE_NEVER;
}

static void
move_cursor (TraceModel *self, gint64 cursor)
{
  if (cursor == self->cursor)
    return;
  self->cursor = cursor;
  g_signal_emit (self, signals[CURSOR_CHANGED], 0);
}

void
trace_model_set_cursor (TraceModel *self, gint64 time)
{
  move_cursor (self, CLAMP (time, self->history->start, self->history->end));
}

void
trace_model_go_live (TraceModel *self)
{
  move_cursor (self, TRACE_NEVER);
}

const TraceSelection *
trace_model_get_selection (TraceModel *self)
{
  return &self->selection;
}

static void
set_selection (TraceModel *self, TraceSelection selection)
{
  const TraceSelection *old = &self->selection;

  if (selection.kind == old->kind && selection.time == old->time && selection.task == old->task &&
      trace_place_equal (&selection.place, &old->place))
    return;
  self->selection = selection;
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

static void
select_moment (TraceModel *self, TraceSelection selection, gint64 cursor)
{
  trace_model_set_cursor (self, cursor);
  set_selection (self, selection);
}

void
trace_model_select_nothing (TraceModel *self)
{
  set_selection (self, (TraceSelection){ .kind = TRACE_SELECTED_NOTHING });
}

void
trace_model_select_event (TraceModel *self, gint64 time)
{
  /* The log reaches further back than the events do. */
  const TraceEvent *event = trace_log_get_event (self->log, time);

  if (event == NULL)
    event = trace_series_lookup (&self->history->events, time);

  if (event == NULL)
    trace_model_select_nothing (self);
  else
    select_moment (self,
                   (TraceSelection){ TRACE_SELECTED_EVENT, event->time, event->time, event->thread,
                                     event->task, event->site->place },
                   event->time);
}

void
trace_model_select_slice (TraceModel *self, guint thread, gint64 time)
{
  const TraceThread *lane = trace_history_get_thread (self->history, thread);
  const TraceSlice *slice = lane != NULL ? trace_thread_get_slice (lane, time) : NULL;

  if (slice == NULL)
    trace_model_select_nothing (self);
  else
    select_moment (self,
                   (TraceSelection){ TRACE_SELECTED_SLICE, slice->time, slice->end, thread,
                                     slice->task, *slice->place },
                   time);
}

void
trace_model_select_frame (TraceModel *self, guint64 task, const AwPlace *place)
{
  const TraceTask *found = trace_history_get_task (self->history, task);

  if (found == NULL)
    trace_model_select_nothing (self);
  else
    set_selection (
        self, (TraceSelection){ TRACE_SELECTED_TASK, found->start, found->end, 0, task, *place });
}

void
trace_model_select_task (TraceModel *self, guint64 task)
{
  const TraceTask *found = trace_history_get_task (self->history, task);

  if (found == NULL)
    trace_model_select_nothing (self);
  else
    trace_model_select_frame (self, task,
                              trace_task_get_place (found, trace_model_get_cursor (self)));
}

void
trace_model_select_trouble (TraceModel *self, const TraceTrouble *trouble)
{
  static const TraceSelectionKind kinds[] = {
    [TRACE_TROUBLE_SLOW_SLICE] = TRACE_SELECTED_SLICE,
    [TRACE_TROUBLE_UNFINISHED_TASK] = TRACE_SELECTED_TASK,
    [TRACE_TROUBLE_UNREAD_ERROR] = TRACE_SELECTED_EVENT,
  };

  select_moment (self,
                 (TraceSelection){ kinds[trouble->kind], trouble->time,
                                   trouble->time + trouble->duration, trouble->thread,
                                   trouble->task, *trouble->place },
                 trouble->time + trouble->duration / 2);
}
