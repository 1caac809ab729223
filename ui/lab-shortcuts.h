#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

void lab_shortcuts_install (GtkApplication *application);
void lab_shortcuts_show (GtkWindow *parent);

G_END_DECLS
