/* What must hold for every kind of wait. */

#include "waits.h"

typedef struct
{
  const Wait *wait;
  Sources *sources;
  GCancellable *cancellable;
  AwTask *task;
  int n_resumes;
} Trial;

async static gboolean
wait_and_count (Trial *trial, GError **error)
{
  GThread *thread = g_thread_self ();
  GError *failure = NULL;
  gboolean succeeded = await (trial->wait->wait (trial->sources, trial->cancellable, &failure));

  g_assert_true (g_thread_self () == thread);
  g_assert_cmpint (succeeded, ==, failure == NULL);
  if (failure != NULL)
    g_propagate_error (error, failure);
  trial->n_resumes++;
  return succeeded;
}

static Trial
trial_new (const Wait *wait)
{
  return (Trial){ .wait = wait, .sources = sources_new (), .cancellable = g_cancellable_new () };
}

static void
start (Trial *trial)
{
  trial->task = aw_start (wait_and_count (trial, AW_ERROR));
}

/* Needs the sources made ready. A cancelled wait must have left them all alone. */
static AwTaskState
finish (Trial *trial)
{
  AwTaskState state;

  run_until_complete (trial->task);
  run_queued ();
  state = aw_task_get_state (trial->task);
  g_assert_cmpint (state, !=, AW_TASK_FAILED);
  g_assert_cmpint (trial->n_resumes, ==, 1);
  g_assert_cmpint (sources_count_consumed (trial->sources), ==,
                   trial->wait->consumes && state == AW_TASK_SUCCEEDED);

  aw_task_unref (trial->task);
  sources_free (trial->sources);
  g_object_unref (trial->cancellable);
  return state;
}

static gpointer
cancel (gpointer data)
{
  g_cancellable_cancel (((Trial *) data)->cancellable);
  return NULL;
}

static gpointer
make_ready (gpointer data)
{
  sources_make_ready (((Trial *) data)->sources);
  return NULL;
}

static void
call_here (GThreadFunc func, gpointer data)
{
  func (data);
}

/* GLib may hold a lock of its own during such a handler. */
static void
call_from_a_handler (GThreadFunc func, gpointer data)
{
  g_autoptr (GCancellable) other = g_cancellable_new ();

  g_signal_connect_swapped (other, "cancelled", G_CALLBACK (func), data);
  g_cancellable_cancel (other);
}

static void (*const callers[]) (GThreadFunc, gpointer) = {
  call_here,
  on_other_thread,
  call_from_a_handler,
};

static void
test_cancelled_before (gconstpointer wait)
{
  Trial trial = trial_new (wait);

  cancel (&trial);
  start (&trial);
  run_until_complete (trial.task);
  make_ready (&trial);
  g_assert_cmpint (finish (&trial), ==, AW_TASK_CANCELLED);
}

static void
test_cancelled_during (gconstpointer wait)
{
  for (gsize i = 0; i < G_N_ELEMENTS (callers); i++)
    {
      Trial trial = trial_new (wait);

      start (&trial);
      run_queued ();
      callers[i](cancel, &trial);
      g_assert_cmpint (trial.n_resumes, ==, 0);
      run_until_complete (trial.task);
      make_ready (&trial);
      g_assert_cmpint (finish (&trial), ==, AW_TASK_CANCELLED);
    }
}

/* No loop runs when the news comes, and yet the function resumes later, and here. */
static void
test_cancelled_after (gconstpointer wait)
{
  for (gsize i = 0; i < G_N_ELEMENTS (callers); i++)
    {
      Trial trial = trial_new (wait);

      start (&trial);
      callers[i](make_ready, &trial);
      g_assert_cmpint (trial.n_resumes, ==, 0);
      run_until_complete (trial.task);
      callers[i](cancel, &trial);
      g_assert_cmpint (finish (&trial), ==, AW_TASK_SUCCEEDED);
    }
}

static void
test_cancelled_while_queued (gconstpointer wait)
{
  for (int is_ready_first = 0; is_ready_first <= 1; is_ready_first++)
    {
      Trial trial = trial_new (wait);

      start (&trial);
      (is_ready_first ? make_ready : cancel) (&trial);
      (is_ready_first ? cancel : make_ready) (&trial);
      finish (&trial);
    }
}

static void
test_cancellation_races (gconstpointer wait)
{
  for (int round = 0; round < 100; round++)
    {
      Trial trial = trial_new (wait);
      g_autoptr (AwTask) one = NULL;
      g_autoptr (AwTask) other = NULL;

      start (&trial);
      one = aw_start (aw_run ((round % 2 ? cancel : make_ready) (aw_borrow (&trial))), AW_BORROWED);
      other =
          aw_start (aw_run ((round % 2 ? make_ready : cancel) (aw_borrow (&trial))), AW_BORROWED);
      run_until_complete (one);
      run_until_complete (other);
      finish (&trial);
    }
}

/* What a modal dialog does: it runs the main loop from within a continuation. */
async static void
finish_in_a_nested_loop (Trial *trial)
{
  await (aw_yield ());
  make_ready (trial);
  g_assert_cmpint (finish (trial), ==, AW_TASK_SUCCEEDED);
}

static void
test_nested_loop (gconstpointer wait)
{
  Trial trial = trial_new (wait);

  start (&trial);
  aw_block_on (finish_in_a_nested_loop (&trial));
}

static void
test_busy_main_loop (gconstpointer wait)
{
  Trial trial = trial_new (wait);
  guint hog = g_idle_add_full (G_PRIORITY_HIGH_IDLE + 20, stay_ready_cb, NULL, NULL);

  start (&trial);
  make_ready (&trial);
  run_until_complete (trial.task);
  g_source_remove (hog);
  g_assert_cmpint (finish (&trial), ==, AW_TASK_SUCCEEDED);
}

/* The pool's threads are never joined, and a suspended task is no reason to stay. */
static void
test_exit_with_all_suspended (void)
{
  if (g_test_subprocess ())
    {
      Sources *sources = sources_new ();

      for (const Wait *wait = waits; wait->name != NULL; wait++)
        aw_task_unref (aw_start (wait->wait (sources, NULL, AW_ERROR)));
      exit (0);
    }

  g_setenv ("AW_DEBUG", "tasks", TRUE);
  g_setenv ("LSAN_OPTIONS", "detect_leaks=0", TRUE);
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
  g_test_trap_assert_passed ();
  g_test_trap_assert_stderr ("*aw_channel_write*wait_to_write*");
  g_test_trap_assert_stderr ("*aw_signal_wait*wait_for_signal*");
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    GTestDataFunc func;
  } tests[] = {
    { "cancelled-before", test_cancelled_before },
    { "cancelled-during", test_cancelled_during },
    { "cancelled-after", test_cancelled_after },
    { "cancelled-while-queued", test_cancelled_while_queued },
    { "cancellation-races", test_cancellation_races },
    { "nested-loop", test_nested_loop },
    { "busy-main-loop", test_busy_main_loop },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    for (const Wait *wait = waits; wait->name != NULL; wait++)
      {
        g_autofree char *path = g_strdup_printf ("/waits/%s/%s", tests[i].name, wait->name);

        g_test_add_data_func (path, wait, tests[i].func);
      }
  g_test_add_func ("/waits/exit-with-all-suspended", test_exit_with_all_suspended);
  return g_test_run ();
}
