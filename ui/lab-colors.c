#include "lab-colors.h"

#include "trace-task.h"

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
