#include "lab-paint.h"

/* A hidden window is not painted, and a lesson must not wait for ever on that. */
#define PATIENCE_MS 1000

typedef struct
{
  AwPromise *promise;
  GdkFrameClock *clock;
  guint timeout;
  guint paints_left;
} Wait;

static void
finish (Wait *wait)
{
  g_signal_handlers_disconnect_by_data (wait->clock, wait);
  g_source_remove (wait->timeout);

  aw_promise_return_void (wait->promise);
  aw_promise_unref (wait->promise);
  g_object_unref (wait->clock);
  g_free (wait);
}

static gboolean
timeout_cb (gpointer wait)
{
  finish (wait);
  return G_SOURCE_REMOVE;
}

static void
after_paint_cb (GdkFrameClock *clock, Wait *wait)
{
  if (--wait->paints_left == 0)
    finish (wait);
  else
    gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
}

void
lab_complete_after_paint (GtkWidget *widget, AwPromise *promise)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (widget);
  Wait *wait;

  if (clock == NULL)
    {
      aw_promise_return_void (promise);
      return;
    }

  /* The first frame is only sent to the display server. By the second it is shown, and the log
   * has scrolled to the lines that came with it. */
  wait = g_new (Wait, 1);
  *wait = (Wait){ aw_promise_ref (promise), g_object_ref (clock),
                  g_timeout_add (PATIENCE_MS, timeout_cb, wait), 2 };
  g_signal_connect (clock, "after-paint", G_CALLBACK (after_paint_cb), wait);
  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
}
