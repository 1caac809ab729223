#include "lab-code-view.h"

#include "lab-code-style.h"
#include "lab-source.h"

#include <glib/gi18n.h>

/* In pixels, for the rest of a line that does not fit. */
#define WRAP_INDENT 48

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

static void
add_mark (LabCodeView *self, guint line, const char *category, const char *tooltip)
{
  GtkTextIter iter;

  if (find_line (self, line, &iter))
    lab_code_style_describe_mark (gtk_source_buffer_create_source_mark (
                                      GTK_SOURCE_BUFFER (get_buffer (self)), NULL, category, &iter),
                                  tooltip);
}

static void
remove_marks (LabCodeView *self, const char *category)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (get_buffer (self), &start, &end);
  gtk_source_buffer_remove_source_marks (GTK_SOURCE_BUFFER (get_buffer (self)), &start, &end,
                                         category);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
lab_code_view_add_problem (LabCodeView *self, guint line, gboolean is_error, const char *text)
{
  add_mark (self, line, is_error ? LAB_MARK_ERROR : LAB_MARK_WARNING, text);
}

void
lab_code_view_clear_problems (LabCodeView *self)
{
  remove_marks (self, LAB_MARK_ERROR);
  remove_marks (self, LAB_MARK_WARNING);
}

static void
place_marks (LabCodeView *self)
{
  for (guint number = 1; number <= TRACE_N_COLORS; number++)
    remove_marks (self, lab_code_style_get_await_category (number));

  for (guint i = 0; i < self->awaits->len; i++)
    {
      const Await *site = &g_array_index (self->awaits, Await, i);
      g_autofree char *tooltip = g_strdup_printf (
          ngettext ("%u task is suspended here", "%u tasks are suspended here", site->n_tasks),
          site->n_tasks);

      add_mark (self, site->line, lab_code_style_get_await_category (site->task_number), tooltip);
    }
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
lab_code_view_set_path (LabCodeView *self, const char *path)
{
  g_free (self->path);
  self->path = g_strdup (path);
  update_marks (self);
}

void
lab_code_view_set_text (LabCodeView *self, const char *text)
{
  g_array_set_size (self->awaits, 0);
  place_marks (self);

  gtk_text_buffer_begin_irreversible_action (get_buffer (self));
  gtk_text_buffer_set_text (get_buffer (self), text, -1);
  gtk_text_buffer_end_irreversible_action (get_buffer (self));
  lab_code_view_go_to (self, 1);

  /* A replay sets the text within a frame. GTK would then measure it only as it paints it, which
   * moves the scroll bar too late for that frame, with a warning. */
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

void
lab_code_view_clear_highlights (LabCodeView *self)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (get_buffer (self), &start, &end);
  gtk_text_buffer_remove_tag_by_name (get_buffer (self), LAB_TAG_HIGHLIGHT, &start, &end);
}

void
lab_code_view_highlight (LabCodeView *self, guint line)
{
  GtkTextIter start, end;

  if (!find_line (self, line, &start))
    return;

  end = start;
  gtk_text_iter_forward_line (&end);
  gtk_text_buffer_apply_tag_by_name (get_buffer (self), LAB_TAG_HIGHLIGHT, &start, &end);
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
      if (height == 0)
        return G_SOURCE_CONTINUE;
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

void
lab_code_view_go_to (LabCodeView *self, guint line)
{
  GtkTextIter iter;

  if (find_line (self, line, &iter))
    gtk_text_buffer_place_cursor (get_buffer (self), &iter);
  lab_code_view_reveal (self, line);
}

guint
lab_code_view_get_cursor_line (LabCodeView *self)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_mark (get_buffer (self), &iter,
                                    gtk_text_buffer_get_insert (get_buffer (self)));
  return gtk_text_iter_get_line (&iter) + 1;
}

static void
lab_code_view_constructed (GObject *object)
{
  LabCodeView *self = LAB_CODE_VIEW (object);

  G_OBJECT_CLASS (lab_code_view_parent_class)->constructed (object);

  lab_code_style_apply (GTK_SOURCE_VIEW (self));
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
                "show-line-marks", TRUE, "accepts-tab", FALSE, "left-margin", 6, "wrap-mode",
                GTK_WRAP_WORD_CHAR, "indent", -WRAP_INDENT, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "code");
}
