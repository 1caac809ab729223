/* The forms that have no synchronous meaning. */
#include "case.h"

#ifndef SYNCHRONOUS

static _Thread_local int per_thread;

static void *
find_per_thread (void)
{
  return &per_thread;
}

/* No optimizer sees through these, so they tell the truth about the thread. */
static void *(*volatile real_per_thread) (void) = find_per_thread;
static GThread *(*volatile real_thread) (void) = g_thread_self;
static int *(*volatile real_errno) (void) = __errno_location;

async static void
hop_and_look (void)
{
  GThread *first = g_thread_self ();

  per_thread = 1;
  errno = 0;
  await_anywhere (aw_yield ());
  same (g_thread_self () != first && g_thread_self () == real_thread (), 1);
  same (&per_thread == real_per_thread () && per_thread == 0, 1);
  same (&errno == real_errno (), 1);
}

CASE (thread_locals_belong_to_the_new_thread)
{
  GThread *home = g_thread_self ();

  await (hop_and_look ());
  same (g_thread_self () == home && per_thread == 1, 1);
}

async static int
count_in_place (int start)
{
  int counter = start, *pointer = &counter;

  for (int i = 0; i < 3; i++)
    *pointer += await (later (1));
  return counter;
}

CASE (two_calls_at_once)
{
  g_autoptr (AwTask) first = aw_start (count_in_place (10));
  g_autoptr (AwTask) second = aw_start (count_in_place (await (later (20))));

  same (await (aw_join (second, int, NULL)) * 100 + await (aw_join (first, int, NULL)), 2313);
}

CASE (start_is_an_expression)
{
  AwTask *tasks[2] = { aw_start (note_later ('a', 1)),
                       note ('b', 0) ? aw_start (note_later ('x', 2)) : NULL };
  int i = 0;

  same (await (aw_join (tasks[i++], int, NULL)), 1);
  same (i + (tasks[1] == NULL), 2);
  aw_task_unref (tasks[0]);
  noted ("ab");
}

async static char *
shout (const char *text, GError **error)
{
  await (rest ());
  if (*text == '\0')
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "silence");
  return *text != '\0' ? g_ascii_strup (text, -1) : NULL;
}

CASE (task_owns_arguments_results_and_errors)
{
  g_autoptr (AwTask) good = aw_start (shout (aw_own (g_strdup ("hi"), g_free), AW_ERROR), g_free);
  g_autoptr (AwTask) bad = aw_start (shout ("", AW_ERROR), g_free);
  g_autoptr (AwTask) job = aw_start (aw_run (make_row (1)));
  g_autoptr (GError) error = NULL;
  g_autofree char *taken = await (aw_take (good, char *, NULL));

  same_text (taken, "HI");
  same_text (await (aw_join (bad, char *, &error)), NULL);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);
  same (await (aw_join (job, Row, NULL)).items[39], 40);
}

static void
square_async (GObject *source, int x, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (source, NULL, callback, data);

  g_task_return_int (task, note ('s', x * x));
}

static int
square_finish (GObject *source, GAsyncResult *result, GError **error)
{
  same (g_task_is_valid (result, source), 1);
  return note ('f', (int) g_task_propagate_int (G_TASK (result), error));
}

CASE (gio_finishes_once)
{
  g_autoptr (GObject) source = g_object_new (G_TYPE_OBJECT, NULL);
  GObject *sources[] = { source, NULL };
  g_autoptr (AwTask) task = NULL;

  await (aw_gio (square_async (source, 2, AW_READY), square_finish (source, AW_RESULT, NULL)));
  (void) await (aw_call (square, source, NULL, 2));
  noted ("sfsf");
  same (await (aw_call (square, sources[note ('r', 0)], NULL, await (later (3)))), 9);
  task = aw_start (aw_call (square, aw_borrow (source), AW_ERROR, 4));
  same (await (aw_join (task, int, NULL)), 16);
  noted ("rsfsf");
}

CASE (qualifiers_are_no_part_of_a_tasks_type)
{
  g_autoptr (AwTask) task = aw_start (later_point (1, 2));

  same (await (aw_join (task, volatile Point, NULL)).y, 2);
}

CASE (custom_awaiter)
{
  g_autoptr (AwTask) task = aw_start (later_point (1, 2));

  same (await (aw_awaiter (aw_task_get_awaiter (task), Point, NULL)).y, 2);
}

async static void
handle_cancelled (GCancellable *cancellable, AwPromise *done)
{
  await (note_later ('h', 0));
  aw_promise_return (done, int, g_cancellable_is_cancelled (cancellable));
}

CASE (async_handler)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (AwPromise) done = aw_promise_new (int);

  g_signal_connect (cancellable, "cancelled", G_CALLBACK (handle_cancelled), done);
  g_cancellable_cancel (cancellable);
  noted ("h");
  same (await (aw_join (aw_promise_get_task (done), int, NULL)), 1);
  same (g_signal_handlers_disconnect_by_func (cancellable, handle_cancelled, done), 1);
}

