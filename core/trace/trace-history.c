#include "trace-history.h"

const TraceTask *
trace_history_get_task (const TraceHistory *self, guint64 id)
{
  return g_hash_table_lookup (self->tasks_by_id, &id);
}

const TraceThread *
trace_history_get_thread (const TraceHistory *self, guint number)
{
  return g_hash_table_lookup (self->threads_by_number, GUINT_TO_POINTER (number));
}

const TraceSlice *
trace_thread_get_slice (const TraceThread *self, gint64 time)
{
  for (int depth = TRACE_SLICE_DEPTHS - 1; depth >= 0; depth--)
    {
      const TraceSlice *slice = trace_series_lookup (&self->slices[depth], time);

      if (slice != NULL && time <= slice->end)
        return slice;
    }
  return NULL;
}

GArray *
trace_history_list_queues (const TraceHistory *self, gint64 time)
{
  GArray *queues = g_array_new (FALSE, TRUE, sizeof (TraceQueue));
  gsize end = trace_series_find_after (&self->posts, time);

  g_array_set_size (queues, self->contexts->len);
  for (guint i = 0; i < queues->len; i++)
    g_array_index (queues, TraceQueue, i).context = self->contexts->pdata[i];

  for (gsize i = self->posts.first; i < end; i++)
    {
      const TracePost *post = trace_series_at (&self->posts, i);
      TraceQueue *queue = &g_array_index (queues, TraceQueue, post->context);

      if (post->dispatched <= time)
        continue;
      if (queue->length < G_N_ELEMENTS (queue->head))
        queue->head[queue->length] = post;
      queue->length++;
    }
  return queues;
}

static TraceAwait *
ensure_await (GArray *awaits, GHashTable *positions, const AwPlace *place, const TraceTask *task)
{
  guint position = GPOINTER_TO_UINT (g_hash_table_lookup (positions, place));

  if (position == 0)
    {
      TraceAwait fresh = { .place = place, .task = task };

      g_array_append_val (awaits, fresh);
      position = awaits->len;
      g_hash_table_insert (positions, (gpointer) place, GUINT_TO_POINTER (position));
    }
  return &g_array_index (awaits, TraceAwait, position - 1);
}

GArray *
trace_history_list_awaits (const TraceHistory *self, gint64 time)
{
  g_autoptr (GHashTable) positions = g_hash_table_new (trace_place_hash, trace_place_equal);
  GArray *awaits = g_array_new (FALSE, FALSE, sizeof (TraceAwait));

  for (guint i = 0; i < self->tasks->len; i++)
    {
      const TraceTask *task = self->tasks->pdata[i];
      const TraceFrame *stack;

      if (task->start > time)
        break;
      if (task->end <= time)
        continue;

      stack = trace_task_get_step (task, time)->stack;
      for (const TraceFrame *frame = stack; frame != NULL; frame = frame->caller)
        {
          TraceAwait *entry;

          if (!frame->suspended)
            continue;
          entry = ensure_await (awaits, positions, &frame->site->place, task);
          entry->innermost |= frame == stack;
          /* A recursive function has many frames at one await. */
          entry->n_tasks += entry->last_task != task;
          entry->last_task = task;
        }
    }
  return awaits;
}

static gboolean
is_heartbeat (const TraceEvent *event)
{
  return event->kind == AW_MARK_TICK || event->kind == AW_MARK_STALL;
}

gint64
trace_history_get_next_time (const TraceHistory *self, gint64 time)
{
  for (gsize i = trace_series_find_after (&self->events, time); i < self->events.end; i++)
    if (!is_heartbeat (trace_series_at (&self->events, i)))
      return trace_series_time_at (&self->events, i);
  return self->end;
}

gint64
trace_history_get_previous_time (const TraceHistory *self, gint64 time)
{
  for (gsize i = trace_series_find_after (&self->events, time - 1); i > self->events.first; i--)
    if (!is_heartbeat (trace_series_at (&self->events, i - 1)))
      return trace_series_time_at (&self->events, i - 1);
  return self->start;
}
