/* The stock dialogs. GTK and libadwaita have replaced some, so this is where versions differ. */
#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

typedef void (*LabFileFunc) (GtkWidget *owner, GFile *file);

/* Asks for a file to open, or with a @save_name for one to write. @func is not called if the user
 * cancels, or if @owner has left its window. */
void lab_choose_file (GtkWidget *owner, const char *title, const char *save_name, LabFileFunc func);

/* Returns: (transfer none): a dialog whose "response" is "save", "discard" or "cancel" */
GtkWidget *lab_ask_to_save (GtkWindow *parent, const char *name);

void lab_show_about (GtkWindow *parent);

G_END_DECLS
