/* Slow slices, unfinished tasks and unread errors. */
#pragma once

#include "lab-pane.h"

G_BEGIN_DECLS

#define LAB_TYPE_TROUBLE_PANE (lab_trouble_pane_get_type ())
G_DECLARE_FINAL_TYPE (LabTroublePane, lab_trouble_pane, LAB, TROUBLE_PANE, LabPane)

G_END_DECLS
