#include "lab-window-private.h"

#include "lab-dialogs.h"
#include "lab-file.h"
#include "lab-log-row.h"

static void
show_trace (LabWindow *self, GFile *file, TraceModel *model)
{
  const TraceHistory *history = trace_model_get_history (model);
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *name = lab_file_dup_name (file);
  g_autofree char *summary =
      g_strdup_printf (_ ("A recorded trace. Events: %'lu, tasks: %'u, threads: %u."),
                       (gulong) trace_series_get_length (&history->events), history->tasks->len,
                       history->threads->len);
  g_autofree char *text = g_strjoin (
      "\n", summary,
      history->finished    ? NULL
      : history->cut_short ? _ ("It was cut short, and is shown up to its last whole event.")
                           : _ ("It was saved before the run had ended."),
      NULL);

  lab_session_show (self->session, model, NULL);
  lab_lesson_list_select (self->lesson_list, NULL);
  lab_card_show_text (self->card, name, text);
  lab_source_pane_show_trace (self->source_pane, folder);
}

static void
loaded_cb (GObject *bar, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  GError *error = NULL;
  g_autoptr (TraceModel) model = lab_file_bar_load_finish (LAB_FILE_BAR (bar), result, &error);

  if (model == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  show_trace (g_task_get_source_object (task), g_task_get_task_data (task), model);
  g_task_return_boolean (task, TRUE);
}

void
lab_window_open_async (LabWindow *self, GFile *file, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, data);
  g_autofree char *name = lab_file_dup_name (file);
  GError *error = NULL;

  g_task_set_task_data (task, g_object_ref (file), g_object_unref);
  if (!g_str_has_suffix (name, ".c"))
    lab_file_bar_load_async (self->file_bar, file, loaded_cb, g_steal_pointer (&task));
  else if (lab_window_open_code (self, file, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

gboolean
lab_window_open_finish (LabWindow *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

static void
open_file (GtkWidget *window, GFile *file)
{
  lab_window_open_async (LAB_WINDOW (window), file, NULL, NULL);
}

void
lab_window_choose_file_to_open (LabWindow *self)
{
  lab_choose_file (GTK_WIDGET (self), _ ("Open"), NULL, open_file);
}

static gboolean
drop_cb (GtkWidget *window, const GValue *value, double x, double y)
{
  open_file (window, g_value_get_object (value));
  return TRUE;
}

void
lab_window_accept_drops (LabWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_FILE, GDK_ACTION_COPY);

  /* Before the text views, which would take the file's name as text. */
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (target), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (drop_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}

static char *
suggest_name (LabWindow *self, const char *suffix)
{
  return g_strconcat (self->run != NULL ? lab_run_get_lesson (self->run)->id : "run", suffix, NULL);
}

static void
save_trace (GtkWidget *window, GFile *file)
{
  LabWindow *self = LAB_WINDOW (window);

  lab_file_bar_save_trace (self->file_bar, lab_session_get_model (self->session), file);
}

void
lab_window_choose_trace_file (LabWindow *self)
{
  g_autofree char *name = suggest_name (self, ".trace.json");

  lab_choose_file (GTK_WIDGET (self), _ ("Save Trace"), name, save_trace);
}

static void
save_log (GtkWidget *window, GFile *file)
{
  LabWindow *self = LAB_WINDOW (window);
  g_autofree char *text = lab_log_to_string (
      G_LIST_MODEL (trace_model_get_log (lab_session_get_model (self->session))));

  lab_file_bar_save_text (self->file_bar, text, file);
}

void
lab_window_choose_log_file (LabWindow *self)
{
  g_autofree char *name = suggest_name (self, ".log");

  lab_choose_file (GTK_WIDGET (self), _ ("Save Log"), name, save_log);
}
