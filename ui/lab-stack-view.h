/* The async stack and saved locals of the selected task, or else of the last one to run. */
#pragma once

#include "lab-pane.h"

G_BEGIN_DECLS

#define LAB_TYPE_STACK_VIEW (lab_stack_view_get_type ())
G_DECLARE_FINAL_TYPE (LabStackView, lab_stack_view, LAB, STACK_VIEW, LabPane)

GtkWidget *lab_stack_view_new (void);

G_END_DECLS
