/* The Source pane, and the selection that it shares with the other panes. */
#include "fixture.h"
#include "lab-code-style.h"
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

static void
test_line_map (void)
{
  static const guint expected[] = { 0, 7, 8, 7, 0, 1 };
  char text[] = "a\n#line 7 \"./x.c\"\nb\nc\n#line 7\nd\n#line 3 \"y.c\"\ne\n  #line 1 \"x.c\"\nf";
  g_autoptr (GArray) map = lab_source_map_lines (text, "x.c");

  g_assert_cmpstr (text, ==, "a\nb\nc\nd\ne\nf");
  g_assert_cmpmem (map->data, map->len * sizeof (guint), expected, sizeof expected);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/source/line-map", test_line_map);
  fixture_add ("/source/log-line-selects-everywhere", NULL, test_log_line_selects_everywhere);
  return g_test_run ();
}
