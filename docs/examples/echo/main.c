/* echo-server [PORT]: sends back what it is sent, on 127.0.0.1, until Ctrl+C or SIGTERM. */

#include "echo.h"

#include <glib-unix.h>
#include <locale.h>
#include <sys/resource.h>

/* For the standard streams, the listener and the main loop. */
#define SPARE_DESCRIPTORS 32

/* Clients beyond this wait in the listener's backlog. */
static gsize
count_possible_clients (void)
{
  struct rlimit files;

  getrlimit (RLIMIT_NOFILE, &files);
  setrlimit (RLIMIT_NOFILE, &(struct rlimit){ files.rlim_max, files.rlim_max });
  getrlimit (RLIMIT_NOFILE, &files);
  return MAX (files.rlim_cur, SPARE_DESCRIPTORS + 1) - SPARE_DESCRIPTORS;
}

static gboolean
stop_cb (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  return G_SOURCE_CONTINUE;
}

static gboolean
serve (guint16 port, GError **error)
{
  g_autoptr (GSocket) listener = echo_listen (&port, error);
  g_autoptr (GCancellable) stop = g_cancellable_new ();

  if (listener == NULL)
    return FALSE;

  g_unix_signal_add (SIGINT, stop_cb, stop);
  g_unix_signal_add (SIGTERM, stop_cb, stop);
  g_print ("Listening on 127.0.0.1:%u\n", port);
  return aw_block_on (echo_serve (listener, count_possible_clients (), stop, error));
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  guint64 port = 0;

  setlocale (LC_ALL, "");
  if (argc > 2 || (argc == 2 && !g_ascii_string_to_unsigned (argv[1], 10, 0, 65535, &port, NULL)))
    {
      g_printerr ("Usage: echo-server [PORT], with a port up to 65535\n");
      return 2;
    }
  if (serve (port, &error))
    return 0;
  g_printerr ("echo-server: %s\n", error->message);
  return 1;
}
