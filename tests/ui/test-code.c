/* Running the user's own code. */
#include "fixture-files.h"

#include <errno.h>
#include <gtksourceview/gtksource.h>
#include <signal.h>

#define PRELUDE "#include <await.h>\n#include <signal.h>\n#include <stdio.h>\n#include <unistd.h>\n"

static void
start_text (Fixture *self, const char *name, const char *text)
{
  g_autoptr (GFile) file = write_file (name, text);

  g_assert_true (open_file (self, file, NULL));
  fixture_press (self, "Run");
}

static guint
count_marks (Fixture *self, int line, const char *category)
{
  g_autoptr (GSList) marks = gtk_source_buffer_get_source_marks_at_line (
      GTK_SOURCE_BUFFER (fixture_get_buffer (self, EDITOR)), line - 1, category);

  return g_slist_length (marks);
}

static void
replace (Fixture *self, const char *old, const char *new)
{
  GtkTextBuffer *buffer = fixture_get_buffer (self, EDITOR);
  GtkTextIter iter, start, end;

  gtk_text_buffer_get_start_iter (buffer, &iter);
  g_assert_true (gtk_text_iter_forward_search (&iter, old, 0, &start, &end, NULL));
  gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_buffer_insert (buffer, &start, new, -1);
}

static void
forget_edits (Fixture *self)
{
  gtk_text_buffer_set_modified (fixture_get_buffer (self, EDITOR), FALSE);
}

static void
test_edited_lesson (Fixture *self, gconstpointer lessons)
{
  gtk_spin_button_set_value (find_widget (self->window, GTK_TYPE_SPIN_BUTTON, NULL), 7);
  fixture_press (self, "Pause");
  fixture_press (self, "Edit a Copy");
  replace (self, "\"I'm main\"", "\"I'm edited\"");
  fixture_press (self, "Run “my-sample.c”");
  fixture_wait_until_idle (self);

  g_assert_true (fixture_log_has (self, "[tid:01] I'm edited\n"));
  g_assert_true (fixture_log_has (self, "[tid:01] await 7ms\n"));
  g_assert_false (shows_text (self->window, "Paused"));
  g_assert_true (fixture_log_has (self, "[tid:01] Done.\n"));
  g_assert_true (shows_text (self->window, "Finished"));
  g_assert_null (fixture_get_buffer (self, "Output"));
  forget_edits (self);
}

static void
test_opening_never_runs (Fixture *self, gconstpointer lessons)
{
  g_autoptr (GFile) made = name_file ("made");
  g_autoptr (GFile) file =
      write_file ("-a <b> & 'c'.c", "#include <stdio.h>\n#include \"word.h\"\n"
                                    "int main (void) { fputs (WORD, fopen (\"made\", \"w\")); }\n");

  g_object_unref (write_file ("word.h", "#define WORD \"beside\"\n"));
  g_assert_true (open_file (self, file, NULL));
  g_assert_true (shows_text (self->window, "-a <b> & 'c'.c"));
  g_assert_false (lab_session_is_busy (self->session));
  g_assert_false (g_file_query_exists (made, NULL));

  fixture_press (self, "Run");
  fixture_wait_until_idle (self);
  g_assert_true (file_has (made, "beside"));
}

static void
test_errors_at_their_lines (Fixture *self, gconstpointer lessons)
{
  GtkTextIter iter;

  start_text (self, "wrong.c", "int main (void) {\n  int unused;\n  return missing;\n}\n");
  WAIT_UNTIL (fixture_view_has (self, "Output", "It did not compile"));
  g_assert_true (fixture_view_has (self, "Output", "wrong.c:3:10: error: "));
  g_assert_cmpuint (count_marks (self, 3, "error"), ==, 1);
  g_assert_cmpuint (count_marks (self, 1, NULL), ==, 0);

  /* Picking a message goes to its line. */
  gtk_text_buffer_get_start_iter (fixture_get_buffer (self, "Output"), &iter);
  gtk_text_iter_forward_search (&iter, "error: ", 0, &iter, NULL, NULL);
  gtk_text_buffer_place_cursor (fixture_get_buffer (self, "Output"), &iter);
  gtk_text_buffer_get_iter_at_mark (fixture_get_buffer (self, EDITOR), &iter,
                                    gtk_text_buffer_get_insert (fixture_get_buffer (self, EDITOR)));
  g_assert_cmpint (gtk_text_iter_get_line (&iter) + 1, ==, 3);

  replace (self, "missing", "7");
  fixture_press (self, "Run");
  WAIT_UNTIL (fixture_view_has (self, "Output", "Exited with status 7"));
  g_assert_cmpuint (count_marks (self, 2, "warning"), ==, 1);
  g_assert_cmpuint (count_marks (self, 3, NULL), ==, 0);
  forget_edits (self);
}

