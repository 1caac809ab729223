#include "lab-swatch.h"

#include "lab-colors.h"

#define SWATCH_SIZE 10

struct _LabSwatch
{
  GtkWidget parent_instance;

  guint task_number;
};

G_DEFINE_FINAL_TYPE (LabSwatch, lab_swatch, GTK_TYPE_WIDGET)

static void
lab_swatch_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LabSwatch *self = LAB_SWATCH (widget);
  int top = (gtk_widget_get_height (widget) - SWATCH_SIZE) / 2;
  GskRoundedRect dot;
  GdkRGBA color;

  if (self->task_number == 0)
    return;

  lab_task_color (self->task_number, &color);
  gsk_rounded_rect_init_from_rect (&dot, &GRAPHENE_RECT_INIT (0, top, SWATCH_SIZE, SWATCH_SIZE),
                                   SWATCH_SIZE / 2.0);
  gtk_snapshot_push_rounded_clip (snapshot, &dot);
  gtk_snapshot_append_color (snapshot, &color, &dot.bounds);
  gtk_snapshot_pop (snapshot);
}

static void
lab_swatch_class_init (LabSwatchClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->snapshot = lab_swatch_snapshot;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
lab_swatch_init (LabSwatch *self)
{
  gtk_widget_set_size_request (GTK_WIDGET (self), SWATCH_SIZE, SWATCH_SIZE);
  lab_follow_colors (GTK_WIDGET (self));
}

GtkWidget *
lab_swatch_new (void)
{
  return g_object_new (LAB_TYPE_SWATCH, NULL);
}

void
lab_swatch_set_task (LabSwatch *self, guint task_number)
{
  if (task_number == self->task_number)
    return;
  self->task_number = task_number;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
