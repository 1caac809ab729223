/* Reading a task: at once, by joining it, or through an awaiter. */

#include "aw-chain-private.h"

AwTaskState
aw_task_get_state (AwTask *self)
{
  g_return_val_if_fail (self != NULL, AW_TASK_PENDING);

  return aw_task_peek_state (self);
}

const GError *
aw_task_get_error (AwTask *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  if (aw_task_peek_state (self) < AW_TASK_FAILED)
    return NULL;

  atomic_fetch_or (&self->flags, AW_TASK_FLAG_ERROR_READ);
  return aw_task_get_extra (self)->error;
}

gboolean
aw_task_check (AwTask *self, GError **error)
{
  if (aw_task_peek_state (self) == AW_TASK_SUCCEEDED)
    return TRUE;

  g_propagate_error (error, g_error_copy (aw_task_get_error (self)));
  return FALSE;
}

static const char *
without_const (const char *name)
{
  return g_str_has_prefix (name, "const ") ? name + strlen ("const ") : name;
}

static gboolean
names_match (const char *a, const char *b)
{
  a = without_const (a);
  b = without_const (b);
  return g_str_equal (a, b) || g_str_equal (a, "void *") || g_str_equal (b, "void *");
}

gboolean
aw_task_has_type (AwTask *self, const AwType *type)
{
  const AwOrigin *origin = aw_task_get_origin (self);
  const AwType *own = &origin->type;

  if (G_LIKELY (own->size == type->size && own->kind == type->kind &&
                (own->kind < AW_KIND_POINTER || !own->canonical || !type->canonical ||
                 names_match (own->name, type->name))))
    return TRUE;

  g_critical ("%s:%u: the result of the task %s is '%s', not '%s'", origin->place.file,
              origin->place.line, origin->place.name, own->name, type->name);
  return FALSE;
}

G_GNUC_NO_INLINE static gboolean
refuse (AwTask *self, GIOErrorEnum code, const char *why, GError **error)
{
  const AwPlace *place = &aw_task_get_origin (self)->place;

  if (error == NULL && code != G_IO_ERROR_INVALID_ARGUMENT)
    g_critical ("%s:%u: the result of the task %s %s", place->file, place->line, place->name, why);
  g_set_error (error, G_IO_ERROR, code, "The result of the task %s %s", place->name, why);
  return FALSE;
}

static inline gboolean
can_read (AwTask *self, const AwType *type, gboolean take, GError **error)
{
  AwTaskState state = aw_task_peek_state (self);
  guint flags;

  if (state == AW_TASK_PENDING)
    return refuse (self, G_IO_ERROR_PENDING, "is not there yet", error);
  if (state != AW_TASK_SUCCEEDED)
    return aw_task_check (self, error);
  if (type->kind == AW_KIND_VOID)
    return FALSE;
  if (!aw_task_has_type (self, type))
    return refuse (self, G_IO_ERROR_INVALID_ARGUMENT, "has another type", error);

  flags =
      take ? atomic_fetch_or (&self->flags, AW_TASK_FLAG_TAKEN) : aw_load_relaxed (&self->flags);
  if (flags & AW_TASK_FLAG_TAKEN)
    return refuse (self, G_IO_ERROR_NOT_FOUND, "was taken already", error);
  return TRUE;
}

static inline void
read_value (AwTask *self, const AwType *type, gboolean take, gpointer value, GError **error)
{
  if (G_LIKELY (self != NULL && can_read (self, type, take, error)))
    aw_copy_value (value, aw_task_peek_value (self), type->size);
  else if (value != NULL)
    memset (value, 0, type->size);

  g_return_if_fail (self != NULL);
}

void
aw_task_get_value (AwTask *self, const AwType *type, gpointer value, GError **error)
{
  read_value (self, type, FALSE, value, error);
}

void
aw_task_take_value (AwTask *self, const AwType *type, gpointer value, GError **error)
{
  read_value (self, type, TRUE, value, error);
}

/* A pending runner's flags are written by no one else. */
static void
toggle_joining (AwTask *runner)
{
  aw_store_relaxed (&runner->flags, aw_load_relaxed (&runner->flags) ^ AW_TASK_FLAG_JOINING);
}

static void
subscribe_to_task (AwChain *chain, gpointer task)
{
  aw_task_subscribe (task, aw_chain_get_continuation (chain));
}

void
aw_chain_suspend_for_task (AwChain *chain, AwTask *task)
{
  aw_chain_suspend (chain, subscribe_to_task, task);
}

/* The task is held meanwhile, since its owner may drop it: think of `self->task`. */
void
aw_join_wait (AwChain *chain, AwTask *task)
{
  if (task == NULL || aw_task_is_complete (task))
    return;

  toggle_joining (chain->task);
  aw_chain_suspend_for_task (chain, aw_task_ref (task));
}

/* The chain keeps the task until it next suspends, so that a borrowed result can be used. */
static void
end_join (AwChain *chain, AwTask *task)
{
  if (aw_load_relaxed (&chain->task->flags) & AW_TASK_FLAG_JOINING)
    {
      toggle_joining (chain->task);
      chain->joined = task;
    }
}

void
aw_join_finish (AwChain *chain, AwTask *task, const AwType *type, gpointer value, GError **error)
{
  end_join (chain, task);
  read_value (task, type, FALSE, value, error);
}

void
aw_take_finish (AwChain *chain, AwTask *task, const AwType *type, gpointer value, GError **error)
{
  end_join (chain, task);
  read_value (task, type, TRUE, value, error);
}

static gboolean
awaiter_is_completed (gpointer task)
{
  return aw_task_is_complete (task);
}

static void
awaiter_on_completed (gpointer task, AwContinuation *continuation)
{
  aw_continuation_set_context (continuation, aw_context_ref_current ());
  aw_task_subscribe (task, continuation);
}

static void
awaiter_get_result (gpointer data, gpointer result, GError **error)
{
  g_autoptr (AwTask) task = data;

  read_value (task, result != NULL ? &aw_task_get_origin (task)->type : AW_TYPE (void), FALSE,
              result, error);
}

static const AwAwaiterFuncs awaiter_funcs = {
  awaiter_is_completed,
  awaiter_on_completed,
  awaiter_get_result,
};

AwAwaiter
aw_task_get_awaiter (AwTask *self)
{
  return (AwAwaiter){ &awaiter_funcs, aw_task_ref (self) };
}

AwTask *
aw_awaiter_get_task (AwAwaiter awaiter)
{
  return awaiter.funcs == &awaiter_funcs ? awaiter.data : NULL;
}
