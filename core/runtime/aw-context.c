#include "aw-context-private.h"

#include "aw-chain-private.h"
#include "aw-trace-private.h"

typedef struct
{
  AwContext context;
  AwPostFunc post;
  gpointer data;
  GDestroyNotify destroy;
  char name[];
} UserContext;

static void
run_inline (gpointer continuation)
{
  aw_continuation_invoke (continuation, aw_thread_get ());
}

/* A step may call a handler or a destructor that waits for further steps, so those must not be
 * held back until it has returned. */
static gboolean
inline_post (AwContext *self, AwContinuation *continuation, AwThread *thread)
{
  aw_thread_call_bounded (run_inline, continuation);
  return TRUE;
}

static const AwContextClass inline_class = { .post = inline_post };

AwContext aw_context_inline = { .klass = &inline_class, .name = "any thread", .immortal = TRUE };
AwContext aw_context_undecided = { .name = "its awaiter's thread", .immortal = TRUE };

void
aw_context_init (AwContext *self, const AwContextClass *klass, const char *name)
{
  *self = (AwContext){ .klass = klass, .name = name, .references = 1 };
}

/* How the user's context moves work about is no part of the traced program. */
static gboolean
user_post (AwContext *context, AwContinuation *continuation, AwThread *thread)
{
  UserContext *self = (UserContext *) context;
  AwTracer *tracer = g_steal_pointer (&thread->tracer);
  gboolean accepted = self->post (context, continuation, self->data);

  thread->tracer = tracer;
  return accepted;
}

static void
user_finalize (AwContext *context)
{
  UserContext *self = (UserContext *) context;

  if (self->destroy != NULL)
    self->destroy (self->data);
  g_free (self);
}

AwContext *
aw_context_new (const char *name, AwPostFunc post, gpointer data, GDestroyNotify destroy)
{
  static const AwContextClass klass = { .post = user_post, .finalize = user_finalize };
  UserContext *self;

  g_return_val_if_fail (name != NULL, NULL);
  g_return_val_if_fail (post != NULL, NULL);

  self = g_malloc (sizeof *self + strlen (name) + 1);
  *self = (UserContext){ .post = post, .data = data, .destroy = destroy };
  g_stpcpy (self->name, name);
  aw_context_init (&self->context, &klass, self->name);
  return &self->context;
}

AwContext *
aw_context_ref (AwContext *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return aw_context_hold (self);
}

void
aw_context_unref (AwContext *self)
{
  g_return_if_fail (self != NULL);

  aw_context_release (self);
}

const char *
aw_context_get_name (AwContext *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->name;
}

AwContext *
aw_context_get_pool (void)
{
  return &aw_context_pool;
}

/* As with GTask, pushing a thread-default main context redirects what starts afterwards. */
AwContext *
aw_context_ref_current (void)
{
  AwThread *thread = aw_thread_get ();
  AwContext *current = thread->current;
  GMainContext *thread_default;

  if (current != NULL && current->main_context == NULL && current != &aw_context_pool)
    return aw_context_hold (current);

  /* GLib gives NULL for the global default, which is what the immortal contexts run under. */
  thread_default = g_main_context_get_thread_default ();
  if (current != NULL && (thread_default == (current->immortal ? NULL : current->main_context) ||
                          current != thread->dispatching))
    return aw_context_hold (current);

  return aw_context_ref_for_main_context (thread_default);
}

gboolean
aw_context_is_here (AwContext *self)
{
  return self == &aw_context_pool || aw_thread_get ()->dispatching == self ||
         (self->main_context != NULL && g_main_context_is_owner (self->main_context));
}

/* The default main context is the main thread's to run, unless another thread is running it. */
gboolean
aw_context_can_iterate (const AwContext *self)
{
  if (self->main_context == NULL)
    return FALSE;
  if (g_main_context_is_owner (self->main_context))
    return TRUE;
  if (!self->immortal || !aw_thread_is_main () || !g_main_context_acquire (self->main_context))
    return FALSE;

  g_main_context_release (self->main_context);
  return TRUE;
}

