#include "aw-loop.h"

#include "aw-context-private.h"
#include "aw-promise.h"

#include <pthread.h>

struct AwLoop
{
  AwContext context;
  char *name;

  /* Set by the owner before the thread starts. */
  GThread *thread;
  AwMainFunc main_func;
  gpointer main_data;
  AwPromise *finished;

  /* The loop's thread's own. */
  AwTask *main_task;

  pthread_mutex_t lock;
  pthread_cond_t changed;
  AwQueue queue;
};

static gboolean
loop_post (AwContext *context, AwContinuation *continuation, AwThread *thread)
{
  AwLoop *self = (AwLoop *) context;
  gboolean open;

  pthread_mutex_lock (&self->lock);
  open = !context->closed;
  if (open)
    aw_queue_push (&self->queue, continuation);
  pthread_mutex_unlock (&self->lock);

  pthread_cond_signal (&self->changed);
  return open;
}

static void
loop_close (AwContext *context)
{
  AwLoop *self = (AwLoop *) context;

  pthread_mutex_lock (&self->lock);
  pthread_cond_signal (&self->changed);
  pthread_mutex_unlock (&self->lock);
}

static gboolean
loop_has_work (AwContext *context)
{
  AwLoop *self = (AwLoop *) context;
  gboolean has_work;

  pthread_mutex_lock (&self->lock);
  has_work = self->queue.head != NULL;
  pthread_mutex_unlock (&self->lock);
  return has_work;
}

static void
loop_finalize (AwContext *context)
{
  AwLoop *self = (AwLoop *) context;

  pthread_cond_destroy (&self->changed);
  pthread_mutex_destroy (&self->lock);
  g_free (self->name);
  g_free (self);
}

/* Returns NULL once the loop is closed and its queue is empty. */
static AwContinuation *
take (AwLoop *self)
{
  AwContinuation *continuation;

  pthread_mutex_lock (&self->lock);
  while (self->queue.head == NULL && !self->context.closed)
    pthread_cond_wait (&self->changed, &self->lock);
  continuation = aw_queue_pop (&self->queue);
  pthread_mutex_unlock (&self->lock);
  return continuation;
}

static void
drain (AwLoop *self)
{
  for (AwContinuation *item = take (self); item != NULL; item = take (self))
    aw_context_dispatch (&self->context, item);
}

static void
main_done_cb (AwTask *task, gpointer data)
{
  aw_context_close (data);
}

static void
start_main (gpointer data)
{
  AwLoop *self = data;

  self->main_task = self->main_func (self->main_data);
  aw_task_then (self->main_task, main_done_cb, &self->context, NULL);
}

static gpointer
loop_thread (gpointer data)
{
  AwLoop *self = data;

  g_autoptr (AwPromise) finished = g_steal_pointer (&self->finished);
  g_autoptr (AwTask) main_task = NULL;

  aw_thread_get ()->name = g_intern_string (self->name);
  drain (self);

  main_task = g_steal_pointer (&self->main_task);
  if (main_task != NULL && aw_task_get_state (main_task) == AW_TASK_PENDING)
    aw_promise_fail (finished,
                     g_error_new (G_IO_ERROR, G_IO_ERROR_CLOSED,
                                  "The loop \"%s\" closed before its main task ended", self->name));
  else if (main_task != NULL && aw_task_get_error (main_task) != NULL)
    aw_promise_fail (finished, g_error_copy (aw_task_get_error (main_task)));
  else
    aw_promise_return_void (finished);

  aw_context_release (&self->context);
  return NULL;
}

AwLoop *
aw_loop_new (const char *name)
{
  static const AwContextClass klass = { loop_post, loop_close, loop_has_work, loop_finalize };
  AwLoop *self;

  g_return_val_if_fail (name != NULL, NULL);

  self = g_new0 (AwLoop, 1);
  self->name = g_strdup (name);
  aw_context_init (&self->context, &klass, self->name);
  pthread_mutex_init (&self->lock, NULL);
  pthread_cond_init (&self->changed, NULL);
  return self;
}

AwContext *
aw_loop_get_context (AwLoop *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return &self->context;
}

AwTask *
aw_loop_run (AwLoop *self, AwMainFunc main_func, gpointer data)
{
  g_autoptr (AwPromise) finished = NULL;
  GError *error = NULL;

  g_return_val_if_fail (self != NULL && self->thread == NULL, NULL);

  finished = aw_promise_new_from (AW_ORIGIN ("aw_loop_run", void), NULL);
  self->finished = aw_promise_ref (finished);
  self->main_func = main_func;
  self->main_data = data;
  aw_context_hold (&self->context);
  self->thread = g_thread_try_new (self->name, loop_thread, self, &error);

  if (self->thread == NULL)
    {
      aw_promise_fail (finished, error);
      g_clear_pointer (&self->finished, aw_promise_unref);
      atomic_fetch_sub (&self->context.references, 1);
    }
  else if (main_func != NULL)
    aw_context_post (&self->context, start_main, self, NULL, NULL);

  return aw_task_ref (aw_promise_get_task (finished));
}

void
aw_loop_join (AwLoop *self)
{
  g_return_if_fail (self != NULL);

  if (self->thread != NULL)
    g_thread_join (g_steal_pointer (&self->thread));
}

void
aw_loop_free (AwLoop *self)
{
  g_return_if_fail (self != NULL);

  aw_context_close (&self->context);
  if (self->thread != NULL)
    g_thread_unref (self->thread);
  else
    drain (self);
  aw_context_release (&self->context);
}
