#include "aw-timer-heap-private.h"

#define MIN_CAPACITY 64

/* Half as deep as a binary heap, and each level touches a timer that is not in the cache. */
#define ARITY 4

static gsize
parent_of (gsize position)
{
  return (position - 2) / ARITY + 1;
}

static gsize
first_child_of (gsize position)
{
  return (position - 1) * ARITY + 2;
}

static gsize
earliest_child_of (const AwTimerHeap *self, gsize position)
{
  gsize earliest = first_child_of (position);
  gsize last = MIN (earliest + ARITY - 1, self->length);

  for (gsize child = earliest + 1; child <= last; child++)
    if (aw_timer_entry_is_before (self->entries[child], self->entries[earliest]))
      earliest = child;
  return earliest;
}

static void
put (AwTimerHeap *self, gsize position, AwTimerEntry entry)
{
  self->entries[position] = entry;
  aw_store_relaxed (&entry.timer->position, position);
}

/* Moves the hole at `position` to where the entry belongs, and fills it. */
static void
settle (AwTimerHeap *self, gsize position, AwTimerEntry entry)
{
  const AwTimerEntry *entries = self->entries;

  for (; position > 1 && aw_timer_entry_is_before (entry, entries[parent_of (position)]);
       position = parent_of (position))
    put (self, position, entries[parent_of (position)]);

  while (first_child_of (position) <= self->length)
    {
      gsize child = earliest_child_of (self, position);

      if (!aw_timer_entry_is_before (entries[child], entry))
        break;
      put (self, position, entries[child]);
      position = child;
    }
  put (self, position, entry);
}

static void
resize (AwTimerHeap *self, gsize capacity)
{
  self->capacity = MAX (capacity, MIN_CAPACITY);
  self->entries = g_renew (AwTimerEntry, self->entries, self->capacity + 1);
}

void
aw_timer_heap_add (AwTimerHeap *self, AwTimerEntry entry)
{
  if (self->length == self->capacity)
    resize (self, 2 * self->capacity);
  entry.timer->heap = self;
  settle (self, ++self->length, entry);
}

void
aw_timer_heap_remove (AwTimerHeap *self, gsize position)
{
  AwTimerEntry last = self->entries[self->length--];

  if (position <= self->length)
    settle (self, position, last);

  if (self->capacity > MIN_CAPACITY && self->length < self->capacity / 8)
    resize (self, self->capacity / 4);
}
