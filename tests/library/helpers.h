#pragma once

#include "../runtime/helpers.h"

/* A timeout that no test reaches. */
#define LONG_MS 600000

typedef async void (*AsyncTest) (void);

/* The test runs on the default main context, with no timer attached: a lost wake-up hangs. */
void add_async_test (const char *path, AsyncTest test);

/* Lets all that is queued run, and what that queues in turn, for a few rounds. */
async void settle (void);

/* A task that ends with the gate's number, or when it is cancelled. */
async int pass_gate (AwPromise *gate, GCancellable *cancellable, GError **error);

GError *oops (const char *message);
void assert_cancelled (GError **error);
void assert_failed (AwTask *task, GIOErrorEnum code);

/* Counts into the atomic_int that it is given, for use as an item's destructor. */
void count_up (gpointer counter);

/* Sets the pointer to NULL when its object is finalized. */
#define watch_object(pointer)                                                                      \
  g_object_add_weak_pointer (G_OBJECT (*(pointer)), (gpointer *) (pointer))

/* The bytes that the process uses. A leak of 100,000 small blocks exceeds GROWTH_LIMIT. */
gssize measure_memory (void);
#define GROWTH_LIMIT (2 << 20)
