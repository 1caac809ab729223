#include "process.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* What a shell gives for a command that it cannot run. */
#define STATUS_NOT_RUN 127

static volatile sig_atomic_t child;
static volatile sig_atomic_t deferred_signal;

int
fail (const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  (void) fprintf (stderr, "awaitc: error: %s\n", message);
  return EXIT_FAILURE;
}

static int
fail_to_run (const char *program, const char *reason)
{
  fail ("cannot run '%s': %s", program, reason);
  return STATUS_NOT_RUN;
}

static int
decode (int wait_status)
{
  return WIFSIGNALED (wait_status) ? -WTERMSIG (wait_status) : WEXITSTATUS (wait_status);
}

int
process_run (GStrvBuilder *words)
{
  g_auto (GStrv) argv = g_strv_builder_end (words);
  int wait_status = 0;
  pid_t pid;
  int code = posix_spawnp (&pid, argv[0], NULL, NULL, argv, environ);

  if (code != 0)
    return fail_to_run (argv[0], g_strerror (code));

  child = pid;
  if (deferred_signal != 0)
    kill (pid, deferred_signal);
  code = waitpid (pid, &wait_status, 0) == pid ? 0 : errno;
  child = 0;
  return code == 0 ? decode (wait_status) : fail_to_run (argv[0], g_strerror (code));
}

int
process_read (GStrvBuilder *words, char **output)
{
  g_auto (GStrv) argv = g_strv_builder_end (words);
  g_autoptr (GError) error = NULL;
  int wait_status;

  if (!g_spawn_sync (NULL, argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL,
                     NULL, output, NULL, &wait_status, &error))
    return fail_to_run (argv[0], error->message);
  return decode (wait_status);
}

int
process_replace (char *const *words)
{
  execvp (words[0], words);
  return fail_to_run (words[0], g_strerror (errno));
}

static void
pass_on (int number)
{
  deferred_signal = number;
  if (child != 0)
    kill (child, number);
}

void
process_defer_signals (void)
{
  static const int numbers[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM };

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      struct sigaction action;

      /* What nohup or a shell has switched off stays off. */
      sigaction (numbers[i], NULL, &action);
      if (action.sa_handler != SIG_IGN)
        sigaction (numbers[i], &(struct sigaction){ .sa_handler = pass_on, .sa_flags = SA_RESTART },
                   NULL);
    }
}

int
process_finish (int status)
{
  int number = deferred_signal != 0 ? deferred_signal : -status;

  if (number <= 0)
    return status;
  (void) signal (number, SIG_DFL);
  (void) raise (number);
  return EXIT_FAILURE;
}
