/* How C source looks: its syntax colours, its highlighted lines, and the marks in its gutter. */
#pragma once

#include <gtksourceview/gtksource.h>

G_BEGIN_DECLS

#define LAB_TAG_HIGHLIGHT "highlight"
#define LAB_MARK_ERROR "error"
#define LAB_MARK_WARNING "warning"

/* Defines the tag and the marks' categories, and follows light and dark from then on. */
void lab_code_style_apply (GtkSourceView *view);

/* The category for an await that this task is suspended at. */
const char *lab_code_style_get_await_category (guint task_number);

void lab_code_style_describe_mark (GtkSourceMark *mark, const char *tooltip);

G_END_DECLS
