#include "lab-code-style.h"

#include "lab-colors.h"
#include "lab-style.h"
#include "trace-task.h"

#define ICON_SIZE 32

const char *
lab_code_style_get_await_category (guint task_number)
{
  g_autofree char *category = g_strdup_printf ("await-%u", trace_color_for_number (task_number));

  return g_intern_string (category);
}

void
lab_code_style_describe_mark (GtkSourceMark *mark, const char *tooltip)
{
  g_object_set_data_full (G_OBJECT (mark), "tooltip", g_strdup (tooltip), g_free);
}

static char *
query_tooltip_cb (GtkSourceMarkAttributes *attributes, GtkSourceMark *mark, gpointer data)
{
  return g_strdup (g_object_get_data (G_OBJECT (mark), "tooltip"));
}

/* A pause sign, and an exclamation mark. */
static const GdkRectangle pause_shape[2] = { { 6, 4, 8, 24 }, { 18, 4, 8, 24 } };
static const GdkRectangle problem_shape[2] = { { 12, 2, 8, 18 }, { 12, 24, 8, 7 } };

static GdkPixbuf *
create_icon (const GdkRectangle shape[2], const GdkRGBA *color)
{
  GdkPixbuf *icon = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, ICON_SIZE, ICON_SIZE);
  guint32 pixel = (guint32) (color->red * 255) << 24 | (guint32) (color->green * 255) << 16 |
                  (guint32) (color->blue * 255) << 8 | 0xff;

  gdk_pixbuf_fill (icon, 0);
  for (const GdkRectangle *part = shape; part < shape + 2; part++)
    {
      g_autoptr (GdkPixbuf) area =
          gdk_pixbuf_new_subpixbuf (icon, part->x, part->y, part->width, part->height);

      gdk_pixbuf_fill (area, pixel);
    }
  return icon;
}

static void
define_mark (GtkSourceView *view,
             const char *category,
             const GdkRectangle shape[2],
             GdkRGBA color,
             int priority)
{
  g_autoptr (GtkSourceMarkAttributes) attributes = gtk_source_mark_attributes_new ();
  g_autoptr (GdkPixbuf) icon = create_icon (shape, &color);

  color.alpha = 0.2f;
  gtk_source_mark_attributes_set_pixbuf (attributes, icon);
  gtk_source_mark_attributes_set_background (attributes, &color);
  g_signal_connect (attributes, "query-tooltip-text", G_CALLBACK (query_tooltip_cb), NULL);
  gtk_source_view_set_mark_attributes (view, category, attributes, priority);
}

static void
update_colors (GtkSourceView *view)
{
  static const GdkRGBA amber = { 0.9f, 0.55f, 0, 1 };
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  GdkRGBA color;

  gtk_source_buffer_set_style_scheme (
      GTK_SOURCE_BUFFER (buffer),
      gtk_source_style_scheme_manager_get_scheme (gtk_source_style_scheme_manager_get_default (),
                                                  dark ? "Adwaita-dark" : "Adwaita"));
  g_object_set (
      gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), LAB_TAG_HIGHLIGHT),
      "paragraph-background", dark ? "rgba(246,211,45,0.18)" : "rgba(246,211,45,0.35)", NULL);

  for (guint number = 1; number <= TRACE_N_COLORS; number++)
    {
      lab_task_color (number, &color);
      define_mark (view, lab_code_style_get_await_category (number), pause_shape, color, 1);
    }
  lab_alarm_color (&color);
  define_mark (view, LAB_MARK_ERROR, problem_shape, color, 2);
  define_mark (view, LAB_MARK_WARNING, problem_shape, amber, 0);
}

static gpointer
add_search_path (gpointer data)
{
  gtk_source_language_manager_append_search_path (gtk_source_language_manager_get_default (),
                                                  "resource://" LAB_RESOURCE_PATH
                                                  "/language-specs");
  return NULL;
}

void
lab_code_style_apply (GtkSourceView *view)
{
  static GOnce once = G_ONCE_INIT;
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));

  g_once (&once, add_search_path, NULL);
  gtk_source_buffer_set_language (GTK_SOURCE_BUFFER (buffer),
                                  gtk_source_language_manager_get_language (
                                      gtk_source_language_manager_get_default (), "await-c"));
  gtk_text_buffer_create_tag (buffer, LAB_TAG_HIGHLIGHT, NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (update_colors), view, G_CONNECT_SWAPPED);
  update_colors (view);
}
