#include "lab-tasks-pane.h"

#include "lab-queue-view.h"
#include "lab-stack-view.h"
#include "lab-task-tree.h"

#include <glib/gi18n.h>

#define ROW_HEIGHT 26

struct _LabTasksPane
{
  LabPane parent_instance;

  GtkStack *pages;
  GtkPaned *halves;
  int fitted; /* the divider's position, unless the user has moved it */
};

G_DEFINE_FINAL_TYPE (LabTasksPane, lab_tasks_pane, LAB_TYPE_PANE)

/* A few tasks leave the rest of the room to the stack. */
static gboolean
fit_tree_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  LabTasksPane *self = LAB_TASKS_PANE (widget);
  guint n_tasks = trace_model_get_history (lab_pane_get_model (LAB_PANE (self)))->tasks->len;
  int half = gtk_widget_get_height (widget) / 2;

  if (self->fitted == 0 || gtk_paned_get_position (self->halves) == self->fitted)
    {
      self->fitted = MAX (MIN ((int) n_tasks * ROW_HEIGHT + 2, half), 2 * ROW_HEIGHT + 8);
      gtk_paned_set_position (self->halves, self->fitted);
    }
  return G_SOURCE_REMOVE;
}

/* The room changes during layout, when the divider must not. */
static void
queue_fit (GtkWidget *self)
{
  gtk_widget_add_tick_callback (self, fit_tree_cb, NULL, NULL);
}

static void
lab_tasks_pane_update (LabPane *pane, LabChanges changes)
{
  const TraceHistory *history = trace_model_get_history (lab_pane_get_model (pane));

  if (changes & LAB_CHANGED_HISTORY)
    queue_fit (GTK_WIDGET (pane));
  gtk_stack_set_visible_child_name (LAB_TASKS_PANE (pane)->pages,
                                    history->tasks->len + history->posts.end > 0 ? "tasks"
                                                                                 : "empty");
}

static void
lab_tasks_pane_class_init (LabTasksPaneClass *klass)
{
  LAB_PANE_CLASS (klass)->update = lab_tasks_pane_update;
}

static GtkWidget *
share_model (LabTasksPane *self, GtkWidget *part)
{
  g_object_bind_property (self, "model", part, "model", G_BINDING_SYNC_CREATE);
  return part;
}

static void
lab_tasks_pane_init (LabTasksPane *self)
{
  GtkWidget *stack = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                   "child", share_model (self, lab_stack_view_new ()), NULL);
  GtkWidget *halves = g_object_new (
      GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "vexpand", TRUE, "start-child",
      share_model (self, lab_task_tree_new ()), "end-child", stack, "resize-start-child", FALSE,
      "shrink-start-child", FALSE, "shrink-end-child", FALSE, NULL);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));

  self->halves = GTK_PANED (halves);
  g_signal_connect_swapped (halves, "notify::max-position", G_CALLBACK (queue_fit), self);
  gtk_box_append (box, halves);
  gtk_box_append (box, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  gtk_box_append (box, share_model (self, lab_queue_view_new ()));

  self->pages = GTK_STACK (gtk_stack_new ());
  gtk_stack_add_named (
      self->pages, lab_pane_create_placeholder (_ ("Tasks appear here, with what each waits for")),
      "empty");
  gtk_stack_add_named (self->pages, GTK_WIDGET (box), "tasks");
  gtk_widget_add_css_class (GTK_WIDGET (self), "view");
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->pages));
}
