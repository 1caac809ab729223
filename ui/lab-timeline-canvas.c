#include "lab-timeline-canvas.h"

#include "lab-colors.h"
#include "lab-timeline-input.h"
#include "lab-timeline-paint.h"

#include <glib/gi18n.h>

#define MIN_SPAN 1000.0
#define NAMES_WIDTH_IN_ROWS 7
#define ROW_PADDING 2

struct _LabTimelineCanvas
{
  LabPane parent_instance;

  GtkAdjustment *times;
  GtkAdjustment *rows;
  int focus_row;
  int hover_row;
};

G_DEFINE_FINAL_TYPE (LabTimelineCanvas, lab_timeline_canvas, LAB_TYPE_PANE)

static TraceModel *
get_model (LabTimelineCanvas *self)
{
  return lab_pane_get_model (LAB_PANE (self));
}

/* Rows grow with the user's font. */
static int
measure_row (GtkWidget *widget)
{
  PangoFontMetrics *metrics =
      pango_context_get_metrics (gtk_widget_get_pango_context (widget), NULL, NULL);
  int height = pango_font_metrics_get_ascent (metrics) + pango_font_metrics_get_descent (metrics);

  pango_font_metrics_unref (metrics);
  return MAX (PANGO_PIXELS (height) + ROW_PADDING, 20);
}

LabLayout
lab_timeline_canvas_get_layout (LabTimelineCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  int row_height = measure_row (widget);

  return (LabLayout){
    .history = trace_model_get_history (get_model (self)),
    .width = gtk_widget_get_width (widget),
    .height = gtk_widget_get_height (widget),
    .names_width = MIN (NAMES_WIDTH_IN_ROWS * row_height, gtk_widget_get_width (widget) / 3),
    .row_height = row_height,
    .scroll = gtk_adjustment_get_value (self->rows),
    .start = gtk_adjustment_get_value (self->times),
    .span = gtk_adjustment_get_page_size (self->times),
  };
}

void
lab_timeline_canvas_show (LabTimelineCanvas *self, double start, double span)
{
  const TraceHistory *history = trace_model_get_history (get_model (self));
  double lower = (double) history->start;
  double whole = MAX ((double) history->end - lower, MIN_SPAN);

  span = CLAMP (span, MIN_SPAN, whole);
  gtk_adjustment_configure (self->times, start, lower, lower + whole, span / 10, span * 0.9, span);
}

void
lab_timeline_canvas_zoom_at (LabTimelineCanvas *self, double factor, gint64 time)
{
  LabLayout layout = lab_timeline_canvas_get_layout (self);
  double span = MAX (layout.span / factor, MIN_SPAN);

  lab_timeline_canvas_show (
      self, (double) time - ((double) time - layout.start) * span / layout.span, span);
}

static gboolean
shows (const LabLayout *layout, gint64 time)
{
  /* A nanosecond of slack for rounding. */
  return (double) time >= layout->start - 1 && (double) time <= layout->start + layout->span + 1;
}

void
lab_timeline_canvas_zoom (LabTimelineCanvas *self, double factor)
{
  LabLayout layout = lab_timeline_canvas_get_layout (self);
  gint64 cursor = trace_model_get_cursor (get_model (self));

  lab_timeline_canvas_zoom_at (
      self, factor, shows (&layout, cursor) ? cursor : (gint64) (layout.start + layout.span / 2));
}

static void
update_rows (LabTimelineCanvas *self)
{
  LabLayout layout = lab_timeline_canvas_get_layout (self);
  double page = MAX (layout.height - layout.row_height, layout.row_height);
  double total = (double) lab_layout_count_rows (&layout) * layout.row_height;

  gtk_adjustment_configure (self->rows, layout.scroll, 0, MAX (total, page), layout.row_height,
                            page, page);
}

/* A view of the whole stays whole, and a live view of the end stays at the end. */
static void
follow_history (LabTimelineCanvas *self)
{
  LabLayout layout = lab_timeline_canvas_get_layout (self);
  gint64 old_start = (gint64) gtk_adjustment_get_lower (self->times);
  gboolean at_end = shows (&layout, (gint64) gtk_adjustment_get_upper (self->times));

  if (at_end && shows (&layout, old_start))
    lab_timeline_canvas_show (self, 0, G_MAXDOUBLE);
  else if (at_end && trace_model_is_live (get_model (self)))
    lab_timeline_canvas_show (self, (double) layout.history->end, layout.span);
  else
    lab_timeline_canvas_show (self, layout.start, layout.span);
  update_rows (self);
}

