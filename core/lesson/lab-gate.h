/* The gate stands between lessons and the main loop. Open, it passes their work straight on;
 * paused, it holds that work while everything else on the loop goes on. */
#pragma once

#include <await.h>

G_BEGIN_DECLS

/* Use it on the main thread; its contexts take posts from any.
 * Signal: toggled (), when it is paused or opened. */
#define LAB_TYPE_GATE (lab_gate_get_type ())
G_DECLARE_FINAL_TYPE (LabGate, lab_gate, LAB, GATE, GObject)

LabGate *lab_gate_new (void);

/* A context whose work goes through the gate. All of them share one queue. */
AwContext *lab_gate_new_context (LabGate *self, const char *name);

gboolean lab_gate_get_paused (LabGate *self);
void lab_gate_set_paused (LabGate *self, gboolean paused);

/* While paused, lets one continuation through: the oldest held, or else the next to come. */
void lab_gate_step (LabGate *self);

guint lab_gate_count_held (LabGate *self);

G_END_DECLS
