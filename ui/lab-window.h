#pragma once

#include "lab-program.h"
#include "lab-session.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define LAB_TYPE_WINDOW (lab_window_get_type ())
G_DECLARE_FINAL_TYPE (LabWindow, lab_window, LAB, WINDOW, AdwApplicationWindow)

/* @lessons is the course, in order, and ends with NULL. @toolchain is a file for
 * lab_toolchain_load(). */
LabWindow *lab_window_new (GtkApplication *application,
                           const LabLesson *const *lessons,
                           const char *toolchain);

/* Restores the window's state from @settings, and keeps it there. */
void lab_window_remember_state (LabWindow *self, GSettings *settings);

LabSession *lab_window_get_session (LabWindow *self);

/* Selects a lesson of the course and runs it. It starts once the main loop runs again.
 * Returns: (transfer none) */
LabRun *lab_window_run (LabWindow *self, const LabInputs *inputs);

/* Opens a C file and runs it, unless there are unsaved edits. @error must not be NULL.
 * Returns: (transfer none) */
LabProgram *lab_window_run_file (LabWindow *self, GFile *file, GError **error);

/* Opens a trace, or for editing a file whose name ends in ".c". The window shows any error too. */
void
lab_window_open_async (LabWindow *self, GFile *file, GAsyncReadyCallback callback, gpointer data);
gboolean lab_window_open_finish (LabWindow *self, GAsyncResult *result, GError **error);

G_END_DECLS
