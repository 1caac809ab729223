#pragma once

#include "aw-wait-private.h"

/* A source that claims a wait with AW_OUTCOME_TIMED_OUT. Zero is a timer that is not running. */
typedef struct
{
  AwWait *wait;
  /* Its place in the heap, from 1. */
  atomic_size_t position;
} AwTimer;

/* Fails only if the timer thread cannot be started. */
gboolean aw_timer_start (AwTimer *self, AwWait *wait, gint64 delay_us);

/* Takes AW_FOREVER too, and on failure fires the wait with AW_OUTCOME_NO_TIMER. */
void aw_timer_start_ms (AwTimer *self, AwWait *wait, guint ms);

/* Afterwards the timer thread touches neither the timer nor its wait. */
void aw_timer_stop (AwTimer *self);
