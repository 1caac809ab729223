/* The timeline as a whole: ruler, names, lanes, selection and cursor. */
#pragma once

#include "lab-brush.h"
#include "lab-timeline-layout.h"
#include "trace-model.h"

G_BEGIN_DECLS

/* Either row may be -1. */
void lab_timeline_paint (
    LabBrush *brush, const LabLayout *layout, TraceModel *model, int hover_row, int focus_row);

G_END_DECLS
