#include "lab-window-private.h"

static void
bind_key (LabWindow *self, const char *key, gpointer object, const char *property)
{
  g_settings_bind (self->settings, key, object, property, G_SETTINGS_BIND_DEFAULT);
}

/* A divider is kept only once the user has moved it; until then it follows the window's size. */
static void
store_divider (GSettings *settings, const char *key, GtkPaned *paned)
{
  gboolean moved;

  g_object_get (paned, "position-set", &moved, NULL);
  g_settings_set_int (settings, key, moved ? gtk_paned_get_position (paned) : -1);
}

static void
store_state (LabWindow *self)
{
  store_divider (self->settings, "rows-divider", self->rows);
  store_divider (self->settings, "top-divider", self->top_row);
  store_divider (self->settings, "bottom-divider", self->bottom_row);
  g_settings_apply (self->settings);
}

void
lab_window_remember_state (LabWindow *self, GSettings *settings)
{
  g_autofree char *lesson = g_settings_get_string (settings, "lesson");
  const char *first = lab_lesson_list_get_selected (self->lesson_list)->lesson->id;

  if (lab_lesson_list_select (self->lesson_list, lesson) == NULL)
    lab_lesson_list_select (self->lesson_list, first);

  /* Written once, at the end, and not at each step of a resize. */
  self->settings = g_object_ref (settings);
  g_settings_delay (settings);
  g_signal_connect (self, "unmap", G_CALLBACK (store_state), NULL);

  bind_key (self, "width", self, "default-width");
  bind_key (self, "height", self, "default-height");
  bind_key (self, "maximized", self, "maximized");
  bind_key (self, "show-lessons", self->lesson_list, "visible");
  bind_key (self, "show-generated", self->source_pane, "show-generated");
  gtk_paned_set_position (self->rows, g_settings_get_int (settings, "rows-divider"));
  gtk_paned_set_position (self->top_row, g_settings_get_int (settings, "top-divider"));
  gtk_paned_set_position (self->bottom_row, g_settings_get_int (settings, "bottom-divider"));
}
