/* The part of the timeline that is painted, and the view of it: what times and rows are shown. */
#pragma once

#include "lab-pane.h"
#include "lab-timeline-layout.h"

G_BEGIN_DECLS

#define LAB_TYPE_TIMELINE_CANVAS (lab_timeline_canvas_get_type ())
G_DECLARE_FINAL_TYPE (LabTimelineCanvas, lab_timeline_canvas, LAB, TIMELINE_CANVAS, LabPane)

/* In nanoseconds, and in pixels. */
GtkAdjustment *lab_timeline_canvas_get_times (LabTimelineCanvas *self);
GtkAdjustment *lab_timeline_canvas_get_rows (LabTimelineCanvas *self);

LabLayout lab_timeline_canvas_get_layout (LabTimelineCanvas *self);

/* Shows @span from @start, as far as the history allows. A view of all of it grows with it. */
void lab_timeline_canvas_show (LabTimelineCanvas *self, double start, double span);

/* Magnifies by @factor, round @time or else round the cursor. */
void lab_timeline_canvas_zoom_at (LabTimelineCanvas *self, double factor, gint64 time);
void lab_timeline_canvas_zoom (LabTimelineCanvas *self, double factor);

/* The row that the keyboard moves in. Setting it scrolls to it. */
int lab_timeline_canvas_get_focus_row (LabTimelineCanvas *self);
void lab_timeline_canvas_set_focus_row (LabTimelineCanvas *self, int row);

void lab_timeline_canvas_set_hover_row (LabTimelineCanvas *self, int row);

G_END_DECLS
