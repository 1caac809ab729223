/* The tree of tasks, flattened for a list view; its selection is the model's.
 *
 * GtkTreeListModel makes an object for each row, which a flood of tasks cannot afford. Here the
 * items are blanks, and a row is known by its position. */
#pragma once

#include "trace-model.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

typedef struct
{
  guint64 task;
  guint depth;
  gboolean has_children;
} LabTaskRow;

#define LAB_TYPE_TASK_ROWS (lab_task_rows_get_type ())
G_DECLARE_FINAL_TYPE (LabTaskRows, lab_task_rows, LAB, TASK_ROWS, GObject)

LabTaskRows *lab_task_rows_new (void);

/* Catches up with @model's tasks. */
void lab_task_rows_update (LabTaskRows *self, TraceModel *model);

/* Catches up with the model's selection, and expands what hides it.
 * Returns: its position, or GTK_INVALID_LIST_POSITION */
guint lab_task_rows_update_selection (LabTaskRows *self);

/* NULL past the end. */
const LabTaskRow *lab_task_rows_get (LabTaskRows *self, guint position);

gboolean lab_task_rows_get_expanded (LabTaskRows *self, guint64 task);
void lab_task_rows_set_expanded (LabTaskRows *self, guint64 task, gboolean expanded);

G_END_DECLS
