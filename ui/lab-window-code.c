/* The user's own code: where it comes from, running it, and never losing its edits. */
#include "lab-window-private.h"

#include "lab-dialogs.h"
#include "lab-source.h"

static void
show_name (LabWindow *self)
{
  lab_lesson_list_set_code (self->lesson_list, lab_editor_get_document (self->editor)->name);
}

static void
show_document (LabWindow *self, LabDocument *document)
{
  lab_editor_set_document (self->editor, document);
  lab_file_bar_dismiss (self->file_bar);
  show_name (self);
  gtk_widget_grab_focus (
      GTK_WIDGET (lab_source_pane_get_view (lab_editor_get_source_pane (self->editor))));
}

static gboolean
write_document (LabWindow *self, GFile *file)
{
  g_autoptr (GError) error = NULL;

  if (!lab_editor_save (self->editor, file, &error))
    {
      lab_file_bar_show_error (self->file_bar, error->message);
      return FALSE;
    }

  lab_file_bar_dismiss (self->file_bar);
  show_name (self);
  return TRUE;
}

/* Calls @write with the file to write, or with NULL for the document's own. */
static void
choose_target (LabWindow *self, gboolean ask, LabFileFunc write)
{
  const LabDocument *document = lab_editor_get_document (self->editor);

  if (ask || document->file == NULL)
    lab_choose_file (GTK_WIDGET (self), _ ("Save As"), document->name, write);
  else
    write (GTK_WIDGET (self), NULL);
}

static void
save_cb (GtkWidget *window, GFile *file)
{
  write_document (LAB_WINDOW (window), file);
}

void
lab_window_save_code (LabWindow *self)
{
  choose_target (self, FALSE, save_cb);
}

void
lab_window_save_code_as (LabWindow *self)
{
  choose_target (self, TRUE, save_cb);
}

static void
go_on (LabWindow *self)
{
  if (self->next_document != NULL)
    show_document (self, g_steal_pointer (&self->next_document));
  else
    gtk_window_destroy (GTK_WINDOW (self));
}

static void
save_and_go_on_cb (GtkWidget *window, GFile *file)
{
  if (write_document (LAB_WINDOW (window), file))
    go_on (LAB_WINDOW (window));
}

static void
answered_cb (LabWindow *self, const char *response, GtkWindow *dialog)
{
  /* The dialog outlasts this call, and the window may not. */
  gtk_window_set_transient_for (dialog, NULL);
  self->asking = FALSE;
  if (g_str_equal (response, "discard"))
    go_on (self);
  else if (g_str_equal (response, "save"))
    choose_target (self, FALSE, save_and_go_on_cb);
}

/* Takes @next, to replace the document with; NULL closes the window instead. */
static void
leave_document (LabWindow *self, LabDocument *next)
{
  g_clear_pointer (&self->next_document, lab_document_free);
  self->next_document = next;

  if (!lab_editor_is_modified (self->editor))
    go_on (self);
  else if (!self->asking)
    {
      self->asking = TRUE;
      show_name (self);
      g_signal_connect_object (
          lab_ask_to_save (GTK_WINDOW (self), lab_editor_get_document (self->editor)->name),
          "response", G_CALLBACK (answered_cb), self, G_CONNECT_SWAPPED);
    }
}

gboolean
lab_window_close_request (GtkWindow *window)
{
  LabWindow *self = LAB_WINDOW (window);

  if (!lab_editor_is_modified (self->editor))
    return GDK_EVENT_PROPAGATE;

  leave_document (self, NULL);
  return GDK_EVENT_STOP;
}

void
lab_window_edit_copy (LabWindow *self)
{
  const LabInputs *inputs = lab_lesson_list_get_selected (self->lesson_list);
  g_autofree char *path = lab_source_path_for_lesson (inputs->lesson->id);
  g_autofree char *source = lab_source_load (path, NULL, NULL);
  g_autofree char *text = lab_inputs_write_as_defaults (inputs, source);
  g_autofree char *name = g_strconcat ("my-", inputs->lesson->id, ".c", NULL);

  leave_document (self, lab_document_new (name, text));
}

gboolean
lab_window_open_code (LabWindow *self, GFile *file, GError **error)
{
  LabDocument *document = lab_document_open (file, error);

  if (document == NULL)
    {
      lab_file_bar_show_error (self->file_bar, (*error)->message);
      return FALSE;
    }

  leave_document (self, document);
  return TRUE;
}

static void
program_finished_cb (LabProgram *program, LabSession *session)
{
  lab_session_release (session, lab_program_get_cancellable (program));
}

LabProgram *
lab_window_run_code (LabWindow *self)
{
  g_autoptr (TraceModel) model = trace_model_new ();
  LabProgram *program = lab_editor_run (self->editor, self->toolchain, model);

  lab_file_bar_dismiss (self->file_bar);
  lab_session_show (self->session, model, lab_program_get_cancellable (program));
  g_signal_connect_object (program, "finished", G_CALLBACK (program_finished_cb), self->session,
                           G_CONNECT_DEFAULT);

  /* The places in this trace are the editor's. */
  lab_source_pane_set_model (self->source_pane, NULL);
  lab_source_pane_set_model (lab_editor_get_source_pane (self->editor), model);
  show_name (self);
  return program;
}

LabProgram *
lab_window_run_file (LabWindow *self, GFile *file, GError **error)
{
  if (lab_editor_is_modified (self->editor))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_BUSY, _ ("The Lab has unsaved edits to “%s”"),
                   lab_editor_get_document (self->editor)->name);
      return NULL;
    }
  return lab_window_open_code (self, file, error) ? lab_window_run_code (self) : NULL;
}
