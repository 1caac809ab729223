/* Each event is written before its reporter goes on. So a crash loses nothing, a pipe's reader sees
 * it at once, and no thread or timer is needed to flush. */

#include "aw-trace-file-private.h"

#include "aw-trace-file-format-private.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define VARIABLE "AW_TRACE"

static struct
{
  char *path;
  gboolean may_signal;
  /* Negative once the recording is over. Read without the lock, which a fork may leave held. */
  _Atomic int fd;

  GMutex lock;
  AwTraceFormatter formatter;
} trace = { .fd = -1 };

static void
complain (const char *problem, const char *reason)
{
  fprintf (stderr, "Await: cannot %s the trace \"%s\": %s. The program goes on without it.\n",
           problem, trace.path, reason);
}

static void
stop (void)
{
  if (trace.fd >= 0)
    close (trace.fd);
  trace.fd = -1;
}

/* Returns: 0 or an errno */
static int
write_all (const char *bytes, gsize length)
{
  while (length > 0)
    {
      gssize written = write (trace.fd, bytes, length);

      if (written < 0 && errno != EINTR)
        return errno;
      bytes += MAX (written, 0);
      length -= MAX (written, 0);
    }
  return 0;
}

/* A closed pipe or a file size limit would kill the program, whose handlers are not ours to set. */
static int
write_without_signal (const char *bytes, gsize length)
{
  sigset_t signals;
  sigset_t previous;
  int failure;

  sigemptyset (&signals);
  sigaddset (&signals, SIGPIPE);
  sigaddset (&signals, SIGXFSZ);
  pthread_sigmask (SIG_BLOCK, &signals, &previous);

  failure = write_all (bytes, length);
  if (failure == EPIPE || failure == EFBIG)
    sigtimedwait (&signals, NULL, &(struct timespec){ 0 });

  pthread_sigmask (SIG_SETMASK, &previous, NULL);
  return failure;
}

static void
flush (void)
{
  GString *text = trace.formatter.text;
  int failure = (trace.may_signal ? write_without_signal : write_all) (text->str, text->len);

  g_string_truncate (text, 0);
  if (failure != 0)
    {
      complain ("write", g_strerror (failure));
      stop ();
    }
}

void
aw_trace_file_write (const AwEvent *event, gpointer unused)
{
  if (trace.fd < 0)
    return;

  g_mutex_lock (&trace.lock);
  if (trace.fd >= 0)
    {
      gboolean is_last = event->kind == (AwEventKind) AW_MARK_FINISH;

      aw_trace_formatter_add (&trace.formatter, event);
      if (is_last)
        aw_trace_formatter_end (&trace.formatter);
      flush ();
      if (is_last)
        stop ();
    }
  g_mutex_unlock (&trace.lock);
}

static void
finish (void)
{
  AwEvent mark = aw_trace_make_mark (AW_MARK_FINISH);

  aw_trace_file_write (&mark, NULL);
}

/* Returns: NULL, or why the file cannot be had */
static const char *
claim_file (void)
{
  int fd = open (trace.path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOCTTY, 0666);
  struct stat status;
  struct rlimit limit;

  if (fd < 0)
    return g_strerror (errno);

  /* If the program was started with stdout closed, what it prints must not land in the trace. */
  trace.fd = fcntl (fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  close (fd);
  if (trace.fd < 0 || fstat (trace.fd, &status) != 0 || getrlimit (RLIMIT_FSIZE, &limit) != 0)
    return g_strerror (errno);

  trace.may_signal = !S_ISREG (status.st_mode) || limit.rlim_cur != RLIM_INFINITY;
  if (!S_ISREG (status.st_mode))
    return NULL;

  if (flock (trace.fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return "another process is recording to it";
  return ftruncate (trace.fd, 0) == 0 ? NULL : g_strerror (errno);
}

gboolean
aw_trace_file_open (void)
{
  const char *path = secure_getenv (VARIABLE);
  const char *refusal;

  if (path == NULL || path[0] == '\0')
    return FALSE;

  /* The lock alone would not stop a child that starts after this process has gone. */
  trace.path = g_strdup (path);
  g_unsetenv (VARIABLE);

  refusal = claim_file ();
  if (refusal != NULL)
    {
      complain ("open", refusal);
      stop ();
      return FALSE;
    }

  pthread_atfork (NULL, NULL, stop);
  atexit (finish);
  aw_trace_formatter_begin (&trace.formatter, getpid (), program_invocation_short_name);
  flush ();
  return trace.fd >= 0;
}
