/* A dot in a task's colour, or a blank of that size for number 0. */
#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define LAB_TYPE_SWATCH (lab_swatch_get_type ())
G_DECLARE_FINAL_TYPE (LabSwatch, lab_swatch, LAB, SWATCH, GtkWidget)

GtkWidget *lab_swatch_new (void);
void lab_swatch_set_task (LabSwatch *self, guint task_number);

G_END_DECLS
