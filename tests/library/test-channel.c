#include "helpers.h"

#define ITEM(n) GINT_TO_POINTER (n)

static AwTask *
start_write (AwChannel *channel, gpointer item, GCancellable *cancellable)
{
  return aw_start (aw_channel_write (channel, item, cancellable, AW_ERROR));
}

static AwTask *
start_read (AwChannel *channel, GCancellable *cancellable)
{
  return aw_start (aw_channel_read (channel, cancellable, AW_ERROR), AW_BORROWED);
}

static void
assert_reads (AwChannel *channel, gpointer expected)
{
  gpointer item;

  g_assert_true (aw_channel_try_read (channel, &item));
  g_assert_true (item == expected);
}

static void
test_backpressure (void)
{
  g_autoptr (AwChannel) channel = aw_channel_new (1, NULL);
  g_autoptr (AwTask) first = start_write (channel, ITEM (0), NULL);
  g_autoptr (AwTask) second = start_write (channel, ITEM (1), NULL);
  g_autoptr (AwTask) third = start_write (channel, ITEM (2), NULL);
  gpointer item;

  g_assert_cmpint (aw_task_get_state (first), ==, AW_TASK_SUCCEEDED);
  g_assert_cmpint (aw_task_get_state (second), ==, AW_TASK_PENDING);

  assert_reads (channel, ITEM (0));
  g_assert_cmpuint (aw_channel_get_count (channel), ==, 1);
  g_assert_false (aw_channel_try_write (channel, ITEM (9)));
  g_assert_cmpint (aw_task_get_state (second), ==, AW_TASK_SUCCEEDED);
  g_assert_cmpint (aw_task_get_state (third), ==, AW_TASK_PENDING);

  assert_reads (channel, ITEM (1));
  assert_reads (channel, ITEM (2));
  g_assert_false (aw_channel_try_read (channel, &item));
}

static void
test_rendezvous (void)
{
  g_autoptr (AwChannel) channel = aw_channel_new (0, NULL);
  g_autoptr (AwTask) write = start_write (channel, ITEM (1), NULL);
  g_autoptr (AwTask) read = NULL;

  g_assert_cmpint (aw_task_get_state (write), ==, AW_TASK_PENDING);
  assert_reads (channel, ITEM (1));
  g_assert_cmpint (aw_task_get_state (write), ==, AW_TASK_SUCCEEDED);

  g_assert_false (aw_channel_try_write (channel, ITEM (2)));
  read = start_read (channel, NULL);
  g_assert_true (aw_channel_try_write (channel, ITEM (2)));
  g_assert_true (aw_task_get (read, gpointer, NULL) == ITEM (2));
}

