#include "helpers.h"

#include <errno.h>
#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static AwPromise *tracer_freed;

static void
record (const AwEvent *event, gpointer story)
{
  static const char *const kinds[] = {
    "start", "end", "enter", "leave", "suspend", "resume", "post", "(", ")", "log", "unread",
  };

  pthread_mutex_lock (&lock);
  g_string_append_printf (story, "%s ", kinds[event->kind]);
  if (event->kind == AW_EVENT_POST)
    g_string_append_printf (story, "to %s ", event->detail);
  if (event->kind == AW_EVENT_LOG)
    g_string_append_printf (story, "%s on %s ", event->text, event->thread_name);
  errno = EBADF;
  pthread_mutex_unlock (&lock);
}

static void
test_reports_a_yield (void)
{
  g_autoptr (GString) story = g_string_new (NULL);
  g_autoptr (AwTracer) tracer = aw_tracer_new (record, story, NULL);

  aw_tracer_push (tracer);
  aw_task_unref (aw_task_yield ());
  aw_tracer_pop ();
  aw_task_unref (aw_task_yield ());

  run_queued ();
  g_assert_cmpstr (story->str, ==, "start ( ) post to GLib ( end ) ");
}

static void
log_number (gpointer data)
{
  aw_log ("%d", 42);
}

static void
finish_story (gpointer story)
{
  aw_promise_return_void (tracer_freed);
}

static void
test_follows_work_to_the_pool (void)
{
  g_autoptr (GString) story = g_string_new (NULL);
  g_autoptr (AwTracer) tracer = aw_tracer_new (record, story, finish_story);

  tracer_freed = aw_promise_new (void);
  aw_tracer_push (tracer);
  aw_task_unref (aw_task_run (log_number, NULL));
  aw_tracer_pop ();
  g_clear_pointer (&tracer, aw_tracer_unref);

  run_until_complete (aw_promise_get_task (tracer_freed));
  g_assert_cmpstr (story->str, ==, "start ( suspend ) post to pool ( resume log 42 on pool end ) ");
}

static gpointer
log_from_thread (gpointer data)
{
  aw_log ("100%s", "% I'm sub");
  return NULL;
}

static void
test_log_stamps_threads (void)
{
  if (g_test_subprocess ())
    {
      on_other_thread (log_from_thread, NULL);
      aw_log ("I'm main");
      on_other_thread (log_from_thread, NULL);
      return;
    }
  g_test_trap_subprocess (NULL, 0, 0);
  g_test_trap_assert_stdout ("*[tid:02] 100% I'm sub\n[tid:01] I'm main\n[tid:03] 100% I'm sub\n*");
}

async static int
fail_with_errno (void)
{
  g_free (NULL);
  errno = EDOM;
  return -1;
}

async static void
call_and_log (void)
{
  g_assert_cmpint (await (fail_with_errno ()), ==, -1);
  g_assert_cmpint (errno, ==, EDOM);
  aw_log ("back");
  g_assert_cmpint (errno, ==, EDOM);
}

static void
test_reports_calls_and_keeps_errno (void)
{
  g_autoptr (GString) story = g_string_new (NULL);
  g_autoptr (AwTracer) tracer = aw_tracer_new (record, story, NULL);

  aw_tracer_push (tracer);
  aw_task_unref (aw_start (call_and_log ()));
  aw_tracer_pop ();
  g_assert_cmpstr (story->str, ==, "start ( enter enter leave log back on main leave end ) ");
}

static void
test_follows_a_post_to_a_loop (void)
{
  g_autoptr (GString) story = g_string_new (NULL);
  g_autoptr (AwTracer) tracer = aw_tracer_new (record, story, NULL);
  g_autoptr (AwLoop) loop = aw_loop_new ("ours");

  aw_tracer_push (tracer);
  aw_tracer_push (NULL);
  aw_task_unref (aw_loop_run (loop, NULL, NULL));
  aw_tracer_pop ();
  aw_context_post (aw_loop_get_context (loop), log_number, NULL, NULL, NULL);
  aw_tracer_pop ();

  aw_context_close (aw_loop_get_context (loop));
  aw_loop_join (loop);
  g_assert_cmpstr (story->str, ==, "post to ours ( log 42 on ours ) ");
}

static gboolean
never_completed (gpointer data)
{
  return FALSE;
}

static void
log_and_resume (gpointer data, AwContinuation *continuation)
{
  aw_log ("subscribed");
  aw_continuation_run (continuation);
}

