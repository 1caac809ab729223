#include "lab-source-pane.h"

#include "lab-source.h"
#include "lab-style.h"

#include <adwaita.h>
#include <glib/gi18n.h>

/* How far to look for an event that has a place in the source. */
#define MAX_EVENTS_SEARCHED 1000

struct _LabSourcePane
{
  GtkBox parent_instance;

  AdwBin *tools;
  GtkLabel *file_label;
  GtkToggleButton *generated_button;
  GtkStack *pages;
  GtkLabel *missing_label;
  LabCodeView *source;
  GtkWidget *generated_window;
  LabCodeView *generated;

  GSignalGroup *model_signals;
  GFile *folder;
  char *path;
  char *generated_text;
  gboolean editing;
  /* The line that is highlighted, or 0. */
  guint line;
  /* The source line of each generated line, while those are shown. */
  GArray *origins;
  const AwPlace *followed;
  gboolean loading;
};

G_DEFINE_FINAL_TYPE (LabSourcePane, lab_source_pane, GTK_TYPE_BOX)

enum
{
  PROP_SHOW_GENERATED = 1,
};

/* Scrolls each view to the line, except @still. */
static void
highlight_line (LabSourcePane *self, guint line, LabCodeView *still)
{
  gboolean reveal = still != self->generated;

  self->line = line;
  lab_code_view_clear_highlights (self->source);
  lab_code_view_clear_highlights (self->generated);
  if (line == 0)
    return;

  lab_code_view_highlight (self->source, line);
  if (still != self->source)
    lab_code_view_reveal (self->source, line);

  for (guint i = 0; self->origins != NULL && i < self->origins->len; i++)
    if (g_array_index (self->origins, guint, i) == line)
      {
        lab_code_view_highlight (self->generated, i + 1);
        if (reveal)
          lab_code_view_reveal (self->generated, i + 1);
        reveal = FALSE;
      }
}

static void
text_cursor_moved_cb (GtkTextBuffer *buffer, GParamSpec *pspec, LabSourcePane *self)
{
  guint generated_line = lab_code_view_get_cursor_line (self->generated);

  if (self->loading || self->origins == NULL)
    return;

  if (buffer == gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->source)))
    highlight_line (self, lab_code_view_get_cursor_line (self->source), self->source);
  else if (generated_line <= self->origins->len)
    highlight_line (self, g_array_index (self->origins, guint, generated_line - 1),
                    self->generated);
}

static void
set_text (LabSourcePane *self, LabCodeView *view, const char *text)
{
  self->loading = TRUE;
  lab_code_view_set_text (view, text != NULL ? text : "");
  self->loading = FALSE;
}

static void
update_generated (LabSourcePane *self)
{
  g_autofree char *text = g_strdup (self->generated_text);
  gboolean shown = gtk_toggle_button_get_active (self->generated_button);

  gtk_widget_set_visible (self->generated_window, shown);
  g_clear_pointer (&self->origins, g_array_unref);

  if (text != NULL && shown)
    self->origins = lab_source_map_lines (text, self->path);
  else if (shown)
    text = g_strdup_printf ("/* %s */", self->editing ? _ ("Press Run to generate it.")
                                                      : _ ("A trace does not hold it."));
  set_text (self, self->generated, shown ? text : NULL);
  highlight_line (self, self->line, NULL);
}

void
lab_source_pane_set_generated (LabSourcePane *self, const char *text)
{
  g_free (self->generated_text);
  self->generated_text = text != NULL ? g_utf8_make_valid (text, -1) : NULL;
  update_generated (self);
}

void
lab_source_pane_set_path (LabSourcePane *self, const char *path)
{
  g_free (self->path);
  self->path = g_strdup (path);
  lab_code_view_set_path (self->source, path);
}

const char *
lab_source_pane_get_path (LabSourcePane *self)
{
  return self->path;
}

void
lab_source_pane_set_title (LabSourcePane *self, const char *title)
{
  gtk_label_set_text (self->file_label, title);
}

