#include "lab-task-rows.h"

struct _LabTaskRows
{
  GObject parent_instance;

  TraceModel *model;
  GArray *rows;
  GHashTable *collapsed; /* of task ids */
  /* Tasks are only appended or dropped, so these two tell whether they have changed. */
  guint n_tasks;
  guint last_number;
};

static GType
lab_task_rows_get_item_type (GListModel *list)
{
  return G_TYPE_OBJECT;
}

static guint
lab_task_rows_get_n_items (GListModel *list)
{
  return LAB_TASK_ROWS (list)->rows->len;
}

static gpointer
lab_task_rows_get_item (GListModel *list, guint position)
{
  return position < LAB_TASK_ROWS (list)->rows->len ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = lab_task_rows_get_item_type;
  iface->get_n_items = lab_task_rows_get_n_items;
  iface->get_item = lab_task_rows_get_item;
}

static gboolean
lab_task_rows_is_selected (GtkSelectionModel *selection, guint position)
{
  LabTaskRows *self = LAB_TASK_ROWS (selection);
  const LabTaskRow *row = lab_task_rows_get (self, position);

  return row != NULL && row->task == trace_model_get_selection (self->model)->task;
}

static gboolean
lab_task_rows_select_item (GtkSelectionModel *selection, guint position, gboolean exclusive)
{
  LabTaskRows *self = LAB_TASK_ROWS (selection);
  const LabTaskRow *row = lab_task_rows_get (self, position);

  if (row != NULL)
    trace_model_select_task (self->model, row->task);
  return TRUE;
}

static gboolean
lab_task_rows_unselect_item (GtkSelectionModel *selection, guint position)
{
  trace_model_select_nothing (LAB_TASK_ROWS (selection)->model);
  return TRUE;
}

static void
selection_model_init (GtkSelectionModelInterface *iface)
{
  iface->is_selected = lab_task_rows_is_selected;
  iface->select_item = lab_task_rows_select_item;
  iface->unselect_item = lab_task_rows_unselect_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (LabTaskRows,
                               lab_task_rows,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init)
                                   G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL,
                                                          selection_model_init))

static void
lab_task_rows_finalize (GObject *object)
{
  LabTaskRows *self = LAB_TASK_ROWS (object);

  g_clear_object (&self->model);
  g_array_unref (self->rows);
  g_hash_table_unref (self->collapsed);

  G_OBJECT_CLASS (lab_task_rows_parent_class)->finalize (object);
}

static void
lab_task_rows_class_init (LabTaskRowsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lab_task_rows_finalize;
}

static void
lab_task_rows_init (LabTaskRows *self)
{
  self->rows = g_array_new (FALSE, FALSE, sizeof (LabTaskRow));
  self->collapsed = g_hash_table_new_full (trace_id_hash, g_int64_equal, g_free, NULL);
}

LabTaskRows *
lab_task_rows_new (void)
{
  return g_object_new (LAB_TYPE_TASK_ROWS, NULL);
}

/* The last node is a root above all tasks. */
typedef struct
{
  LabTaskRow row;
  guint parent;
  guint n_below;       /* rows, if it is expanded */
  guint next_position; /* for its next child */
  gboolean open;       /* whether its children are shown */
} Node;

/* A parent starts before its children, so two passes do what recursion would, at any depth. */
static void
flatten (LabTaskRows *self)
{
  const GPtrArray *tasks = trace_model_get_history (self->model)->tasks;
  Node *nodes = g_new0 (Node, tasks->len + 1);

  for (guint i = tasks->len; i > 0; i--)
    {
      const TraceTask *task = tasks->pdata[i - 1];
      Node *node = &nodes[i - 1];

      node->row = (LabTaskRow){ .task = task->id, .has_children = node->n_below > 0 };
      node->parent = MIN (task->parent, tasks->len);
      node->open = node->row.has_children && lab_task_rows_get_expanded (self, task->id);
      node->n_below = node->open ? node->n_below : 0;
      nodes[node->parent].n_below += 1 + node->n_below;
    }

  nodes[tasks->len].open = TRUE;
  g_array_set_size (self->rows, nodes[tasks->len].n_below);
  for (guint i = 0; i < tasks->len; i++)
    {
      Node *node = &nodes[i];
      Node *parent = &nodes[node->parent];

      node->open = node->open && parent->open;
      if (!parent->open)
        continue;
      node->row.depth = node->parent < tasks->len ? parent->row.depth + 1 : 0;
      g_array_index (self->rows, LabTaskRow, parent->next_position) = node->row;
      node->next_position = parent->next_position + 1;
      parent->next_position += 1 + node->n_below;
    }
  g_free (nodes);
}

static void
announce_selection (LabTaskRows *self)
{
  if (self->rows->len > 0)
    gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), 0, self->rows->len);
}

static void
rebuild (LabTaskRows *self)
{
  guint n_before = self->rows->len;
  guint n_common;

  flatten (self);
  n_common = MIN (n_before, self->rows->len);
  if (n_before != self->rows->len)
    g_list_model_items_changed (G_LIST_MODEL (self), n_common, n_before - n_common,
                                self->rows->len - n_common);
  announce_selection (self);
}

void
lab_task_rows_update (LabTaskRows *self, TraceModel *model)
{
  const GPtrArray *tasks = trace_model_get_history (model)->tasks;
  guint last_number = tasks->len > 0 ? ((TraceTask *) tasks->pdata[tasks->len - 1])->number : 0;

  if (g_set_object (&self->model, model))
    g_hash_table_remove_all (self->collapsed);
  else if (tasks->len == self->n_tasks && last_number == self->last_number)
    return;

  self->n_tasks = tasks->len;
  self->last_number = last_number;
  rebuild (self);
}

static void
expand_ancestors (LabTaskRows *self, guint64 id)
{
  const TraceHistory *history = trace_model_get_history (self->model);
  const TraceTask *task = trace_history_get_task (history, id);
  gboolean changed = FALSE;

  while (task != NULL && task->parent != TRACE_NO_PARENT)
    {
      task = history->tasks->pdata[task->parent];
      changed |= g_hash_table_remove (self->collapsed, &task->id);
    }
  if (changed)
    rebuild (self);
}

guint
lab_task_rows_update_selection (LabTaskRows *self)
{
  guint64 task = trace_model_get_selection (self->model)->task;

  expand_ancestors (self, task);
  announce_selection (self);
  for (guint i = 0; task != 0 && i < self->rows->len; i++)
    if (g_array_index (self->rows, LabTaskRow, i).task == task)
      return i;
  return GTK_INVALID_LIST_POSITION;
}

const LabTaskRow *
lab_task_rows_get (LabTaskRows *self, guint position)
{
  return position < self->rows->len ? &g_array_index (self->rows, LabTaskRow, position) : NULL;
}

gboolean
lab_task_rows_get_expanded (LabTaskRows *self, guint64 task)
{
  return !g_hash_table_contains (self->collapsed, &task);
}

void
lab_task_rows_set_expanded (LabTaskRows *self, guint64 task, gboolean expanded)
{
  if (expanded)
    g_hash_table_remove (self->collapsed, &task);
  else
    g_hash_table_add (self->collapsed, g_memdup2 (&task, sizeof task));
  rebuild (self);
}
