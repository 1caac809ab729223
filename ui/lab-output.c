#include "lab-output.h"

#include <glib/gi18n.h>

/* In bytes. It is laid out anew for each update. */
#define LIMIT 32768
#define UPDATE_MS 100

struct _LabOutput
{
  AdwBin parent_instance;

  GtkTextView *view;
  GString *text;
  gboolean dropped;
  gboolean following;
  guint update_source;
  guint follow_source;
};

G_DEFINE_FINAL_TYPE (LabOutput, lab_output, ADW_TYPE_BIN)

static guint picked_signal;

static void
drop_old_lines (LabOutput *self)
{
  const char *end;

  if (self->text->len <= LIMIT)
    return;

  end = strchr (self->text->str + self->text->len - LIMIT, '\n');
  g_string_erase (self->text, 0, end + 1 - self->text->str);
  self->dropped = TRUE;
}

static void
update_cb (gpointer data)
{
  LabOutput *self = data;
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->view);
  g_autofree char *text = NULL;

  drop_old_lines (self);
  text = self->dropped ? g_strconcat (_ ("Older output was dropped."), "\n", self->text->str, NULL)
                       : g_strdup (self->text->str);
  gtk_text_buffer_set_text (buffer, g_strchomp (text), -1);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  self->update_source = 0;
}

void
lab_output_add (LabOutput *self, const char *line)
{
  g_string_append_c (g_string_append (self->text, line), '\n');
  if (self->text->len / 2 > LIMIT)
    drop_old_lines (self);
  if (self->update_source == 0)
    self->update_source = g_timeout_add_once (UPDATE_MS, update_cb, self);
}

void
lab_output_clear (LabOutput *self)
{
  g_clear_handle_id (&self->update_source, g_source_remove);
  g_string_truncate (self->text, 0);
  self->dropped = FALSE;
  self->following = FALSE;
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view)), 0);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

void
lab_output_follow (LabOutput *self)
{
  self->following = TRUE;
}

static void
follow_cb (gpointer data)
{
  LabOutput *self = data;
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));

  self->follow_source = 0;
  gtk_adjustment_set_value (scroll, gtk_adjustment_get_upper (scroll));
}

/* The view would undo a scroll made from within its own change. */
static void
length_changed_cb (GtkAdjustment *scroll, LabOutput *self)
{
  if (self->following && self->follow_source == 0)
    self->follow_source = g_timeout_add_once (0, follow_cb, self);
}

static void
mark_set_cb (GtkTextBuffer *buffer, const GtkTextIter *place, GtkTextMark *mark, LabOutput *self)
{
  GtkTextIter start = *place, end = *place;
  g_autofree char *line = NULL;

  if (mark != gtk_text_buffer_get_insert (buffer))
    return;

  gtk_text_iter_set_line_offset (&start, 0);
  gtk_text_iter_forward_line (&end);
  line = gtk_text_iter_get_text (&start, &end);
  g_signal_emit (self, picked_signal, 0, line);
}

static void
lab_output_finalize (GObject *object)
{
  LabOutput *self = LAB_OUTPUT (object);

  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_handle_id (&self->follow_source, g_source_remove);
  g_string_free (self->text, TRUE);
  G_OBJECT_CLASS (lab_output_parent_class)->finalize (object);
}

static void
lab_output_class_init (LabOutputClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lab_output_finalize;
  picked_signal = g_signal_new ("picked", LAB_TYPE_OUTPUT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
lab_output_init (LabOutput *self)
{
  GtkTextBuffer *buffer;

  self->text = g_string_new (NULL);
  self->view = g_object_new (GTK_TYPE_TEXT_VIEW, "editable", FALSE, "monospace", TRUE, "wrap-mode",
                             GTK_WRAP_WORD_CHAR, "left-margin", 10, "top-margin", 4,
                             "bottom-margin", 4, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->view), "code");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Output"), -1);

  buffer = gtk_text_view_get_buffer (self->view);
  gtk_text_buffer_set_enable_undo (buffer, FALSE);
  g_signal_connect_object (buffer, "mark-set", G_CALLBACK (mark_set_cb), self, G_CONNECT_DEFAULT);

  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, NULL));
  g_signal_connect_object (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view)), "changed",
                           G_CALLBACK (length_changed_cb), self, G_CONNECT_DEFAULT);
  lab_output_clear (self);
}
