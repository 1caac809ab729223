#include "lab-timeline-arrows.h"

#include "lab-timeline-lanes.h"

#include <math.h>

#define MAX_ARROWS 80

/* In pixels, of an arrow within one lane. */
#define MIN_LENGTH 9

typedef struct
{
  const TraceSlice *slice;
  int row;
} Arrow;

/* Returns: FALSE if there are too many */
static gboolean
collect_arrows (GArray *arrows, const LabLayout *layout, int row, const TraceSeries *slices)
{
  gint64 right = lab_layout_x_to_time (layout, layout->width);
  gsize first = trace_series_find_from (slices, lab_layout_x_to_time (layout, layout->names_width));
  /* The slice after the view may have been posted within it. */
  gsize end = MIN (trace_series_find_after (slices, right) + 1, slices->end);

  if (end - first > (gsize) 10 * MAX_ARROWS)
    return FALSE;

  for (gsize i = first; i < end; i++)
    {
      Arrow arrow = { trace_series_at (slices, i), row };

      if (arrow.slice->post_time <= right)
        g_array_append_val (arrows, arrow);
    }
  return arrows->len <= MAX_ARROWS;
}

static GArray *
list_arrows (const LabLayout *layout, gint64 selected_time)
{
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (Arrow));
  g_autoptr (GArray) selected = g_array_new (FALSE, FALSE, sizeof (Arrow));
  gboolean sparse = TRUE;

  for (int row = lab_layout_y_to_row (layout, layout->row_height);
       row <= lab_layout_y_to_row (layout, layout->height); row++)
    {
      const TraceThread *thread = lab_layout_get_lane (layout, row).thread;

      for (int depth = 0; thread != NULL && depth < TRACE_SLICE_DEPTHS; depth++)
        {
          Arrow arrow = { trace_series_lookup (&thread->slices[depth], selected_time), row };

          if (arrow.slice != NULL && arrow.slice->time == selected_time &&
              arrow.slice->post_time != TRACE_NEVER)
            g_array_append_val (selected, arrow);
          sparse = sparse && collect_arrows (all, layout, row, &thread->slices[depth]);
        }
    }
  return g_array_ref (sparse ? all : selected);
}

static void
draw_arrow (cairo_t *cr, const LabLayout *layout, const Arrow *arrow)
{
  int from_row = lab_layout_find_thread (layout, arrow->slice->post_thread);
  double from_x = round (lab_layout_time_to_x (layout, arrow->slice->post_time)) + 1.5;
  double to_x = round (lab_layout_time_to_x (layout, arrow->slice->time)) + 1.5;
  double from_y = lab_layout_row_to_y (layout, from_row) + layout->row_height / 2.0;
  double to_y = lab_layout_row_to_y (layout, arrow->row) + layout->row_height / 2.0;

  if (from_row < 0 || (from_row == arrow->row && to_x - from_x < MIN_LENGTH))
    return;

  if (from_row != arrow->row)
    to_y +=
        lab_lane_get_box (layout, arrow->row, 0, 0).height / 2 * (from_row < arrow->row ? -1 : 1);
  lab_draw_arrow (cr, from_x, CLAMP (from_y, -layout->height, 2 * layout->height), to_x, to_y);
}

void
lab_arrows_paint (LabBrush *brush, const LabLayout *layout, gint64 selected_time)
{
  g_autoptr (GArray) arrows = list_arrows (layout, selected_time);
  double bottom = lab_layout_row_to_y (layout, (int) layout->history->threads->len + 1);
  cairo_t *cr;

  if (arrows->len == 0)
    return;

  cr = gtk_snapshot_append_cairo (
      brush->snapshot, &GRAPHENE_RECT_INIT (0, 0, layout->width, MIN (bottom, layout->height)));
  for (guint i = 0; i < arrows->len; i++)
    {
      const Arrow *arrow = &g_array_index (arrows, Arrow, i);
      GdkRGBA color =
          lab_brush_fade (brush, brush->foreground, arrow->slice->time == selected_time ? 2 : 0.7F);

      gdk_cairo_set_source_rgba (cr, &color);
      draw_arrow (cr, layout, arrow);
    }
  cairo_destroy (cr);
}
