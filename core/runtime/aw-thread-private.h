#pragma once

#include "aw-memory-private.h"
#include "aw-trace.h"

typedef struct AwBindings AwBindings;

/* What the runtime keeps for each thread. Only that thread touches it. */
typedef struct AwThread
{
  /* The innermost running task's chain, or NULL in plain code. */
  AwChain *chain;
  /* Where an await would resume, or NULL for the thread-default main context. */
  AwContext *current;
  /* The context whose queue this thread is running. */
  AwContext *dispatching;
  AwTracer *tracer;
  /* Task-local values of plain code. */
  AwBindings *bindings;
  /* Whether this thread has posted to the pool since it last waited for a reply. */
  gboolean reply_due;

  GSList *pushed_contexts;
  GSList *pushed_tracers;
  guint number;
  const char *name;

  AwBin bins[AW_N_BINS];
} AwThread;

/* The initial-exec model makes this one load, where a shared library would otherwise call. */
#define AW_THREAD_LOCAL __thread __attribute__ ((tls_model ("initial-exec")))

extern AW_THREAD_LOCAL AwThread *aw_thread_self;

AwThread *aw_thread_create (void);
gboolean aw_thread_is_main (void);

/* Starts a detached thread, which exit does not wait for. */
gboolean aw_thread_spawn (const char *name, GThreadFunc func, gpointer data, GError **error);

/* For a call that may lead to the next of its kind, without end. It is made now, or, deep within
 * others, as soon as the innermost has returned, so that the stack stays bounded. */
void aw_thread_call_bounded (AwFunc func, gpointer data);

static inline AwThread *
aw_thread_get (void)
{
  return G_LIKELY (aw_thread_self != NULL) ? aw_thread_self : aw_thread_create ();
}
