#include "lab-file-bar.h"

#include "lab-file.h"
#include "lab-style.h"
#include "trace-file.h"

#include <glib/gi18n.h>

struct _LabFileBar
{
  GtkBox parent_instance;

  GtkLabel *message;
  GtkProgressBar *progress;
  GtkButton *button;

  GCancellable *loading;
};

G_DEFINE_FINAL_TYPE (LabFileBar, lab_file_bar, GTK_TYPE_BOX)

static void
show (LabFileBar *self, const char *message, gboolean loading)
{
  gtk_label_set_text (self->message, message);
  gtk_progress_bar_set_fraction (self->progress, 0);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), loading);
  gtk_button_set_label (self->button, loading ? _ ("Cancel") : _ ("Dismiss"));
  lab_set_css_class (self, "failed", !loading);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

void
lab_file_bar_show_error (LabFileBar *self, const char *message)
{
  /* A save may end after the window has gone. */
  if (gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    g_printerr ("%s\n", message);
  else
    show (self, message, FALSE);
}

void
lab_file_bar_dismiss (LabFileBar *self)
{
  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static void
progress_cb (goffset done, goffset total, gpointer task)
{
  LabFileBar *self = g_task_get_source_object (task);

  if (total > 0)
    gtk_progress_bar_set_fraction (self->progress, (double) done / (double) total);
  else
    gtk_progress_bar_pulse (self->progress);
}

static void
loaded_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  LabFileBar *self = g_task_get_source_object (task);
  g_autoptr (GError) error = NULL;
  g_autoptr (TraceModel) model = trace_file_load_finish (result, &error);

  if (g_task_return_error_if_cancelled (task))
    return;

  g_clear_object (&self->loading);
  if (model == NULL)
    {
      g_prefix_error (&error, _ ("Cannot open “%s”: "), (char *) g_task_get_task_data (task));
      lab_file_bar_show_error (self, error->message);
      g_task_return_error (task, g_steal_pointer (&error));
      return;
    }

  lab_file_bar_dismiss (self);
  g_task_return_pointer (task, g_steal_pointer (&model), g_object_unref);
}

void
lab_file_bar_load_async (LabFileBar *self, GFile *file, GAsyncReadyCallback callback, gpointer data)
{
  g_autofree char *message = NULL;
  GTask *task;

  lab_file_bar_dismiss (self);
  self->loading = g_cancellable_new ();
  task = g_task_new (self, self->loading, callback, data);
  g_task_set_task_data (task, lab_file_dup_name (file), g_free);

  message = g_strdup_printf (_ ("Opening “%s”…"), (char *) g_task_get_task_data (task));
  show (self, message, TRUE);
  trace_file_load_async (file, self->loading, progress_cb, loaded_cb, task);
}

TraceModel *
lab_file_bar_load_finish (LabFileBar *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

typedef gboolean (*FinishFunc) (GAsyncResult *result, GError **error);

typedef struct
{
  LabFileBar *bar;
  char *name;
  FinishFunc finish;
} Save;

static Save *
begin_save (LabFileBar *self, GFile *file, FinishFunc finish)
{
  Save save = { g_object_ref (self), lab_file_dup_name (file), finish };

  g_application_hold (g_application_get_default ());
  return g_memdup2 (&save, sizeof save);
}

static void
saved_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Save *save = data;
  g_autoptr (GError) error = NULL;

  if (!save->finish (result, &error))
    {
      g_prefix_error (&error, _ ("Cannot save “%s”: "), save->name);
      lab_file_bar_show_error (save->bar, error->message);
    }
  g_object_unref (save->bar);
  g_free (save->name);
  g_application_release (g_application_get_default ());
}

void
lab_file_bar_save_trace (LabFileBar *self, TraceModel *model, GFile *file)
{
  trace_file_save_async (model, file, NULL, saved_cb,
                         begin_save (self, file, trace_file_save_finish));
}

void
lab_file_bar_save_text (LabFileBar *self, const char *text, GFile *file)
{
  lab_file_write_async (file, text, saved_cb, begin_save (self, file, lab_file_write_finish));
}

static void
lab_file_bar_unroot (GtkWidget *widget)
{
  g_cancellable_cancel (LAB_FILE_BAR (widget)->loading);
  GTK_WIDGET_CLASS (lab_file_bar_parent_class)->unroot (widget);
}

static void
lab_file_bar_dispose (GObject *object)
{
  g_clear_object (&LAB_FILE_BAR (object)->loading);
  G_OBJECT_CLASS (lab_file_bar_parent_class)->dispose (object);
}

static void
lab_file_bar_class_init (LabFileBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lab_file_bar_dispose;
  widget_class->unroot = lab_file_bar_unroot;

  gtk_widget_class_set_template_from_resource (widget_class, LAB_RESOURCE_PATH "/lab-file-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, LabFileBar, message);
  gtk_widget_class_bind_template_child (widget_class, LabFileBar, progress);
  gtk_widget_class_bind_template_child (widget_class, LabFileBar, button);
  gtk_widget_class_bind_template_callback (widget_class, lab_file_bar_dismiss);
}

static void
lab_file_bar_init (LabFileBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
