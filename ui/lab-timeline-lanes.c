#include "lab-timeline-lanes.h"

#include "lab-colors.h"
#include "lab-format.h"

#include <glib/gi18n.h>
#include <math.h>

/* No mark is narrower, and of the records that start within so many pixels only a few are read. */
#define GRAIN 3
#define STEPS_PER_GRAIN 12
#define BAR_MARGIN 2
#define NESTING_INSET 3

/* Goes through the records in view, a grain at a time. */
typedef struct
{
  const LabLayout *layout;
  const TraceSeries *series;
  gsize first; /* the records that start in this grain */
  gsize end;
} Sweep;

static Sweep
begin_sweep (const LabLayout *layout, const TraceSeries *series)
{
  gsize first = trace_series_find_from (series, lab_layout_x_to_time (layout, layout->names_width));

  return (Sweep){ layout, series, first, first };
}

static gboolean
advance (Sweep *self)
{
  const LabLayout *layout = self->layout;
  /* Grains are fixed in time, so that they do not shimmer while the view pans. */
  gint64 grain = (gint64) ceil (GRAIN * lab_layout_get_scale (layout));
  gint64 time;

  self->first = self->end;
  if (self->first == self->series->end)
    return FALSE;

  time = trace_series_time_at (self->series, self->first);
  self->end = trace_series_find_after (self->series, time - time % grain + grain - 1);
  return time <= lab_layout_x_to_time (layout, layout->width);
}

static gpointer
get_last (const Sweep *self)
{
  return trace_series_at (self->series, self->end - 1);
}

LabBox
lab_lane_get_box (const LabLayout *layout, int row, gint64 start, gint64 end)
{
  double left = lab_layout_time_to_x (layout, start);

  return (LabBox){ left, MAX (lab_layout_time_to_x (layout, end), left + GRAIN),
                   lab_layout_row_to_y (layout, row) + BAR_MARGIN,
                   layout->row_height - 2 * BAR_MARGIN };
}

/* Keeps the text in view when its bar starts before the view does. */
static void
paint_label (LabBrush *brush, const LabLayout *layout, LabBox box, GdkRGBA color, const char *text)
{
  box.left = MAX (box.left, layout->names_width);
  if (text != NULL && lab_box_fits_text (box))
    lab_brush_text (brush, box, color, text);
}

static void
paint_heartbeat (LabBrush *brush, const LabLayout *layout, int row)
{
  Sweep ticks = begin_sweep (layout, &layout->history->ticks);
  Sweep stalls = begin_sweep (layout, &layout->history->stalls);

  while (advance (&ticks))
    {
      LabBox box = lab_lane_get_box (layout, row, *(gint64 *) get_last (&ticks), 0);

      lab_brush_fill (brush, (LabBox){ box.left, box.left + 1, box.top + 4, box.height - 8 },
                      lab_brush_fade (brush, brush->foreground, 0.45F));
    }

  while (advance (&stalls))
    {
      const TraceStall *stall = get_last (&stalls);
      LabBox box = lab_lane_get_box (layout, row, stall->time, stall->end);
      g_autofree char *duration = lab_format_duration (stall->end - stall->time);
      g_autofree char *text = g_strdup_printf (_ ("stalled for %s"), duration);

      lab_brush_fill (brush, box, brush->alarm);
      paint_label (brush, layout, box, brush->inverse, text);
    }
}

static GdkRGBA
get_slice_color (const LabLayout *layout, const TraceSlice *slice)
{
  const TraceTask *task = trace_history_get_task (layout->history, slice->task);
  GdkRGBA color;

  lab_task_color (task != NULL ? task->number : 0, &color);
  return color;
}

/* A label ends where a slice inside its own would cover it. */
static LabBox
avoid_inner_slices (const LabLayout *layout, LabBox box, const TraceSeries *inner)
{
  gint64 left = lab_layout_x_to_time (layout, MAX (box.left, layout->names_width));
  gsize next = trace_series_find_after (inner, left);

  if (next < inner->end)
    box.right = MIN (box.right, lab_layout_time_to_x (layout, trace_series_time_at (inner, next)));
  return box;
}

static void
paint_slices (LabBrush *brush, const LabLayout *layout, int row, int depth)
{
  const TraceSeries *slices = lab_layout_get_lane (layout, row).thread->slices;
  Sweep sweep = begin_sweep (layout, &slices[depth]);

  while (advance (&sweep))
    {
      const TraceSlice *slice = get_last (&sweep);
      LabBox box = lab_lane_get_box (layout, row, trace_series_time_at (sweep.series, sweep.first),
                                     slice->end);

      box.top += depth * NESTING_INSET;
      box.height -= depth * NESTING_INSET;
      /* A seam tells one slice from the next. */
      box.right -= box.right - box.left > 2 * GRAIN;
      lab_brush_fill (brush, box, get_slice_color (layout, slice));
      if (depth + 1 < TRACE_SLICE_DEPTHS && lab_box_fits_text (box))
        box = avoid_inner_slices (layout, box, &slices[depth + 1]);
      paint_label (brush, layout, box, brush->inverse, lab_name_place (slice->place));
    }
}

