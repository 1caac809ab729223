/* Moves a model's cursor: by hand, by events, or as a slow replay. Property: "replaying". */
#pragma once

#include "trace-model.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define LAB_TYPE_TRANSPORT (lab_transport_get_type ())
G_DECLARE_FINAL_TYPE (LabTransport, lab_transport, LAB, TRANSPORT, GtkBox)

void lab_transport_set_model (LabTransport *self, TraceModel *model);

void lab_transport_go_back (LabTransport *self);
void lab_transport_go_forward (LabTransport *self);
void lab_transport_go_live (LabTransport *self);

G_END_DECLS
