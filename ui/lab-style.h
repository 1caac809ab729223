#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define LAB_RESOURCE_PATH "/org/awaitlab/AwaitLab"

/* Adds the Lab's style sheet to a display, once. */
void lab_style_load (GdkDisplay *display);

void lab_set_css_class (gpointer widget, const char *name, gboolean wanted);

/* Gives each button under @root that shows only an icon its tooltip as its accessible name. */
void lab_name_icon_buttons (GtkWidget *root);

G_END_DECLS
