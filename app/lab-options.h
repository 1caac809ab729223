#pragma once

#include "lab-inputs.h"

G_BEGIN_DECLS

/* The exit status for a wrong command line. */
#define LAB_EXIT_USAGE 2

/* What a command line asks for. */
typedef struct
{
  /* Its lesson is NULL if none is to run. */
  LabInputs inputs;
  /* It lasts as long as the dictionary. */
  const char *file;
  gboolean run_file;
  gboolean autoquit;
  gboolean headless;
  gboolean list;
  gboolean version;
} LabOptions;

void lab_options_declare (GApplication *application);
gboolean lab_options_parse (LabOptions *self, GVariantDict *dictionary, GError **error);

G_END_DECLS
