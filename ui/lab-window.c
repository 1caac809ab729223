#include "lab-window-private.h"

#include "lab-config.h"
#include "lab-paint.h"
#include "lab-shortcuts.h"
#include "lab-style.h"

G_DEFINE_FINAL_TYPE (LabWindow, lab_window, ADW_TYPE_APPLICATION_WINDOW)

LabSession *
lab_window_get_session (LabWindow *self)
{
  return self->session;
}

static void
model_changed_cb (LabWindow *self)
{
  TraceModel *model = lab_session_get_model (self->session);

  lab_source_pane_set_model (self->source_pane, model);
  lab_source_pane_set_model (lab_editor_get_source_pane (self->editor), NULL);
  lab_log_pane_set_model (self->log_pane, model);
  lab_transport_set_model (self->transport, model);
  lab_pane_set_model (self->timeline, model);
  lab_inspectors_set_model (self->inspectors, model);

  g_clear_object (&self->run);
  lab_inspectors_set_run (self->inspectors, NULL);
  lab_heartbeat_reset (self->heartbeat);
}

static void
lesson_selected_cb (LabWindow *self)
{
  LabInputs *inputs = lab_lesson_list_get_selected (self->lesson_list);
  gboolean is_code = lab_lesson_list_is_code_selected (self->lesson_list);
  gboolean has_run =
      inputs != NULL && self->run != NULL && lab_run_get_lesson (self->run) == inputs->lesson;

  lab_inspectors_set_run (self->inspectors, has_run ? self->run : NULL);
  gtk_stack_set_visible_child (self->sources, is_code ? GTK_WIDGET (self->editor)
                                                      : GTK_WIDGET (self->source_pane));
  lab_window_update_actions (self);

  if (is_code)
    lab_card_show_code (self->card, lab_editor_get_document (self->editor)->name);
  if (inputs == NULL)
    return;

  lab_card_show_lesson (self->card, inputs);
  lab_source_pane_show_lesson (self->source_pane, inputs->lesson->id);
  if (self->settings != NULL)
    g_settings_set_string (self->settings, "lesson", inputs->lesson->id);
}

static void
update_warning (LabWindow *self)
{
  const char *warning = self->warner != NULL ? lab_run_get_warning (self->warner) : NULL;

  gtk_widget_set_visible (GTK_WIDGET (self->warning_label), warning != NULL);
  if (warning != NULL)
    gtk_label_set_label (self->warning_label, warning);
  else
    g_clear_object (&self->warner);
}

static gboolean
warned_cb (LabRun *run, AwPromise *painted, LabWindow *self)
{
  if (lab_run_get_warning (run) != NULL)
    g_set_object (&self->warner, run);
  update_warning (self);
  lab_complete_after_paint (GTK_WIDGET (self), painted);
  return TRUE;
}

static void
run_finished_cb (LabRun *run, LabWindow *self)
{
  g_signal_handlers_disconnect_by_data (run, self);
  update_warning (self);
}

LabRun *
lab_window_run (LabWindow *self, const LabInputs *inputs)
{
  g_autoptr (LabRun) run = lab_run_new (inputs);

  lab_run_set_window (run, self);
  g_signal_connect_object (run, "warned", G_CALLBACK (warned_cb), self, G_CONNECT_DEFAULT);
  g_signal_connect_object (run, "finished", G_CALLBACK (run_finished_cb), self, G_CONNECT_DEFAULT);
  lab_file_bar_dismiss (self->file_bar);
  lab_session_start (self->session, run);

  g_set_object (&self->run, run);
  *lab_lesson_list_select (self->lesson_list, inputs->lesson->id) = *inputs;
  lesson_selected_cb (self);
  return run;
}

static void
update_held_label (LabWindow *self)
{
  LabGate *gate = lab_session_get_gate (self->session);
  /* Translators: how many continuations wait for Step or Play. */
  g_autofree char *text = g_strdup_printf (_ ("Paused: %u held"), lab_gate_count_held (gate));

  gtk_label_set_label (self->held_label, text);
}

static void
paused_cb (LabWindow *self)
{
  gboolean paused = lab_gate_get_paused (lab_session_get_gate (self->session));

  update_held_label (self);
  gtk_widget_set_visible (GTK_WIDGET (self->held_label), paused);
  gtk_button_set_icon_name (self->pause_button, paused ? "media-playback-start-symbolic"
                                                       : "media-playback-pause-symbolic");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->pause_button), paused ? _ ("Play") : _ ("Pause"));
  lab_name_icon_buttons (GTK_WIDGET (self->pause_button));
  lab_window_update_actions (self);
}

static gboolean
frame_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  LabWindow *self = LAB_WINDOW (widget);
  TraceModel *model = lab_session_get_model (self->session);

  if (model != NULL)
    trace_model_update (model);
  if (gtk_widget_get_visible (GTK_WIDGET (self->held_label)))
    update_held_label (self);
  lab_inspectors_update (self->inspectors);
  return G_SOURCE_CONTINUE;
}

static void
beat_cb (LabWindow *self, gint64 stall)
{
  lab_session_beat (self->session, stall);
}

