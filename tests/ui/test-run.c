/* Pause, Step, rewinding, and what a lesson can show. */
#include "fixture.h"

static struct
{
  AwPromise *end;
  guint n_steps;
  gboolean saw_warning;
} lesson;

static void
take_step (gpointer data)
{
  aw_log ("step %u", ++lesson.n_steps);
}

static void
end (gpointer cancellable)
{
  if (g_cancellable_is_cancelled (cancellable))
    aw_promise_cancel (lesson.end);
  else
    aw_promise_return_void (lesson.end);
  g_clear_pointer (&lesson.end, aw_promise_unref);
}

/* Queues three steps and its end. */
static AwTask *
start_steps (LabRun *run, GCancellable *cancellable)
{
  g_autoptr (AwContext) context = aw_context_ref_current ();

  lesson.n_steps = 0;
  lesson.end = aw_promise_new (void);
  for (int i = 0; i < 3; i++)
    aw_context_post (context, take_step, NULL, NULL, NULL);
  aw_context_post (context, end, cancellable, NULL, NULL);
  return aw_task_ref (aw_promise_get_task (lesson.end));
}

static void
painted_cb (AwTask *task, gpointer run)
{
  GtkWidget *warning = find_label (lab_run_get_window (run), "<b>Careful");

  /* A widget gets its size in the frame that first paints it. */
  lesson.saw_warning = warning != NULL && gtk_widget_get_width (warning) > 0;
}

static AwTask *
start_results (LabRun *run, GCancellable *cancellable)
{
  AwTask *painted = lab_run_warn (run, "<b>Careful");

  lab_run_set_progress (run, lab_run_get_input (run, "half") ? 0.5 : 1);
  lab_run_add_bar (run, "short", 50, "ms");
  lab_run_add_bar (run, "long", 200, "ms");
  aw_task_then (painted, painted_cb, run, NULL);
  return painted;
}

static AwTask *
start_failure (LabRun *run, GCancellable *cancellable)
{
  g_autoptr (AwPromise) promise = aw_promise_new (void);

  aw_promise_fail (promise, g_error_new_literal (G_IO_ERROR, G_IO_ERROR_FAILED, "no luck"));
  return aw_task_ref (aw_promise_get_task (promise));
}

static const LabLesson *const lessons[] = {
  &(const LabLesson){ .id = "steps", .title = "Steps", .watch = "-", .start = start_steps },
  &(const LabLesson){ .id = "failure", .title = "Failure", .watch = "-", .start = start_failure },
  &(const LabLesson){ .id = "results",
                      .title = "Results",
                      .watch = "-",
                      .start = start_results,
                      .inputs = { { .id = "half", .label = "Half", .kind = LAB_INPUT_SWITCH } } },
  NULL,
};

static void
pause_before_the_steps (Fixture *self)
{
  fixture_press (self, "Pause");
  fixture_press (self, "Run");
  WAIT_UNTIL (shows_text (self->window, "Paused: 1 held"));
  fixture_press (self, "Step");
  WAIT_UNTIL (shows_text (self->window, "Paused: 4 held"));
}

static void
test_pause_step_play (Fixture *self, gconstpointer data)
{
  pause_before_the_steps (self);
  fixture_wait_for_frames (self, 5);
  g_assert_cmpuint (lesson.n_steps, ==, 0);

  fixture_press (self, "Step");
  WAIT_UNTIL (fixture_log_has (self, "step 1") && shows_text (self->window, "Paused: 3 held"));
  fixture_wait_for_frames (self, 5);
  g_assert_cmpuint (lesson.n_steps, ==, 1);

  fixture_press (self, "Play");
  fixture_wait_until_idle (self);
  g_assert_true (fixture_log_has (self, "step 2\n[tid:01] step 3\n[tid:01] Done.\n"));
  g_assert_false (shows_text (self->window, "Paused"));
}

static void
test_step_waits_for_the_next (Fixture *self, gconstpointer data)
{
  LabGate *gate = lab_session_get_gate (self->session);

  fixture_press (self, "Run");
  g_assert_cmpuint (lab_gate_count_held (gate), ==, 0);
  fixture_press (self, "Step");
  fixture_press (self, "Step");

  /* One has gone through, the lesson's start. */
  WAIT_UNTIL (lab_gate_count_held (gate) == 4);
  g_assert_cmpuint (lesson.n_steps, ==, 0);
}

static void
test_stop_while_paused (Fixture *self, gconstpointer data)
{
  pause_before_the_steps (self);
  fixture_press (self, "Stop");
  fixture_wait_for_frames (self, 5);
  g_assert_cmpuint (lesson.n_steps, ==, 0);

  fixture_press (self, "Play");
  WAIT_UNTIL (fixture_log_has (self, "Cancelled."));
}

