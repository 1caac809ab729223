/* Each lesson makes the point that it claims, as its trace shows. */
#include "recording.h"

#include <gtk/gtk.h>

static void
assert_log_between (Recording *self, const char *from, const char *to, const char *expected)
{
  g_autofree char *part = text_between (self->log, from, to);

  g_assert_cmpstr (part, ==, expected);
}

static void
test_sample (void)
{
  g_autoptr (Recording) r =
      record_holding ("sample", "", (Hold){ .at = "pool bye!", .until = "UI fibonacci 3\n" });

  assert_in_order (r->trace, "UI I'm main\n", "UI Ctx=UI\n", "UI await 500ms\n",
                   "UI :suspend await_and_return", "UI end await. await sub thread...\n",
                   "UI bye!\n", "UI Done.\n", NULL);
  assert_in_order (r->log, "pool I'm sub\n", "pool bye!\n", "UI bye!\n", NULL);
  assert_in_order (r->log, "pool PeriodicEvents started.\n", "UI fibonacci 2\n", "UI fibonacci 3\n",
                   "UI bye!\n", NULL);
}

static void
test_block (void)
{
  g_autoptr (Recording) r = record ("block", "work=20");

  assert_in_order (r->log, "UI working", "UI work done", "pool working", "pool work done",
                   "UI back on", NULL);
  g_assert_cmpuint (count_between (r->trace, "calling the", "awaiting the", ":beat"), ==, 0);
  g_assert_cmpuint (count_between (r->trace, "awaiting the", "back on", ":beat"), >, 0);
}

static void
test_callbacks (void)
{
  g_autoptr (Recording) r = record ("callbacks", "latency=20");
  g_autoptr (Recording) failing = record ("callbacks", "latency=0 fail=1");

  assert_log_between (r, "/1\n", "UI Done.",
                      "UI blocking gave <title>Event loops</title>\n"
                      "UI callbacks gave <title>Event loops</title>\n"
                      "UI await gave <title>Event loops</title>\n");
  g_assert_cmpuint (count_between (r->trace, "fetching", "blocking gave", ":beat"), ==, 0);
  g_assert_cmpuint (count_between (r->trace, "blocking gave", "callbacks gave", ":beat"), >, 0);
  g_assert_cmpuint (count_between (r->trace, "callbacks gave", "await gave", ":beat"), >, 0);
  assert_log_between (failing, "/0\n", "UI Done.",
                      "UI blocking gave NULL\nUI callbacks gave NULL\nUI await gave NULL\n");
}

static void
check_by_hand (const char *inputs, const char *expected)
{
  g_autoptr (Recording) r = record_holding (
      "by-hand", inputs,
      (Hold){ .at = "UI == by hand", .until = "UI the caller has its task", .stops_clock = TRUE });

  assert_log_between (r, "with await\n", "UI == by hand", expected);
  assert_log_between (r, "by hand\n", "UI Done.", expected);
}

static void
test_by_hand (void)
{
  check_by_hand ("delay=1", "UI waiting for 1\nUI the caller has its task\nUI total = 1\n"
                            "UI waiting for 2\nUI total = 3\nUI result: 3\n");
  check_by_hand ("delay=0", "UI waiting for 1\nUI total = 1\nUI waiting for 2\nUI total = 3\n"
                            "UI the caller has its task\nUI result: 3\n");
}

static void
test_iterator (void)
{
  static const char titles[] = "UI loading page 1\nUI page 1: Event loops\n"
                               "UI loading page 2\nUI page 2: State machines\n";
  g_autoptr (Recording) r = record ("iterator", "pages=2 latency=0");

  assert_log_between (r, "with await\n", "UI == with an", titles);
  assert_log_between (r, "an iterator\n", "UI Done.", titles);
  g_assert_cmpuint (count_between (r->trace, "with await", "an iterator", ":start load"), ==, 0);
  g_assert_cmpuint (count_between (r->trace, "an iterator", "Done.", ":start load"), ==, 2);
}

static void
test_awaiter (void)
{
  g_autoptr (Recording) r = record_holding (
      "awaiter", "delay=1",
      (Hold){ .at = "UI :start awaiters", .until = "UI on_completed", .stops_clock = TRUE });

  assert_log_between (r, "awaiter\n", "UI Done.",
                      "UI is_completed: no\nUI on_completed\nUI get_result\n"
                      "UI == one that blocks\n"
                      "UI is_completed: yes\nUI get_result\n"
                      "UI == one that switches thread\n"
                      "UI is_completed: no\nUI on_completed\npool get_result\n"
                      "pool on the pool\nUI on the UI thread again\n");
  g_assert_cmpuint (count_between (r->trace, "that blocks", "that switches", ":beat"), ==, 0);
}

