/* One line of the log: time, thread and text. */
#pragma once

#include "trace-model.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define LAB_TYPE_LOG_ROW (lab_log_row_get_type ())
G_DECLARE_FINAL_TYPE (LabLogRow, lab_log_row, LAB, LOG_ROW, GtkBox)

/* A row that does not wrap is cheaper by far, and has its whole text as a tooltip. */
void lab_log_row_set_line (LabLogRow *self, TraceLine *line, gboolean wrap);

/* Dims the row if it lies after the cursor, and marks it if it belongs to the selection. */
void lab_log_row_relate (LabLogRow *self, TraceModel *model);

/* Whether the line was logged by the selected task or within the selected slice. */
gboolean lab_line_is_selected (TraceLine *line, const TraceSelection *selection);

/* "0.501 [tid:01] end await" */
char *lab_line_to_string (TraceLine *line);

/* A list of TraceLine, one to a line. */
char *lab_log_to_string (GListModel *lines);

G_END_DECLS
