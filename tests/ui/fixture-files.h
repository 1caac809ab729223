/* Files, and the dialogs about them. */
#pragma once

#include "fixture.h"

/* A file that does not exist yet, in a folder that goes with the test. */
GFile *name_file (const char *name);
GFile *write_file (const char *name, const char *contents);
/* As another program would. */
void change_file (GFile *file, const char *contents);
gboolean file_has (GFile *file, const char *text);

void store_result_cb (GObject *source, GAsyncResult *result, gpointer place);
gboolean open_file (Fixture *self, GFile *file, GError **error);

#define QUESTION "Save Your Edits?"

/* The mapped window with this title, or NULL. */
GtkWindow *find_dialog (const char *title);
/* Presses a button of the question about unsaved edits. */
void answer (const char *button);
