/* What one window works on: the model that its panes show, and whatever is filling that model.
 * Runs that overlap share a model; a run that starts alone gets a fresh one.
 *
 * Signals: model-changed () and busy-changed (). */
#pragma once

#include "lab-run.h"
#include "trace-model.h"

G_BEGIN_DECLS

#define LAB_TYPE_SESSION (lab_session_get_type ())
G_DECLARE_FINAL_TYPE (LabSession, lab_session, LAB, SESSION, GObject)

LabSession *lab_session_new (void);

LabGate *lab_session_get_gate (LabSession *self);
/* NULL at first. */
TraceModel *lab_session_get_model (LabSession *self);
/* Whether there is anything for Stop to stop. */
gboolean lab_session_is_busy (LabSession *self);

/* Whether lessons are running in this process, where Pause can hold them. */
gboolean lab_session_has_runs (LabSession *self);

/* Starts a run and records it. */
void lab_session_start (LabSession *self, LabRun *run);

/* Ends all that is running, and a pause, and shows a model from elsewhere: a file, or a stream that
 * is still arriving. Then Stop fires @feed, and the session is busy until lab_session_release(). */
void lab_session_show (LabSession *self, TraceModel *model, GCancellable *feed);
void lab_session_release (LabSession *self, GCancellable *feed);

/* Cancels all that is running. While paused, the runs stay held. */
void lab_session_stop (LabSession *self);

/* Records a heartbeat, after a stall of so many microseconds, if lessons are running. */
void lab_session_beat (LabSession *self, gint64 stall);

G_END_DECLS
