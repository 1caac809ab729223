#include "helpers.h"

#include <sys/resource.h>

static GString *story;

static void
tell (gpointer text)
{
  g_string_append (story, text);
}

static void
post (AwFunc func, gpointer data)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();

  g_assert_true (aw_context_post (context, func, data, NULL, NULL));
}

static void
assert_story (const char *expected)
{
  g_assert_cmpstr (story->str, ==, expected);
  g_string_truncate (story, 0);
}

static gpointer
post_two (gpointer data)
{
  post (tell, "2");
  return NULL;
}

static void
post_from_both_threads (gpointer data)
{
  post (tell, "1");
  on_other_thread (post_two, NULL);
  post (tell, "3");
  tell ("0");
}

static void
test_first_in_first_out (void)
{
  post_from_both_threads (NULL);
  run_queued ();
  assert_story ("0123");

  post (post_from_both_threads, NULL);
  run_queued ();
  assert_story ("0123");
}

static guint n_posted;
static guint n_run;

static void
check_turn (gpointer turn)
{
  g_assert_cmpuint (GPOINTER_TO_UINT (turn), ==, n_run);
  n_run++;
}

static gboolean
post_next_cb (gpointer data)
{
  post (check_turn, GUINT_TO_POINTER (n_posted++));
  return n_run == 0;
}

static gpointer
post_backlog (gpointer data)
{
  for (int i = 0; i < 500000; i++)
    post_next_cb (NULL);
  return NULL;
}

/* A nested loop's other sources post from within the dispatch, between the slices. */
static void
drain_backlog (gpointer data)
{
  on_other_thread (post_backlog, NULL);
  g_idle_add (post_next_cb, NULL);
  run_queued ();
}

static void
test_backlog_keeps_its_order (void)
{
  post (drain_backlog, NULL);
  run_queued ();
  g_assert_cmpuint (n_run, ==, n_posted);
}

static void
flood (gpointer stop)
{
  if (!*(gboolean *) stop)
    post (flood, stop);
}

static gboolean
count_to_twenty_cb (gpointer stop)
{
  static int count;

  *(gboolean *) stop = ++count % 20 == 0;
  return !*(gboolean *) stop;
}

static void
test_flood_lets_sources_run (gconstpointer priority)
{
  gboolean stop = FALSE;

  post (flood, &stop);
  g_timeout_add_full (GPOINTER_TO_INT (priority), 1, count_to_twenty_cb, &stop, NULL);
  run_until (&stop);
  run_queued ();
}

static void
test_busy_source_lets_posts_run (gconstpointer priority)
{
  guint busy = g_idle_add_full (GPOINTER_TO_INT (priority), stay_ready_cb, NULL, NULL);

  for (int i = 0; i < 5; i++)
    {
      g_autoptr (AwTask) task = i % 2 == 0 ? aw_task_yield () : aw_task_delay (1, NULL);

      run_until_complete (task);
      g_assert_cmpint (aw_task_get_state (task), ==, AW_TASK_SUCCEEDED);
    }
  g_source_remove (busy);
}

static void
run_nested_loop (gpointer data)
{
  g_autoptr (AwTask) delay = aw_task_delay (1, NULL);

  tell ("(");
  run_until_complete (delay);
  run_queued ();
  post (tell, "c");
  tell (")");
}

static void
test_nested_loop (void)
{
  post (run_nested_loop, NULL);
  post (tell, "a");
  post (tell, "b");
  run_queued ();
  assert_story ("(ab)c");
}

static void
note_thread_default (gpointer seen)
{
  *(GMainContext **) seen = g_main_context_get_thread_default ();
}

static void
test_thread_default (void)
{
  g_autoptr (GMainContext) main_context = g_main_context_new ();
  GMainContext *seen = NULL;

  g_main_context_push_thread_default (main_context);
  post (note_thread_default, &seen);
  g_main_context_pop_thread_default (main_context);

  run_queued ();
  g_assert_null (seen);
  while (g_main_context_iteration (main_context, FALSE))
    continue;
  g_assert_true (seen == main_context);
}

static void
post_under_the_default (gpointer data)
{
  g_main_context_push_thread_default (g_main_context_default ());
  post (tell, "default");
  g_main_context_pop_thread_default (g_main_context_default ());
}

/* GLib reports a push of the global default as NULL, the same as no push at all. */
static void
test_global_default_is_pushed (void)
{
  g_autoptr (GMainContext) main_context = g_main_context_new ();
  g_autoptr (AwContext) context = aw_context_ref_for_main_context (main_context);

  aw_context_post (context, post_under_the_default, NULL, NULL, NULL);
  while (g_main_context_iteration (main_context, FALSE))
    continue;
  assert_story ("");
  run_queued ();
  assert_story ("default");
}

static void
tell_context (AwTask *task, gpointer data)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();

  tell ((gpointer) aw_context_get_name (context));
}

