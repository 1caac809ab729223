#pragma once

#include <await.h>

/* Work to keep a window busy with. */
typedef struct
{
  const char *name;
  const char *written_with;
  /* Runs before the measurement, and may be NULL. */
  void (*prepare) (void);
  void (*start) (void);
} Load;

/* Ends with a null name. The first is no load at all. */
extern const Load loads[];

/* Steps of work done so far, to show that smoothness was not bought by doing nothing. */
extern _Atomic gint64 steps_done;
