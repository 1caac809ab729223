/* What is in the timeline's lanes. The work depends on the pixels in view, not on the events. */
#pragma once

#include "lab-brush.h"
#include "lab-timeline-layout.h"

G_BEGIN_DECLS

/* The box of what lasts from @start to @end in a row: wide enough to see, however short. */
LabBox lab_lane_get_box (const LabLayout *layout, int row, gint64 start, gint64 end);

void lab_lane_paint (LabBrush *brush, const LabLayout *layout, int row);

/* From each post to the slice that it became. Where they would hide the lanes, only the one to the
 * slice that starts at @selected_time is drawn. */
void lab_lanes_paint_arrows (LabBrush *brush, const LabLayout *layout, gint64 selected_time);

G_END_DECLS
