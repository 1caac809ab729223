#pragma once

#include "aw-frame.h"

#include <time.h>

/* Long enough to make a loop iteration cheap, short enough for no one to see. */
#define AW_SLICE_US 1000

/* So many items that resume at the same await may pass between two readings of any clock. */
#define AW_SLICE_REPEATS 8

/* Says when a slice is over. The precise clock costs more than a short item, so it is read less
 * often while items stay short, and the coarse one catches a sudden run of long ones. Even that is
 * spared for a few short items in a row that resume at the same await. */
typedef struct
{
  gint64 end;
  gint64 last_read;
  long coarse;
  guint stride;
  guint countdown;
  const AwSite *site;
} AwSliceClock;

static inline long
aw_read_coarse_clock (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC_COARSE, &now);
  return now.tv_nsec;
}

static inline AwSliceClock
aw_slice_clock_start (void)
{
  gint64 now = g_get_monotonic_time ();

  return (AwSliceClock){ now + AW_SLICE_US, now, aw_read_coarse_clock (), .stride = 1,
                         .countdown = 1 };
}

static inline gboolean
aw_slice_clock_is_over (AwSliceClock *self, const AwSite *site)
{
  long coarse;
  gint64 now;

  if (G_LIKELY (--self->countdown % AW_SLICE_REPEATS != 0 && site == self->site && site != NULL))
    return FALSE;

  self->site = site;
  coarse = aw_read_coarse_clock ();
  if (G_LIKELY (self->countdown > 0 && coarse == self->coarse))
    return FALSE;

  now = g_get_monotonic_time ();
  self->stride = now - self->last_read < AW_SLICE_US / 50 ? MIN (2 * self->stride, 128) : 1;
  self->countdown = self->stride;
  self->last_read = now;
  self->coarse = coarse;
  return now >= self->end;
}
