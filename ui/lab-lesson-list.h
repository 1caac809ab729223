/* The course: lessons under the headings of their groups, each with a button for "win.run-lesson".
 * It keeps the inputs that the user chose for each.
 *
 * Signal: selected (), when the selected row or its name changes. */
#pragma once

#include "lab-inputs.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define LAB_TYPE_LESSON_LIST (lab_lesson_list_get_type ())
G_DECLARE_FINAL_TYPE (LabLessonList, lab_lesson_list, LAB, LESSON_LIST, AdwBin)

/* Lessons are added in the order of the course. The first is selected. */
void lab_lesson_list_add (LabLessonList *self, const LabLesson *lesson);

/* Selects the lesson with this id, or none. Returns its inputs, which may be changed. */
LabInputs *lab_lesson_list_select (LabLessonList *self, const char *id);
LabInputs *lab_lesson_list_get_selected (LabLessonList *self);

/* Names and selects the row of the user's own code, whose button is for "win.run-code". */
void lab_lesson_list_set_code (LabLessonList *self, const char *name);
gboolean lab_lesson_list_is_code_selected (LabLessonList *self);

G_END_DECLS
