/* Shows that the UI thread is alive: a moving pulse, a Fibonacci ticker, the frame rate and the
 * longest stall. It beats while it is mapped.
 *
 * Signal: beat (gint64 stall), about 60 times a second; stall is how many microseconds the main
 * loop stood still before this beat, or 0. */
#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define LAB_TYPE_HEARTBEAT (lab_heartbeat_get_type ())
G_DECLARE_FINAL_TYPE (LabHeartbeat, lab_heartbeat, LAB, HEARTBEAT, GtkBox)

/* In microseconds, since the last reset. */
gint64 lab_heartbeat_get_longest_stall (LabHeartbeat *self);
void lab_heartbeat_reset (LabHeartbeat *self);

G_END_DECLS
