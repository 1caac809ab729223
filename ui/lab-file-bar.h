/* Opens and saves files. It shows itself only with a load's progress and Cancel, or a message. */
#pragma once

#include "trace-model.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define LAB_TYPE_FILE_BAR (lab_file_bar_get_type ())
G_DECLARE_FINAL_TYPE (LabFileBar, lab_file_bar, LAB, FILE_BAR, GtkBox)

/* Cancels an earlier load. The error names the file, and has been shown. */
void lab_file_bar_load_async (LabFileBar *self,
                              GFile *file,
                              GAsyncReadyCallback callback,
                              gpointer data);
TraceModel *lab_file_bar_load_finish (LabFileBar *self, GAsyncResult *result, GError **error);

/* The application lives on until these are done. */
void lab_file_bar_save_trace (LabFileBar *self, TraceModel *model, GFile *file);
void lab_file_bar_save_text (LabFileBar *self, const char *text, GFile *file);

/* Plain text, shown until it is dismissed. */
void lab_file_bar_show_error (LabFileBar *self, const char *message);

/* Hides the bar, and cancels the load. */
void lab_file_bar_dismiss (LabFileBar *self);

G_END_DECLS
