/* Made-up traces of any length, in the shapes that cost the reader and the panes most. */
#pragma once

#include "aw-trace.h"

typedef struct Workload Workload;

typedef struct
{
  const char *name;
  void (*emit) (Workload *self, guint n_events);
} WorkloadShape;

/* It ends with a null name. */
extern const WorkloadShape workload_shapes[];

/* Writes a trace of at least @n_events to a temporary file.
 * Returns: (transfer full): its path */
char *workload_write (const WorkloadShape *shape, guint n_events);
