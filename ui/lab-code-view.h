/* C source in the theme's colours, read-only unless it is made editable. Given a model and its own
 * path, it marks the awaits that are suspended at the model's cursor. Lines count from 1. */
#pragma once

#include "trace-model.h"

#include <gtksourceview/gtksource.h>

G_BEGIN_DECLS

#define LAB_TYPE_CODE_VIEW (lab_code_view_get_type ())
G_DECLARE_FINAL_TYPE (LabCodeView, lab_code_view, LAB, CODE_VIEW, GtkSourceView)

void lab_code_view_set_text (LabCodeView *self, const char *text);
void lab_code_view_set_path (LabCodeView *self, const char *path);
void lab_code_view_set_model (LabCodeView *self, TraceModel *model);

void lab_code_view_clear_highlights (LabCodeView *self);
void lab_code_view_highlight (LabCodeView *self, guint line);

/* Brings a line to the middle, unless it is in sight. */
void lab_code_view_reveal (LabCodeView *self, guint line);

/* Marks a line with a compiler's error or warning. */
void lab_code_view_add_problem (LabCodeView *self, guint line, gboolean is_error, const char *text);
void lab_code_view_clear_problems (LabCodeView *self);

/* Puts the text cursor on a line, and reveals it. */
void lab_code_view_go_to (LabCodeView *self, guint line);
guint lab_code_view_get_cursor_line (LabCodeView *self);

G_END_DECLS
