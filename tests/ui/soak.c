/* soak [MINUTES]: runs, pauses, rewinds and stops lessons at random. After each minute it comes to
 * rest and prints its memory. It fails if the heap at rest has grown in the second half. */
#include "fixture.h"
#include "lab-course.h"

#include <malloc.h>
#include <unistd.h>

#define MIB (1024.0 * 1024)
/* Caches of fonts, styles and glyphs fill slowly. */
#define TOLERANCE_MIB 2

static guint n_minutes = 10;
static guint n_runs;

static void
wait_for (gint64 ms)
{
  gint64 end = g_get_monotonic_time () + ms * G_TIME_SPAN_MILLISECOND;

  WAIT_UNTIL (g_get_monotonic_time () >= end);
}

static void
run_any_lesson (Fixture *self)
{
  LabInputs inputs = lab_inputs_for (
      lab_course[g_test_rand_int_range (0, (int) g_strv_length ((char **) lab_course))]);

  lab_window_run (self->window, &inputs);
  n_runs++;
}

static void
act_at_random (Fixture *self)
{
  static const char *const actions[] = {
    "win.stop",   "win.stop",           "win.stop",    "win.pause",         "win.step",
    "win.replay", "win.previous-event", "win.go-live", "win.show-generated"
  };
  LabGate *gate = lab_session_get_gate (self->session);

  if (!lab_session_is_busy (self->session) || g_test_rand_int_range (0, 6) == 0)
    run_any_lesson (self);
  else if (lab_gate_get_paused (gate) && g_test_rand_bit ())
    lab_gate_set_paused (gate, FALSE);
  else
    fixture_activate (self, actions[g_test_rand_int_range (0, G_N_ELEMENTS (actions))]);
  wait_for (g_test_rand_int_range (0, 200));
}

/* Ends on the same small run each time, so that the figures can be compared. */
static void
come_to_rest (Fixture *self)
{
  lab_gate_set_paused (lab_session_get_gate (self->session), FALSE);
  lab_session_stop (self->session);
  fixture_wait_until_idle (self);
  fixture_run (self, "block", "work=1");
  fixture_wait_until_idle (self);
  wait_for (500);
}

static double
measure_heap (void)
{
  struct mallinfo2 heap = mallinfo2 ();

  return (double) (heap.uordblks + heap.hblkhd) / MIB;
}

static double
measure_resident (void)
{
  g_autofree char *pages = NULL;

  g_assert_true (g_file_get_contents ("/proc/self/statm", &pages, NULL, NULL));
  return g_ascii_strtod (strchr (pages, ' '), NULL) * (double) sysconf (_SC_PAGESIZE) / MIB;
}

static void
soak (Fixture *self, gconstpointer lessons)
{
  double halfway = 0;

  for (guint minute = 1; minute <= n_minutes; minute++)
    {
      gint64 end = g_get_monotonic_time () + G_TIME_SPAN_MINUTE;

      while (g_get_monotonic_time () < end)
        act_at_random (self);
      come_to_rest (self);

      g_test_message ("minute %u: %u runs, heap %.1f MiB, resident %.1f MiB", minute, n_runs,
                      measure_heap (), measure_resident ());
      if (minute <= (n_minutes + 1) / 2)
        halfway = MAX (halfway, measure_heap ());
    }
  g_assert_cmpfloat (measure_heap (), <, halfway + TOLERANCE_MIB);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  if (argc > 1)
    n_minutes = (guint) g_ascii_strtoull (argv[1], NULL, 10);
  fixture_add ("/soak", NULL, soak);
  return g_test_run ();
}
