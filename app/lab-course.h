#pragma once

#include "lab-lesson.h"

G_BEGIN_DECLS

/* Every lesson, in the order of app/lessons/meson.build, and then NULL. */
extern const LabLesson *const lab_course[];

/* The error lists the known lessons. */
const LabLesson *lab_course_find (const char *id, GError **error);

G_END_DECLS