static void
show_text (LabSourcePane *self, const char *path, const char *text, const char *generated)
{
  self->line = 0;
  gtk_stack_set_visible_child_name (self->pages, text != NULL ? "code" : "missing");
  set_text (self, self->source, text);
  lab_source_pane_set_path (self, path);
  lab_source_pane_set_generated (self, generated);
}

static void
show_file (LabSourcePane *self, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = path != NULL ? lab_source_load (path, self->folder, &error) : NULL;
  g_autofree char *generated = lab_source_load_generated (path);
  g_autofree char *name = path != NULL ? g_filename_display_basename (path) : g_strdup ("");
  g_autofree char *reason =
      error != NULL ? g_strdup_printf (_ ("The source cannot be shown.\n%s"), error->message)
                    : g_strdup (_ ("The trace names no source file."));

  lab_source_pane_set_title (self, name);
  gtk_label_set_text (self->missing_label, reason);
  show_text (self, path, text, generated);
}

void
lab_source_pane_edit (LabSourcePane *self, const char *path, const char *text)
{
  self->editing = TRUE;
  lab_source_pane_set_model (self, NULL);
  show_text (self, path, text, NULL);
}

static void
show_place (LabSourcePane *self, const AwPlace *place)
{
  guint line = place != NULL && place->file != NULL ? place->line : 0;

  if (line > 0 && !lab_source_paths_match (place->file, self->path))
    {
      if (self->editing)
        line = 0;
      else
        show_file (self, place->file);
    }
  if (g_steal_pointer (&self->followed) != NULL || line != self->line)
    highlight_line (self, line, NULL);
}

static const AwPlace *
get_event_place (const TraceSeries *events, gsize index)
{
  const TraceEvent *event = trace_series_at (events, index);

  return event->site != NULL && event->site->place.file != NULL ? &event->site->place : NULL;
}

static gboolean
is_any (const TraceEvent *event)
{
  return TRUE;
}

static gboolean
is_at_await (const TraceEvent *event)
{
  return event->kind == AW_EVENT_SUSPEND;
}

/* The source that ran last, as of the cursor. */
static const AwPlace *
find_last_place (TraceModel *model, gboolean (*is_wanted) (const TraceEvent *))
{
  const TraceSeries *events = &trace_model_get_history (model)->events;
  gsize end = trace_series_find_after (events, trace_model_get_cursor (model));

  for (gsize i = end; i > events->first && end - i < MAX_EVENTS_SEARCHED; i--)
    if (get_event_place (events, i - 1) != NULL && is_wanted (trace_series_at (events, i - 1)))
      return get_event_place (events, i - 1);
  return NULL;
}

/* From await to await, within the file that the user chose, and once for each move. */
static void
follow_live (LabSourcePane *self, TraceModel *model)
{
  const AwPlace *place =
      trace_model_get_history (model)->finished ? NULL : find_last_place (model, is_at_await);

  if (place == self->followed ||
      (place != NULL && !lab_source_paths_match (place->file, self->path)))
    return;

  self->followed = place;
  /* It must not scroll the text away from the user's typing. */
  highlight_line (self, place != NULL ? place->line : 0, self->editing ? self->source : NULL);
  /* The await's own mark says enough there. */
  lab_code_view_clear_highlights (self->source);
}

static void
cursor_changed_cb (LabSourcePane *self, TraceModel *model)
{
  const TraceSelection *selection = trace_model_get_selection (model);
  gboolean has_selection = selection->kind != TRACE_SELECTED_NOTHING;

  if (trace_model_is_live (model))
    {
      if (!has_selection)
        follow_live (self, model);
    }
  else if (has_selection && selection->time == trace_model_get_cursor (model))
    show_place (self, &selection->place);
  else
    show_place (self, find_last_place (model, is_any));
}

static void
selection_changed_cb (LabSourcePane *self, TraceModel *model)
{
  show_place (self, &trace_model_get_selection (model)->place);
}

void
lab_source_pane_set_model (LabSourcePane *self, TraceModel *model)
{
  self->followed = NULL;
  g_signal_group_set_target (self->model_signals, model);
  lab_code_view_set_model (self->source, model);
  highlight_line (self, 0, NULL);
}

