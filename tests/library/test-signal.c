#include "helpers.h"

static AwTask *
start_wait (gpointer object, const char *signal, GCancellable *cancellable)
{
  return aw_start (aw_signal_wait (object, signal, cancellable, AW_ERROR), g_array_unref);
}

static gboolean
has_handler (gpointer object, const char *signal)
{
  guint id = g_signal_lookup (signal, G_OBJECT_TYPE (object));

  return g_signal_handler_find (object, G_SIGNAL_MATCH_ID, id, 0, NULL, NULL, NULL) != 0;
}

static gpointer
announce (gpointer group)
{
  g_autofree char *name = g_strdup ("zoom");

  g_action_group_action_enabled_changed (group, name, TRUE);
  g_action_group_action_enabled_changed (group, "later", FALSE);
  return NULL;
}

async static void
test_arguments_outlive_the_emission (void)
{
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();
  g_autoptr (AwTask) first = start_wait (group, "action-enabled-changed", NULL);
  g_autoptr (AwTask) second = start_wait (group, "action-enabled-changed::zoom", NULL);
  const char *name = NULL;
  gboolean enabled = FALSE;

  on_other_thread (announce, group);
  aw_signal_unpack (await (aw_join (first, GArray *, NULL)), &name, NULL);
  aw_signal_unpack (await (aw_join (second, GArray *, NULL)), NULL, &enabled);
  g_assert_cmpstr (name, ==, "zoom");
  g_assert_true (enabled);
  g_assert_false (has_handler (group, "action-enabled-changed"));
}

async static void
count_changes (GSimpleAction *action, int *count)
{
  for (;;)
    {
      g_autoptr (GArray) arguments = await (aw_signal_wait (action, "notify::state", NULL, NULL));

      if (arguments == NULL)
        return;
      (*count)++;
    }
}

async static void
test_details_and_death (void)
{
  GSimpleAction *action = g_simple_action_new_stateful ("a", NULL, g_variant_new_int32 (0));
  int count = 0;
  g_autoptr (AwTask) counter = aw_start (count_changes (action, aw_borrow (&count)));
  g_autoptr (AwTask) never = start_wait (action, "activate", NULL);

  g_simple_action_set_enabled (action, FALSE);
  for (int n = 1; n <= 2; n++)
    {
      g_simple_action_set_state (action, g_variant_new_int32 (n));
      g_assert_cmpint (count, ==, n - 1);
      await (settle ());
      g_assert_cmpint (count, ==, n);
    }

  g_assert_finalize_object (action);
  assert_failed (never, G_IO_ERROR_BROKEN_PIPE);
  await (aw_join (counter, void, NULL));
}

static void
test_cancel_dispose_and_typo (void)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new ("a", NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (AwTask) alone = start_wait (action, "change-state", cancellable);
  g_autoptr (AwTask) leaves = start_wait (action, "activate", cancellable);
  g_autoptr (AwTask) stays = start_wait (action, "activate", NULL);
  g_autoptr (AwTask) typo = start_wait (action, "activated", NULL);

  assert_failed (typo, G_IO_ERROR_INVALID_ARGUMENT);
  g_test_expect_message ("Await", G_LOG_LEVEL_CRITICAL, "GSimpleAction has no signal*");
  g_assert_null (aw_block_on (aw_signal_wait (action, "activated", NULL, NULL)));
  g_test_assert_expected_messages ();

  g_cancellable_cancel (cancellable);
  assert_failed (alone, G_IO_ERROR_CANCELLED);
  assert_failed (leaves, G_IO_ERROR_CANCELLED);
  g_assert_false (has_handler (action, "change-state"));
  g_assert_true (has_handler (action, "activate"));

  g_object_run_dispose (G_OBJECT (action));
  assert_failed (stays, G_IO_ERROR_BROKEN_PIPE);
}

/* GObject would connect to either detail, and emit neither. */
static void
test_property_names (void)
{
  g_autoptr (GSocketClient) client = g_socket_client_new ();
  g_autoptr (AwTask) underscored = start_wait (client, "notify::enable_proxy", NULL);
  g_autoptr (AwTask) typo = start_wait (client, "notify::enabled-proxy", NULL);
  g_autoptr (AwTask) any = start_wait (client, "notify", NULL);
  g_autoptr (AwTask) empty = start_wait (client, "notify::", NULL);

  assert_failed (empty, G_IO_ERROR_INVALID_ARGUMENT);
  assert_failed (typo, G_IO_ERROR_INVALID_ARGUMENT);
  g_assert_cmpstr (aw_task_get_error (typo)->message, ==,
                   "GSocketClient has no signal \"notify::enabled-proxy\"");

  g_socket_client_set_enable_proxy (client, FALSE);
  g_assert_cmpint (aw_task_get_state (underscored), ==, AW_TASK_SUCCEEDED);
  g_assert_cmpint (aw_task_get_state (any), ==, AW_TASK_SUCCEEDED);
}

static void
emit_and_drop (GSimpleAction *action, gboolean emits)
{
  if (emits)
    g_action_activate (G_ACTION (action), NULL);
  g_object_unref (action);
}

async static void
test_races (void)
{
  for (int round = 0; round < 3000; round++)
    {
      GSimpleAction *action = g_simple_action_new ("a", NULL);
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      g_autoptr (AwTask) wait = start_wait (action, "activate", cancellable);
      g_autoptr (AwTask) one = aw_start (aw_run (emit_and_drop (action, round % 2)));
      g_autoptr (AwTask) other = aw_start (aw_run (g_cancellable_cancel (aw_borrow (cancellable))));

      await (aw_when_all (AW_TASKS (wait, one, other), NULL));
      if (aw_task_get_state (wait) != AW_TASK_CANCELLED)
        g_assert_cmpint (aw_task_get_state (wait), ==,
                         round % 2 ? AW_TASK_SUCCEEDED : AW_TASK_FAILED);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_async_test ("/signal/arguments-outlive-the-emission", test_arguments_outlive_the_emission);
  add_async_test ("/signal/details-and-death", test_details_and_death);
  g_test_add_func ("/signal/cancel-dispose-and-typo", test_cancel_dispose_and_typo);
  g_test_add_func ("/signal/property-names", test_property_names);
  add_async_test ("/signal/races", test_races);
  return g_test_run ();
}
