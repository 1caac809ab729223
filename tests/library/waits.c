#include "waits.h"

#include <sys/socket.h>

Sources *
sources_new (void)
{
  Sources *self = g_new (Sources, 1);
  int fds[2];

  g_assert_no_errno (socketpair (AF_UNIX, SOCK_STREAM, 0, fds));
  *self = (Sources){
    .gate = aw_promise_new (int),
    .empty = aw_channel_new (1, g_free),
    .full = aw_channel_new (1, g_free),
    .semaphore = aw_semaphore_new (0),
    .action = G_ACTION (g_simple_action_new ("ready", NULL)),
    .near = g_socket_new_from_fd (fds[0], NULL),
    .far = g_socket_new_from_fd (fds[1], NULL),
  };
  aw_channel_try_write (self->full, NULL);
  return self;
}

void
sources_free (Sources *self)
{
  aw_promise_cancel (self->gate);
  aw_promise_unref (self->gate);
  aw_channel_unref (self->empty);
  aw_channel_unref (self->full);
  aw_semaphore_unref (self->semaphore);
  g_assert_finalize_object (self->action);
  g_object_unref (self->near);
  g_object_unref (self->far);
  g_free (self);
}

void
sources_make_ready (Sources *self)
{
  gpointer item;

  g_assert_true (aw_promise_return (self->gate, int, 1));
  g_assert_true (aw_channel_try_write (self->empty, g_strdup ("item")));
  g_assert_true (aw_channel_try_read (self->full, &item));
  aw_semaphore_release (self->semaphore);
  g_action_activate (self->action, NULL);
  g_assert_cmpint (g_socket_send (self->far, "x", 1, NULL, NULL), ==, 1);
}

int
sources_count_consumed (Sources *self)
{
  return (aw_channel_get_count (self->empty) == 0) + (aw_channel_get_count (self->full) == 1) +
         (aw_semaphore_get_count (self->semaphore) == 0);
}

async static gboolean
wait_for_task (Sources *self, GCancellable *cancellable, GError **error)
{
  return await (pass_gate (self->gate, cancellable, error));
}

async static gboolean
wait_for_any (Sources *self, GCancellable *cancellable, GError **error)
{
  AwTask *task = aw_promise_get_task (self->gate);

  return await (aw_when_any (AW_TASKS (task, task), cancellable, error)) >= 0;
}

async static gboolean
wait_for_each (Sources *self, GCancellable *cancellable, GError **error)
{
  AwTask *task = aw_promise_get_task (self->gate);
  g_autoptr (AwEach) each = aw_when_each (&task, 1);

  return await (aw_each_next (each, &task, cancellable, error));
}

static AwTask *
start_at_gate (Sources *self, GCancellable *cancellable)
{
  return aw_start (pass_gate (self->gate, cancellable, AW_ERROR));
}

async static gboolean
wait_for_all (Sources *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (AwTask) one = start_at_gate (self, cancellable);
  g_autoptr (AwTask) other = start_at_gate (self, cancellable);

  return await (aw_when_all (AW_TASKS (one, other), error));
}

async static gboolean
wait_for_race (Sources *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GCancellable) work = aw_cancellable_new_child (cancellable);
  g_autoptr (AwTask) winner = start_at_gate (self, work);
  g_autoptr (AwTask) loser = aw_task_delay (AW_FOREVER, work);

  return await (aw_race (AW_TASKS (winner, loser), work, error)) == 0;
}

async static gboolean
wait_with_timeout (Sources *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GCancellable) work = aw_cancellable_new_child (cancellable);
  g_autoptr (AwTask) task = start_at_gate (self, work);

  return await (aw_timeout (task, LONG_MS, work, error));
}

async static gboolean
wait_for_group (Sources *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (AwGroup) group = aw_group_new (1, cancellable);

  for (int i = 0; i < 2 && await (aw_group_reserve (group)); i++)
    aw_group_add (group, start_at_gate (self, aw_group_get_cancellable (group)));
  return await (aw_group_join (group, error));
}

