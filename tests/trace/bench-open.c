/* How long a trace takes to open, and how that grows. Fails if a target is missed. */

#include "helpers.h"
#include "workload.h"

#include <glib/gstdio.h>
#include <time.h>

#define N_EVENTS 1000000
#define N_RUNS 5
#define TARGET_SECONDS 3

typedef struct
{
  double processor;
  double elapsed;
  double megabytes;
} Cost;

static Cost
measure (const WorkloadShape *shape, guint n_events)
{
  g_autofree char *path = workload_write (shape, n_events);
  Cost best = { G_MAXDOUBLE, G_MAXDOUBLE, 0 };
  GStatBuf status;

  for (int run = 0; run < N_RUNS; run++)
    {
      g_autoptr (GTimer) timer = g_timer_new ();
      clock_t start = clock ();
      g_autoptr (TraceModel) model = load_path (path, NULL);
      double processor = (double) (clock () - start) / CLOCKS_PER_SEC;
      double elapsed = g_timer_elapsed (timer, NULL);

      g_assert_cmpuint (trace_model_get_history (model)->events.end, >=, n_events);
      best.processor = MIN (best.processor, processor);
      best.elapsed = MIN (best.elapsed, elapsed);
    }

  g_assert_no_errno (g_stat (path, &status));
  best.megabytes = (double) status.st_size / 1e6;
  g_unlink (path);
  return best;
}

int
main (void)
{
  gboolean missed = FALSE;

  g_print ("Opening a trace, best of %d\n%-6s %9s %6s %8s %10s %14s\n", N_RUNS, "shape", "events",
           "MB", "CPU s", "elapsed s", "CPU ns/event");
  for (const WorkloadShape *shape = workload_shapes; shape->name != NULL; shape++)
    for (guint n_events = N_EVENTS / 100; n_events <= N_EVENTS; n_events *= 10)
      {
        Cost cost = measure (shape, n_events);

        g_print ("%-6s %9u %6.1f %8.3f %10.3f %14.0f\n", shape->name, n_events, cost.megabytes,
                 cost.processor, cost.elapsed, cost.processor * 1e9 / n_events);
        missed |= cost.processor > TARGET_SECONDS;
      }
  return missed;
}
