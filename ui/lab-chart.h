/* The bars that a lesson has measured, scaled to the longest. */
#pragma once

#include "lab-run.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define LAB_TYPE_CHART (lab_chart_get_type ())
G_DECLARE_FINAL_TYPE (LabChart, lab_chart, LAB, CHART, GtkGrid)

void lab_chart_clear (LabChart *self);

/* Adds those of the run's bars that it lacks. Returns: how many it has */
int lab_chart_update (LabChart *self, LabRun *run);

G_END_DECLS
