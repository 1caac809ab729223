/* Waking a sleeping thread costs tens of microseconds, and a short job far less. So a thread that
 * expects a reply first waits awake, for about as long as the sleep would have cost. */

#include "aw-spin-private.h"

#define SPIN_US 50
#define GATHER_US 10
#define POLLS_PER_CLOCK_READ 32

/* When every spin is in vain, they come to cost one part in this many. */
#define MAX_PENALTY 255

/* Longer than a time slice: the process was stopped. */
#define MAX_OVERRUN_US 10000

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

static gboolean
poll_until_posted (AwContinuation *_Atomic *list)
{
  gint64 deadline = 0;

  while (!poll_list (list))
    {
      gint64 now = g_get_monotonic_time ();

      if (deadline == 0)
        deadline = now + SPIN_US;
      else if (now > deadline)
        return FALSE;
    }
  return TRUE;
}

/* On one core the poster runs only if we give way. Another thread may then keep the core for a
 * whole time slice, which costs a skip for each microsecond. */
static gboolean
yield_until_posted (AwSpin *self, AwContinuation *_Atomic *list)
{
  gint64 deadline = g_get_monotonic_time () + SPIN_US;

  while (aw_load_relaxed (list) == NULL)
    {
      gint64 overrun;

      sched_yield ();
      overrun = g_get_monotonic_time () - deadline;
      if (overrun > 0)
        {
          self->skips = MIN (overrun, MAX_OVERRUN_US);
          return FALSE;
        }
    }
  return TRUE;
}

void
aw_spin_until_posted (AwSpin *self, AwContinuation *_Atomic *list)
{
  if (self->skips > 0)
    self->skips--;
  else if (aw_get_core_count () > 1 ? poll_until_posted (list) : yield_until_posted (self, list))
    self->penalty /= 2;
  else
    {
      self->skips += self->penalty;
      self->penalty = MIN (2 * self->penalty + 1, MAX_PENALTY);
    }
}
