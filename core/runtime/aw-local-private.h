#pragma once

#include "aw-local.h"
#include "aw-thread-private.h"

typedef struct AwUndo AwUndo;

/* A task's values. Frames keep none: while a set waits to be undone, the task counts calls. */
typedef struct
{
  AwBindings *bindings;
  AwUndo *undo;
  int depth;
} AwLocals;

/* Bindings never change, and NULL is the empty set. */
AwBindings *aw_bindings_ref (AwBindings *self);
void aw_bindings_unref (AwBindings *self);

/* Undoes what the function that is returning has set. */
void aw_locals_return (AwLocals *self);
void aw_locals_clear (AwLocals *self);
