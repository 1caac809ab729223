#include "waits.h"

#include <gtk/gtk.h>

typedef struct
{
  AwPromise *gate;
  AwTask *task;
  gboolean went_on;
  gboolean cleaned_up;
} Run;

typedef Run Cleanup;

static void
note_cleanup (Cleanup *run)
{
  run->cleaned_up = TRUE;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Cleanup, note_cleanup)

async static void
handler (gpointer object, Run *run)
{
  GCancellable *cancellable = aw_owner (object);
  g_autoptr (Cleanup) cleanup = run;

  await (pass_gate (run->gate, cancellable, NULL));
  cleanup->went_on = TRUE;
}

static void
start (Run *run, gpointer object)
{
  *run = (Run){ .gate = aw_promise_new (int) };
  run->task = aw_start (handler (object, run));
}

static gboolean
went_on (Run *run)
{
  run_until_complete (run->task);
  g_assert_true (run->cleaned_up);
  aw_task_unref (run->task);
  aw_promise_unref (run->gate);
  return run->went_on;
}

static gboolean
went_on_after_success (Run *run)
{
  run_queued ();
  aw_promise_return (run->gate, int, 1);
  return went_on (run);
}

static GtkWindow *
window_with (GtkWidget *child)
{
  GtkWindow *window = GTK_WINDOW (gtk_window_new ());

  gtk_window_set_child (window, child);
  return window;
}

static void
test_window_closes (void)
{
  for (int variant = 0; variant < 8; variant++)
    {
      gboolean is_shown = variant & 1, is_queued = variant & 2, owns_child = variant & 4;
      GtkWidget *label = gtk_label_new (NULL);
      GtkWindow *window = window_with (label);
      Run run;

      watch_object (&window);
      watch_object (&label);
      if (is_shown)
        gtk_window_present (window);
      start (&run, owns_child ? (gpointer) label : window);
      if (is_queued)
        aw_promise_return (run.gate, int, 1);

      if (is_shown)
        gtk_window_close (window);
      else
        gtk_window_destroy (window);
      g_assert_nonnull (label);
      g_assert_false (went_on (&run));
      while (window != NULL || label != NULL)
        g_main_context_iteration (NULL, TRUE);
    }
}

async static void
wait_for_window (GtkWindow *window, const Wait *wait, Sources *sources, Run *run)
{
  GCancellable *cancellable = aw_owner (window);
  g_autoptr (Cleanup) cleanup = run;
  g_autoptr (GError) error = NULL;

  await (wait->wait (sources, cancellable, &error));
  cleanup->went_on = TRUE;
}

static void
test_every_kind_of_wait (void)
{
  for (const Wait *wait = waits; wait->name != NULL; wait++)
    for (int variant = 0; variant < 3; variant++)
      {
        gboolean is_ready = variant > 0, closes = variant < 2;
        g_autoptr (Sources) sources = sources_new ();
        GtkWindow *window = g_object_ref (window_with (NULL));
        Run run = { .gate = aw_promise_ref (sources->gate) };

        run.task = aw_start (wait_for_window (window, wait, aw_borrow (sources), aw_borrow (&run)));
        if (is_ready)
          sources_make_ready (sources);
        if (closes)
          gtk_window_destroy (window);
        g_assert_cmpint (went_on (&run), ==, !closes);
        gtk_window_destroy (window);
        g_assert_finalize_object (window);
      }
}

async static GObject *
make_object (GObject **watched)
{
  await (aw_yield ());
  *watched = g_object_new (G_TYPE_OBJECT, NULL);
  watch_object (watched);
  return *watched;
}

async static void
keep_result (GtkWindow *window, GObject **watched)
{
  g_autoptr (GObject) object = NULL;

  aw_owner (window);
  object = await (make_object (watched));
  g_assert_not_reached ();
}

static void
test_late_result_is_freed (void)
{
  GtkWindow *window = window_with (NULL);
  GObject *watched = G_OBJECT (window);
  g_autoptr (AwTask) task = aw_start (keep_result (window, aw_borrow (&watched)));

  gtk_window_destroy (window);
  run_until_complete (task);
  g_assert_null (watched);
}

