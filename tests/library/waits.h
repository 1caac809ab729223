/* Every kind of wait that the library has, for the faults that concern them all. */
#pragma once

#include "helpers.h"

/* One of each thing that can be waited for, none of them ready. */
typedef struct
{
  AwPromise *gate;
  AwChannel *empty;
  AwChannel *full;
  AwSemaphore *semaphore;
  GAction *action;
  GSocket *near;
  GSocket *far;
} Sources;

typedef struct
{
  const char *name;
  async gboolean (*wait) (Sources *sources, GCancellable *cancellable, GError **error);
  /* Whether a success keeps an item, a place in a channel or a permit. */
  gboolean consumes;
} Wait;

/* Ends with a null name. */
extern const Wait waits[];

Sources *sources_new (void);
void sources_free (Sources *self);

/* Call it once, from any thread. */
void sources_make_ready (Sources *self);

/* How many of the things that sources_make_ready() offered are gone. */
int sources_count_consumed (Sources *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Sources, sources_free)
