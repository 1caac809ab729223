/* Who waits while a socket has nothing to say? With await, no one. */
#include "lab-lesson.h"

#include <errno.h>
#include <sys/socket.h>

static void
receive (int number, int fd)
{
  char byte;

  if (recv (fd, &byte, 1, 0) == 1)
    aw_log ("socket %d: received '%c'", number, byte);
}

/* The kernel watches the socket. All that is left of this function meanwhile is a small frame. */
async static void
await_and_receive (int number, int fd)
{
  aw_log ("socket %d: waiting", number);
  await (aw_fd_wait (fd, G_IO_IN, NULL, NULL));
  receive (number, fd);
}

/* Under aw_run this frees the UI thread too, but only by blocking another in its place. */
static void
block_and_receive (int number, int fd)
{
  aw_log ("socket %d: waiting", number);
  receive (number, fd);
}

/* Starts a reader on one end of a socket pair, and writes to the other end after a while. */
async static gboolean
converse (int number, gboolean blocks, guint ms, GCancellable *cancellable, GError **error)
{
  g_autoptr (AwTask) reader = NULL;
  int ends[2];

  if (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, g_strerror (errno));
      return FALSE;
    }

  if (blocks)
    reader = aw_start (aw_run (block_and_receive (number, ends[0])));
  else
    reader = aw_start (await_and_receive (number, ends[0]));

  if (await (aw_delay (ms, cancellable, NULL)))
    send (ends[1], "x", 1, 0);
  close (ends[1]);

  await (aw_join (reader, void, NULL));
  close (ends[0]);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

async static gboolean
converse_on_all (LabRun *run, gboolean blocks, GCancellable *cancellable, GError **error)
{
  g_autoptr (AwGroup) group = aw_group_new (AW_UNLIMITED, NULL);
  guint ms = lab_run_get_input (run, "delay");

  aw_log (blocks ? "== blocking under aw_run" : "== awaiting the sockets");
  for (int number = 1; number <= lab_run_get_input (run, "sockets"); number++)
    aw_group_add (group, aw_start (converse (number, blocks, ms, cancellable, AW_ERROR)));
  return await (aw_group_join (group, error));
}

async static gboolean
no_thread (LabRun *run, GCancellable *cancellable, GError **error)
{
  return await (converse_on_all (run, FALSE, cancellable, error)) &&
         await (converse_on_all (run, TRUE, cancellable, error));
}

static AwTask *
start (LabRun *run, GCancellable *cancellable)
{
  return aw_start (no_thread (run, cancellable, AW_ERROR));
}

const LabLesson lab_lesson_no_thread = {
  .id = "no-thread",
  .group = LAB_GROUP_THREADS,
  .title = N_ ("There is no thread"),
  .watch = N_ ("Several sockets wait for a byte at once. While they are awaited, the Timeline "
               "shows every thread idle. Under aw_run the same waits fill one pool thread each."),
  .inputs = { { "sockets", N_ ("Sockets"), LAB_INPUT_NUMBER, 3, 1, 32 },
              { "delay", N_ ("Delay (ms)"), LAB_INPUT_NUMBER, 800, 0, 10000 } },
  .start = start,
};