static void
lab_window_unrealize (GtkWidget *widget)
{
  LabWindow *self = LAB_WINDOW (widget);

  lab_file_bar_dismiss (self->file_bar);
  lab_session_stop (self->session);
  lab_gate_set_paused (lab_session_get_gate (self->session), FALSE);
  GTK_WIDGET_CLASS (lab_window_parent_class)->unrealize (widget);
}

static void
lab_window_dispose (GObject *object)
{
  LabWindow *self = LAB_WINDOW (object);

  if (self->lesson_list != NULL)
    g_signal_handlers_disconnect_by_data (self->lesson_list, self);
  gtk_widget_dispose_template (GTK_WIDGET (self), LAB_TYPE_WINDOW);
  G_OBJECT_CLASS (lab_window_parent_class)->dispose (object);

  g_clear_object (&self->session);
  g_clear_object (&self->settings);
  g_clear_object (&self->run);
  g_clear_object (&self->warner);
  g_clear_pointer (&self->toolchain, g_free);
  g_clear_pointer (&self->next_document, lab_document_free);
}

static void
lab_window_class_init (LabWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  const GType panes[] = {
    LAB_TYPE_CARD,     LAB_TYPE_FILE_BAR,   LAB_TYPE_HEARTBEAT,   LAB_TYPE_LESSON_LIST,
    LAB_TYPE_LOG_PANE, LAB_TYPE_INSPECTORS, LAB_TYPE_SOURCE_PANE, LAB_TYPE_TRANSPORT,
    LAB_TYPE_TIMELINE, LAB_TYPE_EDITOR,
  };

  G_OBJECT_CLASS (klass)->dispose = lab_window_dispose;
  widget_class->unrealize = lab_window_unrealize;

  for (gsize i = 0; i < G_N_ELEMENTS (panes); i++)
    g_type_ensure (panes[i]);

  gtk_widget_class_set_template_from_resource (widget_class, LAB_RESOURCE_PATH "/lab-window.ui");
  gtk_widget_class_bind_template_child (widget_class, LabWindow, heartbeat);
  gtk_widget_class_bind_template_child (widget_class, LabWindow, held_label);
  gtk_widget_class_bind_template_child (widget_class, LabWindow, pause_button);
  gtk_widget_class_bind_template_child (widget_class, LabWindow, warning_label);
  gtk_widget_class_bind_template_child (widget_class, LabWindow, file_bar);
  gtk_widget_class_bind_template_child (widget_class, LabWindow, lesson_list);
  gtk_widget_class_bind_template_child (widget_class, LabWindow, card);
  gtk_widget_class_bind_template_child (widget_class, LabWindow, rows);
  gtk_widget_class_bind_template_child (widget_class, LabWindow, top_row);
  gtk_widget_class_bind_template_child (widget_class, LabWindow, bottom_row);
  gtk_widget_class_bind_template_child (widget_class, LabWindow, sources);
  gtk_widget_class_bind_template_child (widget_class, LabWindow, source_pane);
  gtk_widget_class_bind_template_child (widget_class, LabWindow, editor);
  gtk_widget_class_bind_template_child (widget_class, LabWindow, inspectors);
  gtk_widget_class_bind_template_child (widget_class, LabWindow, log_pane);
  gtk_widget_class_bind_template_child (widget_class, LabWindow, transport);
  gtk_widget_class_bind_template_child (widget_class, LabWindow, timeline);
  gtk_widget_class_bind_template_callback (widget_class, beat_cb);
  gtk_widget_class_bind_template_callback (widget_class, lesson_selected_cb);
}

static void
lab_window_init (LabWindow *self)
{
  self->session = lab_session_new ();

  lab_style_load (gtk_widget_get_display (GTK_WIDGET (self)));
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_window_set_icon_name (GTK_WINDOW (self), LAB_APP_ID);
  lab_name_icon_buttons (GTK_WIDGET (self));
  lab_window_add_actions (self);
  lab_window_accept_drops (self);
  g_signal_connect (self, "close-request", G_CALLBACK (lab_window_close_request), NULL);
  g_object_bind_property (self->source_pane, "show-generated",
                          lab_editor_get_source_pane (self->editor), "show-generated",
                          G_BINDING_BIDIRECTIONAL);
  gtk_widget_add_tick_callback (GTK_WIDGET (self), frame_cb, NULL, NULL);

  g_signal_connect_object (self->session, "model-changed", G_CALLBACK (model_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "busy-changed", G_CALLBACK (lab_window_update_actions),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (lab_session_get_gate (self->session), "toggled", G_CALLBACK (paused_cb),
                           self, G_CONNECT_SWAPPED);
  paused_cb (self);
}

LabWindow *
lab_window_new (GtkApplication *application, const LabLesson *const *lessons, const char *toolchain)
{
  LabWindow *self = g_object_new (LAB_TYPE_WINDOW, "application", application, NULL);

  self->toolchain = g_strdup (toolchain);
  lab_shortcuts_install (application);
  for (gsize i = 0; lessons[i] != NULL; i++)
    lab_lesson_list_add (self->lesson_list, lessons[i]);
  lab_card_focus_run (self->card);
  return self;
}
