/* The log of a model. It follows the end unless it is scrolled up. */
#pragma once

#include "trace-model.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define LAB_TYPE_LOG_PANE (lab_log_pane_get_type ())
G_DECLARE_FINAL_TYPE (LabLogPane, lab_log_pane, LAB, LOG_PANE, GtkBox)

void lab_log_pane_set_model (LabLogPane *self, TraceModel *model);

/* Copies the lines that pass the filter. */
void lab_log_pane_copy (LabLogPane *self);
/* Hides the lines so far. They stay in the trace. */
void lab_log_pane_clear (LabLogPane *self);
void lab_log_pane_focus_filter (LabLogPane *self);

G_END_DECLS
