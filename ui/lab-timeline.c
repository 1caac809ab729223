#include "lab-timeline.h"

#include "lab-timeline-input.h"
#include "lab-timeline-legend.h"

#include <glib/gi18n.h>

struct _LabTimeline
{
  LabPane parent_instance;

  LabTimelineCanvas *canvas;
  GtkWidget *placeholder;
  GtkWidget *tools;
};

G_DEFINE_FINAL_TYPE (LabTimeline, lab_timeline, LAB_TYPE_PANE)

static void
lab_timeline_update (LabPane *pane, LabChanges changes)
{
  LabTimeline *self = LAB_TIMELINE (pane);
  const TraceHistory *history = trace_model_get_history (lab_pane_get_model (pane));

  gtk_widget_set_visible (self->placeholder, history->events.end == 0);
  gtk_widget_set_sensitive (self->tools, history->events.end > 0);
}

static void
lab_timeline_class_init (LabTimelineClass *klass)
{
  LAB_PANE_CLASS (klass)->update = lab_timeline_update;
}

static void
zoom_clicked_cb (GObject *button, GtkWidget *canvas)
{
  gtk_widget_activate_action_variant (canvas, "timeline.zoom",
                                      g_object_get_data (button, "factor"));
}

static void
add_zoom_button (LabTimeline *self, const char *icon, const char *name, double factor)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "has-frame", FALSE,
                                    "tooltip-text", name, NULL);

  lab_pane_set_accessible_name (button, name);
  g_object_set_data_full (G_OBJECT (button), "factor",
                          g_variant_ref_sink (g_variant_new_double (factor)),
                          (GDestroyNotify) g_variant_unref);
  g_signal_connect_object (button, "clicked", G_CALLBACK (zoom_clicked_cb), self->canvas, 0);
  gtk_box_append (GTK_BOX (self->tools), button);
}

/* It keeps its room, since the adjustment also changes during layout. */
static void
range_changed_cb (GtkAdjustment *adjustment, GtkWidget *scrollbar)
{
  double range = gtk_adjustment_get_upper (adjustment) - gtk_adjustment_get_lower (adjustment);
  gboolean needed = range > gtk_adjustment_get_page_size (adjustment) + 1;

  gtk_widget_set_opacity (scrollbar, needed);
  gtk_widget_set_can_target (scrollbar, needed);
}

static GtkWidget *
create_scrollbar (GtkOrientation orientation, GtkAdjustment *adjustment, const char *name)
{
  GtkWidget *scrollbar = gtk_scrollbar_new (orientation, adjustment);

  g_object_set (scrollbar, orientation == GTK_ORIENTATION_VERTICAL ? "halign" : "valign",
                GTK_ALIGN_END, NULL);
  gtk_widget_add_css_class (scrollbar, "overlay-indicator");
  lab_pane_set_accessible_name (scrollbar, name);
  g_signal_connect_object (adjustment, "changed", G_CALLBACK (range_changed_cb), scrollbar, 0);
  range_changed_cb (adjustment, scrollbar);
  return scrollbar;
}

static GtkWidget *
create_bar (LabTimeline *self)
{
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  self->tools = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  add_zoom_button (self, "zoom-out-symbolic", _ ("Zoom Out (−)"), 1 / LAB_ZOOM_STEP);
  add_zoom_button (self, "zoom-in-symbolic", _ ("Zoom In (+, or Ctrl and the wheel)"),
                   LAB_ZOOM_STEP);
  add_zoom_button (self, "zoom-fit-best-symbolic", _ ("Show the Whole Run (0)"), 0);

  gtk_widget_add_css_class (bar, "pane-bar");
  gtk_box_append (GTK_BOX (bar), lab_timeline_legend_new ());
  gtk_box_append (GTK_BOX (bar), self->tools);
  return bar;
}

static void
lab_timeline_init (LabTimeline *self)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  GtkOverlay *lanes = GTK_OVERLAY (gtk_overlay_new ());

  self->canvas = g_object_new (LAB_TYPE_TIMELINE_CANVAS, "vexpand", TRUE, NULL);
  g_object_bind_property (self, "model", self->canvas, "model", G_BINDING_SYNC_CREATE);
  self->placeholder =
      lab_pane_create_placeholder (_ ("Run a lesson to see what each thread and task does"));
  /* An overlay would give a wrapping label the height that it has at its narrowest. */
  g_object_set (self->placeholder, "wrap", FALSE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (lanes), "view");
  gtk_overlay_set_child (lanes, GTK_WIDGET (self->canvas));
  gtk_overlay_add_overlay (lanes, self->placeholder);
  gtk_overlay_add_overlay (lanes, create_scrollbar (GTK_ORIENTATION_VERTICAL,
                                                    lab_timeline_canvas_get_rows (self->canvas),
                                                    _ ("Lanes in view")));
  gtk_overlay_add_overlay (lanes, create_scrollbar (GTK_ORIENTATION_HORIZONTAL,
                                                    lab_timeline_canvas_get_times (self->canvas),
                                                    _ ("Time in view")));

  gtk_box_append (box, create_bar (self));
  gtk_box_append (box, GTK_WIDGET (lanes));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));
}
