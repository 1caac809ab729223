/* What is in the timeline's lanes. The work depends on the pixels in view, not on the events. */
#pragma once

#include "lab-brush.h"
#include "lab-timeline-layout.h"

G_BEGIN_DECLS

/* The box of what lasts from @start to @end in a row: wide enough to see, however short. */
LabBox lab_lane_get_box (const LabLayout *layout, int row, gint64 start, gint64 end);

void lab_lane_paint (LabBrush *brush, const LabLayout *layout, int row);

G_END_DECLS
