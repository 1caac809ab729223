#include "helpers.h"

static void
test_flows_down_only (void)
{
  g_autoptr (GCancellable) root = g_cancellable_new ();
  g_autoptr (GCancellable) sibling = aw_cancellable_new_child (root);
  g_autoptr (GCancellable) orphan = aw_cancellable_new_child (NULL);
  GCancellable *middle = aw_cancellable_new_child (root);
  g_autoptr (GCancellable) leaf = aw_cancellable_new_child (middle);
  g_autoptr (GCancellable) late = NULL;

  g_object_unref (middle);
  g_cancellable_cancel (sibling);
  g_assert_false (g_cancellable_is_cancelled (root));
  g_assert_false (g_cancellable_is_cancelled (leaf));

  g_cancellable_cancel (root);
  late = aw_cancellable_new_child (root);
  g_assert_true (g_cancellable_is_cancelled (leaf));
  g_assert_true (g_cancellable_is_cancelled (late));
  g_assert_false (g_cancellable_is_cancelled (orphan));
}

static void
test_parent_does_not_grow (void)
{
  GCancellable *parent = g_cancellable_new ();
  gssize before = measure_memory ();

  for (int i = 0; i < 100000; i++)
    g_assert_finalize_object (aw_cancellable_new_child (parent));
  g_assert_cmpint (measure_memory () - before, <, GROWTH_LIMIT);
  g_assert_finalize_object (parent);
}

static void
test_long_line_needs_no_stack (void)
{
  GCancellable *root = g_cancellable_new ();
  GCancellable *leaf = g_object_ref (root);

  for (int i = 0; i < 50000; i++)
    {
      g_autoptr (GCancellable) parent = leaf;

      leaf = aw_cancellable_new_child (parent);
    }
  g_cancellable_cancel (root);
  g_assert_true (g_cancellable_is_cancelled (leaf));
  g_assert_finalize_object (leaf);
  g_assert_finalize_object (root);
}

typedef struct
{
  GCancellable *parent;
  GCancellable *first;
  GCancellable *second;
} Family;

static void
meddle_cb (GCancellable *cancellable, Family *family)
{
  g_autoptr (GCancellable) newborn = aw_cancellable_new_child (family->parent);

  g_assert_true (g_cancellable_is_cancelled (newborn));
  g_cancellable_cancel (family->parent);
  g_clear_object (&family->first);
  g_clear_object (&family->second);
}

static void
test_from_a_handler (void)
{
  Family family = { .parent = g_cancellable_new () };

  family.first = aw_cancellable_new_child (family.parent);
  family.second = aw_cancellable_new_child (family.parent);
  g_signal_connect (family.first, "cancelled", G_CALLBACK (meddle_cb), &family);

  g_cancellable_cancel (family.parent);
  g_assert_null (family.first);
  g_assert_finalize_object (family.parent);
}

async static void
test_racing_the_parent (void)
{
  for (int round = 0; round < 2000; round++)
    {
      g_autoptr (GCancellable) parent = g_cancellable_new ();
      g_autoptr (AwTask) canceller = aw_start (aw_run (g_cancellable_cancel (aw_borrow (parent))));
      g_autoptr (GCancellable) kept = NULL;

      for (int i = 0; i < round % 20; i++)
        g_object_unref (aw_cancellable_new_child (parent));
      kept = aw_cancellable_new_child (parent);

      await (aw_join (canceller, void, NULL));
      g_assert_true (g_cancellable_is_cancelled (kept));
    }
}

async static void
search (GCancellable **latest, GString *shown, const char *text)
{
  g_autoptr (GCancellable) cancellable = aw_cancel_previous (latest, NULL);

  if (await (aw_delay (1, cancellable, NULL)))
    g_string_append (shown, text);
}

async static void
test_only_the_newest_counts (void)
{
  g_autoptr (GString) shown = g_string_new (NULL);
  g_autoptr (GCancellable) latest = NULL;

  aw_task_unref (aw_start (search (aw_borrow (&latest), aw_borrow (shown), "a")));
  aw_task_unref (aw_start (search (aw_borrow (&latest), aw_borrow (shown), "aw")));
  await (search (&latest, shown, "await"));
  g_assert_cmpstr (shown->str, ==, "await");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cancellable/flows-down-only", test_flows_down_only);
  g_test_add_func ("/cancellable/parent-does-not-grow", test_parent_does_not_grow);
  g_test_add_func ("/cancellable/long-line-needs-no-stack", test_long_line_needs_no_stack);
  g_test_add_func ("/cancellable/from-a-handler", test_from_a_handler);
  add_async_test ("/cancellable/racing-the-parent", test_racing_the_parent);
  add_async_test ("/cancellable/only-the-newest-counts", test_only_the_newest_counts);
  return g_test_run ();
}
