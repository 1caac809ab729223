#pragma once

#include <await.h>
#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Completes a promise of void once @widget's next frame is on the screen. */
void lab_complete_after_paint (GtkWidget *widget, AwPromise *promise);

G_END_DECLS
