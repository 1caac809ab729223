#include "lab-task-tree.h"

#include "lab-format.h"
#include "lab-paced-list.h"
#include "lab-style.h"
#include "lab-swatch.h"
#include "lab-task-rows.h"

#include <glib/gi18n.h>

#define INDENT 12
#define MAX_INDENTS 8
#define SPARE_ROWS 3

struct _LabTaskTree
{
  LabPane parent_instance;

  LabTaskRows *rows;
  GtkListView *list;
  GtkAdjustment *adjustment;
  double row_height; /* 0 while all rows are in view */
  GHashTable *bound; /* the Row of each list item that is in use */
  guint refresh_id;
};

typedef struct
{
  LabTaskTree *tree;
  GtkListItem *item;
  GtkWidget *box;
  GtkImage *arrow;
  GtkWidget *swatch;
  GtkLabel *name;
  GtkLabel *state;
} Row;

G_DEFINE_FINAL_TYPE (LabTaskTree, lab_task_tree, LAB_TYPE_PANE)

static char *
describe_state (const TraceStep *step)
{
  const char *activity = lab_name_activity (step->activity);
  const TraceFrame *frame = trace_step_get_user_frame (step);

  if (step->activity == TRACE_RUNNING)
    return g_strdup_printf ("%s · tid:%02u", activity, step->thread);
  if (frame != NULL)
    /* Translators: "waiting" or "queued", and a line of the source. */
    return g_strdup_printf (_ ("%s · line %u"), activity, frame->site->place.line);
  return g_strdup (activity);
}

static void
fill_row (Row *row, const LabTaskRow *entry, const TraceTask *task, const TraceStep *step)
{
  gboolean expanded = lab_task_rows_get_expanded (row->tree->rows, task->id);
  const char *icon = !entry->has_children ? NULL
                     : expanded           ? "pan-down-symbolic"
                                          : "pan-end-symbolic";
  g_autofree char *name = lab_format_task (task);
  g_autofree char *state = describe_state (step);

  gtk_widget_set_margin_start (row->box, INDENT * (int) MIN (entry->depth, MAX_INDENTS));
  if (g_strcmp0 (icon, gtk_image_get_icon_name (row->arrow)) != 0)
    gtk_image_set_from_icon_name (row->arrow, icon);
  lab_swatch_set_task (LAB_SWATCH (row->swatch), task->number);
  lab_pane_set_label (row->name, name);
  lab_pane_set_label (row->state, state);

  lab_set_css_class (row->name, "dim-label", step->activity == TRACE_NOT_STARTED);
  lab_set_css_class (row->state, "dim-label",
                     step->activity == TRACE_NOT_STARTED || step->activity == TRACE_SUCCEEDED);
  lab_set_css_class (row->state, "accent", step->activity == TRACE_RUNNING);
  lab_set_css_class (row->state, "warning", step->activity == TRACE_QUEUED);
  lab_set_css_class (row->state, "error", step->activity == TRACE_FAILED);
}

/* All rows are of one height. Only in layout does the range agree with their number. */
static void
range_changed_cb (LabTaskTree *self)
{
  double range = gtk_adjustment_get_upper (self->adjustment);
  guint n_rows = g_list_model_get_n_items (G_LIST_MODEL (gtk_list_view_get_model (self->list)));

  self->row_height =
      range > gtk_adjustment_get_page_size (self->adjustment) ? range / MAX (n_rows, 1) : 0;
}

/* A list view keeps about 200 rows. Laying out text for them all would take more than a frame. */
static void
refresh_row (Row *row)
{
  LabTaskTree *self = row->tree;
  TraceModel *model = lab_pane_get_model (LAB_PANE (self));
  guint position = gtk_list_item_get_position (row->item);
  const LabTaskRow *entry = lab_task_rows_get (self->rows, position);
  double top = gtk_adjustment_get_value (self->adjustment);
  double bottom = top + gtk_adjustment_get_page_size (self->adjustment);
  const TraceTask *task;

  if (entry == NULL || (position + SPARE_ROWS) * self->row_height < top ||
      ((double) position - SPARE_ROWS) * self->row_height > bottom)
    return;

  task = trace_history_get_task (trace_model_get_history (model), entry->task);
  if (task != NULL)
    fill_row (row, entry, task, trace_task_get_step (task, trace_model_get_cursor (model)));
}

static void
refresh (LabTaskTree *self)
{
  GHashTableIter iter;
  gpointer row;

  g_hash_table_iter_init (&iter, self->bound);
  while (g_hash_table_iter_next (&iter, &row, NULL))
    refresh_row (row);
}

static gboolean
refresh_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  LabTaskTree *self = LAB_TASK_TREE (widget);

  self->refresh_id = 0;
  refresh (self);
  return G_SOURCE_REMOVE;
}

/* The adjustment also changes during layout, when labels must not. */
static void
queue_refresh (LabTaskTree *self)
{
  if (self->refresh_id == 0)
    self->refresh_id = gtk_widget_add_tick_callback (GTK_WIDGET (self), refresh_cb, NULL, NULL);
}

static void
set_expanded (LabTaskTree *self, guint64 task, gboolean expanded)
{
  lab_task_rows_set_expanded (self->rows, task, expanded);
  refresh (self);
  queue_refresh (self);
}

static void
toggle (LabTaskTree *self, guint position)
{
  const LabTaskRow *entry = lab_task_rows_get (self->rows, position);

  if (entry != NULL && entry->has_children)
    set_expanded (self, entry->task, !lab_task_rows_get_expanded (self->rows, entry->task));
}

