#include "lab-log-row.h"

#include "lab-style.h"

/* lab.css has a look for each. */
#define N_THREAD_COLORS 6
/* More of a line than this cannot be seen, and only costs layout. */
#define MAX_SHOWN_CHARACTERS 600
#define FUTURE_OPACITY 0.35

#define TIME_FORMAT "%.3f"
#define THREAD_FORMAT "[tid:%02u]"

struct _LabLogRow
{
  GtkBox parent_instance;

  GtkInscription *time;
  GtkInscription *thread;
  /* A GtkLabel that wraps, or a GtkInscription. */
  GtkWidget *text;

  TraceLine *line;
};

G_DEFINE_FINAL_TYPE (LabLogRow, lab_log_row, GTK_TYPE_BOX)

char *
lab_line_to_string (TraceLine *line)
{
  return g_strdup_printf (TIME_FORMAT " " THREAD_FORMAT " %s", (double) line->time / TRACE_SECOND,
                          line->thread, line->text);
}

char *
lab_log_to_string (GListModel *lines)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < g_list_model_get_n_items (lines); i++)
    {
      g_autoptr (TraceLine) line = g_list_model_get_item (lines, i);
      g_autofree char *string = lab_line_to_string (line);

      g_string_append_c (g_string_append (text, string), '\n');
    }
  return g_string_free (text, FALSE);
}

gboolean
lab_line_is_selected (TraceLine *line, const TraceSelection *selection)
{
  if (selection->kind == TRACE_SELECTED_TASK)
    return line->task == selection->task;
  return selection->kind != TRACE_SELECTED_NOTHING && line->thread == selection->thread &&
         line->time >= selection->time && line->time <= selection->end;
}

static void
set_text (LabLogRow *self, const char *text, gboolean wrap)
{
  if (self->text == NULL || GTK_IS_LABEL (self->text) != wrap)
    {
      if (self->text != NULL)
        gtk_box_remove (GTK_BOX (self), self->text);
      self->text = wrap ? g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                        PANGO_WRAP_WORD_CHAR, NULL)
                        : g_object_new (GTK_TYPE_INSCRIPTION, "text-overflow",
                                        GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);
      gtk_widget_set_hexpand (self->text, TRUE);
      gtk_box_append (GTK_BOX (self), self->text);
    }

  g_object_set (self->text, wrap ? "label" : "text", text, NULL);
}

static void
set_thread (LabLogRow *self, guint number)
{
  g_autofree char *text = g_strdup_printf (THREAD_FORMAT, number);
  /* The first colour is the main thread's alone. */
  g_autofree char *color =
      g_strdup_printf ("thread-%u", number <= 1 ? 0 : 1 + (number - 2) % (N_THREAD_COLORS - 1));

  gtk_inscription_set_text (self->thread, text);
  gtk_inscription_set_min_chars (self->thread, strlen (text));
  gtk_widget_set_css_classes (GTK_WIDGET (self->thread), (const char *[]){ "thread", color, NULL });
}

void
lab_log_row_set_line (LabLogRow *self, TraceLine *line, gboolean wrap)
{
  g_autofree char *time = g_strdup_printf (TIME_FORMAT, (double) line->time / TRACE_SECOND);
  g_autofree char *text =
      g_utf8_substring (line->text, 0, MIN (g_utf8_strlen (line->text, -1), MAX_SHOWN_CHARACTERS));

  if (self->line == NULL || self->line->thread != line->thread)
    set_thread (self, line->thread);
  g_set_object (&self->line, line);

  gtk_inscription_set_text (self->time, time);
  gtk_inscription_set_min_chars (self->time, MAX (strlen (time), 6));
  set_text (self, text, wrap);
}

void
lab_log_row_relate (LabLogRow *self, TraceModel *model)
{
  if (self->line == NULL)
    return;

  /* A style class would restyle every row at a jump of the cursor: more than a frame of work. */
  gtk_widget_set_opacity (GTK_WIDGET (self),
                          self->line->time > trace_model_get_cursor (model) ? FUTURE_OPACITY : 1);
  lab_set_css_class (self, "related",
                     lab_line_is_selected (self->line, trace_model_get_selection (model)));
}

static gboolean
lab_log_row_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  LabLogRow *self = LAB_LOG_ROW (widget);

  if (!GTK_IS_INSCRIPTION (self->text))
    return FALSE;

  gtk_tooltip_set_text (tooltip, gtk_inscription_get_text (GTK_INSCRIPTION (self->text)));
  return TRUE;
}

static void
lab_log_row_dispose (GObject *object)
{
  g_clear_object (&LAB_LOG_ROW (object)->line);
  G_OBJECT_CLASS (lab_log_row_parent_class)->dispose (object);
}

static void
lab_log_row_class_init (LabLogRowClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = lab_log_row_dispose;
  GTK_WIDGET_CLASS (klass)->query_tooltip = lab_log_row_query_tooltip;
}

static void
lab_log_row_init (LabLogRow *self)
{
  self->time = g_object_new (GTK_TYPE_INSCRIPTION, "xalign", 1.0, "valign", GTK_ALIGN_START, NULL);
  self->thread = g_object_new (GTK_TYPE_INSCRIPTION, "valign", GTK_ALIGN_START, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (self->time), "dim-label");
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_box_set_spacing (GTK_BOX (self), 6);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->time));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->thread));
}
