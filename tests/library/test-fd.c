#include "helpers.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

typedef struct
{
  int near;
  int far;
} Pair;

static Pair
pair_open (void)
{
  int fds[2];

  g_assert_no_errno (socketpair (AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, fds));
  return (Pair){ fds[0], fds[1] };
}

static void
pair_close (Pair pair)
{
  close (pair.near);
  close (pair.far);
}

static void
send_byte (int fd)
{
  g_assert_cmpint (write (fd, "x", 1), ==, 1);
}

async static GIOCondition
wait_here (int fd, GIOCondition condition, GCancellable *cancellable, GError **error)
{
  GThread *thread = g_thread_self ();
  GIOCondition ready = await (aw_fd_wait (fd, condition, cancellable, error));

  g_assert_true (thread == g_thread_self ());
  return ready;
}

async static void
test_several_on_one (void)
{
  Pair pair = pair_open ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (AwTask) first = aw_start (wait_here (pair.near, G_IO_IN, NULL, AW_ERROR));
  g_autoptr (AwTask) second = aw_start (wait_here (pair.near, G_IO_IN, NULL, AW_ERROR));
  g_autoptr (AwTask) cancelled =
      aw_start (wait_here (pair.near, G_IO_IN, aw_borrow (cancellable), AW_ERROR));

  g_assert_cmpint (await (wait_here (pair.near, G_IO_IN | G_IO_OUT, NULL, NULL)), ==, G_IO_OUT);
  g_cancellable_cancel (cancellable);
  await (aw_join (cancelled, void, NULL));
  assert_failed (cancelled, G_IO_ERROR_CANCELLED);
  g_assert_cmpint (aw_task_get_state (first), ==, AW_TASK_PENDING);

  send_byte (pair.far);
  g_assert_cmpint (await (aw_join (first, GIOCondition, NULL)), ==, G_IO_IN);
  g_assert_cmpint (await (aw_join (second, GIOCondition, NULL)), ==, G_IO_IN);
  pair_close (pair);
}

async static void
test_odd_descriptors (void)
{
  int file = open ("/proc/self/exe", O_RDONLY | O_CLOEXEC);
  g_autoptr (GError) error = NULL;
  int pipe_fds[2];

  g_assert_cmpint (await (aw_fd_wait (file, G_IO_IN, NULL, NULL)), ==, G_IO_IN);
  close (file);

  g_assert_no_errno (pipe (pipe_fds));
  close (pipe_fds[1]);
  g_assert_cmpint (await (aw_fd_wait (pipe_fds[0], G_IO_IN, NULL, NULL)), ==, G_IO_HUP);
  close (pipe_fds[0]);

  g_assert_cmpint (await (aw_fd_wait (-1, G_IO_IN, NULL, &error)), ==, 0);
  g_assert_true (g_str_has_prefix (error->message, "Cannot wait for file descriptor -1"));
}

async static void
test_numbers_are_reused (void)
{
  for (int round = 0; round < 1000; round++)
    {
      Pair pair = pair_open ();
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      g_autoptr (AwTask) wait =
          aw_start (aw_fd_wait (pair.near, G_IO_IN, aw_borrow (cancellable), AW_ERROR));

      g_assert_cmpint (aw_task_get_state (wait), ==, AW_TASK_PENDING);
      send_byte (pair.far);
      if (round % 2 == 0)
        g_cancellable_cancel (cancellable);

      /* A started wait needs no context, so blocking on it is safe. */
      g_assert_true (aw_task_block (wait, AW_FOREVER, NULL) || round % 2 == 0);
      pair_close (pair);
    }
}

async static void
volley (int fd)
{
  for (int i = 0; i < 500; i++)
    {
      char byte;

      send_byte (fd);
      g_assert_cmpint (await (aw_fd_wait (fd, G_IO_IN, NULL, NULL)), ==, G_IO_IN);
      g_assert_cmpint (read (fd, &byte, 1), ==, 1);
    }
}

static AwTask *
start_volley (gpointer fd)
{
  return aw_start (volley (GPOINTER_TO_INT (fd)));
}

static void
block_on_volley (int fd)
{
  aw_block_on (volley (fd));
}

async static void
test_on_every_context (void)
{
  Pair one = pair_open (), other = pair_open ();
  g_autoptr (AwLoop) loop = aw_loop_new ("loop");
  g_autoptr (AwTask) on_loop = aw_loop_run (loop, start_volley, GINT_TO_POINTER (one.far));
  g_autoptr (AwTask) on_pool = aw_start (aw_run (volley (other.near)));
  g_autoptr (AwTask) on_private = aw_start (aw_run (block_on_volley (other.far)));

  await (volley (one.near));
  g_assert_true (await (aw_when_all (AW_TASKS (on_loop, on_pool, on_private), NULL)));
  aw_loop_join (loop);
  pair_close (one);
  pair_close (other);
}

static int
count_polled (void)
{
  int timeout, count;

  g_assert_true (g_main_context_acquire (NULL));
  count = g_main_context_query (g_main_context_default (), G_MAXINT, &timeout, NULL, 0);
  g_main_context_release (NULL);
  return count;
}

