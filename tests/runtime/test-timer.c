#include "helpers.h"

#include "clock.h"

#include <dlfcn.h>

/* More than are fired at a time. */
#define N_TIMERS 1000

static GCancellable *cancel_after_check;

/* Takes the place of GLib's in this program. */
gboolean
g_cancellable_set_error_if_cancelled (GCancellable *cancellable, GError **error)
{
  __typeof__ (g_cancellable_set_error_if_cancelled) *real = dlsym (RTLD_NEXT, __func__);
  gboolean cancelled = real (cancellable, error);

  g_cancellable_cancel (g_steal_pointer (&cancel_after_check));
  return cancelled;
}

async static gboolean
delay (guint ms, GCancellable *cancellable, GError **error)
{
  return await (aw_delay (ms, cancellable, error));
}

async static void
take_turn (guint ms, int turn, int *next_turn)
{
  await (aw_delay (ms, NULL, NULL));
  g_assert_cmpint ((*next_turn)++, ==, turn);
}

async static void
test_order (void)
{
  g_autoptr (AwGroup) group = aw_group_new (AW_UNLIMITED, NULL);
  int next_turn = 0;

  stop_clock ();
  for (int i = 0; i < N_TIMERS / 2; i++)
    {
      aw_group_add (group, aw_start (take_turn (2, N_TIMERS / 2 + i, aw_borrow (&next_turn))));
      aw_group_add (group, aw_start (take_turn (1, i, aw_borrow (&next_turn))));
    }
  resume_clock ();
  await (aw_group_join (group, NULL));
  g_assert_cmpint (next_turn, ==, N_TIMERS);
}

static AwPromise *expired;

async static void
delay_and_report (void)
{
  await (aw_delay (1, NULL, NULL));
  aw_promise_return_void (expired);
}

static gpointer
start_delay (gpointer data)
{
  aw_task_unref (aw_start (delay_and_report ()));
  return NULL;
}

/* By now the loop has decided for how long it sleeps. */
static int
poll_after_start (GPollFD *fds, guint n_fds, int timeout)
{
  g_main_context_set_poll_func (NULL, NULL);
  on_other_thread (start_delay, NULL);
  return g_poll (fds, n_fds, timeout);
}

static void
test_other_thread_wakes_the_loop (void)
{
  g_autoptr (AwPromise) promise = aw_promise_new (void);

  /* The first timer attaches a source, which would wake the loop anyway. */
  aw_block_on (aw_delay (1, NULL, NULL));
  run_queued ();

  expired = promise;
  g_main_context_set_poll_func (NULL, poll_after_start);
  run_until_complete (aw_promise_get_task (promise));
  g_assert_cmpint (aw_task_get_state (aw_promise_get_task (promise)), ==, AW_TASK_SUCCEEDED);
}

async static void
test_cancelled_as_it_begins (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  cancel_after_check = cancellable;
  g_assert_false (await (aw_delay (AW_FOREVER, cancellable, &error)));
  assert_cancelled (&error);
}

/* The later timer is fired after the earlier, whose function is thus queued by then. */
static void
test_cancelled_after_expiry (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (AwTask) earlier = aw_start (delay (1, aw_borrow (cancellable), AW_ERROR));
  g_autoptr (AwTask) later = aw_task_delay (2, NULL);

  g_assert_true (aw_task_block (later, AW_FOREVER, NULL));
  g_cancellable_cancel (cancellable);
  run_until_complete (earlier);
  g_assert_cmpint (aw_task_get_state (earlier), ==, AW_TASK_CANCELLED);
}

static gpointer
block_on_delay (gpointer data)
{
  g_assert_true (aw_block_on (delay (1, NULL, NULL)));
  return NULL;
}

/* The main thread is blocked meanwhile, so it cannot keep the time. */
static void
test_on_a_private_context (void)
{
  on_other_thread (block_on_delay, NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_async_test ("/timer/by-deadline-then-by-start", test_order);
  g_test_add_func ("/timer/other-thread-wakes-the-loop", test_other_thread_wakes_the_loop);
  add_async_test ("/timer/cancelled-as-it-begins", test_cancelled_as_it_begins);
  g_test_add_func ("/timer/cancelled-after-expiry", test_cancelled_after_expiry);
  g_test_add_func ("/timer/on-a-private-context", test_on_a_private_context);
  return g_test_run ();
}
