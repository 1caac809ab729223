#include "lab-diagnostic.h"

#include <string.h>

static const struct
{
  const char *prefix;
  LabSeverity severity;
} kinds[] = {
  { " error: ", LAB_SEVERITY_ERROR },
  { " fatal error: ", LAB_SEVERITY_ERROR },
  { " warning: ", LAB_SEVERITY_WARNING },
  { " note: ", LAB_SEVERITY_NOTE },
};

static gboolean
skip (const char **text, const char *prefix)
{
  if (!g_str_has_prefix (*text, prefix))
    return FALSE;
  *text += strlen (prefix);
  return TRUE;
}

gboolean
lab_diagnostic_parse (LabDiagnostic *self, const char *text, const char *name)
{
  skip (&text, "./");
  if (!skip (&text, name) || !skip (&text, ":"))
    return FALSE;

  self->line = (guint) g_ascii_strtoull (text, NULL, 10);
  text += strspn (text, "0123456789:");

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (skip (&text, kinds[i].prefix))
      {
        self->severity = kinds[i].severity;
        self->message = text;
        return self->line > 0;
      }
  return FALSE;
}
