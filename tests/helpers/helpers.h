/* What the tests of the runtime and of the library share. */
#pragma once

#include <await.h>
#include <semaphore.h>
#include <stdatomic.h>

/* A timeout that no test reaches. */
#define LONG_MS 600000

/* These run the thread-default main context with no timer attached, so that a lost wake-up hangs.
 */
void run_until (const gboolean *flag);
void run_until_complete (AwTask *task);
void run_queued (void);

void on_other_thread (GThreadFunc func, gpointer data);
void wait_for_gate (gpointer semaphore);

/* For a test that needs a runtime with no threads yet. In the new process it returns FALSE. */
gboolean passed_in_new_process (void);

/* The AwPostFunc of a context whose data is a GQueue. */
gboolean post_to_queue (AwContext *context, AwContinuation *continuation, gpointer queue);

/* Makes an idle source always ready. */
gboolean stay_ready_cb (gpointer data);

typedef async void (*AsyncTest) (void);

/* The test runs on the default main context, in the same way. */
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
