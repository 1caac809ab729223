#include "trace-replay-private.h"

#include "trace-task-private.h"
#include "trace-trouble-private.h"

/* Trimming visits every task, so it makes room for many events at once: this part of the limit. */
#define TRIM_FRACTION 64

typedef struct
{
  TraceThread public;
  gsize depth;
  gboolean slice_is_new; /* no function of the user's has run in the innermost one */
  gint64 last_time;
} Thread;

typedef struct
{
  guint64 id;
  gsize index;
} QueuedPost;

struct TraceReplay
{
  TraceHistory history;
  TraceFinder *finder;
  gsize limit;
  gsize weight;
  guint n_tasks_seen;
  gboolean threads_unsorted;
  GHashTable *busy_threads;      /* of each Thread that is in a slice */
  GHashTable *queued_posts;      /* of QueuedPost */
  GHashTable *context_positions; /* name to index + 1 */
};

static void
thread_free (gpointer data)
{
  TraceThread *thread = data;

  for (guint depth = 0; depth < TRACE_SLICE_DEPTHS; depth++)
    trace_series_clear (&thread->slices[depth], NULL);
  g_free (thread);
}

static Thread *
ensure_thread (TraceReplay *self, const TraceEvent *event)
{
  Thread *thread = (Thread *) trace_history_get_thread (&self->history, event->thread);

  if (thread == NULL)
    {
      thread = g_new0 (Thread, 1);
      thread->public.number = event->thread;
      thread->public.name = "thread";
      for (guint depth = 0; depth < TRACE_SLICE_DEPTHS; depth++)
        thread->public.slices[depth] = TRACE_SERIES_INIT (TraceSlice);
      g_ptr_array_add (self->history.threads, thread);
      g_hash_table_insert (self->history.threads_by_number, GUINT_TO_POINTER (event->thread),
                           thread);
      self->threads_unsorted = TRUE;
    }
  if (event->site->thread_name != NULL)
    thread->public.name = event->site->thread_name;
  thread->last_time = event->time;
  return thread;
}

static void
apply_to_task (TraceReplay *self, const TraceEvent *event)
{
  TraceTask *task = (TraceTask *) trace_history_get_task (&self->history, event->task);

  /* A task whose start was dropped comes back when it next runs. */
  if (task == NULL && (event->kind == AW_EVENT_TASK_START || event->kind == AW_EVENT_ENTER ||
                       event->kind == AW_EVENT_SUSPEND || event->kind == AW_EVENT_RESUME))
    {
      const TraceTask *parent = trace_history_get_task (&self->history, event->id);

      task = trace_task_new (event, ++self->n_tasks_seen);
      task->position = self->history.tasks->len;
      task->parent = parent != NULL ? parent->position : TRACE_NO_PARENT;
      g_ptr_array_add (self->history.tasks, task);
      g_hash_table_insert (self->history.tasks_by_id, &task->id, task);
    }
  if (task != NULL)
    trace_task_apply (task, event);
}

static guint
ensure_context (TraceReplay *self, const char *name)
{
  guint position = GPOINTER_TO_UINT (g_hash_table_lookup (self->context_positions, name));

  if (position == 0)
    {
      g_ptr_array_add (self->history.contexts, (gpointer) (name != NULL ? name : ""));
      position = self->history.contexts->len;
      g_hash_table_insert (self->context_positions, (gpointer) name, GUINT_TO_POINTER (position));
    }
  return position - 1;
}

static void
add_post (TraceReplay *self, const TraceEvent *event)
{
  QueuedPost queued = { event->id, self->history.posts.end };
  TracePost *post = trace_series_append (&self->history.posts);

  *post = (TracePost){
    .time = event->time,
    .dispatched = TRACE_NEVER,
    .task = event->task,
    .place = &event->site->place,
    .context = ensure_context (self, event->site->detail),
    .thread = event->thread,
  };
  g_hash_table_add (self->queued_posts, g_memdup2 (&queued, sizeof queued));
}

static TracePost *
get_post (TraceReplay *self, const QueuedPost *queued)
{
  const TraceSeries *posts = &self->history.posts;

  return queued != NULL && queued->index >= posts->first ? trace_series_at (posts, queued->index)
                                                         : NULL;
}

static void
begin_slice (TraceReplay *self, Thread *thread, const TraceEvent *event)
{
  TracePost *post = get_post (self, g_hash_table_lookup (self->queued_posts, &event->id));
  TraceSlice slice = {
    .time = event->time,
    .end = TRACE_NEVER,
    .task = event->task,
    .place = &event->site->place,
    .context = event->site->detail != NULL ? event->site->detail : "",
    .post_time = TRACE_NEVER,
  };

  if (post != NULL)
    {
      post->dispatched = event->time;
      slice.post_time = post->time;
      slice.post_thread = post->thread;
      g_hash_table_remove (self->queued_posts, &event->id);
    }
  if (thread->depth < TRACE_SLICE_DEPTHS)
    *(TraceSlice *) trace_series_append (&thread->public.slices[thread->depth]) = slice;
  if (thread->depth++ == 0)
    g_hash_table_add (self->busy_threads, thread);
  thread->slice_is_new = TRUE;
}