static void
paint_thread (LabBrush *brush, const LabLayout *layout, int row, const TraceThread *thread)
{
  Sweep holds = begin_sweep (layout, &layout->history->holds);

  for (int depth = 0; depth < TRACE_SLICE_DEPTHS; depth++)
    paint_slices (brush, layout, row, depth);

  while (thread->number == TRACE_UI_THREAD && advance (&holds))
    {
      const TraceStall *hold = get_last (&holds);
      LabBox box = lab_lane_get_box (layout, row, hold->time, hold->end);

      lab_brush_outline (brush,
                         (LabBox){ box.left - 1, box.right + 1, box.top - 2, box.height + 4 },
                         brush->alarm, 2);
    }
}

/* Bars of one activity that touch are painted as one. */
typedef struct
{
  LabBrush *brush;
  const LabLayout *layout;
  GdkRGBA color;
  const TraceStep *step; /* the longest in the bar, or NULL before the first */
  double longest;
  LabBox box;
} Bar;

static void
finish_bar (Bar *self)
{
  LabBrush *brush = self->brush;
  g_autofree char *awaited = NULL;

  if (self->step == NULL)
    return;

  lab_brush_activity (brush, self->box, self->color, self->step->activity);
  if (self->longest < (self->box.right - self->box.left) / 2 || !lab_box_fits_text (self->box))
    return;

  if (self->step->activity == TRACE_WAITING)
    {
      awaited = lab_format_await (trace_step_get_user_frame (self->step));
      self->box.left += GRAIN;
      paint_label (brush, self->layout, self->box, brush->foreground,
                   awaited != NULL ? awaited : lab_name_activity (TRACE_WAITING));
    }
  else if (self->step->activity == TRACE_RUNNING && self->step->stack != NULL)
    paint_label (brush, self->layout, self->box, brush->inverse,
                 lab_name_place (&self->step->stack->site->place));
}

static void
extend_bar (Bar *self, const TraceStep *step, LabBox box)
{
  if (self->step == NULL || box.left > self->box.right + 1 ||
      (step->activity == TRACE_WAITING && lab_box_fits_text (box)))
    {
      finish_bar (self);
      self->box = box;
      self->longest = 0;
    }
  self->box.right = MAX (self->box.right, box.right);
  if (box.right - box.left > self->longest)
    {
      self->longest = box.right - box.left;
      self->step = step;
    }
}

/* Brief runs are widened to be seen. Side by side they would show a task that mostly waits as one
 * that always runs. */
static gboolean
would_crowd (const Bar *self, const TraceSeries *steps, LabBox box)
{
  const TraceStep *later;

  if (self->step == NULL || box.left > self->box.right + 2 * GRAIN)
    return FALSE;
  later = trace_series_lookup (steps, lab_layout_x_to_time (self->layout, box.left + 1));
  return later != NULL && later->activity != TRACE_RUNNING;
}

/* Looks at the last steps of a grain, the very last of which may be long. */
static void
paint_activity (Bar bar, int row, const TraceSeries *steps, TraceActivity activity)
{
  Sweep sweep = begin_sweep (bar.layout, steps);

  while (advance (&sweep))
    for (gsize i = sweep.end; i > sweep.first && i + STEPS_PER_GRAIN > sweep.end; i--)
      {
        const TraceStep *step = trace_series_at (steps, i - 1);
        LabBox box;

        if (step->activity != activity)
          continue;
        box = lab_lane_get_box (bar.layout, row, step->time,
                                i < steps->end ? trace_series_time_at (steps, i) : TRACE_NEVER);
        if (activity != TRACE_RUNNING || !would_crowd (&bar, steps, box))
          extend_bar (&bar, step, box);
        break;
      }
  finish_bar (&bar);
}

static void
paint_task (LabBrush *brush, const LabLayout *layout, int row, const TraceTask *task)
{
  Bar bar = { .brush = brush, .layout = layout };
  TraceActivity outcome = trace_task_get_step (task, task->end)->activity;
  LabBox after = lab_lane_get_box (layout, row, task->end, task->end);

  /* What is brief goes on top of what is long. */
  lab_task_color (task->number, &bar.color);
  paint_activity (bar, row, &task->steps, TRACE_WAITING);
  paint_activity (bar, row, &task->steps, TRACE_QUEUED);
  paint_activity (bar, row, &task->steps, TRACE_RUNNING);

  after.left = after.right;
  after.right = layout->width;
  if ((outcome == TRACE_FAILED || outcome == TRACE_CANCELLED) && lab_box_fits_text (after))
    lab_brush_text (brush, after, outcome == TRACE_FAILED ? brush->alarm : brush->foreground,
                    lab_name_activity (outcome));
}

void
lab_lane_paint (LabBrush *brush, const LabLayout *layout, int row)
{
  LabLane lane = lab_layout_get_lane (layout, row);

  if (lane.kind == LAB_LANE_HEARTBEAT)
    paint_heartbeat (brush, layout, row);
  else if (lane.kind == LAB_LANE_THREAD)
    paint_thread (brush, layout, row, lane.thread);
  else if (lane.kind == LAB_LANE_TASK)
    paint_task (brush, layout, row, lane.task);
}
