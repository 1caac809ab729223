#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define LAB_TYPE_APPLICATION (lab_application_get_type ())
G_DECLARE_FINAL_TYPE (LabApplication, lab_application, LAB, APPLICATION, AdwApplication)

LabApplication *lab_application_new (void);

/* Like g_application_run(), but with --autoquit the exit status is that of the lesson or file. */
int lab_application_run (LabApplication *self, int argc, char **argv);

G_END_DECLS
