#include "lab-process.h"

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
  GSubprocess *child;
  pid_t group;
  gboolean output_ended;
  gboolean exited;

  LabLineFunc line_func;
  gpointer data;
  GString *line;
  /* For a descendant that has left the group and keeps the pipe open. */
  GCancellable *stop_reading;

  GSource *stop_source;
  guint kill_source;
} Process;

static void
process_free (gpointer data)
{
  Process *self = data;

  g_object_unref (self->child);
  g_object_unref (self->stop_reading);
  g_string_free (self->line, TRUE);
  g_source_unref (self->stop_source);
  g_free (self);
}

static void
signal_group (Process *self, int number)
{
  if (self->group > 0 && !self->exited)
    kill (-self->group, number);
}

static gboolean
kill_cb (gpointer data)
{
  Process *self = data;

  self->kill_source = 0;
  signal_group (self, SIGKILL);
  g_cancellable_cancel (self->stop_reading);
  return G_SOURCE_REMOVE;
}

static gboolean
stop_cb (GCancellable *cancellable, gpointer data)
{
  Process *self = data;

  signal_group (self, SIGTERM);
  self->kill_source = g_timeout_add (GRACE_MS, kill_cb, self);
  return G_SOURCE_REMOVE;
}

static void
return_if_over (GTask *task)
{
  Process *self = g_task_get_task_data (task);

  if (!self->exited || !self->output_ended)
    return;

  g_source_destroy (self->stop_source);
  g_clear_handle_id (&self->kill_source, g_source_remove);

  if (g_subprocess_get_if_signaled (self->child))
    g_task_return_new_error (task, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED,
                             _ ("Ended by signal %d: %s"), g_subprocess_get_term_sig (self->child),
                             g_strsignal (g_subprocess_get_term_sig (self->child)));
  else if (g_subprocess_get_exit_status (self->child) != 0)
    g_task_return_new_error (task, G_SPAWN_EXIT_ERROR, g_subprocess_get_exit_status (self->child),
                             _ ("Exited with status %d"),
                             g_subprocess_get_exit_status (self->child));
  else
    g_task_return_boolean (task, TRUE);
}

static void
exited_cb (GObject *child, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Process *self = g_task_get_task_data (task);

  /* Whatever it left running. */
  signal_group (self, SIGKILL);
  self->exited = TRUE;
  return_if_over (task);
}

static void
flush_line (Process *self)
{
  g_autofree char *text = g_utf8_make_valid (self->line->str, (gssize) self->line->len);

  g_string_truncate (self->line, 0);
  self->line_func (text, self->data);
}

static void
add_byte (Process *self, char byte)
{
  gboolean begins_character = (byte & 0xc0) != 0x80;

  if (byte == '\n' || self->line->len >= (begins_character ? MAX_LINE : MAX_LINE + 3))
    flush_line (self);
  if (byte != '\n')
    g_string_append_c (self->line, byte);
}

static void read_cb (GObject *stream, GAsyncResult *result, gpointer data);

/* Takes the task. */
static void
read_more (gpointer task)
{
  Process *self = g_task_get_task_data (task);

  g_input_stream_read_bytes_async (g_subprocess_get_stdout_pipe (self->child), CHUNK_SIZE,
                                   G_PRIORITY_DEFAULT, self->stop_reading, read_cb, task);
}

static void
read_cb (GObject *stream, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Process *self = g_task_get_task_data (task);
  g_autoptr (GBytes) chunk =
      g_input_stream_read_bytes_finish (G_INPUT_STREAM (stream), result, NULL);
  gsize size = 0;
  const char *bytes = chunk != NULL ? g_bytes_get_data (chunk, &size) : NULL;

  for (gsize i = 0; i < size; i++)
    add_byte (self, bytes[i]);
  if (size > 0)
    {
      g_timeout_add_once (REST_MS, read_more, g_steal_pointer (&task));
      return;
    }

  if (self->line->len > 0)
    flush_line (self);
  self->output_ended = TRUE;
  return_if_over (task);
}

void
lab_process_run_async (GSubprocessLauncher *launcher,
                       const char *const *argv,
                       GCancellable *cancellable,
                       LabLineFunc line_func,
                       GAsyncReadyCallback callback,
                       gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);
  GError *error = NULL;
  GSubprocess *child = g_subprocess_launcher_spawnv (launcher, argv, &error);
  const char *pid;
  Process *self;

  if (child == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  /* NULL if it has ended already. */
  pid = g_subprocess_get_identifier (child);
  self = g_new (Process, 1);
  *self = (Process){
    .child = child,
    .group = pid != NULL ? (pid_t) g_ascii_strtoll (pid, NULL, 10) : 0,
    .line_func = line_func,
    .data = data,
    .line = g_string_new (NULL),
    .stop_reading = g_cancellable_new (),
    .stop_source = g_cancellable_source_new (cancellable),
  };
  g_task_set_task_data (task, self, process_free);

  g_source_set_callback (self->stop_source, G_SOURCE_FUNC (stop_cb), self, NULL);
  g_source_attach (self->stop_source, NULL);
  g_subprocess_wait_async (child, NULL, exited_cb, g_object_ref (task));
  read_more (g_steal_pointer (&task));
}

gboolean
lab_process_run_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

static void
set_up_child (gpointer data)
{
  setsid ();
  prctl (PR_SET_PDEATHSIG, SIGKILL);
}

GSubprocessLauncher *
lab_process_launcher_new (void)
{
  GSubprocessLauncher *launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);

  g_subprocess_launcher_set_child_setup (launcher, set_up_child, NULL, NULL);
  return launcher;
}
