#include "helpers.h"

typedef struct
{
  GThread *thread;
  int n_reports;
  double newest;
  gboolean is_freed;
} Bar;

static void
show_cb (double value, gpointer data)
{
  Bar *bar = data;

  g_assert_true (g_thread_self () == bar->thread);
  g_assert_cmpfloat (value, >, bar->newest);
  bar->newest = value;
  bar->n_reports++;
}

static void
bar_free (gpointer data)
{
  Bar *bar = data;

  g_assert_true (g_thread_self () == bar->thread);
  bar->is_freed = TRUE;
}

static gpointer
count_and_drop (gpointer data)
{
  g_autoptr (AwProgress) progress = data;

  for (int n = 1; n <= 10000; n++)
    aw_progress_report (progress, n);
  return NULL;
}

async static void
test_delivers_before_the_result (void)
{
  Bar every = { g_thread_self (), 0, 0, FALSE };
  Bar some = every;

  await (aw_run (count_and_drop (aw_progress_new (show_cb, &every, bar_free, NULL))));
  g_assert_cmpint (every.n_reports, ==, 10000);
  g_assert_true (every.is_freed);

  await (aw_run (count_and_drop (aw_progress_new_coalescing (show_cb, &some, bar_free, NULL))));
  g_assert_cmpfloat (some.newest, ==, 10000);
  g_assert_true (some.is_freed);
}

static void
test_coalesces (void)
{
  Bar bar = { g_thread_self (), 0, 0, FALSE };
  AwProgress *progress = aw_progress_new_coalescing (show_cb, &bar, bar_free, NULL);

  aw_progress_report (progress, 0.5);
  g_assert_cmpint (bar.n_reports, ==, 0);
  run_queued ();
  on_other_thread (count_and_drop, progress);
  run_queued ();
  g_assert_cmpint (bar.n_reports, ==, 2);
  g_assert_cmpfloat (bar.newest, ==, 10000);
}

static void
test_cancellation_drops_the_queued (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  Bar bar = { g_thread_self (), 0, 0, FALSE };

  count_and_drop (NULL);
  count_and_drop (aw_progress_new (show_cb, &bar, bar_free, cancellable));
  g_cancellable_cancel (cancellable);
  run_queued ();
  g_assert_cmpint (bar.n_reports, ==, 0);
  g_assert_true (bar.is_freed);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_async_test ("/progress/delivers-before-the-result", test_delivers_before_the_result);
  g_test_add_func ("/progress/coalesces", test_coalesces);
  g_test_add_func ("/progress/cancellation-drops-the-queued", test_cancellation_drops_the_queued);
  return g_test_run ();
}
