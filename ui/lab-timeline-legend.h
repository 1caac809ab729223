#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A sample of each of the timeline's marks, with its name. */
GtkWidget *lab_timeline_legend_new (void);

G_END_DECLS
