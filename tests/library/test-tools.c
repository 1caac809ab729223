/* The examples that have no window, run as their users run them. */

#include "folder.h"

#include <arpa/inet.h>
#include <gio/gio.h>
#include <sys/resource.h>

#define N_CLIENTS 10000

#define ARGV(...) ((const char *[]){ __VA_ARGS__, NULL })

typedef struct
{
  int status;
  char *out;
  char *err;
} Run;

static void
run_clear (Run *self)
{
  g_clear_pointer (&self->out, g_free);
  g_clear_pointer (&self->err, g_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, run_clear)

static void
store_result_cb (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}

static GSubprocess *
spawn (const char **argv)
{
  g_autoptr (GError) error = NULL;
  GSubprocess *process = g_subprocess_newv (
      argv, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, &error);

  g_assert_no_error (error);
  return process;
}

/* Runs the main loop meanwhile, for the HTTP server. */
static Run
finish (GSubprocess *process)
{
  g_autoptr (GAsyncResult) result = NULL;
  Run run;

  g_subprocess_communicate_utf8_async (process, NULL, NULL, store_result_cb, &result);
  while (result == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_assert_true (g_subprocess_communicate_utf8_finish (process, result, &run.out, &run.err, NULL));
  g_test_message ("%s", run.err);
  g_assert_true (g_subprocess_get_if_exited (process));
  run.status = g_subprocess_get_exit_status (process);
  g_object_unref (process);
  return run;
}

static Run
shell (const char *script)
{
  return finish (spawn (ARGV ("sh", "-ec", script)));
}

static void
assert_run (Run run, int status, const char *out, const char *err_pattern)
{
  g_assert_cmpint (run.status, ==, status);
  g_assert_cmpstr (run.out, ==, out);
  g_assert_true (g_pattern_match_simple (err_pattern, run.err));
  run_clear (&run);
}

static void
test_checksum_matches (void)
{
  g_auto (Run) expected =
      shell ("mkdir -p tree/a/b/c tree/empty tree/wide\n"
             "seq 300000 >tree/a/0-large; : >tree/a/b/c/nothing\n"
             "for n in $(seq 1100); do echo $n >tree/wide/$n; done\n"
             "for name in 'x y' 'x\\y' 'x\ny' 'é' '-n'; do echo \"$name\" >\"tree/$name\"; done\n"
             "ln -s .. tree/loop; ln -s nowhere tree/dangling; mkfifo tree/fifo\n"
             "find tree -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum");

  g_assert_cmpint (expected.status, ==, 0);
  g_assert_cmpuint (strlen (expected.out), >, 1100 * 64);
  assert_run (shell ("\"$CHECKSUM\" tree"), 0, expected.out, "");
}

static void
test_checksum_errors (void)
{
  g_auto (Run) expected = shell ("echo a >a; sha256sum a a");

  assert_run (shell ("\"$CHECKSUM\" a missing a"), 1, expected.out, "checksum: *missing*");
  assert_run (shell ("\"$CHECKSUM\" a >/dev/full"), 1, "", "checksum: Cannot write*");
  assert_run (shell ("\"$CHECKSUM\""), 2, "", "Usage*");
}

static void
test_line_count (void)
{
  assert_run (shell ("seq 100000 >many; : >none; \"$LINE_COUNT\" many missing . none"), 1,
              "100000 many\n0 none\n", "line-count: *missing*\nline-count: *\n");
  assert_run (shell (": >é; LC_ALL=C \"$LINE_COUNT\" é"), 0, "0 é\n", "");
  assert_run (shell ("\"$LINE_COUNT\" none >/dev/full"), 1, "", "line-count: Cannot write*");
}

/* Each request gets the script's next status. */
static gboolean
answer_cb (GSocketService *service, GIOStream *client, GObject *source, const int **script)
{
  int status = *(*script)++;
  char request[4096] = "";

  g_input_stream_read (g_io_stream_get_input_stream (client), request, sizeof request - 1, NULL,
                       NULL);
  g_assert_true (g_str_has_prefix (request, "GET /page HTTP/1.1\r\n"));
  g_assert_cmpint (status, >, 0);
  g_output_stream_printf (g_io_stream_get_output_stream (client), NULL, NULL, NULL,
                          "HTTP/1.1 %d -\r\nConnection: close\r\nContent-Length: 4\r\n\r\nbody",
                          status);
  return TRUE;
}

/* The script ends with -1, and must be used up. With none, the server never answers. */
static Run
fetch (const int *script)
{
  g_autoptr (GSocketAddress) any = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketService) server =
      g_object_new (G_TYPE_SOCKET_SERVICE, "active", script != NULL, NULL);
  g_autoptr (GSocketAddress) address = NULL;
  const char *timeout = script != NULL ? "--timeout=600000" : "--timeout=20";
  g_autofree char *url = NULL;
  Run run;

  g_signal_connect (server, "incoming", G_CALLBACK (answer_cb), &script);
  g_assert_true (g_socket_listener_add_address (G_SOCKET_LISTENER (server), any,
                                                G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL,
                                                &address, NULL));
  url = g_strdup_printf ("http://127.0.0.1:%d/page",
                         g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (address)));

  run = finish (spawn (ARGV (g_getenv ("FETCH"), timeout, "--retries=2", "--pause=1", url)));
  g_socket_service_stop (server);
  g_assert_true (script == NULL || *script == -1);
  return run;
}