static TraceSlice *
get_open_slice (Thread *thread)
{
  if (thread->depth == 0 || thread->depth > TRACE_SLICE_DEPTHS)
    return NULL;
  return trace_series_lookup (&thread->public.slices[thread->depth - 1], TRACE_NEVER);
}

static void
end_slice (TraceReplay *self, Thread *thread, gint64 time)
{
  TraceSlice *slice = get_open_slice (thread);

  if (slice != NULL)
    slice->end = time;
  if (thread->depth > 0 && --thread->depth == 0)
    g_hash_table_remove (self->busy_threads, thread);
  thread->slice_is_new = FALSE;
}

/* Where a slice took up its work says more than where its task was started. */
static void
name_slice (Thread *thread, const TraceEvent *event)
{
  TraceSlice *slice = get_open_slice (thread);

  if (slice == NULL || !thread->slice_is_new || event->site->place.file == NULL)
    return;
  slice->place = &event->site->place;
  thread->slice_is_new = FALSE;
}

/* The missing events may have ended any slice and dispatched any post. */
static void
bridge_gap (TraceReplay *self, const TraceEvent *event)
{
  g_autoptr (GList) busy = g_hash_table_get_keys (self->busy_threads);
  GHashTableIter iter;
  gpointer queued;

  self->history.n_dropped += event->id;
  for (const GList *link = busy; link != NULL; link = link->next)
    {
      Thread *thread = link->data;

      while (thread->depth > 0)
        end_slice (self, thread, thread->last_time);
    }

  g_hash_table_iter_init (&iter, self->queued_posts);
  while (g_hash_table_iter_next (&iter, &queued, NULL))
    if (get_post (self, queued) != NULL)
      get_post (self, queued)->dispatched = event->time;
  g_hash_table_remove_all (self->queued_posts);
}

static void
add_stall (TraceReplay *self, const TraceEvent *event)
{
  const TraceStall *last = trace_series_lookup (&self->history.stalls, TRACE_NEVER);
  gint64 room = event->time - (last != NULL ? last->end : 0);
  TraceStall stall = { event->time - (gint64) MIN (event->id, (guint64) room), event->time };

  *(TraceStall *) trace_series_append (&self->history.stalls) = stall;
}

void
trace_replay_apply (TraceReplay *self, const TraceEvent *event)
{
  *(TraceEvent *) trace_series_append (&self->history.events) = *event;
  self->weight += trace_event_get_weight (event);
  self->history.end = event->time;

  if (event->task != 0)
    apply_to_task (self, event);
  trace_finder_apply (self->finder, event);

  switch (event->kind)
    {
    case AW_EVENT_ENTER:
    case AW_EVENT_RESUME:
    case AW_EVENT_LOG:
      name_slice (ensure_thread (self, event), event);
      break;
    case AW_EVENT_POST:
      ensure_thread (self, event);
      add_post (self, event);
      break;
    case AW_EVENT_BEGIN:
      begin_slice (self, ensure_thread (self, event), event);
      break;
    case AW_EVENT_END:
      end_slice (self, ensure_thread (self, event), event->time);
      break;
    case AW_MARK_TICK:
      *(gint64 *) trace_series_append (&self->history.ticks) = event->time;
      break;
    case AW_MARK_STALL:
      add_stall (self, event);
      break;
    case AW_MARK_DROPPED:
      bridge_gap (self, event);
      break;
    case AW_MARK_FINISH:
      self->history.cut_short = event->state == AW_TASK_FAILED;
      self->history.finished = !self->history.cut_short;
      break;
    default:
      ensure_thread (self, event);
      break;
    }
}

static void
trim_events (TraceReplay *self)
{
  TraceSeries *events = &self->history.events;
  gsize index = events->first;

  for (; index + 1 < events->end && self->weight > self->limit - self->limit / TRIM_FRACTION;
       index++)
    {
      const TraceEvent *event = trace_series_at (events, index);

      self->weight -= trace_event_get_weight (event);
      self->history.n_dropped += event->kind != AW_MARK_DROPPED;
    }
  trace_series_drop (events, index, trace_event_clear);
  self->history.start = trace_series_time_at (events, index);
}

static gboolean
is_post_dropped (gpointer queued, gpointer value, gpointer self)
{
  return get_post (self, queued) == NULL;
}

/* A queue may be longer than the history, so posts stay while they wait, up to the limit. */
static void
trim_posts (TraceReplay *self)
{
  TraceSeries *posts = &self->history.posts;
  gboolean dropped_queued = FALSE;

  while (posts->first < posts->end)
    {
      const TracePost *post = trace_series_at (posts, posts->first);

      if (post->dispatched >= self->history.start && trace_series_get_length (posts) <= self->limit)
        break;
      dropped_queued |= post->dispatched == TRACE_NEVER;
      trace_series_drop (posts, posts->first + 1, NULL);
    }
  if (dropped_queued)
    g_hash_table_foreach_remove (self->queued_posts, is_post_dropped, self);
}

