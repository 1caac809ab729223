#include "lab-course.h"
#include "lab-run.h"

static char *
load_source (const LabLesson *lesson)
{
  g_autofree char *path = g_strconcat ("/org/awaitlab/AwaitLab/lessons/", lesson->id, ".c", NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  return g_strdup (g_bytes_get_data (bytes, NULL));
}

static void
check_copy (const LabLesson *lesson, guint index)
{
  const LabInput *input = &lesson->inputs[index];
  LabInputs inputs = lab_inputs_for (lesson);
  g_autofree char *source = load_source (lesson);
  g_autofree char *same = lab_inputs_write_as_defaults (&inputs, source);
  g_autofree char *copy = NULL;
  g_autofree char *expected = NULL;

  g_assert_cmpstr (same, ==, source);

  inputs.values[index] = input->kind == LAB_INPUT_SWITCH ? !input->value : 12345;
  copy = lab_inputs_write_as_defaults (&inputs, source);
  expected =
      input->kind == LAB_INPUT_SWITCH
          ? g_strdup_printf ("%s\"), LAB_INPUT_SWITCH, .value = %s }", input->label,
                             input->value ? "FALSE" : "TRUE")
          : g_strdup_printf ("%s\"), LAB_INPUT_NUMBER, 12345, %d, ", input->label, input->min);
  if (strstr (copy, expected) == NULL)
    g_error ("The copy of %s lacks %s", lesson->id, expected);
}

static void
test_a_copy_has_the_values_chosen (void)
{
  for (gsize i = 0; lab_course[i] != NULL; i++)
    for (guint index = 0; index < lab_lesson_count_inputs (lab_course[i]); index++)
      check_copy (lab_course[i], index);
}

static void
test_lesson_without_inputs (void)
{
  static const LabLesson lesson = { .id = "bare" };
  LabInputs inputs = lab_inputs_for (&lesson);
  g_autoptr (LabRun) run = lab_run_new (&inputs);
  g_autoptr (GError) error = NULL;

  g_assert_false (lab_inputs_parse (&inputs, "delay=1", &error));
  g_assert_cmpstr (error->message, ==, "The lesson “bare” has no inputs");

  g_test_expect_message (NULL, G_LOG_LEVEL_CRITICAL, "*no input “delay”");
  g_assert_cmpint (lab_run_get_input (run, "delay"), ==, 0);
  g_test_assert_expected_messages ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/inputs/a-copy-has-the-values-chosen", test_a_copy_has_the_values_chosen);
  g_test_add_func ("/inputs/lesson-without-inputs", test_lesson_without_inputs);
  return g_test_run ();
}
