/* The user's own code: its text, the compiler's messages at their lines, and its output. */
#pragma once

#include "lab-program.h"
#include "lab-source-pane.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define LAB_TYPE_EDITOR (lab_editor_get_type ())
G_DECLARE_FINAL_TYPE (LabEditor, lab_editor, LAB, EDITOR, AdwBin)

/* Takes @document. The earlier one is dropped, with its edits, and its run is stopped. */
void lab_editor_set_document (LabEditor *self, LabDocument *document);
/* NULL until there is one. */
const LabDocument *lab_editor_get_document (LabEditor *self);
gboolean lab_editor_is_modified (LabEditor *self);

/* As lab_document_save(). */
gboolean lab_editor_save (LabEditor *self, GFile *file, GError **error);

/* Runs the text as it stands. If there are no edits and the file has changed, it is read again.
 * Returns: (transfer none) */
LabProgram *lab_editor_run (LabEditor *self, const char *toolchain, TraceModel *model);

LabSourcePane *lab_editor_get_source_pane (LabEditor *self);

G_END_DECLS
