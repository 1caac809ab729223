/* Where events go. */

#include "aw-trace-private.h"

#include "aw-trace-file-format-private.h"
#include "aw-trace-file-private.h"

#include <errno.h>
#include <stdio.h>

struct AwTracer
{
  atomic_uint references;
  AwTraceFunc func;
  gpointer data;
  GDestroyNotify destroy;
};

atomic_uint aw_tracer_count;

/* Set once, as the library is loaded. It also hears what other tracers do. */
static AwTracer *default_tracer;

static void __attribute__ ((constructor (101))) open_default_tracer (void)
{
  if (aw_trace_file_open ())
    default_tracer = aw_tracer_new (aw_trace_file_write, NULL, NULL);
}

AwTracer *
aw_tracer_get_default (void)
{
  return default_tracer;
}

AwTracer *
aw_tracer_new (AwTraceFunc func, gpointer data, GDestroyNotify destroy)
{
  AwTracer *self;

  g_return_val_if_fail (func != NULL, NULL);

  self = g_new (AwTracer, 1);
  *self = (AwTracer){ 1, func, data, destroy };
  atomic_fetch_add (&aw_tracer_count, 1);
  return self;
}

AwTracer *
aw_tracer_ref (AwTracer *self)
{
  atomic_fetch_add_explicit (&self->references, 1, memory_order_relaxed);
  return self;
}

void
aw_tracer_unref (AwTracer *self)
{
  g_return_if_fail (self != NULL);

  if (atomic_fetch_sub (&self->references, 1) != 1)
    return;

  atomic_fetch_sub (&aw_tracer_count, 1);
  if (self->destroy != NULL)
    self->destroy (self->data);
  g_free (self);
}

void
aw_tracer_push (AwTracer *self)
{
  AwThread *thread = aw_thread_get ();

  thread->pushed_tracers = g_slist_prepend (thread->pushed_tracers, thread->tracer);
  thread->tracer = self != NULL ? aw_tracer_ref (self) : NULL;
}

void
aw_tracer_pop (void)
{
  AwThread *thread = aw_thread_get ();

  g_return_if_fail (thread->pushed_tracers != NULL);

  g_clear_pointer (&thread->tracer, aw_tracer_unref);
  thread->tracer = thread->pushed_tracers->data;
  thread->pushed_tracers = g_slist_delete_link (thread->pushed_tracers, thread->pushed_tracers);
}

void
aw_tracer_emit (AwTracer *self, AwEvent *event)
{
  int saved_errno = errno;
  AwThread *thread = aw_thread_get ();
  AwTracer *tracer = g_steal_pointer (&thread->tracer);

  event->time = aw_trace_read_clock ();
  event->thread = aw_thread_get_number ();
  event->thread_name = thread->name;

  self->func (event, self->data);
  if (default_tracer != NULL && default_tracer != self)
    default_tracer->func (event, default_tracer->data);

  thread->tracer = tracer;
  errno = saved_errno;
}

void
aw_log_at (const char *function, const char *file, guint line, const char *format, ...)
{
  int saved_errno = errno;
  AwTracer *tracer = aw_thread_get ()->tracer;
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);

  if (tracer != NULL)
    aw_tracer_emit (tracer, &(AwEvent){ .kind = AW_EVENT_LOG,
                                        .task = aw_trace_get_running_task (),
                                        .place = { function, file, line },
                                        .text = text });

  /* Not g_print(), which spoils UTF-8 in a program that has set no locale. */
  if (tracer == NULL || tracer == default_tracer)
    {
      printf ("[tid:%02u] %s\n", aw_thread_get_number (), text);
      fflush (stdout);
    }
  errno = saved_errno;
}