static void
trim_threads (TraceReplay *self)
{
  GPtrArray *threads = self->history.threads;
  guint n_kept = 0;

  for (guint i = 0; i < threads->len; i++)
    {
      Thread *thread = threads->pdata[i];

      if (thread->depth == 0 && thread->last_time < self->history.start)
        {
          g_hash_table_remove (self->history.threads_by_number,
                               GUINT_TO_POINTER (thread->public.number));
          continue;
        }
      for (guint depth = 0; depth < TRACE_SLICE_DEPTHS; depth++)
        trace_series_trim (&thread->public.slices[depth], self->history.start, NULL);
      threads->pdata[n_kept++] = thread;
    }
  g_ptr_array_set_size (threads, (int) n_kept);
}

/* Tasks that are still alive outlast their events, unless there are more than the limit. */
static void
trim_tasks (TraceReplay *self)
{
  GPtrArray *tasks = self->history.tasks;
  guint *new_positions = g_new (guint, tasks->len);
  guint n_kept = 0;

  for (guint i = 0; i < tasks->len; i++)
    {
      TraceTask *task = tasks->pdata[i];

      if (task->end < self->history.start || tasks->len - i > self->limit)
        {
          g_hash_table_remove (self->history.tasks_by_id, &task->id);
          new_positions[i] = TRACE_NO_PARENT;
          continue;
        }
      task->position = new_positions[i] = n_kept;
      if (task->parent < i)
        task->parent = new_positions[task->parent];
      if (task->start < self->history.start)
        trace_task_trim (task, self->history.start);
      tasks->pdata[n_kept++] = task;
    }
  g_ptr_array_set_size (tasks, (int) n_kept);
  g_free (new_positions);
}

static int
compare_threads (gconstpointer a, gconstpointer b)
{
  const TraceThread *left = *(TraceThread *const *) a;
  const TraceThread *right = *(TraceThread *const *) b;

  return left->number < right->number ? -1 : 1;
}

void
trace_replay_settle (TraceReplay *self)
{
  if (self->weight > self->limit)
    {
      trim_events (self);
      trim_posts (self);
      trim_threads (self);
      trim_tasks (self);
      trace_series_trim (&self->history.ticks, self->history.start, NULL);
      trace_series_trim (&self->history.stalls, self->history.start, NULL);
      trace_series_trim (&self->history.holds, self->history.start, NULL);
    }
  if (self->threads_unsorted)
    g_ptr_array_sort (self->history.threads, compare_threads);
  self->threads_unsorted = FALSE;
  trace_finder_settle (self->finder);
}

const TraceHistory *
trace_replay_get_history (TraceReplay *self)
{
  return &self->history;
}

TraceReplay *
trace_replay_new (gsize limit)
{
  TraceReplay *self = g_new0 (TraceReplay, 1);

  self->history = (TraceHistory){
    .events = TRACE_SERIES_INIT (TraceEvent),
    .posts = TRACE_SERIES_INIT (TracePost),
    .ticks = TRACE_SERIES_INIT (gint64),
    .stalls = TRACE_SERIES_INIT (TraceStall),
    .holds = TRACE_SERIES_INIT (TraceStall),
    .threads = g_ptr_array_new (),
    .tasks = g_ptr_array_new (),
    .contexts = g_ptr_array_new (),
    .troubles = g_ptr_array_new (),
    .threads_by_number = g_hash_table_new_full (NULL, NULL, NULL, thread_free),
    .tasks_by_id = g_hash_table_new_full (trace_id_hash, g_int64_equal, NULL, trace_task_free),
  };
  self->finder = trace_finder_new (&self->history);
  self->limit = limit;
  self->busy_threads = g_hash_table_new (NULL, NULL);
  self->queued_posts = g_hash_table_new_full (trace_id_hash, g_int64_equal, g_free, NULL);
  self->context_positions = g_hash_table_new (NULL, NULL);
  return self;
}

void
trace_replay_free (gpointer replay)
{
  TraceReplay *self = replay;
  TraceHistory *history = &self->history;

  trace_series_clear (&history->events, trace_event_clear);
  trace_series_clear (&history->posts, NULL);
  trace_series_clear (&history->ticks, NULL);
  trace_series_clear (&history->stalls, NULL);
  trace_series_clear (&history->holds, NULL);
  g_ptr_array_unref (history->threads);
  g_ptr_array_unref (history->tasks);
  g_ptr_array_unref (history->contexts);
  g_ptr_array_unref (history->troubles);
  g_hash_table_unref (history->threads_by_number);
  g_hash_table_unref (history->tasks_by_id);
  trace_finder_free (self->finder);
  g_hash_table_unref (self->busy_threads);
  g_hash_table_unref (self->queued_posts);
  g_hash_table_unref (self->context_positions);
  g_free (self);
}
