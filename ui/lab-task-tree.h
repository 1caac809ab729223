/* Every task under the one that started it, with its state at the cursor. */
#pragma once

#include "lab-pane.h"

G_BEGIN_DECLS

#define LAB_TYPE_TASK_TREE (lab_task_tree_get_type ())
G_DECLARE_FINAL_TYPE (LabTaskTree, lab_task_tree, LAB, TASK_TREE, LabPane)

GtkWidget *lab_task_tree_new (void);

G_END_DECLS
