/* The tree of tasks, an async stack and the contexts' queues, all at the cursor. */
#pragma once

#include "lab-pane.h"

G_BEGIN_DECLS

#define LAB_TYPE_TASKS_PANE (lab_tasks_pane_get_type ())
G_DECLARE_FINAL_TYPE (LabTasksPane, lab_tasks_pane, LAB, TASKS_PANE, LabPane)

G_END_DECLS
