/* Waking a sleeping thread costs tens of microseconds, and a short job far less. So a thread that
 * expects a reply first waits awake, for about as long as the sleep would have cost. */

#include "aw-spin-private.h"

#define SPIN_US 50
#define GATHER_US 10
#define POLLS_PER_CLOCK_READ 32

/* When every spin is in vain, they come to cost one part in this many. */
#define MAX_PENALTY 255

guint
aw_get_core_count (void)
{
  static atomic_uint count;
  cpu_set_t cores;

  if (aw_load_relaxed (&count) == 0)
    aw_store_relaxed (&count, sched_getaffinity (0, sizeof cores, &cores) == 0
                                  ? (guint) CPU_COUNT (&cores)
                                  : g_get_num_processors ());
  return aw_load_relaxed (&count);
}

static gboolean
poll_list (AwContinuation *_Atomic *list)
{
  for (guint i = 0; i < POLLS_PER_CLOCK_READ; i++)
    {
      if (aw_load_relaxed (list) != NULL)
        return TRUE;
      aw_cpu_relax ();
    }
  return FALSE;
}

void
aw_spin_let_batch_gather (const AwSpin *self)
{
  gint64 end = g_get_monotonic_time () + GATHER_US;

  while (aw_get_core_count () > 1 && self->skips == 0 && g_get_monotonic_time () < end)
    aw_cpu_relax ();
}

gboolean
aw_spin_until_posted (AwSpin *self, AwContinuation *_Atomic *list)
{
  gint64 deadline = 0;

  if (aw_get_core_count () == 1)
    return FALSE;
  if (self->skips > 0)
    {
      self->skips--;
      return FALSE;
    }

  while (!poll_list (list))
    {
      gint64 now = g_get_monotonic_time ();

      if (deadline == 0)
        deadline = now + SPIN_US;
      else if (now > deadline)
        {
          self->skips = self->penalty;
          self->penalty = MIN (2 * self->penalty + 1, MAX_PENALTY);
          return FALSE;
        }
    }
  self->penalty /= 2;
  return TRUE;
}
