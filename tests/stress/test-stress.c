/* test-stress [--seed=SEED] [OPERATIONS]. The seed fixes the graphs, and the system picks the
 * interleavings. */
#include "stress.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

/* No timer ticks in the runtime meanwhile: that would hide a lost wake-up. */
#define HANG_SECONDS 300

static guint64 wanted = 200000;

static void
report_hang (int number)
{
  /* NOLINTBEGIN(bugprone-signal-handler): every thread is asleep, and the process is lost */
  aw_print_tasks ();
  g_error ("A round does not end: a wake-up is lost, or a token is never freed");
  /* NOLINTEND(bugprone-signal-handler) */
}

static void
test_random_graphs (void)
{
  guint64 done = 0;
  guint rounds = 0;
  struct rusage usage;

  signal (SIGALRM, report_hang);
  places_open ();
  for (guint64 seed = (guint) g_test_rand_int (); done < wanted; seed = mix (seed), rounds++)
    {
      guint64 before = done;

      alarm (HANG_SECONDS);
      done += aw_block_on (run_round (seed));
      getrusage (RUSAGE_SELF, &usage);
      if (done * 10 / wanted > before * 10 / wanted)
        g_test_message ("%" G_GUINT64_FORMAT " operations in %u rounds, peak memory %ld kB", done,
                        rounds + 1, usage.ru_maxrss);
    }
  places_close ();
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  g_test_init (&argc, &argv, NULL);
  if (argc > 1 && !g_ascii_string_to_unsigned (argv[1], 10, 1, G_MAXINT64 / 10, &wanted, &error))
    {
      g_printerr ("The number of operations: %s\n", error->message);
      return 2;
    }

  g_test_add_func ("/stress/random-graphs", test_random_graphs);
  return g_test_run ();
}