static void
test_user_written (void)
{
  GQueue queue = G_QUEUE_INIT;
  g_autoptr (AwContext) context = aw_context_new ("mine", post_to_queue, &queue, NULL);
  g_autoptr (AwTask) task = NULL;

  aw_context_push (context);
  task = aw_task_yield ();
  aw_task_then (task, tell_context, NULL, NULL);
  aw_context_pop (context);

  run_queued ();
  g_assert_cmpint (aw_task_get_state (task), ==, AW_TASK_PENDING);
  while (queue.length > 0)
    aw_context_dispatch (context, g_queue_pop_head (&queue));
  assert_story ("mine");
}

static void
test_closed (void)
{
  GQueue queue = G_QUEUE_INIT;
  g_autoptr (AwContext) context = aw_context_new ("mine", post_to_queue, &queue, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (AwTask) task = NULL;

  aw_context_close (context);
  g_assert_false (aw_context_post (context, g_free, "freed", tell, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CLOSED);
  assert_story ("freed");

  g_test_expect_message ("Await", G_LOG_LEVEL_WARNING, "A posted call is dropped*closed");
  g_assert_false (aw_context_post (context, g_free, "logged", tell, NULL));
  assert_story ("logged");

  g_test_expect_message ("Await", G_LOG_LEVEL_WARNING, "*aw_yield cannot resume*\"mine\"*closed");
  aw_context_push (context);
  task = aw_task_yield ();
  aw_context_pop (context);
  g_test_assert_expected_messages ();
  g_assert_error (aw_task_get_error (task), G_IO_ERROR, G_IO_ERROR_CLOSED);
}

static struct rusage
get_usage (int who)
{
  struct rusage usage;

  getrusage (who, &usage);
  return usage;
}

static long
count_sleeps_of_other_threads (void)
{
  return get_usage (RUSAGE_SELF).ru_nvcsw - get_usage (RUSAGE_THREAD).ru_nvcsw;
}

/* A thread that ticks goes to sleep again and again, and one that spins uses the processor. */
static gboolean
is_quiet_for_a_while (void)
{
  long sleeps = count_sleeps_of_other_threads ();
  clock_t used = clock ();

  g_usleep (G_USEC_PER_SEC / 2);
  return count_sleeps_of_other_threads () == sleeps && clock () - used < CLOCKS_PER_SEC / 50;
}

/* The threads may still be on their way to sleep. */
static void
assert_becomes_quiet (void)
{
  for (int attempt = 0; !is_quiet_for_a_while (); attempt++)
    g_assert_cmpint (attempt, <, 20);
}

static void
test_idle_causes_no_wake_ups (void)
{
  AwTask *tasks[] = { aw_task_delay (1, NULL), aw_task_run (g_free, NULL), aw_task_yield () };
  g_autoptr (AwTask) all = aw_task_when_all (tasks, G_N_ELEMENTS (tasks));
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  int timeout;

  run_until_complete (all);
  run_queued ();

  g_assert_true (g_main_context_acquire (NULL));
  g_assert_false (g_main_context_prepare (g_main_context_default (), NULL));
  g_main_context_query (g_main_context_default (), G_MAXINT, &timeout, NULL, 0);
  g_main_context_release (NULL);
  g_assert_cmpint (timeout, ==, -1);

  assert_becomes_quiet ();
  aw_task_unref (aw_task_delay (LONG_MS, cancellable));
  assert_becomes_quiet ();
  g_cancellable_cancel (cancellable);

  for (gsize i = 0; i < G_N_ELEMENTS (tasks); i++)
    aw_task_unref (tasks[i]);
}

int
main (int argc, char **argv)
{
  gconstpointer normal = GINT_TO_POINTER (G_PRIORITY_DEFAULT);
  gconstpointer redraw = GINT_TO_POINTER (G_PRIORITY_HIGH_IDLE + 20);
  gconstpointer idle = GINT_TO_POINTER (G_PRIORITY_DEFAULT_IDLE);

  g_test_init (&argc, &argv, NULL);
  story = g_string_new (NULL);

  g_test_add_func ("/context/first-in-first-out", test_first_in_first_out);
  g_test_add_func ("/context/backlog-keeps-its-order", test_backlog_keeps_its_order);
  g_test_add_data_func ("/context/flood-lets-input-run", normal, test_flood_lets_sources_run);
  g_test_add_data_func ("/context/flood-lets-painting-run", redraw, test_flood_lets_sources_run);
  g_test_add_data_func ("/context/flood-lets-idles-run", idle, test_flood_lets_sources_run);
  g_test_add_data_func ("/context/runs-under-busy-input", normal, test_busy_source_lets_posts_run);
  g_test_add_data_func ("/context/runs-under-busy-paint", redraw, test_busy_source_lets_posts_run);
  g_test_add_func ("/context/nested-loop", test_nested_loop);
  g_test_add_func ("/context/thread-default", test_thread_default);
  g_test_add_func ("/context/global-default-is-pushed", test_global_default_is_pushed);
  g_test_add_func ("/context/user-written", test_user_written);
  g_test_add_func ("/context/closed", test_closed);
  g_test_add_func ("/context/idle-causes-no-wake-ups", test_idle_causes_no_wake_ups);
  return g_test_run ();
}