static void
test_keeps_order_as_it_grows (void)
{
  g_autoptr (AwChannel) channel = aw_channel_new (AW_UNLIMITED, NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  int written = 0, read = 0;

  for (int round = 0; round < 200; round++)
    {
      for (int n = g_rand_int_range (random, 0, 1 << (round % 15)); n > 0; n--)
        g_assert_true (aw_channel_try_write (channel, ITEM (written++)));
      for (int n = g_rand_int_range (random, 0, 1 << (round % 16)); n > 0 && read < written; n--)
        assert_reads (channel, ITEM (read++));
      g_assert_cmpuint (aw_channel_get_count (channel), ==, written - read);
    }
}

async static void
test_close_drains_first (void)
{
  for (int fails = 0; fails <= 1; fails++)
    {
      GIOErrorEnum code = fails ? G_IO_ERROR_INVALID_DATA : G_IO_ERROR_CLOSED;
      atomic_int freed = 0;
      g_autoptr (AwChannel) channel = aw_channel_new (1, count_up);
      g_autoptr (AwTask) kept = start_write (channel, &freed, NULL);
      g_autoptr (AwTask) waiting = start_write (channel, &freed, NULL);
      g_autoptr (AwTask) late = NULL;
      g_autoptr (AwTask) read = NULL;
      AwTask *completion = aw_channel_get_completion (channel);
      g_autoptr (GError) error = NULL;
      gpointer item;

      g_assert_true (aw_task_get (kept, gboolean, NULL));
      g_assert_true (aw_channel_close (channel, fails ? oops ("first") : NULL));
      g_assert_false (aw_channel_close (channel, oops ("second")));
      late = start_write (channel, &freed, NULL);
      assert_failed (waiting, code);
      assert_failed (late, code);
      g_assert_cmpint (freed, ==, 2);
      g_assert_cmpint (aw_task_get_state (completion), ==, AW_TASK_PENDING);

      g_assert_true (await (aw_channel_next (channel, &item, NULL, NULL)));
      g_assert_cmpint (aw_task_block (completion, 0, NULL), ==, !fails);
      g_assert_false (await (aw_channel_next (channel, &item, NULL, &error)));
      g_assert_null (item);
      g_assert_cmpstr (error != NULL ? error->message : NULL, ==, fails ? "first" : NULL);
      read = start_read (channel, NULL);
      assert_failed (read, code);
    }
}

static void
test_close_wakes_readers (void)
{
  g_autoptr (AwChannel) channel = aw_channel_new (1, NULL);
  gpointer item = ITEM (1);
  g_autoptr (AwTask) read = start_read (channel, NULL);
  g_autoptr (AwTask) next =
      aw_start (aw_channel_next (aw_borrow (channel), aw_borrow (&item), NULL, AW_ERROR));

  aw_channel_close (channel, NULL);
  assert_failed (read, G_IO_ERROR_CLOSED);
  g_assert_cmpint (aw_task_get_state (next), ==, AW_TASK_SUCCEEDED);
  g_assert_false (aw_task_get (next, gboolean, NULL));
  g_assert_null (item);
  g_assert_true (aw_task_block (aw_channel_get_completion (channel), 0, NULL));
}

static void
test_unread_items_are_freed (void)
{
  atomic_int freed = 0;
  AwChannel *dropped = aw_channel_new (2, count_up);
  g_autoptr (AwChannel) abandoned = aw_channel_new (1, count_up);
  g_autoptr (AwTask) kept = start_write (abandoned, &freed, NULL);
  g_autoptr (AwTask) waiting = start_write (abandoned, &freed, NULL);

  g_assert_true (aw_task_get (kept, gboolean, NULL));
  aw_channel_abandon (abandoned, oops ("enough"));
  assert_failed (waiting, G_IO_ERROR_INVALID_DATA);
  g_assert_cmpint (freed, ==, 2);
  g_assert_false (aw_channel_try_write (abandoned, &freed));

  aw_channel_try_write (dropped, &freed);
  aw_channel_try_write (dropped, NULL);
  aw_channel_unref (dropped);
  g_assert_cmpint (freed, ==, 3);
}

async static gpointer
read_here (AwChannel *channel, GCancellable *cancellable, GError **error)
{
  return await (aw_channel_read (channel, cancellable, error));
}

async static void
test_cancellation_loses_nothing (void)
{
  atomic_int freed = 0;
  g_autoptr (AwChannel) channel = aw_channel_new (1, count_up);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (AwTask) served =
      aw_start (read_here (aw_borrow (channel), aw_borrow (cancellable), AW_ERROR), count_up);
  g_autoptr (AwTask) cancelled =
      aw_start (read_here (aw_borrow (channel), aw_borrow (cancellable), AW_ERROR), count_up);
  GError *error = NULL;
  gpointer item = &freed;

  /* The second reader is cancelled and has not resumed, so the second item passes it by. */
  aw_channel_try_write (channel, &freed);
  g_cancellable_cancel (cancellable);
  aw_channel_try_write (channel, &freed);
  g_assert_cmpint (aw_task_get_state (served), ==, AW_TASK_PENDING);
  g_assert_true (await (aw_take (served, gpointer, NULL)) == &freed);
  await (aw_join (cancelled, void, &error));
  assert_cancelled (&error);

  g_assert_null (await (aw_channel_read (channel, cancellable, &error)));
  assert_cancelled (&error);
  g_assert_false (await (aw_channel_next (channel, &item, cancellable, NULL)));
  g_assert_null (item);
  assert_reads (channel, &freed);

  g_assert_false (await (aw_channel_write (channel, &freed, cancellable, &error)));
  assert_cancelled (&error);
  g_assert_cmpint (freed, ==, 1);
  g_assert_cmpuint (aw_channel_get_count (channel), ==, 0);
}

static void
test_item_passes_a_cancelled_reader (void)
{
  g_autoptr (AwChannel) channel = aw_channel_new (AW_UNLIMITED, NULL);

  for (int round = 0; round < 3; round++)
    {
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      g_autoptr (AwTask) read = aw_start (
          read_here (aw_borrow (channel), aw_borrow (cancellable), AW_ERROR), AW_BORROWED);

      g_cancellable_cancel (cancellable);
      g_assert_true (aw_channel_try_write (channel, ITEM (round)));
      assert_reads (channel, ITEM (round));
      run_until_complete (read);
      assert_failed (read, G_IO_ERROR_CANCELLED);
    }
}

#define N_WORKERS 3
#define N_ITEMS 10000

/* Now and then another thread cancels the call, which is then made again. */
static GCancellable *
sometimes_doomed (int n)
{
  GCancellable *cancellable = n % 7 == 0 ? g_cancellable_new () : NULL;

  if (cancellable != NULL)
    aw_context_post (aw_context_get_pool (), (AwFunc) g_cancellable_cancel,
                     g_object_ref (cancellable), g_object_unref, NULL);
  return cancellable;
}

async static void
produce (AwChannel *channel, int worker)
{
  for (int n = 0, attempt = 0; n < N_ITEMS; attempt++)
    {
      g_autoptr (GCancellable) cancellable = sometimes_doomed (attempt);
      int *item = g_new (int, 1);

      *item = n * N_WORKERS + worker;
      n += await (aw_channel_write (channel, item, cancellable, NULL));
    }
}

async static gint64
consume (AwChannel *channel)
{
  int newest[N_WORKERS] = { -1, -1, -1 };
  gint64 sum = 0;

  for (int attempt = 0;; attempt++)
    {
      g_autoptr (GCancellable) cancellable = sometimes_doomed (attempt);
      g_autoptr (GError) error = NULL;
      g_autofree int *item = await (aw_channel_read (channel, cancellable, &error));

      if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CLOSED))
        return sum;
      if (item == NULL)
        continue;
      g_assert_cmpint (*item, >, newest[*item % N_WORKERS]);
      newest[*item % N_WORKERS] = *item;
      sum += *item;
    }
}

