#include "clock.h"

#include <glib.h>
#include <time.h>

static _Atomic gint64 stopped_at;

/* The library finds this one before GLib's. */
gint64
g_get_monotonic_time (void)
{
  gint64 stopped = stopped_at;
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return stopped != 0 ? stopped : now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000;
}

void
clock_stop (void)
{
  stopped_at = g_get_monotonic_time ();
}

void
clock_start (void)
{
  stopped_at = 0;
}