void
aw_context_push (AwContext *self)
{
  AwThread *thread = aw_thread_get ();

  g_return_if_fail (self != NULL);

  thread->pushed_contexts = g_slist_prepend (thread->pushed_contexts, thread->current);
  thread->current = aw_context_hold (self);
}

void
aw_context_pop (AwContext *self)
{
  AwThread *thread = aw_thread_get ();

  g_return_if_fail (thread->pushed_contexts != NULL && thread->current == self);

  thread->current = thread->pushed_contexts->data;
  thread->pushed_contexts = g_slist_delete_link (thread->pushed_contexts, thread->pushed_contexts);
  aw_context_release (self);
}

void
aw_context_close (AwContext *self)
{
  g_return_if_fail (self != NULL && !self->immortal);

  atomic_store (&self->closed, TRUE);
  if (self->klass->close != NULL)
    self->klass->close (self);
}

void
aw_context_dispatch (AwContext *self, AwContinuation *continuation)
{
  AwThread *thread = aw_thread_get ();
  AwDispatch hidden;

  g_return_if_fail (self != NULL);
  g_return_if_fail (continuation != NULL);

  hidden = aw_dispatch_begin (thread, aw_context_hold (self));
  aw_continuation_invoke (continuation, thread);
  aw_dispatch_end (thread, hidden);
  aw_context_release (self);
}

gboolean
aw_continuation_try_post (AwContinuation *self, AwThread *thread)
{
  AwContext *context = aw_continuation_get_context (self);
  gboolean accepted;

  if (G_UNLIKELY (aw_load_relaxed (&context->closed)))
    return FALSE;
  if (aw_is_tracing ())
    aw_trace_post (self);
  if (context->immortal || context == thread->dispatching)
    return context->klass->post (context, self, thread);

  /* The work may run and drop the last reference before its post has returned. */
  accepted = context->klass->post (aw_context_hold (context), self, thread);
  aw_context_release (context);
  return accepted;
}

static GError *
closed_error (AwContext *context)
{
  return g_error_new (G_IO_ERROR, G_IO_ERROR_CLOSED, "The context \"%s\" is closed", context->name);
}

static void
refuse (gpointer data)
{
  AwContinuation *continuation = data;
  g_autoptr (GError) error = closed_error (aw_continuation_get_context (continuation));

  if (aw_continuation_is_runner (continuation))
    aw_runner_strand ((AwRunner *) continuation, g_steal_pointer (&error));
  else
    {
      g_warning ("A posted call is dropped: %s", error->message);
      aw_call_free ((AwCall *) continuation);
    }
}

/* A task that fails here posts its own awaiters, whose context may be closed too. */
void
aw_continuation_post (AwContinuation *self, AwThread *thread)
{
  if (G_UNLIKELY (!aw_continuation_try_post (self, thread)))
    aw_thread_call_bounded (refuse, self);
}

void
aw_queue_post_all (AwQueue *queue)
{
  while (queue->head != NULL)
    aw_continuation_post (aw_queue_pop (queue), aw_thread_get ());
}

void
aw_context_post_continuation (AwContext *self, AwContinuation *continuation)
{
  g_return_if_fail (self != NULL);
  g_return_if_fail (continuation != NULL);

  aw_continuation_set_context (continuation, aw_context_hold (self));
  aw_continuation_post (continuation, aw_thread_get ());
}

gboolean
aw_context_post (
    AwContext *self, AwFunc func, gpointer data, GDestroyNotify destroy, GError **error)
{
  AwContinuation *call;

  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (func != NULL, FALSE);

  call = aw_call_new (self, func, data, destroy);
  if (aw_continuation_try_post (call, aw_thread_get ()))
    return TRUE;

  if (error == NULL)
    refuse (call);
  else
    {
      g_propagate_error (error, closed_error (self));
      aw_call_free ((AwCall *) call);
    }
  return FALSE;
}
