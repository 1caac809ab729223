#include "helpers.h"

async static void
sign (AwSemaphore *semaphore, GString *book, char name, GCancellable *cancellable)
{
  g_autoptr (AwPermit) permit = await (aw_semaphore_hold (semaphore, cancellable, NULL));

  g_string_append_c (book, permit != NULL ? name : '-');
}

async static void
test_semaphore_is_fair (void)
{
  g_autoptr (AwSemaphore) semaphore = aw_semaphore_new (1);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GString) book = g_string_new (NULL);
  GError *error = NULL;

  g_assert_true (aw_semaphore_try_acquire (semaphore));
  for (int name = 'a'; name <= 'c'; name++)
    aw_task_unref (aw_start (sign (aw_borrow (semaphore), aw_borrow (book), name,
                                   aw_borrow (name == 'a' ? cancellable : NULL))));
  g_cancellable_cancel (cancellable);
  aw_semaphore_release (semaphore);
  g_assert_cmpstr (book->str, ==, "");
  g_assert_false (aw_semaphore_try_acquire (semaphore));

  await (sign (semaphore, book, 'n', NULL));
  g_assert_cmpstr (book->str, ==, "-bcn");

  g_assert_false (await (aw_semaphore_acquire (semaphore, cancellable, &error)));
  assert_cancelled (&error);
  g_assert_cmpuint (aw_semaphore_get_count (semaphore), ==, 1);
  await (sign (semaphore, book, 'z', NULL));
  g_assert_cmpstr (book->str, ==, "-bcnz");
  g_assert_cmpuint (aw_semaphore_get_count (semaphore), ==, 1);
}

async static void
take_turns (AwSemaphore *semaphore, int *total)
{
  for (int i = 0; i < 5000; i++)
    {
      int seen;

      g_assert_true (await (aw_semaphore_acquire (semaphore, NULL, NULL)));
      seen = *total;
      await (aw_yield ());
      *total = seen + 1;
      aw_semaphore_release (semaphore);
    }
}

async static void
test_semaphore_across_threads (void)
{
  g_autoptr (AwSemaphore) semaphore = aw_semaphore_new (1);
  g_autoptr (AwGroup) group = aw_group_new (AW_UNLIMITED, NULL);
  int total = 0;

  for (int i = 0; i < 3; i++)
    aw_group_add (group,
                  aw_start (aw_run (take_turns (aw_borrow (semaphore), aw_borrow (&total)))));
  await (take_turns (semaphore, &total));
  g_assert_true (await (aw_group_join (group, NULL)));
  g_assert_cmpint (total, ==, 20000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_async_test ("/semaphore/is-fair", test_semaphore_is_fair);
  add_async_test ("/semaphore/across-threads", test_semaphore_across_threads);
  return g_test_run ();
}
