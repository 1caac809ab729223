#include "lab-process.h"

#include "lab-janitor.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

/* How long a process has for its cleanups after SIGTERM. */
#define GRACE_MS 300
#define CHUNK_SIZE 16384
/* Between reads, so that endless output leaves time to paint. A low priority would not do: slow
 * painting would then hold up the output for good. */
#define REST_MS 4
/* A longer line comes in pieces. */
#define MAX_LINE 4096

typedef struct
{
  LabLineFunc func;
  gpointer data;
  GString *line;
} Output;

static void
flush_line (Output *self)
{
  g_autofree char *text = g_utf8_make_valid (self->line->str, (gssize) self->line->len);

  g_string_truncate (self->line, 0);
  self->func (text, self->data);
}

static void
add_byte (Output *self, char byte)
{
  gboolean begins_character = (byte & 0xc0) != 0x80;

  if (byte == '\n' || self->line->len >= (begins_character ? MAX_LINE : MAX_LINE + 3))
    flush_line (self);
  if (byte != '\n')
    g_string_append_c (self->line, byte);
}

async static void
read_lines (GInputStream *stream, LabLineFunc func, gpointer data, GCancellable *cancellable)
{
  g_autoptr (GString) line = g_string_new (NULL);
  Output output = { func, data, line };
  char chunk[CHUNK_SIZE] = "";
  gssize size;

  while ((size = await (aw_call (g_input_stream_read, stream, NULL, chunk, sizeof chunk,
                                 G_PRIORITY_DEFAULT, cancellable))) > 0)
    {
      for (gssize i = 0; i < size; i++)
        add_byte (&output, chunk[i]);
      await (aw_delay (REST_MS, NULL, NULL));
    }

  if (line->len > 0)
    flush_line (&output);
}

async void
lab_process_drain (AwTask *reader, GCancellable *stop_reading, GCancellable *cancellable)
{
  if (!await (aw_wait (reader, AW_FOREVER, cancellable, NULL)))
    await (aw_timeout (reader, GRACE_MS, stop_reading, NULL));
}

async static void
see_to_its_end (GSubprocess *child, GPid group, GCancellable *cancellable)
{
  g_autoptr (AwTask) exit = aw_start (aw_call (g_subprocess_wait, child, NULL, NULL));

  if (!await (aw_wait (exit, AW_FOREVER, cancellable, NULL)))
    {
      kill (-group, SIGTERM);
      await (aw_wait (exit, GRACE_MS, NULL, NULL));
    }

  kill (-group, SIGKILL);
  /* It may have left the group. */
  g_subprocess_force_exit (child);
  await (aw_join (exit, void, NULL));
}

static gboolean
check_status (GSubprocess *child, GError **error)
{
  if (g_subprocess_get_if_signaled (child))
    g_set_error (error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, _ ("Ended by signal %d: %s"),
                 g_subprocess_get_term_sig (child),
                 g_strsignal (g_subprocess_get_term_sig (child)));
  else if (g_subprocess_get_exit_status (child) != 0)
    g_set_error (error, G_SPAWN_EXIT_ERROR, g_subprocess_get_exit_status (child),
                 _ ("Exited with status %d"), g_subprocess_get_exit_status (child));
  return g_subprocess_get_successful (child);
}

static void
join_group (gpointer group)
{
  setpgid (0, GPOINTER_TO_INT (group));
  prctl (PR_SET_PDEATHSIG, SIGKILL);
}

async gboolean
lab_process_run (GSubprocessLauncher *launcher,
                 const char *const *argv,
                 LabLineFunc line_func,
                 gpointer data,
                 GCancellable *cancellable,
                 GError **error)
{
  g_autoptr (GCancellable) stop_reading = g_cancellable_new ();
  g_autoptr (GSubprocess) child = NULL;
  LabJanitor janitor;

  /* The process joins the janitor's group, which that kills if the Lab dies first. */
  if (!lab_janitor_start (&janitor, "kill -s KILL -- -$$", NULL, error))
    return FALSE;

  g_subprocess_launcher_set_child_setup (launcher, join_group, GINT_TO_POINTER (janitor.pid), NULL);
  child = g_subprocess_launcher_spawnv (launcher, argv, error);
  if (child != NULL)
    {
      g_autoptr (AwTask) reader = aw_start (read_lines (g_subprocess_get_stdout_pipe (child),
                                                        line_func, data, aw_borrow (stop_reading)));

      await (see_to_its_end (child, janitor.pid, cancellable));
      await (lab_process_drain (reader, stop_reading, cancellable));
    }

  await (lab_janitor_finish (&janitor));
  return child != NULL && !g_cancellable_set_error_if_cancelled (cancellable, error) &&
         check_status (child, error);
}

GSubprocessLauncher *
lab_process_launcher_new (void)
{
  return g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                    G_SUBPROCESS_FLAGS_STDERR_MERGE);
}
