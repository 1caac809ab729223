#include "lab-log-pane.h"

#include "lab-log-row.h"
#include "lab-paced-list.h"
#include "lab-style.h"

#include <glib/gi18n.h>

/* In a longer log a jump would have to lay out hundreds of lines within one frame. */
#define MAX_WRAPPED_LINES 500

struct _LabLogPane
{
  GtkBox parent_instance;

  GtkListView *view;
  GtkAdjustment *scroll;
  GtkEditable *filter_entry;
  GtkLabel *placeholder;
  GtkLabel *dropped_label;
  GtkFilterListModel *lines;
  GtkSingleSelection *selection;

  TraceModel *model;
  GSignalGroup *model_signals;
  char *needle;
  gint64 cleared_until;

  gboolean following;
  gboolean was_live;
  double last_scroll;
  guint64 last_dropped;
  guint follow_source;
  /* The list is being made to match the model, so its selection is not the user's. */
  gboolean syncing;
};

G_DEFINE_FINAL_TYPE (LabLogPane, lab_log_pane, GTK_TYPE_BOX)

static guint
count_lines (LabLogPane *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->lines));
}

static TraceLine *
ref_line (LabLogPane *self, guint position)
{
  return g_list_model_get_item (G_LIST_MODEL (self->lines), position);
}

