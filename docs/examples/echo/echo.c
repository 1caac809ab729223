/* One task for each client. They wait with aw_fd_wait, so the idle ones cost the main loop nothing;
 * a GIO stream that waits is polled in every iteration. */

#include "echo.h"

#include <errno.h>
#include <sys/socket.h>

GSocket *
echo_listen (guint16 *port, GError **error)
{
  g_autoptr (GSocketAddress) wanted = g_inet_socket_address_new_from_string ("127.0.0.1", *port);
  g_autoptr (GSocketAddress) given = NULL;
  g_autoptr (GSocket) listener =
      g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, error);

  if (listener == NULL)
    return NULL;

  g_socket_set_blocking (listener, FALSE);
  g_socket_set_listen_backlog (listener, SOMAXCONN);
  if (!g_socket_bind (listener, wanted, TRUE, error) || !g_socket_listen (listener, error) ||
      (given = g_socket_get_local_address (listener, error)) == NULL)
    return NULL;

  *port = g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (given));
  return g_steal_pointer (&listener);
}

async static gboolean
send_all (int fd, const char *data, gssize length, GCancellable *cancellable)
{
  while (length > 0)
    {
      gssize sent = send (fd, data, length, MSG_NOSIGNAL);

      if (sent >= 0)
        {
          data += sent;
          length -= sent;
        }
      else if (errno != EAGAIN || !await (aw_fd_wait (fd, G_IO_OUT, cancellable, NULL)))
        return FALSE;
    }
  return TRUE;
}

/* It reports no error: that would cancel the group, and one client's trouble is not the others'. */
async static void
echo (GSocket *client, GCancellable *cancellable)
{
  int fd = g_socket_get_fd (client);
  char buffer[4096];

  while (await (aw_fd_wait (fd, G_IO_IN, cancellable, NULL)))
    {
      gssize length = recv (fd, buffer, sizeof buffer, 0);

      if (length == 0 || (length < 0 && errno != EAGAIN) ||
          !await (send_all (fd, buffer, length, cancellable)))
        break;
    }
}

async static GSocket *
accept_client (GSocket *listener, GCancellable *cancellable, GError **error)
{
  for (;;)
    {
      g_autoptr (GError) failure = NULL;
      GSocket *client = g_socket_accept (listener, NULL, &failure);

      if (client != NULL)
        return client;
      if (!g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return NULL;
        }
      if (!await (aw_fd_wait (g_socket_get_fd (listener), G_IO_IN, cancellable, error)))
        return NULL;
    }
}

async gboolean
echo_serve (GSocket *listener, gsize limit, GCancellable *cancellable, GError **error)
{
  g_autoptr (AwGroup) clients = aw_group_new (limit, cancellable);
  GCancellable *closing = aw_group_get_cancellable (clients);
  g_autoptr (GError) failure = NULL;
  GSocket *client;

  while (await (aw_group_reserve (clients)) &&
         (client = await (accept_client (listener, closing, &failure))) != NULL)
    aw_group_add (clients, aw_start (echo (aw_own (client, g_object_unref), closing)));

  g_cancellable_cancel (closing);
  await (aw_group_join (clients, NULL));

  if (g_cancellable_is_cancelled (cancellable))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}
