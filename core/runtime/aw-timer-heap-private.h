#pragma once

#include "aw-timer-private.h"

typedef struct
{
  gint64 deadline;
  /* Keeps timers with one deadline in the order of their starts. */
  guint64 serial;
  AwTimer *timer;
} AwTimerEntry;

/* A heap, from index 1. Zero is empty. */
struct AwTimerHeap
{
  AwTimerEntry *entries;
  gsize length;
  gsize capacity;
};

void aw_timer_heap_add (AwTimerHeap *self, AwTimerEntry entry);

/* Leaves the removed timer's position for the caller to clear. */
void aw_timer_heap_remove (AwTimerHeap *self, gsize position);

/* An empty heap gives an entry that is never due. */
static inline AwTimerEntry
aw_timer_heap_peek (const AwTimerHeap *self)
{
  return self->length > 0 ? self->entries[1] : (AwTimerEntry){ .deadline = G_MAXINT64 };
}

static inline gboolean
aw_timer_entry_is_before (AwTimerEntry a, AwTimerEntry b)
{
  return a.deadline < b.deadline || (a.deadline == b.deadline && a.serial < b.serial);
}
