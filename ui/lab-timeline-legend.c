#include "lab-timeline-legend.h"

#include "lab-brush.h"
#include "lab-colors.h"
#include "lab-format.h"
#include "lab-pane.h"

#include <glib/gi18n.h>

#define SAMPLE_WIDTH 14
#define SAMPLE_HEIGHT 12

/* The legend shows the three activities, and this. */
#define SAMPLE_POST G_MAXUINT

#define LAB_TYPE_SAMPLE (lab_sample_get_type ())
G_DECLARE_FINAL_TYPE (LabSample, lab_sample, LAB, SAMPLE, GtkWidget)

struct _LabSample
{
  GtkWidget parent_instance;

  guint kind;
};

G_DEFINE_FINAL_TYPE (LabSample, lab_sample, GTK_TYPE_WIDGET)

static void
lab_sample_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  guint kind = LAB_SAMPLE (widget)->kind;
  LabBox box = { 0, SAMPLE_WIDTH, 0, SAMPLE_HEIGHT };
  g_auto (LabBrush) brush = { 0 };
  GdkRGBA color;

  lab_brush_init (&brush, widget, snapshot);
  lab_task_color (1, &color);

  if (kind == SAMPLE_POST)
    {
      cairo_t *cr = gtk_snapshot_append_cairo (
          snapshot, &GRAPHENE_RECT_INIT (0, 0, SAMPLE_WIDTH, SAMPLE_HEIGHT));

      gdk_cairo_set_source_rgba (cr, &brush.foreground);
      lab_draw_arrow (cr, 2, SAMPLE_HEIGHT - 2, SAMPLE_WIDTH - 1, 2);
      cairo_destroy (cr);
    }
  else
    lab_brush_activity (&brush, box, color, kind);
}

static void
lab_sample_class_init (LabSampleClass *klass)
{
  GTK_WIDGET_CLASS (klass)->snapshot = lab_sample_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
lab_sample_init (LabSample *self)
{
  g_object_set (self, "width-request", SAMPLE_WIDTH, "height-request", SAMPLE_HEIGHT, "valign",
                GTK_ALIGN_CENTER, NULL);
  lab_follow_colors (GTK_WIDGET (self));
}

static void
add_entry (GtkBox *legend, guint kind, const char *name, const char *explanation)
{
  GtkWidget *entry = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  LabSample *sample = g_object_new (LAB_TYPE_SAMPLE, NULL);
  GtkLabel *label = lab_pane_create_label ("caption");

  sample->kind = kind;
  gtk_label_set_text (label, name);
  gtk_widget_set_tooltip_text (entry, explanation);
  gtk_box_append (GTK_BOX (entry), GTK_WIDGET (sample));
  gtk_box_append (GTK_BOX (entry), GTK_WIDGET (label));
  gtk_box_append (legend, entry);
}

GtkWidget *
lab_timeline_legend_new (void)
{
  GtkBox *legend =
      g_object_new (GTK_TYPE_BOX, "spacing", 8, "hexpand", TRUE, "margin-start", 2, NULL);

  add_entry (legend, TRACE_RUNNING, lab_name_activity (TRACE_RUNNING),
             _ ("Its code is running on a thread"));
  add_entry (legend, TRACE_WAITING, lab_name_activity (TRACE_WAITING),
             _ ("It is suspended at an await, and takes no thread"));
  add_entry (legend, TRACE_QUEUED, lab_name_activity (TRACE_QUEUED),
             _ ("It can go on, and waits for its turn in a queue"));
  /* Translators: a noun: work that is put in a context's queue. */
  add_entry (legend, SAMPLE_POST, _ ("post"),
             _ ("From the thread that queued the work to the slice that ran it"));
  return GTK_WIDGET (legend);
}
