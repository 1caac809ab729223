/* Who frees a task's arguments and result, and where. */

#include "helpers.h"

typedef struct
{
  GThread *home;
  atomic_int n_frees;
} Thing;

static void
thing_free (Thing *self)
{
  g_assert_true (g_thread_self () == self->home);
  self->n_frees++;
}

async static Thing *
pass_through (Thing *thing, AwPromise *gate)
{
  await (pass_gate (gate, NULL, NULL));
  g_assert_cmpint (thing->n_frees, ==, 0);
  return thing;
}

static void
wait_until_freed (const Thing *thing)
{
  while (thing->n_frees == 0)
    g_main_context_iteration (NULL, TRUE);
  run_queued ();
  g_assert_cmpint (thing->n_frees, ==, 1);
}

static void
test_owned_argument (void)
{
  g_autoptr (AwPromise) gate = aw_promise_new (int);
  Thing thing = { .home = g_thread_self () };

  aw_task_unref (aw_start (aw_run (pass_through (aw_own (&thing, thing_free), aw_borrow (gate))),
                           AW_BORROWED));
  aw_promise_return (gate, int, 1);
  wait_until_freed (&thing);
}

#define START(thing) aw_start (pass_through (thing, aw_borrow (gate)), thing_free)

/* A result is freed with its task. */
static void
test_ignored_task (void)
{
  g_autoptr (AwPromise) gate = aw_promise_new (int);
  Thing things[5];
  Thing *next = things;
  AwTask *kept;

  for (guint i = 0; i < G_N_ELEMENTS (things); i++)
    things[i] = (Thing){ .home = g_thread_self () };

  kept = ({ START (next++); });
  START (next++);
  (void) START (next++);
  for (START (next++); next < things + 5; START (next++))
    continue;

  aw_promise_return (gate, int, 1);
  for (guint i = 1; i < G_N_ELEMENTS (things); i++)
    wait_until_freed (&things[i]);
  g_assert_cmpint (things[0].n_frees, ==, 0);
  aw_task_unref (kept);
  wait_until_freed (&things[0]);
}

static void
test_result_after_cancellation (void)
{
  g_autoptr (AwPromise) gate = aw_promise_new (int);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  Thing thing = { .home = g_thread_self () };
  AwTask *task =
      aw_start (aw_run (pass_through (aw_borrow (&thing), aw_borrow (gate))), thing_free);
  g_autoptr (AwTask) wait =
      aw_start (aw_wait (task, AW_FOREVER, aw_borrow (cancellable), AW_ERROR));

  aw_task_unref (task);
  g_cancellable_cancel (cancellable);
  assert_failed (wait, G_IO_ERROR_CANCELLED);
  aw_promise_return (gate, int, 1);
  wait_until_freed (&thing);
}

static void
test_result_in_a_group (void)
{
  g_autoptr (AwPromise) gate = aw_promise_new (int);
  g_autoptr (AwGroup) group = aw_group_new (AW_UNLIMITED, NULL);
  Thing thing = { .home = g_thread_self () };

  aw_group_add (
      group, aw_start (aw_run (pass_through (aw_borrow (&thing), aw_borrow (gate))), thing_free));
  aw_promise_return (gate, int, 1);
  wait_until_freed (&thing);
}

async static void
test_join_borrows_and_take_moves (void)
{
  g_autoptr (AwPromise) gate = aw_promise_new (int);
  Thing thing = { .home = g_thread_self () };
  AwTask *task = aw_start (pass_through (aw_borrow (&thing), aw_borrow (gate)), thing_free);
  g_autoptr (GError) error = NULL;

  aw_promise_return (gate, int, 1);
  g_assert_true (await (aw_join (task, Thing *, NULL)) == &thing);
  g_assert_true (await (aw_take (task, Thing *, NULL)) == &thing);
  g_assert_null (await (aw_take (task, Thing *, &error)));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
  aw_task_unref (task);
  await (settle ());
  g_assert_cmpint (thing.n_frees, ==, 0);
}

async static void
wait_until_closed (GObject *window, gboolean *went_on)
{
  await (aw_delay (AW_FOREVER, aw_owner (window), NULL));
  *went_on = TRUE;
}

/* This program does not link GTK, so the library sees what it would in a language binding. */
static void
test_window_of_a_private_gtk (void)
{
  GType type = g_type_register_static_simple (G_TYPE_OBJECT, "GtkWindow", sizeof (GObjectClass),
                                              NULL, sizeof (GObject), NULL, 0);
  guint unrealize =
      g_signal_new ("unrealize", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  GObject *window = g_object_new (type, NULL);
  gboolean went_on = FALSE;
  g_autoptr (AwTask) task = aw_start (wait_until_closed (window, aw_borrow (&went_on)));

  g_signal_emit (window, unrealize, 0);
  run_until_complete (task);
  g_assert_false (went_on);
  g_assert_finalize_object (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/ownership/owned-argument", test_owned_argument);
  g_test_add_func ("/ownership/ignored-task", test_ignored_task);
  g_test_add_func ("/ownership/result-after-cancellation", test_result_after_cancellation);
  g_test_add_func ("/ownership/result-in-a-group", test_result_in_a_group);
  add_async_test ("/ownership/join-borrows-and-take-moves", test_join_borrows_and_take_moves);
  g_test_add_func ("/ownership/window-of-a-private-gtk", test_window_of_a_private_gtk);
  return g_test_run ();
}
