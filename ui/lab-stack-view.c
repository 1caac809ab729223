#include "lab-stack-view.h"

#include "lab-format.h"
#include "lab-swatch.h"

#include <glib/gi18n.h>

/* Of a deeper stack, the innermost frames and the outermost are shown. */
#define MAX_FRAMES 12
/* How far back to look for the last task that ran. */
#define MAX_EVENTS_BACK 500

typedef struct
{
  GtkWidget *row;
  GtkLabel *omitted;
  GtkLabel *function;
  GtkLabel *location;
  GtkLabel *awaited;
  GtkLabel *locals;
  AwPlace place;
} FrameRow;

struct _LabStackView
{
  LabPane parent_instance;

  GtkWidget *swatch;
  GtkLabel *title;
  GtkLabel *note;
  FrameRow frames[MAX_FRAMES];
  guint64 task;
};

G_DEFINE_FINAL_TYPE (LabStackView, lab_stack_view, LAB_TYPE_PANE)

static const TraceTask *
choose_task (TraceModel *model)
{
  const TraceHistory *history = trace_model_get_history (model);
  const TraceTask *task = trace_history_get_task (history, trace_model_get_selection (model)->task);
  gint64 cursor = trace_model_get_cursor (model);
  gsize end = trace_series_find_after (&history->events, cursor);

  if (task != NULL)
    return task;

  for (gsize i = end; i > history->events.first && i + MAX_EVENTS_BACK > end; i--)
    {
      const TraceEvent *event = trace_series_at (&history->events, i - 1);

      task = trace_history_get_task (history, event->task);
      if (task != NULL && trace_step_get_user_frame (trace_task_get_step (task, cursor)) != NULL)
        return task;
    }
  return history->tasks->len > 0 ? history->tasks->pdata[0] : NULL;
}

static void
show_frame (FrameRow *row, const TraceFrame *frame, guint n_omitted)
{
  g_autofree char *location = lab_format_location (&frame->site->place);
  g_autofree char *awaited = lab_format_await (frame);
  g_autofree char *locals = lab_format_locals (frame);
  g_autofree char *omitted = NULL;

  if (n_omitted > 0)
    omitted =
        g_strdup_printf (ngettext ("… %u more frame", "… %u more frames", n_omitted), n_omitted);

  row->place = frame->site->place;
  lab_pane_set_label (row->omitted, omitted);
  lab_pane_set_label (row->function, lab_name_place (&row->place));
  lab_pane_set_label (row->location, location);
  lab_pane_set_label (row->awaited, frame->suspended ? awaited : lab_name_activity (TRACE_RUNNING));
  lab_pane_set_label (row->locals, locals);
}

static void
show_stack (LabStackView *self, const TraceFrame *frame)
{
  for (guint i = 0; i < MAX_FRAMES; i++)
    {
      guint n_omitted = 0;

      gtk_widget_set_visible (self->frames[i].row, frame != NULL);
      if (frame == NULL)
        continue;

      for (; i == MAX_FRAMES - 1 && frame->caller != NULL; frame = frame->caller)
        n_omitted++;
      show_frame (&self->frames[i], frame, n_omitted);
      frame = frame->caller;
    }
}

static const char *
explain_empty_stack (const TraceTask *task, TraceActivity activity)
{
  switch (activity)
    {
    case TRACE_NOT_STARTED:
      return _ ("It has not started yet");
    case TRACE_WAITING:
      return _ ("It has no frames: other code will complete it");
    case TRACE_SUCCEEDED:
      return _ ("It is done. Go back in time to see what it did");
    default:
      return activity > TRACE_SUCCEEDED && task->error != NULL ? task->error
                                                               : lab_name_activity (activity);
    }
}

