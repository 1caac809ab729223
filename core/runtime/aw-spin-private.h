#pragma once

#include "aw-continuation-private.h"

/* What one place has learnt about whether waiting awake pays. Zero is ready. */
typedef struct
{
  guint penalty;
  guint skips;
} AwSpin;

/* The cores that this process may use. */
guint aw_get_core_count (void);

/* Keeps off the list for a moment. Each look takes its cache line from a thread that is posting. */
void aw_spin_let_batch_gather (const AwSpin *self);

/* Waits briefly for the list to be non-empty, unless that has lately been in vain. */
void aw_spin_until_posted (AwSpin *self, AwContinuation *_Atomic *list);
