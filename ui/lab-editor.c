#include "lab-editor.h"

#include "lab-diagnostic.h"
#include "lab-output.h"
#include "lab-style.h"

#include <glib/gi18n.h>

struct _LabEditor
{
  AdwBin parent_instance;

  LabSourcePane *source_pane;
  LabOutput *output;
  GtkWidget *tools;
  GtkLabel *status_label;
  LabCodeView *view;
  GtkTextBuffer *buffer;

  LabDocument *document;
  /* The latest run. */
  LabProgram *program;
  GSignalGroup *program_signals;
  gboolean awaits_first_error;
  gboolean compiling;
};

G_DEFINE_FINAL_TYPE (LabEditor, lab_editor, ADW_TYPE_BIN)

static void
set_status (LabEditor *self, const char *status, gboolean failed)
{
  gtk_label_set_text (self->status_label, status);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->status_label), status);
  lab_set_css_class (self->status_label, "error", failed);
}

static void
update_title (LabEditor *self)
{
  g_autofree char *title = NULL;

  if (self->document == NULL)
    return;

  title = g_strconcat (self->document->name, lab_editor_is_modified (self) ? " •" : "", NULL);
  lab_source_pane_set_title (self->source_pane, title);
}

static void
forget_run (LabEditor *self)
{
  if (self->program != NULL)
    g_cancellable_cancel (lab_program_get_cancellable (self->program));
  g_signal_group_set_target (self->program_signals, NULL);
  g_clear_object (&self->program);

  lab_code_view_clear_problems (self->view);
  lab_output_clear (self->output);
  set_status (self, "", FALSE);
}

void
lab_editor_set_document (LabEditor *self, LabDocument *document)
{
  forget_run (self);
  g_clear_pointer (&self->document, lab_document_free);
  self->document = document;

  lab_source_pane_edit (self->source_pane, document->name, document->text);
  gtk_text_buffer_set_modified (self->buffer, FALSE);
  update_title (self);
}

const LabDocument *
lab_editor_get_document (LabEditor *self)
{
  return self->document;
}

gboolean
lab_editor_is_modified (LabEditor *self)
{
  return gtk_text_buffer_get_modified (self->buffer);
}

LabSourcePane *
lab_editor_get_source_pane (LabEditor *self)
{
  return self->source_pane;
}

static void
copy_text_to_document (LabEditor *self)
{
  g_free (self->document->text);
  g_object_get (self->buffer, "text", &self->document->text, NULL);
}

gboolean
lab_editor_save (LabEditor *self, GFile *file, GError **error)
{
  copy_text_to_document (self);
  if (!lab_document_save (self->document, file, error))
    return FALSE;

  gtk_text_buffer_set_modified (self->buffer, FALSE);
  update_title (self);
  return TRUE;
}

static gboolean
parse_diagnostic (LabEditor *self, const char *line, LabDiagnostic *diagnostic)
{
  return lab_diagnostic_parse (diagnostic, line, lab_source_pane_get_path (self->source_pane));
}

static void
show_diagnostic (LabEditor *self, const LabDiagnostic *diagnostic)
{
  gboolean is_error = diagnostic->severity == LAB_SEVERITY_ERROR;

  if (diagnostic->severity != LAB_SEVERITY_NOTE)
    lab_code_view_add_problem (self->view, diagnostic->line, is_error, diagnostic->message);
  if (is_error && self->awaits_first_error)
    {
      lab_code_view_reveal (self->view, diagnostic->line);
      self->awaits_first_error = FALSE;
    }
}

static void
printed_cb (LabEditor *self, const char *line)
{
  LabDiagnostic diagnostic;

  if (self->compiling && parse_diagnostic (self, line, &diagnostic))
    show_diagnostic (self, &diagnostic);

  /* Those are in the log. */
  if (!g_str_has_prefix (line, "[tid:"))
    lab_output_add (self->output, line);
}

static void
output_picked_cb (LabEditor *self, const char *line)
{
  LabDiagnostic diagnostic;

  if (parse_diagnostic (self, line, &diagnostic))
    lab_code_view_go_to (self->view, diagnostic.line);
}

static void
end_compiling (LabEditor *self)
{
  self->compiling = FALSE;
  lab_source_pane_set_generated (self->source_pane, lab_program_get_generated (self->program));
}

static void
compiled_cb (LabEditor *self)
{
  end_compiling (self);
  lab_output_follow (self->output);
  set_status (self, _ ("Running…"), FALSE);
}

static void
finished_cb (LabEditor *self)
{
  const GError *error = lab_program_get_error (self->program);

  if (self->compiling)
    end_compiling (self);

  if (error == NULL)
    set_status (self, _ ("Finished"), FALSE);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    set_status (self, _ ("Stopped"), FALSE);
  else
    {
      set_status (self, error->message, TRUE);
      lab_output_add (self->output, error->message);
    }
}

static void
reload_if_stale (LabEditor *self)
{
  LabDocument *fresh = NULL;

  if (!lab_editor_is_modified (self) && lab_document_is_stale (self->document))
    fresh = lab_document_open (self->document->file, NULL);
  if (fresh != NULL)
    lab_editor_set_document (self, fresh);
}

LabProgram *
lab_editor_run (LabEditor *self, const char *toolchain, TraceModel *model)
{
  reload_if_stale (self);
  forget_run (self);
  copy_text_to_document (self);

  self->compiling = self->awaits_first_error = TRUE;
  set_status (self, _ ("Compiling…"), FALSE);
  lab_source_pane_set_path (self->source_pane, self->document->name);

  self->program = lab_program_start (toolchain, self->document, model);
  g_signal_group_set_target (self->program_signals, self->program);
  return self->program;
}

static void
lab_editor_dispose (GObject *object)
{
  LabEditor *self = LAB_EDITOR (object);

  g_clear_object (&self->program_signals);
  g_clear_object (&self->program);
  g_clear_pointer (&self->document, lab_document_free);
  G_OBJECT_CLASS (lab_editor_parent_class)->dispose (object);
}

static void
lab_editor_class_init (LabEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lab_editor_dispose;

  g_type_ensure (LAB_TYPE_OUTPUT);
  g_type_ensure (LAB_TYPE_SOURCE_PANE);
  gtk_widget_class_set_template_from_resource (widget_class, LAB_RESOURCE_PATH "/lab-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, LabEditor, source_pane);
  gtk_widget_class_bind_template_child (widget_class, LabEditor, output);
  gtk_widget_class_bind_template_child (widget_class, LabEditor, tools);
  gtk_widget_class_bind_template_child (widget_class, LabEditor, status_label);
  gtk_widget_class_bind_template_callback (widget_class, output_picked_cb);
}

static void
lab_editor_init (LabEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  lab_source_pane_set_tools (self->source_pane, self->tools);

  self->view = lab_source_pane_get_view (self->source_pane);
  self->buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view));
  g_object_set (self->view, "editable", TRUE, "accepts-tab", TRUE, "auto-indent", TRUE,
                "insert-spaces-instead-of-tabs", TRUE, "indent-width", 2, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Your code"), -1);
  g_signal_connect_object (self->buffer, "modified-changed", G_CALLBACK (update_title), self,
                           G_CONNECT_SWAPPED);

  self->program_signals = g_signal_group_new (LAB_TYPE_PROGRAM);
  g_signal_group_connect_swapped (self->program_signals, "printed", G_CALLBACK (printed_cb), self);
  g_signal_group_connect_swapped (self->program_signals, "compiled", G_CALLBACK (compiled_cb),
                                  self);
  g_signal_group_connect_swapped (self->program_signals, "finished", G_CALLBACK (finished_cb),
                                  self);
}
