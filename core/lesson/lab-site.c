#include "lab-site.h"

#include "lab-lesson.h"

#include <sys/socket.h>

struct LabSite
{
  guint latency_ms;
  guint port;
  GSocketListener *listener;
  GSocketClient *client;
  GCancellable *stop;
  GThread *thread;
};

static const char *const titles[LAB_SITE_PAGES] = {
  "Event loops", "State machines", "Contexts", "Tasks", "Awaiters",
};

char *
lab_site_dup_uri (LabSite *self, int page)
{
  return g_strdup_printf ("http://127.0.0.1:%u/%d", self->port, page);
}

GSocketClient *
lab_site_get_client (LabSite *self)
{
  return self->client;
}

static const char *
find_title (const char *request)
{
  const char *slash = strrchr (request, '/');
  guint64 page;

  if (slash == NULL || !g_ascii_string_to_unsigned (slash + 1, 10, 1, LAB_SITE_PAGES, &page, NULL))
    return NULL;
  return titles[page - 1];
}

static void
answer (LabSite *self, GSocketConnection *connection)
{
  static const struct linger reset = { .l_onoff = TRUE };
  GIOStream *stream = G_IO_STREAM (connection);
  char request[256] = "";
  const char *title;

  g_input_stream_read (g_io_stream_get_input_stream (stream), request, sizeof request - 1,
                       self->stop, NULL);
  title = find_title (g_strchomp (request));

  if (lab_sleep (self->latency_ms, self->stop) && title != NULL)
    g_output_stream_printf (g_io_stream_get_output_stream (stream), NULL, self->stop, NULL,
                            "<title>%s</title>\n", title);
  else
    setsockopt (g_socket_get_fd (g_socket_connection_get_socket (connection)), SOL_SOCKET,
                SO_LINGER, &reset, sizeof reset);
}

static gpointer
serve (gpointer data)
{
  LabSite *self = data;
  GSocketConnection *connection;

  while ((connection = g_socket_listener_accept (self->listener, NULL, self->stop, NULL)) != NULL)
    {
      answer (self, connection);
      g_object_unref (connection);
    }

  /* Whatever ended the loop, no client may be left waiting. */
  g_socket_listener_close (self->listener);
  return NULL;
}

LabSite *
lab_site_new (guint latency_ms, GError **error)
{
  g_autoptr (GSocketListener) listener = g_socket_listener_new ();
  g_autoptr (GSocketAddress) any_port = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) bound = NULL;
  LabSite *self;

  if (!g_socket_listener_add_address (listener, any_port, G_SOCKET_TYPE_STREAM,
                                      G_SOCKET_PROTOCOL_TCP, NULL, &bound, error))
    return NULL;

  self = g_new (LabSite, 1);
  *self = (LabSite){
    .latency_ms = latency_ms,
    .port = g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound)),
    .listener = g_steal_pointer (&listener),
    .client = g_object_new (G_TYPE_SOCKET_CLIENT, "enable-proxy", FALSE, NULL),
    .stop = g_cancellable_new (),
  };
  self->thread = g_thread_new ("site", serve, self);
  return self;
}

void
lab_site_free (LabSite *self)
{
  g_cancellable_cancel (self->stop);
  g_thread_join (self->thread);
  g_object_unref (self->stop);
  g_object_unref (self->client);
  g_object_unref (self->listener);
  g_free (self);
}
