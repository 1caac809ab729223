/* The source of what is selected, and beside it the C that awaitc generated.
 * Property: "show-generated". */
#pragma once

#include "lab-code-view.h"

G_BEGIN_DECLS

#define LAB_TYPE_SOURCE_PANE (lab_source_pane_get_type ())
G_DECLARE_FINAL_TYPE (LabSourcePane, lab_source_pane, LAB, SOURCE_PANE, GtkBox)

void lab_source_pane_set_model (LabSourcePane *self, TraceModel *model);

void lab_source_pane_show_lesson (LabSourcePane *self, const char *id);

/* Shows the first source that the model names. Relative paths are looked for in @folder. */
void lab_source_pane_show_trace (LabSourcePane *self, GFile *folder);

/* For an editor. From lab_source_pane_edit() on, the pane keeps to the text that it is given. */

void lab_source_pane_edit (LabSourcePane *self, const char *path, const char *text);
/* The path that traces and #line call the text by. */
void lab_source_pane_set_path (LabSourcePane *self, const char *path);
const char *lab_source_pane_get_path (LabSourcePane *self);
void lab_source_pane_set_title (LabSourcePane *self, const char *title);
void lab_source_pane_set_generated (LabSourcePane *self, const char *text);
/* They take the place of the Edit a Copy button. */
void lab_source_pane_set_tools (LabSourcePane *self, GtkWidget *tools);
LabCodeView *lab_source_pane_get_view (LabSourcePane *self);

G_END_DECLS