static void
test_keyboard (Fixture *self, gconstpointer data)
{
  fixture_type (self, "ctrl+p ctrl+r");
  WAIT_UNTIL (shows_text (self->window, "Paused: 1 held"));
  fixture_type (self, "F8");
  WAIT_UNTIL (shows_text (self->window, "Paused: 4 held"));
  fixture_type (self, "ctrl+period ctrl+p");
  WAIT_UNTIL (fixture_log_has (self, "Cancelled."));
}

static guint
count_lines_so_far (TraceModel *model)
{
  GListModel *log = G_LIST_MODEL (trace_model_get_log (model));
  guint count = 0;

  for (guint i = 0; i < g_list_model_get_n_items (log); i++)
    {
      g_autoptr (TraceLine) line = g_list_model_get_item (log, i);

      count += line->time <= trace_model_get_cursor (model);
    }
  return count;
}

static gboolean
is_dimmed (Fixture *self, const char *line)
{
  return gtk_widget_get_opacity (gtk_widget_get_parent (find_label (self->window, line))) < 1;
}

static void
test_scrub_and_replay (Fixture *self, gconstpointer data)
{
  TraceModel *model;
  GtkRange *scale;

  fixture_press (self, "Run");
  fixture_wait_until_idle (self);
  model = lab_session_get_model (self->session);
  scale = find_widget (self->window, GTK_TYPE_SCALE, "Moment Shown");
  g_assert_false (is_dimmed (self, "step 1"));

  gtk_range_set_value (scale, 0);
  g_assert_cmpuint (count_lines_so_far (model), ==, 0);
  g_assert_true (is_dimmed (self, "step 1"));

  while (count_lines_so_far (model) < 2)
    fixture_press (self, "Next Event");
  g_assert_false (is_dimmed (self, "step 2"));
  g_assert_true (is_dimmed (self, "step 3"));
  g_assert_cmpfloat_with_epsilon (gtk_range_get_value (scale) * TRACE_SECOND,
                                  (double) trace_model_get_cursor (model), 1);
  fixture_press (self, "Previous Event");
  g_assert_true (is_dimmed (self, "step 2"));

  fixture_press (self, "Go to the End");
  g_assert_true (trace_model_is_live (model));

  /* A replay starts over, runs to the end, and stops there. */
  fixture_press (self, "Replay");
  g_assert_cmpuint (count_lines_so_far (model), ==, 0);
  WAIT_UNTIL (trace_model_is_live (model));
  g_assert_false (
      gtk_toggle_button_get_active (find_widget (self->window, GTK_TYPE_TOGGLE_BUTTON, "Replay")));
}

static double
get_fraction (Fixture *self, const char *name)
{
  return gtk_progress_bar_get_fraction (find_widget (self->window, GTK_TYPE_PROGRESS_BAR, name));
}

static void
test_warning_progress_and_chart (Fixture *self, gconstpointer data)
{
  fixture_press (self, "Run “Results”");
  fixture_wait_until_idle (self);
  g_assert_true (lesson.saw_warning);
  g_assert_false (shows_text (self->window, "Careful"));
  g_assert_cmpfloat (get_fraction (self, "Progress"), ==, 1);
  g_assert_cmpfloat (get_fraction (self, "short"), ==, 0.25);
  g_assert_cmpfloat (get_fraction (self, "long"), ==, 1);
  g_assert_true (fixture_log_has (self, "long: 200 ms"));

  gtk_switch_set_active (find_widget (self->window, GTK_TYPE_SWITCH, "Half"), TRUE);
  fixture_press (self, "Run");
  fixture_wait_until_idle (self);
  g_assert_cmpfloat (get_fraction (self, "Progress"), ==, 0.5);

  fixture_press (self, "Run “Failure”");
  fixture_wait_until_idle (self);
  g_assert_null (find_widget (self->window, GTK_TYPE_PROGRESS_BAR, NULL));
  g_assert_false (
      shows_text (find_widget (self->window, GTK_TYPE_STACK_SWITCHER, NULL), "Results"));
  g_assert_true (fixture_log_has (self, "Failed: no luck"));
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  fixture_add ("/run/pause-step-play", lessons, test_pause_step_play);
  fixture_add ("/run/step-waits-for-the-next", lessons, test_step_waits_for_the_next);
  fixture_add ("/run/stop-while-paused", lessons, test_stop_while_paused);
  fixture_add ("/run/keyboard", lessons, test_keyboard);
  fixture_add ("/run/scrub-and-replay", lessons, test_scrub_and_replay);
  fixture_add ("/run/warning-progress-and-chart", lessons, test_warning_progress_and_chart);
  return g_test_run ();
}
