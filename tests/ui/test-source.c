/* The Source pane, and the selection that it shares with the other panes. */
#include "fixture.h"
#include "lab-code-style.h"
#include "lab-course.h"
#include "lab-source.h"

static char *
dup_line (const GtkTextIter *start)
{
  GtkTextIter end = *start;

  gtk_text_iter_forward_line (&end);
  return gtk_text_iter_get_text (start, &end);
}

static gboolean
is_highlighted (const GtkTextIter *iter)
{
  GtkTextTagTable *tags = gtk_text_buffer_get_tag_table (gtk_text_iter_get_buffer (iter));

  return gtk_text_iter_has_tag (iter, gtk_text_tag_table_lookup (tags, LAB_TAG_HIGHLIGHT));
}

static gboolean
is_marked (const GtkTextIter *iter)
{
  g_autoptr (GSList) marks = gtk_source_buffer_get_source_marks_at_line (
      GTK_SOURCE_BUFFER (gtk_text_iter_get_buffer (iter)), gtk_text_iter_get_line (iter), NULL);

  return marks != NULL;
}

/* Whether a view has a line that passes @test and contains @text. */
static gboolean
has_line (Fixture *self, const char *view, gboolean (*test) (const GtkTextIter *), const char *text)
{
  GtkTextIter iter;

  gtk_text_buffer_get_start_iter (fixture_get_buffer (self, view), &iter);
  do
    {
      g_autofree char *line = dup_line (&iter);

      if (strstr (line, text) != NULL && test (&iter))
        return TRUE;
    }
  while (gtk_text_iter_forward_line (&iter));
  return FALSE;
}

static void
put_cursor_on (Fixture *self, const char *view, const char *text)
{
  GtkTextIter iter;

  gtk_text_buffer_get_start_iter (fixture_get_buffer (self, view), &iter);
  g_assert_true (gtk_text_iter_forward_search (&iter, text, 0, &iter, NULL, NULL));
  gtk_text_buffer_place_cursor (fixture_get_buffer (self, view), &iter);
}

static void
test_marks_follow_the_cursor (Fixture *self, gconstpointer lessons)
{
  fixture_run (self, "sample", "delay=10000");
  WAIT_UNTIL (has_line (self, "Source", is_marked, "aw_delay"));
  fixture_press (self, "Stop");
  fixture_wait_until_idle (self);
  g_assert_false (has_line (self, "Source", is_marked, ""));

  while (!has_line (self, "Source", is_marked, "aw_delay"))
    {
      g_assert_cmpint (trace_model_get_cursor (lab_session_get_model (self->session)), >, 0);
      fixture_press (self, "Previous Event");
    }
}

static void
test_log_line_selects_everywhere (Fixture *self, gconstpointer lessons)
{
  const TraceSelection *selection;

  fixture_run (self, "sample", "delay=10000");
  WAIT_UNTIL (fixture_log_has (self, "I'm sub"));
  fixture_wait_for_frames (self, 3);
  selection = trace_model_get_selection (lab_session_get_model (self->session));

  fixture_click (self,
                 find_label (find_widget (self->window, GTK_TYPE_LIST_VIEW, "Log"), "I'm sub"));
  WAIT_UNTIL (selection->kind == TRACE_SELECTED_EVENT);
  g_assert_true (has_line (self, "Source", is_highlighted, "I'm sub"));
  g_assert_cmpint (trace_model_get_cursor (lab_session_get_model (self->session)), ==,
                   selection->time);
  g_assert_cmpuint (selection->thread, !=, TRACE_UI_THREAD);
}

static gboolean
is_related (Fixture *self, const char *line)
{
  return gtk_widget_has_css_class (gtk_widget_get_parent (find_label (self->window, line)),
                                   "related");
}

static void
test_task_selects_its_lines (Fixture *self, gconstpointer lessons)
{
  TraceModel *model;

  fixture_run (self, "sample", "delay=10000");
  WAIT_UNTIL (fixture_log_has (self, "I'm sub") && fixture_log_has (self, "await 10000ms"));
  model = lab_session_get_model (self->session);

  for (guint i = 0; !is_related (self, "I'm main"); i++)
    {
      const GPtrArray *tasks = trace_model_get_history (model)->tasks;

      g_assert_cmpuint (i, <, tasks->len);
      trace_model_select_task (model, ((const TraceTask *) tasks->pdata[i])->id);
    }
  g_assert_false (is_related (self, "I'm sub"));
  g_assert_true (has_line (self, "Source", is_highlighted, "aw_delay"));
}

static void
test_generated_lines_match (Fixture *self, gconstpointer lessons)
{
  g_assert_null (fixture_get_buffer (self, "Generated C"));
  fixture_press (self, "Generated C");
  g_assert_false (fixture_view_has (self, "Generated C", "#line"));

  put_cursor_on (self, "Source", "\"I'm main\"");
  g_assert_true (has_line (self, "Generated C", is_highlighted, "I'm main"));
  g_assert_false (has_line (self, "Generated C", is_highlighted, "I'm sub"));

  put_cursor_on (self, "Generated C", "\"I'm sub\"");
  g_assert_true (has_line (self, "Source", is_highlighted, "I'm sub"));
  g_assert_false (has_line (self, "Source", is_highlighted, "I'm main"));
}

static void
test_replay_brings_back_its_source (Fixture *self, gconstpointer lessons)
{
  fixture_run (self, "block", "work=1");
  fixture_wait_until_idle (self);
  fixture_select (self, lab_course_find ("sample", NULL));
  fixture_wait_for_frames (self, 10);
  g_assert_false (fixture_source_has (self, "lab_lesson_block"));

  fixture_press (self, "Replay");
  WAIT_UNTIL (fixture_source_has (self, "lab_lesson_block"));
  fixture_wait_for_frames (self, 3);
}

static void
test_line_map (void)
{
  static const guint expected[] = { 0, 7, 7, 7, 8, 2, 0, 1 };
  char text[] = "a\n#line 7 \"./x.c\"\nb\nc\n#line 7\nd\nD\n#line 2\nE\n#line 3 \"y.c\"\ne\n  "
                "#line 1 \"x.c\"\nf";
  g_autoptr (GArray) map = lab_source_map_lines (text, "x.c");

  g_assert_cmpstr (text, ==, "a\nb\nc\nd\nD\nE\ne\nf");
  g_assert_cmpmem (map->data, map->len * sizeof (guint), expected, sizeof expected);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/source/line-map", test_line_map);
  fixture_add ("/source/log-line-selects-everywhere", NULL, test_log_line_selects_everywhere);
  fixture_add ("/source/marks-follow-the-cursor", NULL, test_marks_follow_the_cursor);
  fixture_add ("/source/task-selects-its-lines", NULL, test_task_selects_its_lines);
  fixture_add ("/source/generated-lines-match", NULL, test_generated_lines_match);
  fixture_add ("/source/replay-brings-back-its-source", NULL, test_replay_brings_back_its_source);
  return g_test_run ();
}
