#include "lab-options.h"

#include "lab-course.h"

static const GOptionEntry entries[] = {
  { "list", 'l', 0, G_OPTION_ARG_NONE, NULL, N_ ("List the lessons"), NULL },
  { "run", 'r', 0, G_OPTION_ARG_STRING, NULL, N_ ("Run a lesson, and print its log"), "ID" },
  { "set", 's', 0, G_OPTION_ARG_STRING_ARRAY, NULL, N_ ("Set an input of that lesson"),
    N_ ("INPUT=VALUE") },
  { "run-file", 0, 0, G_OPTION_ARG_FILENAME, NULL,
    N_ ("Compile and run a C file, and print its output"), N_ ("FILE") },
  { "autoquit", 0, 0, G_OPTION_ARG_NONE, NULL,
    N_ ("Exit once the run has ended or the file is open"), NULL },
  { "headless", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Run with no window"), NULL },
  { "version", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Print the version"), NULL },
  { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, N_ ("[FILE]") },
  G_OPTION_ENTRY_NULL,
};

void
lab_options_declare (GApplication *application)
{
  g_application_add_main_option_entries (application, entries);
  g_application_set_option_context_summary (
      application, _ ("See how async and await work, on real threads and a real main loop"));
}

static const char *
find_conflict (const LabOptions *self, const char *const *files, const char *const *assignments)
{
  gboolean runs = self->inputs.lesson != NULL;

  if (files != NULL && g_strv_length ((char **) files) + self->run_file > 1)
    return _ ("Only one file can be opened at a time");
  if (runs && self->file != NULL)
    return _ ("Give either a file or --run, not both");
  if (!runs && assignments != NULL)
    return _ ("--set needs --run");
  if (!runs && !self->run_file && self->headless)
    return _ ("--headless needs --run or --run-file");
  if (!runs && self->autoquit && self->file == NULL)
    return _ ("--autoquit needs --run or a file");
  if (runs && self->headless && self->inputs.lesson->needs_display)
    return _ ("This lesson opens a window, so it cannot run with --headless");
  return NULL;
}

gboolean
lab_options_parse (LabOptions *self, GVariantDict *dictionary, GError **error)
{
  g_autofree const char **files = NULL;
  g_autofree const char **assignments = NULL;
  const char *id = NULL;
  const char *conflict;

  g_variant_dict_lookup (dictionary, "run", "&s", &id);
  g_variant_dict_lookup (dictionary, "set", "^a&s", &assignments);
  g_variant_dict_lookup (dictionary, G_OPTION_REMAINING, "^a&ay", &files);
  *self = (LabOptions){
    .file = files != NULL ? files[0] : NULL,
    .autoquit = g_variant_dict_contains (dictionary, "autoquit"),
    .headless = g_variant_dict_contains (dictionary, "headless"),
    .list = g_variant_dict_contains (dictionary, "list"),
    .version = g_variant_dict_contains (dictionary, "version"),
  };

  self->run_file = g_variant_dict_lookup (dictionary, "run-file", "^&ay", &self->file);

  if (id != NULL)
    {
      const LabLesson *lesson = lab_course_find (id, error);

      if (lesson == NULL)
        return FALSE;
      self->inputs = lab_inputs_for (lesson);
    }

  conflict = find_conflict (self, files, assignments);
  if (conflict != NULL)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, conflict);
      return FALSE;
    }

  for (gsize i = 0; assignments != NULL && assignments[i] != NULL; i++)
    if (!lab_inputs_parse (&self->inputs, assignments[i], error))
      return FALSE;
  return TRUE;
}
