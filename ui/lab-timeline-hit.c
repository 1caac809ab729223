#include "lab-timeline-hit.h"

#include "lab-format.h"

#include <glib/gi18n.h>

static void
take (LabHit *hit, gint64 start, gint64 end)
{
  hit->found = TRUE;
  hit->start = start;
  hit->end = end;
  if (hit->time < start || hit->time >= end)
    hit->time = start;
}

static void
hit_stall (LabHit *hit, const TraceSeries *stalls, gint64 slack)
{
  const TraceStall *stall = trace_series_lookup (stalls, hit->time + slack);

  if (stall != NULL && stall->end >= hit->time - slack)
    take (hit, stall->time, stall->end);
}

static void
hit_slice (LabHit *hit, gint64 slack)
{
  const TraceThread *thread = hit->lane.thread;
  const TraceSlice *slice = trace_thread_get_slice (thread, hit->time);

  if (slice == NULL)
    slice = trace_series_lookup (&thread->slices[0], hit->time + slack);
  if (slice != NULL && slice->end >= hit->time - slack)
    take (hit, slice->time, slice->end);
}

static TraceActivity
get_activity (const TraceSeries *steps, gsize index)
{
  return ((const TraceStep *) trace_series_at (steps, index))->activity;
}

/* Widens to the neighbouring steps of the same activity. */
static void
take_activity (LabHit *hit, const TraceSeries *steps, gsize index)
{
  gsize first = index;
  gsize end = index + 1;

  while (first > steps->first && get_activity (steps, first - 1) == get_activity (steps, index))
    first--;
  while (end < steps->end && get_activity (steps, end) == get_activity (steps, index))
    end++;
  take (hit, trace_series_time_at (steps, first),
        end < steps->end ? trace_series_time_at (steps, end) : TRACE_NEVER);
}

static void
hit_step (LabHit *hit, gint64 slack)
{
  const TraceSeries *steps = &hit->lane.task->steps;
  gsize after = trace_series_find_after (steps, hit->time);
  gsize near = trace_series_find_after (steps, hit->time - slack);
  gsize far = trace_series_find_after (steps, hit->time + slack);

  if (after > steps->first && get_activity (steps, after - 1) == TRACE_RUNNING)
    near = after - 1;
  while (near < far && get_activity (steps, near) != TRACE_RUNNING)
    near++;

  if (near < far)
    take_activity (hit, steps, near);
  else if (after > steps->first)
    take_activity (hit, steps, after - 1);
}

LabHit
lab_layout_hit (const LabLayout *layout, int row, gint64 time, gint64 slack)
{
  LabHit hit = { .lane = lab_layout_get_lane (layout, row), .time = time };

  if (hit.lane.kind == LAB_LANE_HEARTBEAT)
    hit_stall (&hit, &layout->history->stalls, slack);
  else if (hit.lane.kind == LAB_LANE_THREAD)
    hit_slice (&hit, slack);
  else if (hit.lane.kind == LAB_LANE_TASK)
    hit_step (&hit, slack);
  return hit;
}

gint64
lab_layout_find_neighbor (const LabLayout *layout, int row, gint64 time, gboolean forward)
{
  LabLane lane = lab_layout_get_lane (layout, row);
  const TraceSeries *series = lane.kind == LAB_LANE_THREAD ? &lane.thread->slices[0]
                              : lane.kind == LAB_LANE_TASK ? &lane.task->steps
                                                           : &layout->history->stalls;
  gsize index = trace_series_find_after (series, forward ? time : time - 1);

  if (index == (forward ? series->end : series->first))
    return TRACE_NEVER;
  if (lane.kind == LAB_LANE_TASK)
    {
      LabHit hit = lab_layout_hit (layout, row, forward ? time : time - 1, 0);

      if (hit.found)
        return forward ? hit.end : hit.start;
    }
  return trace_series_time_at (series, forward ? index : index - 1);
}

/* @line: (transfer full) (nullable) */
static void
add_line (GString *text, char *line)
{
  if (line != NULL && line[0] != '\0')
    g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", line);
  g_free (line);
}

static void
describe_slice (GString *text, const LabLayout *layout, const LabHit *hit, const char *duration)
{
  const TraceSlice *slice = trace_thread_get_slice (hit->lane.thread, hit->time);
  const TraceTask *task;

  if (slice == NULL)
    return;

  task = trace_history_get_task (layout->history, slice->task);
  add_line (text, task != NULL ? lab_format_task (task) : NULL);
  /* Translators: a duration, and a function's name. */
  add_line (text, g_strdup_printf (_ ("Ran for %s, beginning in %s"), duration,
                                   lab_name_place (slice->place)));
  add_line (text, lab_format_location (slice->place));
  if (slice->post_time != TRACE_NEVER)
    {
      g_autofree char *delay = lab_format_duration (slice->time - slice->post_time);

      /* Translators: a thread's number, a context's name, and a duration. */
      add_line (text, g_strdup_printf (_ ("Posted by tid:%02u to “%s”, and queued for %s"),
                                       slice->post_thread, slice->context, delay));
    }
}

static void
describe_step (GString *text, const LabHit *hit, const char *duration)
{
  const TraceTask *task = hit->lane.task;
  const TraceStep *step = trace_task_get_step (task, hit->time);
  const char *activity = lab_name_activity (step->activity);

  if (hit->time >= task->end)
    {
      add_line (text, g_strdup (activity));
      add_line (text, g_strdup (task->error));
      return;
    }
  /* Translators: "running", "waiting" or "queued", and a duration. */
  add_line (text, g_strdup_printf (_ ("%s for %s"), activity, duration));
  add_line (text, lab_format_await (trace_step_get_user_frame (step)));
  add_line (text, lab_format_location (trace_task_get_place (task, hit->time)));
}

char *
lab_layout_describe (const LabLayout *layout, const LabHit *hit)
{
  GString *text = g_string_new (NULL);
  g_autofree char *duration =
      lab_format_duration (MIN (hit->end, layout->history->end) - hit->start);

  switch (hit->lane.kind)
    {
    case LAB_LANE_HEARTBEAT:
      add_line (text, hit->found ? g_strdup_printf (_ ("The window stood still for %s"), duration)
                                 : g_strdup (_ ("Each tick is a frame that the window drew")));
      break;
    case LAB_LANE_THREAD:
      add_line (text, lab_format_thread (hit->lane.thread));
      if (hit->found)
        describe_slice (text, layout, hit, duration);
      break;
    case LAB_LANE_TASK:
      add_line (text, lab_format_task (hit->lane.task));
      if (hit->found)
        describe_step (text, hit, duration);
      break;
    case LAB_LANE_NONE:
      break;
    }
  return g_string_free (text, text->len == 0);
}
