#include "lab-janitor.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* It has to outlive what is sent to its group, or to all of the Lab's processes. */
static void
set_up_janitor (gpointer data)
{
  static const int ignored[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGTTIN, SIGTTOU };

  setpgid (0, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (ignored); i++)
    signal (ignored[i], SIG_IGN);
}

gboolean
lab_janitor_start (LabJanitor *self, const char *command, const char *argument, GError **error)
{
  g_autofree char *script = g_strconcat ("read -r line; ", command, NULL);
  const char *argv[] = { "/bin/sh", "-c", script, "await-lab", argument, NULL };

  return g_spawn_async_with_pipes (
      NULL, (char **) argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL,
      set_up_janitor, NULL, &self->pid, &self->pipe, NULL, NULL, error);
}

async void
lab_janitor_finish (LabJanitor *self)
{
  close (self->pipe);
  await (aw_run (waitpid (self->pid, NULL, 0)));
}