async static gboolean
wait_to_read (Sources *self, GCancellable *cancellable, GError **error)
{
  g_autofree char *item = await (aw_channel_read (self->empty, cancellable, error));

  return item != NULL;
}

async static gboolean
wait_for_next (Sources *self, GCancellable *cancellable, GError **error)
{
  g_autofree gpointer item = NULL;

  return await (aw_channel_next (self->empty, &item, cancellable, error));
}

async static gboolean
wait_to_write (Sources *self, GCancellable *cancellable, GError **error)
{
  return await (aw_channel_write (self->full, g_strdup ("item"), cancellable, error));
}

async static gboolean
wait_to_acquire (Sources *self, GCancellable *cancellable, GError **error)
{
  return await (aw_semaphore_acquire (self->semaphore, cancellable, error));
}

async static gboolean
wait_to_hold (Sources *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (AwPermit) permit = await (aw_semaphore_hold (self->semaphore, cancellable, error));

  return permit != NULL;
}

async static gboolean
emit_after_gate (AwEmitter *emitter, gpointer gate, GError **error)
{
  if (!await (pass_gate (gate, aw_emitter_get_cancellable (emitter), error)))
    return FALSE;
  await (aw_emit (emitter, g_strdup ("item")));
  return TRUE;
}

async static gboolean
wait_for_iterator (Sources *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (AwIterator) iterator = aw_iterator_new (emit_after_gate, self->gate, NULL, g_free);
  g_autofree gpointer item = NULL;

  return await (aw_iterator_next (iterator, &item, cancellable, error));
}

async static gboolean
wait_for_signal (Sources *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) arguments =
      await (aw_signal_wait (self->action, "activate", cancellable, error));

  return arguments != NULL;
}

async static gboolean
wait_for_fd (Sources *self, GCancellable *cancellable, GError **error)
{
  return await (aw_fd_wait (g_socket_get_fd (self->near), G_IO_IN, cancellable, error)) == G_IO_IN;
}

async static gboolean
wait_for_gio (Sources *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GSocketConnection) connection =
      g_object_new (G_TYPE_SOCKET_CONNECTION, "socket", self->near, NULL);
  GInputStream *input = g_io_stream_get_input_stream (G_IO_STREAM (connection));
  g_autoptr (GBytes) bytes =
      await (aw_call (g_input_stream_read_bytes, input, error, 1, G_PRIORITY_DEFAULT, cancellable));

  /* Disposing the connection would close the socket, which is the sources' to do. */
  g_object_set_data_full (G_OBJECT (self->far), "peer", g_object_ref (connection), g_object_unref);
  return bytes != NULL;
}

async static gboolean
wait_on_the_pool (Sources *self, GCancellable *cancellable, GError **error)
{
  return await (aw_run_cancellable (wait_for_task (self, cancellable, error), cancellable, error));
}

const Wait waits[] = {
  { "wait", wait_for_task, FALSE },
  { "when-any", wait_for_any, FALSE },
  { "when-each", wait_for_each, FALSE },
  { "when-all", wait_for_all, FALSE },
  { "race", wait_for_race, FALSE },
  { "timeout", wait_with_timeout, FALSE },
  { "group", wait_for_group, FALSE },
  { "channel-read", wait_to_read, TRUE },
  { "channel-next", wait_for_next, TRUE },
  { "channel-write", wait_to_write, TRUE },
  { "semaphore-acquire", wait_to_acquire, TRUE },
  { "semaphore-hold", wait_to_hold, FALSE },
  { "iterator", wait_for_iterator, FALSE },
  { "signal", wait_for_signal, FALSE },
  { "fd", wait_for_fd, FALSE },
  { "gio", wait_for_gio, FALSE },
  { "run", wait_on_the_pool, FALSE },
  { 0 },
};
