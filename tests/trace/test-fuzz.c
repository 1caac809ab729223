/* A changed trace gives a clear error or a sound history. An argument is how many to try, and a
 * failure comes again with its `--seed`. */

#include "helpers.h"
#include "mutate.h"
#include "trace-reader-private.h"

#include <sys/resource.h>
#include <sys/time.h>

#define MAX_SECONDS_EACH 2
#define MAX_MEMORY_KIB (1024 * 1024)

static int n_traces = 4000;

/* From now on, by SIGPROF. The clock on the wall would also count a busy machine. */
static void
limit_processor_time (int seconds)
{
  g_assert_no_errno (
      setitimer (ITIMER_PROF, &(struct itimerval){ .it_value.tv_sec = seconds }, NULL));
}

static void
check_text (const char *text)
{
  g_assert_true (text == NULL || g_utf8_validate (text, -1, NULL));
}

static void
check_order (const TraceSeries *series)
{
  for (gsize i = series->first + 1; i < series->end; i++)
    g_assert_cmpint (trace_series_time_at (series, i - 1), <=, trace_series_time_at (series, i));
}

static void
check_history (TraceModel *model)
{
  const TraceHistory *history = trace_model_get_history (model);
  gint64 time = (gint64) g_test_rand_double_range ((double) history->start, (double) history->end);
  g_autofree char *events = describe_events (model);
  g_autofree char *troubles = describe_troubles (model);

  check_text (events);
  check_text (troubles);
  check_order (&history->events);
  check_order (&history->posts);
  check_order (&history->stalls);
  check_order (&history->holds);
  g_array_unref (trace_history_list_queues (history, time));
  g_array_unref (trace_history_list_awaits (history, time));

  for (guint i = 0; i < history->tasks->len; i++)
    {
      const TraceTask *task = history->tasks->pdata[i];

      g_assert_cmpuint (task->position, ==, i);
      g_assert_true (task->parent < i || task->parent == TRACE_NO_PARENT);
      g_assert_true (trace_history_get_task (history, task->id) == task);
      check_order (&task->steps);
      trace_model_select_task (model, task->id);
    }
  for (guint i = 0; i < history->troubles->len; i++)
    trace_model_select_trouble (model, history->troubles->pdata[i]);
  trace_model_select_event (model, time);
  trace_model_select_slice (model, 1, time);
}

/* In random pieces, and half the time into a model that must drop events. */
static gboolean
read_and_check (const GString *text, GError **error)
{
  g_autoptr (TraceModel) model = trace_model_new_with_limit (g_test_rand_bit () ? 8 : 1000);
  g_autoptr (TraceReader) reader = trace_reader_new (trace_model_get_recorder (model));
  gsize piece = g_test_rand_int_range (50, 3000);
  gboolean read = TRUE;

  for (gsize done = 0; read && done < text->len; done += piece)
    {
      read = trace_reader_feed (reader, text->str + done, MIN (piece, text->len - done), error);
      trace_model_flush (model);
    }
  read = read && trace_reader_end (reader, error);
  trace_model_flush (model);
  check_history (model);
  return read;
}

static void
test_changed_traces (void)
{
  g_autofree char *trace =
      read_file (g_test_get_filename (G_TEST_DIST, "trace", "version-1.json", NULL));
  struct rusage usage;
  int n_read = 0;

  for (int i = 0; i < n_traces; i++)
    {
      g_autoptr (GString) text = mutate (trace);
      g_autoptr (GError) error = NULL;

      limit_processor_time (MAX_SECONDS_EACH);
      if (read_and_check (text, &error))
        n_read++;
      else
        {
          g_assert_cmpuint (error->domain, ==, TRACE_ERROR);
          check_text (error->message);
        }

      getrusage (RUSAGE_SELF, &usage);
      g_assert_cmpint (usage.ru_maxrss, <, MAX_MEMORY_KIB);
    }
  limit_processor_time (0);

  g_test_message ("%d of %d opened", n_read, n_traces);
  g_assert_cmpint (n_read, >, n_traces / 10);
  g_assert_cmpint (n_read, <, n_traces - n_traces / 10);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  if (argc > 1)
    n_traces = (int) g_ascii_strtoll (argv[1], NULL, 10);
  g_test_add_func ("/fuzz/changed-traces", test_changed_traces);
  return g_test_run ();
}
