#include "lab-timeline-input.h"

#include "lab-timeline-hit.h"

#include <math.h>

/* In pixels. */
#define AIM_SLACK 5
#define WHEEL_STEP 48
#define DRAG_THRESHOLD 4

#define WHEEL_ZOOM 1.3

typedef struct
{
  LabTimelineCanvas *canvas;
  double x; /* where the pointer is */
  /* The view when a drag or a pinch began. */
  double start;
  double span;
  double scroll;
  gboolean dragged;
} Pointer;

static TraceModel *
get_model (LabTimelineCanvas *canvas)
{
  return lab_pane_get_model (LAB_PANE (canvas));
}

static LabHit
hit_point (const LabLayout *layout, double x, double y)
{
  LabHit hit =
      lab_layout_hit (layout, lab_layout_y_to_row (layout, y), lab_layout_x_to_time (layout, x),
                      (gint64) (AIM_SLACK * lab_layout_get_scale (layout)));

  hit.found = hit.found && x >= layout->names_width;
  return hit;
}

static void
choose (LabTimelineCanvas *canvas, const LabLayout *layout, const LabHit *hit)
{
  TraceModel *model = get_model (canvas);
  g_autofree char *description = lab_layout_describe (layout, hit);

  if (description != NULL)
    gtk_accessible_update_property (GTK_ACCESSIBLE (canvas), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                    description, -1);
  if (hit->found)
    trace_model_set_cursor (model, hit->time);

  if (hit->lane.kind == LAB_LANE_TASK)
    trace_model_select_task (model, hit->lane.task->id);
  else if (hit->lane.kind == LAB_LANE_THREAD && hit->found)
    trace_model_select_slice (model, hit->lane.thread->number, hit->time);
  else
    trace_model_select_nothing (model);
}

static void
zoom_to (LabTimelineCanvas *canvas, const LabLayout *layout, const LabHit *hit)
{
  double duration = (double) (MIN (hit->end, layout->history->end) - hit->start);

  if (hit->found)
    lab_timeline_canvas_show (canvas, (double) hit->start - duration, 3 * duration);
}

static void
move_by (GtkAdjustment *adjustment, double distance)
{
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) + distance);
}

static void
released_cb (GtkGestureClick *gesture, int n_presses, double x, double y, Pointer *self)
{
  LabLayout layout = lab_timeline_canvas_get_layout (self->canvas);
  LabHit hit = hit_point (&layout, x, y);

  if (self->dragged || y < layout.row_height)
    return;

  if (hit.lane.kind != LAB_LANE_NONE)
    lab_timeline_canvas_set_focus_row (self->canvas, lab_layout_y_to_row (&layout, y));
  choose (self->canvas, &layout, &hit);
  if (n_presses == 2)
    zoom_to (self->canvas, &layout, &hit);
}

static void
remember_view (Pointer *self)
{
  LabLayout layout = lab_timeline_canvas_get_layout (self->canvas);

  self->start = layout.start;
  self->span = layout.span;
  self->scroll = layout.scroll;
}

/* Dragging on the ruler scrubs, and anywhere else pans. */
static void
drag_update_cb (GtkGestureDrag *gesture, double dx, double dy, Pointer *self)
{
  LabLayout layout = lab_timeline_canvas_get_layout (self->canvas);
  double x;
  double y;

  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  self->dragged |= hypot (dx, dy) > DRAG_THRESHOLD;

  if (y < layout.row_height)
    trace_model_set_cursor (get_model (self->canvas),
                            CLAMP (lab_layout_x_to_time (&layout, x + dx), (gint64) layout.start,
                                   (gint64) (layout.start + layout.span)));
  else if (self->dragged)
    {
      lab_timeline_canvas_show (self->canvas, self->start - dx * lab_layout_get_scale (&layout),
                                layout.span);
      gtk_adjustment_set_value (lab_timeline_canvas_get_rows (self->canvas), self->scroll - dy);
    }
}

static void
drag_begin_cb (GtkGestureDrag *gesture, double x, double y, Pointer *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  self->dragged = FALSE;
  remember_view (self);
  drag_update_cb (gesture, 0, 0, self);
}

static void
zoom_at_x (Pointer *self, double factor, double x)
{
  LabLayout layout = lab_timeline_canvas_get_layout (self->canvas);

  lab_timeline_canvas_zoom_at (self->canvas, factor,
                               lab_layout_x_to_time (&layout, MAX (x, layout.names_width)));
}

