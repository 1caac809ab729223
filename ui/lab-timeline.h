/* A lane for each thread and task, with its scrollbars, legend and zoom buttons. */
#pragma once

#include "lab-pane.h"

G_BEGIN_DECLS

#define LAB_TYPE_TIMELINE (lab_timeline_get_type ())
G_DECLARE_FINAL_TYPE (LabTimeline, lab_timeline, LAB, TIMELINE, LabPane)

G_END_DECLS