static void
test_yield (void)
{
  g_autoptr (Recording) r = record ("yield", "steps=5");

  assert_in_order (r->log, "is complete", "has ended", "its turn", "a yield", "its turn",
                   "has ended", NULL);
  g_assert_cmpuint (count_between (r->trace, "is complete", "has ended", ":suspend"), ==, 0);
  g_assert_cmpuint (count_between (r->trace, "a yield", "has ended", ":resume long_loop"), ==, 5);
  g_assert_cmpuint (count_between (r->trace, "a yield", "has ended", ":beat"), >, 0);
}

static void
test_order (void)
{
  g_autoptr (Recording) r = record ("order", "delay=1");

  assert_in_order (r->trace, "evaluating 1", "awaiting 2", ":suspend order", "evaluating 3",
                   "sum = 6\n", "n becomes 101\n", "sum = 11\n", "n becomes 101\n", "n = 111\n",
                   NULL);
  assert_log_between (r, "does not need\n", "UI Done.", "UI evaluating 0\nUI result = 0\n");
}

static void
test_event_loop (void)
{
  g_autoptr (Recording) r = record_holding (
      "event-loop", "", (Hold){ .at = "pool I'm sub", .until = "event-loop fibonacci 2\n" });

  assert_in_order (r->log, "event-loop I'm main\n", "event-loop Ctx=event-loop\n",
                   "event-loop end await.", "event-loop bye!\n", "UI Done.\n", NULL);
  assert_in_order (r->log, "pool I'm sub\n", "pool bye!\n", "event-loop bye!\n", NULL);
  assert_in_order (r->log, "event-loop await 500ms\n", "event-loop fibonacci 2\n", "pool bye!\n",
                   NULL);
}

static void
test_no_thread (void)
{
  g_autoptr (Recording) r = record ("no-thread", "sockets=3 delay=10");

  g_assert_cmpuint (count_between (r->trace, "== awaiting", "== blocking", "pool"), ==, 0);
  g_assert_cmpuint (count_between (r->log, "== awaiting", "== blocking", "UI socket"), ==, 6);
  assert_in_order (r->log, "UI socket 3: waiting", "UI socket 1: received", NULL);
  g_assert_cmpuint (count_between (r->trace, "== blocking", "Done.", "pool :begin pool"), ==, 3);
  g_assert_cmpuint (count_between (r->log, "== blocking", "Done.", "pool socket"), ==, 6);
}

static void
test_configure_await (void)
{
  g_autoptr (Recording) r = record ("configure-await", "work=0");

  g_assert_cmpuint (count_between (r->trace, "== await\n", "UI area = 42", ":post UI"), ==, 2);
  g_assert_cmpuint (count_between (r->trace, "anywhere\n", "pool area = 42", ":post UI"), ==, 0);
  assert_in_order (r->log, "pool area", "UI the caller is back", NULL);
}

static void
test_concurrent (void)
{
  g_autoptr (Recording) r = record ("concurrent", "delay=10");

  assert_in_order (r->log, "small is done", "medium starts", "medium is done", "large starts",
                   "== When all", NULL);
  assert_in_order (r->log, "== When all\nUI small starts\nUI medium starts\nUI large starts\n",
                   NULL);
  g_assert_cmpuint (count_between (r->log, "== When all", "When all:", "is done"), ==, 3);
  assert_in_order (r->log, "== When any", "the first is small", "stuck is cancelled", "== Timeout",
                   "stuck is cancelled", "gave up", NULL);
  g_assert_null (strstr (r->log->str, "pool"));
}

static void
test_errors (void)
{
  Recording *runs[] = { recording_start ("errors", "", RECORDING_NO_STOP),
                        recording_start ("errors", "catch=0", RECORDING_NO_STOP),
                        recording_start ("errors", "fail=0", RECORDING_NO_STOP) };
  g_autoptr (Recording) caught = runs[0];
  g_autoptr (Recording) uncaught = runs[1];
  g_autoptr (Recording) fine = runs[2];

  g_assert_cmpint (recording_finish (caught), ==, AW_TASK_SUCCEEDED);
  assert_log_between (caught, "acquired the buffer\n", "UI Done.",
                      "UI writing the buffer fails\nUI released the buffer\nUI released the file\n"
                      "UI finally: unlocking\nUI finally: unlocked\nUI released the document\n"
                      "UI catch: Cannot save: The disk is full\nUI catch: reported\n");
  assert_in_order (caught->trace, "unlocking", ":suspend save_document", "catch: Cannot",
                   ":suspend errors", "catch: reported", NULL);

  g_assert_cmpint (recording_finish (uncaught), ==, AW_TASK_FAILED);
  assert_in_order (uncaught->log, "document\nUI Failed: Cannot save: The disk is full\n", NULL);

  g_assert_cmpint (recording_finish (fine), ==, AW_TASK_SUCCEEDED);
  assert_in_order (fine->log, "is saved", "unlocked\nUI released the document\nUI Done.", NULL);
}

