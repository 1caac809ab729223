#include "lab-heartbeat.h"

#include "lab-fibonacci.h"
#include "lab-style.h"

#include <glib/gi18n.h>
#include <math.h>

#define BEAT_MS 16
#define TICKER_MS 200
/* A beat that is later than this has cost frames that a user misses. */
#define VISIBLE_STALL (50 * G_TIME_SPAN_MILLISECOND)
#define LONG_STALL (200 * G_TIME_SPAN_MILLISECOND)

#define PULSE_SPAN (3 * G_TIME_SPAN_SECOND)
#define N_SAMPLES 256

struct _LabHeartbeat
{
  GtkBox parent_instance;

  GtkWidget *pulse;
  GtkLabel *ticker_label;
  GtkLabel *rate_label;
  GtkLabel *stall_label;

  /* Stalls are measured by a timer, as a hidden window gets no frames and has not stalled. */
  guint beat_source;
  gint64 last_beat;
  gint64 longest_stall;
  gboolean has_painted;

  guint ticker_source;
  LabFibonacci fibonacci;

  /* The times of the latest frames, in a ring. */
  gint64 frames[N_SAMPLES];
  guint n_frames;
};

G_DEFINE_FINAL_TYPE (LabHeartbeat, lab_heartbeat, GTK_TYPE_BOX)

static guint beat_signal;

static gint64
get_frame_time (LabHeartbeat *self, guint age)
{
  return self->frames[(self->n_frames - 1 - age) % N_SAMPLES];
}

/* From -1 to 1: a spike every second. */
static double
get_pulse_level (gint64 time)
{
  double phase = (double) (time % G_TIME_SPAN_SECOND) / G_TIME_SPAN_SECOND;

  return phase < 0.36 ? sin (phase / 0.36 * 2 * G_PI) : 0;
}

/* A line through the frames that were really painted, so a stall leaves a straight red gap. */
static void
draw_pulse (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  static const GdkRGBA colors[] = { { 0.15f, 0.64f, 0.41f, 1 }, { 0.93f, 0.2f, 0.23f, 1 } };
  LabHeartbeat *self = data;

  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  for (int stalled = 0; stalled <= 1; stalled++)
    {
      for (guint age = 0; age < MIN (self->n_frames, N_SAMPLES); age++)
        {
          gint64 time = get_frame_time (self, age);
          double x = width * (1 - (double) (get_frame_time (self, 0) - time) / PULSE_SPAN);
          double y = height / 2.0 - get_pulse_level (time) * (height / 2.0 - 2);

          if (age > 0 && (get_frame_time (self, age - 1) - time > LONG_STALL) == stalled)
            cairo_line_to (cr, x, y);
          else
            cairo_move_to (cr, x, y);
        }
      gdk_cairo_set_source_rgba (cr, &colors[stalled]);
      cairo_stroke (cr);
    }
}

static gboolean
frame_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  LabHeartbeat *self = LAB_HEARTBEAT (widget);

  self->frames[self->n_frames++ % N_SAMPLES] = gdk_frame_clock_get_frame_time (clock);
  gtk_widget_queue_draw (self->pulse);
  return G_SOURCE_CONTINUE;
}

static guint
count_frames_of_last_second (LabHeartbeat *self)
{
  gint64 since = g_get_monotonic_time () - G_TIME_SPAN_SECOND;
  guint count = 0;

  while (count < MIN (self->n_frames, N_SAMPLES) && get_frame_time (self, count) > since)
    count++;
  return count;
}

static gboolean
ticker_cb (gpointer data)
{
  LabHeartbeat *self = data;
  g_autofree char *ticker = g_strdup_printf ("fibonacci %u", lab_fibonacci_next (&self->fibonacci));
  g_autofree char *rate = g_strdup_printf (_ ("%u fps"), count_frames_of_last_second (self));
  g_autofree char *stall = g_strdup_printf (_ ("longest stall %d ms"),
                                            (int) (self->longest_stall / G_TIME_SPAN_MILLISECOND));

  gtk_label_set_label (self->ticker_label, ticker);
  gtk_label_set_label (self->rate_label, rate);
  gtk_label_set_label (self->stall_label, stall);
  lab_set_css_class (self->stall_label, "error", self->longest_stall > LONG_STALL);
  return G_SOURCE_CONTINUE;
}

static gboolean
beat_cb (gpointer data)
{
  LabHeartbeat *self = data;
  gint64 now = g_get_monotonic_time ();
  gint64 stall = now - self->last_beat - BEAT_MS * G_TIME_SPAN_MILLISECOND;

  /* The window's first frame is its start-up, not a stall. */
  if (!self->has_painted)
    stall = 0;

  self->last_beat = now;
  self->longest_stall = MAX (self->longest_stall, stall);
  g_signal_emit (self, beat_signal, 0, stall > VISIBLE_STALL ? stall : 0);
  return G_SOURCE_CONTINUE;
}

gint64
lab_heartbeat_get_longest_stall (LabHeartbeat *self)
{
  return self->longest_stall;
}

void
lab_heartbeat_reset (LabHeartbeat *self)
{
  self->longest_stall = 0;
  self->last_beat = g_get_monotonic_time ();
}

static void
first_paint_cb (GdkFrameClock *clock, LabHeartbeat *self)
{
  g_signal_handlers_disconnect_by_func (clock, first_paint_cb, self);
  self->has_painted = TRUE;
  lab_heartbeat_reset (self);
}

static void
lab_heartbeat_map (GtkWidget *widget)
{
  LabHeartbeat *self = LAB_HEARTBEAT (widget);

  GTK_WIDGET_CLASS (lab_heartbeat_parent_class)->map (widget);
  self->has_painted = FALSE;
  g_signal_connect_object (gtk_widget_get_frame_clock (widget), "after-paint",
                           G_CALLBACK (first_paint_cb), self, G_CONNECT_DEFAULT);
  self->beat_source = g_timeout_add (BEAT_MS, beat_cb, self);
  self->ticker_source = g_timeout_add (TICKER_MS, ticker_cb, self);
}

static void
lab_heartbeat_unmap (GtkWidget *widget)
{
  LabHeartbeat *self = LAB_HEARTBEAT (widget);

  g_clear_handle_id (&self->beat_source, g_source_remove);
  g_clear_handle_id (&self->ticker_source, g_source_remove);
  GTK_WIDGET_CLASS (lab_heartbeat_parent_class)->unmap (widget);
}

static void
lab_heartbeat_class_init (LabHeartbeatClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->map = lab_heartbeat_map;
  widget_class->unmap = lab_heartbeat_unmap;

  beat_signal = g_signal_new ("beat", LAB_TYPE_HEARTBEAT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 1, G_TYPE_INT64);

  gtk_widget_class_set_template_from_resource (widget_class, LAB_RESOURCE_PATH "/lab-heartbeat.ui");
  gtk_widget_class_bind_template_child (widget_class, LabHeartbeat, pulse);
  gtk_widget_class_bind_template_child (widget_class, LabHeartbeat, ticker_label);
  gtk_widget_class_bind_template_child (widget_class, LabHeartbeat, rate_label);
  gtk_widget_class_bind_template_child (widget_class, LabHeartbeat, stall_label);
}

static void
lab_heartbeat_init (LabHeartbeat *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->pulse), draw_pulse, self, NULL);
  gtk_widget_add_tick_callback (GTK_WIDGET (self), frame_cb, NULL, NULL);
  ticker_cb (self);
}
