/* Cancelling is not enough: when a window closes, a success may already be in the queue. */
#include "lab-lesson.h"

#include <gtk/gtk.h>

static void
log_cleanup (const char **name)
{
  aw_log ("the %s is cleaned up", *name);
}

async static void
show_reply (GtkWindow *window, AwTask *reply)
{
  /* From here on, an await that finds the window closed returns from this function. */
  GCancellable *closed = aw_owner (window);
  __attribute__ ((cleanup (log_cleanup))) const char *name = "handler";

  aw_log ("the %s awaits the reply", name);
  await (aw_wait (reply, AW_FOREVER, closed, NULL));

  aw_log ("the handler touches the window");
  gtk_label_set_text (GTK_LABEL (gtk_window_get_child (window)), _ ("The reply is here"));
}

static GtkWindow *
open_window (GtkWindow *parent)
{
  GtkWindow *window = GTK_WINDOW (gtk_window_new ());

  gtk_window_set_title (window, _ ("A short-lived window"));
  gtk_window_set_default_size (window, 360, 140);
  gtk_window_set_transient_for (window, parent);
  gtk_window_set_child (window, gtk_label_new (_ ("Waiting for a reply…")));
  gtk_window_present (window);
  return g_object_ref (window);
}

async static gboolean
close_window (LabRun *run, GCancellable *cancellable, GError **error)
{
  guint ms = lab_run_get_input (run, "delay");
  g_autoptr (GtkWindow) window = open_window (lab_run_get_window (run));
  g_autoptr (AwPromise) reply = aw_promise_new (void);
  g_autoptr (AwTask) handler =
      aw_start (show_reply (aw_borrow (window), aw_promise_get_task (reply)));

  await (aw_delay (ms, cancellable, NULL));
  aw_log ("the reply arrives");
  aw_promise_return_void (reply);

  /* The handler is queued now. Unless this function suspends, the window is gone before it runs. */
  if (!lab_run_get_input (run, "close"))
    await (aw_delay (ms, cancellable, NULL));

  aw_log ("the window closes");
  gtk_window_destroy (window);

  await (aw_join (handler, void, NULL));
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static AwTask *
start (LabRun *run, GCancellable *cancellable)
{
  return aw_start (close_window (run, cancellable, AW_ERROR));
}

const LabLesson lab_lesson_close_window = {
  .id = "close-window",
  .group = LAB_GROUP_PITFALLS,
  .title = N_ ("The window closes"),
  .watch = N_ ("A reply arrives, and the window closes while the handler is still in the queue. "
               "Because of aw_owner, the handler runs its cleanup and never touches the window. "
               "Switch off the early close to see what it would have done."),
  .inputs = { { "delay", N_ ("Delay (ms)"), LAB_INPUT_NUMBER, 1200, 1, 10000 },
              { "close", N_ ("Close early"), LAB_INPUT_SWITCH, .value = TRUE } },
  .needs_display = TRUE,
  .start = start,
};
