#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  LAB_SEVERITY_NOTE,
  LAB_SEVERITY_WARNING,
  LAB_SEVERITY_ERROR,
} LabSeverity;

typedef struct
{
  LabSeverity severity;
  guint line;
  /* Points into the text that was parsed. */
  const char *message;
} LabDiagnostic;

/* Reads a compiler's "NAME:12:3: error: message", if it is about the file @name. */
gboolean lab_diagnostic_parse (LabDiagnostic *self, const char *text, const char *name);

G_END_DECLS
