/* The source of what is selected, and beside it the C that awaitc generated.
 * Property: "show-generated". */
#pragma once

#include "trace-model.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define LAB_TYPE_SOURCE_PANE (lab_source_pane_get_type ())
G_DECLARE_FINAL_TYPE (LabSourcePane, lab_source_pane, LAB, SOURCE_PANE, GtkBox)

void lab_source_pane_set_model (LabSourcePane *self, TraceModel *model);

void lab_source_pane_show_lesson (LabSourcePane *self, const char *id);

/* Shows the first source that the model names. Relative paths are looked for in @folder. */
void lab_source_pane_show_trace (LabSourcePane *self, GFile *folder);

/* Puts a button at the end of the pane's bar. */
void lab_source_pane_add_button (LabSourcePane *self, GtkWidget *button);

/* Lets an editor take the pane's whole place, bar included; NULL gives it back. */
void lab_source_pane_set_editor (LabSourcePane *self, GtkWidget *editor);

G_END_DECLS
