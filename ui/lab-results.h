/* A run's progress bar and bar chart. It hides itself while there is neither. */
#pragma once

#include "lab-run.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define LAB_TYPE_RESULTS (lab_results_get_type ())
G_DECLARE_FINAL_TYPE (LabResults, lab_results, LAB, RESULTS, GtkBox)

void lab_results_set_run (LabResults *self, LabRun *run);

/* Takes what the run has reported. Call it once per frame. */
void lab_results_update (LabResults *self);

G_END_DECLS
