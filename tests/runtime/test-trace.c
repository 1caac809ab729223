#include "helpers.h"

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

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/trace/reports-a-yield", test_reports_a_yield);
  g_test_add_func ("/trace/follows-work-to-the-pool", test_follows_work_to_the_pool);
  g_test_add_func ("/trace/log-stamps-threads", test_log_stamps_threads);
  return g_test_run ();
}
