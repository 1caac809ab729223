#pragma once

#include "aw-wait-private.h"

typedef struct AwTimerHeap AwTimerHeap;

/* A source that claims a wait with AW_OUTCOME_TIMED_OUT. Zero is a timer that is not running. */
typedef struct
{
  AwWait *wait;
  AwTimerHeap *heap;
  /* Its place in the heap, from 1. */
  atomic_size_t position;
} AwTimer;

/* Fails only if the timer thread cannot be started. */
gboolean aw_timer_start (AwTimer *self, AwWait *wait, gint64 delay_us);

/* Takes AW_FOREVER too, and on failure fires the wait with AW_OUTCOME_NO_TIMER. */
void aw_timer_start_ms (AwTimer *self, AwWait *wait, guint ms);

/* The same for a wait that is about to be armed. Its waiter's context is known by then, and may
 * be able to keep the time itself. */
void aw_timer_start_routed (AwTimer *self, AwWait *wait, guint ms);

/* Afterwards no other thread touches the timer or its wait. */
void aw_timer_stop (AwTimer *self);