static void
arrow_pressed_cb (GtkGesture *gesture, int n_presses, double x, double y, Row *row)
{
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  toggle (row->tree, gtk_list_item_get_position (row->item));
}

static void
expand_action (GtkWidget *widget, const char *name, GVariant *expanded)
{
  TraceModel *model = lab_pane_get_model (LAB_PANE (widget));

  set_expanded (LAB_TASK_TREE (widget), trace_model_get_selection (model)->task,
                g_variant_get_boolean (expanded));
}

static void
setup_cb (LabTaskTree *self, GtkListItem *item)
{
  Row *row = g_new (Row, 1);
  GtkGesture *click = gtk_gesture_click_new ();

  *row = (Row){
    .tree = self,
    .item = item,
    .box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 5),
    .arrow =
        g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL),
    .swatch = lab_swatch_new (),
    .name = lab_pane_create_label (""),
    .state = lab_pane_create_label ("caption numeric"),
  };
  g_object_set_data_full (G_OBJECT (item), "row", row, g_free);
  g_signal_connect (click, "pressed", G_CALLBACK (arrow_pressed_cb), row);
  gtk_widget_add_controller (GTK_WIDGET (row->arrow), GTK_EVENT_CONTROLLER (click));

  g_object_set (row->name, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  g_object_set (row->state, "ellipsize", PANGO_ELLIPSIZE_NONE, "margin-end", 8, NULL);
  gtk_widget_set_size_request (row->box, -1, 22);
  gtk_box_append (GTK_BOX (row->box), GTK_WIDGET (row->arrow));
  gtk_box_append (GTK_BOX (row->box), row->swatch);
  gtk_box_append (GTK_BOX (row->box), GTK_WIDGET (row->name));
  gtk_box_append (GTK_BOX (row->box), GTK_WIDGET (row->state));
  gtk_list_item_set_child (item, row->box);
}

static void
bind_cb (LabTaskTree *self, GObject *item)
{
  Row *row = g_object_get_data (item, "row");

  g_hash_table_add (self->bound, row);
  refresh_row (row);
}

static void
unbind_cb (LabTaskTree *self, GObject *item)
{
  g_hash_table_remove (self->bound, g_object_get_data (item, "row"));
}

static void
lab_task_tree_update (LabPane *pane, LabChanges changes)
{
  LabTaskTree *self = LAB_TASK_TREE (pane);

  if (changes & LAB_CHANGED_HISTORY)
    {
      lab_task_rows_update (self->rows, lab_pane_get_model (pane));
      queue_refresh (self);
    }
  if (changes & LAB_CHANGED_SELECTION)
    {
      guint position = lab_task_rows_update_selection (self->rows);

      if (position != GTK_INVALID_LIST_POSITION)
        lab_paced_list_scroll_to (self->list, position);
    }
  refresh (self);
}

/* Even while hidden, or the rows would keep the last trace in memory. */
static void
model_changed_cb (LabTaskTree *self)
{
  lab_task_rows_update (self->rows, lab_pane_get_model (LAB_PANE (self)));
}

static void
lab_task_tree_dispose (GObject *object)
{
  LabTaskTree *self = LAB_TASK_TREE (object);

  g_hash_table_remove_all (self->bound);
  G_OBJECT_CLASS (lab_task_tree_parent_class)->dispose (object);
}

static void
lab_task_tree_finalize (GObject *object)
{
  LabTaskTree *self = LAB_TASK_TREE (object);

  g_object_unref (self->rows);
  g_hash_table_unref (self->bound);

  G_OBJECT_CLASS (lab_task_tree_parent_class)->finalize (object);
}

static void
lab_task_tree_class_init (LabTaskTreeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lab_task_tree_dispose;
  G_OBJECT_CLASS (klass)->finalize = lab_task_tree_finalize;
  LAB_PANE_CLASS (klass)->update = lab_task_tree_update;

  gtk_widget_class_install_action (widget_class, "tasks.expand", "b", expand_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_plus, 0, "tasks.expand", "b", TRUE);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_minus, 0, "tasks.expand", "b", FALSE);
}

static void
lab_task_tree_init (LabTaskTree *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkScrolledWindow *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);

  self->rows = lab_task_rows_new ();
  self->bound = g_hash_table_new (NULL, NULL);
  g_signal_connect (self, "notify::model", G_CALLBACK (model_changed_cb), NULL);
  self->adjustment = gtk_scrolled_window_get_vadjustment (scroller);
  g_signal_connect_object (self->adjustment, "changed", G_CALLBACK (range_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->adjustment, "notify", G_CALLBACK (queue_refresh), self,
                           G_CONNECT_SWAPPED);

  g_signal_connect_object (factory, "setup", G_CALLBACK (setup_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "bind", G_CALLBACK (bind_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (unbind_cb), self, G_CONNECT_SWAPPED);
  self->list = GTK_LIST_VIEW (gtk_list_view_new (NULL, factory));
  lab_paced_list_install (self->list, GTK_SELECTION_MODEL (self->rows));
  g_signal_connect_swapped (self->list, "activate", G_CALLBACK (toggle), self);
  lab_pane_set_accessible_name (GTK_WIDGET (self->list), _ ("Tasks"));

  gtk_scrolled_window_set_child (scroller, GTK_WIDGET (self->list));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (scroller));
}

GtkWidget *
lab_task_tree_new (void)
{
  return g_object_new (LAB_TYPE_TASK_TREE, NULL);
}
