#pragma once

#include "aw-awaiter.h"
#include "aw-lock-private.h"
#include "aw-thread-private.h"

#define AW_CONTAINER_OF(pointer, Type, member)                                                     \
  ((Type *) (gpointer) (((char *) (pointer)) - G_STRUCT_OFFSET (Type, member)))

/* The head of an AwRunner or an AwCallback: what queues link, so that posting allocates nothing. */
struct AwContinuation
{
  AwContinuation *next;
  /* Where it must run. Owned. Atomic only so that a blocked thread may look for a deadlock. */
  AwContext *_Atomic context;
};

typedef struct AwCallback AwCallback;

/* A continuation that is a plain function. It is often a member of something larger. */
struct AwCallback
{
  AwContinuation continuation;
  /* Null. A runner's task has its origin here, which tells the two apart at no cost in size. */
  const AwOrigin *_Atomic no_origin;
  void (*run) (AwCallback *self);
};

/* A callback on behalf of the user, which is allocated and traced. */
typedef struct
{
  AwCallback callback;
  AwFunc func;
  gpointer data;
  GDestroyNotify destroy;
  AwTracer *tracer;
  guint64 post_id;
} AwCall;

/* First in, first out. Zero is empty. */
typedef struct
{
  AwContinuation *head;
  AwContinuation *tail;
} AwQueue;

/* Takes a reference to the context. */
AwContinuation *
aw_call_new (AwContext *context, AwFunc func, gpointer data, GDestroyNotify destroy);
void aw_call_free (AwCall *self);

/* Returns NULL for a runner or for one of the library's own callbacks. */
AwCall *aw_continuation_as_call (AwContinuation *self);

/* Makes a callback that runs wherever it is woken. It must be brief and call no user code. */
void aw_callback_init (AwCallback *self, void (*run) (AwCallback *self));

/* Takes over a reference to the context. */
void aw_continuation_set_context (AwContinuation *self, AwContext *context);

void aw_runner_resume (AwContinuation *continuation, AwThread *thread);

static inline AwContext *
aw_continuation_get_context (AwContinuation *self)
{
  return aw_load_relaxed (&self->context);
}

static inline gboolean
aw_continuation_is_runner (AwContinuation *self)
{
  return aw_load_relaxed ((const AwOrigin *_Atomic *) (gpointer) (self + 1)) != NULL;
}

static inline void
aw_continuation_invoke (AwContinuation *self, AwThread *thread)
{
  if (aw_continuation_is_runner (self))
    aw_runner_resume (self, thread);
  else
    ((AwCallback *) self)->run ((AwCallback *) self);
}

static inline void
aw_queue_push (AwQueue *self, AwContinuation *item)
{
  item->next = NULL;
  if (self->head == NULL)
    self->head = item;
  else
    self->tail->next = item;
  self->tail = item;
}

static inline AwContinuation *
aw_queue_pop (AwQueue *self)
{
  AwContinuation *item = self->head;

  if (item != NULL)
    self->head = item->next;
  return item;
}

/* Moves up to `limit` items from a list with the newest first to the front of the queue. */
static inline void
aw_queue_take_from_stack (AwQueue *self, AwContinuation **stack, gsize limit)
{
  AwContinuation *rest = *stack;
  AwContinuation *head = self->head;

  if (head == NULL)
    self->tail = rest;
  for (; rest != NULL && limit > 0; limit--)
    {
      AwContinuation *item = rest;

      aw_prefetch_to_write (item);
      rest = item->next;
      item->next = head;
      head = item;
    }
  self->head = head;
  *stack = rest;
}

static inline AwQueue
aw_queue_from_stack (AwContinuation *stack)
{
  AwQueue queue = { 0 };

  aw_queue_take_from_stack (&queue, &stack, G_MAXSIZE);
  return queue;
}
