/* One run of the user's own code. awaitc compiles it to a module, and a child process, the host,
 * loads that and runs its main() or its lesson.
 *
 * Signals:
 *   printed (const char *line)  from the compiler or the program
 *   compiled ()                 the program is about to start
 *   finished ()
 * None comes from within lab_program_start(). */
#pragma once

#include "lab-document.h"
#include "trace-model.h"

G_BEGIN_DECLS

/* Where the host finds the pipe for its trace: out of the way of those that libraries open. */
#define LAB_TRACE_FD 63

#define LAB_TYPE_PROGRAM (lab_program_get_type ())
G_DECLARE_FINAL_TYPE (LabProgram, lab_program, LAB, PROGRAM, GObject)

/* Runs the document's text as it is now. @toolchain is a file for lab_toolchain_load(). The events
 * go to @model, if it is not NULL. The program keeps itself alive until it has finished. */
LabProgram *
lab_program_start (const char *toolchain, const LabDocument *document, TraceModel *model);

/* It stops the compiler or the program. */
GCancellable *lab_program_get_cancellable (LabProgram *self);

gboolean lab_program_is_finished (LabProgram *self);
const GError *lab_program_get_error (LabProgram *self);

/* The C that awaitc made, or NULL. */
const char *lab_program_get_generated (LabProgram *self);

G_END_DECLS