static void
test_many_are_polled_as_one (void)
{
  g_autoptr (AwGroup) group = aw_group_new (AW_UNLIMITED, NULL);
  int before = count_polled ();
  Pair pairs[400];

  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      pairs[i] = pair_open ();
      aw_group_add (group, aw_start (wait_here (pairs[i].near, G_IO_IN, NULL, AW_ERROR)));
      send_byte (pairs[i].far);
    }
  g_assert_cmpint (count_polled (), <=, before + 1);
  g_assert_true (aw_block_on (aw_group_join (group, NULL)));
  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++)
    pair_close (pairs[i]);
}

static void
test_cancellation_overtakes_the_news (void)
{
  int file = open ("/proc/self/exe", O_RDONLY | O_CLOEXEC);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (AwTask) wait = aw_start (wait_here (file, G_IO_IN, aw_borrow (cancellable), AW_ERROR));

  g_cancellable_cancel (cancellable);
  run_until_complete (wait);
  assert_failed (wait, G_IO_ERROR_CANCELLED);
  close (file);
}

/* A mistake of the program's. The copy keeps the file, and so its place in the epoll, alive. */
async static void
test_closed_under_its_waits (void)
{
  Pair pair = pair_open ();
  int copy = dup (pair.near);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (AwTask) cancelled =
      aw_start (wait_here (copy, G_IO_IN, aw_borrow (cancellable), AW_ERROR));
  g_autoptr (AwTask) reader = NULL;
  g_autoptr (AwTask) writer = NULL;
  int other_copy = dup (pair.near);

  reader = aw_start (wait_here (other_copy, G_IO_IN, NULL, AW_ERROR));
  writer = aw_start (wait_here (other_copy, G_IO_OUT, NULL, AW_ERROR));
  close (copy);
  close (other_copy);
  g_cancellable_cancel (cancellable);
  await (aw_when_all (AW_TASKS (cancelled, reader, writer), NULL));
  assert_failed (cancelled, G_IO_ERROR_CANCELLED);
  g_assert_cmpint (aw_task_get (writer, GIOCondition, NULL), ==, G_IO_OUT);
  g_assert_true (g_str_has_prefix (aw_task_get_error (reader)->message, "Cannot wait for file"));

  /* The epoll now also reports the first copy, for which no one waits. */
  send_byte (pair.far);
  g_assert_cmpint (await (wait_here (pair.near, G_IO_IN, NULL, NULL)), ==, G_IO_IN);
  pair_close (pair);
}

/* A new main context needs an epoll of its own. A failure to make one is not remembered. */
async static void
wait_without_descriptors (int fd)
{
  g_autoptr (GError) error = NULL;
  struct rlimit files;

  getrlimit (RLIMIT_NOFILE, &files);
  g_assert_no_errno (setrlimit (RLIMIT_NOFILE, &(struct rlimit){ 3, files.rlim_max }));
  g_assert_cmpint (await (aw_fd_wait (fd, G_IO_OUT, NULL, &error)), ==, 0);
  g_assert_no_errno (setrlimit (RLIMIT_NOFILE, &files));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_TOO_MANY_OPEN_FILES);
  g_assert_cmpint (await (aw_fd_wait (fd, G_IO_OUT, NULL, NULL)), ==, G_IO_OUT);
}

static gpointer
block_without_descriptors (gpointer fd)
{
  aw_block_on (wait_without_descriptors (GPOINTER_TO_INT (fd)));
  return NULL;
}

static void
test_out_of_descriptors (void)
{
  Pair pair = pair_open ();

  on_other_thread (block_without_descriptors, GINT_TO_POINTER (pair.near));
  pair_close (pair);
}

async static void
test_later_wait_keeps_the_earlier (void)
{
  Pair pair = pair_open ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (AwTask) reader = aw_start (wait_here (pair.near, G_IO_IN, NULL, AW_ERROR));
  g_autoptr (AwTask) urgent =
      aw_start (wait_here (pair.near, G_IO_PRI, aw_borrow (cancellable), AW_ERROR));

  send_byte (pair.far);
  g_assert_cmpint (await (aw_join (reader, GIOCondition, NULL)), ==, G_IO_IN);
  g_cancellable_cancel (cancellable);
  await (aw_join (urgent, void, NULL));
  assert_failed (urgent, G_IO_ERROR_CANCELLED);
  pair_close (pair);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_async_test ("/fd/several-on-one", test_several_on_one);
  add_async_test ("/fd/odd-descriptors", test_odd_descriptors);
  add_async_test ("/fd/numbers-are-reused", test_numbers_are_reused);
  add_async_test ("/fd/on-every-context", test_on_every_context);
  g_test_add_func ("/fd/many-are-polled-as-one", test_many_are_polled_as_one);
  g_test_add_func ("/fd/cancellation-overtakes-the-news", test_cancellation_overtakes_the_news);
  add_async_test ("/fd/closed-under-its-waits", test_closed_under_its_waits);
  g_test_add_func ("/fd/out-of-descriptors", test_out_of_descriptors);
  add_async_test ("/fd/later-wait-keeps-the-earlier", test_later_wait_keeps_the_earlier);
  return g_test_run ();
}
