#include "lab-queue-view.h"

#include "lab-colors.h"
#include "lab-format.h"

#include <glib/gi18n.h>

#define MAX_QUEUES 4

struct _LabQueueView
{
  LabPane parent_instance;

  GtkLabel *lines[MAX_QUEUES];
};

G_DEFINE_FINAL_TYPE (LabQueueView, lab_queue_view, LAB_TYPE_PANE)

/* For what was appended to @text since @start. */
static void
add_attribute (PangoAttrList *attributes, PangoAttribute *attribute, gsize start, GString *text)
{
  attribute->start_index = start;
  attribute->end_index = text->len;
  pango_attr_list_insert (attributes, attribute);
}

static void
append_post (GString *text, PangoAttrList *attributes, const TracePost *post, const TraceTask *task)
{
  g_autofree char *name = task != NULL ? lab_format_task (task) : NULL;
  gsize start = text->len;
  GdkRGBA color;

  lab_task_color (task != NULL ? task->number : 0, &color);
  g_string_append (text, "  ● ");
  add_attribute (attributes,
                 pango_attr_foreground_new (color.red * G_MAXUINT16, color.green * G_MAXUINT16,
                                            color.blue * G_MAXUINT16),
                 start, text);
  g_string_append (text, name != NULL ? name : lab_name_place (post->place));
}

static void
show_queue (GtkLabel *line, const TraceHistory *history, const TraceQueue *queue)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  g_autoptr (GString) text = g_string_new (NULL);

  /* Translators: a context's name, and how many items wait in its queue. */
  g_string_printf (text, _ ("Queue of “%s”: %u"), queue->context, queue->length);
  add_attribute (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD), 0, text);
  for (guint i = 0; i < MIN (queue->length, G_N_ELEMENTS (queue->head)); i++)
    append_post (text, attributes, queue->head[i],
                 trace_history_get_task (history, queue->head[i]->task));

  if (!g_str_equal (text->str, gtk_label_get_text (line)))
    gtk_label_set_attributes (line, attributes);
  lab_pane_set_label (line, text->str);
}

static void
lab_queue_view_update (LabPane *pane, LabChanges changes)
{
  LabQueueView *self = LAB_QUEUE_VIEW (pane);
  TraceModel *model = lab_pane_get_model (pane);
  const TraceHistory *history = trace_model_get_history (model);
  g_autoptr (GArray) queues = NULL;
  guint n_shown = 0;

  /* The past does not change, and the present comes with a change of the cursor. */
  if (!(changes & LAB_CHANGED_CURSOR))
    return;

  queues = trace_history_list_queues (history, trace_model_get_cursor (model));
  for (guint i = 0; i < queues->len && n_shown < MAX_QUEUES; i++)
    if (g_array_index (queues, TraceQueue, i).length > 0)
      show_queue (self->lines[n_shown++], history, &g_array_index (queues, TraceQueue, i));

  if (n_shown == 0)
    {
      if (gtk_label_get_attributes (self->lines[0]) != NULL)
        gtk_label_set_attributes (self->lines[0], NULL);
      lab_pane_set_label (self->lines[n_shown++], _ ("Every queue is empty"));
    }
  while (n_shown < MAX_QUEUES)
    lab_pane_set_label (self->lines[n_shown++], NULL);
}

/* Setting a tooltip's text would ask the display for the pointer at each change. */
static gboolean
query_tooltip_cb (GtkLabel *line, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, gtk_label_get_text (line));
  return pango_layout_is_ellipsized (gtk_label_get_layout (line));
}

static void
style_changed_cb (LabQueueView *self)
{
  for (guint i = 0; i < MAX_QUEUES; i++)
    gtk_label_set_text (self->lines[i], "");
  lab_queue_view_update (LAB_PANE (self), LAB_CHANGED_CURSOR);
}

static void
lab_queue_view_class_init (LabQueueViewClass *klass)
{
  LAB_PANE_CLASS (klass)->update = lab_queue_view_update;
}

static void
lab_queue_view_init (LabQueueView *self)
{
  GtkBox *box =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2,
                    "margin-start", 8, "margin-end", 8, "margin-top", 5, "margin-bottom", 5, NULL);

  for (guint i = 0; i < MAX_QUEUES; i++)
    {
      self->lines[i] = lab_pane_create_label ("caption numeric");
      gtk_widget_set_has_tooltip (GTK_WIDGET (self->lines[i]), TRUE);
      g_signal_connect (self->lines[i], "query-tooltip", G_CALLBACK (query_tooltip_cb), NULL);
      gtk_box_append (box, GTK_WIDGET (self->lines[i]));
    }
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (style_changed_cb), self, G_CONNECT_SWAPPED);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));
}

GtkWidget *
lab_queue_view_new (void)
{
  return g_object_new (LAB_TYPE_QUEUE_VIEW, NULL);
}
