#include "lab-course.h"

#include "lab-course-list.h"

#define DECLARE(name) extern const LabLesson lab_lesson_##name;
#define ADDRESS(name) &lab_lesson_##name,

LAB_FOR_EACH_LESSON (DECLARE)

const LabLesson *const lab_course[] = { LAB_FOR_EACH_LESSON (ADDRESS) NULL };

const LabLesson *
lab_course_find (const char *id, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (gsize i = 0; lab_course[i] != NULL; i++)
    {
      if (g_str_equal (lab_course[i]->id, id))
        return lab_course[i];
      g_string_append_printf (known, "%s%s", i > 0 ? ", " : "", lab_course[i]->id);
    }

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("There is no lesson “%s”. The lessons are: %s"), id, known->str);
  return NULL;
}