void
lab_source_pane_show_lesson (LabSourcePane *self, const char *id)
{
  g_autofree char *path = lab_source_path_for_lesson (id);

  if (!lab_source_paths_match (path, self->path))
    show_file (self, path);
}

void
lab_source_pane_show_trace (LabSourcePane *self, GFile *folder)
{
  g_autoptr (TraceModel) model = g_signal_group_dup_target (self->model_signals);
  const TraceSeries *events = &trace_model_get_history (model)->events;
  const AwPlace *place = NULL;

  for (gsize i = events->first; place == NULL && i < events->end; i++)
    place = get_event_place (events, i);

  g_set_object (&self->folder, folder);
  show_file (self, place != NULL ? place->file : NULL);
}

void
lab_source_pane_set_tools (LabSourcePane *self, GtkWidget *tools)
{
  adw_bin_set_child (self->tools, tools);
}

LabCodeView *
lab_source_pane_get_view (LabSourcePane *self)
{
  return self->source;
}

static void
generated_toggled_cb (LabSourcePane *self)
{
  update_generated (self);
  g_object_notify (G_OBJECT (self), "show-generated");
}

static void
lab_source_pane_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value,
                       gtk_toggle_button_get_active (LAB_SOURCE_PANE (object)->generated_button));
}

static void
lab_source_pane_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  gtk_toggle_button_set_active (LAB_SOURCE_PANE (object)->generated_button,
                                g_value_get_boolean (value));
}

static void
lab_source_pane_dispose (GObject *object)
{
  LabSourcePane *self = LAB_SOURCE_PANE (object);

  self->loading = TRUE;
  g_clear_object (&self->model_signals);
  g_clear_object (&self->folder);
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->generated_text, g_free);
  g_clear_pointer (&self->origins, g_array_unref);
  G_OBJECT_CLASS (lab_source_pane_parent_class)->dispose (object);
}

static void
lab_source_pane_class_init (LabSourcePaneClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = lab_source_pane_get_property;
  object_class->set_property = lab_source_pane_set_property;
  object_class->dispose = lab_source_pane_dispose;

  g_object_class_install_property (
      object_class, PROP_SHOW_GENERATED,
      g_param_spec_boolean ("show-generated", NULL, NULL, FALSE,
                            G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY));

  g_type_ensure (LAB_TYPE_CODE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               LAB_RESOURCE_PATH "/lab-source-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, LabSourcePane, tools);
  gtk_widget_class_bind_template_child (widget_class, LabSourcePane, file_label);
  gtk_widget_class_bind_template_child (widget_class, LabSourcePane, generated_button);
  gtk_widget_class_bind_template_child (widget_class, LabSourcePane, pages);
  gtk_widget_class_bind_template_child (widget_class, LabSourcePane, missing_label);
  gtk_widget_class_bind_template_child (widget_class, LabSourcePane, source);
  gtk_widget_class_bind_template_child (widget_class, LabSourcePane, generated_window);
  gtk_widget_class_bind_template_child (widget_class, LabSourcePane, generated);
  gtk_widget_class_bind_template_callback (widget_class, generated_toggled_cb);
}

static void
watch_text_cursor (LabSourcePane *self, LabCodeView *view)
{
  g_signal_connect_object (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)),
                           "notify::cursor-position", G_CALLBACK (text_cursor_moved_cb), self,
                           G_CONNECT_DEFAULT);
}

static void
lab_source_pane_init (LabSourcePane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  watch_text_cursor (self, self->source);
  watch_text_cursor (self, self->generated);

  self->model_signals = g_signal_group_new (TRACE_TYPE_MODEL);
  g_signal_group_connect_swapped (self->model_signals, "cursor-changed",
                                  G_CALLBACK (cursor_changed_cb), self);
  g_signal_group_connect_swapped (self->model_signals, "selection-changed",
                                  G_CALLBACK (selection_changed_cb), self);
}
