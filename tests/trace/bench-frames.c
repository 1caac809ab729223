/* What a frame of the whole window costs with a million events open. Fails if a target is missed.
 *
 * A frame's cost is this thread's processor time for the move, the panes' updates, layout and the
 * snapshot. Rasterising the snapshot is GTK's work, and the GPU's. */

#include "fixture.h"
#include "helpers.h"
#include "lab-course.h"
#include "lab-timeline-canvas.h"
#include "workload.h"

#include <glib/gstdio.h>
#include <math.h>
#include <time.h>

#define N_EVENTS 1000000
#define N_FRAMES 100
#define TARGET_MS 16

typedef struct
{
  GtkWidget *window;
  LabTimelineCanvas *canvas;
  LabSession *session;
  TraceModel *model;
  double length;

  void (*move) (gpointer self, double progress);
  guint frame;
  double start;
  double costs[N_FRAMES];
} Bench;

static gboolean missed;

static void
zoom (gpointer data, double progress)
{
  Bench *self = data;
  double span = self->length * pow (1e-5, progress);

  lab_timeline_canvas_show (self->canvas, (self->length - span) / 2, span);
}

static void
pan (gpointer data, double progress)
{
  Bench *self = data;

  lab_timeline_canvas_show (self->canvas, self->length * progress * 0.9, self->length / 10);
}

static void
scroll (gpointer data, double progress)
{
  GtkAdjustment *rows = lab_timeline_canvas_get_rows (((Bench *) data)->canvas);

  gtk_adjustment_set_value (rows, progress * gtk_adjustment_get_upper (rows));
}

static void
scroll_tasks (gpointer data, double progress)
{
  GtkAdjustment *rows = gtk_scrollable_get_vadjustment (
      find_widget (((Bench *) data)->window, GTK_TYPE_LIST_VIEW, "Tasks"));

  gtk_adjustment_set_value (rows, progress * gtk_adjustment_get_upper (rows));
}

static void
scrub (gpointer data, double progress)
{
  Bench *self = data;

  trace_model_set_cursor (self->model, (gint64) (self->length * progress));
}

/* The window drops the trace that it has, and takes the events that wait in another's recorder, as
 * it does while a lesson runs. This has no target. */
static void
record (gpointer data, double progress)
{
  Bench *self = data;

  if (progress == 0)
    lab_session_show (self->session, self->model, NULL);
}

static double
get_thread_ms (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

static void
before_paint_cb (Bench *self)
{
  self->start = get_thread_ms ();
  if (self->frame < N_FRAMES)
    self->move (self, (double) self->frame / N_FRAMES);
}

/* Widgets keep their snapshots, so the paint that follows only rasterises. */
static void
after_layout_cb (Bench *self)
{
  GtkSnapshot *snapshot = gtk_snapshot_new ();

  for (GtkWidget *child = gtk_widget_get_first_child (self->window); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    gtk_widget_snapshot_child (self->window, child, snapshot);
  gsk_render_node_unref (gtk_snapshot_free_to_node (snapshot));

  if (self->frame < N_FRAMES)
    self->costs[self->frame] = get_thread_ms () - self->start;
}

static void
after_paint_cb (Bench *self)
{
  self->frame++;
}

static int
compare_costs (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
measure (Bench *self, const char *name, void (*move) (gpointer, double))
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (self->window);

  lab_timeline_canvas_show (self->canvas, 0, G_MAXDOUBLE);
  scroll (self, 0);
  self->move = move;
  self->frame = 0;

  g_signal_connect_swapped (clock, "before-paint", G_CALLBACK (before_paint_cb), self);
  g_signal_connect_data (clock, "layout", G_CALLBACK (after_layout_cb), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (after_paint_cb), self);
  while (self->frame < N_FRAMES)
    {
      gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_LAYOUT);
      g_main_context_iteration (NULL, TRUE);
    }
  g_signal_handlers_disconnect_by_data (clock, self);

  qsort (self->costs, N_FRAMES, sizeof (double), compare_costs);
  g_test_message ("%-12s median %5.1f ms, worst %5.1f ms", name, self->costs[N_FRAMES / 2],
                  self->costs[N_FRAMES - 1]);
  missed |= move != record && self->costs[N_FRAMES - 1] > TARGET_MS;
}

static void
measure_recording (Bench *self, const char *path)
{
  g_autoptr (TraceModel) model = trace_model_new ();
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, NULL);
  g_autoptr (GAsyncResult) result = NULL;

  trace_file_follow_async (model, G_INPUT_STREAM (stream), NULL, keep_result_cb, &result);
  g_assert_true (trace_file_follow_finish (wait_for_result (&result), NULL));
  self->model = model;
  measure (self, "record", record);
}

static void
bench_shape (Fixture *fixture, gconstpointer shape)
{
  g_autofree char *path = workload_write (shape, N_EVENTS);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GAsyncResult) result = NULL;
  Bench self = { .window = GTK_WIDGET (fixture->window), .session = fixture->session };

  lab_window_open_async (fixture->window, file, keep_result_cb, &result);
  g_assert_true (lab_window_open_finish (fixture->window, wait_for_result (&result), NULL));
  fixture_wait_for_frames (fixture, 10);

  self.canvas = find_widget (self.window, LAB_TYPE_TIMELINE_CANVAS, NULL);
  self.model = lab_session_get_model (fixture->session);
  self.length = (double) trace_model_get_history (self.model)->end;
  measure (&self, "zoom", zoom);
  measure (&self, "pan", pan);
  measure (&self, "scroll lanes", scroll);
  measure (&self, "scroll tasks", scroll_tasks);
  measure (&self, "scrub", scrub);
  measure_recording (&self, path);
  g_unlink (path);
}

/* The fixture has no room for a test's own data, so the test's name carries the shape. */
static void
bench_named_shape (Fixture *fixture, gconstpointer lessons)
{
  for (const WorkloadShape *shape = workload_shapes; shape->name != NULL; shape++)
    if (g_str_has_suffix (g_test_get_path (), shape->name))
      bench_shape (fixture, shape);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  for (const WorkloadShape *shape = workload_shapes; shape->name != NULL; shape++)
    {
      g_autofree char *path = g_strconcat ("/frames/", shape->name, NULL);

      fixture_add (path, lab_course, bench_named_shape);
    }
  return g_test_run () || missed;
}
