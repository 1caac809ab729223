#pragma once

#include "aw-home-private.h"
#include "aw-local-private.h"
#include "aw-task.h"
#include "aw-wait-private.h"

typedef enum
{
  /* The task is part of an AwRunner. Otherwise it is a promise's. */
  AW_TASK_FLAG_RUNNER = 1 << 0,
  /* A runner that holds a reference to the task it is joining. */
  AW_TASK_FLAG_JOINING = 1 << 1,
  AW_TASK_FLAG_TAKEN = 1 << 2,
  AW_TASK_FLAG_ERROR_READ = 1 << 3,
  /* The bits from here up count a promise's references. */
  AW_TASK_FLAG_WRITER = 1 << 4,
} AwTaskFlags;

/* Four words. All that most tasks do without is in an AwTaskExtra. */
struct AwTask
{
  const AwOrigin *_Atomic origin;
  /* While pending, the waiters, newest first, with a lock in bit 0. Then the state, doubled. */
  atomic_uintptr_t status;
  atomic_uint references;
  atomic_uint flags;
  union
  {
    /* A suspended runner's innermost frame. */
    AwFrame *top;
    /* The result: here if it fits, and boxed otherwise. */
    guint64 word;
    gpointer boxed;
  };
};

/* A task that runs an async function. It is its own continuation. */
typedef struct
{
  AwContinuation continuation;
  AwTask task;
} AwRunner;

G_STATIC_ASSERT (sizeof (AwRunner) <= AW_RUNNER_SIZE);

typedef struct AwOwned AwOwned;

/* Stands in for the task's origin, whose copy points back here. */
typedef struct
{
  AwOrigin origin;
  GError *error;

  /* What the task owns is released at home. */
  GDestroyNotify free_result;
  gboolean has_result;
  AwOwned *owned;
  AwHome home;

  AwLocals locals;

  /* For aw_block_on. */
  int saved_errno;
  AwContext *private_context;

  AwTracer *tracer;
  guint64 id;
  guint64 post_id;
} AwTaskExtra;

/* A source that claims a wait when a task completes. Unlike other waiters it can leave the list. */
typedef struct
{
  /* Its context is NULL, which is what marks it. */
  AwContinuation continuation;
  /* The waiter before it, or NULL. */
  AwContinuation *newer;
  AwWait *wait;
  gsize outcome;
} AwObserver;

#define AW_TASK_LOCKED 1U
#define AW_TASK_LAST_STATUS (2U * AW_TASK_CANCELLED)

/* Called out of line, and only for a task that needs an extra from its start. */
void aw_task_init_extra (AwTask *self, GDestroyNotify free_result);

/* Only for the task's own runner, or with the task locked. */
AwTaskExtra *aw_task_ensure_extra (AwTask *self);

void aw_task_own (AwTask *self, gpointer value, GDestroyNotify free_func);
void aw_task_release_owned (AwTask *self, gboolean at_home);

/* Takes the error. The value, which may be NULL, is taken only if this returns TRUE. */
gboolean aw_task_complete (AwTask *self, gconstpointer value, GError *error);

/* Has the continuation posted to its own context once the task is complete, and returns TRUE;
 * or returns FALSE if it is complete already. */
gboolean aw_task_try_subscribe (AwTask *self, AwContinuation *continuation);

/* The same, but posts at once in that case. */
void aw_task_subscribe (AwTask *self, AwContinuation *continuation);

void aw_task_observe (AwTask *self, AwObserver *observer, AwWait *wait, gsize outcome);
void aw_task_unobserve (AwTask *self, AwObserver *observer);

/* Reads the error of a complete task into a copy, and returns whether it had none. */
gboolean aw_task_check (AwTask *self, GError **error);

/* Returns NULL for an awaiter that is not a task's. */
AwTask *aw_awaiter_get_task (AwAwaiter awaiter);

/* Logs a critical if the type is not that of the task's result. */
gboolean aw_task_has_type (AwTask *self, const AwType *type);
void aw_task_free_value (AwTask *self, gconstpointer value);

static inline const AwOrigin *
aw_task_get_origin (AwTask *self)
{
  return aw_load_acquire (&self->origin);
}

static inline AwTaskExtra *
aw_task_get_extra (AwTask *self)
{
  return aw_task_get_origin (self)->reserved;
}

static inline AwRunner *
aw_task_get_runner (AwTask *self)
{
  return AW_CONTAINER_OF (self, AwRunner, task);
}

static inline AwTaskState
aw_task_peek_state (AwTask *self)
{
  guintptr status = aw_load_acquire (&self->status);

  return status <= AW_TASK_LAST_STATUS ? (AwTaskState) (status / 2) : AW_TASK_PENDING;
}

static inline gboolean
aw_task_is_complete (AwTask *self)
{
  return aw_task_peek_state (self) != AW_TASK_PENDING;
}

static inline gconstpointer
aw_task_peek_value (AwTask *self)
{
  return aw_task_get_origin (self)->type.size <= sizeof self->word ? &self->word : self->boxed;
}

static inline void
aw_task_init (AwTask *self, const AwOrigin *origin, guint references, guint flags)
{
  atomic_init (&self->origin, origin);
  atomic_init (&self->status, 0);
  atomic_init (&self->references, references);
  atomic_init (&self->flags, flags);
  self->word = 0;
}

/* The usual sizes are spelled out, to spare a call to memcpy(). */
static inline void
aw_copy_value (gpointer to, gconstpointer from, gsize size)
{
  if (size == sizeof (guint32))
    memcpy (to, from, sizeof (guint32));
  else if (size == sizeof (guint64))
    memcpy (to, from, sizeof (guint64));
  else if (size > 0)
    memcpy (to, from, size);
}
