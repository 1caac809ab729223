#include "lab-timeline-layout.h"

#include <math.h>

/* Keeps marks at the first and last moments clear of the edges. */
#define PADDING 10
#define OVERHANG 50

static int
count_heartbeats (const LabLayout *self)
{
  return self->history->ticks.end > 0 || self->history->stalls.end > 0;
}

static int
get_first_task_row (const LabLayout *self)
{
  return count_heartbeats (self) + (int) self->history->threads->len;
}

int
lab_layout_count_rows (const LabLayout *self)
{
  return get_first_task_row (self) + (int) self->history->tasks->len;
}

LabLane
lab_layout_get_lane (const LabLayout *self, int row)
{
  const TraceHistory *history = self->history;

  if (row < 0 || row >= lab_layout_count_rows (self))
    return (LabLane){ .kind = LAB_LANE_NONE };
  if (row >= get_first_task_row (self))
    return (LabLane){ LAB_LANE_TASK, NULL, history->tasks->pdata[row - get_first_task_row (self)] };
  if (row >= count_heartbeats (self))
    return (LabLane){ LAB_LANE_THREAD, history->threads->pdata[row - count_heartbeats (self)],
                      NULL };
  return (LabLane){ .kind = LAB_LANE_HEARTBEAT };
}

int
lab_layout_find_thread (const LabLayout *self, guint number)
{
  guint index;

  if (!g_ptr_array_find (self->history->threads, trace_history_get_thread (self->history, number),
                         &index))
    return -1;
  return count_heartbeats (self) + (int) index;
}

int
lab_layout_find_task (const LabLayout *self, guint64 id)
{
  const TraceTask *task = trace_history_get_task (self->history, id);

  return task != NULL ? get_first_task_row (self) + (int) task->position : -1;
}

double
lab_layout_row_to_y (const LabLayout *self, int row)
{
  return (row + 1.0) * self->row_height - floor (self->scroll);
}

int
lab_layout_y_to_row (const LabLayout *self, double y)
{
  return y < self->row_height ? -1 : (int) ((y + floor (self->scroll)) / self->row_height) - 1;
}

double
lab_layout_get_scale (const LabLayout *self)
{
  return self->span / MAX (self->width - self->names_width - 2 * PADDING, 1);
}

double
lab_layout_time_to_x (const LabLayout *self, gint64 time)
{
  double offset = (double) (time == TRACE_NEVER ? self->history->end : time) - self->start;
  double x = self->names_width + PADDING + offset / lab_layout_get_scale (self);

  return CLAMP (x, self->names_width - OVERHANG, self->width + OVERHANG);
}

gint64
lab_layout_x_to_time (const LabLayout *self, double x)
{
  return (gint64) (self->start + (x - self->names_width - PADDING) * lab_layout_get_scale (self));
}
