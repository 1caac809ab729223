#include "lab-timeline-paint.h"

#include "lab-colors.h"
#include "lab-format.h"
#include "lab-timeline-arrows.h"
#include "lab-timeline-lanes.h"

#include <glib/gi18n.h>
#include <math.h>

#define MIN_GRID_SPACING 90
#define NAME_INDENT 16

static LabBox
get_row_box (const LabLayout *layout, int row)
{
  return (LabBox){ 0, layout->width, lab_layout_row_to_y (layout, row), layout->row_height };
}

static void
paint_shade (LabBrush *brush, LabBox box, float alpha)
{
  lab_brush_fill (brush, box, lab_brush_fade (brush, brush->foreground, alpha));
}

/* 1, 2 or 5 times a power of ten, in nanoseconds. */
static gint64
choose_grid (const LabLayout *layout)
{
  double least = MAX (MIN_GRID_SPACING * lab_layout_get_scale (layout), 1);
  double power = pow (10, floor (log10 (least)));

  return (gint64) (power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10));
}

static void
paint_ruler (LabBrush *brush, const LabLayout *layout)
{
  gint64 grid = choose_grid (layout);
  gint64 right = lab_layout_x_to_time (layout, layout->width);
  gboolean in_seconds = right >= TRACE_SECOND;
  double unit = (double) (in_seconds ? TRACE_SECOND : TRACE_MILLISECOND);
  int decimals = MAX ((int) ceil (log10 (unit / (double) grid) - 0.01), 0);

  for (gint64 time = (gint64) layout->start / grid * grid; time <= right; time += grid)
    {
      double x = lab_layout_time_to_x (layout, time);
      LabBox room = { x, layout->width, 0, layout->row_height };
      g_autofree char *text =
          g_strdup_printf ("%.*f %s", decimals, (double) time / unit, in_seconds ? "s" : "ms");

      if (x < layout->names_width)
        continue;
      paint_shade (brush, (LabBox){ x, x + 1, 4, layout->height }, 0.1F);
      if (lab_box_fits_text (room))
        lab_brush_text (brush, room, lab_brush_fade (brush, brush->foreground, 0.7F), text);
    }
}

static void
paint_name (LabBrush *brush, const LabLayout *layout, int row)
{
  LabLane lane = lab_layout_get_lane (layout, row);
  LabBox box = get_row_box (layout, row);
  g_autofree char *name = lane.kind == LAB_LANE_TASK     ? lab_format_task (lane.task)
                          : lane.kind == LAB_LANE_THREAD ? lab_format_thread (lane.thread)
                                                         : g_strdup (_ ("heartbeat"));

  box.left = 4;
  box.right = layout->names_width;
  if (lane.kind == LAB_LANE_TASK)
    {
      GdkRGBA color;

      lab_task_color (lane.task->number, &color);
      lab_brush_text (brush, box, color, "●");
      box.left += NAME_INDENT;
    }
  /* A task's number, cut at its end, would read as another's. */
  pango_layout_set_ellipsize (brush->text, PANGO_ELLIPSIZE_MIDDLE);
  lab_brush_text (brush, box, brush->foreground, name);
  pango_layout_set_ellipsize (brush->text, PANGO_ELLIPSIZE_END);
}

static void
paint_background (LabBrush *brush, const LabLayout *layout, int row, guint64 selected_task)
{
  LabLane lane = lab_layout_get_lane (layout, row);
  LabBox box = get_row_box (layout, row);

  if (lane.kind != LAB_LANE_TASK)
    paint_shade (brush, box, 0.035F);
  else if (lane.task->id == selected_task)
    paint_shade (brush, box, 0.12F);
  else if (lane.task->position == 0)
    paint_shade (brush, (LabBox){ 0, box.right, box.top, 1 }, 0.2F);
}

static void
paint_selection (LabBrush *brush, const LabLayout *layout, const TraceSelection *selection)
{
  int row = lab_layout_find_thread (layout, selection->thread);
  const TraceThread *thread = lab_layout_get_lane (layout, row).thread;
  const TraceSlice *slice;
  LabBox box;

  if (thread == NULL || selection->kind == TRACE_SELECTED_NOTHING)
    return;

  /* A selected log line shows the slice that wrote it. */
  slice = trace_thread_get_slice (thread, selection->time);
  box = slice != NULL ? lab_lane_get_box (layout, row, slice->time, slice->end)
                      : lab_lane_get_box (layout, row, selection->time, selection->time);
  lab_brush_outline (brush, (LabBox){ box.left - 3, box.right + 3, box.top - 3, box.height + 6 },
                     brush->foreground, 2);
}

static void
paint_cursor (LabBrush *brush, const LabLayout *layout, TraceModel *model)
{
  double x = round (lab_layout_time_to_x (layout, trace_model_get_cursor (model)));

  if (trace_model_is_live (model))
    {
      paint_shade (brush, (LabBox){ x, x + 1, 0, layout->height }, 0.4F);
      return;
    }
  if (x < layout->width)
    paint_shade (brush, (LabBox){ x, layout->width, 0, layout->height }, 0.06F);
  lab_brush_fill (brush, (LabBox){ x, x + 1, 0, layout->height }, brush->foreground);
  for (int i = 0; i < 5; i++)
    lab_brush_fill (brush, (LabBox){ x - 5 + i, x + 6 - i, i, 1 }, brush->foreground);
}

void
lab_timeline_paint (
    LabBrush *brush, const LabLayout *layout, TraceModel *model, int hover_row, int focus_row)
{
  const TraceSelection *selection = trace_model_get_selection (model);
  int first = lab_layout_y_to_row (layout, layout->row_height);
  int end = MIN (lab_layout_y_to_row (layout, layout->height) + 1, lab_layout_count_rows (layout));
  LabBox rows = { 0, layout->width, layout->row_height,
                  MAX (layout->height - layout->row_height, 0) };
  LabBox times = { layout->names_width, layout->width, 0, layout->height };

  lab_brush_text (brush, (LabBox){ 4, layout->names_width, 0, layout->row_height },
                  lab_brush_fade (brush, brush->foreground, 0.7F), _ ("Timeline"));
  paint_ruler (brush, layout);
  paint_shade (brush, (LabBox){ 0, layout->width, layout->row_height - 1, 1 }, 0.2F);
  paint_shade (brush, (LabBox){ times.left - 1, times.left, 0, layout->height }, 0.2F);

  lab_brush_clip (brush, rows);
  for (int row = first; row < end; row++)
    {
      paint_background (brush, layout, row, selection->task);
      if (row == hover_row)
        paint_shade (brush, get_row_box (layout, row), 0.05F);
      if (row == focus_row)
        lab_brush_outline (brush, get_row_box (layout, row),
                           lab_brush_fade (brush, brush->foreground, 0.5F), 2);
      paint_name (brush, layout, row);
    }

  lab_brush_clip (brush, times);
  for (int row = first; row < end; row++)
    lab_lane_paint (brush, layout, row);
  lab_arrows_paint (brush, layout, selection->kind == TRACE_SELECTED_SLICE ? selection->time : -1);
  paint_selection (brush, layout, selection);
  gtk_snapshot_pop (brush->snapshot);
  gtk_snapshot_pop (brush->snapshot);

  lab_brush_clip (brush, times);
  paint_cursor (brush, layout, model);
  gtk_snapshot_pop (brush->snapshot);
}
