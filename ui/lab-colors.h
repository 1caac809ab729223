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

G_END_DECLS
