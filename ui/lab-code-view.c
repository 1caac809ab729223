#include "lab-code-view.h"

#include "lab-source.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define ICON_SIZE 32

typedef struct
{
  guint line;
  guint task_number;
  guint n_tasks;
} Await;

struct _LabCodeView
{
  GtkSourceView parent_instance;

  char *path;
  GSignalGroup *model_signals;
  GArray *awaits;
  GtkTextTag *highlight;

  guint line_to_reveal;
  guint reveal_tick;
  guint reveal_frames;
};

G_DEFINE_FINAL_TYPE (LabCodeView, lab_code_view, GTK_SOURCE_TYPE_VIEW)

static GtkTextBuffer *
get_buffer (LabCodeView *self)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (self));
}

static gboolean
find_line (LabCodeView *self, guint line, GtkTextIter *iter)
{
  return line > 0 && line <= G_MAXINT &&
         gtk_text_buffer_get_iter_at_line (get_buffer (self), iter, (int) line - 1);
}

static char *
dup_category (guint task_number)
{
  return g_strdup_printf ("await-%u", trace_color_for_number (task_number));
}

static void
place_marks (LabCodeView *self)
{
  GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER (get_buffer (self));
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (get_buffer (self), &start, &end);
  for (guint number = 1; number <= TRACE_N_COLORS; number++)
    {
      g_autofree char *category = dup_category (number);

      gtk_source_buffer_remove_source_marks (buffer, &start, &end, category);
    }

  for (guint i = 0; i < self->awaits->len; i++)
    {
      const Await *site = &g_array_index (self->awaits, Await, i);
      g_autofree char *category = dup_category (site->task_number);

      if (find_line (self, site->line, &start))
        g_object_set_data (
            G_OBJECT (gtk_source_buffer_create_source_mark (buffer, NULL, category, &start)),
            "n-tasks", GUINT_TO_POINTER (site->n_tasks));
    }
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static GArray *
list_awaits (LabCodeView *self)
{
  g_autoptr (TraceModel) model = g_signal_group_dup_target (self->model_signals);
  GArray *awaits = g_array_new (FALSE, FALSE, sizeof (Await));
  g_autoptr (GArray) all = NULL;

  if (model == NULL || self->path == NULL)
    return awaits;

  all = trace_history_list_awaits (trace_model_get_history (model), trace_model_get_cursor (model));
  for (guint i = 0; i < all->len; i++)
    {
      const TraceAwait *found = &g_array_index (all, TraceAwait, i);
      Await site = { found->place->line, found->task->number, found->n_tasks };

      if (lab_source_paths_match (found->place->file, self->path))
        g_array_append_val (awaits, site);
    }
  return awaits;
}

static void
update_marks (LabCodeView *self)
{
  g_autoptr (GArray) old = g_steal_pointer (&self->awaits);

  self->awaits = list_awaits (self);
  if (old->len != self->awaits->len ||
      (old->len > 0 && memcmp (old->data, self->awaits->data, old->len * sizeof (Await)) != 0))
    place_marks (self);
}

void
lab_code_view_set_model (LabCodeView *self, TraceModel *model)
{
  g_signal_group_set_target (self->model_signals, model);
  update_marks (self);
}

void
lab_code_view_set_text (LabCodeView *self, const char *path, const char *text)
{
  GtkTextIter start;

  g_free (self->path);
  self->path = g_strdup (path);
  g_array_set_size (self->awaits, 0);
  place_marks (self);

  gtk_text_buffer_begin_irreversible_action (get_buffer (self));
  gtk_text_buffer_set_text (get_buffer (self), text, -1);
  gtk_text_buffer_end_irreversible_action (get_buffer (self));
  gtk_text_buffer_get_start_iter (get_buffer (self), &start);
  gtk_text_buffer_place_cursor (get_buffer (self), &start);

  lab_code_view_reveal (self, 1);
  update_marks (self);
}

void
lab_code_view_clear_highlights (LabCodeView *self)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (get_buffer (self), &start, &end);
  gtk_text_buffer_remove_tag (get_buffer (self), self->highlight, &start, &end);
}

void
lab_code_view_highlight (LabCodeView *self, guint line)
{
  GtkTextIter start, end;

  if (!find_line (self, line, &start))
    return;

  end = start;
  gtk_text_iter_forward_line (&end);
  gtk_text_buffer_apply_tag (get_buffer (self), self->highlight, &start, &end);
}

/* Where a line lies is known only once the text is laid out, which takes a few frames. */
static gboolean
reveal_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  LabCodeView *self = LAB_CODE_VIEW (widget);
  GdkRectangle visible;
  GtkTextIter iter;
  int y, height;

  if (find_line (self, self->line_to_reveal, &iter))
    {
      gtk_text_view_get_visible_rect (GTK_TEXT_VIEW (self), &visible);
      gtk_text_view_get_line_yrange (GTK_TEXT_VIEW (self), &iter, &y, &height);
      if (y < visible.y || y + height > visible.y + visible.height)
        gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self)),
                                  y - (visible.height - height) / 2.0);
    }

  if (--self->reveal_frames > 0)
    return G_SOURCE_CONTINUE;
  self->reveal_tick = 0;
  return G_SOURCE_REMOVE;
}

