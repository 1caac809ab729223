#include "lab-inputs.h"

guint
lab_lesson_count_inputs (const LabLesson *self)
{
  guint count = 0;

  while (count < LAB_MAX_INPUTS && self->inputs[count].id != NULL)
    count++;
  return count;
}

LabInputs
lab_inputs_for (const LabLesson *lesson)
{
  LabInputs self = { .lesson = lesson };

  for (guint i = 0; i < LAB_MAX_INPUTS; i++)
    self.values[i] = lesson->inputs[i].value;
  return self;
}

int
lab_inputs_find (const LabInputs *self, const char *id)
{
  for (guint i = 0; i < lab_lesson_count_inputs (self->lesson); i++)
    if (g_str_equal (self->lesson->inputs[i].id, id))
      return (int) i;
  return -1;
}

static void
set_unknown_input_error (const LabLesson *lesson, const char *id, GError **error)
{
  const char *ids[LAB_MAX_INPUTS + 1] = { NULL };
  g_autofree char *known = NULL;

  for (guint i = 0; i < LAB_MAX_INPUTS; i++)
    ids[i] = lesson->inputs[i].id;
  known = g_strjoinv (", ", (char **) ids);

  if (*known == '\0')
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("The lesson “%s” has no inputs"), lesson->id);
  else
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("There is no input “%s”. The lesson’s inputs are: %s"), id, known);
}

gboolean
lab_inputs_parse (LabInputs *self, const char *assignment, GError **error)
{
  gsize length = strcspn (assignment, "=");
  g_autofree char *id = g_strstrip (g_strndup (assignment, length));
  g_autofree char *text = g_strdup (assignment[length] == '=' ? assignment + length + 1 : "");
  int index = lab_inputs_find (self, id);
  const LabInput *input;
  gint64 value;
  int max;

  if (index < 0)
    {
      set_unknown_input_error (self->lesson, id, error);
      return FALSE;
    }

  input = &self->lesson->inputs[index];
  max = input->kind == LAB_INPUT_SWITCH ? 1 : input->max;
  if (!g_ascii_string_to_signed (g_strstrip (text), 10, input->min, max, &value, NULL))
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("The input “%s” takes a whole number from %d to %d"), id, input->min, max);
      return FALSE;
    }

  self->values[index] = (int) value;
  return TRUE;
}

/* { "delay", N_ ("Delay (ms)"), LAB_INPUT_NUMBER, 500, 0, 10000 }
 * { "fail", N_ ("Fail"), LAB_INPUT_SWITCH, .value = TRUE } */
#define DEFAULT_PATTERN                                                                            \
  "(\\{ \"%s\", N_ \\(\"[^\"]*\"\\),\\s+LAB_INPUT_\\w+,\\s+(?:\\.value = )?)\\w+"

char *
lab_inputs_write_as_defaults (const LabInputs *self, const char *source)
{
  char *text = g_strdup (source);

  for (guint i = 0; i < lab_lesson_count_inputs (self->lesson); i++)
    {
      const LabInput *input = &self->lesson->inputs[i];
      g_autofree char *pattern = g_strdup_printf (DEFAULT_PATTERN, input->id);
      g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
      g_autofree char *replacement =
          input->kind == LAB_INPUT_SWITCH
              ? g_strconcat ("\\1", self->values[i] ? "TRUE" : "FALSE", NULL)
              : g_strdup_printf ("\\g<1>%d", self->values[i]);
      g_autofree char *old = text;

      text = g_regex_replace (regex, old, -1, 0, replacement, 0, NULL);
    }
  return text;
}
