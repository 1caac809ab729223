/* The tabs beside the source: Tasks, Trouble, and a lesson's Results; and its progress bar. */
#pragma once

#include "lab-run.h"
#include "trace-model.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define LAB_TYPE_INSPECTORS (lab_inspectors_get_type ())
G_DECLARE_FINAL_TYPE (LabInspectors, lab_inspectors, LAB, INSPECTORS, GtkBox)

void lab_inspectors_set_model (LabInspectors *self, TraceModel *model);
/* @run may be NULL. */
void lab_inspectors_set_run (LabInspectors *self, LabRun *run);

/* Call it once per frame. */
void lab_inspectors_update (LabInspectors *self);

G_END_DECLS
