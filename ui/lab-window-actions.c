#include "lab-window-private.h"

#include "lab-dialogs.h"
#include "lab-shortcuts.h"

static void
run_selected (LabWindow *self)
{
  if (lab_lesson_list_is_code_selected (self->lesson_list))
    lab_window_run_code (self);
  else
    lab_window_run (self, lab_lesson_list_get_selected (self->lesson_list));
}

static void
run_code (LabWindow *self)
{
  lab_window_run_code (self);
}

static void
toggle_pause (LabGate *gate)
{
  lab_gate_set_paused (gate, !lab_gate_get_paused (gate));
}

static void
run_lesson (LabWindow *self, GVariant *id)
{
  if (lab_lesson_list_select (self->lesson_list, g_variant_get_string (id, NULL)) != NULL)
    run_selected (self);
}

static void
step (LabWindow *self)
{
  LabGate *gate = lab_session_get_gate (self->session);

  lab_gate_set_paused (gate, TRUE);
  lab_gate_step (gate);
  lab_transport_go_live (self->transport);
}

/* The action calls func (target, parameter). */
static void
add_action_full (
    LabWindow *self, const char *name, const GVariantType *type, GCallback func, gpointer target)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new (name, type);

  g_signal_connect_object (action, "activate", func, target, G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
}

#define add_action(self, name, func, target)                                                       \
  add_action_full (self, name, NULL, G_CALLBACK (func), target)

static void
add_toggle (LabWindow *self, const char *name, gpointer object, const char *property)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (name, object, property);

  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
}

void
lab_window_add_actions (LabWindow *self)
{
  add_action_full (self, "run-lesson", G_VARIANT_TYPE_STRING, G_CALLBACK (run_lesson), self);
  add_action (self, "run", run_selected, self);
  add_action (self, "run-code", run_code, self);
  add_action (self, "stop", lab_session_stop, self->session);
  add_action (self, "pause", toggle_pause, lab_session_get_gate (self->session));
  add_action (self, "step", step, self);

  add_toggle (self, "replay", self->transport, "replaying");
  add_action (self, "previous-event", lab_transport_go_back, self->transport);
  add_action (self, "next-event", lab_transport_go_forward, self->transport);
  add_action (self, "go-live", lab_transport_go_live, self->transport);

  add_toggle (self, "show-lessons", self->lesson_list, "visible");
  add_toggle (self, "show-generated", self->source_pane, "show-generated");
  add_action (self, "filter-log", lab_log_pane_focus_filter, self->log_pane);
  add_action (self, "copy-log", lab_log_pane_copy, self->log_pane);
  add_action (self, "clear-log", lab_log_pane_clear, self->log_pane);

  add_action (self, "open", lab_window_choose_file_to_open, self);
  add_action (self, "edit-copy", lab_window_edit_copy, self);
  add_action (self, "save", lab_window_save_code, self);
  add_action (self, "save-as", lab_window_save_code_as, self);
  add_action (self, "save-trace", lab_window_choose_trace_file, self);
  add_action (self, "save-log", lab_window_choose_log_file, self);
  add_action (self, "shortcuts", lab_shortcuts_show, self);
  add_action (self, "about", lab_show_about, self);
  add_action (self, "close", gtk_window_close, self);
}

static void
set_enabled (LabWindow *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name)), enabled);
}

void
lab_window_update_actions (LabWindow *self)
{
  static const char *const need_model[] = { "copy-log", "clear-log", "save-trace", "save-log" };
  static const char *const need_code[] = { "run-code", "save", "save-as" };
  gboolean is_lesson = lab_lesson_list_get_selected (self->lesson_list) != NULL;
  gboolean is_code = lab_lesson_list_is_code_selected (self->lesson_list);

  set_enabled (self, "run", is_lesson || is_code);
  set_enabled (self, "edit-copy", is_lesson);
  set_enabled (self, "pause",
               is_lesson || lab_session_has_runs (self->session) ||
                   lab_gate_get_paused (lab_session_get_gate (self->session)));
  set_enabled (self, "stop", lab_session_is_busy (self->session));
  set_enabled (self, "step", lab_session_has_runs (self->session));
  for (gsize i = 0; i < G_N_ELEMENTS (need_model); i++)
    set_enabled (self, need_model[i], lab_session_get_model (self->session) != NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (need_code); i++)
    set_enabled (self, need_code[i], lab_editor_get_document (self->editor) != NULL);
}
