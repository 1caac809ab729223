/* Where things are on the timeline: a ruler on top, names on the left, and a row for each lane. */
#pragma once

#include "trace-history.h"

G_BEGIN_DECLS

typedef enum
{
  LAB_LANE_NONE,
  LAB_LANE_HEARTBEAT,
  LAB_LANE_THREAD,
  LAB_LANE_TASK,
} LabLaneKind;

typedef struct
{
  LabLaneKind kind;
  const TraceThread *thread;
  const TraceTask *task;
} LabLane;

/* It points into the history, so make one for each use. */
typedef struct
{
  const TraceHistory *history;
  int width;
  int height;
  int names_width;
  int row_height; /* also the ruler's */
  double scroll;  /* in pixels */
  double start;   /* the times in view */
  double span;
} LabLayout;

int lab_layout_count_rows (const LabLayout *self);
LabLane lab_layout_get_lane (const LabLayout *self, int row);
/* -1 if the history has no such thread or task. */
int lab_layout_find_thread (const LabLayout *self, guint number);
int lab_layout_find_task (const LabLayout *self, guint64 id);

double lab_layout_row_to_y (const LabLayout *self, int row);
int lab_layout_y_to_row (const LabLayout *self, double y);

/* Nanoseconds per pixel. */
double lab_layout_get_scale (const LabLayout *self);
/* What never ends reaches the end of the history. Far times give an x just outside the widget. */
double lab_layout_time_to_x (const LabLayout *self, gint64 time);
gint64 lab_layout_x_to_time (const LabLayout *self, double x);

G_END_DECLS
