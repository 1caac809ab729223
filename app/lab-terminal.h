/* What the Lab does with no window. */
#pragma once

#include "lab-inputs.h"

G_BEGIN_DECLS

void lab_terminal_list_lessons (void);

/* These return the exit status. */
int lab_terminal_run (const LabInputs *inputs);
int lab_terminal_run_file (const char *name);

G_END_DECLS
