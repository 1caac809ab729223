/* GIO and sockets, each beside the same work on callbacks. */

#include "echo.h"
#include "workload.h"

#include <arpa/inet.h>
#include <sys/resource.h>

#define N_CALLERS 100
#define ROUND_TRIPS 2000

/* The cheapest real pair, so that the difference shows. */
static void
one_async (GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, data);

  g_task_return_int (task, 1);
}

static gssize
one_finish (GAsyncResult *result)
{
  return g_task_propagate_int (G_TASK (result), NULL);
}

async static gint64
call_often (int n)
{
  gint64 sum = 0;

  for (int i = 0; i < n; i++)
    sum += await (aw_gio (one_async (AW_READY), one_finish (AW_RESULT)));
  return sum;
}

static Outcome
run_gio (int n)
{
  return (Outcome){ .checksum = aw_block_on (call_often (n)), .operations = n };
}

async static gint64
call_side_by_side (int n)
{
  AwTask *tasks[N_CALLERS];
  gint64 sum = 0;

  for (int i = 0; i < N_CALLERS; i++)
    tasks[i] = aw_start (call_often (n));
  for (int i = 0; i < N_CALLERS; i++)
    {
      sum += await (aw_join (tasks[i], gint64, NULL));
      aw_task_unref (tasks[i]);
    }
  return sum;
}

static Outcome
run_gio_many (int n)
{
  return (Outcome){ .checksum = aw_block_on (call_side_by_side (n)), .operations = n * N_CALLERS };
}

static Outcome
run_gio_pool (int n)
{
  return (Outcome){ .checksum = aw_block_on (aw_run (call_often (n))), .operations = n };
}

typedef struct
{
  int n_left;
  gint64 *sum;
} Caller;

static void
one_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  Caller *caller = data;

  *caller->sum += one_finish (result);
  if (--caller->n_left > 0)
    one_async (one_cb, caller);
}

static Outcome
call_back_often (int n, int n_callers)
{
  Outcome outcome = { .operations = n * n_callers };
  Caller callers[N_CALLERS];

  for (int i = 0; i < n_callers; i++)
    {
      callers[i] = (Caller){ n, &outcome.checksum };
      one_async (one_cb, &callers[i]);
    }
  while (outcome.checksum < n * n_callers)
    g_main_context_iteration (NULL, TRUE);
  return outcome;
}

static Outcome
run_gio_callbacks (int n)
{
  return call_back_often (n, 1);
}

static Outcome
run_gio_many_callbacks (int n)
{
  return call_back_often (n, N_CALLERS);
}

/* Connects n clients. Then one after the other has a round trip, while the rest are idle. */
static Outcome
be_clients (guint16 port, int n)
{
  struct sockaddr_in address = { AF_INET, htons (port), { htonl (INADDR_LOOPBACK) }, { 0 } };
  g_autofree int *fds = g_new0 (int, n);
  Outcome outcome = { .operations = ROUND_TRIPS };

  for (int i = 0; i < n; i++)
    {
      fds[i] = socket (AF_INET, SOCK_STREAM, 0);
      g_assert_no_errno (connect (fds[i], (struct sockaddr *) &address, sizeof address));
    }
  for (int i = 0; i < ROUND_TRIPS; i++)
    {
      char message[64] = "";

      send (fds[i % n], message, sizeof message, 0);
      outcome.checksum += recv (fds[i % n], message, sizeof message, MSG_WAITALL);
    }
  for (int i = 0; i < n; i++)
    {
      setsockopt (fds[i], SOL_SOCKET, SO_LINGER, &(struct linger){ TRUE, 0 },
                  sizeof (struct linger));
      close (fds[i]);
    }
  return outcome;
}

static GSocket *
listen_for_many (guint16 *port)
{
  struct rlimit files;

  getrlimit (RLIMIT_NOFILE, &files);
  setrlimit (RLIMIT_NOFILE, &(struct rlimit){ files.rlim_max, files.rlim_max });
  return echo_listen (port, NULL);
}

async static Outcome
echo_on_await (int n)
{
  guint16 port = 0;
  g_autoptr (GSocket) listener = listen_for_many (&port);
  g_autoptr (GCancellable) stop = g_cancellable_new ();
  g_autoptr (AwTask) server =
      aw_start (echo_serve (aw_borrow (listener), AW_UNLIMITED, aw_borrow (stop), AW_ERROR));
  Outcome outcome = await (aw_run (be_clients (port, n)));

  g_cancellable_cancel (stop);
  await (aw_join (server, void, NULL));
  return outcome;
}

static Outcome
run_echo (int n)
{
  return aw_block_on (echo_on_await (n));
}

typedef struct
{
  GIOStream *stream;
  int *n_open;
  char buffer[4096];
} Client;

static void read_next (Client *client);

static void
client_free (Client *client)
{
  (*client->n_open)--;
  g_object_unref (client->stream);
  g_free (client);
}

static void
written_cb (GObject *output, GAsyncResult *result, gpointer client)
{
  if (g_output_stream_write_all_finish (G_OUTPUT_STREAM (output), result, NULL, NULL))
    read_next (client);
  else
    client_free (client);
}

static void
read_cb (GObject *input, GAsyncResult *result, gpointer data)
{
  Client *client = data;
  gssize length = g_input_stream_read_finish (G_INPUT_STREAM (input), result, NULL);

  if (length > 0)
    g_output_stream_write_all_async (g_io_stream_get_output_stream (client->stream), client->buffer,
                                     length, G_PRIORITY_DEFAULT, NULL, written_cb, client);
  else
    client_free (client);
}

static void
read_next (Client *client)
{
  g_input_stream_read_async (g_io_stream_get_input_stream (client->stream), client->buffer,
                             sizeof client->buffer, G_PRIORITY_DEFAULT, NULL, read_cb, client);
}

static gboolean
incoming_cb (GSocketService *service, GIOStream *stream, GObject *source, int *n_open)
{
  Client *client = g_new (Client, 1);

  client->stream = g_object_ref (stream);
  client->n_open = n_open;
  (*n_open)++;
  read_next (client);
  return TRUE;
}

static Outcome
run_echo_callbacks (int n)
{
  guint16 port = 0;
  g_autoptr (GSocket) listener = listen_for_many (&port);
  g_autoptr (GSocketService) service = g_socket_service_new ();
  Outcome outcome;
  int n_open = 0;

  g_socket_listener_add_socket (G_SOCKET_LISTENER (service), listener, NULL, NULL);
  g_signal_connect (service, "incoming", G_CALLBACK (incoming_cb), &n_open);
  outcome = aw_block_on (aw_run (be_clients (port, n)));

  g_socket_service_stop (service);
  while (n_open > 0)
    g_main_context_iteration (NULL, TRUE);
  return outcome;
}

const Workload io_workloads[] = {
  { "gio", "call", run_gio, 1000, 100000, UNIT_CPU_NS, 0 },
  { "gio-callbacks", "call", run_gio_callbacks, 1000, 100000, UNIT_CPU_NS, 0 },
  { "gio-many", "call", run_gio_many, 10, 1000, UNIT_CPU_NS, 0 },
  { "gio-many-callbacks", "call", run_gio_many_callbacks, 10, 1000, UNIT_CPU_NS, 0 },
  { "gio-pool", "call", run_gio_pool, 1000, 30000, UNIT_CPU_NS, 0 },
  { "echo", "round trip", run_echo, 10, 1000, UNIT_CPU_NS, 0 },
  { "echo-callbacks", "round trip", run_echo_callbacks, 10, 1000, UNIT_CPU_NS, 0 },
  { 0 },
};
