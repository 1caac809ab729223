#pragma once

#include "aw-context.h"
#include "aw-continuation-private.h"

typedef struct
{
  /* Queues the continuation and never runs it. FALSE means that the context is closed. */
  gboolean (*post) (AwContext *self, AwContinuation *continuation, AwThread *thread);
  /* Optional. Follows the setting of `closed`. */
  void (*close) (AwContext *self);
  /* Optional. Whether a thread that blocks this context keeps work waiting. */
  gboolean (*has_work) (AwContext *self);
  void (*finalize) (AwContext *self);
} AwContextClass;

struct AwContext
{
  const AwContextClass *klass;
  const char *name;
  /* Set for a context that posts into a GMainContext. */
  GMainContext *main_context;
  /* The contexts that most tasks use are never freed, which spares each task two atomics. */
  gboolean immortal;
  atomic_bool closed;
  atomic_uint references;
};

/* What a dispatch hides, and restores when it ends. */
typedef struct
{
  AwContext *current;
  AwContext *dispatching;
} AwDispatch;

extern AwContext aw_context_pool;

/* Runs the library's own steps on the thread that wakes them, with a bounded stack. */
extern AwContext aw_context_inline;

/* Marks a continuation that a custom awaiter holds. It runs wherever that calls it. */
extern AwContext aw_context_undecided;

void aw_context_init (AwContext *self, const AwContextClass *klass, const char *name);

/* Whether this thread may touch what belongs to the context. */
gboolean aw_context_is_here (AwContext *self);

/* Whether it is a GMainContext's, and this thread may run that. */
gboolean aw_context_can_iterate (const AwContext *self);

/* Posts to the continuation's own context. On failure the continuation is still the caller's. */
gboolean aw_continuation_try_post (AwContinuation *self, AwThread *thread);

/* The same, but a failure is logged and disposed of. Hold no lock: library steps run from here. */
void aw_continuation_post (AwContinuation *self, AwThread *thread);
void aw_queue_post_all (AwQueue *queue);

static inline AwContext *
aw_context_hold (AwContext *self)
{
  if (!self->immortal)
    atomic_fetch_add_explicit (&self->references, 1, memory_order_relaxed);
  return self;
}

static inline void
aw_context_release (AwContext *self)
{
  if (!self->immortal && atomic_fetch_sub (&self->references, 1) == 1)
    self->klass->finalize (self);
}

static inline AwDispatch
aw_dispatch_begin (AwThread *thread, AwContext *context)
{
  AwDispatch hidden = { thread->current, thread->dispatching };

  thread->current = thread->dispatching = context;
  return hidden;
}

static inline void
aw_dispatch_end (AwThread *thread, AwDispatch hidden)
{
  thread->current = hidden.current;
  thread->dispatching = hidden.dispatching;
}