static void
test_cancel (void)
{
  g_autoptr (Recording) r = record ("cancel", "limit=100 percent=1");
  g_autoptr (Recording) whole = record ("cancel", "limit=1 percent=100");

  assert_in_order (r->log, "pool counting", "UI cancelling at 1%", "pool the worker notices",
                   "UI the await ends with", NULL);
  assert_in_order (whole->log, "UI there are 78498 primes", NULL);
  g_assert_cmpuint (count_between (whole->trace, "counting", "there are", "pool :post UI"), ==,
                    100 + 1);
}

static void
test_reentrancy (void)
{
  g_autoptr (Recording) r = record ("reentrancy", "gap=0");

  assert_in_order (r->log, "UI click 1 sees 1 left\nUI click 2 sees 1 left\n",
                   "UI tickets left: -1\n", NULL);
  assert_log_between (r, "debounced\n", "UI Done.",
                      "UI click 1 is dropped\nUI click 2 sees 1 left\n"
                      "UI click 2 buys a ticket\nUI tickets left: 0\n");
}

static void
test_deadlock (void)
{
  g_autoptr (Recording) r = record_holding (
      "deadlock", "timeout=200", (Hold){ .at = "UI blocking on", .until = "pool :post UI" });
  g_autoptr (Recording) mended = record ("deadlock", "timeout=4000 anywhere=1");

  assert_in_order (r->trace, "UI blocking on", "UI Deadlock: ", "UI awaiting", "UI load goes on",
                   NULL);
  assert_in_order (r->trace, "pool :post UI", "UI Deadlock: ", NULL);
  assert_in_order (mended->log, "pool load goes on", "UI the task did not need", NULL);
}

static void
test_flood (void)
{
  g_autoptr (Recording) r = record ("flood", "");
  const char *full = "UI 100000 tasks are waiting";
  const char *empty = "UI 0 tasks are waiting";

  g_assert_cmpuint (count_between (r->trace, "starting", full, "UI :suspend runner"), ==, 100000);
  g_assert_cmpuint (count_between (r->trace, full, empty, "UI :resume runner"), ==, 100000);
  assert_in_order (r->trace, ":start runner", ":beat", ":start runner", ":resume runner", ":beat",
                   ":resume runner", NULL);
}

static void
test_fib (void)
{
  g_autoptr (Recording) r = record ("fib", "n=20");

  assert_in_order (r->log,
                   "pool fib(20) = 6765\nUI Plain C: ", "pool fib(20) = 6765\nUI A task per call: ",
                   "pool fib(20) = 6765\nUI Awaited directly: ", NULL);

  /* Tracing would weigh on two of the three. */
  g_assert_null (strstr (r->trace->str, "fib_"));
}

static void
test_close_window (void)
{
  g_autoptr (Recording) r = NULL;
  g_autoptr (Recording) open = NULL;

  gtk_init ();
  r = record ("close-window", "delay=1");
  open = record ("close-window", "delay=1 close=0");

  g_assert_cmpuint (count_between (r->trace, "reply arrives", "window closes", ":post UI"), ==, 1);
  assert_log_between (r, "window closes\n", "UI Done.", "UI the handler is cleaned up\n");
  g_assert_null (strstr (r->log->str, "touches"));
  assert_in_order (open->log, "touches the window", "cleaned up", "window closes", NULL);
  g_assert_cmpuint (g_list_model_get_n_items (gtk_window_get_toplevels ()), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/lessons/sample", test_sample);
  g_test_add_func ("/lessons/block", test_block);
  g_test_add_func ("/lessons/callbacks", test_callbacks);
  g_test_add_func ("/lessons/by-hand", test_by_hand);
  g_test_add_func ("/lessons/iterator", test_iterator);
  g_test_add_func ("/lessons/awaiter", test_awaiter);
  g_test_add_func ("/lessons/yield", test_yield);
  g_test_add_func ("/lessons/order", test_order);
  g_test_add_func ("/lessons/event-loop", test_event_loop);
  g_test_add_func ("/lessons/no-thread", test_no_thread);
  g_test_add_func ("/lessons/configure-await", test_configure_await);
  g_test_add_func ("/lessons/concurrent", test_concurrent);
  g_test_add_func ("/lessons/errors", test_errors);
  g_test_add_func ("/lessons/cancel", test_cancel);
  g_test_add_func ("/lessons/reentrancy", test_reentrancy);
  g_test_add_func ("/lessons/deadlock", test_deadlock);
  g_test_add_func ("/lessons/flood", test_flood);
  g_test_add_func ("/lessons/fib", test_fib);
  /* Last, so that all the others show that they need no GTK. */
  g_test_add_func ("/lessons/close-window", test_close_window);
  return g_test_run ();
}
