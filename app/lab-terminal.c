#include "lab-terminal.h"

#include "lab-course.h"
#include "lab-interrupt.h"
#include "lab-run.h"

void
lab_terminal_list_lessons (void)
{
  for (gsize i = 0; lab_course[i] != NULL; i++)
    g_print ("%-16s %s\n", lab_course[i]->id, _ (lab_course[i]->title));
}

static void
logged_cb (LabRun *run, const char *line)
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

  g_signal_connect (run, "logged", G_CALLBACK (logged_cb), NULL);
  lab_interrupt_watch (interrupt_cb, run);
  lab_run_start (run, gate);

  while (lab_run_get_state (run) == AW_TASK_PENDING)
    g_main_context_iteration (NULL, TRUE);
  return lab_run_get_error (run) == NULL ? EXIT_SUCCESS : EXIT_FAILURE;
}