static void
follow_cursor (LabTimelineCanvas *self)
{
  LabLayout layout = lab_timeline_canvas_get_layout (self);
  gint64 cursor = trace_model_get_cursor (get_model (self));

  if (!shows (&layout, cursor))
    lab_timeline_canvas_show (self, (double) cursor - layout.span / 2, layout.span);
}

static void
follow_selection (LabTimelineCanvas *self)
{
  LabLayout layout = lab_timeline_canvas_get_layout (self);
  const TraceSelection *selection = trace_model_get_selection (get_model (self));
  int row = selection->kind == TRACE_SELECTED_TASK
                ? lab_layout_find_task (&layout, selection->task)
                : lab_layout_find_thread (&layout, selection->thread);

  if (row >= 0)
    lab_timeline_canvas_set_focus_row (self, row);
}

static void
lab_timeline_canvas_update (LabPane *pane, LabChanges changes)
{
  LabTimelineCanvas *self = LAB_TIMELINE_CANVAS (pane);

  if (changes & LAB_CHANGED_MODEL)
    {
      lab_timeline_canvas_show (self, 0, G_MAXDOUBLE);
      lab_timeline_canvas_set_focus_row (self, 0);
    }
  if (changes & LAB_CHANGED_HISTORY)
    follow_history (self);
  if ((changes & LAB_CHANGED_CURSOR) && !trace_model_is_live (get_model (self)))
    follow_cursor (self);
  if (changes & LAB_CHANGED_SELECTION)
    follow_selection (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
lab_timeline_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  update_rows (LAB_TIMELINE_CANVAS (widget));
}

static void
lab_timeline_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LabTimelineCanvas *self = LAB_TIMELINE_CANVAS (widget);
  LabLayout layout = lab_timeline_canvas_get_layout (self);
  g_auto (LabBrush) brush = { 0 };

  if (layout.history->events.end == 0)
    return;

  lab_brush_init (&brush, widget, snapshot);
  lab_timeline_paint (&brush, &layout, get_model (self), self->hover_row,
                      gtk_widget_has_visible_focus (widget) ? self->focus_row : -1);
}

static void
lab_timeline_canvas_finalize (GObject *object)
{
  LabTimelineCanvas *self = LAB_TIMELINE_CANVAS (object);

  g_object_unref (self->times);
  g_object_unref (self->rows);

  G_OBJECT_CLASS (lab_timeline_canvas_parent_class)->finalize (object);
}

static void
lab_timeline_canvas_class_init (LabTimelineCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lab_timeline_canvas_finalize;
  widget_class->size_allocate = lab_timeline_canvas_size_allocate;
  widget_class->snapshot = lab_timeline_canvas_snapshot;
  LAB_PANE_CLASS (klass)->update = lab_timeline_canvas_update;

  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  lab_timeline_input_install_keys (widget_class);
}

static GtkAdjustment *
create_adjustment (LabTimelineCanvas *self)
{
  GtkAdjustment *adjustment = gtk_adjustment_new (0, 0, MIN_SPAN, 0, 0, MIN_SPAN);

  g_signal_connect_object (adjustment, "notify", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  return g_object_ref_sink (adjustment);
}

static void
lab_timeline_canvas_init (LabTimelineCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->times = create_adjustment (self);
  self->rows = create_adjustment (self);
  self->hover_row = -1;

  /* With the bin's layout manager, size_allocate would not be called. */
  gtk_widget_set_layout_manager (widget, NULL);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_size_request (widget, 200, 44);
  lab_pane_set_accessible_name (self, _ ("Timeline of threads and tasks"));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  _ ("Up and Down choose a lane. Left and Right go through it"),
                                  -1);
  lab_follow_colors (widget);
  g_signal_connect (self, "state-flags-changed", G_CALLBACK (gtk_widget_queue_draw), NULL);
  lab_timeline_input_attach (self);
}

GtkAdjustment *
lab_timeline_canvas_get_times (LabTimelineCanvas *self)
{
  return self->times;
}

GtkAdjustment *
lab_timeline_canvas_get_rows (LabTimelineCanvas *self)
{
  return self->rows;
}

int
lab_timeline_canvas_get_focus_row (LabTimelineCanvas *self)
{
  return self->focus_row;
}

void
lab_timeline_canvas_set_focus_row (LabTimelineCanvas *self, int row)
{
  double height = measure_row (GTK_WIDGET (self));

  self->focus_row = row;
  gtk_adjustment_clamp_page (self->rows, row * height, (row + 1) * height);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
lab_timeline_canvas_set_hover_row (LabTimelineCanvas *self, int row)
{
  if (row == self->hover_row)
    return;
  self->hover_row = row;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
