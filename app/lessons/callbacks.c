/* Fetch a URI, and give NULL on an I/O error: connect, send the request, read the page. */
#include "fetch.h"
#include "lab-lesson.h"
#include "lab-site.h"

#define OUTPUT(connection) g_io_stream_get_output_stream (G_IO_STREAM (connection))
#define INPUT(connection) g_io_stream_get_input_stream (G_IO_STREAM (connection))

/* 1. Blocking: easy to read, but its thread can do nothing else. */

static char *
fetch_blocking (GSocketClient *client, const char *uri, GCancellable *cancellable)
{
  g_autofree char *request = g_strdup_printf ("GET %s\r\n", uri);
  g_autoptr (GSocketConnection) connection = NULL;
  g_autoptr (GDataInputStream) reply = NULL;

  connection = g_socket_client_connect_to_uri (client, uri, 80, cancellable, NULL);
  if (connection == NULL)
    return NULL;

  if (g_output_stream_write (OUTPUT (connection), request, strlen (request), cancellable, NULL) < 0)
    return NULL;

  reply = g_data_input_stream_new (INPUT (connection));
  return g_data_input_stream_read_line (reply, NULL, cancellable, NULL);
}

/* 2. Callbacks: the thread is free, but the locals move to a struct and it reads bottom up. */

typedef struct
{
  char *request;
  GSocketConnection *connection;
} Locals;

static void
locals_free (gpointer data)
{
  Locals *locals = data;

  g_free (locals->request);
  g_clear_object (&locals->connection);
  g_free (locals);
}

static void
read_cb (GObject *reply, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  char *page = g_data_input_stream_read_line_finish ((gpointer) reply, result, NULL, NULL);

  g_task_return_pointer (task, page, g_free);
}

static void
written_cb (GObject *output, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Locals *locals = g_task_get_task_data (task);
  g_autoptr (GDataInputStream) reply = g_data_input_stream_new (INPUT (locals->connection));

  if (g_output_stream_write_finish (G_OUTPUT_STREAM (output), result, NULL) < 0)
    g_task_return_pointer (task, NULL, NULL);
  else
    g_data_input_stream_read_line_async (reply, G_PRIORITY_DEFAULT, g_task_get_cancellable (task),
                                         read_cb, g_object_ref (task));
}

static void
connected_cb (GObject *client, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Locals *locals = g_task_get_task_data (task);

  locals->connection = g_socket_client_connect_to_uri_finish ((gpointer) client, result, NULL);
  if (locals->connection == NULL)
    g_task_return_pointer (task, NULL, NULL);
  else
    g_output_stream_write_async (OUTPUT (locals->connection), locals->request,
                                 strlen (locals->request), G_PRIORITY_DEFAULT,
                                 g_task_get_cancellable (task), written_cb, g_object_ref (task));
}

static void
fetch_async (GSocketClient *client,
             const char *uri,
             GCancellable *cancellable,
             GAsyncReadyCallback callback,
             gpointer data)
{
  GTask *task = g_task_new (client, cancellable, callback, data);
  Locals *locals = g_new0 (Locals, 1);

  locals->request = g_strdup_printf ("GET %s\r\n", uri);
  g_task_set_task_data (task, locals, locals_free);
  g_socket_client_connect_to_uri_async (client, uri, 80, cancellable, connected_cb, task);
}

static char *
fetch_finish (GSocketClient *client, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

/* 3. Await: it reads like the first, and runs like the second. */

async char *
fetch (GSocketClient *client, const char *uri, GCancellable *cancellable)
{
  g_autofree char *request = g_strdup_printf ("GET %s\r\n", uri);
  g_autoptr (GSocketConnection) connection = NULL;
  g_autoptr (GDataInputStream) reply = NULL;

  connection = await (aw_call (g_socket_client_connect_to_uri, client, NULL, uri, 80, cancellable));
  if (connection == NULL)
    return NULL;

  if (await (aw_call (g_output_stream_write, OUTPUT (connection), NULL, request, strlen (request),
                      G_PRIORITY_DEFAULT, cancellable)) < 0)
    return NULL;

  reply = g_data_input_stream_new (INPUT (connection));
  return await (aw_gio (
      g_data_input_stream_read_line_async (reply, G_PRIORITY_DEFAULT, cancellable, AW_READY),
      g_data_input_stream_read_line_finish (reply, AW_RESULT, NULL, NULL)));
}

static void
show (const char *way, char *page)
{
  aw_log ("%s gave %s", way, page != NULL ? page : "NULL");
  g_free (page);
}

async static gboolean
callbacks (LabRun *run, GCancellable *cancellable, GError **error)
{
  g_autoptr (LabSite) site = lab_site_new (lab_run_get_input (run, "latency"), error);
  g_autofree char *uri = NULL;
  GSocketClient *client;

  if (site == NULL)
    return FALSE;

  /* The site hangs up on a request for page 0. */
  uri = lab_site_dup_uri (site, lab_run_get_input (run, "fail") ? 0 : 1);
  client = lab_site_get_client (site);

  await (lab_announce_block (run));
  aw_log ("fetching %s", uri);
  show ("blocking", fetch_blocking (client, uri, cancellable));
  lab_end_block (run);

  show ("callbacks", await (aw_call (fetch, client, NULL, uri, cancellable)));
  show ("await", await (fetch (client, uri, cancellable)));
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static AwTask *
start (LabRun *run, GCancellable *cancellable)
{
  return aw_start (callbacks (run, cancellable, AW_ERROR));
}

const LabLesson lab_lesson_callbacks = {
  .id = "callbacks",
  .group = LAB_GROUP_FIRST_STEPS,
  .title = N_ ("From callbacks to await"),
  .watch = N_ ("A page is fetched from a server on this machine in three ways, with one result. "
               "The blocking function stops the heartbeat, and the callbacks need six functions "
               "and a struct. The one with await reads like the first and runs like the second."),
  .inputs = { { "latency", N_ ("Latency (ms)"), LAB_INPUT_NUMBER, 600, 0, 4000 },
              { "fail", N_ ("Server hangs up"), LAB_INPUT_SWITCH, .value = FALSE } },
  .start = start,
};