static void
test_generated_is_never_stale (Fixture *self, gconstpointer lessons)
{
  start_text (self, "twice.c", "int main (void) { return 0; }\n");
  fixture_press (self, "Generated C");
  WAIT_UNTIL (shows_text (self->window, "Finished"));
  g_assert_true (fixture_view_has (self, "Generated C", "return 0"));

  replace (self, "0", "missing");
  fixture_press (self, "Run");
  WAIT_UNTIL (shows_text (self->window, "It did not compile"));
  g_assert_false (fixture_view_has (self, "Generated C", "return 0"));
  forget_edits (self);
}

static void
test_crash (Fixture *self, gconstpointer lessons)
{
  GtkAdjustment *scroll;

  start_text (self, "crash.c",
              PRELUDE "int main (void) { aw_log (\"last words\");\n"
                      "for (int i = 0; i < 100; i++) puts (\"\");\n"
                      " puts (\"<b>\\xff\"); raise (SIGKILL); }");
  fixture_wait_until_idle (self);
  g_assert_true (fixture_log_has (self, "last words"));
  WAIT_UNTIL (fixture_view_has (self, "Output", "<b>\xef\xbf\xbd\nEnded by signal 9"));

  scroll =
      gtk_scrollable_get_vadjustment (find_widget (self->window, GTK_TYPE_TEXT_VIEW, "Output"));
  WAIT_UNTIL (gtk_adjustment_get_upper (scroll) > 1000 &&
              gtk_adjustment_get_value (scroll) + gtk_adjustment_get_page_size (scroll) >=
                  gtk_adjustment_get_upper (scroll) - 1);
}

/* It forks, and both halves log or print for ever and ignore SIGTERM. Returns: the first's pid */
static pid_t
start_endless (Fixture *self)
{
  g_autoptr (GFile) file = name_file ("pid");
  g_autofree char *pid = NULL;

  start_text (self, "endless.c",
              PRELUDE
              "int main (void) {\n"
              "  signal (SIGTERM, SIG_IGN);\n"
              "  g_file_set_contents (\"pid\", g_strdup_printf (\"%d\", getpid ()), -1, NULL);\n"
              "  if (fork () == 0) for (;;) puts (\"out\");\n"
              "  for (;;) aw_log (\"on\");\n"
              "}\n");
  WAIT_UNTIL (fixture_log_has (self, "] on") && fixture_view_has (self, "Output", "was dropped"));
  g_assert_true (g_file_load_contents (file, NULL, &pid, NULL, NULL, NULL));
  return (pid_t) g_ascii_strtoll (pid, NULL, 10);
}

static gboolean
is_gone (pid_t pid)
{
  return kill (pid, 0) != 0 && errno == ESRCH;
}

static void
test_stop_ends_an_endless_loop (Fixture *self, gconstpointer lessons)
{
  pid_t pid = start_endless (self);

  fixture_click (self, find_widget (self->window, GTK_TYPE_BUTTON, "Stop"));
  WAIT_UNTIL (!lab_session_is_busy (self->session));
  g_assert_true (shows_text (self->window, "Stopped"));
  g_assert_true (is_gone (pid));
}

static void
test_closing_ends_the_program (Fixture *self, gconstpointer lessons)
{
  pid_t pid = start_endless (self);

  fixture_close (self);
  g_assert_true (is_gone (pid));
}

static void
test_a_second_run_takes_over (Fixture *self, gconstpointer lessons)
{
  pid_t first = start_endless (self);

  replace (self, "\"on\"", "\"again\"");
  fixture_press (self, "Run");
  WAIT_UNTIL (is_gone (first) && fixture_log_has (self, "] again"));
  g_assert_true (lab_session_is_busy (self->session));
  g_assert_true (shows_text (self->window, "Running"));
  forget_edits (self);
}

static void
test_nothing_to_run (Fixture *self, gconstpointer lessons)
{
  start_text (self, "library.c", "int one = 1;\n");
  WAIT_UNTIL (fixture_view_has (self, "Output", "There is nothing to run"));
}

static void
test_run_follows_another_editor (Fixture *self, gconstpointer lessons)
{
  g_autoptr (GFile) file = write_file ("outside.c", "int main (void) { return 1; }");

  g_assert_true (open_file (self, file, NULL));
  change_file (file, "int main (void) { return 2; }");
  fixture_press (self, "Run");
  WAIT_UNTIL (shows_text (self->window, "Exited with status 2"));
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  fixture_add ("/code/edited-lesson", NULL, test_edited_lesson);
  fixture_add ("/code/opening-never-runs", NULL, test_opening_never_runs);
  fixture_add ("/code/errors-at-their-lines", NULL, test_errors_at_their_lines);
  fixture_add ("/code/generated-is-never-stale", NULL, test_generated_is_never_stale);
  fixture_add ("/code/crash", NULL, test_crash);
  fixture_add ("/code/stop-ends-an-endless-loop", NULL, test_stop_ends_an_endless_loop);
  fixture_add ("/code/closing-ends-the-program", NULL, test_closing_ends_the_program);
  fixture_add ("/code/a-second-run-takes-over", NULL, test_a_second_run_takes_over);
  fixture_add ("/code/nothing-to-run", NULL, test_nothing_to_run);
  fixture_add ("/code/run-follows-another-editor", NULL, test_run_follows_another_editor);
  return g_test_run ();
}
