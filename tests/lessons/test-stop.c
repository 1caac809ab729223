/* Stop, pressed at each moment of each lesson, leaves no task, post or unread error behind. */
#include "lab-course.h"
#include "recording.h"

#include <gtk/gtk.h>
#include <sys/resource.h>

/* The least that the inputs allow, or the most. */
static char *
extreme_inputs (const LabLesson *lesson, gboolean most)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < lab_lesson_count_inputs (lesson); i++)
    {
      const LabInput *input = &lesson->inputs[i];

      /* A wait of 0 would not suspend, and leave fewer moments. */
      if (input->kind == LAB_INPUT_NUMBER)
        g_string_append_printf (text, "%s%s=%d", text->len > 0 ? " " : "", input->id,
                                most ? input->max : MAX (input->min, 1));
    }
  return g_string_free (text, FALSE);
}

static Recording *
start_extreme (const LabLesson *lesson, gboolean most, guint stop_at)
{
  g_autofree char *inputs = extreme_inputs (lesson, most);

  return recording_start (lesson->id, inputs, stop_at);
}

/* With the longest waits and the most work, none of which may be sat out. */
static void
test_before_the_start (void)
{
  for (gsize i = 0; lab_course[i] != NULL; i++)
    {
      g_autoptr (Recording) stopped = start_extreme (lab_course[i], TRUE, 0);

      g_test_message ("%s", lab_course[i]->id);
      g_assert_cmpint (recording_finish (stopped), ==, AW_TASK_CANCELLED);
    }
}

/* The runs overlap, as they may in the window. */
static void
test_at_each_moment (void)
{
  g_autoptr (GPtrArray) whole = g_ptr_array_new_with_free_func ((GDestroyNotify) recording_free);
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func ((GDestroyNotify) recording_free);

  for (gsize i = 0; lab_course[i] != NULL; i++)
    g_ptr_array_add (whole, start_extreme (lab_course[i], FALSE, RECORDING_NO_STOP));

  for (gsize i = 0; lab_course[i] != NULL; i++)
    {
      Recording *model = whole->pdata[i];

      g_assert_cmpint (recording_finish (model), ==, AW_TASK_SUCCEEDED);
      for (guint moment = 1; moment <= model->moments; moment++)
        g_ptr_array_add (runs, start_extreme (lab_course[i], FALSE, moment));
    }

  for (guint i = 0; i < runs->len; i++)
    {
      Recording *stopped = runs->pdata[i];

      if (recording_finish (stopped) == AW_TASK_FAILED)
        g_error ("Stop at moment %u made it fail:\n%s", stopped->stop_at, stopped->log->str);
    }
  g_test_message ("%u moments", runs->len);
}

/* Nor does a failure, in the lessons that need sockets. */
static void
test_no_descriptors (void)
{
  static const char *const ids[] = { "callbacks", "iterator", "no-thread" };
  struct rlimit old;

  g_assert_no_errno (getrlimit (RLIMIT_NOFILE, &old));
  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++)
    {
      g_autoptr (Recording) r = recording_start (ids[i], "", RECORDING_NO_STOP);
      int lowest_free = dup (STDOUT_FILENO);

      close (lowest_free);
      g_assert_no_errno (setrlimit (RLIMIT_NOFILE, &(struct rlimit){ lowest_free, old.rlim_max }));
      g_assert_cmpint (recording_finish (r), ==, AW_TASK_FAILED);
      g_assert_no_errno (setrlimit (RLIMIT_NOFILE, &old));
      assert_in_order (r->log, "Failed: ", "Too many open files", NULL);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  gtk_disable_setlocale ();
  gtk_init ();

  g_test_add_func ("/stop/before-the-start", test_before_the_start);
  g_test_add_func ("/stop/at-each-moment", test_at_each_moment);
  g_test_add_func ("/stop/no-descriptors", test_no_descriptors);
  return g_test_run ();
}
