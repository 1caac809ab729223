#include "lab-pane.h"

#define ALL_CHANGES                                                                                \
  (LAB_CHANGED_MODEL | LAB_CHANGED_HISTORY | LAB_CHANGED_CURSOR | LAB_CHANGED_SELECTION)

typedef struct
{
  TraceModel *model;
  LabChanges pending;
} LabPanePrivate;

enum
{
  PROP_MODEL = 1
};

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (LabPane, lab_pane, ADW_TYPE_BIN)

static void
note (LabPane *self, LabChanges changes)
{
  LabPanePrivate *priv = lab_pane_get_instance_private (self);

  priv->pending |= changes;
  if (priv->pending == 0 || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  changes = priv->pending;
  priv->pending = 0;
  LAB_PANE_GET_CLASS (self)->update (self, changes);
}

static void
changed_cb (LabPane *self)
{
  note (self, LAB_CHANGED_HISTORY);
}

static void
cursor_changed_cb (LabPane *self)
{
  note (self, LAB_CHANGED_CURSOR);
}

static void
selection_changed_cb (LabPane *self)
{
  note (self, LAB_CHANGED_SELECTION);
}

void
lab_pane_set_model (LabPane *self, TraceModel *model)
{
  LabPanePrivate *priv = lab_pane_get_instance_private (self);
  g_autoptr (TraceModel) old = NULL;

  if (model != NULL && model == priv->model)
    return;

  old = priv->model;
  if (old != NULL)
    g_signal_handlers_disconnect_by_data (old, self);

  model = priv->model = model != NULL ? g_object_ref (model) : trace_model_new ();
  g_signal_connect_object (model, "changed", G_CALLBACK (changed_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (model, "cursor-changed", G_CALLBACK (cursor_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (model, "selection-changed", G_CALLBACK (selection_changed_cb), self,
                           G_CONNECT_SWAPPED);

  note (self, ALL_CHANGES);
  g_object_notify (G_OBJECT (self), "model");
}

TraceModel *
lab_pane_get_model (LabPane *self)
{
  LabPanePrivate *priv = lab_pane_get_instance_private (self);

  return priv->model;
}

static void
lab_pane_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (lab_pane_parent_class)->map (widget);
  note (LAB_PANE (widget), 0);
}

static void
lab_pane_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, lab_pane_get_model (LAB_PANE (object)));
}

static void
lab_pane_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  lab_pane_set_model (LAB_PANE (object), g_value_get_object (value));
}

static void
lab_pane_finalize (GObject *object)
{
  g_object_unref (lab_pane_get_model (LAB_PANE (object)));
  G_OBJECT_CLASS (lab_pane_parent_class)->finalize (object);
}

static void
lab_pane_class_init (LabPaneClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = lab_pane_get_property;
  object_class->set_property = lab_pane_set_property;
  object_class->finalize = lab_pane_finalize;
  GTK_WIDGET_CLASS (klass)->map = lab_pane_map;

  g_object_class_install_property (
      object_class, PROP_MODEL,
      g_param_spec_object ("model", NULL, NULL, TRACE_TYPE_MODEL,
                           G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS));
}

static void
lab_pane_init (LabPane *self)
{
  lab_pane_set_model (self, NULL);
}

GtkWidget *
lab_pane_create_placeholder (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, "justify", GTK_JUSTIFY_CENTER, "margin-start", 12,
                       "margin-end", 12, "margin-top", 6, "margin-bottom", 6, "can-target", FALSE,
                       "css-classes", (const char *[]){ "dim-label", NULL }, NULL);
}

GtkLabel *
lab_pane_create_label (const char *css_classes)
{
  g_auto (GStrv) names = g_strsplit (css_classes, " ", -1);

  return g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                       "single-line-mode", TRUE, "css-classes", names, NULL);
}

void
lab_pane_set_label (GtkLabel *label, const char *text)
{
  gboolean has_text = text != NULL && text[0] != '\0';

  gtk_widget_set_visible (GTK_WIDGET (label), has_text);
  if (has_text && !g_str_equal (text, gtk_label_get_text (label)))
    gtk_label_set_text (label, text);
}

void
lab_pane_set_accessible_name (gpointer widget, const char *name)
{
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}