async static void
yield_then_use_awaiter (void)
{
  static const AwAwaiterFuncs funcs = { never_completed, log_and_resume, NULL };
  AwAwaiter awaiter = { &funcs, NULL };

  await (aw_yield ());
  await (aw_awaiter (awaiter, void, NULL));
}

/* Notes of each slice whether it names the last post, or none. */
static void
record_causes (const AwEvent *event, gpointer story)
{
  static guint64 last_post;

  if (event->kind == AW_EVENT_POST)
    last_post = event->id;
  if (event->kind == AW_EVENT_BEGIN)
    g_string_append (story, event->id == 0 ? "direct " : event->id == last_post ? "posted " : "? ");
  if (event->kind == AW_EVENT_LOG)
    g_string_append_printf (story, "%s ", event->text);
}

static void
test_slices_name_their_posts (void)
{
  g_autoptr (GString) story = g_string_new (NULL);
  g_autoptr (AwTracer) tracer = aw_tracer_new (record_causes, story, NULL);

  aw_tracer_push (tracer);
  aw_task_unref (aw_start (yield_then_use_awaiter ()));
  aw_tracer_pop ();
  run_queued ();
  aw_task_unref (aw_task_delay (0, NULL));
  g_assert_cmpstr (story->str, ==, "direct posted subscribed direct ");
}

/* No queue is involved, so a post would stand in the Lab's view of one for ever. */
static void
test_library_steps_are_no_posts (void)
{
  g_autoptr (GString) story = g_string_new (NULL);
  g_autoptr (AwTracer) tracer = aw_tracer_new (record, story, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  aw_tracer_push (tracer);
  aw_task_unref (aw_task_delay (AW_FOREVER, cancellable));
  aw_tracer_pop ();
  g_cancellable_cancel (cancellable);
  g_assert_cmpstr (story->str, ==, "start ( suspend ) ( resume end ) ");
}

static void
record_places (const AwEvent *event, gpointer story)
{
  if (event->kind == AW_EVENT_BEGIN)
    g_string_append_printf (story, "%s on %s ", event->place.name, event->detail);
  record_causes (event, story);
}

static void
test_follows_a_post_to_a_users_context (void)
{
  GQueue queue = G_QUEUE_INIT;
  g_autoptr (AwContext) context = aw_context_new ("mine", post_to_queue, &queue, NULL);
  g_autoptr (GString) story = g_string_new (NULL);
  g_autoptr (AwTracer) tracer = aw_tracer_new (record_places, story, NULL);

  aw_tracer_push (tracer);
  aw_context_post (context, log_number, NULL, NULL, NULL);
  aw_log ("sent");
  aw_tracer_pop ();
  aw_context_dispatch (context, g_queue_pop_head (&queue));
  g_assert_cmpstr (story->str, ==, "sent callback on mine posted 42 ");
}

static void
test_reports_a_promise_and_its_unread_error (void)
{
  g_autoptr (GString) story = g_string_new (NULL);
  g_autoptr (AwTracer) tracer = aw_tracer_new (record, story, NULL);
  AwPromise *promise;

  aw_tracer_push (tracer);
  promise = aw_promise_new (void);
  aw_tracer_pop ();
  aw_promise_fail (promise, oops ("lost"));

  g_test_expect_message ("Await", G_LOG_LEVEL_WARNING, "*no one read*");
  aw_promise_unref (promise);
  g_test_assert_expected_messages ();
  g_assert_cmpstr (story->str, ==, "start end unread ");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/trace/reports-a-yield", test_reports_a_yield);
  g_test_add_func ("/trace/follows-work-to-the-pool", test_follows_work_to_the_pool);
  g_test_add_func ("/trace/log-stamps-threads", test_log_stamps_threads);
  g_test_add_func ("/trace/reports-calls-and-keeps-errno", test_reports_calls_and_keeps_errno);
  g_test_add_func ("/trace/follows-a-post-to-a-loop", test_follows_a_post_to_a_loop);
  g_test_add_func ("/trace/slices-name-their-posts", test_slices_name_their_posts);
  g_test_add_func ("/trace/library-steps-are-no-posts", test_library_steps_are_no_posts);
  g_test_add_func ("/trace/follows-a-post-to-a-users-context",
                   test_follows_a_post_to_a_users_context);
  g_test_add_func ("/trace/reports-a-promise", test_reports_a_promise_and_its_unread_error);
  return g_test_run ();
}
