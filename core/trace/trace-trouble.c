#include "trace-trouble-private.h"

/* Where the UI thread was last seen. */
typedef struct
{
  const AwPlace *place;
  guint64 task;
} Position;

/* A slice that is running on the UI thread. */
typedef struct
{
  gint64 start;
  gint64 excused; /* spent in inner slices that were reported themselves */
  gboolean runs_loop;
  Position position;
  /* The longest silence between two of its events is what made it slow. */
  gint64 longest_silence;
  Position culprit;
} Hold;

struct TraceFinder
{
  TraceHistory *history;
  GHashTable *troubles;
  GArray *holds;
  gint64 last_time;
  /* Only tasks that started between these can be known not to have ended. */
  gint64 gap_time;
  gint64 finish_time;
  gboolean unsettled;
};

static guint
trouble_hash (gconstpointer data)
{
  const TraceTrouble *trouble = data;

  return trace_place_hash (trouble->place) + trouble->kind;
}

static gboolean
trouble_equal (gconstpointer a, gconstpointer b)
{
  const TraceTrouble *left = a;
  const TraceTrouble *right = b;

  return left->kind == right->kind && trace_place_equal (left->place, right->place);
}

static void
trouble_free (gpointer data)
{
  TraceTrouble *trouble = data;

  g_free (trouble->message);
  g_free (trouble);
}

static void
report (TraceFinder *self, const TraceTrouble *found)
{
  TraceTrouble *known = g_hash_table_lookup (self->troubles, found);

  if (known == NULL)
    {
      known = g_memdup2 (found, sizeof *found);
      known->message = g_strdup (found->message);
      g_hash_table_add (self->troubles, known);
      g_ptr_array_add (self->history->troubles, known);
    }
  else if (found->duration > known->duration)
    {
      known->time = found->time;
      known->duration = found->duration;
      known->task = found->task;
    }
  known->count++;
}

static Hold *
get_innermost (TraceFinder *self)
{
  return self->holds->len > 0 ? &g_array_index (self->holds, Hold, self->holds->len - 1) : NULL;
}

static void
note_silence (Hold *hold, gint64 silence, Position position)
{
  if (silence > hold->longest_silence)
    {
      hold->longest_silence = silence;
      hold->culprit = position;
    }
}

static void
begin_hold (TraceFinder *self, const TraceEvent *event)
{
  Position position = { &event->site->place, event->task };
  Hold hold = { .start = event->time, .position = position, .culprit = position };
  Hold *outer = get_innermost (self);

  /* A post is dispatched inside a slice only if that runs a loop, which keeps the UI alive. */
  if (outer != NULL && event->id != 0)
    outer->runs_loop = TRUE;
  g_array_append_val (self->holds, hold);
}

/* A slow slice takes the place of those inside it, so that the series stays in order. */
static void
mark_hold (TraceSeries *holds, gint64 start, gint64 end)
{
  holds->end = trace_series_find_after (holds, start);
  *(TraceStall *) trace_series_append (holds) = (TraceStall){ start, end };
}

static void
end_hold (TraceFinder *self, const TraceEvent *event)
{
  Hold hold = *get_innermost (self);
  gint64 duration = event->time - hold.start;
  gboolean slow = !hold.runs_loop && duration - hold.excused > TRACE_SLOW_SLICE;
  Hold *outer;

  if (slow)
    {
      report (self, &(TraceTrouble){ .kind = TRACE_TROUBLE_SLOW_SLICE,
                                     .place = hold.culprit.place,
                                     .time = hold.start,
                                     .duration = duration,
                                     .task = hold.culprit.task,
                                     .thread = TRACE_UI_THREAD });
      mark_hold (&self->history->holds, hold.start, event->time);
    }

  g_array_set_size (self->holds, self->holds->len - 1);
  outer = get_innermost (self);
  if (outer != NULL)
    {
      outer->runs_loop |= hold.runs_loop;
      outer->excused += slow ? duration : hold.excused;
      if (!slow)
        note_silence (outer, hold.longest_silence, hold.culprit);
    }
}

