#include "lab-terminal.h"

#include "lab-course.h"
#include "lab-data.h"
#include "lab-interrupt.h"
#include "lab-program.h"
#include "lab-run.h"

void
lab_terminal_list_lessons (void)
{
  for (gsize i = 0; lab_course[i] != NULL; i++)
    g_print ("%-16s %s\n", lab_course[i]->id, _ (lab_course[i]->title));
}

static void
print_cb (GObject *source, const char *line)
{
  g_print ("%s\n", line);
}

static void
interrupt_cb (gpointer run)
{
  lab_run_cancel (run);
}

int
lab_terminal_run (const LabInputs *inputs)
{
  g_autoptr (LabGate) gate = lab_gate_new ();
  g_autoptr (LabRun) run = lab_run_new (inputs);

  g_signal_connect (run, "logged", G_CALLBACK (print_cb), NULL);
  lab_interrupt_watch (interrupt_cb, run);
  lab_run_start (run, gate);

  while (lab_run_get_state (run) == AW_TASK_PENDING)
    g_main_context_iteration (NULL, TRUE);
  return lab_run_get_error (run) == NULL ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int
fail (const GError *error)
{
  g_printerr ("await-lab: %s\n", error->message);
  return EXIT_FAILURE;
}

static void
interrupt_program_cb (gpointer program)
{
  g_cancellable_cancel (lab_program_get_cancellable (program));
}

int
lab_terminal_run_file (const char *name)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (name);
  g_autofree char *toolchain = lab_data_find_toolchain ();
  g_autoptr (GError) error = NULL;
  g_autoptr (LabDocument) document = lab_document_open (file, &error);
  g_autoptr (LabProgram) program = NULL;

  if (document == NULL)
    return fail (error);

  program = lab_program_start (toolchain, document, NULL);
  g_signal_connect (program, "printed", G_CALLBACK (print_cb), NULL);
  lab_interrupt_watch (interrupt_program_cb, program);

  while (!lab_program_is_finished (program))
    g_main_context_iteration (NULL, TRUE);
  return lab_program_get_error (program) == NULL ? EXIT_SUCCESS
                                                 : fail (lab_program_get_error (program));
}
