/* The window with the real course. */
#include "fixture-files.h"
#include "lab-course.h"
#include "lab-heartbeat.h"

#define RUN_SAMPLE "Run “Await and return”"

static void
assert_log_matches (Fixture *self, const char *pattern)
{
  g_autofree char *log = fixture_read_log (self);

  if (!g_regex_match_simple (pattern, log, G_REGEX_DOTALL, 0))
    g_error ("The log does not match %s:\n%s", pattern, log);
}

static void
test_sample (Fixture *self, gconstpointer lessons)
{
  fixture_click (self, find_widget (self->window, GTK_TYPE_BUTTON, RUN_SAMPLE));
  WAIT_UNTIL (fixture_log_has (self, "Done."));

  assert_log_matches (self, "01] I'm main\n.*01] Ctx=UI\n.*01] await 500ms\n"
                            ".*01] end await. await sub thread...\n.*01] bye!\n.*01] Done.\n$");
  assert_log_matches (self, "tid:(?!01)(\\d+)] I'm sub\n.*tid:\\1] bye!\n.*01] bye!");
}

static void
test_overlap_and_stop (Fixture *self, gconstpointer lessons)
{
  GtkWidget *stop = find_widget (self->window, GTK_TYPE_BUTTON, "Stop");

  g_assert_false (gtk_widget_is_sensitive (stop));
  gtk_spin_button_set_value (find_widget (self->window, GTK_TYPE_SPIN_BUTTON, NULL), 10000);
  fixture_press (self, RUN_SAMPLE);
  fixture_press (self, "Run");
  WAIT_UNTIL (fixture_log_has (self, "01] fibonacci 2"));

  fixture_press (self, "Stop");
  fixture_wait_until_idle (self);
  assert_log_matches (self, "await 10000ms.*await 10000ms.*Cancelled.*Cancelled");
  g_assert_false (fixture_log_has (self, "end await"));
  g_assert_false (gtk_widget_is_sensitive (stop));
}

static void
test_block_stalls_the_heartbeat (Fixture *self, gconstpointer lessons)
{
  LabHeartbeat *heartbeat = find_widget (self->window, LAB_TYPE_HEARTBEAT, NULL);
  const TraceHistory *history;
  gint64 longest = 0;

  fixture_run (self, "block", "work=400");
  fixture_wait_until_idle (self);

  history = trace_model_get_history (lab_session_get_model (self->session));
  for (gsize i = history->stalls.first; i < history->stalls.end; i++)
    {
      const TraceStall *stall = trace_series_at (&history->stalls, i);

      longest = MAX (longest, stall->end - stall->time);
    }
  g_assert_cmpint (longest, >=, 380 * TRACE_MILLISECOND);
  g_assert_cmpint (lab_heartbeat_get_longest_stall (heartbeat), >=, 380 * G_TIME_SPAN_MILLISECOND);
  g_assert_true (shows_text (self->window, "Trouble ("));
}

static void
test_close_in_mid_run (Fixture *self, gconstpointer lessons)
{
  fixture_run (self, "sample", "delay=10000");
  WAIT_UNTIL (fixture_log_has (self, "await 10000ms"));
  fixture_press (self, "Pause");
  fixture_close (self);
}

static void
test_closing_a_lessons_window_by_hand (Fixture *self, gconstpointer lessons)
{
  fixture_run (self, "close-window", "delay=10000");
  WAIT_UNTIL (find_dialog ("A short-lived window") != NULL);
  gtk_window_close (find_dialog ("A short-lived window"));
  WAIT_UNTIL (fixture_log_has (self, "the handler is cleaned up"));

  fixture_press (self, "Stop");
  WAIT_UNTIL (fixture_log_has (self, "Cancelled."));
}

static void
test_every_lesson_has_a_button_and_source (Fixture *self, gconstpointer lessons)
{
  for (gsize i = 0; lab_course[i] != NULL; i++)
    {
      g_autofree char *id = g_strdup_printf (".id = \"%s\"", lab_course[i]->id);

      fixture_select (self, lab_course[i]);
      g_assert_true (shows_text (self->window, lab_course[i]->watch));
      g_assert_true (fixture_source_has (self, id));
      g_assert_true (i == 0 || lab_course[i - 1]->group <= lab_course[i]->group);
    }
}

static void
test_a_lesson_stays_selected (Fixture *self, gconstpointer lessons)
{
  GtkListBox *list = find_widget (self->window, GTK_TYPE_LIST_BOX, "Lessons");

  /* Ctrl+Space */
  gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_selected_row (list)));
  g_signal_emit_by_name (list, "toggle-cursor-row");
  g_assert_true (gtk_widget_is_sensitive (find_widget (self->window, GTK_TYPE_BUTTON, "Run")));
}

static void
locate_log (Fixture *self, graphene_rect_t *log)
{
  g_assert_true (gtk_widget_compute_bounds (find_widget (self->window, GTK_TYPE_LIST_VIEW, "Log"),
                                            GTK_WIDGET (self->window), log));
}

static void
test_panes_stay_put (Fixture *self, gconstpointer lessons)
{
  graphene_rect_t before, after;

  locate_log (self, &before);
  fixture_run (self, "sample", "delay=10000");
  WAIT_UNTIL (shows_text (self->window, "Async stack"));
  fixture_wait_for_frames (self, 3);
  locate_log (self, &after);

  g_assert_cmpfloat (after.origin.x, ==, before.origin.x);
  g_assert_cmpfloat (after.origin.y, ==, before.origin.y);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  fixture_add ("/window/sample", NULL, test_sample);
  fixture_add ("/window/overlap-and-stop", NULL, test_overlap_and_stop);
  fixture_add ("/window/block-stalls-the-heartbeat", NULL, test_block_stalls_the_heartbeat);
  fixture_add ("/window/close-in-mid-run", NULL, test_close_in_mid_run);
  fixture_add ("/window/closing-a-lessons-window-by-hand", NULL,
               test_closing_a_lessons_window_by_hand);
  fixture_add ("/window/every-lesson-has-a-button-and-source", NULL,
               test_every_lesson_has_a_button_and_source);
  fixture_add ("/window/a-lesson-stays-selected", NULL, test_a_lesson_stays_selected);
  fixture_add ("/window/panes-stay-put", NULL, test_panes_stay_put);
  return g_test_run ();
}