static void
move (TraceFinder *self, Hold *hold, const TraceEvent *event)
{
  const AwPlace *place = &event->site->place;
  const TraceTask *task;
  const TraceFrame *caller;

  switch (event->kind)
    {
    case AW_EVENT_LEAVE:
      task = trace_history_get_task (self->history, event->task);
      caller = task != NULL ? trace_task_get_step (task, event->time)->stack : NULL;
      if (caller != NULL)
        place = &caller->site->place;
      G_GNUC_FALLTHROUGH;
    case AW_EVENT_ENTER:
    case AW_EVENT_RESUME:
    case AW_EVENT_LOG:
      if (place->file != NULL)
        hold->position = (Position){ place, event->task };
      break;
    default:
      break;
    }
}

static void
watch_ui_thread (TraceFinder *self, const TraceEvent *event)
{
  Hold *hold = get_innermost (self);

  if (hold != NULL)
    {
      note_silence (hold, event->time - self->last_time, hold->position);
      move (self, hold, event);
      /* The heartbeat proves that a loop is running. */
      hold->runs_loop |= event->kind == AW_MARK_TICK;
    }
  self->last_time = event->time;

  if (event->kind == AW_EVENT_BEGIN)
    begin_hold (self, event);
  else if (event->kind == AW_EVENT_END && hold != NULL)
    end_hold (self, event);
}

void
trace_finder_apply (TraceFinder *self, const TraceEvent *event)
{
  switch (event->kind)
    {
    case AW_EVENT_UNREAD_ERROR:
      report (self, &(TraceTrouble){ .kind = TRACE_TROUBLE_UNREAD_ERROR,
                                     .place = &event->site->place,
                                     .time = event->time,
                                     .task = event->task,
                                     .thread = event->thread,
                                     .message = event->text });
      break;
    case AW_EVENT_TASK_END:
      self->unsettled |= self->finish_time >= 0;
      break;
    case AW_MARK_DROPPED:
      self->gap_time = event->time;
      g_array_set_size (self->holds, 0);
      break;
    case AW_MARK_FINISH:
      self->finish_time = event->time;
      self->unsettled = TRUE;
      break;
    default:
      break;
    }
  if (event->thread == TRACE_UI_THREAD)
    watch_ui_thread (self, event);
}

static void
forget_unfinished (TraceFinder *self)
{
  GPtrArray *troubles = self->history->troubles;
  guint n_kept = 0;

  for (guint i = 0; i < troubles->len; i++)
    {
      TraceTrouble *trouble = troubles->pdata[i];

      if (trouble->kind == TRACE_TROUBLE_UNFINISHED_TASK)
        g_hash_table_remove (self->troubles, trouble);
      else
        troubles->pdata[n_kept++] = trouble;
    }
  g_ptr_array_set_size (troubles, (int) n_kept);
}

void
trace_finder_settle (TraceFinder *self)
{
  GPtrArray *tasks = self->history->tasks;

  if (!self->unsettled)
    return;
  self->unsettled = FALSE;

  forget_unfinished (self);
  for (guint i = 0; i < tasks->len; i++)
    {
      const TraceTask *task = tasks->pdata[i];

      if (task->end == TRACE_NEVER && task->start > self->gap_time &&
          task->start < self->finish_time)
        report (self, &(TraceTrouble){ .kind = TRACE_TROUBLE_UNFINISHED_TASK,
                                       .place = trace_task_get_place (task, TRACE_NEVER),
                                       .time = self->finish_time,
                                       .task = task->id });
    }
}

TraceFinder *
trace_finder_new (TraceHistory *history)
{
  TraceFinder *self = g_new0 (TraceFinder, 1);

  self->history = history;
  self->troubles = g_hash_table_new_full (trouble_hash, trouble_equal, trouble_free, NULL);
  self->holds = g_array_new (FALSE, FALSE, sizeof (Hold));
  self->gap_time = -1;
  self->finish_time = -1;
  return self;
}

void
trace_finder_free (TraceFinder *self)
{
  g_hash_table_unref (self->troubles);
  g_array_unref (self->holds);
  g_free (self);
}