async static void
work_for (GObject *owner, AwTask *gate)
{
  GUARD a = 'a';

  aw_owner (owner);
  await (note_later ('1', 0));

  GUARD b = await (aw_join (gate, char, NULL));

  note ('x', 0);
}

CASE (closed_owner_ends_the_function)
{
  g_autoptr (GObject) owner = g_object_new (G_TYPE_OBJECT, NULL);
  g_autoptr (AwPromise) gate = aw_promise_new (char);
  g_autoptr (AwTask) task = aw_start (work_for (aw_borrow (owner), aw_promise_get_task (gate)));

  await (aw_yield ());
  aw_promise_return (gate, char, 'b');
  g_object_run_dispose (owner);
  await (aw_join (task, void, NULL));
  noted ("1ba");
  same (owner->ref_count, 1);
}

async static void
assign_for (GObject *owner, AwTask *gate)
{
  GUARD letter = 'x';

  aw_owner (owner);
  letter = (char) await (aw_join (gate, int, NULL));
  note ('y', 0);
}

CASE (closed_owner_lets_a_result_be_assigned)
{
  g_autoptr (GObject) owner = g_object_new (G_TYPE_OBJECT, NULL);
  g_autoptr (AwPromise) gate = aw_promise_new (int);
  g_autoptr (AwTask) task = aw_start (assign_for (aw_borrow (owner), aw_promise_get_task (gate)));

  aw_promise_return (gate, int, 'a');
  g_object_run_dispose (owner);
  await (aw_join (task, void, NULL));
  noted ("a");
}

CASE (result_of_a_local_type)
{
  typedef struct Local
  {
    int value;
  } Local;
  g_autoptr (AwPromise) promise = aw_promise_new (Local);

  aw_promise_return (promise, Local, { 3 });
  same (await (aw_join (aw_promise_get_task (promise), Local, NULL)).value, 3);
}

static void
note_result (GAsyncResult *result)
{
  note (G_IS_TASK (result) ? 'f' : 'x', 0);
}

CASE (gio_halves_may_differ)
{
  GObject *first = NULL, *second = NULL;

  await (aw_gio (square_async (NULL, 2, AW_READY), note_result (AW_RESULT)));
  await (aw_gio (square_async ((note ('a', 0), first), 2, AW_READY),
                 square_finish ((note ('b', 0), second), AW_RESULT, NULL)));
  noted ("sfasbf");
}

static void
begin_with_int (int number, GAsyncReadyCallback callback, gpointer data)
{
  square_async (NULL, number, callback, data);
}

static double
finish_with_double (double number, GAsyncResult *result)
{
  return number + square_finish (NULL, result, NULL);
}

CASE (each_half_converts_the_shared_argument)
{
  double x = 2.5;
  g_autoptr (AwTask) task =
      aw_start (aw_gio (begin_with_int (x, AW_READY), finish_with_double (x, AW_RESULT)));

  same (await (aw_join (task, double, NULL)) * 2, 13);
  same (await (aw_gio (begin_with_int (x++, AW_READY), finish_with_double (x++, AW_RESULT))) * 2,
        13);
  same (x * 2, 7);
  noted ("sfsf");
}

static int factor = 100;

static GAsyncResult *
note_factor (GAsyncResult *result, int value)
{
  note ((char) ('0' + value), 0);
  return result;
}

static int (*choose_finish (GAsyncResult *result)) (void)
{
  note_result (result);
  return g_test_failed;
}

CASE (result_may_stand_among_locals)
{
  int factor = 1, *pointer = &factor;

  await (aw_gio (square_async (NULL, 2, AW_READY), note_result (note_factor (AW_RESULT, factor))));
  await (aw_gio (square_async (NULL, *pointer, AW_READY), choose_finish (AW_RESULT) ()));
  noted ("s1fsf");
}

static void
note_initial (gpointer text)
{
  note (*(const char *) text, 0);
}

async static char *
give_at_once (char *text)
{
  return text;
}

/* Its result is freed with the task, which is at once if no one holds that. */
#define START(text) aw_start (give_at_once (text), note_initial)

CASE (ignored_task_is_released)
{
  AwTask *kept = ({ START ("k"); });

  START ("a");
  (void) START ("b");
  START ("c"), START ("d");
  kept != NULL ? START ("e") : NULL;
  (void) (await (later (1)) && START ("f"));
  (void) __extension__({
    goto last;
  last:
    START ("g");
    ;
  });
  ({
    if (kept != NULL)
      START ("h");
  });
  for (START ("i"); factor > 99; START ("j"))
    factor--;
  factor++;
  noted ("abcdefghij");
  aw_task_unref (kept);
  noted ("k");
}

#endif