static guint
count_lines_until (LabLogPane *self, gint64 time)
{
  guint low = 0;
  guint high = count_lines (self);

  while (low < high)
    {
      guint middle = low + (high - low) / 2;
      g_autoptr (TraceLine) line = ref_line (self, middle);

      if (line->time <= time)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static gboolean
filter_line (gpointer item, gpointer data)
{
  LabLogPane *self = data;
  g_autofree char *text = NULL;
  g_autofree char *folded = NULL;

  if (TRACE_LINE (item)->time <= self->cleared_until)
    return FALSE;
  if (*self->needle == '\0')
    return TRUE;

  text = lab_line_to_string (item);
  folded = g_utf8_casefold (text, -1);
  return strstr (folded, self->needle) != NULL;
}

static guint64
count_dropped (LabLogPane *self)
{
  return self->model != NULL ? trace_log_get_n_dropped (trace_model_get_log (self->model)) : 0;
}

static void
update_labels (LabLogPane *self)
{
  guint64 n_dropped = count_dropped (self);

  gtk_widget_set_visible (GTK_WIDGET (self->placeholder), count_lines (self) == 0);
  gtk_label_set_label (self->placeholder, *self->needle != '\0' ? _ ("No line matches")
                                          : self->model != NULL
                                              ? _ ("No lines")
                                              : _ ("Press Run, and the log appears here"));

  gtk_widget_set_visible (GTK_WIDGET (self->dropped_label), n_dropped > 0);
  if (n_dropped > 0)
    {
      g_autofree char *text = g_strdup_printf (_ ("Older lines dropped: %'lu"), (gulong) n_dropped);

      gtk_label_set_text (self->dropped_label, text);
    }
}

static void
update_filter (LabLogPane *self)
{
  g_autoptr (GtkCustomFilter) filter = NULL;

  g_free (self->needle);
  self->needle = g_utf8_casefold (gtk_editable_get_text (self->filter_entry), -1);

  if (*self->needle != '\0' || self->cleared_until >= 0)
    filter = gtk_custom_filter_new (filter_line, self, NULL);
  gtk_filter_list_model_set_filter (self->lines, GTK_FILTER (filter));
  update_labels (self);
}

static gboolean
is_scrolled_to_end (LabLogPane *self)
{
  return gtk_adjustment_get_value (self->scroll) + gtk_adjustment_get_page_size (self->scroll) >=
         gtk_adjustment_get_upper (self->scroll) - 1;
}

static gboolean
follow_cb (gpointer data)
{
  LabLogPane *self = data;
  guint n_rows = g_list_model_get_n_items (G_LIST_MODEL (gtk_list_view_get_model (self->view)));

  /* Not by the adjustment, which is out of date if rows have gone since the last layout. */
  self->follow_source = 0;
  if (self->following && trace_model_is_live (self->model) && n_rows > 0)
    lab_paced_list_scroll_to (self->view, n_rows - 1);
  return G_SOURCE_REMOVE;
}

/* The list changes its adjustment during layout, when it cannot be scrolled. */
static void
queue_follow (LabLogPane *self)
{
  if (self->model != NULL && self->follow_source == 0 && !is_scrolled_to_end (self))
    self->follow_source = g_idle_add_full (G_PRIORITY_DEFAULT, follow_cb, self, NULL);
}

static void
scrolled_cb (LabLogPane *self)
{
  double value = gtk_adjustment_get_value (self->scroll);

  if (count_dropped (self) != self->last_dropped)
    /* It is not the user who moved the list. */
    queue_follow (self);
  else if (is_scrolled_to_end (self))
    self->following = TRUE;
  else if (value < self->last_scroll && self->follow_source == 0)
    self->following = FALSE;

  self->last_scroll = value;
  self->last_dropped = count_dropped (self);
}

static void
relate_rows (LabLogPane *self)
{
  for (GtkWidget *item = gtk_widget_get_first_child (GTK_WIDGET (self->view)); item != NULL;
       item = gtk_widget_get_next_sibling (item))
    if (LAB_IS_LOG_ROW (gtk_widget_get_first_child (item)))
      lab_log_row_relate (LAB_LOG_ROW (gtk_widget_get_first_child (item)), self->model);
}

static void
cursor_changed_cb (LabLogPane *self)
{
  gboolean live = trace_model_is_live (self->model);

  relate_rows (self);
  if (live && !self->was_live)
    {
      self->following = TRUE;
      queue_follow (self);
    }
  else if (!live && count_lines (self) > 0)
    lab_paced_list_scroll_to (
        self->view, MAX (count_lines_until (self, trace_model_get_cursor (self->model)), 1) - 1);
  self->was_live = live;
}

static guint
find_first_selected_line (LabLogPane *self, const TraceSelection *selection)
{
  if (selection->kind == TRACE_SELECTED_NOTHING)
    return GTK_INVALID_LIST_POSITION;

  for (guint i = count_lines_until (self, selection->time - 1); i < count_lines (self); i++)
    {
      g_autoptr (TraceLine) line = ref_line (self, i);

      if (line->time > selection->end)
        break;
      if (lab_line_is_selected (line, selection))
        return i;
    }
  return GTK_INVALID_LIST_POSITION;
}

static void
model_selection_changed_cb (LabLogPane *self)
{
  guint position = find_first_selected_line (self, trace_model_get_selection (self->model));

  self->syncing = TRUE;
  gtk_single_selection_set_selected (self->selection, position);
  self->syncing = FALSE;

  if (position != GTK_INVALID_LIST_POSITION)
    lab_paced_list_scroll_to (self->view, position);
  relate_rows (self);
}

static void
line_selected_cb (LabLogPane *self)
{
  TraceLine *line = gtk_single_selection_get_selected_item (self->selection);

  if (line != NULL && !self->syncing)
    trace_model_select_event (self->model, line->time);
}

static void
setup_row_cb (LabLogPane *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (LAB_TYPE_LOG_ROW, NULL));
  gtk_list_item_set_activatable (item, FALSE);
}

static void
bind_row_cb (LabLogPane *self, GtkListItem *item)
{
  LabLogRow *row = LAB_LOG_ROW (gtk_list_item_get_child (item));

  lab_log_row_set_line (row, gtk_list_item_get_item (item),
                        count_lines (self) <= MAX_WRAPPED_LINES);
  lab_log_row_relate (row, self->model);
}

void
lab_log_pane_set_model (LabLogPane *self, TraceModel *model)
{
  gtk_filter_list_model_set_model (self->lines, NULL);
  g_set_object (&self->model, model);
  g_signal_group_set_target (self->model_signals, model);
  g_clear_handle_id (&self->follow_source, g_source_remove);

  self->cleared_until = -1;
  self->following = TRUE;
  update_filter (self);
  if (model != NULL)
    gtk_filter_list_model_set_model (self->lines, G_LIST_MODEL (trace_model_get_log (model)));
}

void
lab_log_pane_copy (LabLogPane *self)
{
  g_autofree char *text = NULL;

  /* Turning it off finishes a filtering that is under way. */
  gtk_filter_list_model_set_incremental (self->lines, FALSE);
  gtk_filter_list_model_set_incremental (self->lines, TRUE);

  text = lab_log_to_string (G_LIST_MODEL (self->lines));
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text);
}

