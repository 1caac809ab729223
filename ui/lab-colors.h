#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* The task's colour in the current style. Work that belongs to no task, number 0, is grey. */
void lab_task_color (guint task_number, GdkRGBA *color);

/* For stalls and failures. No task has it. */
void lab_alarm_color (GdkRGBA *color);

/* For text on top of any of the above. */
void lab_inverse_color (GdkRGBA *color);

void lab_foreground_color (GtkWidget *widget, GdkRGBA *color);

/* Redraws @widget whenever these colours change. */
void lab_follow_colors (GtkWidget *widget);

/* A dot in a task's colour, or a blank of that size for number 0. */
#define LAB_TYPE_SWATCH (lab_swatch_get_type ())
G_DECLARE_FINAL_TYPE (LabSwatch, lab_swatch, LAB, SWATCH, GtkWidget)

GtkWidget *lab_swatch_new (void);
void lab_swatch_set_task (LabSwatch *self, guint task_number);

G_END_DECLS
