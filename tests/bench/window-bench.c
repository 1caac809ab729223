/* How a real, animating window fares under each load: its frame rate, and how long an event of
 * default priority waits. A thread plays the input device, and writes to a pipe.
 *
 * window-bench         prints the table, with a process for each row
 * window-bench ROW     prints `fps p99_ms longest_ms steps_per_second` for one
 */

#include "window-loads.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <gtk/gtk.h>
#include <stdio.h>

#define WARM_UP_FRAMES 30
#define EVENTS 3000
#define EVENT_PERIOD_US 1000
#define PERCENTILE_99 2970

typedef struct
{
  const Load *load;
  GtkProgressBar *bar;
  int pipe[2];
  _Atomic guint frames;
  _Atomic guint handled;
  gint64 sent_at[EVENTS];
  gint64 waits[EVENTS];
} Trial;

static int
compare_waits (const void *a, const void *b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

static gboolean
input_cb (int fd, GIOCondition condition, gpointer data)
{
  Trial *self = data;
  char events[EVENTS];
  gssize count = read (fd, events, sizeof events);
  gint64 now = g_get_monotonic_time ();

  for (gssize i = 0; i < count; i++, self->handled++)
    self->waits[self->handled] = now - self->sent_at[self->handled];
  return G_SOURCE_CONTINUE;
}

/* It also ends the process, since the main thread may be stuck for minutes. */
static gpointer
input_thread (gpointer data)
{
  Trial *self = data;
  guint first_frame = self->frames;
  gint64 first_step = steps_done;
  gint64 start = g_get_monotonic_time ();
  gint64 waits[EVENTS];
  double seconds;
  gint64 now;

  for (guint i = 0; i < EVENTS; i++)
    {
      self->sent_at[i] = g_get_monotonic_time ();
      if (write (self->pipe[1], "e", 1) != 1)
        g_error ("Cannot write to the pipe");
      g_usleep (EVENT_PERIOD_US);
    }

  now = g_get_monotonic_time ();
  seconds = (double) (now - start) / G_USEC_PER_SEC;
  for (guint i = 0, handled = self->handled; i < EVENTS; i++)
    waits[i] = i < handled ? self->waits[i] : now - self->sent_at[i];
  qsort (waits, EVENTS, sizeof waits[0], compare_waits);

  printf ("%f %f %f %f\n", (self->frames - first_frame) / seconds,
          (double) waits[PERCENTILE_99] / 1000, (double) waits[EVENTS - 1] / 1000,
          (double) (steps_done - first_step) / seconds);
  fflush (stdout);
  _exit (0);
}

static gboolean
tick_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  Trial *self = data;

  gtk_progress_bar_set_fraction (self->bar, (self->frames % 100) / 100.0);
  if (++self->frames == WARM_UP_FRAMES)
    {
      if (self->load->prepare != NULL)
        self->load->prepare ();
      g_thread_unref (g_thread_new ("input", input_thread, self));
      self->load->start ();
    }
  return G_SOURCE_CONTINUE;
}

G_NORETURN static void
run_trial (const Load *load)
{
  static Trial trial;
  GtkWidget *window;

  gtk_disable_setlocale ();
  gtk_init ();
  trial.load = load;
  trial.bar = GTK_PROGRESS_BAR (gtk_progress_bar_new ());
  g_unix_open_pipe (trial.pipe, FD_CLOEXEC, NULL);
  g_unix_fd_add (trial.pipe[0], G_IO_IN, input_cb, &trial);

  window = gtk_window_new ();
  gtk_window_set_default_size (GTK_WINDOW (window), 400, 100);
  gtk_window_set_child (GTK_WINDOW (window), GTK_WIDGET (trial.bar));
  gtk_widget_add_tick_callback (window, tick_cb, &trial, NULL);
  gtk_window_present (GTK_WINDOW (window));

  for (;;)
    g_main_context_iteration (NULL, TRUE);
}

static void
measure_row (const char *program, guint row, double figures[4])
{
  g_autofree char *number = g_strdup_printf ("%u", row);
  const char *argv[] = { program, number, NULL };
  g_autoptr (GError) error = NULL;
  g_autofree char *output = NULL;
  char *rest;
  int status;

  if (!g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL,
                     &status, &error) ||
      !g_spawn_check_wait_status (status, &error))
    g_error ("%s with %s: %s", loads[row].name, loads[row].written_with, error->message);

  rest = output;
  for (int i = 0; i < 4; i++)
    figures[i] = g_ascii_strtod (rest, &rest);
}

int
main (int argc, char **argv)
{
  double idle[4];
  guint64 rows = 0;
  guint64 row;

  while (loads[rows].name != NULL)
    rows++;
  if (argc == 2 && g_ascii_string_to_unsigned (argv[1], 10, 0, rows - 1, &row, NULL))
    run_trial (&loads[row]);
  if (argc != 1)
    {
      g_printerr ("Usage: %s [ROW]\n", argv[0]);
      return 2;
    }

  measure_row (argv[0], 0, idle);
  printf ("Idle: %.1f fps, and an event waits %.2f ms at the 99th percentile\n", idle[0], idle[1]);
  printf ("%-12s %-8s %12s %14s %12s %12s\n", "load", "with", "frame rate", "added p99 ms",
          "longest ms", "steps/s");
  for (guint i = 1; i < rows; i++)
    {
      double figures[4];

      measure_row (argv[0], i, figures);
      printf ("%-12s %-8s %11.1f%% %14.2f %12.1f %12.0f\n", loads[i].name, loads[i].written_with,
              100 * figures[0] / idle[0], figures[1] - idle[1], figures[2], figures[3]);
      fflush (stdout);
    }
  return 0;
}
