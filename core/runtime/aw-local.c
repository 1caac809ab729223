#include "aw-local-private.h"

#include "aw-chain-private.h"

/* One set's value, shared by all the lists that hold it. */
typedef struct
{
  const AwLocal *key;
  gpointer value;
} Binding;

/* A list with each key once. */
struct AwBindings
{
  Binding *binding;
  AwBindings *rest;
};

struct AwUndo
{
  AwUndo *outer;
  AwBindings *previous;
  int depth;
};

static void
binding_clear (gpointer data)
{
  Binding *self = data;

  if (self->key->free_func != NULL)
    self->key->free_func (self->value);
}

static void
bindings_clear (gpointer data)
{
  AwBindings *self = data;

  g_atomic_rc_box_release_full (self->binding, binding_clear);
  aw_bindings_unref (self->rest);
}

AwBindings *
aw_bindings_ref (AwBindings *self)
{
  return self != NULL ? g_atomic_rc_box_acquire (self) : NULL;
}

void
aw_bindings_unref (AwBindings *self)
{
  if (self != NULL)
    g_atomic_rc_box_release_full (self, bindings_clear);
}

static AwBindings *
bindings_prepend (AwBindings *rest, Binding *binding)
{
  return g_atomic_rc_box_dup (sizeof (AwBindings), (&(AwBindings){ binding, rest }));
}

static AwBindings *
bindings_with (const AwBindings *old, const AwLocal *key, gpointer value)
{
  AwBindings *new = NULL;

  for (; old != NULL; old = old->rest)
    if (old->binding->key != key)
      new = bindings_prepend (new, g_atomic_rc_box_acquire (old->binding));
  if (value != NULL)
    new =
        bindings_prepend (new, g_atomic_rc_box_dup (sizeof (Binding), (&(Binding){ key, value })));
  return new;
}

static void
replace (AwBindings **bindings, AwBindings *new)
{
  AwBindings *old = *bindings;

  *bindings = new;
  aw_bindings_unref (old);
}

static void
undo (AwLocals *self)
{
  g_autofree AwUndo *last = self->undo;

  self->undo = last->outer;
  replace (&self->bindings, last->previous);
}

void
aw_locals_return (AwLocals *self)
{
  if (self->undo != NULL && self->undo->depth == self->depth)
    undo (self);
  self->depth--;
}

void
aw_locals_clear (AwLocals *self)
{
  while (self->undo != NULL)
    undo (self);
  replace (&self->bindings, NULL);
}

gpointer
aw_local_get (const AwLocal *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  for (const AwBindings *item = aw_thread_get_bindings (aw_thread_get ()); item != NULL;
       item = item->rest)
    if (item->binding->key == self)
      return item->binding->value;
  return NULL;
}

void
aw_local_set (const AwLocal *self, gpointer value)
{
  AwThread *thread = aw_thread_get ();
  AwBindings **bindings = &thread->bindings;

  g_return_if_fail (self != NULL);

  if (thread->chain != NULL)
    {
      AwLocals *locals = &aw_task_ensure_extra (thread->chain->task)->locals;

      if (locals->undo == NULL || locals->undo->depth != locals->depth)
        {
          AwUndo entry = { locals->undo, aw_bindings_ref (locals->bindings), locals->depth };

          locals->undo = g_memdup2 (&entry, sizeof entry);
        }
      thread->chain->watched = TRUE;
      bindings = &locals->bindings;
    }
  replace (bindings, bindings_with (*bindings, self, value));
}