static void
test_window_was_closed_before (void)
{
  GtkWindow *window = g_object_ref (window_with (NULL));
  Run run;

  gtk_window_destroy (window);
  start (&run, window);
  g_assert_false (went_on (&run));
  g_assert_finalize_object (window);
}

static void
test_window_stays (void)
{
  GtkWindow *window = window_with (NULL);
  Run run;

  gtk_window_set_hide_on_close (window, TRUE);
  gtk_window_present (window);
  start (&run, window);
  gtk_window_close (window);
  gtk_widget_unrealize (GTK_WIDGET (window));
  gtk_window_destroy (window_with (NULL));
  g_assert_true (went_on_after_success (&run));
  gtk_window_destroy (window);
}

static void
test_widget_moves (void)
{
  g_autoptr (GtkWidget) box = g_object_ref_sink (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  GtkWidget *label = gtk_label_new (NULL);
  GtkWindow *first, *second;
  Run run;

  gtk_box_append (GTK_BOX (box), label);
  start (&run, label);
  first = window_with (box);
  gtk_window_set_child (first, NULL);
  second = window_with (box);
  gtk_window_destroy (first);
  g_assert_true (went_on_after_success (&run));

  start (&run, label);
  gtk_window_set_child (second, NULL);
  g_assert_false (went_on (&run));

  gtk_window_set_child (second, box);
  start (&run, label);
  g_assert_true (went_on_after_success (&run));

  start (&run, label);
  gtk_window_destroy (second);
  g_assert_false (went_on (&run));
}

static void
test_other_objects (void)
{
  GObject *object = g_object_new (G_TYPE_OBJECT, NULL);
  GCancellable *cancellable = g_cancellable_new ();
  Run run;

  start (&run, object);
  g_assert_true (went_on_after_success (&run));
  start (&run, object);
  g_object_run_dispose (object);
  g_assert_false (went_on (&run));
  g_assert_finalize_object (object);

  start (&run, cancellable);
  g_cancellable_cancel (cancellable);
  g_assert_false (went_on (&run));
  g_assert_finalize_object (cancellable);
}

async static void
own_two (GObject *one, GObject *other, int *steps)
{
  GCancellable *cancellable = aw_owner (one);

  for (int i = 0; i < 2; i++)
    g_assert_true (aw_owner (other) == cancellable);
  g_assert_cmpuint (other->ref_count, ==, 2);
  g_cancellable_cancel (cancellable);
  await (aw_yield ());
  (*steps)++;
  g_object_run_dispose (one);
  await (aw_yield ());
  (*steps)++;
}

async static void
test_two_owners (void)
{
  GObject *one = g_object_new (G_TYPE_OBJECT, NULL);
  GObject *other = g_object_new (G_TYPE_OBJECT, NULL);
  int steps = 0;

  await (own_two (one, other, &steps));
  g_assert_cmpint (steps, ==, 1);
  g_assert_finalize_object (one);
  g_assert_finalize_object (other);
}

async static void
end_on_the_pool (GObject *object)
{
  aw_owner (object);
  g_object_unref (object);
  await (aw_switch_to (aw_context_get_pool ()));
}

static void
note_thread (gpointer thread, GObject *object)
{
  *(GThread **) thread = g_thread_self ();
}

async static void
test_released_at_home (void)
{
  GObject *object = g_object_new (G_TYPE_OBJECT, NULL);
  GThread *thread = NULL;

  g_object_weak_ref (object, note_thread, &thread);
  await (end_on_the_pool (object));
  g_assert_true (thread == g_thread_self ());
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  g_test_add_func ("/owner/window-closes", test_window_closes);
  g_test_add_func ("/owner/every-kind-of-wait", test_every_kind_of_wait);
  g_test_add_func ("/owner/late-result-is-freed", test_late_result_is_freed);
  g_test_add_func ("/owner/window-was-closed-before", test_window_was_closed_before);
  g_test_add_func ("/owner/window-stays", test_window_stays);
  g_test_add_func ("/owner/widget-moves", test_widget_moves);
  g_test_add_func ("/owner/other-objects", test_other_objects);
  add_async_test ("/owner/two-owners", test_two_owners);
  add_async_test ("/owner/released-at-home", test_released_at_home);
  return g_test_run ();
}