void
lab_code_view_reveal (LabCodeView *self, guint line)
{
  self->line_to_reveal = line;
  self->reveal_frames = 8;
  if (self->reveal_tick == 0)
    self->reveal_tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), reveal_cb, NULL, NULL);
}

guint
lab_code_view_get_cursor_line (LabCodeView *self)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_mark (get_buffer (self), &iter,
                                    gtk_text_buffer_get_insert (get_buffer (self)));
  return gtk_text_iter_get_line (&iter) + 1;
}

static char *
describe_mark_cb (GtkSourceMarkAttributes *attributes, GtkSourceMark *mark, gpointer data)
{
  guint n_tasks = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (mark), "n-tasks"));

  return g_strdup_printf (
      ngettext ("%u task is suspended here", "%u tasks are suspended here", n_tasks), n_tasks);
}

static GdkPixbuf *
create_pause_icon (const GdkRGBA *color)
{
  GdkPixbuf *icon = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, ICON_SIZE, ICON_SIZE);
  guint32 pixel = (guint32) (color->red * 255) << 24 | (guint32) (color->green * 255) << 16 |
                  (guint32) (color->blue * 255) << 8 | 0xff;

  gdk_pixbuf_fill (icon, 0);
  for (int x = 6; x < ICON_SIZE - 6; x += 12)
    {
      g_autoptr (GdkPixbuf) bar = gdk_pixbuf_new_subpixbuf (icon, x, 4, 8, ICON_SIZE - 8);

      gdk_pixbuf_fill (bar, pixel);
    }
  return icon;
}

static void
define_mark (LabCodeView *self, guint task_number)
{
  g_autoptr (GtkSourceMarkAttributes) attributes = gtk_source_mark_attributes_new ();
  g_autofree char *category = dup_category (task_number);
  g_autoptr (GdkPixbuf) icon = NULL;
  GdkRGBA color;

  gdk_rgba_parse (&color, "#3584e4");
  icon = create_pause_icon (&color);
  color.alpha = 0.2f;

  gtk_source_mark_attributes_set_pixbuf (attributes, icon);
  gtk_source_mark_attributes_set_background (attributes, &color);
  g_signal_connect (attributes, "query-tooltip-text", G_CALLBACK (describe_mark_cb), NULL);
  gtk_source_view_set_mark_attributes (GTK_SOURCE_VIEW (self), category, attributes, 0);
}

static void
update_colors (LabCodeView *self)
{
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  gtk_source_buffer_set_style_scheme (
      GTK_SOURCE_BUFFER (get_buffer (self)),
      gtk_source_style_scheme_manager_get_scheme (gtk_source_style_scheme_manager_get_default (),
                                                  dark ? "Adwaita-dark" : "Adwaita"));
  g_object_set (self->highlight, "paragraph-background",
                dark ? "rgba(246,211,45,0.18)" : "rgba(246,211,45,0.35)", NULL);
  for (guint number = 1; number <= TRACE_N_COLORS; number++)
    define_mark (self, number);
}

static void
lab_code_view_constructed (GObject *object)
{
  LabCodeView *self = LAB_CODE_VIEW (object);

  G_OBJECT_CLASS (lab_code_view_parent_class)->constructed (object);

  gtk_source_buffer_set_language (
      GTK_SOURCE_BUFFER (get_buffer (self)),
      gtk_source_language_manager_get_language (gtk_source_language_manager_get_default (), "c"));
  self->highlight = gtk_text_buffer_create_tag (get_buffer (self), "highlight", NULL);

  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (update_colors), self, G_CONNECT_SWAPPED);
  update_colors (self);
}

static void
lab_code_view_finalize (GObject *object)
{
  LabCodeView *self = LAB_CODE_VIEW (object);

  g_free (self->path);
  g_object_unref (self->model_signals);
  g_array_unref (self->awaits);
  G_OBJECT_CLASS (lab_code_view_parent_class)->finalize (object);
}

static void
lab_code_view_class_init (LabCodeViewClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = lab_code_view_constructed;
  G_OBJECT_CLASS (klass)->finalize = lab_code_view_finalize;
  gtk_source_init ();
}

static void
lab_code_view_init (LabCodeView *self)
{
  self->awaits = g_array_new (FALSE, FALSE, sizeof (Await));
  self->model_signals = g_signal_group_new (TRACE_TYPE_MODEL);
  g_signal_group_connect_swapped (self->model_signals, "cursor-changed", G_CALLBACK (update_marks),
                                  self);

  g_object_set (self, "editable", FALSE, "monospace", TRUE, "show-line-numbers", TRUE,
                "show-line-marks", TRUE, "accepts-tab", FALSE, "left-margin", 6, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "code");
}
