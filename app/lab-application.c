#include "lab-application.h"

#include "lab-config.h"
#include "lab-course.h"
#include "lab-data.h"
#include "lab-interrupt.h"
#include "lab-options.h"
#include "lab-terminal.h"
#include "lab-window.h"

/* How long cancelled lessons get to wind up once the window has closed. */
#define GRACE_MS 500

struct _LabApplication
{
  AdwApplication parent_instance;

  LabWindow *window;
  LabSession *session;
  /* Command lines whose lesson or file is not done yet. */
  guint n_requests;
  /* Those of this process's own command line. */
  gboolean autoquit;
  int status;
};

G_DEFINE_FINAL_TYPE (LabApplication, lab_application, ADW_TYPE_APPLICATION)

static void
close_window (gpointer data)
{
  LabApplication *self = data;

  if (self->window != NULL)
    gtk_window_close (GTK_WINDOW (self->window));
}

/* A second launch then exits, when the last reference to its command line is dropped. */
static void
end_request (GApplicationCommandLine *command_line, gboolean succeeded)
{
  LabApplication *self = LAB_APPLICATION (g_application_get_default ());
  int status = succeeded ? EXIT_SUCCESS : EXIT_FAILURE;

  g_application_command_line_set_exit_status (command_line, status);
  if (!g_application_command_line_get_is_remote (command_line))
    self->status = status;
  if (--self->n_requests == 0 && self->autoquit)
    close_window (self);
}

static void
print_cb (GObject *run, const char *line, GApplicationCommandLine *command_line)
{
  g_application_command_line_print (command_line, "%s\n", line);
}

static void
finished_cb (LabRun *run, GApplicationCommandLine *command_line)
{
  end_request (command_line, lab_run_get_error (run) == NULL);
  g_signal_handlers_disconnect_by_data (run, command_line);
}

static void
unref_command_line (gpointer command_line, GClosure *closure)
{
  g_object_unref (command_line);
}

static void
print_lines (gpointer run, const char *signal, GApplicationCommandLine *command_line)
{
  g_signal_connect_data (run, signal, G_CALLBACK (print_cb), g_object_ref (command_line),
                         unref_command_line, G_CONNECT_DEFAULT);
}

static void
run_lesson (LabApplication *self, const LabInputs *inputs, GApplicationCommandLine *command_line)
{
  LabRun *run = lab_window_run (self->window, inputs);

  self->n_requests++;
  print_lines (run, "logged", command_line);
  g_signal_connect (run, "finished", G_CALLBACK (finished_cb), command_line);
}

static void
end_request_with (GApplicationCommandLine *command_line, const GError *error)
{
  if (error != NULL)
    g_application_command_line_printerr (command_line, "await-lab: %s\n", error->message);
  end_request (command_line, error == NULL);
}

static void
opened_cb (GObject *window, GAsyncResult *result, gpointer data)
{
  g_autoptr (GApplicationCommandLine) command_line = data;
  g_autoptr (GError) error = NULL;

  lab_window_open_finish (LAB_WINDOW (window), result, &error);
  end_request_with (command_line, error);
}

static void
program_finished_cb (LabProgram *program, GApplicationCommandLine *command_line)
{
  end_request_with (command_line, lab_program_get_error (program));
  g_signal_handlers_disconnect_by_data (program, command_line);
}

static void
run_file (LabApplication *self, GFile *file, GApplicationCommandLine *command_line)
{
  g_autoptr (GError) error = NULL;
  LabProgram *program = lab_window_run_file (self->window, file, &error);

  if (program == NULL)
    {
      end_request_with (command_line, error);
      return;
    }

  print_lines (program, "printed", command_line);
  g_signal_connect (program, "finished", G_CALLBACK (program_finished_cb), command_line);
}

static void
open_file (LabApplication *self, const LabOptions *options, GApplicationCommandLine *command_line)
{
  g_autoptr (GFile) file =
      g_application_command_line_create_file_for_arg (command_line, options->file);

  self->n_requests++;
  if (options->run_file)
    run_file (self, file, command_line);
  else
    lab_window_open_async (self->window, file, opened_cb, g_object_ref (command_line));
}

static gboolean
grace_over_cb (gpointer over)
{
  *(gboolean *) over = TRUE;
  return G_SOURCE_CONTINUE;
}

