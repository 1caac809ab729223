#include "helpers.h"

#define N_THREADS 500
#define BURST 1000000

/* What the runtime may keep for the next burst. */
#define SPARE_BYTES (8 << 20)

static gpointer
use_several_sizes (gpointer data)
{
  aw_promise_unref (aw_promise_new_full (char *, g_free));
  aw_task_unref (aw_task_delay (0, NULL));
  return NULL;
}

static void
test_threads_leave_nothing (void)
{
  gssize before;

  on_other_thread (use_several_sizes, NULL);
  before = measure_memory ();
  for (int i = 0; i < N_THREADS; i++)
    on_other_thread (use_several_sizes, NULL);
  g_assert_cmpint (measure_memory () - before, <, GROWTH_LIMIT);
}

static gssize
count_mappings (void)
{
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  g_assert_true (g_file_get_contents ("/proc/self/maps", &text, NULL, NULL));
  lines = g_strsplit (text, "\n", -1);
  return g_strv_length (lines);
}

/* A thread that is neither joined nor detached keeps its stack. */
static void
test_loops_leave_nothing (void)
{
  gssize before = count_mappings ();

  for (int i = 0; i < N_THREADS; i++)
    {
      AwLoop *loop = aw_loop_new ("brief");
      g_autoptr (AwTask) finished = aw_loop_run (loop, NULL, NULL);

      aw_loop_free (loop);
      g_assert_true (aw_task_block (finished, AW_FOREVER, NULL));
    }
  g_assert_cmpint (count_mappings () - before, <, N_THREADS);
}

async static void
test_joins_leave_nothing (void)
{
  gssize before = measure_memory ();

  for (int i = 0; i < 100000; i++)
    {
      g_autoptr (AwTask) task = aw_task_yield ();

      await (aw_join (task, void, NULL));
    }
  g_assert_cmpint (measure_memory () - before, <, GROWTH_LIMIT);
}

async static void
own_briefly (GObject *object)
{
  g_assert_true (await (aw_delay (0, aw_owner (object), NULL)));
}

/* A leak checker would miss these: GObject's table of handlers points to each cancellable. */
async static void
test_owners_leave_nothing (void)
{
  gssize before = measure_memory ();

  for (int i = 0; i < 30000; i++)
    {
      g_autoptr (GObject) object = g_object_new (G_TYPE_OBJECT, NULL);

      await (own_briefly (object));
    }
  g_assert_cmpint (measure_memory () - before, <, GROWTH_LIMIT);
}

static void
test_cancelled_delays_leave_nothing (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  gssize before = measure_memory ();

  for (int i = 0; i < 200000; i++)
    {
      aw_task_unref (aw_task_delay (LONG_MS, cancellable));
      g_cancellable_cancel (cancellable);
      g_cancellable_reset (cancellable);
    }
  g_assert_cmpint (measure_memory () - before, <, GROWTH_LIMIT);
}

static void
test_burst_is_given_back (void)
{
  gssize before = measure_memory ();
  AwPromise **promises = g_new (AwPromise *, BURST);

  for (int i = 0; i < BURST; i++)
    {
      promises[i] = aw_promise_new (void);
      aw_promise_return_void (promises[i]);
    }
  for (int i = 0; i < BURST; i++)
    aw_promise_unref (promises[i]);
  g_free (promises);
  g_assert_cmpint (measure_memory () - before, <, SPARE_BYTES + GROWTH_LIMIT);
}

/* The burst comes last: what it leaves spare would hide a leak in the others. */
int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/memory/threads-leave-nothing", test_threads_leave_nothing);
  add_async_test ("/memory/joins-leave-nothing", test_joins_leave_nothing);
  add_async_test ("/memory/owners-leave-nothing", test_owners_leave_nothing);
  g_test_add_func ("/memory/cancelled-delays-leave-nothing", test_cancelled_delays_leave_nothing);
  g_test_add_func ("/memory/loops-leave-nothing", test_loops_leave_nothing);
  g_test_add_func ("/memory/burst-is-given-back", test_burst_is_given_back);
  return g_test_run ();
}
