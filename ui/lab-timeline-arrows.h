#pragma once

#include "lab-brush.h"
#include "lab-timeline-layout.h"

G_BEGIN_DECLS

/* From each post to the slice that it became. Where they would hide the lanes, only the one to the
 * slice that starts at @selected_time is drawn. */
void lab_arrows_paint (LabBrush *brush, const LabLayout *layout, gint64 selected_time);

G_END_DECLS
