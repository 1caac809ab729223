/* A task's life: what it owns, and where that is released. */

#include "aw-task-private.h"

#include "aw-trace-private.h"

struct AwOwned
{
  AwOwned *next;
  gpointer value;
  GDestroyNotify free_func;
};

AwTaskExtra *
aw_task_ensure_extra (AwTask *self)
{
  AwTaskExtra *extra = aw_task_get_extra (self);

  if (extra == NULL)
    {
      extra = aw_memory_new (AwTaskExtra);
      *extra = (AwTaskExtra){ .origin = *aw_task_get_origin (self) };
      extra->origin.reserved = extra;
      aw_store_release (&self->origin, &extra->origin);
    }
  return extra;
}

static AwTaskExtra *
ensure_home (AwTask *self)
{
  AwTaskExtra *extra = aw_task_ensure_extra (self);

  if (extra->home.context == NULL)
    extra->home = aw_home_capture ();
  return extra;
}

void
aw_task_init_extra (AwTask *self, GDestroyNotify free_result)
{
  if (free_result != NULL)
    ensure_home (self)->free_result = free_result;
  if (aw_thread_get ()->tracer != NULL)
    aw_trace_task_start (self);
}

void
aw_task_own (AwTask *self, gpointer value, GDestroyNotify free_func)
{
  AwTaskExtra *extra = ensure_home (self);
  AwOwned *owned = aw_memory_new (AwOwned);

  *owned = (AwOwned){ extra->owned, value, free_func };
  extra->owned = owned;
}

static void
free_owned (gpointer data)
{
  for (AwOwned *owned = data, *next; owned != NULL; owned = next)
    {
      next = owned->next;
      if (owned->value != NULL)
        owned->free_func (owned->value);
      aw_memory_delete (owned);
    }
}

void
aw_task_release_owned (AwTask *self, gboolean at_home)
{
  AwTaskExtra *extra = aw_task_get_extra (self);

  if (at_home || extra->home.context == &aw_context_pool)
    free_owned (g_steal_pointer (&extra->owned));
  else
    aw_home_post (extra->home, free_owned, g_steal_pointer (&extra->owned));
}

void
aw_task_free_value (AwTask *self, gconstpointer value)
{
  const AwTaskExtra *extra = aw_task_get_extra (self);
  gpointer target = (gpointer) value;

  if (extra == NULL || extra->free_result == NULL || value == NULL)
    return;
  if (extra->origin.type.kind == AW_KIND_POINTER)
    memcpy (&target, value, sizeof target);
  if (target != NULL)
    extra->free_result (target);
}

static void
free_memory (AwTask *self, gsize result_size)
{
  if (result_size > sizeof self->word)
    aw_memory_free (self->boxed, result_size);

  if (aw_load_relaxed (&self->flags) & AW_TASK_FLAG_RUNNER)
    {
      aw_store_relaxed (&self->references, 0);
      aw_memory_free_runner (aw_thread_get ()->bins, aw_task_get_runner (self));
    }
  else
    aw_bins_free (aw_thread_get ()->bins, self, sizeof *self);
}

static gboolean
owns_result (AwTask *self)
{
  const AwTaskExtra *extra = aw_task_get_extra (self);

  return extra->free_result != NULL && extra->has_result &&
         !(aw_load_relaxed (&self->flags) & AW_TASK_FLAG_TAKEN);
}

static void
free_with_extra (gpointer data)
{
  AwTask *self = data;
  AwTaskExtra *extra = aw_task_get_extra (self);

  if (owns_result (self))
    aw_task_free_value (self, aw_task_peek_value (self));
  free_memory (self, extra->has_result ? extra->origin.type.size : 0);

  g_clear_error (&extra->error);
  g_clear_pointer (&extra->home.context, aw_context_unref);
  g_clear_pointer (&extra->tracer, aw_tracer_unref);
  aw_memory_delete (extra);
}

static void
report_unread_error (AwTask *self, const AwTaskExtra *extra)
{
  const AwPlace *place = &extra->origin.place;

  if (extra->tracer != NULL)
    aw_trace_unread_error (self);
  g_warning ("%s:%u: no one read the error of the task %s: %s", place->file, place->line,
             place->name, extra->error->message);
}

G_GNUC_NO_INLINE static void
finalize_with_extra (AwTask *self, AwTaskExtra *extra)
{
  if (aw_task_peek_state (self) == AW_TASK_FAILED &&
      !(aw_load_relaxed (&self->flags) & AW_TASK_FLAG_ERROR_READ))
    report_unread_error (self, extra);

  if (owns_result (self))
    aw_home_call (extra->home, free_with_extra, self);
  else
    free_with_extra (self);
}

AwTask *
aw_task_ref (AwTask *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  atomic_fetch_add_explicit (&self->references, 1, memory_order_relaxed);
  return self;
}

void
aw_task_unref (AwTask *self)
{
  g_return_if_fail (self != NULL);

  /* The only holder races with no one, and saves the atomic. */
  if (aw_load_acquire (&self->references) != 1 && atomic_fetch_sub (&self->references, 1) != 1)
    return;

  if (aw_task_get_extra (self) != NULL)
    finalize_with_extra (self, aw_task_get_extra (self));
  else
    free_memory (self, aw_task_get_origin (self)->type.size);
}
