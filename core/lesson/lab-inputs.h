#pragma once

#include "lab-lesson.h"

G_BEGIN_DECLS

/* A lesson, and a value for each of its inputs. */
typedef struct
{
  const LabLesson *lesson;
  int values[LAB_MAX_INPUTS];
} LabInputs;

guint lab_lesson_count_inputs (const LabLesson *self);

/* The lesson's defaults. */
LabInputs lab_inputs_for (const LabLesson *lesson);

/* The index of the input with this id, or -1. */
int lab_inputs_find (const LabInputs *self, const char *id);

/* Takes an assignment such as "delay=100". */
gboolean lab_inputs_parse (LabInputs *self, const char *assignment, GError **error);

/* The lesson's @source, with these values in the place of its defaults. */
char *lab_inputs_write_as_defaults (const LabInputs *self, const char *source);

G_END_DECLS
