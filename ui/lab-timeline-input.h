/* What the pointer and the keyboard do on the timeline. */
#pragma once

#include "lab-timeline-canvas.h"

G_BEGIN_DECLS

#define LAB_ZOOM_STEP 2.0

void lab_timeline_input_install_keys (GtkWidgetClass *widget_class);
void lab_timeline_input_attach (LabTimelineCanvas *canvas);

G_END_DECLS