static void
pinch_cb (GtkGesture *gesture, double scale, Pointer *self)
{
  double x = self->x;
  double y;

  gtk_gesture_get_bounding_box_center (gesture, &x, &y);
  zoom_at_x (self, scale * lab_timeline_canvas_get_layout (self->canvas).span / self->span, x);
}

static gboolean
scroll_cb (GtkEventControllerScroll *controller, double dx, double dy, Pointer *self)
{
  LabLayout layout = lab_timeline_canvas_get_layout (self->canvas);
  GdkModifierType state =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  double pixels =
      gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? WHEEL_STEP : 1;
  gboolean sideways = (state & GDK_SHIFT_MASK) != 0;

  if (state & GDK_CONTROL_MASK)
    zoom_at_x (self, pow (WHEEL_ZOOM, -dy * pixels / WHEEL_STEP), self->x);
  else
    {
      move_by (lab_timeline_canvas_get_times (self->canvas),
               (sideways ? dy : dx) * pixels * lab_layout_get_scale (&layout));
      move_by (lab_timeline_canvas_get_rows (self->canvas), (sideways ? dx : dy) * pixels);
    }
  return GDK_EVENT_STOP;
}

static void
motion_cb (GtkEventControllerMotion *controller, double x, double y, Pointer *self)
{
  LabLayout layout = lab_timeline_canvas_get_layout (self->canvas);

  self->x = x;
  lab_timeline_canvas_set_hover_row (self->canvas, lab_layout_y_to_row (&layout, y));
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self->canvas),
                                   y < layout.row_height ? "col-resize" : NULL);
}

static void
leave_cb (GtkEventControllerMotion *controller, Pointer *self)
{
  lab_timeline_canvas_set_hover_row (self->canvas, -1);
}

static LabHit
hit_cursor (LabTimelineCanvas *canvas, const LabLayout *layout)
{
  return lab_layout_hit (layout, lab_timeline_canvas_get_focus_row (canvas),
                         trace_model_get_cursor (get_model (canvas)), 0);
}

static gboolean
query_tooltip_cb (LabTimelineCanvas *canvas, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  LabLayout layout = lab_timeline_canvas_get_layout (canvas);
  LabHit hit = keyboard ? hit_cursor (canvas, &layout) : hit_point (&layout, x, y);
  g_autofree char *text = lab_layout_describe (&layout, &hit);

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

void
lab_timeline_input_attach (LabTimelineCanvas *canvas)
{
  GtkWidget *widget = GTK_WIDGET (canvas);
  Pointer *self = g_new0 (Pointer, 1);
  GtkGesture *click = gtk_gesture_click_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *pinch = gtk_gesture_zoom_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);

  self->canvas = canvas;
  g_object_set_data_full (G_OBJECT (canvas), "pointer", self, g_free);

  g_signal_connect (click, "released", G_CALLBACK (released_cb), self);
  g_signal_connect (drag, "drag-begin", G_CALLBACK (drag_begin_cb), self);
  g_signal_connect (drag, "drag-update", G_CALLBACK (drag_update_cb), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (remember_view), self);
  g_signal_connect (pinch, "scale-changed", G_CALLBACK (pinch_cb), self);
  g_signal_connect (motion, "motion", G_CALLBACK (motion_cb), self);
  g_signal_connect (motion, "leave", G_CALLBACK (leave_cb), self);
  g_signal_connect (scroll, "scroll", G_CALLBACK (scroll_cb), self);
  g_signal_connect (canvas, "query-tooltip", G_CALLBACK (query_tooltip_cb), NULL);

  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (pinch));
  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, scroll);
  gtk_widget_set_has_tooltip (widget, TRUE);
}

static void
move_row_action (GtkWidget *widget, const char *name, GVariant *distance)
{
  LabTimelineCanvas *canvas = LAB_TIMELINE_CANVAS (widget);
  LabLayout layout = lab_timeline_canvas_get_layout (canvas);
  int row = lab_timeline_canvas_get_focus_row (canvas) + (int) g_variant_get_double (distance);
  LabHit hit;

  lab_timeline_canvas_set_focus_row (canvas,
                                     MAX (MIN (row, lab_layout_count_rows (&layout) - 1), 0));
  hit = hit_cursor (canvas, &layout);
  choose (canvas, &layout, &hit);
}

