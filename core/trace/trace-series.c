#include "trace-series.h"

#include <await.h>
#include <malloc.h>
#include <string.h>

/* More records take over a millisecond to free. */
#define MAX_FREED_HERE 10000

/* In a ring of twice the size, records whose index has the new bit set belong in the new half. */
static void
grow (TraceSeries *self)
{
  guint half = self->capacity;

  self->capacity = MAX (half * 2, 4);
  self->data = g_realloc_n (self->data, self->capacity, self->record_size);

  for (gsize i = self->first; i < self->end; i++)
    if ((i & half) != 0)
      memcpy (trace_series_at (self, i), trace_series_at (self, i - half), self->record_size);
}

gpointer
trace_series_append (TraceSeries *self)
{
  if (trace_series_get_length (self) == self->capacity)
    grow (self);
  return trace_series_at (self, self->end++);
}

gsize
trace_series_find_after (const TraceSeries *self, gint64 time)
{
  gsize low = self->first;
  gsize high = self->end;

  if (low == high || trace_series_time_at (self, high - 1) <= time)
    return high;

  while (low < high)
    {
      gsize middle = low + (high - low) / 2;

      if (trace_series_time_at (self, middle) <= time)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

gsize
trace_series_find_from (const TraceSeries *self, gint64 time)
{
  gsize after = trace_series_find_after (self, time);

  return after > self->first ? after - 1 : after;
}

gpointer
trace_series_lookup (const TraceSeries *self, gint64 time)
{
  gsize after = trace_series_find_after (self, time);

  return after > self->first ? trace_series_at (self, after - 1) : NULL;
}

void
trace_series_drop (TraceSeries *self, gsize index, GDestroyNotify clear)
{
  g_assert (index <= self->end);

  for (gsize i = self->first; clear != NULL && i < index; i++)
    clear (trace_series_at (self, i));
  self->first = MAX (self->first, index);
}

void
trace_series_trim (TraceSeries *self, gint64 time, GDestroyNotify clear)
{
  trace_series_drop (self, trace_series_find_from (self, time), clear);
}

void
trace_series_clear (TraceSeries *self, GDestroyNotify clear)
{
  trace_series_drop (self, self->end, clear);
  g_clear_pointer (&self->data, g_free);
  self->capacity = 0;
}

typedef struct
{
  GDestroyNotify free_func;
  gpointer owner;
} Disposal;

/* malloc() would keep the pages of all those small blocks, hundreds of megabytes after a flood. */
static void
free_and_trim (gpointer data)
{
  g_autofree Disposal *disposal = data;

  disposal->free_func (disposal->owner);
  malloc_trim (0);
}

void
trace_series_free_owner (const TraceSeries *self, GDestroyNotify free_func, gpointer owner)
{
  if (trace_series_get_length (self) > MAX_FREED_HERE)
    aw_task_unref (aw_task_run (free_and_trim,
                                g_memdup2 (&(Disposal){ free_func, owner }, sizeof (Disposal))));
  else
    free_func (owner);
}