static void
test_fetch_retries (void)
{
  assert_run (fetch ((int[]){ 200, -1 }), 0, "body", "");
  assert_run (fetch ((int[]){ 503, 429, 200, -1 }), 0, "body", "*503*1 ms*429*2 ms\n");
  assert_run (fetch ((int[]){ 500, 500, 502, -1 }), 1, "", "*fetch: 502 Bad Gateway\n");
  assert_run (fetch ((int[]){ 404, -1 }), 1, "", "fetch: 404 Not Found\n");
}

static void
test_fetch_times_out (void)
{
  assert_run (fetch (NULL), 1, "", "*timed out; trying*timed out; trying*timed out\n");
}

static void
test_bad_arguments (void)
{
  assert_run (shell ("\"$FETCH\""), 2, "", "*one http or https URL\n");
  assert_run (shell ("\"$FETCH\" file:///missing"), 2, "", "*one http or https URL\n");
  assert_run (shell ("\"$FETCH\" --timeout=0"), 2, "", "*timeout must be positive*");
  assert_run (shell ("\"$ECHO_SERVER\" 65536"), 2, "", "Usage*");
}

static GSubprocess *
start_echo_server (const char *script, guint16 *port)
{
  GSubprocess *server = spawn (ARGV ("sh", "-ec", script));
  char line[64] = "";

  g_input_stream_read (g_subprocess_get_stdout_pipe (server), line, sizeof line - 1, NULL, NULL);
  g_assert_true (g_str_has_prefix (line, "Listening on 127.0.0.1:"));
  *port = g_ascii_strtoull (strchr (line, ':') + 1, NULL, 10);
  return server;
}

static void
stop_echo_server (GSubprocess *server)
{
  g_subprocess_send_signal (server, SIGTERM);
  assert_run (finish (server), 0, "", "");
}

static int
connect_to (guint16 port)
{
  struct sockaddr_in address = { AF_INET, htons (port), { htonl (INADDR_LOOPBACK) }, { 0 } };
  int fd = socket (AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);

  g_assert_no_errno (connect (fd, (struct sockaddr *) &address, sizeof address));
  return fd;
}

static void
send_number (int fd, int number)
{
  g_assert_cmpint (send (fd, &number, sizeof number, 0), ==, sizeof number);
}

static void
expect_number (int fd, int expected)
{
  int number;

  g_assert_cmpint (recv (fd, &number, sizeof number, MSG_WAITALL), ==, sizeof number);
  g_assert_cmpint (number, ==, expected);
}

/* A reset leaves no port in TIME_WAIT. */
static void
reset (int fd)
{
  setsockopt (fd, SOL_SOCKET, SO_LINGER, &(struct linger){ TRUE, 0 }, sizeof (struct linger));
  close (fd);
}

