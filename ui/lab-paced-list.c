#include "lab-paced-list.h"

#define FIRST_ROWS 24
#define ROWS_PER_FRAME 8
#define ROWS_WITH_WIDGETS 208

G_DECLARE_FINAL_TYPE (LabPacedList, lab_paced_list, LAB, PACED_LIST, GObject)

struct _LabPacedList
{
  GObject parent_instance;

  /* It owns this list. */
  GtkWidget *view;
  GtkSelectionModel *model;
  guint n_shown;
  /* How many may be shown before the next frame. Past ROWS_WITH_WIDGETS, all may. */
  guint limit;
  guint tick_id;
};

static GType
lab_paced_list_get_item_type (GListModel *list)
{
  return G_TYPE_OBJECT;
}

static guint
lab_paced_list_get_n_items (GListModel *list)
{
  return LAB_PACED_LIST (list)->n_shown;
}

static gpointer
lab_paced_list_get_item (GListModel *list, guint position)
{
  LabPacedList *self = LAB_PACED_LIST (list);

  return position < self->n_shown ? g_list_model_get_item (G_LIST_MODEL (self->model), position)
                                  : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = lab_paced_list_get_item_type;
  iface->get_n_items = lab_paced_list_get_n_items;
  iface->get_item = lab_paced_list_get_item;
}

static gboolean
lab_paced_list_is_selected (GtkSelectionModel *list, guint position)
{
  return gtk_selection_model_is_selected (LAB_PACED_LIST (list)->model, position);
}

static gboolean
lab_paced_list_select_item (GtkSelectionModel *list, guint position, gboolean exclusive)
{
  return gtk_selection_model_select_item (LAB_PACED_LIST (list)->model, position, exclusive);
}

static gboolean
lab_paced_list_unselect_item (GtkSelectionModel *list, guint position)
{
  return gtk_selection_model_unselect_item (LAB_PACED_LIST (list)->model, position);
}

static void
selection_model_init (GtkSelectionModelInterface *iface)
{
  iface->is_selected = lab_paced_list_is_selected;
  iface->select_item = lab_paced_list_select_item;
  iface->unselect_item = lab_paced_list_unselect_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (LabPacedList,
                               lab_paced_list,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init)
                                   G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL,
                                                          selection_model_init))

/* Replaces the rows from @position on with what the limit allows. Returns whether more wait. */
static gboolean
show_from (LabPacedList *self, guint position)
{
  guint n_items = g_list_model_get_n_items (G_LIST_MODEL (self->model));
  guint n_before = self->n_shown;

  self->n_shown = self->limit > ROWS_WITH_WIDGETS ? n_items : MIN (n_items, self->limit);
  if (n_before > position || self->n_shown > position)
    g_list_model_items_changed (G_LIST_MODEL (self), position, n_before - position,
                                self->n_shown - position);
  return self->n_shown < n_items;
}

static gboolean
tick_cb (GtkWidget *view, GdkFrameClock *clock, gpointer data)
{
  LabPacedList *self = data;

  self->limit += ROWS_PER_FRAME;
  if (show_from (self, self->n_shown))
    return G_SOURCE_CONTINUE;
  self->tick_id = 0;
  return G_SOURCE_REMOVE;
}

static void
items_changed_cb (LabPacedList *self, guint position, guint removed, guint added)
{
  guint n_kept = g_list_model_get_n_items (G_LIST_MODEL (self->model)) - added;

  if (position + removed < self->n_shown)
    {
      self->n_shown += added - removed;
      self->limit = MAX (self->limit, self->n_shown);
      g_list_model_items_changed (G_LIST_MODEL (self), position, removed, added);
      return;
    }

  if (removed > 0 && n_kept < self->limit)
    self->limit = MAX (n_kept, FIRST_ROWS);
  if (show_from (self, MIN (position, self->n_shown)) && self->tick_id == 0)
    self->tick_id =
        gtk_widget_add_tick_callback (self->view, tick_cb, g_object_ref (self), g_object_unref);
}

static void
selection_changed_cb (LabPacedList *self, guint position, guint n_items)
{
  if (position < self->n_shown)
    gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), position,
                                           MIN (n_items, self->n_shown - position));
}

static void
lab_paced_list_finalize (GObject *object)
{
  g_object_unref (LAB_PACED_LIST (object)->model);
  G_OBJECT_CLASS (lab_paced_list_parent_class)->finalize (object);
}

static void
lab_paced_list_class_init (LabPacedListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lab_paced_list_finalize;
}

static void
lab_paced_list_init (LabPacedList *self)
{
  self->limit = FIRST_ROWS;
}

void
lab_paced_list_install (GtkListView *view, GtkSelectionModel *model)
{
  g_autoptr (LabPacedList) self = g_object_new (lab_paced_list_get_type (), NULL);

  self->view = GTK_WIDGET (view);
  self->model = g_object_ref (model);
  g_signal_connect_object (model, "items-changed", G_CALLBACK (items_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (model, "selection-changed", G_CALLBACK (selection_changed_cb), self,
                           G_CONNECT_SWAPPED);
  items_changed_cb (self, 0, 0, g_list_model_get_n_items (G_LIST_MODEL (model)));
  gtk_list_view_set_model (view, GTK_SELECTION_MODEL (self));
}

void
lab_paced_list_scroll_to (GtkListView *view, guint position)
{
  LabPacedList *self = LAB_PACED_LIST (gtk_list_view_get_model (view));

  self->limit = MAX (self->limit, position + 1);
  show_from (self, self->n_shown);
  gtk_widget_activate_action (self->view, "list.scroll-to-item", "u", position);
}