async static void
test_across_threads (void)
{
  for (gsize capacity = 0; capacity <= 4; capacity += 4)
    {
      g_autoptr (AwChannel) channel = aw_channel_new (capacity, g_free);
      AwChannel *shared = channel;
      g_autoptr (AwGroup) producers = aw_group_new (AW_UNLIMITED, NULL);
      g_autoptr (AwTask) here = aw_start (consume (shared));
      g_autoptr (AwTask) there = aw_start (aw_run (consume (shared)));
      gint64 total = N_WORKERS * N_ITEMS;

      for (int worker = 0; worker < N_WORKERS; worker++)
        aw_group_add (producers, aw_start (aw_run (produce (shared, worker))));
      g_assert_true (await (aw_group_join (producers, NULL)));
      aw_channel_close (channel, NULL);

      g_assert_cmpint (await (aw_join (here, gint64, NULL)) + await (aw_join (there, gint64, NULL)),
                       ==, total * (total - 1) / 2);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/channel/backpressure", test_backpressure);
  g_test_add_func ("/channel/rendezvous", test_rendezvous);
  g_test_add_func ("/channel/keeps-order-as-it-grows", test_keeps_order_as_it_grows);
  add_async_test ("/channel/close-drains-first", test_close_drains_first);
  g_test_add_func ("/channel/close-wakes-readers", test_close_wakes_readers);
  g_test_add_func ("/channel/unread-items-are-freed", test_unread_items_are_freed);
  add_async_test ("/channel/cancellation-loses-nothing", test_cancellation_loses_nothing);
  g_test_add_func ("/channel/item-passes-a-cancelled-reader", test_item_passes_a_cancelled_reader);
  add_async_test ("/channel/across-threads", test_across_threads);
  return g_test_run ();
}