static void
test_echo_holds_many (void)
{
  static int clients[N_CLIENTS];
  struct rlimit files;
  GSubprocess *server;
  guint16 port;

  getrlimit (RLIMIT_NOFILE, &files);
  if (files.rlim_max < N_CLIENTS + 100)
    {
      g_test_skip ("The limit on open files is too low");
      return;
    }
  server = start_echo_server ("exec \"$ECHO_SERVER\"", &port);
  g_assert_no_errno (setrlimit (RLIMIT_NOFILE, &(struct rlimit){ files.rlim_max, files.rlim_max }));

  /* No more than a hundred are unanswered, so the backlog never overflows. */
  for (int i = 0; i < N_CLIENTS; i++)
    {
      clients[i] = connect_to (port);
      send_number (clients[i], i);
      if (i >= 100)
        expect_number (clients[i - 100], i - 100);
    }
  for (int i = N_CLIENTS - 100; i < N_CLIENTS; i++)
    expect_number (clients[i], i);

  for (int i = 0; i < N_CLIENTS; i++)
    send_number (clients[i], -i);
  for (int i = 0; i < N_CLIENTS; i++)
    expect_number (clients[i], -i);

  for (int i = 100; i < N_CLIENTS; i++)
    reset (clients[i]);
  stop_echo_server (server);
  for (int i = 0; i < 100; i++)
    {
      g_assert_cmpint (recv (clients[i], &port, 1, 0), ==, 0);
      reset (clients[i]);
    }
}

static void
test_echo_survives_a_flood (void)
{
  static guchar block[251 * 256];
  guint16 port;
  GSubprocess *server = start_echo_server ("exec \"$ECHO_SERVER\"", &port);
  int flooder = connect_to (port);
  int other = connect_to (port);
  gssize total = 0, length;

  for (gsize i = 0; i < sizeof block; i++)
    block[i] = i % 251;
  while ((length = send (flooder, block + total % 251, sizeof block - 251, MSG_DONTWAIT)) > 0)
    total += length;
  shutdown (flooder, SHUT_WR);

  send_number (other, 1);
  expect_number (other, 1);

  for (guchar back[4096], *expected = block; (length = recv (flooder, back, sizeof back, 0)) > 0;
       total -= length)
    {
      g_assert_cmpmem (back, length, expected, length);
      expected = block + (expected - block + length) % 251;
    }
  g_assert_cmpint (total, ==, 0);

  stop_echo_server (server);
  close (flooder);
  close (other);
}

static void
test_echo_at_its_limit (void)
{
  guint16 port;
  GSubprocess *server = start_echo_server ("ulimit -n 40; exec \"$ECHO_SERVER\"", &port);
  g_autofree char *second = g_strdup_printf ("\"$ECHO_SERVER\" %u", port);
  int clients[60];

  for (int i = 0; i < 60; i++)
    send_number (clients[i] = connect_to (port), i);
  for (int i = 0; i < 60; i++)
    {
      expect_number (clients[i], i);
      reset (clients[i]);
    }
  assert_run (shell (second), 1, "", "echo-server: *in use\n");
  stop_echo_server (server);
}

int
main (int argc, char **argv)
{
  static const char *const tools[] = { "CHECKSUM", "LINE_COUNT", "FETCH", "ECHO_SERVER" };

  g_assert_cmpint (argc, >, G_N_ELEMENTS (tools));
  for (gsize i = 0; i < G_N_ELEMENTS (tools); i++)
    {
      g_autofree char *path = g_canonicalize_filename (argv[i + 1], NULL);

      g_setenv (tools[i], path, TRUE);
    }
  g_setenv ("LC_ALL", "C.UTF-8", TRUE);
  g_setenv ("GIO_USE_PROXY_RESOLVER", "dummy", TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/examples/checksum/matches-sha256sum", test_checksum_matches);
  g_test_add_func ("/examples/checksum/errors", test_checksum_errors);
  g_test_add_func ("/examples/line-count", test_line_count);
  g_test_add_func ("/examples/fetch/retries", test_fetch_retries);
  g_test_add_func ("/examples/fetch/times-out", test_fetch_times_out);
  g_test_add_func ("/examples/bad-arguments", test_bad_arguments);
  g_test_add_func ("/examples/echo/holds-ten-thousand", test_echo_holds_many);
  g_test_add_func ("/examples/echo/survives-a-flood", test_echo_survives_a_flood);
  g_test_add_func ("/examples/echo/at-its-limit", test_echo_at_its_limit);
  return run_tests_in_a_folder ();
}
