/* await-bench              times every workload at a small and a large size
 * await-bench WORKLOAD N   prints `workload n value checksum cpu_ns=…` for one
 */

#include "workload.h"

#include <stdio.h>
#include <unistd.h>

#define ROUNDS 5

static const Workload *const tables[] = { fib_workloads, core_workloads, library_workloads,
                                          io_workloads };

__thread int on_main_thread;

static double
read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (double) now.tv_sec * 1e9 + (double) now.tv_nsec;
}

double
get_resident_bytes (void)
{
  g_autofree char *statm = NULL;

  if (!g_file_get_contents ("/proc/self/statm", &statm, NULL, NULL))
    g_error ("Cannot read /proc/self/statm");
  return g_ascii_strtod (strchr (statm, ' '), NULL) * (double) sysconf (_SC_PAGESIZE);
}

static void
measure (const Workload *workload, int n)
{
  double wall;
  double cpu;
  double total;
  Outcome outcome;

  workload->run (workload->warm_up > 0 ? MIN (workload->warm_up, n) : n / 20 + 1);

  cpu = read_clock (CLOCK_PROCESS_CPUTIME_ID);
  wall = read_clock (CLOCK_MONOTONIC);
  outcome = workload->run (n);
  wall = read_clock (CLOCK_MONOTONIC) - wall;
  cpu = read_clock (CLOCK_PROCESS_CPUTIME_ID) - cpu;

  total = workload->unit == UNIT_BYTES ? outcome.bytes : workload->unit == UNIT_CPU_NS ? cpu : wall;
  printf ("%s %d %.2f %" G_GINT64_FORMAT " cpu_ns=%.0f\n", workload->name, n,
          total / outcome.operations, outcome.checksum, cpu / outcome.operations);
}

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* Each round is a new process, so that none inherits memory or threads from another. */
static double
median_of_rounds (const char *program, const Workload *workload, int n)
{
  g_autofree char *size = g_strdup_printf ("%d", n);
  const char *argv[] = { program, workload->name, size, NULL };
  double values[ROUNDS];

  for (int round = 0; round < ROUNDS; round++)
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *output = NULL;
      g_auto (GStrv) fields = NULL;
      int status;

      if (!g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL,
                         &status, &error) ||
          !g_spawn_check_wait_status (status, &error))
        g_error ("%s %d: %s", workload->name, n, error->message);
      fields = g_strsplit (output, " ", -1);
      values[round] = g_ascii_strtod (fields[2], NULL);
    }
  qsort (values, ROUNDS, sizeof values[0], compare_doubles);
  return values[ROUNDS / 2];
}

static void
print_row (const char *program, const Workload *workload)
{
  static const char *const units[] = { "ns", "CPU ns", "bytes" };

  printf ("%-22s %9d %10.2f %9d %10.2f  %s per %s\n", workload->name, workload->small,
          median_of_rounds (program, workload, workload->small), workload->large,
          median_of_rounds (program, workload, workload->large), units[workload->unit],
          workload->operation);
  fflush (stdout);
}

int
main (int argc, char **argv)
{
  g_autoptr (GString) names = g_string_new (NULL);
  guint64 n = 0;

  on_main_thread = 1;
  if (argc == 1)
    printf ("%-22s %9s %10s %9s %10s\n", "workload", "small", "median", "large", "median");
  if (argc == 3)
    g_ascii_string_to_unsigned (argv[2], 10, 1, G_MAXINT, &n, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    for (const Workload *workload = tables[i]; workload->name != NULL; workload++)
      {
        g_string_append_printf (names, " %s", workload->name);
        if (argc == 1)
          print_row (argv[0], workload);
        else if (n > 0 && g_str_equal (argv[1], workload->name))
          {
            measure (workload, (int) n);
            return 0;
          }
      }

  if (argc == 1)
    return 0;
  g_printerr ("Usage: %s [WORKLOAD N]\nWorkloads:%s\n", argv[0], names->str);
  return 2;
}
