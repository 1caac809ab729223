#include "lab-colors.h"

#include "trace-task.h"

#define SWATCH_SIZE 10

typedef struct
{
  guint32 light;
  guint32 dark;
} Shades;

/* Each has a contrast of at least 4.5 with the inverse colour, and with the view behind it. */
static const Shades task_shades[TRACE_N_COLORS] = {
  { 0x1c71d8, 0x78aeed }, { 0x1b7f4d, 0x57d68d }, { 0x9141ac, 0xdc8add }, { 0xa85c00, 0xffb15e },
  { 0x0b7a85, 0x5bd0d9 }, { 0x757000, 0xe5d85c }, { 0x5b4fd6, 0xaea6ff }, { 0x865e3c, 0xcdab8f },
};

static void
pick (Shades shades, GdkRGBA *color)
{
  guint32 rgb =
      adw_style_manager_get_dark (adw_style_manager_get_default ()) ? shades.dark : shades.light;

  *color = (GdkRGBA){ (float) (rgb >> 16) / 255, (float) (rgb >> 8 & 0xff) / 255,
                      (float) (rgb & 0xff) / 255, 1 };
}

void
lab_task_color (guint task_number, GdkRGBA *color)
{
  pick (task_number != 0 ? task_shades[trace_color_for_number (task_number)]
                         : (Shades){ 0x68666e, 0xb0afac },
        color);
}

void
lab_alarm_color (GdkRGBA *color)
{
  pick ((Shades){ 0xd41a23, 0xff6b5e }, color);
}

void
lab_inverse_color (GdkRGBA *color)
{
  pick ((Shades){ 0xffffff, 0x141414 }, color);
}

void
lab_foreground_color (GtkWidget *widget, GdkRGBA *color)
{
#if GTK_CHECK_VERSION(4, 10, 0)
  /* Newer than the version that the build pins, which is reported as a deprecation. */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  gtk_widget_get_color (widget, color);
  G_GNUC_END_IGNORE_DEPRECATIONS
#else
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), color);
#endif
}

void
lab_follow_colors (GtkWidget *widget)
{
  g_signal_connect_object (adw_style_manager_get_default (), "notify",
                           G_CALLBACK (gtk_widget_queue_draw), widget, G_CONNECT_SWAPPED);
}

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
