#include "helpers.h"

typedef struct
{
  GString *story;
  guint thread;
} Run;

static void
early (gpointer data)
{
  Run *run = data;

  run->thread = aw_thread_get_number ();
  g_string_append (run->story, "early ");
}

static void
during (gpointer data)
{
  Run *run = data;

  g_assert_cmpuint (aw_thread_get_number (), ==, run->thread);
  g_string_append (run->story, "during ");
}

static AwTask *
start_main (gpointer data)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();
  Run *run = data;

  g_string_append_printf (run->story, "main on %s ", aw_context_get_name (context));
  aw_context_post (context, during, run, NULL, NULL);
  return aw_task_delay (1, NULL);
}

static void
test_runs_main_to_completion (void)
{
  g_autoptr (AwLoop) loop = aw_loop_new ("ours");
  g_autoptr (GString) story = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (AwTask) finished = NULL;
  Run run = { story, 0 };

  aw_context_post (aw_loop_get_context (loop), early, &run, NULL, NULL);
  finished = aw_loop_run (loop, start_main, &run);
  aw_loop_join (loop);

  g_assert_cmpstr (story->str, ==, "early main on ours during ");
  g_assert_cmpuint (run.thread, >, 1);
  g_assert_cmpint (aw_task_get_state (finished), ==, AW_TASK_SUCCEEDED);

  g_assert_false (aw_context_post (aw_loop_get_context (loop), early, &run, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CLOSED);
}

static AwTask *
start_cancelled (gpointer cancellable)
{
  return aw_task_delay (AW_FOREVER, cancellable);
}

static void
test_gives_the_main_error (void)
{
  g_autoptr (AwLoop) loop = aw_loop_new ("ours");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (AwTask) finished = aw_loop_run (loop, start_cancelled, cancellable);

  g_cancellable_cancel (cancellable);
  aw_loop_join (loop);
  g_assert_cmpint (aw_task_get_state (finished), ==, AW_TASK_CANCELLED);
}

static AwTask *
close_early (gpointer promise)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();

  aw_context_close (context);
  return aw_task_ref (aw_promise_get_task (promise));
}

static void
test_closed_before_main_ends (void)
{
  g_autoptr (AwLoop) loop = aw_loop_new ("ours");
  g_autoptr (AwPromise) promise = aw_promise_new (void);
  g_autoptr (AwTask) finished = aw_loop_run (loop, close_early, promise);

  aw_loop_join (loop);
  g_assert_error (aw_task_get_error (finished), G_IO_ERROR, G_IO_ERROR_CLOSED);

  g_test_expect_message ("Await", G_LOG_LEVEL_WARNING, "*dropped*\"ours\" is closed");
  aw_promise_return_void (promise);
  g_test_assert_expected_messages ();
}

static void
test_close_drains (void)
{
  g_autoptr (AwLoop) loop = aw_loop_new ("ours");
  g_autoptr (AwTask) finished = aw_loop_run (loop, NULL, NULL);
  atomic_int counter = 0;

  for (int i = 0; i < 1000; i++)
    aw_context_post (aw_loop_get_context (loop), count_up, &counter, NULL, NULL);
  aw_context_close (aw_loop_get_context (loop));
  run_until_complete (finished);
  g_assert_cmpint (counter, ==, 1000);
  aw_loop_join (loop);
}

static void
test_freed_with_work_queued (void)
{
  AwLoop *loop = aw_loop_new ("ours");
  atomic_int counter = 0;

  aw_context_post (aw_loop_get_context (loop), count_up, &counter, NULL, NULL);
  aw_loop_free (loop);
  g_assert_cmpint (counter, ==, 1);
}

static void
announce_and_wait (gpointer gates)
{
  sem_post (&((sem_t *) gates)[0]);
  wait_for_gate (&((sem_t *) gates)[1]);
}

static void
test_freed_while_it_runs (void)
{
  AwLoop *loop = aw_loop_new ("ours");
  g_autoptr (AwTask) finished = aw_loop_run (loop, NULL, NULL);
  atomic_int counter = 0;
  sem_t gates[2];

  sem_init (&gates[0], FALSE, 0);
  sem_init (&gates[1], FALSE, 0);
  aw_context_post (aw_loop_get_context (loop), announce_and_wait, gates, NULL, NULL);
  aw_context_post (aw_loop_get_context (loop), count_up, &counter, NULL, NULL);
  wait_for_gate (&gates[0]);
  aw_loop_free (loop);
  g_assert_cmpint (counter, ==, 0);

  sem_post (&gates[1]);
  g_assert_true (aw_task_block (finished, AW_FOREVER, NULL));
  g_assert_cmpint (counter, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/loop/runs-main-to-completion", test_runs_main_to_completion);
  g_test_add_func ("/loop/gives-the-main-error", test_gives_the_main_error);
  g_test_add_func ("/loop/closed-before-main-ends", test_closed_before_main_ends);
  g_test_add_func ("/loop/close-drains", test_close_drains);
  g_test_add_func ("/loop/freed-with-work-queued", test_freed_with_work_queued);
  g_test_add_func ("/loop/freed-while-it-runs", test_freed_while_it_runs);
  return g_test_run ();
}
