#include "fixture.h"

static TraceModel *
show_model (Fixture *self, gsize limit)
{
  g_autoptr (TraceModel) model = trace_model_new_with_limit (limit);

  lab_session_show (self->session, model, NULL);
  return model;
}

static void
log_lines (Fixture *self, guint first, guint last)
{
  for (guint i = first; i <= last; i++)
    {
      g_autofree char *text = g_strdup_printf ("line %u.", i);

      record_line (lab_session_get_model (self->session), NULL, text);
    }
  fixture_wait_until_idle (self);
}

static GtkListView *
get_list (Fixture *self)
{
  return find_widget (self->window, GTK_TYPE_LIST_VIEW, "Log");
}

static guint
count_lines (Fixture *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (gtk_list_view_get_model (get_list (self))));
}

static GtkAdjustment *
get_scroll (Fixture *self)
{
  return gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (get_list (self)));
}

static gboolean
is_at_end (Fixture *self)
{
  GtkAdjustment *scroll = get_scroll (self);

  return gtk_adjustment_get_value (scroll) + gtk_adjustment_get_page_size (scroll) >=
         gtk_adjustment_get_upper (scroll) - 1;
}

static void
test_follows_unless_scrolled_up (Fixture *self, gconstpointer lessons)
{
  show_model (self, TRACE_DEFAULT_LIMIT);
  log_lines (self, 1, 100000);
  WAIT_UNTIL (is_at_end (self) && fixture_log_has (self, "line 100000."));
  g_assert_cmpuint (count_lines (self), ==, 100000);

  gtk_adjustment_set_value (get_scroll (self), 0);
  log_lines (self, 100001, 101000);
  g_assert_true (fixture_log_has (self, "line 1."));
  g_assert_false (is_at_end (self));

  gtk_adjustment_set_value (get_scroll (self), G_MAXINT);
  log_lines (self, 101001, 102000);
  WAIT_UNTIL (is_at_end (self) && fixture_log_has (self, "line 102000."));
}

static void
test_is_bounded (Fixture *self, gconstpointer lessons)
{
  show_model (self, 5000);
  for (guint first = 1; first < 3000; first += 600)
    log_lines (self, first, first + 599);

  WAIT_UNTIL (is_at_end (self) && fixture_log_has (self, "line 3000."));
  g_assert_cmpuint (count_lines (self), <=, 1000);
  g_assert_true (shows_text (self->window, "Older lines dropped"));

  log_lines (self, 3001, 7000);
  WAIT_UNTIL (is_at_end (self) && fixture_log_has (self, "line 7000."));
  g_assert_true (shows_text (self->window, "Older events dropped"));
}

static void
note_growth_cb (GListModel *rows, guint position, guint removed, guint added, guint *most)
{
  /* Only about so many get a widget. */
  if (position < 200)
    *most = MAX (*most, added);
}

static void
test_burst_comes_a_few_rows_at_a_time (Fixture *self, gconstpointer lessons)
{
  GtkSelectionModel *rows = gtk_list_view_get_model (get_list (self));
  guint most = 0;

  g_signal_connect (rows, "items-changed", G_CALLBACK (note_growth_cb), &most);
  for (int run = 0; run < 2; run++)
    {
      show_model (self, TRACE_DEFAULT_LIMIT);
      log_lines (self, 1, 1000);
      WAIT_UNTIL (count_lines (self) == 1000);
      WAIT_UNTIL (is_at_end (self) && fixture_log_has (self, "line 1000."));
      g_assert_cmpuint (most, <=, 24);
    }
  g_signal_handlers_disconnect_by_data (rows, &most);
}

static gboolean
clipboard_matches (Fixture *self, const char *pattern)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (self->window));
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, G_TYPE_STRING);
  g_assert_true (
      gdk_content_provider_get_value (gdk_clipboard_get_content (clipboard), &value, NULL));
  return g_regex_match_simple (pattern, g_value_get_string (&value), 0, 0);
}

static void
test_filter_copy_clear (Fixture *self, gconstpointer lessons)
{
  GtkEditable *filter = find_widget (self->window, GTK_TYPE_SEARCH_ENTRY, "Filter the Log");

  show_model (self, TRACE_DEFAULT_LIMIT);
  log_lines (self, 1, 12);

  gtk_editable_set_text (filter, "01] LINE 1");
  WAIT_UNTIL (count_lines (self) == 4);
  fixture_press (self, "Copy the Log");
  g_assert_true (clipboard_matches (self, "^(\\d+\\.\\d{3} \\[tid:01] line 1[012]?\\.\n){4}$"));
  fixture_wait_for_frames (self, 3);

  fixture_click (self, find_label (get_list (self), "line 11."));
  fixture_type (self, "ctrl+c");
  WAIT_UNTIL (clipboard_matches (self, "^[\\d.]+ \\[tid:01] line 11.$"));

  gtk_editable_set_text (filter, "nothing");
  WAIT_UNTIL (shows_text (self->window, "No line matches"));
  gtk_editable_set_text (filter, "");
  WAIT_UNTIL (count_lines (self) == 12);

  fixture_press (self, "Clear the Log");
  WAIT_UNTIL (count_lines (self) == 0);
  log_lines (self, 13, 13);
  WAIT_UNTIL (count_lines (self) == 1 && fixture_log_has (self, "line 13."));
}

static void
test_text_stays_text (Fixture *self, gconstpointer lessons)
{
  TraceModel *model = show_model (self, TRACE_DEFAULT_LIMIT);

  record_line (model, NULL, "<b>a & _b</i> %s 日本語");
  record_line (model, NULL, "not UTF-8: \xff");
  fixture_wait_until_idle (self);
  g_assert_true (fixture_log_has (self, "] <b>a & _b</i> %s 日本語\n"));
  g_assert_true (fixture_log_has (self, "not UTF-8: "));
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  fixture_add ("/log/follows-unless-scrolled-up", NULL, test_follows_unless_scrolled_up);
  fixture_add ("/log/is-bounded", NULL, test_is_bounded);
  fixture_add ("/log/burst-comes-a-few-rows-at-a-time", NULL,
               test_burst_comes_a_few_rows_at_a_time);
  fixture_add ("/log/filter-copy-clear", NULL, test_filter_copy_clear);
  fixture_add ("/log/text-stays-text", NULL, test_text_stays_text);
  return g_test_run ();
}