static gboolean
copy_line_cb (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  TraceLine *line = gtk_single_selection_get_selected_item (LAB_LOG_PANE (widget)->selection);
  g_autofree char *text = line != NULL ? lab_line_to_string (line) : NULL;

  if (text != NULL)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
  return text != NULL;
}

void
lab_log_pane_clear (LabLogPane *self)
{
  if (self->model == NULL)
    return;

  self->cleared_until = trace_model_get_history (self->model)->end;
  update_filter (self);
}

void
lab_log_pane_focus_filter (LabLogPane *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->filter_entry));
}

static void
lab_log_pane_dispose (GObject *object)
{
  LabLogPane *self = LAB_LOG_PANE (object);

  if (self->lines != NULL)
    lab_log_pane_set_model (self, NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), LAB_TYPE_LOG_PANE);
  G_OBJECT_CLASS (lab_log_pane_parent_class)->dispose (object);
}

static void
lab_log_pane_finalize (GObject *object)
{
  LabLogPane *self = LAB_LOG_PANE (object);

  g_object_unref (self->model_signals);
  g_free (self->needle);
  G_OBJECT_CLASS (lab_log_pane_parent_class)->finalize (object);
}

static void
lab_log_pane_class_init (LabLogPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lab_log_pane_dispose;
  G_OBJECT_CLASS (klass)->finalize = lab_log_pane_finalize;

  gtk_widget_class_add_binding (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, copy_line_cb, NULL);

  gtk_widget_class_set_template_from_resource (widget_class, LAB_RESOURCE_PATH "/lab-log-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, LabLogPane, view);
  gtk_widget_class_bind_template_child (widget_class, LabLogPane, scroll);
  gtk_widget_class_bind_template_child (widget_class, LabLogPane, filter_entry);
  gtk_widget_class_bind_template_child (widget_class, LabLogPane, placeholder);
  gtk_widget_class_bind_template_child (widget_class, LabLogPane, dropped_label);
  gtk_widget_class_bind_template_child (widget_class, LabLogPane, lines);
  gtk_widget_class_bind_template_child (widget_class, LabLogPane, selection);
  gtk_widget_class_bind_template_callback (widget_class, update_filter);
  gtk_widget_class_bind_template_callback (widget_class, update_labels);
  gtk_widget_class_bind_template_callback (widget_class, queue_follow);
  gtk_widget_class_bind_template_callback (widget_class, scrolled_cb);
  gtk_widget_class_bind_template_callback (widget_class, line_selected_cb);
  gtk_widget_class_bind_template_callback (widget_class, setup_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, bind_row_cb);
}

static void
lab_log_pane_init (LabLogPane *self)
{
  self->needle = g_strdup ("");
  self->model_signals = g_signal_group_new (TRACE_TYPE_MODEL);
  g_signal_group_connect_swapped (self->model_signals, "cursor-changed",
                                  G_CALLBACK (cursor_changed_cb), self);
  g_signal_group_connect_swapped (self->model_signals, "selection-changed",
                                  G_CALLBACK (model_selection_changed_cb), self);

  gtk_widget_init_template (GTK_WIDGET (self));
  lab_paced_list_install (self->view, GTK_SELECTION_MODEL (self->selection));
  lab_log_pane_set_model (self, NULL);
}