/* Lets the cancelled lessons run their cleanups and print their last lines. */
static void
wind_up (LabApplication *self)
{
  gboolean over = FALSE;
  guint grace = g_timeout_add (GRACE_MS, grace_over_cb, &over);

  while (!over && (self->n_requests > 0 || lab_session_is_busy (self->session)))
    g_main_context_iteration (NULL, TRUE);
  g_source_remove (grace);
}

static void
lab_application_window_removed (GtkApplication *application, GtkWindow *window)
{
  LabApplication *self = LAB_APPLICATION (application);

  GTK_APPLICATION_CLASS (lab_application_parent_class)->window_removed (application, window);
  if (window == (GtkWindow *) self->window)
    self->window = NULL;
}

static void
lab_application_activate (GApplication *application)
{
  LabApplication *self = LAB_APPLICATION (application);

  if (self->window == NULL)
    {
      g_autoptr (GSettings) settings = lab_data_open_settings ();
      g_autofree char *toolchain = lab_data_find_toolchain ();

      self->window = lab_window_new (GTK_APPLICATION (self), lab_course, toolchain);
      g_set_object (&self->session, lab_window_get_session (self->window));
      if (settings != NULL)
        lab_window_remember_state (self->window, settings);
    }
  gtk_window_present (GTK_WINDOW (self->window));
}

static int
lab_application_command_line (GApplication *application, GApplicationCommandLine *command_line)
{
  LabApplication *self = LAB_APPLICATION (application);
  g_autoptr (GError) error = NULL;
  LabOptions options;

  /* The caller has checked them, but it may be another version of the Lab. */
  if (!lab_options_parse (&options, g_application_command_line_get_options_dict (command_line),
                          &error))
    {
      g_application_command_line_printerr (command_line, "await-lab: %s\n", error->message);
      return LAB_EXIT_USAGE;
    }

  if (!g_application_command_line_get_is_remote (command_line))
    self->autoquit = options.autoquit;

  g_application_activate (application);
  if (options.inputs.lesson != NULL)
    run_lesson (self, &options.inputs, command_line);
  else if (options.file != NULL)
    open_file (self, &options, command_line);
  return g_application_command_line_get_exit_status (command_line);
}

static int
lab_application_handle_local_options (GApplication *application, GVariantDict *dictionary)
{
  g_autoptr (GError) error = NULL;
  LabOptions options;

  if (!lab_options_parse (&options, dictionary, &error))
    {
      g_printerr ("await-lab: %s\n", error->message);
      return LAB_EXIT_USAGE;
    }

  if (options.version)
    g_print ("await-lab %s\n", LAB_VERSION);
  else if (options.list)
    lab_terminal_list_lessons ();
  else if (options.headless)
    return options.run_file ? lab_terminal_run_file (options.file)
                            : lab_terminal_run (&options.inputs);
  else if (gtk_init_check ())
    return -1;
  else
    {
      g_printerr ("await-lab: %s\n", _ ("There is no display. To run a lesson in the terminal: "
                                        "await-lab --headless --run sample"));
      return EXIT_FAILURE;
    }
  return EXIT_SUCCESS;
}

static void
lab_application_startup (GApplication *application)
{
  G_APPLICATION_CLASS (lab_application_parent_class)->startup (application);
  lab_interrupt_watch (close_window, application);
}

static void
lab_application_shutdown (GApplication *application)
{
  LabApplication *self = LAB_APPLICATION (application);

  if (self->session != NULL)
    wind_up (self);
  g_clear_object (&self->session);
  G_APPLICATION_CLASS (lab_application_parent_class)->shutdown (application);
}

static void
lab_application_class_init (LabApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->handle_local_options = lab_application_handle_local_options;
  application_class->startup = lab_application_startup;
  application_class->command_line = lab_application_command_line;
  application_class->activate = lab_application_activate;
  application_class->shutdown = lab_application_shutdown;
  GTK_APPLICATION_CLASS (klass)->window_removed = lab_application_window_removed;
}

static void
lab_application_init (LabApplication *self)
{
  self->status = EXIT_FAILURE;
  lab_options_declare (G_APPLICATION (self));
}

LabApplication *
lab_application_new (void)
{
  return g_object_new (LAB_TYPE_APPLICATION, "application-id", LAB_APP_ID, "flags",
                       G_APPLICATION_HANDLES_COMMAND_LINE, NULL);
}

int
lab_application_run (LabApplication *self, int argc, char **argv)
{
  int status = g_application_run (G_APPLICATION (self), argc, argv);

  return lab_interrupt_adjust_status (self->autoquit ? self->status : status);
}
