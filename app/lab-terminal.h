/* What the Lab does with no window. */
#pragma once

#include "lab-inputs.h"

G_BEGIN_DECLS

void lab_terminal_list_lessons (void);

/* Returns: the exit status */
int lab_terminal_run (const LabInputs *inputs);

G_END_DECLS
