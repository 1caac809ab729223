#include "helpers.h"

#include <sys/socket.h>

/* A thread's work, a socket's readiness and an idle: the three ways that GIO completes a call. */
async static void
use_gio (void)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) file = g_file_new_tmp (NULL, &stream, NULL);
  g_autoptr (GSocket) near = NULL, far = NULL;
  g_autoptr (GSocketConnection) connection = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *contents = NULL;
  g_autoptr (AwContext) afterwards = NULL;
  g_autoptr (AwTask) sender = NULL;
  GInputStream *input;
  char buffer[4] = "";
  gsize length;
  int fds[2];

  g_assert_true (await (
      aw_gio (g_file_replace_contents_async (file, "text", 4, NULL, FALSE, 0, NULL, AW_READY),
              g_file_replace_contents_finish (file, AW_RESULT, NULL, NULL))));
  g_assert_true (await (
      aw_gio (g_file_load_contents_async (file, NULL, AW_READY),
              g_file_load_contents_finish (file, AW_RESULT, &contents, &length, NULL, NULL))));
  g_assert_cmpmem (contents, length, "text", 4);
  g_assert_true (await (aw_call (g_file_delete, file, NULL, G_PRIORITY_DEFAULT, NULL)));
  g_assert_null (await (aw_call (g_file_read, file, &error, G_PRIORITY_DEFAULT, NULL)));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);

  g_assert_no_errno (socketpair (AF_UNIX, SOCK_STREAM, 0, fds));
  near = g_socket_new_from_fd (fds[0], NULL);
  far = g_socket_new_from_fd (fds[1], NULL);
  connection = g_socket_connection_factory_create_connection (near);
  input = g_io_stream_get_input_stream (G_IO_STREAM (connection));
  sender = aw_start (aw_run (g_socket_send (aw_borrow (far), "abc", 3, NULL, NULL)));
  g_assert_cmpint (
      await (aw_call (g_input_stream_read, input, NULL, buffer, 3, G_PRIORITY_DEFAULT, NULL)), ==,
      3);
  g_assert_cmpstr (buffer, ==, "abc");
  await (aw_join (sender, void, NULL));

  afterwards = aw_context_ref_current ();
  g_assert_true (afterwards == context);
}

async static void
use_gio_often (void)
{
  for (int i = 0; i < 20; i++)
    await (use_gio ());
}

/* The main thread blocks, so no GMainContext of the program's runs. */
static void
test_from_the_pool (void)
{
  g_autoptr (AwGroup) group = aw_group_new (AW_UNLIMITED, NULL);
  g_autoptr (AwTask) all = NULL;

  for (int i = 0; i < 4; i++)
    aw_group_add (group, aw_start (aw_run (use_gio_often ())));
  all = aw_start (aw_group_join (aw_borrow (group), AW_ERROR));
  g_assert_true (aw_task_block (all, AW_FOREVER, NULL));
}

static AwTask *
start_using_gio (gpointer data)
{
  return aw_start (use_gio_often ());
}

static void
test_from_our_loop (void)
{
  g_autoptr (AwLoop) loop = aw_loop_new ("loop");
  g_autoptr (AwTask) task = aw_loop_run (loop, start_using_gio, NULL);

  g_assert_true (aw_task_block (task, AW_FOREVER, NULL));
  aw_loop_join (loop);
}

static gboolean
enqueue (AwContext *context, AwContinuation *continuation, gpointer queue)
{
  g_async_queue_push (queue, continuation);
  return TRUE;
}

static void
test_from_a_users_context (void)
{
  g_autoptr (AwContext) context = NULL;
  g_autoptr (AwTask) task = NULL;
  GAsyncQueue *queue = g_async_queue_new ();

  context = aw_context_new ("own", enqueue, queue, (GDestroyNotify) g_async_queue_unref);
  aw_context_push (context);
  task = start_using_gio (NULL);
  aw_context_pop (context);
  while (aw_task_get_state (task) == AW_TASK_PENDING)
    aw_context_dispatch (context, g_async_queue_pop (queue));
  g_assert_cmpint (aw_task_get_state (task), ==, AW_TASK_SUCCEEDED);
}

static gpointer
block_on_gio (gpointer data)
{
  aw_block_on (use_gio ());
  return NULL;
}

static void
test_from_a_private_context (void)
{
  on_other_thread (block_on_gio, NULL);
}

typedef struct
{
  GAsyncReadyCallback callback;
  gpointer data;
} Ready;

static gpointer
call_back (gpointer data)
{
  g_autofree Ready *ready = data;
  g_autoptr (GObject) result = g_object_new (G_TYPE_OBJECT, NULL);

  ready->callback (NULL, (GAsyncResult *) result, ready->data);
  return NULL;
}

/* Not as GIO would: it calls back before it returns, or from another thread. */
static void
unruly_async (gboolean at_once, GAsyncReadyCallback callback, gpointer data)
{
  Ready *ready = g_memdup2 (&(Ready){ callback, data }, sizeof (Ready));

  if (at_once)
    call_back (ready);
  else
    aw_context_post (aw_context_get_pool (), (AwFunc) (GCallback) call_back, ready, NULL, NULL);
}

static int
unruly_finish (GAsyncResult *result)
{
  return G_IS_OBJECT (result);
}

async static void
test_unruly_callbacks (void)
{
  GThread *thread = g_thread_self ();
  int finished = 0;

  for (int i = 0; i < 20000; i++)
    finished += await (aw_gio (unruly_async (i % 4 == 0, AW_READY), unruly_finish (AW_RESULT)));
  g_assert_cmpint (finished, ==, 20000);
  g_assert_true (g_thread_self () == thread);
}

async static char *
greet (GCancellable *cancellable, GError **error)
{
  return await (aw_delay (1, cancellable, error)) ? g_strdup ("hello") : NULL;
}

static void
greet_async (GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  aw_task_to_async (aw_start (greet (cancellable, AW_ERROR), g_free), NULL, callback, data);
}

static char *
greet_finish (GAsyncResult *result, GError **error)
{
  return aw_task_take (aw_task_from_async_result (result), char *, error);
}

async static void
test_there_and_back (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autofree char *greeting =
      await (aw_gio (greet_async (cancellable, AW_READY), greet_finish (AW_RESULT, NULL)));
  GError *error = NULL;

  g_assert_cmpstr (greeting, ==, "hello");
  g_cancellable_cancel (cancellable);
  g_assert_null (
      await (aw_gio (greet_async (cancellable, AW_READY), greet_finish (AW_RESULT, &error))));
  assert_cancelled (&error);
}

async static void
test_there_and_back_on_the_pool (void)
{
  await (aw_run (test_there_and_back ()));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gio/from-the-pool", test_from_the_pool);
  g_test_add_func ("/gio/from-our-loop", test_from_our_loop);
  g_test_add_func ("/gio/from-a-users-context", test_from_a_users_context);
  g_test_add_func ("/gio/from-a-private-context", test_from_a_private_context);
  add_async_test ("/gio/from-the-main-context", use_gio);
  add_async_test ("/gio/unruly-callbacks", test_unruly_callbacks);
  add_async_test ("/gio/there-and-back", test_there_and_back);
  add_async_test ("/gio/there-and-back-on-the-pool", test_there_and_back_on_the_pool);
  return g_test_run ();
}
