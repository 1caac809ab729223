#include "aw-progress.h"

#include "aw-home-private.h"

struct AwProgress
{
  AwProgressFunc func;
  gpointer data;
  GDestroyNotify destroy;
  GCancellable *cancellable;
  AwHome home;
  gboolean coalesces;
  atomic_uint references;

  /* For coalescing. */
  AwSpinLock lock;
  gboolean is_queued;
  double newest;
};

typedef struct
{
  AwProgress *progress;
  double value;
} Report;

AwProgress *
aw_progress_new (AwProgressFunc func,
                 gpointer data,
                 GDestroyNotify destroy,
                 GCancellable *cancellable)
{
  AwProgress *self;

  g_return_val_if_fail (func != NULL, NULL);

  self = g_new (AwProgress, 1);
  *self = (AwProgress){
    .func = func,
    .data = data,
    .destroy = destroy,
    .cancellable = cancellable != NULL ? g_object_ref (cancellable) : NULL,
    .home = aw_home_capture (),
    .references = 1,
  };
  return self;
}

AwProgress *
aw_progress_new_coalescing (AwProgressFunc func,
                            gpointer data,
                            GDestroyNotify destroy,
                            GCancellable *cancellable)
{
  AwProgress *self = aw_progress_new (func, data, destroy, cancellable);

  if (self != NULL)
    self->coalesces = TRUE;
  return self;
}

AwProgress *
aw_progress_ref (AwProgress *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  atomic_fetch_add_explicit (&self->references, 1, memory_order_relaxed);
  return self;
}

static void
finalize (gpointer data)
{
  AwProgress *self = data;

  if (self->destroy != NULL)
    self->destroy (self->data);
  g_clear_object (&self->cancellable);
  aw_context_release (self->home.context);
  g_free (self);
}

void
aw_progress_unref (AwProgress *self)
{
  g_return_if_fail (self != NULL);

  if (atomic_fetch_sub (&self->references, 1) == 1)
    aw_home_call (self->home, finalize, self);
}

static void
deliver (gpointer data)
{
  Report *report = data;
  AwProgress *self = report->progress;

  if (self->coalesces)
    {
      aw_spin_lock (&self->lock);
      report->value = self->newest;
      self->is_queued = FALSE;
      aw_spin_unlock (&self->lock);
    }
  if (!g_cancellable_is_cancelled (self->cancellable))
    self->func (report->value, self->data);
}

static void
report_free (gpointer data)
{
  Report *report = data;

  aw_progress_unref (report->progress);
  aw_memory_delete (report);
}

/* Returns whether a report was queued already, which now delivers this value. */
static gboolean
coalesce (AwProgress *self, double value)
{
  gboolean was_queued;

  aw_spin_lock (&self->lock);
  was_queued = self->is_queued;
  self->is_queued = TRUE;
  self->newest = value;
  aw_spin_unlock (&self->lock);
  return was_queued;
}

void
aw_progress_report (AwProgress *self, double value)
{
  Report *report;

  if (self == NULL || (self->coalesces && coalesce (self, value)))
    return;

  report = aw_memory_new (Report);
  *report = (Report){ aw_progress_ref (self), value };
  aw_context_post (self->home.context, deliver, report, report_free, NULL);
}