static void
move_time_action (GtkWidget *widget, const char *name, GVariant *direction)
{
  LabTimelineCanvas *canvas = LAB_TIMELINE_CANVAS (widget);
  LabLayout layout = lab_timeline_canvas_get_layout (canvas);
  int row = lab_timeline_canvas_get_focus_row (canvas);
  gint64 time = lab_layout_find_neighbor (&layout, row, trace_model_get_cursor (get_model (canvas)),
                                          g_variant_get_double (direction) > 0);
  LabHit hit;

  if (time == TRACE_NEVER)
    {
      gtk_widget_error_bell (widget);
      return;
    }
  hit = lab_layout_hit (&layout, row, time, 0);
  choose (canvas, &layout, &hit);
}

static void
pan_action (GtkWidget *widget, const char *name, GVariant *pages)
{
  GtkAdjustment *times = lab_timeline_canvas_get_times (LAB_TIMELINE_CANVAS (widget));

  move_by (times, g_variant_get_double (pages) * gtk_adjustment_get_page_size (times));
}

static void
zoom_action (GtkWidget *widget, const char *name, GVariant *factor)
{
  LabTimelineCanvas *canvas = LAB_TIMELINE_CANVAS (widget);

  if (g_variant_get_double (factor) > 0)
    lab_timeline_canvas_zoom (canvas, g_variant_get_double (factor));
  else
    lab_timeline_canvas_show (canvas, 0, G_MAXDOUBLE);
}

static void
inspect_action (GtkWidget *widget, const char *name, GVariant *unused)
{
  LabTimelineCanvas *canvas = LAB_TIMELINE_CANVAS (widget);
  LabLayout layout = lab_timeline_canvas_get_layout (canvas);
  LabHit hit = hit_cursor (canvas, &layout);

  zoom_to (canvas, &layout, &hit);
}

void
lab_timeline_input_install_keys (GtkWidgetClass *widget_class)
{
  static const struct
  {
    guint key;
    GdkModifierType modifiers;
    const char *action;
    double amount;
  } bindings[] = {
    { GDK_KEY_Up, 0, "timeline.move-row", -1 },
    { GDK_KEY_Down, 0, "timeline.move-row", 1 },
    { GDK_KEY_Page_Up, 0, "timeline.move-row", -10 },
    { GDK_KEY_Page_Down, 0, "timeline.move-row", 10 },
    { GDK_KEY_Home, 0, "timeline.move-row", -1e9 },
    { GDK_KEY_End, 0, "timeline.move-row", 1e9 },
    { GDK_KEY_Left, 0, "timeline.move-time", -1 },
    { GDK_KEY_Right, 0, "timeline.move-time", 1 },
    { GDK_KEY_Left, GDK_SHIFT_MASK, "timeline.pan", -0.25 },
    { GDK_KEY_Right, GDK_SHIFT_MASK, "timeline.pan", 0.25 },
    { GDK_KEY_plus, 0, "timeline.zoom", LAB_ZOOM_STEP },
    { GDK_KEY_equal, 0, "timeline.zoom", LAB_ZOOM_STEP },
    { GDK_KEY_KP_Add, 0, "timeline.zoom", LAB_ZOOM_STEP },
    { GDK_KEY_minus, 0, "timeline.zoom", 1 / LAB_ZOOM_STEP },
    { GDK_KEY_KP_Subtract, 0, "timeline.zoom", 1 / LAB_ZOOM_STEP },
    { GDK_KEY_0, 0, "timeline.zoom", 0 },
  };

  gtk_widget_class_install_action (widget_class, "timeline.move-row", "d", move_row_action);
  gtk_widget_class_install_action (widget_class, "timeline.move-time", "d", move_time_action);
  gtk_widget_class_install_action (widget_class, "timeline.pan", "d", pan_action);
  /* A factor of 0 shows everything. */
  gtk_widget_class_install_action (widget_class, "timeline.zoom", "d", zoom_action);
  gtk_widget_class_install_action (widget_class, "timeline.inspect", NULL, inspect_action);

  for (gsize i = 0; i < G_N_ELEMENTS (bindings); i++)
    gtk_widget_class_add_binding_action (widget_class, bindings[i].key, bindings[i].modifiers,
                                         bindings[i].action, "d", bindings[i].amount);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Return, 0, "timeline.inspect", NULL);
}
