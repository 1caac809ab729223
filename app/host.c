/* The process that the user's own code runs in. It loads what awaitc compiled, and runs its main()
 * or else its lesson. It exports the course, so the copy of a lesson finds all that the original
 * did. */
#include "lab-course.h"
#include "lab-data.h"
#include "lab-interrupt.h"
#include "lab-program.h"
#include "lab-terminal.h"

#include <adwaita.h>
#include <dlfcn.h>
#include <stdio.h>
#include <unistd.h>

typedef int (*MainFunc) (int argc, char **argv, char **environment);

static const LabLesson *
find_lesson (void *module)
{
  const LabLesson *lesson = NULL;

  for (gsize i = 0; lesson == NULL && lab_course[i] != NULL; i++)
    {
      g_autofree char *name = g_strconcat ("lab_lesson_", lab_course[i]->id, NULL);

      lesson = dlsym (module, g_strdelimit (name, "-", '_'));
    }
  return lesson;
}

static int
run_lesson (const LabLesson *lesson)
{
  LabInputs inputs = lab_inputs_for (lesson);

  if (lesson->needs_display)
    adw_init ();
  return lab_interrupt_adjust_status (lab_terminal_run (&inputs));
}

int
main (int argc, char **argv)
{
  const LabLesson *lesson;
  MainFunc module_main;
  void *module;

  if (argc < 2)
    {
      g_printerr ("Usage: await-lab-host MODULE\n");
      return EXIT_FAILURE;
    }

  /* The library has opened a copy, which unlike this one no descendant inherits. */
  close (LAB_TRACE_FD);
  setvbuf (stdout, NULL, _IOLBF, 0);

  module = dlopen (argv[1], RTLD_NOW);
  if (module == NULL)
    {
      g_printerr ("%s\n", dlerror ());
      return EXIT_FAILURE;
    }

  module_main = (MainFunc) dlsym (module, "main");
  if (module_main != NULL)
    return module_main (argc - 1, argv + 1, environ);

  lab_data_set_locale ();
  lesson = find_lesson (module);
  if (lesson != NULL)
    return run_lesson (lesson);

  g_printerr ("%s\n", _ ("There is nothing to run. Define main (), or keep the name of the lesson "
                         "that you copied."));
  return EXIT_FAILURE;
}