static void
lab_stack_view_update (LabPane *pane, LabChanges changes)
{
  LabStackView *self = LAB_STACK_VIEW (pane);
  TraceModel *model = lab_pane_get_model (pane);
  const TraceTask *task = choose_task (model);
  const TraceStep *step =
      task != NULL ? trace_task_get_step (task, trace_model_get_cursor (model)) : NULL;
  g_autofree char *name = task != NULL ? lab_format_task (task) : NULL;
  g_autofree char *title = task != NULL ? g_strdup_printf (_ ("Async stack of %s"), name) : NULL;

  self->task = task != NULL ? task->id : 0;
  lab_swatch_set_task (LAB_SWATCH (self->swatch), task != NULL ? task->number : 0);
  lab_pane_set_label (self->title, title);
  lab_pane_set_label (self->note, step != NULL && step->stack == NULL
                                      ? explain_empty_stack (task, step->activity)
                                      : NULL);
  show_stack (self, step != NULL ? step->stack : NULL);
}

static void
row_activated_cb (LabStackView *self, GtkListBoxRow *row)
{
  AwPlace place = self->frames[gtk_list_box_row_get_index (row)].place;

  trace_model_select_frame (lab_pane_get_model (LAB_PANE (self)), self->task, &place);
}

static void
lab_stack_view_class_init (LabStackViewClass *klass)
{
  LAB_PANE_CLASS (klass)->update = lab_stack_view_update;
}

static GtkLabel *
create_paragraph (const char *css_classes)
{
  GtkLabel *label = lab_pane_create_label (css_classes);

  g_object_set (label, "single-line-mode", FALSE, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                "lines", 8, NULL);
  return label;
}

static FrameRow
create_frame_row (void)
{
  GtkBox *lines = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                "margin-start", 21, "margin-end", 8, NULL);
  GtkBox *head = g_object_new (GTK_TYPE_BOX, "spacing", 6, NULL);
  FrameRow self = {
    .row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", lines, "visible", FALSE, NULL),
    .omitted = lab_pane_create_label ("caption dim-label"),
    .function = lab_pane_create_label (""),
    .location = lab_pane_create_label ("caption dim-label numeric"),
    .awaited = lab_pane_create_label ("caption monospace"),
    .locals = create_paragraph ("caption monospace accent"),
  };

  gtk_widget_set_hexpand (GTK_WIDGET (self.function), TRUE);
  gtk_label_set_ellipsize (self.location, PANGO_ELLIPSIZE_START);
  gtk_box_append (head, GTK_WIDGET (self.function));
  gtk_box_append (head, GTK_WIDGET (self.location));
  gtk_box_append (lines, GTK_WIDGET (self.omitted));
  gtk_box_append (lines, GTK_WIDGET (head));
  gtk_box_append (lines, GTK_WIDGET (self.awaited));
  gtk_box_append (lines, GTK_WIDGET (self.locals));
  return self;
}

static void
lab_stack_view_init (LabStackView *self)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 2));
  GtkBox *head =
      g_object_new (GTK_TYPE_BOX, "spacing", 5, "margin-start", 8, "margin-top", 6, NULL);
  GtkListBox *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);

  self->swatch = lab_swatch_new ();
  self->title = lab_pane_create_label ("caption-heading");
  self->note = create_paragraph ("caption dim-label");
  g_object_set (self->note, "margin-start", 23, "margin-end", 8, NULL);

  for (guint i = 0; i < MAX_FRAMES; i++)
    {
      self->frames[i] = create_frame_row ();
      gtk_list_box_append (list, self->frames[i].row);
    }
  lab_pane_set_accessible_name (list, _ ("Async stack, innermost frame first"));
  g_signal_connect_swapped (list, "row-activated", G_CALLBACK (row_activated_cb), self);

  gtk_box_append (head, self->swatch);
  gtk_box_append (head, GTK_WIDGET (self->title));
  gtk_box_append (box, GTK_WIDGET (head));
  gtk_box_append (box, GTK_WIDGET (self->note));
  gtk_box_append (box, GTK_WIDGET (list));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));
}

GtkWidget *
lab_stack_view_new (void)
{
  return g_object_new (LAB_TYPE_STACK_VIEW, NULL);
}
