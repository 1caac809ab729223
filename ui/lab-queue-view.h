/* What waits in each context's queue at the cursor. */
#pragma once

#include "lab-pane.h"

G_BEGIN_DECLS

#define LAB_TYPE_QUEUE_VIEW (lab_queue_view_get_type ())
G_DECLARE_FINAL_TYPE (LabQueueView, lab_queue_view, LAB, QUEUE_VIEW, LabPane)

GtkWidget *lab_queue_view_new (void);

G_END_DECLS
