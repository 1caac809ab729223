/* The last lines that the compiler and the program printed. It hides while it has none.
 *
 * Signal: picked (const char *line), when the user puts the text cursor in a line. */
#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define LAB_TYPE_OUTPUT (lab_output_get_type ())
G_DECLARE_FINAL_TYPE (LabOutput, lab_output, LAB, OUTPUT, AdwBin)

void lab_output_add (LabOutput *self, const char *line);
void lab_output_clear (LabOutput *self);

/* New lines scroll it, until it is cleared. A compiler's first message matters most, and a
 * program's last. */
void lab_output_follow (LabOutput *self);

G_END_DECLS
