#include "helpers.h"

static void
note_freed (gpointer log)
{
  g_string_append (log, "freed ");
}

async static gboolean
two_numbers (AwEmitter *emitter, gpointer log, GError **error)
{
  for (int n = 1; n <= 2; n++)
    {
      g_string_append_printf (log, "make%d ", n);
      if (!await (aw_emit (emitter, GINT_TO_POINTER (n))))
        break;
    }
  g_string_append (log, "cleanup ");
  await (aw_yield ());
  g_string_append (log, "done ");
  return TRUE;
}

static void
note_queued (gpointer log)
{
  g_string_append (log, "queued ");
}

async static void
test_is_lazy (void)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (AwIterator) numbers = aw_iterator_new (two_numbers, log, note_freed, NULL);
  g_autoptr (GError) error = NULL;
  gpointer item;

  await (settle ());
  aw_context_post (context, note_queued, log, NULL, NULL);
  while (await (aw_iterator_next (numbers, &item, NULL, &error)))
    g_string_append_printf (log, "got%d ", GPOINTER_TO_INT (item));

  g_assert_cmpstr (log->str, ==, "make1 got1 make2 got2 cleanup queued done freed ");
  g_assert_false (await (aw_iterator_next (numbers, &item, NULL, &error)));
  g_assert_true (await (aw_iterator_close (numbers, &error)));
  g_assert_no_error (error);
}

async static void
test_early_break (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (AwIterator) closed = aw_iterator_new (two_numbers, log, note_freed, NULL);
  AwIterator *dropped = aw_iterator_new (two_numbers, log, note_freed, NULL);
  AwIterator *unused = aw_iterator_new (two_numbers, log, note_freed, NULL);
  gpointer item;

  g_assert_true (await (aw_iterator_next (closed, &item, NULL, NULL)));
  g_assert_true (await (aw_iterator_close (closed, NULL)));
  g_assert_cmpstr (log->str, ==, "make1 cleanup done freed ");
  g_assert_false (await (aw_iterator_next (closed, &item, NULL, NULL)));

  g_string_truncate (log, 0);
  g_assert_true (await (aw_iterator_next (dropped, &item, NULL, NULL)));
  aw_iterator_free (dropped);
  g_assert_cmpstr (log->str, ==, "make1 cleanup ");
  await (settle ());
  g_assert_cmpstr (log->str, ==, "make1 cleanup done freed ");

  g_string_truncate (log, 0);
  g_assert_true (await (aw_iterator_close (unused, NULL)));
  g_assert_false (await (aw_iterator_next (unused, &item, NULL, NULL)));
  aw_iterator_free (unused);
  g_assert_cmpstr (log->str, ==, "freed ");
}

async static gboolean
heedless (AwEmitter *emitter, gpointer counter, GError **error)
{
  for (int i = 0; i < 3; i++)
    await (aw_emit (emitter, counter));
  g_propagate_error (error, oops ("end"));
  return FALSE;
}

async static void
test_errors (void)
{
  for (int n_wanted = 1; n_wanted <= 4; n_wanted += 3)
    {
      atomic_int freed = 0;
      g_autoptr (AwIterator) iterator = aw_iterator_new (heedless, &freed, NULL, count_up);
      g_autoptr (GError) error = NULL;
      gpointer item;
      int n_read = 0;

      while (n_read < n_wanted && await (aw_iterator_next (iterator, &item, NULL, &error)))
        n_read++;
      if (n_read == n_wanted)
        g_assert_false (await (aw_iterator_close (iterator, &error)));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);
      g_assert_cmpint (n_read + freed, ==, 3);
    }
}

async static gboolean
stuck (AwEmitter *emitter, gpointer data, GError **error)
{
  return await (aw_delay (AW_FOREVER, aw_emitter_get_cancellable (emitter), error));
}

async static void
test_busy_then_cancelled (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  AwIterator *iterator = aw_iterator_new (stuck, NULL, NULL, NULL);
  gpointer item;
  g_autoptr (AwTask) next =
      aw_start (aw_iterator_next (iterator, aw_borrow (&item), aw_borrow (cancellable), AW_ERROR));
  g_autoptr (GError) error = NULL;

  g_assert_false (await (aw_iterator_next (iterator, &item, NULL, &error)));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_PENDING);
  g_assert_false (await (aw_iterator_close (iterator, NULL)));

  aw_iterator_free (iterator);
  g_cancellable_cancel (cancellable);
  await (aw_join (next, void, NULL));
  assert_failed (next, G_IO_ERROR_CANCELLED);
}

/* Emits from nested calls, and for some items from the pool. */
async static gboolean
emit_range (AwEmitter *emitter, int from, int to)
{
  int middle = from + (to - from) / 2;

  if (to - from > 1)
    return await (emit_range (emitter, from, middle)) && await (emit_range (emitter, middle, to));
  if (from % 100 == 0)
    await (aw_switch_to (aw_context_get_pool ()));
  return await (aw_emit (emitter, GINT_TO_POINTER (from)));
}

async static gboolean
range (AwEmitter *emitter, gpointer count, GError **error)
{
  await (emit_range (emitter, 0, GPOINTER_TO_INT (count)));
  return TRUE;
}

async static void
check_range (int count, GThread *thread)
{
  g_autoptr (AwIterator) iterator = aw_iterator_new (range, GINT_TO_POINTER (count), NULL, NULL);
  gpointer item;
  int expected = 0;

  while (await (aw_iterator_next (iterator, &item, NULL, NULL)))
    {
      g_assert_cmpint (GPOINTER_TO_INT (item), ==, expected++);
      g_assert_true (thread == NULL || thread == g_thread_self ());
    }
  g_assert_cmpint (expected, ==, count);
}

async static void
test_nested_and_across_threads (void)
{
  await (check_range (100000, g_thread_self ()));
  await (aw_run (check_range (100000, NULL)));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_async_test ("/iterator/is-lazy", test_is_lazy);
  add_async_test ("/iterator/early-break", test_early_break);
  add_async_test ("/iterator/errors", test_errors);
  add_async_test ("/iterator/busy-then-cancelled", test_busy_then_cancelled);
  add_async_test ("/iterator/nested-and-across-threads", test_nested_and_across_threads);
  return g_test_run ();
}
